import textwrap
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statblock import compile_paths, compile_text, render_bytes
from statblock.importers.document import UnreadableError
from statblock.importers.lifting import lift as lifting
from statblock.importers.lifting.compare import same_words
from statblock.importers.lifting.lift import lift
from statblock.importers.loose.entries import EntryPlacer
from statblock.importers.markup import literal, tidy
from statblock.importers.readers.compiled import READER
from statblock.importers.record import Record, RecordEntry
from statblock.wording.compose import word_block
from tests.importers.corpora import document
from tests.support import MONSTERS, codes, compiled, lines


def record(*entries, **fields):
    """Str +4, Dex +2, Con +3, Wis and Cha +1; proficiency +3."""
    usual = {
        "name": "Greater Mire Ox",
        "size": "Large",
        "type": "beast",
        "hit_points": "68 (8d10 + 24)",
        "abilities": {"str": 18, "dex": 14, "con": 16, "int": 7, "wis": 12, "cha": 12},
        "challenge": "5 (1,800 XP)",
    }
    listed = [RecordEntry("action", name, text) for name, text in entries]
    return Record(where="line 1", entries=listed, **usual | fields)


GORE = (
    "Gore",
    "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage.",
)


def body(text):
    source = lift(record(GORE, ("Test", text))).text
    return " / ".join(textwrap.dedent(source.partition("action Test\n")[2]).splitlines()).replace(
        " /   ", " "
    )


def test_printed_numbers_become_choices():
    printed = record(
        ("Multiattack", "The ox makes two gore attacks."),
        GORE,
        alignment="Unaligned",
        armor_class="16 (hide armor, shield)",
        initiative="+5 (15)",
        saves="Str +7, Wis +1",
        skills="Perception +7, Stealth +5",
        senses="darkvision 60 ft., passive Perception 17",
        source="Marsh Book, CC-BY-4.0",
        unplaced=["habitat code 7"],
    )
    assert lift(printed).text == textwrap.dedent(
        """\
        # Check: No speed was found.
        # Not placed: habitat code 7
        monster Greater Mire Ox
          Large beast, unaligned
          called: the ox
          armor class: hide armor, shield
          initiative: proficient
          hit points: 8d10
          abilities: str 18, dex 14, con 16, int 7, wis 12, cha 12
          saves: str, wis +1
          skills: perception (expertise), stealth
          senses: darkvision 60 ft.
          challenge: 5
          source: Marsh Book, CC-BY-4.0

          action Multiattack
            attacks: 2 Gore

          action Gore
            melee: str, reach 5 ft.
            hit: 2d6 + str piercing
        """
    )


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (
            "*Ranged Weapon Attack:* +5 to hit, range 20/60 ft., one creature. *Hit:* 5 (1d6 + 2) acid damage plus 2 (1d4) fire damage, and it sticks (escape DC 14). It smells.",
            "ranged: dex, range 20/60 ft., one creature / hit: 1d6 + dex acid plus 1d4 fire, and it sticks ({escape dc}) / It smells.",
        ),
        ("Melee Attack Roll: +7, reach 10 ft. Hit: 6 (1d4 + 4) Cold damage.", "melee: str, reach 10 ft. / hit: 1d4 + str cold"),
        (
            "Melee Weapon Attack: +9 to hit, reach 5 ft., one target. Hit: 9 (1d4 + 4) cold damage.",
            "melee: +9, reach 5 ft. / hit: 9 (1d4 + 4) cold",
        ),
        (
            "Mud flies. Each creature within 10 ft. of it must make a DC 14 Dexterity saving throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one.",
            "intro: Mud flies. / save: dex, dc con, each creature within 10 ft. of it / failure: 2d6 acid / success: half",
        ),
        (
            "Wisdom Saving Throw: DC 12, one creature. Failure: The target weeps. Success: Nothing.",
            "save: wis, dc 12, one creature / failure: The target weeps / success: Nothing",
        ),
        (
            "Its spellcasting ability is Wisdom (spell save DC 12):\nAt will: *fog*, *mud*\n- 1st level (2 slots): bless*",
            "intro: Its spellcasting ability is Wisdom (spell save {dc wis}): / at will: fog, mud / level 1 (2 slots): bless*",
        ),
        ("It makes two attacks: both with its horns.", "It makes two attacks: both with its horns."),
        ("Hit: a thing {odd}.", "Hit\\: a thing \\{odd\\}."),
    ],
    ids=range(8),
)  # fmt: skip
def test_entries(text, source):
    assert body(text) == source


