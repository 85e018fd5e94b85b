"""The reader of styled lines, on documents that differ only in how they look."""

import re
import textwrap

import pytest
from msgspec.structs import replace

from statblock.importers.readers.printed.styled import Run, StyledLine, read_styled
from statblock.importers.record import BrokenRecord
from tests.importers.agreement import differences
from tests.importers.printed_blocks import growth, names

SIZES = {"": 10, "#": 24, "##": 18, "###": 14, "####": 12, "~": 11}
HERON = """### Kiln Heron
*Large elemental, unaligned*
**Armor Class** 14 (fired clay)
**Hit Points** 45 (6d10 + 12)
**Speed** 30 ft., fly 40 ft.
**STR DEX CON INT WIS CHA**
16 (+3) 14 (+2) 15 (+2) 4 (−3) 12 (+1) 6 (−2)
**Damage Immunities** fire, poison, and bludgeoning damage from falling bricks or from hail
**Challenge** 2 (450 XP)
***Glazed.*** The heron has advantage on saving throws against acid, and water never clings to it.
#### Actions
***Beak.*** *Melee Weapon Attack:* +5 to hit, reach 10 ft., one target. *Hit:* 10 (2d6 + 3) piercing damage.
***Cinders (Recharge 6).*** Each creature within 10 feet of the heron must make a DC 12 Dexterity saving throw.
On a failure, a creature takes 7 (2d6) fire damage.
"""
LORE = (
    "A kiln heron nests in the chimneys of potteries, where it is warm all year and few can follow."
)
BOOK = f"""# Rules
***Wading.*** Mud halves your speed, and any heron may strike at you while you are in it.
## Birds
{HERON}{LORE}
# Travel
The road north is long, and those who take it in the winter should carry their own wood.
***Tolls.*** Each bridge costs a coin.
"""


def styled(text):
    """Stars give emphasis, and a mark before the line gives its size."""
    lines = []
    for number, raw in enumerate(text.splitlines(), 1):
        mark, words = re.fullmatch(r"(~|#*) ?(.*)", raw).groups()
        runs = [
            Run(marked or bare, len(stars) > 1, len(stars) % 2 == 1, SIZES[mark])
            for stars, marked, bare in re.findall(r"(\*+)([^*]+)\1|([^*]+)", words)
        ]
        lines.append(StyledLine(number, runs))
    return lines


def with_runs(lines, **changes):
    return [replace(line, runs=[replace(run, **changes) for run in line.runs]) for line in lines]


def by_hand(text):
    wrapped = [piece for line in text.splitlines() for piece in textwrap.wrap(line, 56)]
    return "\n".join(wrapped).replace("and water", "and wa-\nter")


def read(text):
    return list(read_styled(styled(text)))


LOOKS = {
    "as set": lambda lines: lines,
    "no bold": lambda lines: with_runs(lines, bold=False),
    "all bold": lambda lines: with_runs(lines, bold=True),
    "no italics": lambda lines: with_runs(lines, italic=False),
    "no emphasis": lambda lines: with_runs(lines, bold=False, italic=False),
    "one size": lambda lines: with_runs(lines, size=10),
    "plain": lambda lines: with_runs(lines, bold=False, italic=False, size=0),
    "set in": lambda lines: [
        replace(each, indented=True) for each in with_runs(lines, italic=False)
    ],
}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("breaks", [str, by_hand])
def test_the_look_does_not_change_the_monster(look, breaks):
    (heron,) = read_styled(LOOKS[look](styled(breaks(BOOK))))
    assert names(heron) == [
        ("trait", "Glazed"),
        ("action", "Beak"),
        ("action", "Cinders (Recharge 6)"),
    ]
    assert differences(heron, *read(HERON)) == []
    assert heron.immunities.endswith("or from hail")
    assert (heron.name, heron.lore, heron.unplaced, heron.doubts) == ("Kiln Heron", LORE, [], [])


def test_footers_that_were_pasted_with_the_text_stay_out():
    text = by_hand(HERON).replace("\nter", "\nSystem Reference Document 5.1 12\nPage 3\nter")
    (heron,) = read_styled(LOOKS["plain"](styled(text)))
    assert differences(heron, *read(HERON)) == []


def test_a_place_is_given_in_the_document_s_own_terms():
    lines = styled(BOOK)
    (paged,) = read_styled([replace(line, page=7, number=line.number + 10) for line in lines])
    assert (paged.where, paged.page, paged.line_number) == ("page 7, line 14", 7, 14)
    assert "from page 7, line 29," in paged.remarks[1]
    assert next(read_styled(lines, unit="paragraph")).where == "paragraph 4"
    (chaptered,) = read_styled([replace(line, file="birds.xhtml") for line in lines])
    assert chaptered.where == "birds.xhtml, line 4"


