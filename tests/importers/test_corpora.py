"""Every real bestiary converts, keeps its words and numbers, and agrees with the others."""

import json
import re

import pytest

from statblock.importers.lifting.compare import words
from statblock.model.english import fold
from statblock.model.prose import plain_prose
from statblock.model.vocabulary import ABILITIES
from statblock.wording.compose import with_entry_texts
from tests.importers.corpora import CORPORA, imported, needs_corpora
from tests.support import entries, lines

pytestmark = needs_corpora

SRD_51, SRD_52 = "5etools/bestiary-srd51.json", "5etools/bestiary-srd52.json"

# The corpus, how many monsters convert, what it is compared with, and in how many the sources differ.
CASES = [
    ("5e-database/2014", 334, SRD_51, 5),
    ("5e-database/2024", 3, SRD_52, 1),
    (SRD_51, 324, None, 0),
    (SRD_52, 348, None, 0),
    ("csv", 330, SRD_52, 0),
    ("fantasy-statblocks", 336, SRD_51, 19),
    ("fightclub-xml/all-srd.xml", 317, SRD_51, 16),
    ("fightclub-xml/srd521-stripped.xml", 332, SRD_52, 0),
    ("foundry/actors24", 100, SRD_52, 5),
    ("foundry/monsters", 97, SRD_51, 1),
    ("homebrewery-legacy", 323, SRD_51, 9),
    ("homebrewery-v3", 323, SRD_51, 9),
    ("improved-initiative", 317, SRD_51, 19),
    ("markdown-srd51", 323, SRD_51, 6),
    ("markdown-srd52", 424, SRD_52, 23),
    ("open5e-api-responses", 62, None, 0),
    ("open5e-v1/menagerie", 586, None, 0),
    ("open5e-v1/tob", 391, None, 0),
    ("open5e-v1/wotc-srd", 322, SRD_51, 9),
    ("open5e-v2", 330, SRD_52, 4),
    ("tetra-cube", 89, SRD_51, 3),
    ("text-2014", 321, SRD_51, 3),
    ("text-2024", 330, SRD_52, 0),
]
BROKEN_AT_THE_SOURCE = {"open5e-v2": ["Octopus"]}


def printed_words(monster):
    """In both styles, because an entry is lifted from the wording of either."""
    texts = [*lines(monster).values(), *lines(monster, "2024").values(), *entries(monster)]
    for style in ("2014", "2024"):
        texts += (entry.text for entry in with_entry_texts(monster, style, "imperial").entries)
    texts += (plain_prose(section.introduction) for section in monster.sections)
    return set(words(" ".join([*texts, plain_prose(monster.lore)])))


def facts(monster):
    return {
        "armor class": monster.armor_class.value,
        "hit points": monster.hit_points.total,
        "scores": monster.abilities,
        "challenge": monster.challenge.rating,
        "entry names": {
            " ".join(words(entry.name.partition("(")[0]))
            for entry in monster.entries
            if entry.section not in ("lair action", "regional effect")
        },
    }


def disagreements(corpus, reference):
    """How many monsters the two share, and what differs for each that does not agree."""
    known = {fold(monster.name): facts(monster) for _, monster in imported(reference)[0]}
    shared = [monster for _, monster in imported(corpus)[0] if fold(monster.name) in known]
    differing = {
        monster.name: found
        for monster in shared
        if (
            found := {
                name: (value, known[fold(monster.name)][name])
                for name, value in facts(monster).items()
                if value != known[fold(monster.name)][name]
            }
        )
    }
    return len(shared), differing


def raw_monsters(corpus):
    """Name, armor class, hit points, scores and entry texts, read without our readers."""
    long_names = [name.lower() for name in ABILITIES.values()]
    if corpus.startswith("open5e-v1"):
        for row in json.loads((CORPORA / corpus / "Monster.json").read_bytes()):
            raw = row["fields"]
            lists = (
                json.loads(raw.get(f"{key}_json") or "null")
                for key in (
                    "special_abilities",
                    "actions",
                    "bonus_actions",
                    "reactions",
                    "legendary_actions",
                )
            )
            texts = [each["desc"] for listed in lists for each in listed or ()]
            yield raw["armor_class"], raw["hit_points"], [raw[name] for name in long_names], texts
    elif corpus.startswith("5e-database"):
        for raw in json.loads((CORPORA / corpus / "5e-SRD-Monsters.json").read_bytes()):
            lists = (
                raw.get(key, ())
                for key in (
                    "special_abilities",
                    "actions",
                    "bonus_actions",
                    "reactions",
                    "legendary_actions",
                )
            )
            texts = [each["desc"] for listed in lists for each in listed]
            yield None, raw["hit_points"], [raw[name] for name in long_names], texts
    elif corpus == "improved-initiative":
        for raw in json.loads((CORPORA / corpus / "ogl_creatures.json").read_bytes()):
            lists = (
                raw.get(key, ()) for key in ("Traits", "Actions", "Reactions", "LegendaryActions")
            )
            texts = [each["Content"] for listed in lists for each in listed]
            yield (
                raw["AC"]["Value"],
                raw["HP"]["Value"],
                [raw["Abilities"][name.title()] for name in ABILITIES],
                texts,
            )


@pytest.mark.parametrize(
    ("corpus", "count", "reference", "differing"), CASES, ids=[case[0] for case in CASES]
)
def test_corpus(corpus, count, reference, differing):
    pairs, failed, counts = imported(corpus)
    assert [each.name for each in failed] == BROKEN_AT_THE_SOURCE.get(corpus, [])
    assert len(pairs) == count

    for record, monster in pairs:
        source = [record.armor_class, record.hit_points, record.speed, record.skills, record.senses]
        source += (f"{entry.name} {entry.text}" for entry in record.entries)
        missing = (
            set(words("\n".join(source)))
            - printed_words(monster)
            - {"walk", "none", "and", "-", "recharge"}
        )
        assert not missing, monster.name

    for (armor, points, scores, texts), (_, monster) in zip(
        raw_monsters(corpus), pairs, strict=False
    ):
        assert armor in (None, monster.armor_class.value), monster.name
        assert (points, scores) == (monster.hit_points.total, list(monster.abilities.values()))
        source = re.sub(r"<[^>]*>|&\w+;", " ", "\n".join(texts))
        assert not set(words(source)) - printed_words(monster) - {"-"}, monster.name

    if reference:
        shared, found = disagreements(corpus, reference)
        assert len(found) <= differing and shared >= 0.9 * count, found

    if share := {"open5e-v1/wotc-srd": 0.98, "open5e-v1/tob": 0.88}.get(corpus):
        assert counts["attacks_lifted"] >= share * counts["attacks"]
        assert counts["attacks_by_ability"] >= 0.93 * counts["attacks_lifted"]
