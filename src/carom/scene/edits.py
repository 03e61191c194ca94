"""Scene -> scene. Every edit leaves a scene whole: nothing refers to what is no longer there."""

from collections.abc import Callable, Collection, Container, Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace

from carom.scene import expressions
from carom.scene.codec import SceneError, check, revise
from carom.scene.document import MOST_OBJECTS, Changes, Scene
from carom.scene.fields import LONGEST_NAME, Item, fields_of, fields_with


def changed(scene: Scene, changes: Changes) -> Scene:
    """With new values in some fields. Only those objects are checked, since a drag calls this."""
    objects = [
        revise(item, changes[item.name]) if item.name in changes else item for item in scene.objects
    ]
    for preset in scene.presets:
        # Values that are each legal can contradict each other once the preset is applied.
        for item in objects if not preset.changes.keys().isdisjoint(changes) else ():
            if item.name in changes and item.name in preset.changes and _has_own_rules(item):
                try:
                    revise(item, preset.changes[item.name])
                except SceneError as error:
                    raise SceneError(f'That would break "{preset.label}". {error}') from None
    return replace(scene, objects=tuple(objects))


def fresh_name(wanted: str, taken: Container[str]) -> str:
    """
    >>> fresh_name("ball", {"a"}), fresh_name("ball2", {"ball2", "ball3"})
    ('ball', 'ball4')
    """
    return _numbered(wanted, taken, {}) if wanted in taken else wanted


def added(scene: Scene, items: Sequence[Item]) -> Scene:
    """With `items` at the end, under fresh names. What they say of each other follows the names."""
    if (total := len(scene.objects) + len(items)) > MOST_OBJECTS:
        raise SceneError(f"That would make {total:,} objects, and the limit is {MOST_OBJECTS:,}.")
    taken = set(scene.by_name())
    renames: dict[str, str] = {}
    counters: dict[str, Iterator[int]] = {}
    clashes = [item.name for item in items if item.name in taken]
    taken.update(item.name for item in items)
    for name in clashes:
        renames[name] = _numbered(name, taken, counters)
        taken.add(renames[name])
    arrivals = [_relinked(item, renames, taken) for item in items]
    return _whole(replace(scene, objects=(*scene.objects, *arrivals)))


def renamed(scene: Scene, old: str, new: str) -> Scene:
    names = set(scene.by_name())
    if new != old and new in names:
        raise SceneError(f'Another object is already called "{new}".')
    names.add(new)
    objects = tuple([_relinked(item, {old: new}, names) for item in scene.objects])
    reword = partial(expressions.rename, old=old, new=new)
    return _whole(_recast(replace(scene, objects=objects), {old: new}, reword))


def removed(scene: Scene, names: Collection[str]) -> Scene:
    """Without these objects. An expression that read one keeps its last value, as a number."""
    objects, gone = scene.by_name(), set(names)
    left = objects.keys() - gone
    outcomes = expressions.evaluate_all(objects)
    freeze = partial(expressions.without, gone=gone, objects=objects, outcomes=outcomes)
    kept = []
    for item in scene.objects:
        if item.name in left:
            frozen = {
                field: freeze(getattr(item, field))
                for field in fields_with(type(item), "expression")
            }
            kept.append(_relinked(_with(item, frozen), {}, left))
    return _whole(_recast(replace(scene, objects=tuple(kept)), dict.fromkeys(gone), freeze))


def _numbered(name: str, taken: Container[str], counters: dict[str, Iterator[int]]) -> str:
    """Each stem counts on from where it left off, so that many copies do not each start at 2."""
    stem = name.rstrip("0123456789")[: LONGEST_NAME - 5]
    numbers = counters.setdefault(stem, count(2))
    return next(fresh for number in numbers if (fresh := f"{stem}{number}") not in taken)


def _has_own_rules(item: Item) -> bool:
    return type(item).problem is not Item.problem


def _whole(scene: Scene) -> Scene:
    check(scene)
    return scene


def _with(item: Item, fields: Mapping[str, object]) -> Item:
    """The very same object if nothing differs, so that its drawing is kept."""
    same = all(getattr(item, name) == value for name, value in fields.items())
    return item if same else replace(item, **fields)


def _relinked(item: Item, renames: Mapping[str, str], present: Container[str]) -> Item:
    fields: dict[str, str | None] = {"name": renames.get(item.name, item.name)}
    for field in fields_of(type(item)):
        if field.role == "reference":
            name = getattr(item, field.name)
            name = renames.get(name, name)
            fields[field.name] = name if name in present else None
        elif field.role == "expression" and renames:
            text = getattr(item, field.name)
            for old in expressions.references(text) & renames.keys():
                text = expressions.rename(text, old, renames[old])
            fields[field.name] = text
    return _with(item, fields)


def _recast(scene: Scene, renames: Mapping[str, str | None], reword: Callable[[str], str]) -> Scene:
    """The presets, challenge and game after renames, where None is a deletion."""
    challenge, game = scene.challenge, scene.game
    for old, new in renames.items():
        challenge = challenge and challenge.renamed(old, new)
        game = game and game.renamed(old, new)
    objects = scene.by_name()
    presets = []
    for preset in scene.presets:
        changes: Changes = {}
        for name, fields in preset.changes.items():
            if to := renames.get(name, name):
                changes[to] = _recast_fields(objects[to], fields, renames, reword)
        presets.append(replace(preset, changes=changes))
    return replace(scene, presets=tuple(presets), challenge=challenge, game=game)


def _recast_fields(
    item: Item,
    fields: dict[str, object],
    renames: Mapping[str, str | None],
    reword: Callable[[str], str],
) -> dict[str, object]:
    recast = dict(fields)
    for field in fields_of(type(item)):
        value = fields.get(field.name)
        if isinstance(value, str) and field.role == "reference":
            recast[field.name] = renames.get(value, value)
        elif isinstance(value, str) and field.role == "expression":
            recast[field.name] = reword(value)
    return recast
