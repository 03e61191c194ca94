"""`carom export`: write a scene as code for a game engine."""

import argparse
from pathlib import Path

from carom.cli.scenes import SCENE_HELP, load_scene
from carom.export.engines import ENGINES, FAMILIES
from carom.export.folder import write_folder
from carom.export.project import export


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", metavar="SCENE", help=SCENE_HELP)
    parser.add_argument(
        "--to",
        required=True,
        choices=[*ENGINES, *FAMILIES],
        help="the engine; csharp writes both unity and monogame",
    )
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="where to write")
    parser.add_argument(
        "--pixels-per-unit",
        metavar="N",
        type=float,
        help="default: 1 for a scene in pixels, or else what fits a window (Unity keeps the units)",
    )
    parser.add_argument("--force", action="store_true", help="overwrite files that were edited")


def run(args: argparse.Namespace) -> None:
    project = export(load_scene(args.scene), args.to, args.pixels_per_unit)
    write_folder(project.files, args.out, force=args.force)
    print(f"Wrote {', '.join(project.files)} to {args.out}.")
    print(*project.summary, sep="\n")
    if project.omissions:
        print("Not carried over:", *(f"- {omission}" for omission in project.omissions), sep="\n")
