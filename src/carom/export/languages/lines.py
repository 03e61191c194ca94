"""Breaks lines that are too long, in any of the languages."""

import textwrap

WIDTH = 100
TAB_WIDTH = 4
#: Brackets that hold less than this are not worth opening up.
SHORTEST_BROKEN = 12


def printable(text: str) -> str:
    """With a space for what is not printable, a line break above all."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def commented(text: str, mark: str) -> list[str]:
    """`text` as comment lines, which nothing in it can end early."""
    # A backslash at the end of a line would join the next line to the comment in some tools.
    lines = textwrap.wrap(printable(text), WIDTH - len(mark) - 1, break_on_hyphens=False)
    return [f"{mark} {line}" + "." * line.endswith("\\") for line in lines]


def fitted(line: str, indent: str, last_comma: str = "") -> list[str]:
    """`line` as it is if it fits, or else with what its longest brackets hold on further lines."""
    code = line.lstrip()
    if len(line.expandtabs(TAB_WIDTH)) <= WIDTH or code.startswith(("#", "/", "*", '"')):
        return [line]
    # An index is left whole: Godot 3 cannot read one that spans lines.
    groups = [
        group
        for group in _groups(line)
        if group[-1] - group[0] > SHORTEST_BROKEN and (line[group[0]] != "[" or len(group) > 2)
    ]
    if not groups:
        return [line]
    first, *commas, last = max(groups, key=lambda group: group[-1] - group[0])
    margin = line[: -len(code)]
    inner = margin + indent + line[first + 1 : last].strip()
    rows = [inner]
    if commas and len(inner.expandtabs(TAB_WIDTH)) > WIDTH:
        cuts = zip([first, *commas], [*commas, last], strict=True)
        items = [line[start + 1 : end].strip() + "," for start, end in cuts]
        items[-1] = items[-1].removesuffix(",") + last_comma
        if items[0].lstrip("-")[0].isdigit():
            room = WIDTH - len((margin + indent).expandtabs(TAB_WIDTH))
            items = textwrap.wrap(" ".join(items), room, break_on_hyphens=False)
        rows = [margin + indent + item for item in items]
    rows = [part for row in rows for part in fitted(row, indent, last_comma)]
    return [line[: first + 1].rstrip(), *rows, margin + line[last:]]


def _groups(line: str) -> list[list[int]]:
    """For each outermost pair of brackets, where it opens, has commas and closes."""
    groups: list[list[int]] = []
    depth, quote = 0, ""
    for index, letter in enumerate(line):
        if quote:
            quote = "" if letter == quote else quote
        elif letter in '"`':
            quote = letter
        elif letter in "([{":
            depth += 1
            if depth == 1:
                groups.append([index])
        elif letter in ")]}":
            depth -= 1
            if depth == 0:
                groups[-1].append(index)
        elif letter == "," and depth == 1:
            groups[-1].append(index)
    return groups[:-1] if depth > 0 else groups
