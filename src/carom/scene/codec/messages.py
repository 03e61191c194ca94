"""Why a scene was refused, in the words of someone who wrote it by hand.

The decoder gives a path such as `$.objects[3].radius`. This module follows that path through the
file and through the types together, to say which object it is and what the field should hold.
"""

import json
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from msgspec import inspect as types

from carom.math.vector import Vec2
from carom.scene.codec.rules import Fault, Path

#: How much of a user's value a message repeats.
LONGEST_QUOTE = 90

_LOCATION = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$([\w.\[\]]*)`)?", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


def quote(value: Any) -> str:
    """`value` as a file would spell it, cut short and always on one line."""
    if isinstance(value, float):
        return f"{value:.15g}"
    text = json.dumps(value, ensure_ascii=False)
    return _one_line(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def _one_line(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def suggestion(unknown: str, known: Iterable[object]) -> str:
    """A question that offers the nearest of `known`, or nothing if none is near."""
    by_folded = {name.casefold(): name for name in known if isinstance(name, str)}
    near = get_close_matches(unknown[:LONGEST_QUOTE].casefold().strip(), by_folded, n=1)
    return f" Did you mean {quote(by_folded[near[0]])}?" if near else ""


def malformed(data: bytes, error: Exception) -> str:
    """Where and why `data` is not JSON."""
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
    if not data.lstrip().startswith((b"{", b"//", b"/*")):
        start = data.lstrip()[:24].decode(errors="replace")
        return f'This is not a Carom scene: it starts with {quote(start)}, not with "{{".'
    if "truncated" in str(error):
        return "The scene is truncated: its JSON ends too early. Was it copied in full?"
    if not found:
        return f"The scene is not valid JSON: {error}."
    before = data[: int(found[2])].decode(errors="ignore")
    after = data[int(found[2]) :][:80].decode(errors="ignore")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    near = before.rpartition("\n")[2][-30:] + after.partition("\n")[0][:20]
    why = found[1]
    if after.startswith(("NaN", "Infinity")):
        why = "numbers must be finite"
        if place := _not_finite(data):
            return place
    elif after.startswith(("//", "/*", "#")):
        why = "JSON has no comments"
    elif after.startswith(("'", "“", "”")):
        why = 'JSON needs straight double quotes (")'
    near = "".join(char if char.isprintable() else " " for char in near).strip()
    return f"The scene is not valid JSON at line {line}, column {column}, near `{near}`: {why}."


def _not_finite(data: bytes) -> str | None:
    """Python's `json` writes NaN and Infinity, so it can also find where they stand."""
    mark = object()
    try:
        document = json.loads(data, parse_constant=lambda _: mark)
    except ValueError:
        return None
    path = _path_to(mark, document)
    return broken_rule(Fault(path, "must be a finite number"), document, "Scene") if path else None


def _path_to(wanted: object, value: Any) -> Path | None:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if (rest := _path_to(wanted, part)) is not None:
                return (key, *rest)
    return () if value is wanted else None


def broken_rule(fault: Fault, document: Any, whole: str) -> str:
    """The message for `fault`, whose path starts at `document`, which users know as `whole`."""
    owner, field = _subject(fault.path, document, whole)
    subject = f"{owner}: field {quote(field)}" if field else owner
    if fault.unknown is None:
        return _one_line(f"{subject} {fault.why}.")
    return f"{subject} {fault.why}: {quote(fault.unknown)}.{suggestion(fault.unknown, fault.known)}"


def mistyped(error: Exception, document: Any, expected: Any, whole: str) -> str:
    """The message for msgspec's `error` in converting `document` to the type `expected`."""
    found = _LOCATION.fullmatch(str(error))
    assert found
    complaint = found[1]
    steps = [key or int(index) for key, index in _STEP.findall(found[2] or "")]
    # The name of an unknown field at the top can itself look like a location.
    if isinstance(document, dict) and str(error).partition("`")[2][:-1] in document:
        steps = []
    path, value, info = _follow(steps, document, types.type_info(expected))
    owner, field = _subject(path, document, whole)
    inside = f" in {quote(field)}" if field else ""

    if isinstance(value, dict) and isinstance(info, types.StructType | types.UnionType):
        if complaint.startswith("Object contains unknown field"):
            return f"{owner}: {_unknown_field(value, info, inside)}"
        if absent := re.fullmatch(r"Object missing required field `(.*)`", complaint):
            return f"{owner}: field {quote(absent[1])} is missing{inside}."
    subject = f"{owner}: field {quote(field)}" if field else owner
    if isinstance(value, list | tuple | str) and len(value) > (most := _longest(info)):
        parts = "characters" if isinstance(value, str) else "entries"
        return f"{subject} has {len(value):,} {parts}, and the limit is {most:,}."
    if wanted := _wanted(info):
        choices = _present(info).values if isinstance(_present(info), types.LiteralType) else ()
        near = suggestion(value, choices) if isinstance(value, str) else ""
        if near:
            return f"{subject} cannot be {quote(value)}.{near}"
        return f"{subject} must be {wanted}, not {quote(value)}."
    return f"{subject} is not valid: {quote(complaint)}."


