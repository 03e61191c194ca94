"""A million bounces in seeded random scenes, each path checked by tests/sim/audit.py."""

import argparse
import itertools
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "sim"))
from audit import soak

BOUNCES_A_SCENE = 1000
FAULTS = ("escaped", "missed", "invented", "jumped")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bounces", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first scene")
    args = parser.parse_args()
    totals = Counter()
    for seed in itertools.count(args.seed):
        counts = soak(seed, BOUNCES_A_SCENE)
        if any(counts[fault] for fault in FAULTS):
            print(f"seed {seed}: {dict(+counts)}", file=sys.stderr)
        totals.update(counts, scenes=1)
        if totals["bounce"] >= args.bounces:
            break
    print("| Scenes | Bounces | Crushed | Escaped | Missed | Invented | Jumped |")
    print("|---:" * 7 + "|")
    print("|", " | ".join(f"{totals[k]:,}" for k in ("scenes", "bounce", "crush", *FAULTS)), "|")
    return any(totals[fault] for fault in FAULTS)


if __name__ == "__main__":
    sys.exit(main())
