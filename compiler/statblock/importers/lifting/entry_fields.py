"""Lifts triggers, attacks, saves, Multiattacks and spell lists into fields, in either style."""

import re
from collections.abc import Iterator

from statblock.importers.lifting.candidate import Candidate, field_rows, without_keys
from statblock.importers.lifting.facts import Facts
from statblock.importers.lifting.outcomes import (
    AFTER_LABEL,
    Labelled,
    cut_at_labels,
    opening_damage,
    outcome_rows,
)
from statblock.importers.lifting.prose import (
    as_words,
    escaped,
    prose_lines,
    with_formulas,
)
from statblock.importers.lifting.worded import with_number_for_bonus, with_number_for_dc
from statblock.model.base import Ability, Style
from statblock.model.english import capitalize
from statblock.model.entry import Step
from statblock.model.fields import ATTACK_OUTCOMES, ENTRY, SAVE_OUTCOMES
from statblock.model.vocabulary import ABILITY_SPELLINGS
from statblock.phrases.attacks import KIND, AttackLine, find_attack_line
from statblock.phrases.routines import find_routines
from statblock.phrases.saves import ABILITY, find_dcs, find_save_line
from statblock.rules.entries import base_name, entries_called
from statblock.syntax.labels import known_label

_EMPHASIZED_LABEL = re.compile(
    rf"\*{{1,3}}((?:{KIND} [\w ]{{6,16}}|Hit|Failure|Success|{ABILITY} Saving Throw)[:.]?)"
    r" ?\*{1,3}",
    re.IGNORECASE,
)
_TRIGGER = re.compile(
    rf"\*{{0,3}}Trigger{AFTER_LABEL}(?P<trigger>[^\n]+?)\s(?P<stars>\*{{0,3}})Response"
    rf"(?P<end>\*{{0,3}} ?[-–—]{{1,2}}(?:\*{{1,3}}(?= ))? ?|{AFTER_LABEL})(?=\S)"
)
_ANNOUNCES_A_SAVE = re.compile(rf"([^\n]+? the following effect)\.\s(?={ABILITY} Saving Throw:)")
_FIRST_FAILURE = re.compile(rf"\*{{0,3}}First Failure{AFTER_LABEL}|Failure:")
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?= [A-Z*]|$)|(?=\n)|$")
_NEW_SENTENCE = re.compile(r"\. (?=[A-Z])")
_NOUN_PHRASE = re.compile(r"(each|every|the|that|any|an?|one|all) ")
_LEADS_INTO_A_CLAUSE = re.compile(r"\b(which|who|that|and|but|then|or)$")
_MENTAL: tuple[Ability, ...] = ("cha", "int", "wis")
_SPELL_LINE = re.compile(r"(?:- )?\**(?P<label>[^:*]{3,40}):?\**:?\** ?(?P<spells>\S.*)")
_ITALICS = re.compile(r"(?<![\w\\*])\*(?=\S)([^*]{1,400})(?<!\\)\*")
_MODERN_SPELLS = re.compile(
    r"(?im)^[^\w\n]*level [0-9]|a level [0-9]|one of (?:these|the following) spells"
)
_CASTING = re.compile(
    r"(?:(?P<level>[0-9]{1,2})(?:\w\w-level)? spellcaster"
    r"(?: who uses|\. Its spellcasting ability is)|innate spellcasting ability is"
    r"|spells(?: innately)?,?(?: (?P<first>[^.:]{1,200}) and)? using) "
    r"(?P<ability>\w+)(?: as the spellcasting ability)? \(spell save DC (?P<dc>[0-9]{1,2}), "
    r"(?P<attack>[+][0-9]{1,2}) to hit with spell attacks\)"
    r"(?:\. It can innately cast the following spells)?(?:, (?P<note>[^.:]{1,200}))?"
    r"(?:\. [^.:]{1,80} (?:has these|has the following|casts) (?P<caster>[\w ]{1,40}) spells)?"
)


def field_candidates(text: str, facts: Facts) -> Iterator[Candidate]:
    """Yields each way of writing an entry's text with fields, the most derived first."""
    bare = with_plain_labels(text)
    yield from _trigger_candidates(bare, facts) if facts.style == "2024" else ()
    yield from attack_candidates(bare, facts)
    yield from _spell_candidates(bare, facts)
    yield from _multiattack_candidates(bare, facts)
    yield from _save_candidates(bare, facts)


def with_plain_labels(text: str) -> str:
    return _EMPHASIZED_LABEL.sub(r"\1", text)


def _first_sentence(text: str) -> tuple[str, str]:
    end = _SENTENCE_END.search(text)
    assert end is not None
    return text[: end.start()], text[end.end() :].lstrip(" ")


