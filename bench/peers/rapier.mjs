// Rapier's SIMD build, with continuous collision on the balls as its guide advises for fast bodies.
const BALLS_MEET_SURFACES = 0x0001_0002;
const SURFACES_MEET_BALLS = 0x0002_0001;

export async function build(job, require) {
  const rapier = require("@dimforge/rapier2d-simd-compat");
  await rapier.init();
  const { ColliderDesc, RigidBodyDesc, World } = rapier;
  const world = new World({ x: 0, y: 0 });
  const add = (body, shape, groups) => {
    const made = world.createRigidBody(body);
    world.createCollider(shape.setFriction(0).setRestitution(1).setCollisionGroups(groups), made);
    return made;
  };
  for (const [x, y, width, height] of job.slabs) {
    const shape = ColliderDesc.cuboid(width / 2, height / 2);
    add(RigidBodyDesc.fixed().setTranslation(x, y), shape, SURFACES_MEET_BALLS);
  }
  for (const { x, y, length, thickness, spin } of job.paddles) {
    const body = RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y).setAngvel(spin);
    const shape = ColliderDesc.capsule(length / 2, thickness / 2).setRotation(Math.PI / 2);
    add(body, shape, SURFACES_MEET_BALLS);
  }
  const balls = job.balls.map(([x, y, vx, vy]) => {
    const body = RigidBodyDesc.dynamic().setTranslation(x, y).setLinvel(vx, vy).lockRotations();
    return add(body.setCcdEnabled(true), ColliderDesc.ball(job.radius), BALLS_MEET_SURFACES);
  });
  return {
    step: () => world.step(),
    positions: (most) =>
      balls.slice(0, most).map((body) => [body.translation().x, body.translation().y]),
  };
}
