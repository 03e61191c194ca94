"""From 3D to a plane."""

from carom.explain.working import Arrow, Line, Term, Working
from carom.math.plane import Plane
from carom.math.vector import ZERO
from carom.picture.figures.space import DIRECTION, FIRST_AXIS, HEIGHT, POINT, SECOND_AXIS
from carom.scene.expressions import Radians
from carom.scene.kinds.space import Space


def space_working(space: Space) -> Working:
    working, plane, seen = Working(f"{space.name}: from 3D to a plane"), space.plane(), space.seen
    unturned = Plane(space.origin, space.x_axis, space.y_axis)
    along, across = unturned.point_to_2d(space.point)
    image, height = plane.point_to_2d(space.point), plane.height(space.point)
    origin, point = space.position + seen(plane.origin), space.position + seen(space.point)
    u, v, n = seen(plane.x_axis), seen(plane.y_axis), seen(plane.normal)
    flat = space.flat + space.laid_flat(image)
    heading = plane.direction_to_2d(space.direction)
    # Once the plane's own axes are turned or flipped, they are no longer the ones it was given.
    prime = "₀" if space.rotation_deg or space.flip_y else ""
    for name, term in {
        "u": Term(f"u{prime}", plane.x_axis, FIRST_AXIS, Arrow(origin, u)),
        "v": Term(f"v{prime}", plane.y_axis, SECOND_AXIS, Arrow(origin, v)),
        "n": Term("n", plane.normal, HEIGHT, Arrow(origin, n), drawn=True),
        "P": Term("P", space.point, POINT, Line(point, ZERO)),
        "O": Term("O", plane.origin, "ink", Line(origin, ZERO)),
        "α": Term("α", along, FIRST_AXIS, Line(origin, u * along)),
        "β": Term("β", across, SECOND_AXIS, Line(origin + u * along, v * across)),
        "h": Term("h", height, HEIGHT, Line(point, -n * height)),
        "p": Term("p", image, POINT, Line(flat, ZERO)),
        "k": Term("k", plane.scale),
        "φ": Term("φ", Radians(plane.rotation)),
        "D": Term("D", space.direction, DIRECTION, Arrow(point, seen(space.direction))),
        "d": Term("d", heading, DIRECTION, Arrow(flat, space.laid_flat(heading))),
    }.items():
        working.let(name, term)

    working.step("The plane's axes and normal, each of length 1", "$u = #u, $v = #v, $n = #n")
    working.step(
        "Split the way from the plane's origin to the point",
        "$P − $O = $α $u + $β $v + $h $n; #P − #O; = #α $u + @β $v + @h $n",
        "With perpendicular axes, each amount is the dot product of P − O with that axis.",
    )
    symbols, numbers = r"\col{$α}{$β}", r"\col{#α}{#β}"
    if space.rotation_deg:
        symbols, numbers = rf"\rotated({symbols}, −$φ)", rf"\rotated({numbers}, −@φ)"
    if plane.scale != (1, 1):
        symbols, numbers = f"$k ⊙ {symbols}", f"#k ⊙ {numbers}"
    working.step(
        "Drop the height",
        f"$p = {symbols}; = {numbers} = #p"
        if "φ" in symbols or "k" in symbols
        else f"$p = {symbols} = #p",
        "⊙ scales each component by its own factor." if "k" in symbols else "",
    )
    working.step(
        "A direction goes the same way, but the origin plays no part",
        "$D = #D ⇒ $d = #d",
        "Seen from the side of n, a left turn in 3D is a right turn in 2D: the plane flips them."
        if plane.flips
        else "Seen from the side of n, a left turn in 3D is still a left turn in 2D.",
    )
    return working
