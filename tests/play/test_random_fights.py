"""What holds in every fight."""

from hypothesis import given, settings
from hypothesis import strategies as st

from statblock.play.change import Change, undo
from statblock.play.commands import Crit, Damage, Heal, Hit, Next, SetCondition, Target, Turn
from statblock.play.saving import encode
from statblock.play.state import Refused, survivors
from tests.play.fights import begin, resumed

MONSTERS = ("manticore", "octomammoth", "hydra", "reliquary", "dragon", "siege-tower", "witch")


@st.composite
def fights(draw):
    session = begin(
        draw(st.sampled_from(MONSTERS)),
        draw(st.integers(0, 99)),
        crits=draw(st.sampled_from(["d10", "2d6", "4e", "5e"])),
        scars=draw(st.booleans()),
        equipment=draw(st.booleans()),
    )
    dice = draw(st.randoms(use_true_random=True))
    targets = [None, *(Target(name, n) for name in session.state.members for n in (None, 1, 2))]

    def command():
        at, amount = dice.choice(targets), dice.randint(0, 30)
        damage = (Damage(amount, dice.choice(["fire", "slashing", "psychic"])),)
        condition = SetCondition("prone", dice.random() < 0.5, at)
        return dice.choice(
            [Hit(damage, at), Crit(Hit(damage)), Heal(amount, at), condition, Next(), Turn()]
        )

    return session, [command() for _ in range(draw(st.integers(1, 40)))]


def play(session, command):
    change = Change(session)
    change.apply(0, command)
    return change.finished(repr(command))


def moves(session, commands):
    for command in commands:
        try:
            following = play(session, command)
        except Refused:
            continue
        yield session, command, following
        session = following


@given(fights())
def test_hit_points_stay_in_range_and_parts_return_only_by_regrowth(fight):
    monster = fight[0].fight.monster
    for before, command, after in moves(*fight):
        was, now = before.state, after.state
        for had, has, most in zip(was.pools, now.pools, monster.hit_points.pools, strict=True):
            assert 0 <= has <= (most if had else 0)
        assert any(now.pools) or not now.alive
        for part in monster.parts:
            old, new = was.members[part.name], now.members[part.name]
            assert all(0 <= points <= (part.hit_points or 1) for points in new)
            if not (part.regrow and command == Turn()):
                assert survivors(new) <= survivors(old)
                assert all(had or not has for had, has in zip(old, new, strict=True))


@settings(max_examples=50)
@given(fights())
def test_undo_restores_exactly(fight):
    session, kept = fight[0], [encode(fight[0])]
    for _, _, session in moves(*fight):
        kept.append(encode(session))
    for expected in reversed(kept[:-1]):
        session, _ = undo(session)
        assert encode(session) == expected


@settings(max_examples=50)
@given(fights())
def test_a_saved_fight_goes_on_as_if_it_had_never_stopped(fight):
    for before, command, after in moves(*fight):
        following = play(resumed(before), command)
        assert (following.state, following.history) == (after.state, after.history)
