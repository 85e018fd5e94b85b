"""A tracker command with 30 creatures beside the same with one: read, carried out, saved, shown."""

import contextlib
import io
import time
from itertools import count, product

from statblock.cli.fight_display import Display
from statblock.cli.fight_terminal import Tracker
from statblock.cli.state_file import StateFile
from tests.benchmarks.timing import medians, report
from tests.play.battles import battle_of, minion, played

CRAB = minion("Giant Crab", points=5000)
COMMANDS = 100


def thousand_commands(battle, line, file, at_a_terminal):
    """The processor time of a thousand. Waiting for the disk would hide any difference."""
    tracker = Tracker(battle, file and StateFile(file), as_json=False)
    tracker._display = Display(at_a_terminal, quiet=False)
    with contextlib.redirect_stdout(io.StringIO()):
        start = time.process_time()
        for _ in range(COMMANDS):
            tracker._obey(line)
        return (time.process_time() - start) * 1000 / COMMANDS


def main(folder):
    one = played(battle_of(CRAB), "initiative")
    # With a paragon, a lair and legendary actions, which give `end` the most to do.
    thirty = played(battle_of("dragon", "manticore", (CRAB, 28)), "initiative")
    files = (folder / f"{number}.json" for number in count())
    lines = {"hit": ("giant crab: hit 7 fire", "giant crab 20: hit 7 fire"), "end": ("end", "end")}
    for verb, saving, typed in product(lines, (False, True), (False, True)):

        def contender(battle, line, saving=saving, typed=typed):
            return lambda: thousand_commands(battle, line, next(files) if saving else None, typed)

        times = medians(
            {"one": contender(one, lines[verb][0]), "thirty": contender(thirty, lines[verb][1])}, 5
        )
        how = f"{'typed' if typed else 'piped'}{', saved' if saving else ''}"
        report(f"1,000 × {verb}, {how}: 30 creatures / one", times["thirty"], times["one"], 3)
