"""The TextMate grammar, run over whole files as an editor runs it."""

import json
import re

import pytest

from tests.generated.textmate import textmate_text
from tests.support import boss

GRAMMAR = json.loads(textmate_text())


def rules_of(rule):
    for each in rule.get("patterns", ()):
        each = GRAMMAR["repository"][each["include"][1:]] if "include" in each else each
        yield from [each] if "begin" in each or "match" in each else rules_of(each)


def line_starts(text):
    """Maps each line to the keyword or label that it is colored as beginning with, if any."""
    found, stack = {}, [(GRAMMAR, "(?!)")]
    for line in text.split("\n"):
        while re.match(stack[-1][1], line):
            stack.pop()
        found[line.strip()] = None
        for rule in rules_of(stack[-1][0]):
            if begun := re.match(rule.get("begin", "(?!)"), line):
                stack.append((rule, rule["end"].replace(r"\1", re.escape(begun[1]))))
                first = min(rule.get("beginCaptures", ()), default=None)
                found[line.strip()] = first and begun[int(first)]
                break
    return found


def test_every_line_of_a_boss_but_its_prose_has_its_keyword_or_label():
    plain = [line for line, start in line_starts(boss("engine")).items() if line and not start]
    assert [line.split()[0] for line in plain] == ["#", "Huge", "{Name}"]


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("part state seal", "part"),
        ("monster: Gate Warden", "monster"),
        ("hit: 1d6 + str bludgeoning, and on a", "hit"),
        ("loot: 1 shard.", None),
        ("phase through a wall is what {name} does when cornered.", None),
        ("Miss: the floor cracks under the", None),
        ("miss: 2 tiles crack.", None),
        ("Trigger: {Name} is hit by an attack that it", None),
        ("trigger: a hand on the gate.", None),
        ("Habitat: ruins and", None),
    ],
)
def test_words_that_look_like_later_syntax_stay_prose(line, start):
    assert line_starts(boss("edges"))[line] == start
