"""Every real bestiary converts, loses and adds no word or number, and agrees with the others."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

import pytest

from statblock.model.english import fold
from statblock.model.prose import plain, plain_prose
from statblock.wording.compose import word_block
from tests.importers import raw_corpora as raw
from tests.importers.added_words import OUR_WORDS, added_words
from tests.importers.corpora import CORPORA, imported, needs_corpora

pytestmark = needs_corpora

SRD_51, SRD_52 = "5etools/bestiary-srd51.json", "5etools/bestiary-srd52.json"

# The corpus, how its files are read here, how many monsters convert, the fewest words that they
# hold, what it is compared with, and in how many monsters the two sources differ.
CASES = [
    ("5e-database/2014", raw.five_e_database, 334, 60_000, SRD_51, 5),
    ("5e-database/2024", raw.five_e_database, 3, 900, SRD_52, 1),
    (SRD_51, raw.five_e_tools, 324, 53_000, None, 0),
    (SRD_52, raw.five_e_tools, 348, 42_000, None, 0),
    ("csv", raw.spreadsheet, 330, 62_000, SRD_52, 0),
    ("fantasy-statblocks", raw.fantasy_statblocks, 336, 60_000, SRD_51, 19),
    ("fightclub-xml/all-srd.xml", raw.fight_club, 317, 57_000, SRD_51, 16),
    ("fightclub-xml/srd521-stripped.xml", raw.fight_club, 332, 50_000, SRD_52, 0),
    ("foundry/actors24", raw.foundry, 100, 10_000, SRD_52, 5),
    ("foundry/monsters", raw.foundry, 97, 12_000, SRD_51, 1),
    ("homebrewery-legacy", raw.markdown, 323, 70_000, SRD_51, 9),
    ("homebrewery-v3", raw.markdown, 323, 70_000, SRD_51, 9),
    ("improved-initiative", raw.improved_initiative, 317, 59_000, SRD_51, 19),
    ("markdown-srd51", raw.markdown, 323, 73_000, SRD_51, 6),
    ("markdown-srd52", raw.markdown, 424, 70_000, SRD_52, 23),
    ("open5e-api-responses", raw.open5e_responses, 62, 29_000, None, 0),
    ("open5e-v1/menagerie", raw.open5e_v1, 586, 155_000, None, 0),
    ("open5e-v1/tob", raw.open5e_v1, 391, 190_000, None, 0),
    ("open5e-v1/wotc-srd", raw.open5e_v1, 322, 61_000, SRD_51, 9),
    ("open5e-v2", raw.open5e_v2, 330, 40_000, SRD_52, 4),
    ("tetra-cube", raw.tetra_cube, 89, 16_000, SRD_51, 3),
    ("text-2014", raw.pasted_text, 321, 72_000, SRD_51, 3),
    ("text-2024", raw.pasted_text, 330, 62_000, SRD_52, 0),
]
BROKEN_AT_THE_SOURCE = {"open5e-v2": ["Octopus"]}

# Words of a source that are rightly not printed, by corpus and monster.
LEFT_OUT = {
    "5e-database/2014": {
        # The armor class without the shield is listed too.
        "Azer": "15",
        "Lizardfolk": "13",
        # Listed twice.
        **dict.fromkeys(("Flying Sword", "Ochre Jelly", "Rug of Smothering"), "blinded"),
        **dict.fromkeys(("Shambling Mound", "Shrieker", "Violet Fungus"), "blinded"),
    },
    # A dash is printed for its colon, and `words` takes that for a hyphen.
    "fightclub-xml/srd521-stripped.xml": {"Chain Devil": "response"},
    "markdown-srd51": {
        "Archmage": "resistance",  # The label is in the singular.
        "Imp": "actions",  # The heading stands twice.
        # A second line with the same label, which the import lists as not placed.
        "Giant Constrictor Snake": "skills perception",
        "Guardian Naga": "saving throws dex 8, con 7, int 7, wis 8, cha 8",
    },
    "open5e-v1/tob": {
        # A plain list of damage types is printed with commas alone. "Petrified" is listed twice.
        **dict.fromkeys(("Clockwork Beetle Swarm", "Fire Dancer Swarm", "Sluagh Swarm"), "and"),
        **dict.fromkeys(("Elemental Locus", "Weeping Treant"), "and"),
        "Death Butterfly Swarm": "petrified",
        "Greater Death Butterfly Swarm": "and petrified",
    },
    "open5e-v1/wotc-srd": {"Ankheg": "14"},  # The armor's description repeats the number.
    "text-2014": {"Archmage": "resistance"},  # The label is in the singular.
}

# What is printed beyond a source's words and our own, by corpus and monster.
ADDED = {
    # Constitution is added to bare hit dice.
    "fantasy-statblocks": dict.fromkeys(("Badger", "Giant Fire Beetle", "Hyena", "Vulture"), "1"),
    # The sheet gives another number than the book.
    "foundry/actors24": {"Ancient White Dragon": "22", "Mummy Lord": "27"},
    "foundry/monsters": {"Adult Brass Dragon": "11", "Couatl": "12"},
}

_SAME_WORD = {"feet": "ft", "recharges": "recharge"} | {name: name[:3] for name in raw.ABILITIES}
_SAYS_NOTHING = re.compile(
    r"(?<=[a-z])[-\xad‐]+\s*(?=[a-z])(?!level)"  # A hyphen, which may only break a line.
    r"|['’]|(?<=\d),(?=\d{3})|(?<=\d) ft\.(?=/\d)|^- ",
    re.MULTILINE | re.IGNORECASE,
)
_NUMBER_IN_PROSE = re.compile(r"DC \d+|\d+(?:d\d+| [a-z]{2}|[snrt][tdh]\b|/(?=[Dd]ay))")


@lru_cache(1000)
def words(text):
    """Counts the words, numbers and minus signs of a text."""
    text = _SAYS_NOTHING.sub("", re.sub("[−–—]", "-", text))
    found = re.findall(r"[^\W\d_]+|\d+|-(?= ?\d)", text.casefold())
    # Numbers count again with a neighbor, so that a derived number cannot stand in for a lost one.
    in_context = _NUMBER_IN_PROSE.findall(text.replace("feet", "ft"))
    return Counter([_SAME_WORD.get(word, word) for word in found] + in_context)


def passages(block):
    """Returns the text of the statistics and headings, and then that of each entry."""
    lines = (*block.head, *filter(None, [block.initiative]), *block.details)
    top = [block.name, block.subtitle, *(f"{line.label} {plain(line.text)}" for line in lines)]
    top += (f"{each.label} {each.score} {each.modifier}" for each in block.scores)
    top += (each.save for each in block.scores if block.style == "2024")
    top += (f"{each.heading} {plain_prose(each.introduction)}" for each in block.sections)
    entries = (entry for section in block.sections for entry in section.entries)
    return [" ".join(top), *(f"{each.name} {plain_prose(each.prose)}" for each in entries)]


def printed_words(monster, blocks):
    """Counts each passage in both styles, because an entry is lifted from the wording of either."""
    counted = words(plain_prose(monster.lore)).copy()
    for old, new in zip(*map(passages, blocks), strict=True):
        counted.update(words(old) if old == new else words(old) | words(new))
    return counted


def check_words_and_numbers(corpus, sources, monsters, allowed):
    """Checks that each word is printed just as often as in its source. Returns how many it read."""
    by_name = defaultdict(list)
    for monster in monsters:
        blocks = [word_block(monster, style) for style in ("2014", "2024")]
        by_name[fold(monster.name)].append((monster, printed_words(monster, blocks), blocks))
    compared, missing, added = 0, {}, {}
    for source in sources:
        name, wanted = source.name.strip(), words(source.text)
        if name in BROKEN_AT_THE_SOURCE.get(corpus, ()):
            continue
        namesakes = by_name[fold(name)]
        assert namesakes, f"{name} was not imported"
        nearest = min(namesakes, key=lambda each: (wanted - each[1]).total())
        monster, printed, blocks = nearest
        namesakes.remove(nearest)
        compared += wanted.total()
        if lost := wanted - printed:
            missing[name] = lost
        if surplus := added_words(source, monster, blocks, words, allowed):
            added[name] = " ".join(sorted(surplus.elements()))
        numbers = (monster.armor_class.value, monster.hit_points.total, *monster.abilities.values())
        for stated, number in zip(source.numbers, numbers, strict=False):
            assert stated in (None, number), name
    excused = LEFT_OUT.get(corpus, {})
    assert missing == {name: words(text) for name, text in excused.items()}
    assert added == ADDED.get(corpus, {})
    return compared


def with_printed_numbers(sources, reference):
    """A sheet's numbers are derived, so those that the book prints for that monster count too."""
    book = {each.name: each for each in raw.five_e_tools(CORPORA / reference)}
    for source in sources:
        twin = book.get(source.name, raw.RawMonster("", ""))
        yield source._replace(coded=f"{source.coded}\n{twin.text}\n{twin.coded}")


