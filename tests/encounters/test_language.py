from pathlib import Path

import pytest

from statblock.diagnostics import Report, Source
from statblock.model.encounter import Characters, Grid
from statblock.model.prose import plain_prose
from statblock.project.authoring.rewrite import formatted
from statblock.rules.encounters import total_xp
from statblock.rules.squares import column_letters, position
from tests.encounters.sources import compile_encounter, encounter, monster, source
from tests.support import compile_source


def groups(line):
    found = encounter(f"monsters: {line}\ngrid: 30 by 30")
    return [(each.count, each.kind, *each.at) for each in found.groups]


@pytest.mark.parametrize(
    "line",
    [
        "Wolf at K7, 4 Giant Crab",
        "wolf AT k7,4 giant  crab",
        "1 Wolf at K7; 4 Giant Crabs;",
        "a Wolf at K7 and four Giant Crabs.",
        "Wolf @K7 + 4x Giant Crab",
        "Wolf at K7, and Giant Crab ×4",
        '"Wolf" at K7,\n    4 “Giant Crab”',
        "zoo/Wolf at K7, 4 beasts/Giant Crab",
    ],
)
def test_a_list_as_people_type_it(line):
    assert groups(line) == [(1, "Wolf", "K7"), (4, "Giant Crab")]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("3 Ogre", (1, "3 Ogre")),
        ("2 Ogre", (2, "Ogre")),
        ("2 3 Ogre", (2, "3 Ogre")),
        ('3 "Ogre"', (3, "Ogre")),
        ("Ogre at K6", (1, "Ogre at K6")),
        ('"Ogre" at K6', (1, "Ogre", "K6")),
        ("Ogre at K6 at AD30", (1, "Ogre at K6", "AD30")),
        ("2 Day/Night", (2, "Day/Night")),
        ("Cat and Mouse", (1, "Cat and Mouse")),
        ('2 "Devil, Bone" at A1', (2, "Devil, Bone", "A1")),
        ('"zoo/Devil, Bone"', (1, "Devil, Bone")),
        ("Hag (swamp, old)", (1, "Hag (swamp, old)")),
        ("3 Wolves at A1, B2 and C3", (3, "Wolf", "A1", "B2", "C3")),
    ],
)
def test_an_exact_name_wins(line, wanted):
    assert groups(line) == [wanted]


def test_a_folder_chooses_between_namesakes():
    assert total_xp(encounter("monsters: 2 srd/Goblin")) == 100
    assert total_xp(encounter("monsters: ../zoo/TOB\\goblin")) == 700
    assert groups("srd/Goblin, 2 tob/Goblins") == [(1, "Goblin (srd)"), (2, "Goblin (tob)")]


def test_a_monster_of_its_own_file_needs_no_folder():
    above = 'use "zoo"\n' + monster("Goblin", "5")
    assert total_xp(encounter("monsters: Goblin, srd/Goblin", above)) == 1800 + 50


@pytest.mark.parametrize(
    "line",
    ["4 level 7", "Four Level 7", "4 characters of level 7", "4 7th-level PCs", "4 x level 7"],
)
def test_a_party_as_people_type_it(line):
    for label in ("Party", "Players"):
        assert encounter(f"{label}: {line}\nMonsters: Ogre").party == (Characters(4, 7),)


@pytest.mark.parametrize("line", ["24 by 16", "24x16", "24 × 16 squares"])
def test_a_grid_as_people_type_it(line):
    assert encounter(f"monsters: Ogre\ngrid: {line}").grid == Grid(24, 16)


def test_columns_go_on_after_z():
    assert list(map(column_letters, (1, 26, 27, 52, 53, 200))) == ["A", "Z", "AA", "AZ", "BA", "GR"]
    assert position("GR12") == (200, 12)


