"""Recharges, counted uses, spell slots and legendary actions."""

import re

import pytest

from statblock.play.state import Refused
from tests.play.fights import after, begin, idol, obey, said

LIMITED = idol("""
    action Multiattack
      attacks: 1 Slam + 1 Roar
    action Slam
      melee: +3
      hit: 4 fire
    action Roar (Recharge 5-6)
      It roars.
    action Mend (Recharges after a Short or Long Rest)
      It mends.
    trait Sneak (1/Turn)
      It sneaks.
    trait Innate Spellcasting
      spellcasting: cha
      at will: light
      2/day: bane, bless (self only)
      1/day each: sleep, fly
    trait Spellcasting
      spellcasting: int, level 5 wizard
      level 1 (2 slots): sleep, shield*
      level 2 (1 slot): web
    legendary action Slam (Costs 2 Actions)
      It slams.
""")


def gone(source, script):
    uses = after(source, script)["uses"].items()
    return {name: each["most"] - each["left"] for name, each in uses if each["left"] < each["most"]}


@pytest.mark.parametrize(
    ("script", "spent"),
    [
        ("use slam;use light", {}),
        ("use multiattack;use multiattack", {"Roar": 1}),
        ("use mend;end;turn", {"Mend": 1}),
        ("use sneak;next;use sneak", {"Sneak": 1}),
        ("use bane;cast Bless", {"Innate Spellcasting (2/day)": 2}),
        ("use fly;use sleep", {"fly": 1, "sleep": 1}),
        ("use sleep;use sleep", {"sleep": 1, "level 1 slots": 1}),
        ("use sleep at level 2", {"level 2 slots": 1}),
        ("use shield (2nd level)", {"level 2 slots": 1}),
        ("use 1st-level slot", {"level 1 slots": 1}),
        ("use legendary slam", {"legendary actions": 2}),
        ("use slam as a legendary action;use legendary action", {"legendary actions": 3}),
        ("use legendary slam;turn", {}),
        ("use roar;recharge roar", {}),
        ("use shield;use shield;restore shield", {"level 1 slots": 1}),
        ("use web;use mend;use legendary slam;restore all", {}),
    ],
)
def test_what_is_spent(script, spent):
    assert gone(LIMITED, script) == spent


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("use roar;use roar", "Roar is spent. It recharges on 5–6 .* 'restore Roar'"),
        ("use sneak;use sneak", "Sneak: none left"),
        ("use bane;use bane;use bless", "none left"),
        ("use shield;use shield;use shield", "Try 'use shield at level 2'"),
        ("use web;use web", "No slot is left for web"),
        ("use web at level 1", "Web is of level 2. Cast it at level 2"),
        ("use web at level 3", "No slot is of level 3"),
        ("use fly at level 3", "No slot is spent on fly"),
        ("use slam at level 3", "Only a spell"),
        ("use legendary slam;use legendary slam", "costs 2 legendary actions, with only 1 left"),
        ("restore roar", "Nothing is spent"),
        ("use roar;restore raor", "Did you mean 'Roar'"),
    ],
)
def test_what_is_refused(script, message):
    with pytest.raises(Refused, match=message):
        after(LIMITED, script)


@pytest.mark.parametrize("turn", ["end", "turn"])
def test_a_recharge_is_rolled_as_the_turn_starts(turn):
    seen = set()
    for seed in range(40):
        battle, text = obey(begin(LIMITED, seed), f"use roar;{turn}")
        (d6,) = re.findall(r"(\d) on the d6", text)
        seen.add((int(d6), "Roar" not in battle.state.spent))
    assert seen == {(1, False), (2, False), (3, False), (4, False), (5, True), (6, True)}
    assert "d6" not in said(LIMITED, turn)


def test_a_lair_gives_more_uses():
    three = ";".join(["use legendary resistance"] * 3)
    with pytest.raises(Refused, match="'lair on'"):
        after("dragon", f"{three};use legendary resistance")
    uses = after("dragon", f"{three};lair on")["uses"]
    assert uses["Legendary Resistance"] == {"left": 1, "most": 4}


def test_a_later_phase_keeps_what_is_spent_and_has_its_new_uses():
    source = idol("""
        action Roar (2/Day)
          It roars.
        phase Again
          begins: at 0 hit points
          action Roar (3/Day)
            It roars.
          action Wail (Recharge 6)
            It wails.
    """)
    uses = after(source, "use roar;use roar;hit 100")["uses"]
    assert uses == {"Roar": {"left": 1, "most": 3}, "Wail": {"left": 1, "most": 1}}


def test_spells_that_are_listed_only_in_words():
    source = idol("""
        trait Innate Spellcasting
          It casts these:at will: hex3/day each: fear, heal 21 (4d8, or less)1/Day: bane, bless

        trait Spellcasting
          Its spells are as follows. Cantrips (at will): light

          1st-3rd level (2 3rd-level slots): web, fly. It needs no words.
    """)
    script = "use hex;use light;use heal;use heal;use bless;use web;use fly"
    assert gone(source, script) == {"heal": 2, "Innate Spellcasting (1/day)": 1, "level 3 slots": 2}


GIFTS = idol("""
    action Gifts (1/Day Each)
      It grants Swift Feet or luck.
    action Hexes (1/Day Each)
      at will: bane, sleep
""")


def test_uses_for_each_option():
    script = "use gifts: Swift Feet;use gifts:luck;use bane;use gifts"
    assert gone(GIFTS, script) == {"Gifts: swift feet": 1, "Gifts: luck": 1, "Hexes: bane": 1}
    assert gone(GIFTS, "use gifts: luck;restore gifts: luck;use sleep;restore all") == {}
    assert "use Gifts: OPTION" in said(GIFTS, "use gifts")
    for option, message in (("LUCK", "none left"), ("luk", "does not mention 'luk'")):
        with pytest.raises(Refused, match=message):
            said(GIFTS, f"use gifts: luck;use gifts: {option}")


@pytest.mark.parametrize(
    ("entry", "words", "rolled"),
    [
        ("legendary action Lash", "The idol makes a tail attack.", ["Tail"]),
        ("legendary action Lash", "The idol makes one tail attack or one bite attack.", []),
        ("action Multiattack", "It makes one bite and two tail attacks.", ["Bite", "Tail", "Tail"]),
        ("action Multiattack", "It makes two melee attacks.", []),
        ("action Multiattack", "It makes 1d4 + 1 tail attacks.", []),
    ],
)
def test_attacks_that_words_call_for_are_rolled_if_there_is_no_choice(entry, words, rolled):
    attacks = (f"action {name}\n  melee: +3\n  hit: 4 fire" for name in ("Bite", "Tail"))
    told = said(idol(*attacks, f"{entry}\n  {words}"), f"use {entry.split()[-1]}")
    assert re.findall("(Bite|Tail):", told) == rolled


def test_a_word_of_a_name_is_suggested_before_a_name_that_looks_like_it():
    with pytest.raises(Refused, match="Did you mean 'Fire Breath'"):
        said(idol("action Bite\n  It bites.", "action Fire Breath\n  It breathes."), "use fire")
