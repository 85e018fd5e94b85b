"""Tells the designer's words from our English, in a book of another language."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from statblock.model.monster import Monster
from statblock.model.prose import Prose, Run
from statblock.render.options import RenderOptions
from statblock.rules.phases import with_each_phase
from statblock.wording.assembly import lore_lists
from statblock.wording.block import Block, PrintedEntry, Tag
from statblock.wording.compose import printed_lore, word_block
from statblock.wording.phase_voices import phase_voices

ENGLISH = "en"


class MarkedRun(Run, frozen=True, kw_only=True):
    """Words in another language than those around them."""

    language: str


def is_english(language: str) -> bool:
    return language.lower().partition("-")[0] == ENGLISH


def marked_block(monster: Monster, options: RenderOptions) -> Block:
    """Returns the block, which is English but for the marked runs. Its lore is the other way."""

    def with_marks(phase: Monster) -> Monster:
        written = {
            name: getattr(phase, name) for name in ("entries", "sections", "parts", "states")
        }
        return replace(
            phase, **{name: _marked(each, options.language) for name, each in written.items()}
        )

    marked = monster
    if not is_english(options.language):
        phases = tuple(
            replace(each, transition=_marked(each.transition, options.language))
            for each in monster.phases
        )
        marked = with_each_phase(replace(monster, phases=phases), with_marks)
    block = word_block(marked, options.style, options.units)
    return replace(block, lore=marked_lore(monster, options))


def marked_lore(monster: Monster, options: RenderOptions) -> Prose:
    """Returns the lore, with the generated lists above it marked as English."""
    lore = printed_lore(monster, options.style, options.units)
    if is_english(options.language):
        return lore
    voices = phase_voices(monster, options.style, options.units)
    generated = [each for voice in voices for each in lore_lists(voice)]
    return tuple(_marked(each, ENGLISH) if each in generated else each for each in lore)


def language_of(run: Run, language: str) -> str:
    """Returns the run's language in a book of this one, or "" if it is that of its surroundings."""
    if isinstance(run, Tag) and not is_english(language):
        return language if run.part_number is not None and not run.negative else ENGLISH
    return run.language if isinstance(run, MarkedRun) else ""


def name_parts(printed: PrintedEntry) -> tuple[str, str]:
    """Returns the start of an entry's name that the designer wrote, and the generated rest."""
    if printed.entry is None:
        return "", printed.name
    own = printed.entry.name if printed.name.startswith(printed.entry.name) else printed.name
    return own, printed.name.removeprefix(own)


def _marked(value: Any, language: str) -> Any:
    if type(value) is Run:
        return MarkedRun(**asdict(value), language=language)
    if isinstance(value, Struct):
        inside = {name: _marked(each, language) for name, each in asdict(value).items()}
        return replace(value, **inside)
    return tuple(_marked(each, language) for each in value) if type(value) is tuple else value
