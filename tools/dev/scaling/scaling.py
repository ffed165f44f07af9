"""Runs each mote command on an input and on ten times that input, and prints the ratio of the CPU times.

Each case also runs at its least size. That time is the cost of starting, and is taken off the other two, since it
would hide a steep rise. docs/reference/performance.md has the results.
"""

import argparse
import sys
from pathlib import Path

from scaling_cases import CASES, KNOWN_STEEP, Case
from timing import RunError, cpu_seconds

# A difference below this is lost in the noise.
LEAST_SECONDS = 0.002
STEEP_RATIO = 20


def measure(mote: Path, case: Case, runs: int) -> float:
    """Prints a row of the table, and returns its ratio."""
    start, small, large = (
        min(cpu_seconds(mote, case.job(size)) for _ in range(runs)) for size in (1, case.size, 10 * case.size)
    )
    ratio = max(large - start, LEAST_SECONDS) / max(small - start, LEAST_SECONDS)
    times = " | ".join(f"{seconds * 1000:,.0f}" for seconds in (start, small, large))
    print(f"| {case.name} | {case.size:,} | {times} | {ratio:.1f} |", flush=True)
    return ratio


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mote", type=Path)
    parser.add_argument("words", nargs="*", help="only the cases whose names contain one of these")
    parser.add_argument("--runs", type=int, default=3, help="runs at each size, of which the fastest counts")
    arguments = parser.parse_intermixed_args()

    print("| Case | N | Start, ms | N, ms | 10 N, ms | Ratio |\n|---|--:|--:|--:|--:|--:|")
    has_failed = False
    for case in CASES:
        if not any(word in case.name for word in arguments.words or [""]):
            continue
        try:
            if measure(arguments.mote.resolve(), case, arguments.runs) > STEEP_RATIO and case.name not in KNOWN_STEEP:
                raise RunError(f"the ratio is over {STEEP_RATIO}")
        except RunError as error:
            print(f"{case.name}: {error}", file=sys.stderr)
            has_failed = True
    return 1 if has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
