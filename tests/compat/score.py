"""Scores a mote program against results recorded from the real PICO-8. See README.md."""

import argparse
import csv
import os
import shutil
import sys
import tempfile
import wave
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from checks import KINDS, Check, Miss
from sources import SourceError, Sources

HERE = Path(__file__).resolve().parent


@dataclass
class Row:
    """A check as checks.tsv lists it. A file is `OWNER/NAME:PATH` in a public repository, or a path from here."""

    kind: str
    cart: str
    reference: str
    detail: str

    @property
    def name(self) -> str:
        return f"{self.cart} {self.detail}" if self.kind == "sound" else self.cart


def table(name: str) -> list[dict[str, str]]:
    with (HERE / name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def all_rows() -> list[Row]:
    cases = [f"cases/{cart.stem}" for cart in sorted(HERE.glob("cases/*.p8"))]
    listed = [Row(**row) for row in table("checks.tsv")]
    states = [Row("state", row.cart, "", "") for row in listed if row.kind == "play"]
    return [Row("case", f"{case}.p8", f"{case}.out", "") for case in cases] + listed + states


def attempt(mote: str, row: Row, files: dict[str, Path]) -> str | None:
    """Why the check misses, or None when it holds."""
    cart, reference = files[row.cart], files[row.reference or row.cart]
    if not cart.exists() or not reference.exists():
        return "its files are not here"
    with tempfile.TemporaryDirectory() as scratch:
        try:
            KINDS[row.kind](Check(mote, cart, reference, row.detail, Path(scratch)))
        except (Miss, OSError, EOFError, wave.Error) as miss:
            return str(miss)
    return None


def score(mote: str, rows: list[Row], files: dict[str, Path]) -> bool:
    """Prints each miss and the counts. Returns whether the misses are exactly the known ones."""
    known = {(miss["kind"], miss["name"]) for miss in table("known-misses.tsv")}
    held: Counter[str] = Counter()
    is_as_expected = True
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for row, why in zip(rows, pool.map(lambda row: attempt(mote, row, files), rows), strict=True):
            is_known = (row.kind, row.name) in known
            held[row.kind] += why is None
            is_as_expected &= is_known == (why is not None)
            if why is not None:
                print(f"{'known miss' if is_known else 'MISS'} {row.kind} {row.name}: {why}", flush=True)
            elif is_known:
                print(f"HOLDS {row.kind} {row.name}: take it out of known-misses.tsv", flush=True)
    print(", ".join(f"{kind} {held[kind]}/{count}" for kind, count in Counter(row.kind for row in rows).items()))
    return is_as_expected


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mote", help="the program to score")
    parser.add_argument(
        "--clones",
        type=Path,
        default=os.environ.get("MOTE_CLONES") or None,
        help="a folder of git clones named OWNER+NAME, read in place of GitHub (default: $MOTE_CLONES)",
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=HERE.parents[1] / "build/compat",
        help="where the public files are laid out (default: build/compat)",
    )
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS, help="only these kinds of check")
    parser.add_argument("--match", default="", help="only checks whose cart's name contains this text")
    parser.add_argument("--list", action="store_true", help="print the paths of those carts, and check nothing")
    args = parser.parse_args()

    mote = shutil.which(args.mote)
    if not mote:
        parser.error(f"there is no program at {args.mote}")
    rows = [row for row in all_rows() if row.kind in args.only and args.match in row.cart]
    if not rows:
        parser.error("no check matches")
    sources = Sources({pin["repo"]: pin["commit"] for pin in table("repos.tsv")}, args.cache.resolve(), args.clones)
    places = [place for row in rows for place in (row.cart, row.reference) if place]
    try:
        files = {place: sources.file(place) if ":" in place else HERE / place for place in places}
    except SourceError as error:
        print(error, file=sys.stderr)
        return 2
    if args.list:
        print(*(files[row.cart] for row in rows), sep="\n")
        return 0
    return 0 if score(os.path.abspath(mote), rows, files) else 1


if __name__ == "__main__":
    sys.exit(main())
