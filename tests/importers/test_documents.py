"""Real books as PDF, Word, OpenDocument, HTML and EPUB, beside their raw text and each other."""

from collections import Counter

import msgspec
import pytest

from statblock import compile_text
from statblock.importers.lifting.lift import lift
from statblock.model.prose import plain, plain_prose
from statblock.wording.compose import word_block
from tests.importers.agreement import disagreements, tokens
from tests.importers.corpora import (
    imported,
    needs_corpora,
    records_of_book,
)
from tests.importers.raw_documents import raw_blocks

pytestmark = needs_corpora

SRD = [f"cc-srd5.{suffix}" for suffix in ("html", "pdf", "docx", "odt")]
LAZY = [f"lazygm-monster-builder.{suffix}" for suffix in ("html", "pdf", "epub")]
BREW = "GENERATED-homebrewery-two-columns.pdf"

# The words that are rightly not printed, and those of our own that are, by monster.
SRD_CHANGES = {
    "Archmage": ("resistance", "resistances"),
    # "Range 20 ft./60 ft." has one unit.
    **dict.fromkeys(("Salamander", "Bandit"), ("ft", "")),
    # Without a challenge rating, the bonus is stated.
    **dict.fromkeys(("Avatar of Death", "Giant Fly"), ("", "proficiency bonus 2")),
}
# The 2014 style leaves out a bonus that follows from the rating, and always has a line of languages.
LAZY_CHANGES = {
    name: (f"proficiency bonus {bonus}", "languages")
    for name, bonus in (
        *(("Minion", 2), ("Soldier", 2), ("Brute", 2), ("Specialist", 2)),
        *(("Myrmidon", 3), ("Sentinel", 4), ("Champion", 5)),
    )
}
_COMPILED = {}


def compiled(record):
    """A record that several forms give alike is compiled once."""
    record = msgspec.structs.replace(record, where="", page=0, line_number=0, source="", remarks=[])
    key = msgspec.json.encode(record)
    if key not in _COMPILED:
        (_COMPILED[key],) = compile_text(lift(record).text).monsters
    return _COMPILED[key]


def monsters(name):
    return [compiled(record) for record in records_of_book(name)]


def printed(monster):
    block = word_block(monster, "2014")
    texts = [block.name, block.subtitle, plain_prose(block.lore)]
    texts += (f"{line.label} {plain(line.text)}" for line in (*block.head, *block.details))
    texts += (f"{each.label} {each.score} {each.modifier}" for each in block.scores)
    for section in block.sections:
        texts += (section.heading, plain_prose(section.introduction))
        texts += (f"{each.name} {plain_prose(each.prose)}" for each in section.entries)
    return "\n".join(texts)


def counted(text):
    return Counter(tokens(text))


@pytest.mark.parametrize(
    ("name", "count", "changes"),
    [
        *((name, 319, SRD_CHANGES) for name in SRD),
        *((name, 7, LAZY_CHANGES) for name in LAZY),
        (BREW, 69, {}),
    ],
    ids=[*SRD, *LAZY, BREW],
)
def test_each_block_is_found_with_no_word_lost_or_added(name, count, changes):
    raw = raw_blocks(name)
    assert sorted(record.name.lower() for record in records_of_book(name)) == sorted(raw)
    assert len(raw) == count
    if name == BREW:
        # The end of another block follows each of these, without its top.
        for monster, start in (("treant", "\nActions\n"), ("ancient brass dragon", "\nDetect.")):
            raw[monster] = raw[monster].rpartition(start)[0]
    found = {}
    for monster in monsters(name):
        theirs, ours = counted(raw[monster.name.lower()]), counted(printed(monster))
        if theirs != ours:
            found[monster.name] = (theirs - ours, ours - theirs)
    assert found == {name: tuple(map(counted, words)) for name, words in changes.items()}
    doubted = [record.name for record in records_of_book(name) if record.doubts or record.unplaced]
    assert doubted == (["Ancient Brass Dragon", "Mummy Lord", "Treant"] if name == BREW else [])


@pytest.mark.parametrize("forms", [SRD, LAZY], ids=["srd", "lazygm"])
def test_the_forms_of_a_book_agree(forms):
    first, *others = map(monsters, forms)
    lore = [tokens(plain_prose(monster.lore)) for monster in first]
    assert sum(map(bool, lore)) == (51 if forms is SRD else 7)
    for other in others:
        assert disagreements(first, other) == {}
        assert [tokens(plain_prose(monster.lore)) for monster in other] == lore


def test_the_book_agrees_with_another_transcription():
    """Each that still differs does so in the sources, as the test of raw words shows."""
    found = disagreements(monsters(SRD[0]), [each for _, each in imported("5e-database/2014")[0]])
    # The database shortens "feet", and holds no introduction to legendary actions.
    differing = [
        name
        for name, notes in found.items()
        if any(not note.endswith("'feet' != 'ft'") and "introduction" not in note for note in notes)
    ]
    assert len(differing) <= 74, differing