def test_misprints_are_kept_for_check_to_list():
    text = lift(
        record(hit_points="70 (8d10 + 24)", skills="Stealth +6", challenge="5 (2,000 XP)")
    ).text
    assert codes(text) == ["stated-number"] * 3


def test_a_line_that_cannot_be_parsed_is_kept_and_reported():
    lifted = lift(record(armor_class="11 + its “rank”", speed="as its rider"))
    assert lines(compiled(lifted.text))["Armor Class"] == "11 + its “rank”"
    assert [note.split()[0] for note in lifted.unplaced] == ["armor", "speed"]


def test_a_proper_name_is_inferred():
    source = lift(record(("Roar", "Gruk roars, and Gruk stamps."), name="Gruk Ironjaw")).text
    assert "called: Gruk\n" in source and "{name} roars" in source


def test_a_record_without_scores_is_refused():
    with pytest.raises(UnreadableError, match="no ability scores"):
        lift(record(abilities={}))


@pytest.mark.parametrize(
    ("entries", "fields", "message"),
    [
        ([GORE] * 501, {}, "501 entries, but the most is 500"),
        ([("Moo", "o" * 50_001)], {}, "entry 'Moo' is over 50,000"),
        ([("M" * 1001, "Moo.")], {}, "entry name 'MMM.* is over 1,000"),
        ([("Moo", "o" * 50_000)] * 20, {}, "whole text is over 1,000,000"),
        ([], {"name": "O" * 201}, "name is over 200"),
        ([], {"lore": "o" * 200_001}, "lore is over 200,000"),
        ([], {"armor_class": "1" * 50_001}, "armor class is over 50,000"),
        ([], {"lists": {"gear": "o" * 50_001}}, "gear is over 50,000"),
        ([], {"introductions": {"Actions": "o" * 50_001}}, "introduction to Actions is over"),
    ],
    ids=range(9),
)
def test_an_oversized_record_is_refused_before_it_is_compiled(entries, fields, message):
    with pytest.raises(UnreadableError, match=message):
        lift(record(*entries, **fields))


@pytest.mark.parametrize(("name", "message"), [("Moo", "entry 'Moo'"), ("", "introduction")])
def test_nameless_paragraphs_cannot_pile_up_without_end(name, message):
    placer = EntryPlacer(record())
    placer.add("action", name, "o" * 30_000)
    with pytest.raises(UnreadableError, match=message):
        placer.add("action", "", "o" * 30_000)


def test_drafting_gives_up_in_the_end(monkeypatch):
    monkeypatch.setattr(lifting, "_SECONDS_FOR_A_MONSTER", 0.0)
    monkeypatch.setattr(lifting.Choice, "back_off", lambda _: True)
    with pytest.raises(UnreadableError, match="takes too long"):
        lift(record(speed="as its rider"))


@pytest.mark.parametrize(("speed", "drafts"), [("30 ft.", 1), ("30 ft., Fly 40 ft.", 2)])
def test_source_is_compiled_again_only_if_formatting_changed_it(monkeypatch, speed, drafts):
    compile_draft = Mock(wraps=lifting.draft_monster)
    monkeypatch.setattr(lifting, "draft_monster", compile_draft)
    text = lift(record(GORE, speed=speed, armor_class="12", lore="It wallows.")).text
    assert (compile_draft.call_count, compile_draft.call_args.args[0]) == (drafts, text)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Roll:\n1. It *moos*.\n2. It takes 7 (2d6) fire damage.\nAgain.", "text numbered numbered text"),
        ("1. It moos.\n2. It naps.\n4. It eats.", "numbered numbered text"),
        ("1. It moos.\nLoudly.\n2. It naps.", "text text text"),
    ],
)  # fmt: skip
def test_lines_that_count_from_one_become_a_list(text, kinds):
    source = lift(record(("Moods", text))).text
    assert [paragraph.kind for paragraph in compiled(source).entries[0].prose] == kinds.split()
    assert ("{2d6}" in source) == ("2d6" in text)


def test_a_size_that_is_a_keyword_is_not_an_entry():
    monster = compiled(lift(record(size="action")).text)
    assert (monster.size, monster.entries) == ("action", ())


def test_wild_numbers_are_kept_as_words():
    assert 'proficiency: "+200"' in lift(record(proficiency="+200")).text
    assert 'challenge: "999999"' in lift(record(challenge="999999")).text