def _subject(path: Path, document: Any, whole: str) -> tuple[str, str]:
    """The object or preset that `path` leads into, and the rest of the path as a field."""
    owner, rest = whole, path
    if len(path) > 1 and path[0] in ("objects", "presets") and isinstance(path[1], int):
        entry = document[path[0]][path[1]]
        noun, key = ("Object", "name") if path[0] == "objects" else ("Preset", "label")
        name = entry.get(key) if isinstance(entry, dict) else None
        owner = f"{noun} {quote(name) if name and isinstance(name, str) else path[1] + 1}"
        rest = path[2:]
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in rest)
    return owner, field.removeprefix(".")


def _follow(steps: list[Any], value: Any, info: Any) -> tuple[Path, Any, Any]:
    """Walk `steps` as far as a user would count as a field: a vector is one value, not two."""
    path: Path = ()
    info = _narrowed(info, value)
    for step in steps:
        holder = _present(info)
        if getattr(holder, "cls", None) is Vec2:
            break
        if isinstance(holder, types.StructType):
            inner = {field.encode_name: field.type for field in holder.fields}
            info = inner.get(step) or types.LiteralType((holder.tag,))
        elif isinstance(holder, types.UnionType):
            info = types.LiteralType(tuple(getattr(kind, "tag", None) for kind in holder.types))
        elif isinstance(holder, types.TupleType):
            info = holder.item_types[step]
        elif isinstance(holder, types.CollectionType):
            info = holder.item_type
        else:
            break
        path, value = (*path, step), value[step]
        info = _narrowed(info, value)
    return path, value, info


def _narrowed(info: Any, value: Any) -> Any:
    """`info` without its annotations; of a choice of kinds, the one that `value` claims to be."""
    info = _bare(info)
    if isinstance(info, types.UnionType) and isinstance(value, dict):
        for kind in map(_bare, info.types):
            if isinstance(kind, types.StructType) and value.get(kind.tag_field) == kind.tag:
                return kind
    return info


def _bare(info: Any) -> Any:
    return info.type if isinstance(info, types.Metadata) else info


def _present(info: Any) -> Any:
    """The type of an optional field when it is not null."""
    if isinstance(info, types.UnionType):
        kinds = [kind for kind in info.types if not isinstance(kind, types.NoneType)]
        if len(kinds) == 1:
            return _bare(kinds[0])
    return info


def _longest(info: Any) -> float:
    return getattr(_present(info), "max_length", None) or float("inf")


def _unknown_field(value: dict[str, Any], info: Any, inside: str) -> str:
    known = [field.encode_name for field in info.fields]
    unknown = next(key for key in value if key not in known and key != info.tag_field)
    unused = [name for name in known if name not in value]
    advice = suggestion(unknown, unused) or f" The fields are {', '.join(known)}."
    return f"unknown field {quote(unknown)}{inside}.{advice}"


def _wanted(info: Any) -> str | None:
    """What a value of this type is, in words."""
    match info := _bare(info):
        case _ if getattr(info, "cls", None) is Vec2:
            return "two numbers, [x, y]"
        case types.UnionType():
            choices = dict.fromkeys(map(_wanted, info.types))
            return None if None in choices else ", or ".join(map(str, choices))
        case types.FloatType():
            return "a number" + _range(info)
        case types.IntType():
            return "a whole number" + _range(info)
        case types.StrType():
            return "text of at least one character" if info.min_length else "text in quotes"
        case types.LiteralType():
            return "one of " * (len(info.values) > 1) + ", ".join(map(quote, info.values))
        case types.DictType() if each := _wanted(info.value_type):
            return f"names, each with {each}"
        case types.TupleType() if _is_region(info):
            return "two corners, [[x, y], [x, y]]"
        case types.TupleType() if each := _wanted(info.item_types[0]):
            return f"a list of {len(info.item_types)}, each {each}"
    return _PLAIN_WORDS.get(type(info))


_PLAIN_WORDS: dict[type, str] = {
    types.BoolType: "true or false",
    types.NoneType: "null",
    types.VarTupleType: "a list, […]",
    types.ListType: "a list, […]",
    types.StructType: "a set of fields, {…}",
    types.DictType: "a set of fields, {…}",
}


def _is_region(info: types.TupleType) -> bool:
    return [getattr(_bare(part), "cls", None) for part in info.item_types] == [Vec2, Vec2]


def _range(info: types.FloatType | types.IntType) -> str:
    if info.ge is not None and info.le is not None:
        return f" from {info.ge:,.15g} to {info.le:,.15g}"
    bounds = {"above": info.gt, "of at least": info.ge, "below": info.lt, "at most": info.le}
    return " and".join(f" {word} {n:,.15g}" for word, n in bounds.items() if n is not None)
