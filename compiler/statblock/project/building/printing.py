"""Warns of coarse and cropped pictures, and of all that breaks a printer's rules."""

from collections.abc import Collection, Iterator, Mapping

from statblock.diagnostics import Report, Span
from statblock.diagnostics.suggest import shorten
from statblock.model.picture import pictures_in
from statblock.model.slug import slug
from statblock.project import codes
from statblock.project.building.making import Made
from statblock.project.building.plan import declarations
from statblock.render import printers
from statblock.render.options import RenderOptions
from statblock.render.outputs import Output
from statblock.render.paper import INCH
from statblock.render.pictures import UNNOTICED_CROP, Crop, checksum
from statblock.render.print_proof import stray_text
from statblock.resolve.compilation import Compilation, Compiled, CompiledBook, CompiledEncounter

# In pixels an inch. So only a picture that is enlarged falls short on a screen.
_AT_ITS_OWN_SIZE, _COARSEST_ON_A_SCREEN = 96, 90
_MOST_PAGES_NAMED = 5


def check_resolution(
    coarsest: Mapping[str, tuple[float, float]],
    compilation: Compilation,
    options: RenderOptions,
    report: Report,
) -> None:
    """Reports each picture that is too coarse, at the lines that place it."""
    least = options.pixels_an_inch if options.for_print else _COARSEST_ON_A_SCREEN
    coarse = {name: found for name, found in coarsest.items() if round(found[0]) < least}
    for name, key, where in _placed(coarse, compilation):
        report.add(codes.COARSE_PICTURE, where, *_too_coarse(name, *coarse[key], least, options))


def check_cropping(crops: Mapping[str, Crop], compilation: Compilation, report: Report) -> None:
    """Reports each picture that loses much of itself to fill its place."""
    noticed = {key: crop for key, crop in crops.items() if crop.share > UNNOTICED_CROP}
    for name, key, where in _placed(noticed, compilation):
        crop = noticed[key]
        message = f"'{name}' loses {crop.share:.0%} of its {crop.of} to fill its place."
        hint = (
            f"To choose what is lost, crop it to the shape of {crop.width:.1f} by "
            f"{crop.height:.1f} inches. 'place: wide' prints all of it."
        )
        report.add(codes.CROPPED_PICTURE, where, message, hint)


def _placed(keys: Collection[str], compilation: Compilation) -> Iterator[tuple[str, str, Span]]:
    """Yields the name, the checksum and the line of each picture that has one of the checksums."""
    declared: list[tuple[Compiled | CompiledBook | CompiledEncounter, object]] = [
        *((each, each.book) for each in compilation.books),
        *((each, each.monster) for each in compilation.compiled),
        *((each, (each.encounter.map, each.encounter.prose)) for each in compilation.encounters),
    ]
    for each, printed in declared if keys else ():
        for name, key in dict.fromkeys((it.name, checksum(it.data)) for it in pictures_in(printed)):
            if key in keys:
                lines = (
                    it.where for it in each.mentions if (it.kind, it.name) == ("picture", name)
                )
                yield name, key, next(lines, each.declared_at)


def _too_coarse(
    name: str, fineness: float, inches: float, least: int, options: RenderOptions
) -> tuple[str, str]:
    sheet, wants = options.sheet, "Lulu asks for" if options.for_print else "a screen needs"
    message = (
        f"'{name}' prints {inches:.1f} inches wide, at {fineness:.0f} pixels an inch, "
        f"and {wants} {least}."
    )
    pixels = round(inches * fineness)
    # A larger copy of one that prints at its own size would print larger too.
    if round(fineness * sheet.scale) == _AT_ITS_OWN_SIZE:
        inches = max(inches, sheet.column_width * sheet.scale / INCH)
    wanted = round(inches * least)
    return message, f"Use a copy that is at least {wanted:,} pixels wide. This one has {pixels:,}."


def check_interior(
    output: Output, made: Made, paper: str, compilation: Compilation, report: Report
) -> None:
    where, pages = _declaration(output, compilation), made.pages
    if nearest := printers.nearest_trim_size(paper):
        hint = f"The nearest is {nearest}. It has: {', '.join(printers.TRIM_SIZES)}."
        report.add(codes.PRINTERS_RULE, where, f"Lulu has no books of the size {paper}.", hint)
    if not printers.FEWEST_PAGES <= pages <= printers.MOST_PAGES:
        message = (
            f"This book has {pages:,} pages, and a paperback from Lulu must have "
            f"{printers.FEWEST_PAGES} to {printers.MOST_PAGES}."
        )
        hint = "Split it into volumes, or use a larger paper."
        if pages < printers.FEWEST_PAGES:
            hint = f"Add {printers.FEWEST_PAGES - pages} pages, or use a smaller paper."
        report.add(codes.PRINTERS_RULE, where, message, hint)
    monsters = {slug(each.monster.name): each.declared_at for each in compilation.compiled}
    strays = stray_text(made.content)
    for number, stray in enumerate(strays[:_MOST_PAGES_NAMED], 1):
        message = f"'{shorten(stray.words)}', on page {stray.page}, is within 1/2 inch of the edge."
        if number == _MOST_PAGES_NAMED and (more := len(strays) - number):
            message += f" So is text on {more:,} more of the pages."
        hint = "It may be cut off. Narrow a wide table, or take out CSS that moves or widens text."
        place = monsters.get(slug(stray.under[0]), where) if stray.under else where
        report.add(codes.PRINTERS_RULE, place, message, hint)


def check_cover(output: Output, pdf: bytes, compilation: Compilation, report: Report) -> None:
    for stray in stray_text(pdf):
        message = f"'{shorten(stray.words)}', on the cover, is within 1/2 inch of the edge."
        hint = "It may be cut off. Shorten the title or the blurb, or use a larger paper."
        report.add(codes.PRINTERS_RULE, _declaration(output, compilation), message, hint)


def _declaration(output: Output, compilation: Compilation) -> Span:
    """Returns the book's line or, if none is declared, that of the first thing in it."""
    stem = output.name.rpartition("-")[0]
    places = [each.declared_at for each in compilation.books if slug(each.book.title) == stem]
    return [*places, *declarations(compilation)][0]
