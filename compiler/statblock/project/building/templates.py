"""Warns where a theme's template cannot print what the monsters have."""

from collections.abc import Mapping

from statblock.diagnostics import Report, Source, Span
from statblock.project import codes
from statblock.resolve.compilation import Compilation
from statblock.wording.lore import PhaseHeading, PinnedPicture, later_lore, pinned
from statblock.wording.phase_voices import phase_voices


def check_pictures(
    compilation: Compilation, templates: Mapping[str, Source], report: Report
) -> None:
    """Reports pins and pictures of phases, if the theme's prose.html draws pictures without them.

    All else about a boss reaches any template as the sections, lore and tracks that it knows.
    """
    source = templates.get("prose.html")
    if source is None or "placed_pins" in source.text:
        return
    for each in compilation.compiled:
        voices = phase_voices(each.monster)
        headings = (it for it in later_lore(voices, with_maps=True) if isinstance(it, PhaseHeading))
        if isinstance(pinned(voices), PinnedPicture) or any(it.image or it.map for it in headings):
            message = (
                f"This template draws no pins or pictures of phases, which {each.monster.name} has."
            )
            hint = "Copy the macros 'prose' and 'picture' from the built-in prose.html."
            report.add(codes.THEME_LEFT_OUT, Span.of_file(source.path), message, hint)
            return