def test_other_type_ends_the_block():
    (heron,) = read(HERON + "~ ***Patient.*** It waits for 3 days.")
    assert (heron.entries, heron.lore) == (
        read(HERON)[0].entries,
        "***Patient.*** It waits for 3 days.",
    )


def test_rules_in_other_type_stay_in_the_block():
    (heron,) = read(HERON + "~ ***Preen.*** The heron cleans itself.\n~ It can hide as an action.")
    assert (heron.entries[-1].name, heron.lore) == ("Preen", "")


def test_prose_without_rules_is_not_the_rest_of_the_last_entry():
    (heron,) = read(HERON + "Potters leave fish on their roofs.")
    assert heron.lore == "Potters leave fish on their roofs."


def test_lore_before_a_block_has_its_own_subheadings():
    crane = HERON.replace("Heron", "Crane").replace("heron", "crane")
    first, second = read(
        f"{HERON}## Kiln Cranes (CR 2)\nThey dance.\n### Eggs\nAll are blue.\n{crane}"
    )
    assert (first.lore, second.lore) == ("", "They dance.\n**Eggs**\nAll are blue.")


@pytest.mark.parametrize("layout", ["{0}{1}{2}{3}", "{2}{3}{0}{1}", "{0}{2}{1}{3}"])
def test_blocks_that_float_away_from_their_lore(layout):
    crane = HERON.replace("Heron", "Crane").replace("heron", "crane")
    lore = "## Kiln Heron\nThey wade.\n", "## Kiln Crane\nThey dance.\n"
    found = read(layout.format(*lore, HERON, crane))
    assert [(each.lore, each.remarks) for each in found] == [
        ("They wade.", []),
        ("They dance.", []),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"\*\*\*(.*?)\.\*\*\* ", r"**\1**\n"),
        (r"\*\*\*(Glazed)\.\*\*\* ", r"#### \1\n"),
        (r"(\*\*\*Beak\S*) (.*)", r"| \1 | \2 |"),
        ("#### Actions\n", "**Actions** "),
        ("#### Actions", "| **ACTIONS** |"),
        ("### Kiln Heron\n", "**Kiln Heron** "),
        ("### Kiln Heron", "### Kiln\n### Heron"),
        ("### Kiln Heron", "### Waders\n### Kiln Heron"),
        (r"(\*\*\*Cinders)", r"### Kiln Heron (continued)\n#### Actions (cont.)\n\1"),
    ],
)
def test_other_layouts_of_the_same_block(old, new):
    (heron,) = read(re.sub(old, new, HERON))
    assert differences(heron, *read(HERON)) == []
    assert (heron.name, heron.size, heron.lore, heron.unplaced) == ("Kiln Heron", "Large", "", [])
    assert bool(heron.doubts) == (new == "### Kiln\n### Heron")


def test_a_block_with_each_paragraph_in_a_frame_of_its_own():
    (heron,) = read_styled([replace(line, box=line.number) for line in styled(HERON)])
    assert heron == read(HERON)[0]


def test_a_far_chapter_that_bears_the_name_is_not_lore():
    far, between = "## Herons\nYou may keep one as a pet.\n", "## Boats\nThey float.\n" * 4
    (heron,) = read(far + between + HERON + between + far)
    assert (heron.lore, heron.unplaced, len(heron.remarks)) == ("", [], 2)


@pytest.mark.parametrize("above", ["*Large", "**Armor"])
def test_lore_inside_the_head_of_a_block(above):
    (heron,) = read(HERON.replace(above, f"{LORE}\n" * 6 + above))
    assert (heron.name, heron.size, heron.lore) == ("Kiln Heron", "Large", "\n".join([LORE] * 6))


NO_MONSTERS = [
    "### Clay Boat\nThe boat is an object with these statistics:\n**Armor Class:** 15\n**Hit Points:** 50\n**Speed:** 20 ft.",
    "### Wall\n*Large object*\n**Armor Class** 15\n**Hit Points** 50\n**Damage Immunities** poison",
    "### Sizes\n| Size | Hit Points | Armor Class |\n| Tiny | 20 | 18 |\n| Small | 25 | 16 |",
    "### Orla\n*Medium humanoid, lawful good*\nShe keeps the inn.",
    HERON.replace("Kiln Heron", "Monster Name"),
    HERON.replace("14 (fired clay)", "XX").replace("45 (6d10 + 12)", "[hit points]"),
]


