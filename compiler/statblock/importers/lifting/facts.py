"""What a record's numbers and names could be derived from."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations

from statblock.importers.record import Record
from statblock.limits import LONGEST_NAME
from statblock.model.base import Ability, Style
from statblock.model.monster import usual_short_name
from statblock.model.vocabulary import ABILITIES, ABILITY_SPELLINGS
from statblock.phrases.saves import ABILITY, Cause, DcPhrase, cause_of
from statblock.rules import numbers

_RATING = re.compile(r"[0-9]{1,3}(/[1-9]|\.[0-9]{1,3})?(?![0-9])")
_PROFICIENCY = re.compile(r"\bPB ?\+([0-9]{1,2})", re.IGNORECASE)
_CASTS_WITH = re.compile(
    rf"spellcasting ability[^.]{{0,40}}? is ({ABILITY})|us(?:ing|es) ({ABILITY})(?: as| \(spell)",
    re.IGNORECASE,
)
_CLASSIC_ATTACK = re.compile("(?:Weapon|Spell) Attack:")
_SUBJECT = re.compile(
    r"(?:^|\. )The ([a-z][\w’'-]+(?: [a-z][\w’'-]+)?) (?:makes|can|has|is) ", re.MULTILINE
)
_NOT_THE_MONSTER = {"target", "creature", "spell", "effect", "attack", "area", "weapon", "curse"}
_SMALL_WORDS = {"of", "the", "and", "in", "a"}
BEHIND: dict[Cause, tuple[Ability, ...]] = {
    "might": ("str",),
    "breath": ("con",),
    "body": ("con", "int", "wis", "cha"),
    "mind": ("con", "int", "wis", "cha"),
}


class Facts:
    def __init__(self, record: Record) -> None:
        self.modifiers = {name: numbers.modifier(score) for name, score in record.abilities.items()}
        rating = _RATING.match(record.challenge)
        self.rating = Fraction(rating[0]) if rating else None
        self.usual_proficiency = numbers.proficiency_bonus(self.rating)
        stated = re.fullmatch(r"\+?([0-9]{1,2})", record.proficiency)
        stated = stated or _PROFICIENCY.search(record.challenge)
        self.proficiency = int(stated[1]) if stated else self.usual_proficiency
        text = _all_text(record)
        self.casts_with = casting_ability(text)
        is_classic = "Attack Roll:" not in text and _CLASSIC_ATTACK.search(text)
        self.style: Style = "2014" if is_classic else "2024"
        """That of its attacks. The 2014 style has no "Trigger:", and would reword one."""
        self.called = called_in(record)
        self.parts = [each for each in record.members if each.keyword == "part"]
        self.named_entries = [entry for entry in record.entries if entry.name]

    def giving(self, bonus: int, among: Iterable[Ability] = ABILITIES) -> list[Ability]:
        """Returns the abilities whose modifier and proficiency add up to this bonus."""
        return [each for each in among if self.modifiers[each] + self.proficiency == bonus]

    def explaining(self, bonus: int, named: Ability | None = None) -> Ability | None:
        """Returns the ability that gives this bonus: the named one, or else the only one."""
        found = self.giving(bonus)
        return named if named in found else found[0] if len(found) == 1 else None

    def dc_ability(self, dc: DcPhrase, text: str, named: Ability | None = None) -> Ability | None:
        """Returns the ability behind a DC: the named one, or the only one that suits the effect."""
        found = self.giving(dc.dc - 8)
        if named in found:
            return named
        if found and (cause := cause_of(text, dc)):
            found = [each for each in found if each in BEHIND[cause]]
        return found[0] if len(found) == 1 else None


def casting_ability(text: str) -> Ability | None:
    match = _CASTS_WITH.search(text)
    return ABILITY_SPELLINGS.get((match[1] or match[2]).lower()) if match else None


def _all_text(record: Record) -> str:
    return "\n".join([*(entry.text for entry in record.entries), *record.introductions.values()])


def called_in(record: Record) -> str:
    """Returns the piece of its name that the entries use most: "the dragon", "Old Gnawbone"."""
    if record.called:
        return record.called
    name, text = record.name, _all_text(record)
    pieces = re.findall(r"[\w’'-]+", name[:LONGEST_NAME].partition(" (")[0])[:8]
    runs = (pieces[start:end] for start, end in combinations(range(len(pieces) + 1), 2))
    phrases = [
        " ".join(run)
        for run in sorted(runs, key=len, reverse=True)
        if not {run[0].lower(), run[-1].lower()} & _SMALL_WORDS
    ]
    uses: Counter[str] = Counter()
    if phrases:
        # Longer phrases come first, so "the dragon turtle" is not also "the dragon".
        pattern = rf"\b(the )?({'|'.join(map(re.escape, phrases))})(?![\w-])"
        for article, phrase in re.findall(pattern, text, re.IGNORECASE):
            if article or phrase[0].isupper():
                uses[f"the {phrase}" if article else phrase] += 1
    subjects = Counter(
        f"the {subject}"
        for subject in _SUBJECT.findall(text)
        if subject.split()[-1] not in _NOT_THE_MONSTER and not re.search("['’]s", subject)
    )
    if not uses:
        uses = Counter({subject: count for subject, count in subjects.items() if count > 1})
    return uses.most_common(1)[0][0] if uses else usual_short_name(name)
