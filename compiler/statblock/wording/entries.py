"""An entry's name and text, and the sections that hold entries."""

from collections.abc import Iterator

from msgspec.structs import replace

from statblock.model.base import Style
from statblock.model.english import capitalize, counted_noun, fold, noun_for, title_case
from statblock.model.entry import Entry, Limit, Save
from statblock.model.entry_kinds import SECTION_HEADINGS, SectionKind, standard_section
from statblock.model.outcomes import save_outcomes
from statblock.model.prose import Paragraph, Prose, Text, plain
from statblock.wording import sentences
from statblock.wording.block import PrintedEntry, PrintedSection
from statblock.wording.casting import casting_sentence, spell_line
from statblock.wording.multiattack import multiattack_sentence
from statblock.wording.outcomes import outcome_sentence, without_idle_half
from statblock.wording.riders import after_save, with_rider_in_style
from statblock.wording.statistics import uses_in_lair
from statblock.wording.switches import becomes_sentence
from statblock.wording.terms import in_style
from statblock.wording.triggers import with_trigger
from statblock.wording.voice import Voice, between, ended, say


def entry_prose(voice: Voice, entry: Entry, tagged: bool = False) -> Prose:
    """Returns the sentences of the entry's fields, whose runs carry roles, and then its prose.

    A key on a term of damage is put in words, unless it is to be `tagged` as on the page.
    """
    voice = replace(voice, exported=not tagged)
    lists = tuple(spell_line(voice, spells) for spells in entry.spell_lists)
    runs_on = entry.prose and entry.prose[0].kind == "text" and not lists
    closing, rest = (entry.prose[0].runs, entry.prose[1:]) if runs_on else ((), entry.prose)
    first, *others = _paragraphs(voice, entry, closing)
    prose = [*map(Paragraph, others), *lists, *rest]
    said = bool(first or prose or entry.intro or entry.response)
    if becomes := becomes_sentence(voice, entry.becomes, afterwards=said):
        # After a roll, it would read as part of the last outcome.
        if prose or entry.any_attack or entry.any_save:
            prose.append(Paragraph(becomes))
        else:
            first = between(" ", (ended(first), becomes))
    first = between(" ", (entry.intro, with_trigger(voice, entry, first)))
    return (Paragraph(first), *prose) if first else tuple(prose)


def _paragraphs(voice: Voice, entry: Entry, closing: Text) -> list[Text]:
    """Returns the rolls' sentences and the designer's first paragraph. The first may be empty."""
    attack, save = entry.any_attack, entry.any_save
    opening = multiattack_sentence(voice, entry.multiattack)
    casting = entry.spellcasting and casting_sentence(voice, entry.spellcasting, entry.spell_lists)
    closing = in_style(voice, closing) if attack or save else closing
    misses: Text = ()
    if attack:
        opening = between(" ", (opening, sentences.attack_sentences(voice, attack, entry.hit)))
        miss = outcome_sentence(voice, "miss", without_idle_half(entry.miss, [entry.hit]))
        misses = between(" ", (miss, outcome_sentence(voice, "hit or miss", entry.hit_or_miss)))
    if save:
        throw = sentences.save_sentences(voice, save, _struck(entry, save, bool(misses)))
        opening = between(" ", (opening, misses, throw, casting or ()))
        return after_save(voice, opening, save, closing)
    if misses:
        *before, last = with_rider_in_style(voice, opening)
        return [*before, between(" ", (last, misses, casting or ())), *filter(None, [closing])]
    whole = between(" ", (opening, casting or (), closing))
    return with_rider_in_style(voice, whole) if attack else [whole]


def _struck(entry: Entry, save: Save, after_a_miss: bool) -> Text:
    """Returns who makes a save that a hit calls for, unless the hit has just said so."""
    if entry.hit is None:
        return ()
    if after_a_miss:
        return say("On a hit, the target")
    # A save of only a failure and a success keeps the lead that it was released with.
    is_staged = save_outcomes(save).keys() - {"failure", "success"}
    announced = plain(entry.hit.words).rstrip(".").endswith("the following effect")
    return () if is_staged and announced else say("The target")


def entry_name(entry: Entry, name: str = "", style: Style = "2014") -> str:
    """Returns the entry's name, or this other one, with its limit."""
    name = name or entry.name
    return f"{name} ({limit_words(entry.limit, style)})".strip() if entry.limit else name


def limit_words(limit: Limit, style: Style = "2014") -> str:
    words = []
    if limit.recharge:
        words.append(f"Recharge {limit.recharge}{'–6' if limit.recharge < 6 else ''}")
    if limit.rest:
        verb = "Recharge" if style == "2024" else "Recharges"
        words.append(f"{verb} after a {title_case(limit.rest)} Rest")
    if limit.uses:
        period = title_case(limit.per)
        in_lair = f", or {limit.lair_uses}/{period} in Lair" if limit.lair_uses else ""
        words.append(f"{limit.uses}/{period}{' Each' if limit.each else ''}{in_lair}")
    if limit.cost:
        words.append(f"Costs {limit.cost} {noun_for(limit.cost, 'Action')}")
    return ", ".join(words)


def entry_sections(voice: Voice) -> Iterator[PrintedSection]:
    """Yields, in printing order, each section with an entry or the designer's introduction."""
    monster = voice.monster
    declared = {fold(section.heading): section.introduction for section in monster.sections}
    for kind, standard in SECTION_HEADINGS.items():
        entries = [entry for entry in monster.entries if entry.section == kind]
        headings = [standard]
        if kind == "entry":
            own = [each.heading for each in monster.sections if not standard_section(each.heading)]
            headings = [*own, *(entry.heading for entry in entries)]
        for name, heading in {fold(each): each for each in headings}.items():
            inside = [entry for entry in entries if kind != "entry" or fold(entry.heading) == name]
            if inside or declared.get(name):
                yield PrintedSection(
                    kind,
                    heading,
                    declared[name] if name in declared else _introduction(voice, kind),
                    tuple(_printed(voice, each) for each in inside),
                )


def _printed(voice: Voice, entry: Entry) -> PrintedEntry:
    name = entry_name(entry, style=voice.style)
    prose = entry_prose(voice, entry, tagged=not voice.exported)
    return PrintedEntry(name, prose, voice.tags(entry.key), entry=entry)


def _introduction(voice: Voice, kind: SectionKind) -> Prose:
    it, legendary, in_lair = voice.it, voice.monster.legendary_uses, uses_in_lair(voice)
    its, can = voice.pronoun.possessive, capitalize(voice.does("can"))
    if kind == "legendary action" and voice.modern:
        words = (
            f"Legendary Action Uses: {legendary.uses}{in_lair}. When another creature’s turn ends, "
            f"{it} can spend a use on one of these actions. "
            f"Spent uses return as {its} own turn starts."
        )
    elif kind == "legendary action":
        words = (
            f"{voice.subject} can take {counted_noun(legendary.uses, 'legendary action')}"
            f"{in_lair} a round from the options below. {can} use only one option at a time, "
            f"and only at the end of another creature’s turn. {capitalize(voice.does('regains'))} "
            f"spent legendary actions at the start of {its} turn."
        )
    elif kind == "mythic action":
        words = f"While {it}’s mythic trait is active, these options join {its} legendary actions."
    elif kind == "lair action":
        words = (
            f"In {its} lair, {it} causes one of these effects on {voice.term('initiative')} "
            f"count 20, after any creature with that count. {can}’t repeat the effect of the "
            "round before."
        )
    elif kind == "regional effect":
        words = f"The land around {it}’s lair shows these signs of {its} presence."
    else:
        return ()
    return (Paragraph(say(words)),)