def facts(monster):
    return {
        "armor class": monster.armor_class.value,
        "hit points": monster.hit_points.total,
        "scores": monster.abilities,
        "challenge": monster.challenge.rating,
        "entry names": {
            " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*|['’]", "", entry.name.casefold())))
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


@pytest.mark.parametrize(
    ("corpus", "read", "count", "fewest_words", "reference", "differing"),
    CASES,
    ids=[case[0] for case in CASES],
)
def test_corpus(corpus, read, count, fewest_words, reference, differing):
    pairs, failed, counts = imported(corpus)
    assert [each.name for each in failed] == BROKEN_AT_THE_SOURCE.get(corpus, [])
    assert len(pairs) == count

    monsters = [monster for _, monster in pairs]
    sources = read(CORPORA / corpus)
    if read in (raw.foundry, raw.tetra_cube):
        sources = with_printed_numbers(sources, reference)
    compared = check_words_and_numbers(corpus, sources, monsters, OUR_WORDS.get(read, ""))
    assert compared >= fewest_words

    if reference:
        shared, found = disagreements(corpus, reference)
        assert len(found) <= differing and shared >= 0.9 * count, found

    if share := {"open5e-v1/wotc-srd": 0.98, "open5e-v1/tob": 0.88}.get(corpus):
        assert counts["attacks_lifted"] >= share * counts["attacks"]
        assert counts["attacks_by_ability"] >= 0.93 * counts["attacks_lifted"]