def _attack_abilities(
    attack: AttackLine, facts: Facts, effect: str
) -> tuple[Ability | None, Ability | None]:
    """Returns the ability behind the attack bonus, and the one behind the damage."""
    bodily: tuple[Ability, ...] = ("dex", "str") if attack.kind == "ranged" else ("str", "dex")
    mental = sorted(_MENTAL, key=lambda each: -facts.modifiers[each])
    magical = [facts.casts_with, *mental] if facts.casts_with else mental
    likely = magical if attack.means == "spell" else bodily
    to_hit = next(iter(facts.giving(attack.bonus, likely)), None)
    to_hit = to_hit or facts.explaining(attack.bonus, facts.casts_with)
    damage_bonus = next((term.roll.bonus for term in opening_damage(effect)), 0)
    adding = (each for each in (to_hit, *likely) if each and facts.modifiers[each] == damage_bonus)
    return to_hit, next(adding, to_hit) if damage_bonus else to_hit


def _intro_rows(intro: str, facts: Facts, whole: str, label: str) -> list[str]:
    if not intro.strip():
        return []
    words = with_formulas(intro, facts, whole=whole)
    return field_rows(label, words if label == "intro" else as_words(words))


def _trigger_candidates(text: str, facts: Facts) -> Iterator[Candidate]:
    """Yields the trigger as a field, with the attack or the save in the response if it has one."""
    found = _TRIGGER.match(text)
    if found is None:
        return
    head = field_rows("trigger", with_formulas(found["trigger"], facts, whole=text))
    # The label's emphasis may run on: "*Response—Wisdom Saving Throw:*".
    still_open = "" if "*" in found["end"] else found["stars"]
    response = with_plain_labels(still_open + text[found.end() :])
    for body in (
        *attack_candidates(response, facts, "response"),
        *_save_candidates(response, facts, "response"),
    ):
        yield Candidate((*head, *body.rows), body.kind, "2024")
    words, newline, rest = response.partition("\n")
    for rows in outcome_rows([("response", words)], newline + rest, facts, None, text):
        yield Candidate((*head, *rows), "trigger", "2024")


def attack_candidates(text: str, facts: Facts, lead: str = "intro") -> Iterator[Candidate]:
    """`lead` is the field for any words before the attack."""
    source, worded = text, ""
    attack = find_attack_line(text[:1000])
    if attack is None and "Attack" in text:
        text, worded = with_number_for_bonus(text)
        attack = find_attack_line(text[:1000]) if worded else None
    if attack is None or "\n" in text[: attack.start]:
        return
    effect, rest = _first_sentence(text[attack.end :])
    to_hit, adds = (None, None) if worded else _attack_abilities(attack, facts, effect)
    spell = attack.means == "spell" if attack.means else to_hit in _MENTAL or "spell" in worded
    value = worded or to_hit or f"{attack.bonus:+}"
    value += f" {with_formulas(attack.note, facts)}" if attack.note else ""
    value += f", reach {attack.reach} ft." if attack.reach else ""
    if attack.range:
        value += f"{' or' if attack.reach else ','} range {attack.range} ft."
    if attack.target and attack.target.lower() != "one target":
        value += f", {with_formulas(attack.target, facts)}"
    head = _intro_rows(text[: attack.start].strip(), facts, text, lead)
    head += field_rows(f"{attack.kind} spell" if spell else attack.kind, value)
    # Some transcriptions lose the label.
    label = "Hit: " if attack.target is None else ""
    hit = text[attack.end :]
    expected = source.removesuffix(hit) + label + hit
    labelled = cut_at_labels(hit, "hit", ATTACK_OUTCOMES)
    kind = "attack" if to_hit else "stated attack"
    style: Style = "2014" if attack.means else "2024"
    if announced := _ANNOUNCES_A_SAVE.match(hit):
        struck = next(outcome_rows([("hit", announced[1])], "", facts, adds, text))
        for save in _save_candidates(hit[announced.end() :], facts):
            yield Candidate((*head, *struck, *save.rows), kind, style, expected)
    several = [labelled] if len(labelled[0]) > 1 else []
    for cut in (*several, ([("hit", effect)], rest)):
        for rows in outcome_rows(*cut, facts, adds, text):
            yield Candidate((*head, *rows), kind, style, expected)


def _save_candidates(text: str, facts: Facts, lead: str = "intro") -> Iterator[Candidate]:
    if "aving " not in text:
        return
    label = _FIRST_FAILURE.search(text)
    first = "first failure" if label and "First" in label[0] else "failure"
    if label and first != "failure":
        text = f"{text[: label.start()]}Failure: {text[label.end() :]}"
    save, worded = find_save_line(text), ""
    if save is None and ("against" in text or "equals" in text):
        text, worded = with_number_for_dc(text)
        save = find_save_line(text) if worded else None
    if save is None:
        return
    if save.style == "2024":
        intro, target = text[: save.start], save.target
        cuts = _modern_outcomes(text[save.end :], first, facts)
    else:
        start = max((each.end() for each in _NEW_SENTENCE.finditer(text, 0, save.start)), default=0)
        intro, target = text[:start], text[start].lower() + text[start + 1 : save.start]
        # A clause before the target would not survive a change of style.
        if not _NOUN_PHRASE.match(target) or _LEADS_INTO_A_CLAUSE.search(target[-12:]):
            return
        failure, rest = _first_sentence(text[save.end :])
        if save.halved and failure:
            return
        halves = [("failure", save.halved), ("success", "Half damage")]
        cuts = [(halves if save.halved else [("failure", failure)], rest)]
    if "\n" in intro:
        return
    dc = next((each for each in find_dcs(text) if each.start >= save.start), None)
    value = f"{save.ability}, dc {worded or (dc and facts.dc_ability(dc, text)) or save.dc}"
    value += f", {with_formulas(target, facts)}" if target and target != "the target" else ""
    head = _intro_rows(intro, facts, text, lead) + field_rows("save", value)
    for cut in cuts:
        for rows in outcome_rows(*cut, facts, None, text):
            yield Candidate((*head, *rows), "save", save.style)


