"""Warns where a theme's template cannot print what the monsters have."""

from collections.abc import Mapping

from statblock.diagnostics import Report, Source, Span
from statblock.project import codes
from statblock.resolve.compilation import Compilation
from statblock.rules.phases import every_phase
from statblock.wording.lore import PhaseHeading, PinnedPicture, later_lore, pinned
from statblock.wording.phase_voices import phase_voices
from statblock.wording.references import stories_of

_HOW_TO_MEND = "Copy the macros of the built-in prose.html."


def check_pictures(
    compilation: Compilation, templates: Mapping[str, Source], report: Report
) -> None:
    """Reports pins, placed pictures and those of phases, if the theme's prose.html knows none.

    All else about a boss reaches any template as the sections, lore and tracks that it knows.
    """
    source = templates.get("prose.html")
    if source is None:
        return
    if "in_groups" not in source.text and _places_a_picture(compilation):
        message = "This template prints only the caption of a picture in lore or a chapter."
        report.add(codes.THEME_LEFT_OUT, Span.of_file(source.path), message, _HOW_TO_MEND)
    if "placed_pins" in source.text:
        return
    for each in compilation.compiled:
        voices = phase_voices(each.monster)
        headings = (it for it in later_lore(voices, with_maps=True) if isinstance(it, PhaseHeading))
        if isinstance(pinned(voices), PinnedPicture) or any(it.image or it.map for it in headings):
            message = (
                f"This template draws no pins or pictures of phases, which {each.monster.name} has."
            )
            report.add(codes.THEME_LEFT_OUT, Span.of_file(source.path), message, _HOW_TO_MEND)
            return


def _places_a_picture(compilation: Compilation) -> bool:
    prose = [stories_of(it) for each in compilation.compiled for it in every_phase(each.monster)]
    prose += (each.book.prose() for each in compilation.books)
    prose += (each.encounter.prose for each in compilation.encounters)
    return any(paragraph.figure for each in prose for paragraph in each)
