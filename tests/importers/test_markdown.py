from functools import partial

import pytest

from statblock.importers.document import UnreadableError
from statblock.importers.loose.names import name_as_shown
from statblock.importers.readers.markdown import READER
from statblock.importers.record import BrokenRecord, Record
from statblock.limits import MOST_LINES
from tests.fuzz import markdown as fuzz_target
from tests.importers.corpora import corpus_document, document, needs_corpora
from tests.importers.printed_blocks import growth, names, one_with, read_with
from tests.support import run_capped

SCORES = {"str": 15, "dex": 8, "con": 16, "int": 6, "wis": 12, "cha": 5}
TABLE = "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n|15 (+2)|8 (-1)|16 (+3)|6 (&minus;2)|12 (+1)|5 (−3)|"
ATTACK = (
    "*Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 6 (1d8 + 2) cold damage."
)
TOAD = f"""## Peat Toad
*Medium monstrosity, unaligned*
___
- **Armor Class** 13 (caked mud)
- **Hit Points** 30(4d8 + 12)
- **Speed** 20ft.
___
{TABLE}
___
- **Senses** passive Perception 11
- **Challenge** 1 (200 XP)
___
***Sodden.*** The toad never catches fire.

### Actions
***Tongue.*** {ATTACK}
"""


def quoted(block):
    return "___\n" + "".join(f"> {line}\n" for line in block.splitlines())


def braced(block):
    return (
        "{{monster,frame\n"
        + block.replace("- **", "**").replace("Class**", "Class** ::").replace("\n\n", "\n:\n")
        + "}}\n"
    )


def in_div(block):
    return f'<div class="statblock">\n\n{block}\n</div>\n'


read = partial(read_with, READER)
one = partial(one_with, READER)


FRAMES = [str, quoted, braced, in_div]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("depth", ["# ", "## ", "##### "])
def test_a_block(frame, depth):
    toad = one(frame(TOAD.replace("## ", depth, 1)))
    assert (toad.name, toad.size, toad.type, toad.alignment) == (
        "Peat Toad",
        "Medium",
        "monstrosity",
        "unaligned",
    )
    assert (toad.armor_class, toad.hit_points, toad.speed) == (
        "13 (caked mud)",
        "30 (4d8 + 12)",
        "20 ft.",
    )
    assert (toad.abilities, toad.challenge, toad.unplaced) == (SCORES, "1 (200 XP)", [])
    assert names(toad) == [("trait", "Sodden"), ("action", "Tongue")]
    assert toad.entries[1].text == ATTACK


@pytest.mark.parametrize(
    "name",
    [
        "**_Tongue._** *",
        "_**Tongue.**_ *",
        "***Tongue***. *",
        "**Tongue:** *",
        "__Tongue.__ *",
        "***Tongue.** ",
        "***Tongue*** *",
        "<b><i>Tongue.</i></b> *",
        "Tongue. *",
        "*Tongue.* *",
        "#### Tongue\n*",
        "- **Tongue.** *",
        "***Tongue. *** *",
    ],
)
def test_ways_to_mark_a_name(name):
    entry = one(TOAD.replace("***Tongue.*** *", name)).entries[-1]
    assert (entry.name, entry.text) == ("Tongue", ATTACK)


def test_a_limit_outside_the_emphasis():
    assert (
        one(TOAD + "\n***Belch*** *(Recharge 6).* It reeks.").entries[-1].name
        == "Belch (Recharge 6)"
    )


ROWS = [
    (name.title(), score, (score - 10) // 2, (score - 10) // 2 + 2 * (name == "con"))
    for name, score in SCORES.items()
]
TABLES = [
    "|Stat|Score|Mod|Save|\n|-|-|-|-|\n"
    + "\n".join("|{}|{}|{:+}|{:+}|".format(*row) for row in ROWS),
    "||Str.|Dex.|Con.|Int.|Wis.|Cha.|\n|-|-|\n|**Score**|15|8|16|6|12|5|\n|**Modifier**|+2|-1|+3|-2|+1|-3|\n|**Saving Throw**|+2|-1|+5|-2|+1|-3|",
    "<table>\n"
    + "".join(
        "<tr>\n<td><b>{}</b></td>\n<td>{}</td>\n<td>{:+}</td>\n<td>{:+}</td>\n</tr>\n".format(*row)
        for row in ROWS
    )
    + "</table>",
    "{{stats\n" + "\n".join("|{}|{}|{:+}|{:+}|".format(*row) for row in ROWS) + "\n}}",
    "**STR** 15, **DEX** 8, **CON** 16, **INT** 6, **WIS** 12, **CHA** 5\n**Saves** Con +5",
]


@pytest.mark.parametrize("table", TABLES)
def test_shapes_of_ability_table(table):
    toad = one(TOAD.replace(TABLE, table))
    assert (toad.abilities, toad.saves, toad.unplaced) == (SCORES, "Con +5", [])


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "gap",
    [
        "\\page",
        "\\column",
        "\\pagebreakNum",
        "```\n```",
        "{{pageNumber,auto}}\n{{footnote Bog Book}}\n\\page",
        "<div class='pageNumber'>3</div>",
    ],
)
def test_breaks_inside_a_block(frame, gap):
    toad = one(
        frame(
            TOAD.replace("never catches", f"never\n\n{gap}\n\ncatches").replace(
                "- **Senses", f"{gap}\n- **Senses"
            )
        )
    )
    assert (toad.entries, toad.unplaced) == (one(TOAD).entries, [])


