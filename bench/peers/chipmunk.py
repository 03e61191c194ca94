"""pymunk, in native code under CPython, since PyPI has no browser wheel of the cffi it needs."""

import time

import pymunk

#: Its defaults, such as the collision slop, suit pixels.
PIXELS = 50


def run(job):
    space = pymunk.Space()
    if len(job["balls"]) >= 1000:
        # Its advice for thousands of shapes of one size.
        space.use_spatial_hash(2 * job["radius"] * PIXELS, 10 * len(job["balls"]))
    shapes = []
    for x, y, width, height in job["slabs"]:
        body = pymunk.Body(body_type=pymunk.Body.STATIC)
        body.position = x * PIXELS, y * PIXELS
        space.add(body)
        shapes.append(pymunk.Poly.create_box(body, (width * PIXELS, height * PIXELS)))
    for paddle in job["paddles"]:
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position = paddle["x"] * PIXELS, paddle["y"] * PIXELS
        body.angular_velocity = paddle["spin"]
        space.add(body)
        arm, half = paddle["length"] / 2 * PIXELS, paddle["thickness"] / 2 * PIXELS
        shapes.append(pymunk.Segment(body, (-arm, 0), (arm, 0), half))
    balls = []
    for x, y, vx, vy in job["balls"]:
        body = pymunk.Body(1, float("inf"))
        body.position, body.velocity = (x * PIXELS, y * PIXELS), (vx * PIXELS, vy * PIXELS)
        space.add(body)
        balls.append(body)
        shapes.append(pymunk.Circle(body, job["radius"] * PIXELS))
        shapes[-1].filter = pymunk.ShapeFilter(group=1)
    for shape in shapes:
        shape.elasticity = 1
    space.add(*shapes)

    times, tracks = [], []
    while len(times) < job["steps"] or (sum(times) < job["ms"] and len(times) < job["most"]):
        start = time.perf_counter()
        space.step(1 / 60)
        times.append((time.perf_counter() - start) * 1000)
        if len(times) <= job["steps"]:
            tracks.append([body.position / PIXELS for body in balls[: job["tracked"]]])
        if len(times) == job["steps"]:
            positions = [body.position / PIXELS for body in balls]
    return {"times": times, "tracks": tracks, "positions": positions}
