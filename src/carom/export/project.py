"""A scene as a small project for a game engine."""

import ast
import re
from collections.abc import Generator
from functools import cache
from typing import NamedTuple

from carom.export import readme
from carom.export.cast import listed, playable
from carom.export.engines import ENGINES, FAMILIES, Engine
from carom.export.extras import extras
from carom.export.languages.lines import commented
from carom.export.languages.program import Program, name_of, names_in
from carom.export.level import Level
from carom.export.level_source import level_source
from carom.export.probes import Moment, Probe, known_answers, probes_of
from carom.export.replay import FRAMES, Replay, record, unsure_at_start
from carom.export.space import space_for
from carom.export.tailoring import pruned, template
from carom.scene.document import Scene
from carom.sim.jobs import Job
from carom.sim.timeline import Timeline

#: The templates of the `motion` module. Each may use those before it.
PARTS = ("basics", "contacts", "targets", "plans", "pursuit", "arrival", "turrets")


class Project(NamedTuple):
    #: Each file's text, by its path.
    files: dict[str, str]
    #: Sentences on the conventions and the replay test.
    summary: list[str]
    #: A sentence on each thing in the scene that the code does not do.
    omissions: list[str]


def export(scene: Scene, to: str, pixels_per_unit: float | None = None) -> Project:
    """Code for `to`: pygame, javascript, unity, monogame, csharp (both of those) or gdscript."""
    *_, project = exporting(scene, to, pixels_per_unit)
    assert project is not None
    return project


def exporting(
    scene: Scene, to: str, pixels_per_unit: float | None = None
) -> Generator[Project | None]:
    """`export` in small steps: it yields None after each, and last of all the project."""
    if to in ENGINES:
        yield (yield from _project(scene, ENGINES[to], pixels_per_unit))
        return
    if to not in FAMILIES:
        raise ValueError(f"There is no export to {to}: choose {', '.join([*ENGINES, *FAMILIES])}.")
    whole = Project({}, [], [])
    for key in FAMILIES[to]:
        part = yield from _project(scene, ENGINES[key], pixels_per_unit)
        whole.files.update({f"{key}/{name}": text for name, text in part.files.items()})
        whole.summary.extend(f"{key}: {line}" for line in part.summary)
        whole.omissions.extend(line for line in part.omissions if line not in whole.omissions)
    yield whole


def _project(scene: Scene, engine: Engine, pixels_per_unit: float | None) -> Job[Project]:
    items, omissions = playable(scene)
    space = space_for(scene, engine, pixels_per_unit)
    level = Level(items, engine, space, _library_names())
    timeline = Timeline(Scene(objects=items))
    built = level_source(level, timeline.state())
    library = _library(level.features, level.number(level.size))

    def rehearsed(probes: list[Probe]) -> str:
        source = built + _measure(probes)
        return pruned(library, names_in(ast.parse(source)), ()) + source

    yield
    probes = probes_of(level)
    if "ray" in level.features:
        unsure = unsure_at_start(level, Moment(timeline.state(), {}), probes, rehearsed(probes))
        probes = [probe for probe in probes if probe not in unsure]
        if unsure:
            names = listed(probe.label for probe in unsure)
            omissions.append(
                f"{names}: rounding can change this path, so the replay leaves it out."
            )
    probes = probes or known_answers(level)
    replay = yield from record(level, timeline, probes, rehearsed(probes))
    if replay.departure:
        omissions.append(f"{replay.departure} {readme.DIFFERENCES}")

    others, test = extras(level, scene.title), _test(probes, replay)
    wanted = names_in(ast.parse(built + _measure(probes)))
    wanted.update(re.findall(r"motion\.(\w+)", others.get("demo.py", "")))
    motion = pruned(library, wanted, engine.language.built_in)
    program = Program({"motion": motion, "level": built, "replay": test})
    files = {}
    for module, name in engine.files.items():
        files[name] = _file(program, module, level, scene.title)
        yield
    summary = readme.summary(level, replay)
    files |= others | {"README.md": readme.readme(level, scene.title, summary, omissions)}
    return Project(files, summary, omissions)


def _library(features: set[str], size: str) -> str:
    return "\n\n".join(template(f"{part}.py", features, size=size) for part in PARTS)


@cache
def _library_names() -> list[str]:
    """What the functions and constants of the code are called, which an object's must not be."""
    nodes = ast.parse(_library(set(), "1.0")).body
    return [name_of(node) for node in nodes if not isinstance(node, ast.ClassDef)]


def _measure(probes: list[Probe]) -> str:
    points = ", ".join(probe.code for probe in probes)
    return f"def measure(arena: Arena) -> list[Vector2]:\n    return [{points}]\n"


def _test(probes: list[Probe], replay: Replay) -> str:
    # A hundredth of the tolerance is as fine as a sample needs to be.
    places = 2 - int(f"{replay.tolerance:e}".partition("e")[2])
    numbers = (round(v, places) + 0.0 for points in replay.samples for p in points for v in p)
    return template(
        "replay.py",
        (),
        frames=FRAMES,
        tolerance=replay.tolerance,
        names="[" + ", ".join(f'"{probe.label}"' for probe in probes) + "]",
        trajectory=list(numbers),
        measure=_measure(probes),
    )


def _file(program: Program, module: str, level: Level, title: str) -> str:
    engine, mark = level.engine, level.engine.language.comment
    # The title stays off the first two lines, where Python looks for the name of an encoding.
    about = [
        readme.PURPOSES[module],
        readme.conventions(level),
        f"Exported from the Carom scene {listed([title[:200] or 'Untitled'])}. {readme.TERMS}",
    ]
    lines = [line for sentence in about for line in commented(sentence, mark)]
    lines += ["", *engine.language(program, module).write()]
    lines += engine.runner if module == "replay" else ()
    return "\n".join(lines).replace("\n\n\n\n", "\n\n\n") + "\n"