@pytest.mark.parametrize("text", NO_MONSTERS)
def test_what_is_neither_a_monster_nor_a_failure(text):
    found = read(f"{HERON}{text}\n{HERON}")
    assert [(each.entries, each.lore) for each in found] == [(read(HERON)[0].entries, "")] * 2


@pytest.mark.parametrize("lost", [r"\*\*Hit.*", r"\*\*STR.*\n.*", r"(?s)\*\*Armor.*XP\)"])
def test_a_broken_block_is_a_failure_with_its_place(lost):
    (broken,) = read_styled([replace(each, page=3) for each in styled(re.sub(lost, "", BOOK))])
    assert isinstance(broken, BrokenRecord)
    assert (broken.name, broken.where) == ("Kiln Heron", "page 3, line 4")


@pytest.mark.parametrize(("who", "is_stray"), [("heron", False), ("crab", True)])
def test_the_end_of_another_block_does_not_join_this_one(who, is_stray):
    (heron,) = read(f"{HERON}#### Actions\n***Pinch.*** The {who} pinches.\n# Travel\nIt is far.")
    assert (heron.entries[-1].name != "Pinch", heron.lore) == (is_stray, "")
    assert ['"Actions" at line 15' in doubt for doubt in heron.doubts] == [True] * is_stray


@pytest.mark.parametrize(
    ("before", "is_framed"), [("#### Actions", False), ("#### Actions", True), ("***Cinders", True)]
)
def test_a_sidebar_in_the_middle_of_a_block(before, is_framed):
    lines = styled(HERON.replace(before, f"#### Heron Eggs\nThey are blue.\n{before}"))
    for line in lines if is_framed else ():
        line.box = line.runs[0].text in ("Heron Eggs", "They are blue.")
    (heron,) = read_styled(lines)
    assert (heron.entries, heron.lore) == (read(HERON)[0].entries, "**Heron Eggs**\nThey are blue.")


def test_lore_after_a_list_of_effects():
    lair = "#### Regional Effects\nIts land changes:\n- Clay hardens.\n- Wells warm.\n"
    (heron,) = read(f"{HERON}{lair}***Patient.*** It waits.")
    assert (len(heron.entries), heron.lore) == (5, "***Patient.*** It waits.")


def test_a_source_that_shares_the_last_paragraph():
    (heron,) = read(HERON.rstrip() + " *Source:* Kiln Book")
    assert (heron.source, heron.entries) == ("Kiln Book", read(HERON)[0].entries)


def test_an_attack_in_no_block_is_doubted():
    (heron,) = read(BOOK + "***Peck.*** *Melee Weapon Attack:* +2 to hit, reach 5 ft., one target.")
    assert '"Peck" at line 22' in heron.doubts[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Kiln Heron", "KILN HERON CR 2 BRUTE (450 XP)"),
        (
            "Kiln Heron\n*Large elemental, unaligned",
            "Kiln Heron – Challenge 2 Brute\n*Large elemental, unaligned 450 XP",
        ),
        ("Kiln Heron", "Kiln Heron\nCR 2 Brute\n450 XP"),
        ("unaligned*", "unaligned*\nCR 2 Brute\n450 XP"),
        ("fire damage.", "fire damage.\n**CR 2 Brute**\n450 XP"),
    ],
)
def test_a_rating_away_from_the_statistics(old, new):
    (heron,) = read(HERON.replace("**Challenge** 2 (450 XP)\n", "").replace(old, new))
    assert differences(heron, *read(HERON)) == []
    assert (heron.name, heron.alignment, heron.role) == ("Kiln Heron", "unaligned", "Brute")


def test_two_ratings_are_doubted():
    (heron,) = read(HERON.replace("Kiln Heron", "Kiln Heron CR 3"))
    assert (heron.challenge, '"CR 3"' in heron.doubts[0]) == ("2 (450 XP)", True)


@pytest.mark.parametrize(("stars", "is_option"), [("**", True), ("***", False)])
def test_names_after_a_colon_are_options_only_if_marked_differently(stars, is_option):
    (heron,) = read(f"{HERON}***Call.*** It picks one:\n{stars}Low.{stars} Pots crack.")
    assert (heron.entries[-1].name, bool(heron.doubts)) == (
        ("Call", False) if is_option else ("Low", True)
    )


@pytest.mark.parametrize("filler", ["Tiny\n", "and so-\n", "## Heron\n", "**AC** 1\n**HP** 1\n"])
def test_cost_grows_in_step_with_repetitive_input(filler):
    assert growth(lambda size: read(HERON + filler * size), 200) < 4.6
