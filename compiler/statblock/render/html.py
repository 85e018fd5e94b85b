"""Fills the templates, in a sandbox. Users' text is escaped here and nowhere else."""

import re
import traceback
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import groupby, pairwise

from jinja2 import (
    ChoiceLoader,
    FileSystemLoader,
    FunctionLoader,
    StrictUndefined,
    TemplateSyntaxError,
)
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, escape
from msgspec.structs import replace

from statblock.ceiling import TooCostlyError, run_limited
from statblock.model.prose import Paragraph, Prose, Run, Text, plain
from statblock.model.slug import slug
from statblock.package_data import data_folder
from statblock.render.fonts import embedded_fonts
from statblock.render.guard import seconds_for
from statblock.render.languages import ENGLISH, is_english, language_of, name_parts
from statblock.render.options import RenderOptions, Theme
from statblock.render.pictures import address, with_pictures_inside
from statblock.render.pins import placed_pins
from statblock.render.problems import ThemeError
from statblock.render.sandbox import ThemeSandbox
from statblock.render.typeset.engine import lay_out, tagged_pdf
from statblock.wording import pages
from statblock.wording.block import LineBreak, PrintedSection, Tag
from statblock.wording.differences import length_of
from statblock.wording.lore import SecretsHeading, with_sidebars_whole
from statblock.wording.plain_paragraphs import as_plain_paragraphs
from statblock.wording.typography import Initial

_TAG_COLORS = 6
_LONGEST_UNBROKEN_TAG = 16
_LONGEST_KEPT_TOGETHER = 1200  # In characters: about a third of a column.
_LONG_WORD = re.compile(r"[^ ]{200}")
_WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_IN_THEME = "theme:"
_SECONDS, _CHARACTERS_A_SECOND = 2, 50_000
# Users' text is escaped, so only a template can write these. The page's content policy would stop
# most of them in a browser, but not a `meta` that leaves for another site.
_ACTIVE_ELEMENT = re.compile(r"<(script|meta|link|base|i?frame|object|embed|form)[\s/>]", re.I)


def render(options: RenderOptions, template: str, **values: object) -> str:
    """Returns the filled template. Raises ThemeError if a template of the user's fails."""

    def fill() -> str:
        environment = _environment(options.theme, options.language)
        return environment.get_template(template).render(values, look=options)

    # A theme cannot replace the page or a style sheet, and they include nothing that it can.
    if not options.theme.templates or template == "page.html" or template.endswith(".css"):
        return fill()
    try:
        filled = run_limited(fill, _SECONDS + seconds_for([*values.values()], _CHARACTERS_A_SECOND))
        if found := _ACTIVE_ELEMENT.search(filled):
            raise SecurityError(f"a theme may not write <{found[1].lower()}>")
    except Exception as problem:
        raise _blame_theme(options.theme, problem) from None
    return filled


@lru_cache(maxsize=16)
def style_sheet(options: RenderOptions, name: str, **values: object) -> str:
    """Returns our style sheet and then the user's CSS, which is never read as a template."""
    # Nothing in a style sheet may close the element that holds it.
    return render(options, name, **values) + options.theme.css.replace("</", "<\\/")


def page(options: RenderOptions, title: str, body: str, css: str = "", **about: str) -> str:
    """Returns a whole HTML document. `about` may give its `author` and `body_language`."""
    about = {"title": title, "author": "", "body_language": ""} | about
    return render(options, "page.html", body=Markup(body), css=Markup(css), **about)


def as_html(options: RenderOptions, title: str, body: str, css_name: str, **about: str) -> bytes:
    """Returns a page for the browser, which carries its own styles and fonts."""
    css = style_sheet(options, css_name, on_screen=True)
    css = embedded_fonts(body, css) + css
    return page(options, title, with_pictures_inside(body, options), css, **about).encode()


def as_pdf(options: RenderOptions, title: str, body: str, css_name: str, **about: str) -> bytes:
    """Returns the same page as a tagged PDF."""
    css = style_sheet(options, css_name, on_screen=False)
    document = lay_out(page(options, title, body, **about), css)
    return tagged_pdf(document, options.sheet.scale, options.bleed)


def _blame_theme(theme: Theme, problem: Exception) -> ThemeError:
    name, line = theme.templates[0][0], 1
    stop = problem.__cause__ if isinstance(problem, TooCostlyError) else None
    for frame in traceback.extract_tb((stop or problem).__traceback__):
        if frame.filename.startswith(_IN_THEME):
            name, line = frame.filename.removeprefix(_IN_THEME), frame.lineno or 1
    if isinstance(problem, TemplateSyntaxError) and problem.name:
        name, line = problem.name, problem.lineno
    return ThemeError(name, line, str(problem).split("\n")[0][:200])