@pytest.mark.parametrize("frame", [quoted, braced])
def test_a_block_goes_on_in_a_second_frame(frame):
    toad = one(
        frame(TOAD)
        + "\n\\page\n\n"
        + frame("***Hop.*** It hops.\n### Reactions\n***Sink.*** It sinks.\n")
    )
    assert names(toad)[2:] == [("action", "Hop"), ("reaction", "Sink")]


def test_markup_is_cleaned_and_spell_lists_have_lines():
    toad = one(
        TOAD
        + "\n***Spellcasting.*** It <span style='x'>croaks</span> {{color:red these}}&nbsp;[[Spell|spells]]:<br>\n* **At will:** _fog cloud _(wet only), _light_, sleet*\n* 1/day: [sleep](http://example.com)"
    )
    assert (
        toad.entries[-1].text
        == "It croaks these spells:\nAt will: *fog cloud* (wet only), *light*, sleet\\*\n1/day: sleep"
    )


def test_options_and_sections_of_ones_own():
    toad = one(
        TOAD
        + "\n***Croak.*** Pick a note.\n- **Low.** Mud shakes.\n- **High.** Glass cracks.\n\n### Villain Actions\nOnce each.\n\n**Flood.** Water rises."
    )
    assert names(toad)[2:] == [("action", "Croak"), ("entry", "Flood")]
    assert (toad.entries[-1].heading, toad.introductions) == (
        "Villain Actions",
        {"Villain Actions": "Once each."},
    )


@pytest.mark.parametrize("frame", FRAMES)
def test_a_whole_document(frame):
    toad, wisp = read(f"""# The Bog Book
Thanks for reading.

## Peat Toads
They sleep for years under the moss.

{frame(TOAD)}
A peat toad smells of old smoke.

### Lair Actions
Each round, the toad picks one:
- The ground softens.
- Midges rise.

#### Regional Effects
* **Brown Water.** Wells darken.

If the toad dies, the wells clear.

## Travel Rules
***Wading.*** Mud halves your speed.

## Reed Wisp
Nobody has seen one by day.

### A Wisp's Lair
It keeps to the reeds.

#### Lair Actions
- The reeds whistle.

{frame(TOAD.replace("Peat Toad", "Reed Wisp").replace("toad", "wisp"))}""")
    assert toad.lore == "They sleep for years under the moss.\nA peat toad smells of old smoke."
    assert names(toad)[2:] == [
        ("lair action", ""),
        ("lair action", ""),
        ("regional effect", "Brown Water"),
    ]
    assert toad.introductions["Regional Effects"] == "If the toad dies, the wells clear."
    assert ["The Bog Book" in toad.remarks[0], "Travel Rules" in toad.remarks[1]] == [True, True]
    assert wisp.lore == "Nobody has seen one by day.\n**A Wisp's Lair**\nIt keeps to the reeds."
    assert [entry.text for entry in wisp.entries[2:]] == ["The reeds whistle."]


@pytest.mark.parametrize(
    "after",
    [
        "## Chapter Two\n***Wading.*** Mud is slow.",
        "---\n\nThe road goes north.\n\n**Wading.** Mud is slow.",
        "## Chapter Two\nOn boats.\n### Actions\n**Row.** You row.",
    ],
)
@pytest.mark.parametrize("frame", FRAMES)
def test_other_prose_is_not_taken_for_entries(frame, after):
    toad = one(f"{frame(TOAD)}\n{after}")
    assert (toad.entries, toad.lore, len(toad.remarks)) == (one(TOAD).entries, "", 1)


def test_what_has_no_place_is_reported():
    toad = one(
        "---\nsource: Bog Book\n---\n<style>p {}</style>\n"
        + TOAD.replace("- **Senses", "- **Hit Dice** 4d8\n- **Senses")
        + "<!-- too weak? -->\n![toad](toad.png){width:9px}"
    )
    assert (toad.source, toad.unplaced, toad.remarks) == (
        "Bog Book",
        ["Hit Dice 4d8"],
        ["Comment: too weak?", "Picture: toad.png"],
    )
    assert toad.entries == one(TOAD).entries


