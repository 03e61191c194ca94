"""What the editor holds at first. Each function is a usual first try, with something to find."""

from carom.diagnose.check.report import Task

STARTERS: dict[Task, str] = {
    "bounce": '''\
def bounce(velocity, normal, surface_velocity):
    """The velocity after a bounce.

    The normal may have any length or sign.
    Run this to see what it gets wrong.
    """
    vx, vy = velocity
    nx, ny = normal
    along = vx * nx + vy * ny
    return vx - 2 * along * nx, vy - 2 * along * ny
''',
    "steer": '''\
def steer(mover, heading, speed, limits, dt):
    """The Mover after dt seconds, in radians.

    Run this to see what it gets wrong. To check
    turning alone, return a heading from
    steer(heading, wanted, max_turn, dt).
    """
    def towards(now, wanted, rate):
        most = rate * dt
        return now + max(-most, min(most, wanted - now))

    speed = min(speed, limits.max_speed)
    h = towards(mover.heading, heading, limits.max_turn)
    s = towards(mover.speed, speed, limits.max_acceleration)
    step = Vec2.from_angle(h, s * dt)
    return Mover(mover.position + step, h, s)
''',
    "intercept": '''\
from math import sqrt

def intercept(pursuer, speed, target, velocity):
    """The time of the first meeting, or None.

    Run this to see what it gets wrong.
    """
    offset = target - pursuer
    a = velocity.dot(velocity) - speed**2
    b = 2 * offset.dot(velocity)
    c = offset.dot(offset)
    return (-b - sqrt(b * b - 4 * a * c)) / (2 * a)
''',
    "script": """\
# Undo brings your scene back.
scene.clear()
scene.title = "A ball in a hexagon"

corners = [
    carom.Vec2.from_angle(i * math.tau / 6, 5)
    for i in range(7)
]
for start, end in zip(corners, corners[1:]):
    scene.add("wall", start=start, end=end)
scene.add("ball", position=(1, 0),
          velocity=(2, 3), predict=6)

print(scene.at(2)["ball"].position)
for event in scene.events(5):
    print(f"{event.time:.3f} s", *event.objects)
""",
}
