"""What keys can do together, over every state of a living body."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import prod

from statblock.model.keys import Condition, Key
from statblock.model.part import Part
from statblock.rules.body import Body

_MOST_STATES = 2000


def one_always_holds(keys: Sequence[Key], parts: Sequence[Part], pools: int) -> bool:
    """Tells whether these keys leave no other case. False if there are too many to try."""
    if not all(keys):
        return True
    states = _states(keys, parts, pools) if keys else None
    return states is not None and all(any(map(body.holds, keys)) for body in states)


def can_hold_together(one: Key, other: Key, parts: Sequence[Part], pools: int) -> bool:
    """Tells whether both keys hold at some moment. False if there are too many to try."""
    return any(body.holds(one + other) for body in _states([one, other], parts, pools) or ())


def _states(keys: Sequence[Key], parts: Sequence[Part], pools: int) -> Iterator[Body] | None:
    """Returns a body for each state that the keys can tell from the others."""
    tests = _tests_behind(keys, parts)
    named = [part for part in parts if any(test.part == part.name for test in tests)]
    choices = [_part_states(part, parts, tests) for part in named]
    moments = _moments(max(1, pools))
    switches = [((), (name,)) for name in sorted({test.state for test in tests} - {""})]
    if prod(map(len, choices)) * len(moments) * 2 ** len(switches) > _MOST_STATES:
        return None
    return (
        Body(
            named,
            {name: left for name, left, _ in state},
            [name for name, _, damaged in state if damaged],
            bloodied,
            pool,
            chain(*switched),
        )
        for pool, bloodied in moments
        for state in product(*choices)
        for switched in product(*switches)
    )


def _tests_behind(keys: Sequence[Key], parts: Sequence[Part]) -> set[Condition]:
    """Returns the keys' tests, with those in the keys of the parts that they name."""
    unseen = {part.name: part.key for part in parts}
    tests = [test for key in keys for test in key]
    for test in tests:
        tests.extend(unseen.pop(test.part, ()))
    return set(tests)


def _part_states(
    part: Part, parts: Sequence[Part], tests: set[Condition]
) -> list[tuple[str, int, bool]]:
    """Returns the part's name with each number left, and whether one of them is damaged."""
    own = [test for test in tests if test.part == part.name]
    needed = part.vital or [each for each in parts if each.share == "divide"] == [part]
    multiplies = part.regrow is not None and part.regrow.count > 1
    counts = {1 if needed else 0, 1, *(test.number for test in own)}
    damage = (False, True) if any(test.test == "damaged" for test in own) else (False,)
    possible = [left for left in counts if left <= part.count or multiplies]
    return [(part.name, left, damaged) for left in possible for damaged in damage]


def _moments(pools: int) -> list[tuple[int, bool]]:
    """Returns each pool, with whether the creature can be bloodied while it is active."""
    bloodied = [(pool, True) for pool in range(1, pools + 1) if 2 * (pools - pool) < pools]
    sound = [(pool, False) for pool in range(1, pools + 1) if 2 * (pools - pool + 1) > pools]
    return sound + bloodied
