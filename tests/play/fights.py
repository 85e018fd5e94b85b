"""Short ways to play a fight."""

from functools import cache
from textwrap import dedent, indent

from msgspec.structs import astuple

from statblock.play.encounter import Battle, begin_alone, enter, with_options
from statblock.play.saving import decode, encode
from statblock.play.state import Fight, Options
from statblock.play.status import summary
from statblock.project.tables import shipped_tables
from tests.support import compile_source, shipped


@cache
def compiled(source):
    result = compile_source(source if "\n" in source else shipped(source))
    assert result.compiled, [found.message for found in result.diagnostics]
    return result.compiled[-1].monster


def idol(*pieces):
    """The source of a monster with 100 hit points, and these lines."""
    head = "monster Idol\n  Large construct\n  hit points: 100\n  abilities: 10 10 10 10 10 10\n"
    return head + "".join(indent(dedent(each).strip("\n"), "  ") + "\n" for each in pieces)


class Alone(Battle, frozen=True):
    """A battle against one monster."""

    @property
    def fight(self):
        return self.creatures[0].fight

    @property
    def state(self):
        return self.states[0]


def resumed(battle):
    """The battle after saving and loading."""
    return type(battle)(*astuple(with_options(decode(encode(battle)), tables=shipped_tables())))


def begin(source, seed=1, rules="2014", **options):
    """From a monster's source, or the name of a shipped one."""
    fight = Fight(compiled(source), Options(**options), seed, shipped_tables(), rules)
    return Alone(*astuple(begin_alone(fight)))


def obey(session, script):
    """Commands are divided by semicolons. Also gives what the last one said."""
    for line in script.split(";"):
        answer = enter(session, line)
        session = answer.battle
    return session, " ".join(event.text for report in answer.reports for event in report.events)


def after(source, script, **options):
    session = obey(begin(source, **options), script)[0]
    return summary(session.fight, session.state)


def said(source, script, **options):
    return obey(begin(source, **options), script)[1]
