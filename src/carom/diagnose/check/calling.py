"""Works out which argument goes to which parameter of a user's function."""

import re
from collections.abc import Callable, Iterable
from inspect import Parameter, signature
from typing import Any

from carom.diagnose.check.subject import Inputs, Subject
from carom.math.vector import Vec2


class Uncallable(Exception):
    """The function cannot be checked at all. The message says what to change."""


class Call:
    """A function whose parameters are told by their names if that works, or else by their order."""

    def __init__(self, function: Callable[..., Any], subject: Subject) -> None:
        self.function, self._subject = function, subject
        self._parameters = [
            parameter
            for parameter in signature(function).parameters.values()
            if parameter.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        ]
        self._required = [p.name for p in self._parameters if p.default is Parameter.empty]
        self._bound = self._bind()
        self.roles = self._with_implied(self._bound.values())

    def __call__(self, inputs: Inputs) -> Any:
        ordered, named = [], {}
        for parameter in self._parameters:
            role = self._bound.get(parameter.name)
            value = self._subject.supply(role, inputs) if role else parameter.default
            if parameter.kind is Parameter.KEYWORD_ONLY:
                named[parameter.name] = value
            else:
                ordered.append(value)
        return self.function(*ordered, **named)

    def written(self, inputs: Inputs) -> str:
        """The call as code, with every digit: the last one can be what makes it fail."""
        arguments = ", ".join(
            f"{name}={_literal(self._subject.supply(role, inputs))}"
            for name, role in self._bound.items()
        )
        return f"{getattr(self.function, '__name__', self._subject.name)}({arguments})"

    def _bind(self) -> dict[str, str]:
        named = {p.name: role for p in self._parameters if (role := self._role_of(p.name))}
        if self._serves(named):
            return named
        names = [parameter.name for parameter in self._parameters]
        for count in range(len(self._required), len(names) + 1):
            for layout in self._subject.layouts:
                if len(layout) == count:
                    bound = dict(zip(names, layout, strict=False))
                    bound |= {n: r for n, r in named.items() if n not in bound and r not in layout}
                    if self._serves(bound):
                        return bound
        raise Uncallable(
            f"Carom cannot tell what to pass for ({', '.join(names)}). "
            f"Write it as {self._subject.name}({', '.join(self._subject.layouts[0])})."
        )

    def _role_of(self, name: str) -> str | None:
        spellings = self._subject.spellings.items()
        plain = name.lower().replace("_", "")
        return next((role for role, pattern in spellings if re.search(pattern, plain)), None)

    def _serves(self, bound: dict[str, str]) -> bool:
        return (
            len(set(bound.values())) == len(bound)
            and bound.keys() >= set(self._required)
            and self._with_implied(bound.values()) >= set(self._subject.essential)
        )

    def _with_implied(self, roles: Iterable[str]) -> set[str]:
        return {each for role in roles for each in (role, *self._subject.implied.get(role, ()))}


def _literal(value: Any) -> str:
    if isinstance(value, Vec2):
        return f"Vec2({_literal(value.x)}, {_literal(value.y)})"
    if isinstance(value, tuple):
        fields = zip(value._fields, value, strict=True)  # type: ignore[attr-defined]
        return f"{type(value).__name__}({', '.join(f'{n}={_literal(v)}' for n, v in fields)})"
    return repr(value).removesuffix(".0")
