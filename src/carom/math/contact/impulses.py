"""The impulses that settle several contacts at once."""

from math import inf

#: A contact whose normal lies within 1e-6 radians of the others' span adds no new direction.
DEPENDENT = 1e-12
#: A shortfall under this share of the largest is rounding.
SETTLED = 1e-14

Matrix = list[list[float]]


def solve_impulses(coupling: Matrix, shortfalls: list[float]) -> list[float] | None:
    """The least pushes, none negative, that make up every shortfall; None if there are none.

    `coupling[i][j]` is what a unit impulse at contact j adds to the parting speed at contact i.
    This is Goldfarb and Idnani's dual active-set method. Its answer does not depend on the order
    of the contacts, and unlike Gauss-Seidel it is exact in a narrow wedge and knows a true pinch.

    >>> solve_impulses([[1, 0], [0, 1]], [6, 8])  # a corner
    [6.0, 8.0]
    >>> solve_impulses([[1, -1], [-1, 1]], [1, 0]) is None  # a paddle closing on a wall
    True
    """
    count = len(shortfalls)
    impulses = [0.0] * count
    active: list[int] = []
    largest = max(0.0, *shortfalls)
    # The method ends by itself in exact arithmetic. The cap guards against a cycle of roundings.
    for _ in range(8 * count):
        noise = SETTLED * (largest + max(impulses[i] * coupling[i][i] for i in range(count)))
        left = {
            i: shortfalls[i] - sum(coupling[i][j] * impulses[j] for j in active)
            for i in range(count)
            if i not in active
        }
        worst = max(left, key=left.__getitem__, default=None)
        if worst is None or left[worst] <= noise:
            break
        if not _activate(coupling, impulses, active, worst, left[worst]):
            return None
    return impulses


def _activate(
    coupling: Matrix, impulses: list[float], active: list[int], new: int, shortfall: float
) -> bool:
    """Push at contact `new` until it is met, keeping the active ones met or letting them go."""
    row = coupling[new]
    while True:
        relief = _solve([[coupling[i][j] for j in active] + [row[i]] for i in active])
        shares = list(zip(active, relief, strict=True))
        gain = row[new] - sum(row[i] * share for i, share in shares)
        enough = shortfall / gain if gain > DEPENDENT * row[new] else inf
        until_slack, slack = min(
            ((impulses[i] / share, i) for i, share in shares if share > DEPENDENT),
            default=(inf, new),
        )
        push = min(enough, until_slack)
        if push == inf:
            return False
        impulses[new] += push
        for i, share in shares:
            impulses[i] -= push * share
        if enough <= until_slack:
            active.append(new)
            return True
        shortfall -= push * gain
        impulses[slack] = 0.0
        active.remove(slack)


def _solve(rows: Matrix) -> list[float]:
    """Gauss-Jordan elimination of an augmented matrix. Positive definite, it needs no pivoting."""
    for i in range(len(rows)):
        pivot = rows[i]
        for j, row in enumerate(rows):
            if j != i and row[i]:
                factor = row[i] / pivot[i]
                rows[j] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]
