"""Which parts a block shows evidence for. Every case is also written into its source."""

from pathlib import Path

import pytest

from statblock.anatomy.proposal import propose, with_parts
from statblock.diagnostics import Report, Source
from statblock.model.keys import Condition
from statblock.model.part import Regrow, Sever
from statblock.project.authoring.parts import add_parts_to_text
from statblock.project.authoring.rewrite import formatted
from statblock.resolve.losses import without
from tests.support import brute, compiled, entries

FLIES = "30 ft., fly 50 ft."


def attack(name, more=""):
    return f"action {name}\n  melee: str, reach 5 ft.\n  hit: 1d8 + str piercing\n  {more}\n"


def prose(header, text):
    return f"{header}\n  {text}\n"


def given(text):
    """The monster with its parts, which its edited source must compile to without a warning."""
    source = Source(Path("test.mon"), formatted(Source(Path("test.mon"), text), Report()))
    monster = compiled(source.text)
    edited = add_parts_to_text(source.text)
    assert compiled(edited) == with_parts(monster)
    assert formatted(Source(source.path, edited), Report()) == edited
    return with_parts(monster)


def parts(monster):
    return {part.name: (part.count, part.hit_points) for part in monster.parts}


def keyed(monster):
    return {
        each.name: each.key[-1].part for each in (*monster.speeds, *monster.entries) if each.key
    }


def test_wings_take_a_quarter_and_a_tail_an_eighth():
    body = (
        prose("trait Tail Barbs", "It has a dozen.")
        + prose("action Multiattack", "It makes two attacks: one with its tail and one bite.")
        + attack("Bite")
        + attack("Tail")
        + prose("action Gust", "The brute beats its wings. Small flames go out.")
        + prose("legendary action Lash", "The brute makes one tail attack.")
        + prose("legendary action Strike", "The brute makes one bite attack or tail attack.")
        + prose("legendary action Bite or Tail", "It attacks once.")
    )
    monster = given(brute(body, speed=FLIES))
    assert parts(monster) == {"wings": (1, 17), "tail": (1, 9)}
    assert keyed(monster) == {
        "fly": "wings",
        "Gust": "wings",
        "Tail Barbs": "tail",
        "Tail": "tail",
        "Lash": "tail",
    }
    assert [part.roles for part in monster.parts] == [("locomotion",), ("favored",)]
    assert all(part.defenses.immunities[0].types == ("psychic",) for part in monster.parts)


def test_an_attack_in_prose_is_evidence_too():
    text = (
        "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 8 (1d8 + 4) piercing damage."
    )
    assert keyed(given(brute(prose("action Sting", text)))) == {"Sting": "stinger"}


@pytest.mark.parametrize(
    ("kind", "body", "fields", "winged"),
    [
        ("beast", "", {}, True),
        ("beast", "", {"speed": f"{FLIES} (hover)"}, False),
        ("beast", "", {"speed": f"{FLIES}, swim 20 ft. (hover)"}, False),
        ("beast", "", {"speed": f"{FLIES} (in storms)"}, False),
        ("beast", "", {"speed": "0 ft., fly 50 ft."}, False),
        ("beast", "", {"condition_immunities": "prone"}, False),
        ("elemental", "", {}, False),
        ("elemental", attack("Talons"), {}, True),
        ("construct", prose("trait Creaking", "Its wings can be heard a mile off."), {}, True),
        ("fiend", "", {}, False),
        ("fiend", "", {"speed": "30 ft., fly 60 ft."}, True),
        ("celestial", attack("Hooves"), {}, True),
        ("fiend", attack("Hooves") + prose("action Ethereal Gallop", "It fades."), {}, False),
    ],
)
def test_flight(kind, body, fields, winged):
    monster = given(brute(body, f"Large {kind}, unaligned", **{"speed": FLIES} | fields))
    assert list(parts(monster)) == ["wings"] * winged


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (brute(attack("Tail"), "Medium beast, unaligned", hit_points="8d8"), "only for Large"),
        (brute(attack("Stings"), "Large swarm of Tiny beasts, unaligned"), "No swarm"),
        (brute(prose("trait Amorphous", "It flows.") + attack("Tentacle")), "Amorphous"),
        (brute(attack("Tail"), hit_points='"as its maker"'), "words"),
        (brute("part horn\n  hit points: 5\n" + attack("Gore [horn]") + attack("Tail")), "already"),
        (brute(attack("Claw") + attack("Head Butt") + attack("Stinging Rebuke")), "Nothing"),
        (brute(prose("trait Lucky Tail", "It is never lost.")), "Nothing"),
        (brute("action Sting\n  ranged spell: int, range 30 ft.\n  hit: 1d6 psychic"), "Nothing"),
        (brute(attack("Tail", "The tail can be severed by a holy blade.")), "its own rule"),
        (
            brute(attack("Tail", "The tail has AC 12, 9 hit points and resistance to blades.")),
            "its own rule",
        ),
    ],
)
def test_nothing_is_proposed(text, why):
    proposal = propose(compiled(text))
    assert not proposal.parts
    assert why in proposal.doubts[0]
    assert add_parts_to_text(text) == text


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (attack("Tentacle", "It has six tentacles."), {"tentacle": (6, 12)}),
        (
            prose("action Multiattack", "It makes six tentacle attacks.") + attack("Tentacle"),
            {"tentacles": (1, 17)},
        ),
        (attack("Pincer", "It has two pincers."), {"pincer": (2, 9)}),
        (attack("Claw", "It has two claws, each of which can hold one target."), {"claw": (2, 9)}),
        (attack("Tendril", "It has twelve tendrils."), {"tendrils": (1, 17)}),
        (attack("Tail Stinger"), {"tail": (1, 9)}),
        (
            prose("trait Two Heads", "It is alert.") + attack("Tentacle", "It has four tentacles."),
            {"tentacle": (4, 12), "head": (2, 12)},
        ),
    ],
)
def test_members(body, expected):
    assert parts(given(brute(body))) == expected


