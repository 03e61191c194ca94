"""What the judge says about a try."""

from msgspec import Struct

from carom import Vec2
from carom.math.mistakes import Mistake


class Finding(Struct, frozen=True):
    """How a try did on one goal."""

    met: bool
    message: str
    #: When the goal was met or lost. It is 0 for one that needs no motion.
    time: float = 0.0
    #: Where the moving object went until then.
    path: tuple[Vec2, ...] = ()
    mistake: Mistake | None = None


class Verdict(Struct, frozen=True):
    findings: tuple[Finding, ...]

    @property
    def solved(self) -> bool:
        return all(finding.met for finding in self.findings)

    @property
    def time(self) -> float:
        """How long the scene must play to show it all."""
        return max(finding.time for finding in self.findings)