@pytest.mark.parametrize(
    ("body", "code", "line", "said"),
    [
        ("monsters: 2 Giant Crub at A1", "unknown-monster", 1, "Did you mean 'Giant Crab'?"),
        ("monsters: 2 Crabs", "unknown-monster", 1, "There is: Giant Crab."),
        ("monsters: Basilisk", "unknown-monster", 1, "There is: Giant Crab, Ogre, Wolf"),
        ("monsters: 2 Devil, Bone", "unknown-monster", 1, 'double quotes: "Devil, Bone"'),
        ("monsters: mm/Goblin", "unknown-monster", 1, "There is: srd/Goblin, tob/Goblin."),
        ("monsters: Goblin", "ambiguous-base", 1, "folder: srd/Goblin or tob/Goblin."),
        ("monsters: zoo/Goblin", "ambiguous-base", 1, "srd/Goblin or tob/Goblin"),
        ("monsters:\n  - 2 Wolf\n  - Ogre", "unknown-monster", 2, "Put commas between"),
        ("monsters: Wolf at 6K", "unknown-monster", 1, "'6K' is not a square"),
        ("monsters: 1d4 Wolf", "unknown-monster", 1, "must be one whole number"),
        ("monsters: Wolf at K6", "bad-start", 1, "There is no grid"),
        ("grid: 10 by 8\nmonsters: Wolf at K6", "bad-start", 2, "from A1 to J8"),
        ("grid: 10 by 8\nmonsters: Wolf at A9", "bad-start", 2, "'A9' is off the grid"),
        ("grid: 10 by 8\nmonsters: Wolf at A0", "bad-start", 2, "'A0' is off the grid"),
        ("grid: 9 by 9\nmonsters: 3 Wolf at A1 A2", "bad-start", 2, "2 starts for 3 creatures"),
        ("monsters: 0 Wolf", "over-limit", 1, "The number of creatures is 0"),
        ("monsters: 1,000 Wolf", "over-limit", 1, "the most is 500"),
        ("monsters: 300 Wolf\nround 2: 201 Ogre", "over-limit", 2, "at most 500 creatures"),
        ("monsters: " + "Wolf, " * 501, "over-limit", 1, "at most 500 creatures"),
        ("monsters: Wolf\nround 0: Ogre", "over-limit", 2, "The round is 0"),
        ("monsters: Wolf\nparty: 4 level 21", "over-limit", 2, "The level is 21"),
        ("monsters: Wolf\nparty: 60 level 1, 60 level 2", "over-limit", 2, "100 characters"),
        ("monsters: Wolf at A1\ngrid: 0 by 5", "over-limit", 2, "The width in squares is 0"),
        ("monsters: Wolf\nparty: 4", "bad-value", 2, "as in '4 level 7'"),
        ("monsters: Wolf\nround 2:", "bad-value", 2, "round 3: 2 Goblin"),
        ("monsters: Wolf\nround2: Ogre", "unknown-field", 2, "Did you mean 'round 2'?"),
        ("monsters: Wolf\nrounds: Ogre", "unknown-field", 2, "round N"),
        ("monsters: Wolf\nParyt: 4 level 3", "unknown-field", 2, "Did you mean 'party'?"),
        ("monsters: Wolf\nparty 4 level 3", "missing-colon", 2, "party: 4 level 3"),
        ("monsters: Wolf\nround 3 2 Ogre", "bad-value", 2, "round 3: 2 Goblin"),
        ("monsters: Wolf\nmonsters: Ogre", "duplicate-field", 2, "already given"),
        ("party: 4 level 3", "missing-field", 0, "needs 'monsters'"),
        ("monsters: 2 Wolf, Wolf 2", "duplicate-name", 0, "would be called 'Wolf 2'"),
        ("monsters: Wolf\n\nIt has {dc con}.", "impossible-value", 3, "no monster here"),
    ],
    ids=lambda each: str(each)[:40],
)
def test_a_mistake_gets_one_message(body, code, line, said):
    result = compile_encounter(body)
    (found,) = result.diagnostics
    assert (found.code, found.line - 3) == (code, line)
    assert said in f"{found.message} {found.hint}"
    assert not result.encounters


