"""An entry's attack, damage and saves: from its fields, and failing those from its words."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from statblock.model.base import Ability
from statblock.model.dice import format_dice
from statblock.model.english import fold
from statblock.model.entry import Attack, Entry, Outcome, Save, WordedAttack, WordedSave
from statblock.model.outcomes import attack_outcomes, save_outcomes
from statblock.model.prose import plain, plain_prose
from statblock.phrases.attacks import AttackPhrase, find_attacks
from statblock.phrases.damage import DamagePhrase, damage_at, find_damage
from statblock.phrases.dice import RollPhrase, ascii_signs
from statblock.phrases.distances import AreaPhrase, find_area
from statblock.phrases.matching import compiled
from statblock.phrases.saves import DcPhrase, failure_damage_start, find_dcs, says_half

Terms = tuple[DamagePhrase, ...]
Unread = Literal["attack bonus", "save DC", "damage"]

_MOST_SAVES = 50


class SaveEffect(Struct, frozen=True):
    ability: Ability
    dc: int
    damage: Terms
    """On a failure, or on the first."""
    half: bool
    """Whether a success takes half of that."""
    area: AreaPhrase | None
    damage_on_success: Terms = ()


def makes_attack_roll(entry: Entry) -> bool:
    """Returns whether the entry has an attack, as a field or under a standard label in prose."""
    in_prose = find_attacks(plain_prose(entry.prose))
    return bool(entry.any_attack) or any(attack.standard for attack in in_prose)


class EntryView:
    """One entry as phrases, the same in either style and whether it has fields or only prose.

    `words` is what the designer wrote, folded, with a line for each paragraph. What a field holds
    is not in it, but has a place there, so that the words before and after it can be read.
    The trigger is kept apart, since it tells what others do. Where words stand for a number, the
    attack, the DC or the damage is left out, and `worded` names it.
    """

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.words = f"{fold(plain(entry.intro))} " if entry.intro else ""
        self._attack: AttackPhrase | None = None
        self._dcs: list[DcPhrase] = []
        self._outcomes: dict[str, Terms] = {}
        self.trigger = fold(plain(entry.trigger))
        self.worded: list[Unread] = []
        self.spans: dict[str, range] = {}
        """Where each outcome stands in `words`, by the name of its field."""
        if entry.response:
            self._add_outcome("response", entry.response)
        if attack := entry.any_attack:
            self._add_attack(attack)
        if save := entry.any_save:
            self._add_save(save)
        if entry.spellcasting:
            self._dcs.append(DcPhrase(*self._here(), entry.spellcasting.dc, "spell"))
        self.words += "\n".join(map(fold, plain_prose(entry.prose).split("\n")))
        self.line = self.words.replace("\n", " ")
        """The words as one line, in which every phrase has the same place."""

    def _here(self) -> tuple[int, int]:
        return len(self.words), len(self.words)

    def _add_attack(self, attack: Attack) -> None:
        start = len(self.words)
        self.words += fold(f"{plain(attack.note)} {plain(attack.target)}") + ". "
        if isinstance(attack, WordedAttack):
            self.worded.append("attack bonus")
        else:
            numbers = (attack.kind, attack.bonus, attack.spell, attack.reach, attack.range)
            self._attack = AttackPhrase(start, len(self.words), *numbers)
        for field, outcome in attack_outcomes(self.entry).items():
            self._add_outcome(field, outcome)

    def _add_save(self, save: Save) -> None:
        self.words += fold(plain(save.target))
        if isinstance(save, WordedSave):
            self.worded.append("save DC")
        else:
            self._dcs.append(DcPhrase(*self._here(), save.dc, "save", save.ability))
        self.words += ". "
        for field, outcome in save_outcomes(save).items():
            self._add_outcome(field, outcome)

    def _add_outcome(self, field: str, outcome: Outcome) -> None:
        start = len(self.words)
        # A response is read as an entry's prose is, from its first word.
        self.words += "" if field == "response" else f"{field}: "
        if outcome.worded_damage:
            self.worded.append("damage")
        terms: list[DamagePhrase] = []
        for term in outcome.damage:
            self.words += " plus " if terms else ""
            roll, kind = term.roll, term.type.lower()
            formula = ascii_signs(format_dice(roll)) if roll.dice else str(roll.average)
            amount = RollPhrase(*self._here(), formula, roll.average, roll.dice, roll.bonus)
            terms.append(DamagePhrase(*self._here(), amount, kind, outcome=field, key=term.key))
        self._outcomes[field] = tuple(terms)
        words = fold(plain(outcome.words)).removesuffix(".")
        self.words += f" {words}. " if terms and words[:1].isalnum() else f"{words}. "
        self.spans[field] = range(start, len(self.words))

    def damage_of(self, field: str) -> Terms:
        """Returns the terms that the field of this name begins with, such as "miss"."""
        return self._outcomes.get(field, ())

    @cached_property
    def attack(self) -> AttackPhrase | None:
        """The attack roll, if its bonus is a number."""
        if self.entry.worded_attack:
            return None
        return self._attack or next(find_attacks(self.line), None)

    @cached_property
    def damage(self) -> list[DamagePhrase]:
        """Every amount of damage, in order, whoever takes it."""
        held = (term for terms in self._outcomes.values() for term in terms)
        return sorted([*held, *find_damage(self.line)], key=lambda term: term.start)

    @cached_property
    def dcs(self) -> list[DcPhrase]:
        """Every DC, in order, whatever its purpose."""
        return sorted([*self._dcs, *find_dcs(self.line)], key=lambda dc: dc.start)

    @cached_property
    def halves(self) -> bool:
        """Whether anything in the entry halves damage."""
        save = self.entry.any_save
        return bool(save and save.success and save.success.half) or says_half(self.line)

    @property
    def hit_damage(self) -> Terms:
        """The standard damage that a hit begins with."""
        labels = compiled("hit: ").finditer(self.words)
        found = (tuple(damage_at(self.words, label.end())) for label in labels)
        return self._outcomes.get("hit") or next(filter(None, found), ())

    @property
    def saves(self) -> list[SaveEffect]:
        """The saving throws whose ability is named, one for each ability and DC."""
        save, effects = self.entry.save, dict[tuple[Ability, int], SaveEffect]()
        if save and (damage := self.damage_of("failure" if save.failure else "first failure")):
            success = save.success or Outcome()
            half = success.half or says_half(plain(success.words), strict=True)
            area, lesser = find_area(self.words), self._outcomes.get("success", ())
            effects[save.ability, save.dc] = SaveEffect(
                save.ability, save.dc, damage, half, area, lesser
            )
        named = [(dc.ability, dc) for dc in self.dcs if dc.ability]
        ends = [*(dc.start for _, dc in named[1:]), len(self.words)]
        for (ability, dc), end in zip(named[:_MOST_SAVES], ends, strict=False):
            words = self.words[:end]
            start = failure_damage_start(words, dc)
            if start is None and dc in self._dcs:
                lead = compiled(r"[^:]{0,400}failure: [\w ]{1,30} takes ").match(words, dc.end)
                start = lead.end() if lead else None
            damage = tuple(damage_at(words, start)) if start else ()
            half = self.halves if dc in self._dcs else says_half(words[dc.end :], strict=True)
            # Each of several options has its own area, in the paragraph that calls for the save.
            own = words[: dc.start].rpartition("\n")[2] + words[dc.end :].partition("\n")[0]
            area = find_area(own if len(named) > 1 else self.words)
            effects.setdefault((ability, dc.dc), SaveEffect(ability, dc.dc, damage, half, area))
        return list(effects.values())
