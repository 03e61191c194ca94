// planck sweeps dynamic bodies against static and kinematic ones without being asked.
export function build(job, require) {
  const { Box, Circle, Settings, World } = require("planck");
  // By default an approach slower than 1 m/s does not bounce.
  Settings.velocityThreshold = 0;
  const world = new World({ gravity: { x: 0, y: 0 } });
  const surface = { friction: 0, restitution: 1 };
  for (const [x, y, width, height] of job.slabs) {
    world.createBody({ position: { x, y } }).createFixture(new Box(width / 2, height / 2), surface);
  }
  for (const { x, y, length, thickness, spin } of job.paddles) {
    const body = world.createKinematicBody({ position: { x, y }, angularVelocity: spin });
    body.createFixture(new Box(length / 2, thickness / 2), surface);
    for (const end of [-length / 2, length / 2]) {
      body.createFixture(new Circle({ x: end, y: 0 }, thickness / 2), surface);
    }
  }
  const balls = job.balls.map(([x, y, vx, vy]) => {
    const body = world.createDynamicBody({
      position: { x, y },
      linearVelocity: { x: vx, y: vy },
      fixedRotation: true,
    });
    body.createFixture(new Circle(job.radius), { ...surface, density: 1, filterGroupIndex: -1 });
    return body;
  });
  return {
    step: () => world.step(1 / 60),
    positions: (most) =>
      balls.slice(0, most).map((body) => [body.getPosition().x, body.getPosition().y]),
  };
}