@lru_cache(maxsize=4)
def _environment(theme: Theme, language: str) -> ImmutableSandboxedEnvironment:
    overrides = {name: (text, _IN_THEME + name, None) for name, text in theme.templates}
    sandbox = ThemeSandbox if overrides else ImmutableSandboxedEnvironment
    environment = sandbox(
        loader=ChoiceLoader(
            [FunctionLoader(overrides.get), FileSystemLoader(data_folder("templates"))]
        ),
        autoescape=lambda name: not (name or "").endswith(".css"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    del environment.globals["lipsum"]
    environment.globals["words"] = pages
    # Attributes for an element that holds the designer's words, or ours.
    for name, code in (("own", language), ("english", ENGLISH)):
        environment.globals[name] = "" if is_english(language) else _lang(code)
    environment.filters |= {
        "text": partial(_text, language),
        "name_parts": name_parts,
        "by_kind": _by_kind,
        "in_groups": _in_groups,
        "by_phase": _by_phase,
        "address": address,
        "placed_pins": placed_pins,
        "slug": slug,
        "plain": plain,
        "least_width": _least_width,
    }
    return environment


def _lang(language: str) -> Markup:
    return Markup(' lang="{}"').format(language)


def _text(language: str, text: Text) -> Markup:
    pieces = []
    for code, runs in groupby(text, lambda run: language_of(run, language)):
        html = "".join(_link(to, same) for to, same in groupby(runs, lambda run: run.link))
        pieces.append(f"<span{_lang(code)}>{html}</span>" if code else html)
    return Markup("".join(pieces))


def _link(address: str, runs: Iterable[Run]) -> str:
    html = "".join(map(_run, runs))
    if address.startswith("#"):
        return f'<a class="reference" href="{escape(address)}">{html}</a>'
    return f'<a href="{escape(address)}">{html}</a>' if _WEB_ADDRESS.match(address) else html


def _run(run: Run) -> str:
    if isinstance(run, LineBreak):
        return " <br>"
    html = "<wbr>".join(map(escape, _in_breakable_pieces(run.text))).replace("\n", "<br>")
    if isinstance(run, Tag):
        color = "state" if run.part_number is None else f"part-{run.part_number % _TAG_COLORS + 1}"
        negative = " negative" if run.negative else ""
        whole = " whole" if len(run.text) <= _LONGEST_UNBROKEN_TAG else ""
        return f'<span class="tag {color}{negative}{whole}">{html}</span>'
    if run.italic:
        html = f"<em>{html}</em>"
    if run.bold:
        html = f"<strong>{html}</strong>"
    return f'<span class="initial">{html}</span>' if isinstance(run, Initial) else html


def _in_breakable_pieces(text: str) -> list[str]:
    """Cuts very long words, all the rest of which WeasyPrint would measure for each line."""
    cuts = [0, *(found.end() for found in _LONG_WORD.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _by_kind(prose: Prose) -> list[tuple[str, list[Paragraph]]]:
    """Groups paragraphs for a template that knows only text, lists and tables."""
    return _in_groups(as_plain_paragraphs(prose))


def _in_groups(prose: Iterable[Paragraph]) -> list[tuple[str, list[Paragraph]]]:
    """Groups neighboring paragraphs of one kind, so that list items make one list.

    A "sidebar" and the "secrets" are each a group: the title, and then all that is inside.
    """
    prose = tuple(prose)
    end = next((n for n, each in enumerate(prose) if isinstance(each, SecretsHeading)), len(prose))
    groups: list[tuple[str, list[Paragraph]]] = []
    for first, *inside in with_sidebars_whole(prose[:end]):
        if first.kind == "sidebar" or not groups or groups[-1][0] != first.kind:
            groups.append((first.kind, []))
        groups[-1][1].extend((first, *(replace(each, in_sidebar=False) for each in inside)))
    return groups + ([("secrets", list(prose[end:]))] if prose[end:] else [])


def _by_phase(sections: tuple[PrintedSection, ...]) -> list[tuple[str, list[PrintedSection]]]:
    """Groups the sections by phase. A later one, or what follows those, comes with its classes."""
    groups = [list(group) for _, group in groupby(sections, lambda each: each.phase)]
    return [
        ("" if not index and not group[0].phase else _classes_of_later(group), group)
        for index, group in enumerate(groups)
    ]


def _classes_of_later(sections: list[PrintedSection]) -> str:
    return "later short" if length_of((), sections) <= _LONGEST_KEPT_TOGETHER else "later"


def _least_width(prose: Prose) -> int:
    """Returns the characters that its widest table needs, if no word is broken."""

    def longest_word(column: tuple[Text, ...]) -> int:
        return max((len(word) for cell in column for word in plain(cell).split()), default=0)

    widths = (sum(map(longest_word, zip(*each.rows, strict=False))) for each in prose)
    return max(widths, default=0)