def test_tentacles_divide_and_resist():
    (part,) = given(brute(attack("Tentacle", "Each of its 8 tentacles can hold one."))).parts
    assert (part.share, part.count) == ("divide", 8)
    assert part.defenses.resistances[0].types == ("bludgeoning", "piercing")


def test_parts_never_outweigh_the_body():
    body = attack("Tail", "It has four tails.") + attack("Pincer", "It has four pincers.")
    assert list(parts(given(brute(body, speed=FLIES)))) == ["wings", "tail"]


def test_a_rule_for_severing_is_followed():
    rule = (
        "It has four heads. If it takes 20 or more damage in a single turn, one head dies. "
        "When all four of its heads are gone, it dies. At the end of its turn, it grows two for "
        "each lost, unless it took acid damage. It regains 5 hit points for each new one."
    )
    watch = prose("trait Watchful", "One of its heads is always awake.")
    monster = given(brute(prose("trait Many Heads", rule) + watch + attack("Bite")))
    (head,) = monster.parts
    assert (head.count, head.hit_points, head.vital) == (4, None, True)
    assert (head.sever, head.regrow) == (Sever(20, "turn"), Regrow(2, "end", ("acid",), 5))
    assert [each.key for each in monster.entries] == [
        (),
        (Condition("left", "head", 2),),
        (Condition("left", "head"),),
    ]
    narrowed = rule.replace("single turn", "single turn from a silvered weapon")
    assert not given(brute(prose("trait Many Heads", narrowed))).parts


def test_a_rule_for_attacking_a_part_is_followed():
    rule = (
        "It has five tendrils. A tendril can be attacked (AC 15; 8 hit points; immunity to poison "
        "damage). That deals no damage to the brute, which grows a replacement on its next turn."
    )
    (part,) = given(brute(prose("trait Creepers", rule) + attack("Tendril"))).parts
    assert (part.count, part.hit_points, part.armor_class.value) == (5, 8, 15)
    assert (part.transfer, part.regrow) == ("none", Regrow(1, "start"))


def test_a_key_joins_the_one_that_is_there():
    body = attack("Tail (Recharge 5-6) [bloodied]") + attack("Tail [pool 1]")
    monster = given(brute(body, speed=f"{FLIES} [pool 1]", paragon="2 pools"))
    assert parts(monster) == {"wings": (1, 34), "tail": (1, 17)}
    assert [len(each.key) for each in (monster.speeds[1], *monster.entries)] == [2, 2, 2]


def test_a_speed_line_that_grows_too_long_is_wrapped():
    speed = "30 ft. (on any ground that is firm enough to bear it), fly 50 ft., climb 20 ft."
    for padding in range(14):
        assert given(brute(speed=speed.replace("firm", "firm" + "m" * padding))).parts