def test_a_broken_monster_is_reported_where_it_is_broken_but_its_warnings_are_not():
    files = {"bad": monster("Imp", hit_points="lots"), "odd": monster("Elk", resistances="fier")}
    result = compile_encounter("monsters: Imp", 'use "bad.mon"\n', **files)
    assert [(each.path.name, each.code) for each in result.diagnostics] == [
        ("bad.mon", "bad-value")
    ]
    assert not result.encounters
    assert encounter("monsters: Elk", 'use "odd.mon"\n', **files)


def test_a_file_that_cannot_be_used_is_the_only_mistake():
    (found,) = compile_encounter("monsters: Imp", 'use "gone.mon"\n').diagnostics
    assert found.line == 1


def test_an_encounter_cannot_share_a_monsters_file_name():
    result = compile_encounter("monsters: The Ford", monster("The Ford"))
    assert [each.code for each in result.diagnostics] == ["duplicate-name"]


def test_prose_is_as_in_a_chapter_and_fields_may_follow_it():
    found = encounter("""
        monsters: Ogre

        > The path goes on.

        Round 2: The tide comes in, for {2d6} cold damage.

        Map: players may see it
        only by torchlight.

        ## Later
        round 3: Wolf

        Round 4: 2 Wolf
    """)
    assert [each.kind for each in found.prose] == ["read aloud", "text", "text", "heading"]
    assert "for 7 (2d6) cold" in plain_prose(found.prose)
    assert [each.round for each in found.groups] == [1, 3, 4]


def test_released_prose_at_a_books_margin_is_still_prose():
    text = (
        "book Notes\nEncounters are rare.\n\nEncounter tables\n  help with an\nencounter or two.\n"
    )
    result = compile_source(
        text + monster("Ogre") + "book More\nencounter Den\n\n  monsters: Ogre\n"
    )
    assert not result.diagnostics
    assert plain_prose(result.books[0].book.prose()).endswith("help with an encounter or two.")
    assert len(result.encounters) == 1


@pytest.mark.parametrize(
    "prose",
    [
        "| a |\n|---|\nsidebar: No Body",
        "Not a table |\nsidebar: Title\n  Words.",
        f"## Heading\nlow{' ' * 50}tide: mud",
        "Map: for the players\n- a list",
    ],
)
def test_fmt_turns_no_prose_into_a_field(prose):
    report = Report()
    formatted(Source(Path("a.mon"), source(f"monsters: Ogre\n\nWords.\n\n{prose}")), report)
    assert not report.diagnostics


def test_fmt_writes_one_layout():
    untidy = """
        grid:24X16
        # They wait.
        Round 3 :two  Giant Crab
        Party: three level 5 and 1 6th-level character
        > The path goes on.

        monster: Ogre at k6;"Devil, Bone"
    """
    tidy = """
        party: 3 level 5, 1 6th level
        monsters: Ogre at k6; "Devil, Bone"
        # They wait.
        round 3: two Giant Crab
        grid: 24 by 16

        > The path goes on.
    """
    report = Report()
    for text in (untidy, tidy):
        assert formatted(Source(Path("a.mon"), source(text)), report) == source(tidy)
    assert not report.diagnostics


def test_a_count_in_brackets():
    assert encounter("monsters: Wolf (3)").groups[0].count == 3


@pytest.mark.parametrize(
    ("below", "warns"),
    [
        ("\nRound 3: 2 Wolves.", True),
        ("Round 3 - Ogre and a Giant Crab", True),
        ("Reinforcements: Ogre", True),
        ("The tide turns\nround 3: Ogre", True),
        ("2 Ogre", True),
        ("round 3: 2 Wolf\n\nRound 3: Two wolves.", False),
        ("\nRound 3: The Ogre flees.", False),
        ("They are led by an\nogre.", False),
    ],
)
def test_creatures_that_were_read_as_prose(below, warns):
    found = compile_encounter(f"monsters: 2 Wolf\n{below}").diagnostics
    assert [each.code for each in found] == ["creatures-in-prose"] * warns