def test_a_look_alike_letter_makes_no_number():
    introductions = {"Legendary Actions": "It can take f\u0131ve legendary actions."}
    assert "legendary uses" not in lift(record(introductions=introductions)).text


ODD_TEXT = st.lists(
    st.sampled_from([*"{}[]()*\\#|:.,\n\"-", " ", " ", "hit", "save", "action", "1.", "DC 14", "7 (2d6)", "at will: "]),
    max_size=14,
).map("".join)  # fmt: skip


@given(name=ODD_TEXT, text=ODD_TEXT, line=ODD_TEXT)
def test_any_words_arrive(name, text, line):
    odd = record((f"A{name}", tidy(literal(f"{text} end"))), languages=f"x{line}", speed=f"x{line}")
    (monster,) = compile_text(lift(odd).text).monsters
    assert same_words(
        tidy(f"{text} end").replace("-", ""), monster.entries[0].text.replace("-", "")
    )


@pytest.mark.parametrize("monster", compile_paths(MONSTERS).monsters, ids=lambda each: each.name)
def test_our_own_json_comes_back_as_the_same_block(monster):
    (read,) = READER.read(document(render_bytes(monster, "json")))
    again = compiled(lift(read).text)
    assert (again.parts and [part.hit_points for part in again.parts]) == (
        monster.parts and [part.hit_points for part in monster.parts]
    )
    assert [(each.text, each.key) for each in again.entries] == [
        (each.text, each.key) for each in monster.entries
    ]
    assert word_block(again).head == word_block(monster).head
    assert lines(again) == lines(monster)


@pytest.mark.parametrize(
    ("field", "words", "source"),
    [
        *(
            ("hit_points", each, "hit points: 8d10")
            for each in ("68 8d10+24", "68, 8d10 + 24", "8d10+24 (68)", "68 hp [8d10+24]")
        ),
        ("hit_points", "50 (8d10)", "hit points: 50 (8d10 + 0)"),
        ("hit_points", "50 8d10 in mud", "hit points: 50 (8d10 + 0) in mud"),
        *(("challenge", each, "challenge: 1/2") for each in ("½(100 XP)", "CR 1⁄2", "Rating: 0.5")),
        *(
            ("challenge", each, "challenge: 0 (0 XP)")
            for each in ("0 (0xp)", "0, no XP", "0 - XP 0")
        ),
        ("challenge", "5 (1.800 XP)", "challenge: 5"),
        ("challenge", "2 awake (450 XP)", "challenge: 2 (450 XP) awake"),
        ("skills", "Perception (+4), Stealth (+5)", "skills: perception, stealth"),
        ("skills", "Perception +4 and Stealth +5.", "skills: perception, stealth"),
        ("skills", "Perception +4, Lore (bogs) +5", "skills: perception, Lore +5 (bogs)"),
        ("skills", "Perception +4, any one other", 'skills: "Perception +4, any one other"'),
        ("saves", "Str +7, Dex +9 (expertise)", r"saves: str, dex +9 \(expertise\)"),
    ],
)
def test_a_line_may_be_spelled_in_several_ways(field, words, source):
    assert f"  {source}\n" in lift(record(**{field: words})).text


@pytest.mark.parametrize("nothing", ["⏤", "―", "───", "N/A", "None."])
def test_any_mark_for_nothing_leaves_the_line_out(nothing):
    fields = dict.fromkeys(("saves", "skills", "senses", "resistances", "languages"), nothing)
    assert lift(record(**fields)).text == lift(record()).text


@pytest.mark.parametrize(
    ("text", "dc"),
    [
        ("Its foe must succeed on a DC 14 Strength saving throw or be knocked prone.", "14"),
        ("Its foe must succeed on a DC 15 Strength saving throw or be knocked prone.", "dc str"),
        ("The target is held (escape DC 13).", "DC 13"),
        ("A DC 14 Strength check frees it.", "DC 14"),
        ("The target must succeed on a DC 15 Wisdom saving throw or be frightened.", "dc 15"),
        ("The target must succeed on a DC 14 Constitution saving throw or be poisoned.", "dc con"),
        (
            "It exhales. Each foe must succeed on a DC 14 Strength saving throw or be pushed.",
            "dc con",
        ),
    ],
)
def test_a_dc_follows_only_an_ability_that_suits_its_effect(text, dc):
    assert dc in body(text)
