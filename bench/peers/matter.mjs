// matter-js is tuned for pixels, and its velocities are per 1/60 s. It has no continuous collision
// and no kinematic bodies: a paddle is a static body, turned with `updateVelocity`.
const PIXELS = 50;

export function build(job, require) {
  const { Bodies, Body, Composite, Engine, Resolver } = require("matter-js");
  // Its maintainer's advice for slow bodies that stick where they should bounce.
  Resolver._restingThresh = 0.001;
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  const slab = (x, y, width, height, more) =>
    Bodies.rectangle(x * PIXELS, y * PIXELS, width * PIXELS, height * PIXELS, {
      isStatic: true,
      ...more,
    });
  const paddles = job.paddles.map(({ x, y, length, thickness }) =>
    slab(x, y, length + thickness, thickness, { chamfer: { radius: (thickness / 2) * PIXELS } }),
  );
  const balls = job.balls.map(([x, y, vx, vy]) => {
    const ball = Bodies.circle(x * PIXELS, y * PIXELS, job.radius * PIXELS, {
      restitution: 1,
      friction: 0,
      frictionAir: 0,
      frictionStatic: 0,
      inertia: Infinity,
      collisionFilter: { group: -1 },
    });
    Body.setVelocity(ball, { x: (vx * PIXELS) / 60, y: (vy * PIXELS) / 60 });
    return ball;
  });
  Composite.add(engine.world, [...job.slabs.map((box) => slab(...box)), ...paddles, ...balls]);
  return {
    step() {
      paddles.forEach((body, i) => Body.setAngle(body, body.angle + job.paddles[i].spin / 60, true));
      Engine.update(engine, 1000 / 60);
    },
    positions: (most) =>
      balls.slice(0, most).map(({ position }) => [position.x / PIXELS, position.y / PIXELS]),
  };
}
