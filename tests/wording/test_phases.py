"""What a block says of later phases."""

import textwrap

import pytest

from statblock.model.fields import MONSTER_FIELDS
from statblock.model.prose import plain, plain_prose
from statblock.wording.block import LineBreak, Tag
from statblock.wording.compose import word_block
from statblock.wording.differences import all_lines
from statblock.wording.handout import location_table, tracks
from statblock.wording.voice import Voice
from tests.support import boss, brute, compile_source, compiled, lines

# Enough that stays the same for a phase to list only its changes.
_FILLER = "".join(f"trait Habit {n}\n  {'It waits and watches. ' * 9}\n" for n in range(8))
_CLAW = "action Claw\n  melee: str\n  hit: 1d6 + str slashing\n"
_TAIL = "part tail\n  hit points: 10\n  destroyed: It howls.\n"
_HORN = "part horn\n  hit points: 6\n  destroyed: It reels.\n"


def phase(body="", begins="[bloodied]", name="Angry"):
    return f"phase {name}\n" + textwrap.indent(f"begins: {begins}\n{body}\n", "  ")


def changing(first, *phases, **fields):
    return compiled(brute(_FILLER + first + "".join(phases), **fields))


def words_of(sections):
    for section in sections:
        yield section.heading
        yield from plain_prose(section.introduction).replace("\xa0", " ").splitlines()
        yield from (f"{each.name}: {plain_prose(each.prose)}" for each in section.entries)
        for row in section.table.rows if section.table else ():
            yield " | ".join(map(plain, row))


def told(monster, number=2, **how):
    sections = (each for each in word_block(monster, **how).sections if each.phase == number)
    return list(filter(None, words_of(sections)))


def test_the_head_lists_the_phases_and_the_total():
    head = lines(compiled(boss("abbot")))
    assert head["Phase 1: Serene"] == "as the fight begins"
    assert head["Phase 2: Cracked"] == "when he is bloodied (42 hit points or fewer)"
    assert head["Phase 3: Unleaded"] == "at 0 hit points"
    assert head["Challenge"] == "8 (7,800 XP for all phases)"


def test_a_small_change_is_listed():
    assert told(compiled(boss("abbot"))) == [
        "Phase 2: Cracked",
        "Light leaks from his seams.",
        "Begins when he is bloodied (42 hit points or fewer). The glass abbot keeps his current "
        "hit points and conditions. The rest is as in phase 1.",
        "Armor Class 15",
    ]


def test_a_large_change_is_a_whole_block():
    words = told(compiled(boss("abbot")), 3)
    assert "Leftover damage is lost, his conditions end, and he has 76 hit points." in words[1]
    assert words[2:5] == [
        "Huge construct, lawful evil",
        "Armor Class 15",
        "Hit Points 76 (8d12 + 24)",
    ]
    assert "Challenge 8 (3,900 XP), counted in the total" in words
    assert "+8 to hit" in words[-1]
    assert "Crozier" not in "".join(words)


def test_numbers_that_follow_a_score_are_listed():
    monster = changing(_CLAW, phase("abilities: str 22"), saves="str", skills="athletics, stealth")
    assert told(monster)[2:] == [
        "Ability Scores Str 22 (+6)",
        "Saving Throws Str +9",
        "Skills Athletics +9, Stealth +5",
        "Changed Actions",
        "Claw: Melee Weapon Attack: +9 to hit, reach 5 ft., one target. "
        "Hit: 9 (1d6 + 6) slashing damage.",
    ]
    assert "Ability Scores Str 22 (+6, save +9)" in told(monster, style="2024")


def test_what_is_lost_and_gained_is_named():
    later = phase("remove: action Claw\nremove: part tail\nresistances: none\n" + _HORN)
    words = told(changing(_TAIL + _CLAW, later, resistances="fire"))
    assert words[2:5] == ["Damage Resistances none", "Loses tail, Claw (action)", "Gains horn"]
    assert words[-2:] == ["New Body Parts", "horn | 6 | It reels."]


def test_entries_without_names_are_added_or_replaced():
    added = changing("lair action\n  Fog rises.\n", phase("lair action\n  Rain falls."))
    assert told(added)[2:] == ["New Lair Actions", ": Rain falls."]
    first = "lair action\n  Fog rises.\nlair action\n  Rocks deal {1d6 + str} damage.\n"
    assert told(changing(first, phase("abilities: str 20")))[3:] == [
        "Loses the earlier lair actions",
        "New Lair Actions",
        ": Fog rises.",
        ": Rocks deal 8 (1d6 + 5) damage.",
    ]


def test_a_proficiency_bonus_that_becomes_the_usual_one_is_given():
    assert "Proficiency Bonus +3" in told(changing("", phase("proficiency: +3"), proficiency="+5"))


def test_a_keyed_phase_adds_no_experience():
    words = told(changing("", phase("challenge: 6")))
    assert words[2:] == ["Challenge 6 (2,300 XP), which adds no XP to the total"]


def test_a_phase_at_zero_says_that_a_skipped_one_still_applies():
    words = told(changing("", phase("armor class: 9"), phase("", "at 0 hit points", "Last")), 3)
    assert words[1].endswith("The rest is as in phase 2, even if that never began.")
    assert words[2] == "Hit Points 68 (8d10 + 24)"


