"""Fuzzes one parser with atheris: python -m tests.fuzz TARGET [SECONDS]

A target is a module here with `seeds()`, which gives sample texts, and `check(text)`, which raises
if a promise is broken. What it finds is written to build/fuzz/TARGET.
"""

import importlib
import sys
from pathlib import Path

import atheris

ROOT = Path(__file__).parents[2]
_LONGEST_INPUT = 4096
_SECONDS_FOR_ONE_INPUT = 10


def main(name, seconds="600"):
    with atheris.instrument_imports(include=["statblock"]):
        target = importlib.import_module(f"tests.fuzz.{name}")
        folder = ROOT / "build" / "fuzz" / name
        (folder / "corpus").mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(target.seeds()):
            (folder / "corpus" / f"seed-{number}").write_text(seed, "utf-8")
            target.check(seed)  # What it imports late is instrumented too.
    options = [
        f"-max_total_time={seconds}",
        f"-max_len={_LONGEST_INPUT}",
        "-len_control=0",  # Slow targets would otherwise never get to long inputs.
        f"-timeout={_SECONDS_FOR_ONE_INPUT}",
        f"-artifact_prefix={folder}/",
        "-print_final_stats=1",
    ]
    atheris.Setup(
        [name, str(folder / "corpus"), *options],
        lambda data: target.check(data.decode(errors="replace")),
    )
    atheris.Fuzz()


main(*sys.argv[1:])
