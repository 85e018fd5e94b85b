"""Fills the templates, a theme's in a sandbox. Users' text is escaped here and in `inline_html`."""

import re
import traceback
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import groupby

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    StrictUndefined,
    TemplateSyntaxError,
)
from jinja2.exceptions import SecurityError
from markupsafe import Markup
from msgspec.structs import replace

from statblock.ceiling import TooCostlyError, run_limited
from statblock.model.prose import Paragraph, Prose, Run, plain
from statblock.model.slug import slug
from statblock.package_data import data_folder
from statblock.render.battle_map import drawn_map, size_on
from statblock.render.fonts import embedded_fonts
from statblock.render.guard import seconds_for
from statblock.render.inline_html import has_room, lang_attribute, least_width, text_html
from statblock.render.languages import ENGLISH, is_english, name_parts
from statblock.render.options import RenderOptions, Theme
from statblock.render.pictures import address, with_pictures_inside
from statblock.render.pins import placed_pins
from statblock.render.problems import ThemeError
from statblock.render.sandbox import ThemeSandbox
from statblock.render.theme_css import without_page_rules
from statblock.render.typeset.engine import lay_out
from statblock.render.typeset.pages import tagged_pdf
from statblock.wording import pages
from statblock.wording.battle_map import described
from statblock.wording.block import PrintedSection
from statblock.wording.differences import length_of
from statblock.wording.lore import SecretsHeading, with_sidebars_whole
from statblock.wording.plain_paragraphs import as_plain_paragraphs
from statblock.wording.typography import curled

_LONGEST_KEPT_TOGETHER = 1200  # In characters: about a third of a column.
_IN_THEME = "theme:"
_SECONDS, _CHARACTERS_A_SECOND = 2, 50_000
# Users' text is escaped, so only a template can write these. The page's content policy would stop
# most of them in a browser, but not a `meta` that leaves for another site.
_ACTIVE_ELEMENT = re.compile(r"<(script|meta|link|base|i?frame|object|embed|form)[\s/>]", re.I)


def render(options: RenderOptions, template: str, **values: object) -> str:
    """Returns the filled template. Raises ThemeError if a template of the user's fails."""

    def fill() -> str:
        environment = _environment(options.theme.templates, options.language)
        return environment.get_template(template).render(values, look=options)

    # A theme cannot replace the page or a style sheet, and they include nothing that it can.
    if not options.theme.templates or template == "page.html" or template.endswith(".css"):
        return fill()
    try:
        filled = run_limited(
            fill, _SECONDS, partial(seconds_for, [*values.values()], _CHARACTERS_A_SECOND)
        )
        if found := _ACTIVE_ELEMENT.search(filled):
            raise SecurityError(f"a theme may not write <{found[1].lower()}>")
    except Exception as problem:
        raise _blame_theme(options.theme, problem) from None
    return filled


@lru_cache(maxsize=16)
def style_sheet(options: RenderOptions, name: str, **values: object) -> str:
    """Returns our style sheet and then the user's CSS, which is never read as a template."""
    own = options.theme.css if "on_screen" in values else without_page_rules(options.theme.css)
    # Nothing in a style sheet may close the element that holds it.
    return render(options, name, **values) + own.replace("</", "<\\/")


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
def _environment(templates: tuple[tuple[str, str], ...], language: str) -> Environment:
    overrides = {name: (text, _IN_THEME + name, None) for name, text in templates}
    # Our own templates need no sandbox, which would take a third of their time.
    environment = (ThemeSandbox if overrides else Environment)(
        loader=ChoiceLoader(
            [FunctionLoader(overrides.get), FileSystemLoader(data_folder("templates"))]
        ),
        autoescape=lambda name: not (name or "").endswith(".css"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # Folding constants takes longer than it ever saves.
    )
    del environment.globals["lipsum"]
    environment.globals["words"] = pages
    # Attributes for an element that holds the designer's words, or ours.
    for name, code in (("own", language), ("english", ENGLISH)):
        environment.globals[name] = "" if is_english(language) else lang_attribute(code)
    environment.filters |= {
        "text": partial(text_html, language),
        "curled": partial(curled, language=language),
        "typeset": lambda words: text_html(language, (Run(words),)),
        "has_room": has_room,
        "name_parts": name_parts,
        "by_kind": _by_kind,
        "in_groups": _in_groups,
        "by_phase": _by_phase,
        "address": address,
        "placed_pins": placed_pins,
        "drawn_map": drawn_map,
        "size_on": size_on,
        "described": described,
        "slug": slug,
        "plain": plain,
        "least_width": least_width,
    }
    return environment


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
