"""`carom run`: simulate a scene, and print its state, its trajectories or its picture."""

import argparse
import sys
from collections.abc import Callable

from carom.cli.scenes import SCENE_HELP, load_scene
from carom.scene.document import Scene
from carom.scene.fields import LARGEST
from carom.sim import trajectories
from carom.sim.report import report_after
from carom.sim.timeline import Timeline


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", metavar="SCENE", help=SCENE_HELP)
    parser.add_argument(
        "--seconds", metavar="T", type=_number(0), default=0.0, help="how long to play (default 0)"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--csv", action="store_true", help="print trajectories, not the state")
    output.add_argument("--svg", action="store_true", help="print a picture, not the state")
    csv = parser.add_argument_group("with --csv")
    csv.add_argument(
        "--rate", metavar="N", type=_number(1 / LARGEST), help="samples a second (default 60)"
    )
    csv.add_argument(
        "--only", metavar="NAME", action="append", help="just this object; may be repeated"
    )
    svg = parser.add_argument_group("with --svg")
    svg.add_argument(
        "--size",
        metavar=("WIDTH", "HEIGHT"),
        nargs=2,
        type=_number(16, 16_384),
        help="in pixels (default 960 600)",
    )
    svg.add_argument("--dark", action="store_true", default=None, help="in the dark colours")


def run(args: argparse.Namespace) -> None:
    for option, output in (("rate", "csv"), ("only", "csv"), ("size", "svg"), ("dark", "svg")):
        if getattr(args, option) is not None and not getattr(args, output):
            raise ValueError(f"--{option} goes with --{output}")
    scene = load_scene(args.scene)
    if args.csv:
        _print_trajectories(scene, args)
    elif args.svg:
        _print_picture(scene, args)
    else:
        timeline = Timeline(scene)
        print(report_after(timeline.run(args.seconds), timeline))


def _print_trajectories(scene: Scene, args: argparse.Namespace) -> None:
    moving = [item.name for item in scene.objects if trajectories.moves(item)]
    for name in args.only or ():
        if name not in moving:
            from carom.scene.codec.messages import quote, suggestion

            raise ValueError(
                f"--only: no moving object is called {quote(name)}.{suggestion(name, moving)}"
            )
    timeline = Timeline(scene)
    sys.stdout.write(trajectories.HEADER)
    for time in trajectories.sample_times(args.seconds, args.rate or trajectories.USUAL_RATE):
        _play(timeline, time)
        sys.stdout.write(trajectories.rows(timeline.state(), args.only))


def _print_picture(scene: Scene, args: argparse.Namespace) -> None:
    # Importing every figure would double the start-up of the other outputs.
    from carom.picture.camera import Camera
    from carom.picture.compose import picture_of
    from carom.picture.framing import framed
    from carom.picture.svg import to_svg

    camera = Camera(width=args.size[0], height=args.size[1]) if args.size else Camera()
    timeline = Timeline(scene)
    _play(timeline, args.seconds)
    concealed = scene.challenge.concealed if scene.challenge else ()
    picture = picture_of(timeline.state(), framed(scene, camera), concealed)
    sys.stdout.write(to_svg(picture, title=scene.title, dark=bool(args.dark)))


def _play(timeline: Timeline, time: float) -> None:
    """Unlike `seek`, this stops with a message when the work is past all reason."""
    for _ in timeline.run(time):
        pass


def _number(least: float, most: float = LARGEST) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if least <= (number := float(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"must be a number from {least:,.15g} to {most:,.15g}, such as 20.5, not {text!r}"
        )

    return read
