"""Short ways to play a fight."""

from functools import cache
from textwrap import dedent, indent

from statblock.play.engine import start
from statblock.play.parse import parse
from statblock.play.session import Session, play, undo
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


def begin(source, seed=1, rules="2014", **options):
    """From a monster's source, or the name of a shipped one."""
    fight = Fight(compiled(source), Options(**options), seed, shipped_tables(), rules)
    return Session(fight, start(fight))


def obey(session, script):
    """Commands are divided by semicolons. Also gives what the last one said."""
    for line in script.split(";"):
        command = parse(line, session.fight, session.state)
        session, events = undo(session) if command == "undo" else play(session, command, line)
    return session, " ".join(event.text for event in events)


def after(source, script, **options):
    session = obey(begin(source, **options), script)[0]
    return summary(session.fight, session.state)


def said(source, script, **options):
    return obey(begin(source, **options), script)[1]
