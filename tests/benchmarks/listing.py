"""Listing 3,000 monsters beside checking them, both from the cache."""

import os
from functools import partial

from tests.benchmarks.importing import tenfold
from tests.benchmarks.timing import TOOLS, medians, report, seconds

CALLS = {
    "list": [],
    "list --json": ["--json"],
    "list --search": ["--search", "fire damage"],
    "list --search, found in all": ["--search", "e"],
}


def main(folder):
    def statblock(*arguments):
        cache = {"STATBLOCK_CACHE_DIR": str(folder / "cache")}
        return seconds([TOOLS / "statblock", *arguments], env=os.environ | cache)

    library = folder / "library"
    statblock("import", tenfold(folder), "-o", library)
    for extra in sorted(library.iterdir())[3000:]:
        extra.unlink()
    statblock("check", library)
    lists = {name: partial(statblock, "list", library, *more) for name, more in CALLS.items()}
    times = medians({"check": partial(statblock, "check", library)} | lists, rounds=9)
    for name in CALLS:
        report(f"{name} / cached check", times[name], times["check"], 1)