def _modern_outcomes(text: str, first: str, facts: Facts) -> list[tuple[Labelled, str]]:
    """Returns each way to cut what follows a save's first label into outcomes and prose."""
    every = cut_at_labels(text, first, SAVE_OUTCOMES)
    cuts = [every] if any(name not in ("failure", "success") for name, _ in every[0]) else []
    failure, labelled, rest = text.partition(" Success: ")
    if not labelled or failure.endswith(" or") or "\n" in failure:
        labelled, rest = "", text
    last, rest = _last_outcome(rest, facts, bool(labelled))
    usual = [(first, failure.removesuffix(".")), ("success", last)] if labelled else [(first, last)]
    return [*cuts, (usual, rest)]


def _last_outcome(text: str, facts: Facts, is_success: bool) -> tuple[str, str]:
    """Splits the outcome from the prose. It keeps any sentences that would print apart from it."""
    first, rest = _first_sentence(text)
    line, newline, others = text.partition("\n")
    apart = is_success or rest.startswith(f"{capitalize(facts.called)} ")
    if apart and rest[:1].strip() and ":" not in line and not first.startswith("Half damage"):
        return line.removesuffix("."), newline + others
    return first, rest


def _multiattack_candidates(text: str, facts: Facts) -> Iterator[Candidate]:
    phrase = find_routines(text)
    if phrase is None:
        return
    routines = [[_step_source(step, facts) for step in steps] for steps in phrase.routines]
    if all(map(all, routines)):
        value = ", or ".join(map(" + ".join, routines))
        rest = prose_lines(with_formulas(text[phrase.end :], facts, whole=text))
        yield Candidate((*field_rows("attacks", value), *rest), "multiattack")


def _step_source(step: Step, facts: Facts) -> str:
    """Returns the step as source, or nothing if it names none of the monster's entries."""
    found = entries_called(step.entry, facts.named_entries)
    if not found:
        return ""
    name = base_name(found[0].name)
    name = f'"{name}"' if re.search(r"^[0-9]|[+,]| per | or ", name) else name
    value = f"{step.times} {name}" if step.times > 1 else name
    value += f" per {step.per}" if step.per else ""
    return f"{value} (max {step.most})" if step.most else value


def _spell_candidates(text: str, facts: Facts) -> Iterator[Candidate]:
    """Yields the lists as fields, under `spellcasting` or with the book's sentence as `intro`."""
    lines = text.split("\n")
    intro = "" if _spell_list(lines[0]) else lines.pop(0)
    lists: list[str] = []
    while lines and (rows := _spell_list(lines[0])):
        lists += rows
        del lines[0]
    if not lists:
        return
    body = (*lists, *prose_lines(with_formulas("\n".join(lines), facts, whole=text)))
    style: Style = "2024" if _MODERN_SPELLS.search(text) else "2014"
    if stock := _CASTING.search(intro):
        casting = field_rows("spellcasting", _casting(stock, facts))
        yield Candidate((*casting, *body), "spells", style)
    opening = field_rows("intro", with_formulas(intro, facts)) if intro else []
    yield Candidate((*opening, *body), "spells", style)


def _spell_list(line: str) -> list[str]:
    match = _SPELL_LINE.match(line)
    label = known_label(match["label"].strip(), ENTRY) if match and ":" in line else None
    if match is None or label is None or label.spells is None:
        return []
    # The compiler sets spells in italics itself.
    spells = escaped(_ITALICS.sub(r"\1", match["spells"])).removesuffix(".")
    return field_rows(match["label"].strip(), without_keys(spells))


def _casting(match: re.Match[str], facts: Facts) -> str:
    ability = ABILITY_SPELLINGS.get(match["ability"].lower())
    value = ability or match["ability"]
    caster = (match["caster"] or "").lower()
    value += f", level {match['level']} {caster}".rstrip() if match["level"] else ""
    value += "" if ability in facts.giving(int(match["dc"]) - 8) else f", dc {match['dc']}"
    value += "" if ability in facts.giving(int(match["attack"])) else f", {match['attack']}"
    note = match["first"] or match["note"]
    return f"{value}, {escaped(note)}" if note else value