@pytest.mark.parametrize(
    ("rule", "sever"),
    [
        ("Whenever it takes 30 or more damage in a single turn, one of its tentacles is shorn from its body.", Sever(30, "turn")),
        ("If it suffers at least 30 damage in one turn, a tentacle withers.", Sever(30, "turn")),
        ("It loses a tentacle when it takes more than 30 points of damage during a single turn.", Sever(31, "turn")),
        ("When it takes 20 damage or more from a single attack, a tentacle flies off.", Sever(20, "hit")),
        ("If it takes 20 or more slashing damage in one turn, a tentacle bursts.", Sever(20, "turn", ("slashing",))),
        ("If it takes 20 or more damage in a single round, a tentacle bursts.", None),
        ("If it takes 20 or more damage in a single turn, it must succeed on a saving throw or shed a tentacle.", None),
        ("On a critical hit, it loses one of its tentacles.", None),
    ],
)  # fmt: skip
def test_its_own_rule_is_followed_or_the_part_is_left_out(rule, sever):
    body = prose("trait Many Arms", f"It has six tentacles. {rule}") + attack("Tentacle")
    assert [part.sever for part in given(brute(body)).parts] == [sever] * bool(sever)
    assert bool(sever) != ("its own rule" in "".join(propose(compiled(brute(body))).doubts))


@pytest.mark.parametrize(
    ("routine", "left", "words"),
    [
        ("attacks: 3 Tentacle", 1, "makes one Tentacle attack"),
        ("attacks: 3 Tentacle", 9, "makes three Tentacle attacks"),
        ('attacks: Bite + three "Tentacle", or 2 Bite', 2, "Bite attack and two Tentacle attacks"),
        ("attacks: 20 Tentacles", 2, "makes four Tentacle attacks"),
        ("It makes three tentacle attacks.", 1, "left, so it makes at most one Tentacle attack."),
        ("It attacks three times with its tentacles.", 2, "at most two Tentacle attacks."),
        ("It makes three tentacle attacks.", 3, "It has three tentacles left."),
    ],
)
def test_a_routine_shrinks_with_the_members(routine, left, words):
    body = prose("action Multiattack", routine) + attack("Tentacle", "It has ten tentacles.")
    printed = entries(without(given(brute(body + attack("Bite"))), {"tentacle": 10 - left}))
    assert words in printed["Multiattack"]
    assert printed["Tentacle"].endswith(" left.")


def test_a_rule_within_the_attack_is_followed():
    rule = "It holds on with one of six tentacles. A tentacle has AC 20, HP 10."
    monster = given(brute(attack("Tentacle", rule)))
    assert (parts(monster), keyed(monster)) == ({"tentacle": (6, 10)}, {"Tentacle": "tentacle"})


SAVE = "Each creature there must make a DC 13 Dexterity saving throw."


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (attack("Horns") + attack("Tusk") + attack("Tongue"), ["tongue", "horns", "tusks"]),
        (prose("action Horn", f"It sounds a blast. {SAVE}"), []),
        (attack("Gore") + prose("lore", "It is proud of its curling horns."), ["horns"]),
        (attack("Gore") + prose("lore", "It has long horns, and its tusks are longer."), []),
        (attack("Cat-o'-Nine-Tails"), []),
        (attack("Tail (Serpent Form Only)"), []),
        (attack("Tail (True Form Only)"), ["tail"]),
        (prose("action Black Tentacles (4th-Level)", SAVE), []),
        (prose("action Dark Tendrils", f"Tendrils erupt near it. {SAVE}"), []),
        (prose("action Scorch", f"The goat head breathes fire. {SAVE}"), ["goat head"]),
        (attack("Tail") + prose("reaction Flinch", "If it takes 9 or more damage, it makes a tail attack."), ["tail"]),
    ],
)  # fmt: skip
def test_what_shows_a_part(body, expected):
    assert list(parts(given(brute(body)))) == expected


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("It has twenty-four tentacles.", 24),
        ("It has a dozen barbed tentacles.", 12),
        ("It has two long tentacles and eight short tentacles.", 1),
        ("If it has three tentacles on one target, it squeezes.", 1),
    ],
)
def test_counts(words, count):
    assert given(brute(attack("Tentacle", words))).parts[0].count == count


@pytest.mark.parametrize(
    ("kind", "lore", "winged"),
    [("undead", "It has ragged wings.", True), ("dragon", "It is long and wingless.", False)],
)
def test_lore_tells_of_wings(kind, lore, winged):
    monster = given(brute(prose("lore", lore), f"Large {kind}, unaligned", speed=FLIES))
    assert bool(monster.parts) == winged
