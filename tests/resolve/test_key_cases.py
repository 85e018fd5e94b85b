"""Keys stand only where they act, and leave neither an impossible case nor a double one."""

import pytest

from tests.support import brute, codes, compile_source, compiled

TAIL = "part tail\n  count: 2\n  hit points: 5\n  destroyed: It limps.\n"
LASH = "action Lash {}\n  melee: str\n  hit: 1d6 fire\n"


@pytest.mark.parametrize(
    "fields",
    [
        {"size": "Large [pool 2]"},
        {"type": "undead [bloodied]"},
        {"alignment": "chaotic evil [no tail]"},
        {"called": "the husk [2 tails]"},
        {"type_line": "Large beast, unaligned [pool 1]"},
    ],
)
def test_a_key_where_none_may_stand_is_an_error(fields):
    assert codes(brute(TAIL, paragon="2 pools", **fields)) == ["impossible-value"]


@pytest.mark.parametrize("words", ["beast [elf]", r"beast \[tail]", '"beast [tail]"'])
def test_other_brackets_are_text(words):
    assert compiled(brute(TAIL, type=words)).type in ("beast [elf]", "beast [tail]")


@pytest.mark.parametrize(
    "body",
    [
        "section Rage [bloodied]\n  It roars.",
        "action Bite\n  melee: str, one target [tail]\n  hit: 1 fire",
        "action Roar\n  save: wis, dc con\n  failure: it flees [bloodied]",
    ],
)
def test_a_key_among_words_is_a_warning(body):
    assert codes(brute(TAIL + body)) == ["misplaced-key"]


@pytest.mark.parametrize(
    ("armor", "pools", "body", "values"),
    [
        ("20 [pool 1], 15 [pool 2]", 2, "", [20, 15]),
        ("20 [pool 1], 15 [pool 2]", 3, "", [20, 15, 12]),
        ("20 [pool 1], 15 [bloodied]", 2, "", [20, 15]),
        ("20 [pool 1], 15 [bloodied]", 3, "", [20, 15, 12]),
        ("20 [tail], 15 [no tail]", 2, TAIL, [20, 15]),
        ("20 [2 tails], 15 [no tail]", 2, TAIL, [20, 15, 12]),
        ("20 [damaged tail], 15 [no tail]", 2, TAIL, [20, 15, 12]),
        ("20 [tail]", 2, TAIL + "  vital: yes", [20]),
        ("20 [tail]", 2, TAIL.replace("tail", "tail [pool 1]") + "  vital: yes", [20, 12]),
        ("plate [pool 1], hide [pool 2], shield", 2, "", [20, 16]),
    ],
)
def test_unarmored_is_added_only_if_it_can_apply(armor, pools, body, values):
    monster = compiled(brute(body, armor_class=armor, paragon=f"{pools} pools"))
    assert [option.value for option in monster.armor_class.options] == values


@pytest.mark.parametrize("in_variant", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "warns"),
    [
        ("[tail]", "", True),
        ("", "[bloodied]", True),
        ("[tail]", "[2 tails]", True),
        ("[pool 2]", "[bloodied]", True),
        ("[tail]", "[no tail]", False),
        ("[damaged tail]", "[no tail]", False),
        ("[pool 1]", "[pool 2]", False),
        ("[pool 1]", "[bloodied]", False),
    ],
)
def test_two_entries_of_one_name(first, second, warns, in_variant):
    source = brute(TAIL + LASH.format(first), paragon="2 pools")
    source += "monster Big\n  extends: Brute\n" if in_variant else ""
    source += "".join(f"  {line}\n" for line in LASH.format(second).splitlines())
    assert codes(source) == ["duplicate-entry"] * warns


def test_a_key_cannot_need_a_part_and_the_state_that_hides_it():
    body = "state lit\npart core [lit]\n  hit points: 5\n  role: control\n"
    body += "action Light [not lit, core]\n  becomes: lit"
    found = [each.message for each in compile_source(brute(body)).diagnostics]
    assert "This key can never hold: 'core' is there only while 'lit' is on." in found