def test_a_broken_block_costs_only_itself():
    broken, toad = read(TOAD.replace("- **Hit Points** 30(4d8 + 12)\n", "") + TOAD)
    assert isinstance(broken, BrokenRecord)
    assert (broken.where, broken.name, toad.name) == ("line 1", "Peat Toad", "Peat Toad")
    assert "Hit Points" in broken.problem


@pytest.mark.parametrize(
    "text",
    [
        "# Licence\nYou may copy this.",
        f"{TOAD}\n```statblock\nname: Toad\n```",
        "Toad\nArmor Class 13\nHit Points 30",
    ],
)
def test_other_files_are_not_recognized(text):
    assert not READER.recognizes(document(text))


@pytest.mark.parametrize(
    "filler", ["*a ", "{{", "<!--", "[[", "_a ", "<tr>\n", "> ", "### Actions\n"]
)
def test_cost_grows_in_step_with_repetitive_input(filler):
    assert growth(lambda size: read(TOAD + filler * size), 50) < 4.5


def test_many_lines_after_a_long_one_are_read_under_caps(tmp_path):
    paragraph = "word " * 100_000 + "\n" + "a\n\n" * 5000
    (tmp_path / "long.md").write_text(f"{TOAD}\n{paragraph}", "utf-8")
    result = run_capped("import", "long.md", "-o", "out", cwd=tmp_path, seconds=10)
    assert "entry 'Tongue' is over 50,000 characters" in result.stdout + result.stderr


def test_too_many_html_breaks_are_refused():
    with pytest.raises(UnreadableError, match=f"more than {MOST_LINES:,} lines or HTML tags"):
        list(READER.read(document(TOAD + "</p>" * MOST_LINES)))


@pytest.mark.parametrize(
    "saved",
    [
        TOAD.replace(" ", "  "),
        "".join(f"{'> ' * 30}{line}\n" for line in TOAD.splitlines()),
        TOAD.replace("Armor Class", "armor class").replace("Speed", "speed"),
        TOAD + "<STYLE>\np { color: red }\n</STYLE>",
        TOAD.replace("never", '<div title="HP > 0"></div>never'),
    ],
    ids=["spaces", "deep quotation", "lower-case labels", "upper-case tag", "quoted >"],
)
def test_other_ways_of_typing_the_same_block(saved):
    assert one(saved) == one(TOAD)


@pytest.mark.parametrize("opener", ["{{footnote", "<div class='pageNumber'>"])
@pytest.mark.parametrize("later", ["", "\\page\n"])
def test_an_unclosed_footer_hides_nothing(opener, later):
    page = TOAD.replace("### Actions", f"{opener}\n{later}### Actions")
    assert one(braced(page) if later else page).entries == one(TOAD).entries


@pytest.mark.parametrize("opener", ["<!--", "<style"])
def test_what_is_never_closed_is_reported_once(opener):
    assert one(f"{TOAD}{opener}\n{opener}").doubts == [
        f"'{opener}' at line 19 is never closed, so what follows is read as text."
    ]


@pytest.mark.parametrize("picture", ["![toad]({})", '<img src="{}">'])
def test_an_embedded_picture_is_not_read_as_words(picture):
    toad = one(TOAD + picture.format("data:image/png;base64," + "A" * 5000))
    assert (toad.entries, toad.remarks) == (one(TOAD).entries, ["Picture: data:image/png"])


def test_a_character_number_with_thousands_of_digits_stays_as_written():
    reference = f"&#{'1' * 5000};"
    assert one(f"{TOAD}\n***Hum.*** {reference}").entries[-1].text == reference
    assert name_as_shown(reference) == reference


def test_items_that_are_all_numbered_one_count_up():
    toad = one(TOAD + "\n***Hum.*** Roll:\n1. Mud shakes.\n1. Glass cracks.")
    assert toad.entries[-1].text == "Roll:\n1. Mud shakes.\n2. Glass cracks."


def test_the_fuzzing_target_accepts_its_seeds():
    for seed in fuzz_target.seeds():
        assert isinstance(read(seed)[0], Record)
        fuzz_target.check(seed)


@needs_corpora
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("homebrewery-v3/GENERATED-tetracube-srd51.md", 322),
        ("homebrewery-legacy/homebrewery-migrate-centaur.md", 1),
        ("markdown-srd51/btmorton/16 npcs.md", 21),
        ("markdown-srd52/downfallx/animals.md", 95),
    ],
)
def test_corpora(name, count):
    assert [type(result) for result in READER.read(corpus_document(name))] == [Record] * count