def test_a_part_declared_again_starts_whole():
    words = told(changing(_TAIL + _HORN, phase(_TAIL)))
    assert "Damage to its parts remains, but it has its tail whole again." in words[1]
    assert words[2:] == ["Changed Body Parts", "tail | 10 | It howls."]


def test_a_long_rule_gives_only_its_new_sentence():
    words = told(changing(_TAIL, phase("part heart\n  hit points: 9\n  vital: yes")))
    assert "Multipart Body: As before, except: It dies if it loses its heart." in words


def test_a_part_keeps_its_color_when_an_earlier_one_is_removed():
    later = phase("remove: part tail\naction Gore [horn]\n  It gores.")
    gore = word_block(changing(_TAIL + _HORN, later)).sections[-1].entries[0]
    assert gore.tags == (Tag("horn", part_number=1),)


def test_distances_are_metric():
    later = phase("speed: 40 ft.\ntransition: It leaps 10 feet.\nlore\n  It is 20 feet long.")
    monster = changing("", later)
    assert {"It leaps 3 meters.", "Speed 12 m"} <= set(told(monster, units="metric"))
    assert plain_prose(word_block(monster, units="metric").lore).endswith("6 meters long.")


@pytest.mark.parametrize("style", ["2014", "2024"])
def test_no_field_changes_unsaid(style):
    checked = 0
    for name, kind in MONSTER_FIELDS.items():
        line = f"{name}: {kind.example}" if kind.labelled else f"{name} {kind.example}"
        result = compile_source(brute(_FILLER + _CLAW + phase(line, "at 0 hit points")))
        if result.diagnostics:
            continue
        monster = result.compiled[0].monster
        before, after = (word_block(each, style) for each in (monster, monster.phases[0].monster))
        said = "\n".join((*words_of(word_block(monster, style).sections), plain_prose(before.lore)))
        new = [plain(it.text) for it in all_lines(after) if it not in all_lines(before)]
        new += (
            after.subtitle if after.subtitle != before.subtitle else "",
            plain_prose(after.lore),
        )
        new += words_of(after.sections)
        for words in new:
            # The challenge gains a remark before its role.
            assert all(piece in said for piece in words.split("; ")), name
        assert after.source in before.source
        checked += 1
    assert checked > 25


def test_lore_is_told_once_under_the_phase_that_brings_it():
    later = phase("lore\n  It was a king."), phase("", "at 0 hit points", "Last")
    lore = plain_prose(word_block(changing("lore\n  It is old.\n", *later)).lore)
    assert lore == "It is old.\nPhase 2: Angry\nIt was a king."


def test_one_harvest_covers_every_phase():
    later = phase(_HORN + "  loot: Ivory.\n  harvest: survival, dc 12")
    sections = word_block(changing(_TAIL + "  loot: A whip.\n", later)).sections
    assert list(words_of(each for each in sections if each.kind == "harvest")) == [
        "Harvest",
        "tail | — | A whip.",
        "horn | DC 12 Survival | Ivory. (from phase 2)",
    ]
    assert sections[-1].kind == "harvest"


def test_each_case_of_a_yield_starts_a_line():
    part = _TAIL + "  count: 2\n  loot: Hair.\n  loot if intact: A whip.\n"
    cell = word_block(changing(part)).sections[-1].table.rows[0][-1]
    assert plain(cell) == "Each: Hair. Each intact: A whip."
    assert [each.text for each in cell[cell.index(LineBreak()) :]][1] == "Each intact:"


def test_hit_locations_follow_the_pronouns():
    table = location_table(Voice(changing(_HORN + "  role: sense\n", pronouns="they")))
    assert [plain(row[1]) for row in table.rows[1:3]] == [
        "a limb they grasp with",
        "their favored limb",
    ]


def amounts(name):
    return [(plain(it.label), it.amount, it.members) for it in tracks(Voice(compiled(boss(name))))]


def test_the_tracker_has_each_phase_part_and_timer():
    assert amounts("engine") == [
        ("Phase 1", None, 1),
        ("Body", 114, 1),
        ("mast", 20, 2),
        ("sail", 6, 5),
        ("coil charging", 15, 1),
        ("coil recovery", 2, 1),
        ("heart", 20, 1),
        ("core no heart", 29, 1),
        ("gland", 8, 1),
        ("charging", 1, 1),
        ("toppled", 1, 1),
        ("Phase 2: Bare", None, 1),
        ("Phase 3: Tempest", None, 1),
        ("Body", 57, 1),
        ("eye", 29, 1),
    ]


def test_no_hit_points_have_no_track():
    assert amounts("hulk") == [("hull", 120, 1), ("sail", 20, 2), ("siphon", 25, 1)]
    assert not any("mark" in each.note for each in tracks(Voice(compiled(boss("hulk")))))


def test_hit_locations_need_a_role_in_some_phase():
    assert location_table(Voice(changing(_TAIL))) is None
    table = location_table(Voice(changing(_TAIL, phase(_HORN + "  role: sense"))))
    assert plain(table.rows[4][1]) == "a sense organ: horn (phase 2)"
