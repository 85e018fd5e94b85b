"""The sentence that opens a Spellcasting entry, and its lists of spells."""

from msgspec.structs import replace

from statblock.model.english import capitalize, noun_for, ordinal, signed
from statblock.model.entry import Spellcasting, SpellList
from statblock.model.prose import Paragraph, Run, Text, plain
from statblock.model.vocabulary import ABILITIES
from statblock.wording.block import RoleRun
from statblock.wording.voice import Voice, between, say


def casting_sentence(voice: Voice, casting: Spellcasting, lists: tuple[SpellList, ...]) -> Text:
    dc = RoleRun(f"DC {casting.dc}", role="dc", value=casting.dc)
    to_hit = RoleRun(signed(casting.attack), role="to-hit", value=casting.attack)
    numbers = say("(spell save ", dc, ", ", to_hit, " to hit with spell attacks)")
    if voice.first_release:
        return _as_first_released(voice, casting, numbers, bool(lists))
    ability = ABILITIES[casting.ability]
    note = say(", ", casting.note) if casting.note else ()
    its = voice.pronoun.possessive
    if casting.level is not None:
        caster = _caster(voice, casting.level)
        opening = say(f"{caster}. {capitalize(its)} spellcasting ability is {ability} ")
        spells = f"{voice.term(casting.caster)} spells".strip()
        listing = f" {voice.subject} has the following {spells} prepared:"
        casts = f" {capitalize(voice.does('casts'))} {spells}."
        closing = listing if lists else casts if casting.caster else ""
        return say(opening, numbers, note, ".", closing)
    if not voice.modern:
        opening = say(f"{voice.subject}’s innate spellcasting ability is {ability} ", numbers)
        can = capitalize(voice.does("can"))
        listing = f". {can} innately cast the following spells" if lists else ""
        return say(opening, listing, note, ":" if lists else ".")
    using = say(f"using {ability} as the spellcasting ability ", numbers)
    # "Requiring no components" pairs with "using". Any other note follows it.
    pairs = plain(casting.note).partition(" ")[0].endswith("ing")
    means = say(casting.note, " and ", using) if pairs else say(using, note)
    which = "one of the following spells" if lists else f"{its} spells"
    return say(f"{voice.subject} casts {which}, ", means, ":" if lists else ".")


def _caster(voice: Voice, level: int) -> str:
    words = f"level {level}" if voice.modern else f"{ordinal(level)}-level"
    article = "an" if words.startswith(("8", "11", "18")) else "a"
    return f"{voice.subject} is {article} {words} spellcaster"


def _as_first_released(voice: Voice, casting: Spellcasting, numbers: Text, lists: bool) -> Text:
    note = say(", ", casting.note) if casting.note else ()
    ability = say(f"{ABILITIES[casting.ability]} ", numbers, note)
    spells = f"{voice.term(casting.caster)} spells".strip()
    if casting.level is None:
        which = "one of these spells" if voice.modern else "these spells innately"
        which = which if lists else "its spells"
        return say(f"{voice.subject} casts {which} using ", ability, ":" if lists else ".")
    opening = say(f"{_caster(voice, casting.level)} who uses ", ability, ".")
    if lists:
        return say(opening, f" It has these {spells} ready:")
    return say(opening, f" It casts {spells}.") if casting.caster else opening


def spell_line(voice: Voice, spells: SpellList) -> Paragraph:
    label = Run(f"{_list_label(voice, spells)}:", bold=voice.modern)
    names = between(", ", (_spell(voice, spell) for spell in spells.spells))
    return Paragraph(say(label, " ", names), "line")


def _list_label(voice: Voice, spells: SpellList) -> str:
    if spells.level == 0:
        return "Cantrips (At Will)" if voice.modern else "Cantrips (at will)"
    if spells.level is not None:
        level = f"Level {spells.level}" if voice.modern else f"{ordinal(spells.level)} level"
        if spells.slots is None:
            return level
        return f"{level} ({spells.slots} {voice.term(noun_for(spells.slots, 'slot'))})"
    if spells.uses is not None:
        return voice.term(f"{spells.uses}/{spells.per}{' each' if spells.each else ''}")
    return "At Will" if voice.modern else "At will"


def _spell(voice: Voice, spell: Text) -> Text:
    """Sets the name in italics, but not a note or a footnote's star after it."""
    if not spell:
        return spell
    first = spell[0]
    name = first.text.partition(" (")[0].rstrip("*†")
    styled = replace(first, text=voice.title(name), italic=True)
    return say(styled, replace(first, text=first.text[len(name) :]), spell[1:])
