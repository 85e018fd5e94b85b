"""Describes for the page what the project holds, its mistakes, and the monster that is shown."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from statblock.diagnostics import Report
from statblock.diagnostics.display import printable
from statblock.editor.preview.documents import Document
from statblock.editor.preview.messages import tally
from statblock.editor.preview.workspace import Shown, Snapshot
from statblock.model.base import Style
from statblock.model.monster import Monster
from statblock.project.compiling import encodable
from statblock.project.settings.themes import report_template
from statblock.render import html
from statblock.render.handout import Handout
from statblock.render.options import BuiltInTheme, RenderOptions, Theme
from statblock.render.problems import ThemeError
from statblock.resolve.losses import losable_parts, without
from statblock.wording.remains import death_sentence
from statblock.wording.voice import Voice, one, whole


class Choice(Struct, frozen=True):
    """What the user has picked. Empty means as the project has it."""

    monster: str = ""
    file: str = ""
    """Lets the page stay with a monster that was renamed before the preview started."""
    style: Style | Literal[""] = ""
    theme: BuiltInTheme | Literal[""] = ""
    lost: dict[str, int] = {}
    document: str = ""
    """The key of a book, cards or an encounter, which is then shown in place of a monster."""
    players: bool = False
    """Whether an encounter is shown as its players' map."""


def options_for(snapshot: Snapshot, choice: Choice) -> RenderOptions:
    options = snapshot.options
    theme = Theme(choice.theme) if choice.theme else options.theme
    return replace(options, style=choice.style or options.style, theme=theme)


def document_for(snapshot: Snapshot, choice: Choice) -> Document | None:
    """Returns the chosen document, in the chosen style and theme."""
    if not (document := snapshot.documents.get(snapshot.name_now(choice.document))):
        return None
    document = document.players_map() if choice.players else document
    target = document.target
    themes = (choice.theme,) if choice.theme else target.themes
    target = replace(target, style=choice.style or target.style, themes=themes)
    return replace(document, target=target)


def after_losses(monster: Monster, choice: Choice) -> Monster:
    lost = {it.name: n for it in losable_parts(monster) if (n := choice.lost.get(it.name, 0)) > 0}
    return without(monster, lost) if lost else monster


def view(snapshot: Snapshot, choice: Choice) -> dict[str, object]:
    monsters = snapshot.monsters
    if not (monsters or choice.monster or choice.document):
        choice = replace(choice, document=next(iter(snapshot.documents), ""))
    name = "" if choice.document else _chosen(snapshot, choice)
    document = document_for(snapshot, choice)
    shown, report = monsters.get(name), Report()
    sheet = shown and _sheet(snapshot, shown, choice, report)
    diagnostics = sorted(
        [*report.diagnostics, *snapshot.diagnostics],
        key=lambda each: not shown or each.path != shown.file,
    )
    return {
        "monsters": [
            (key, each.monster.name, f"{each.monster.size} {each.monster.type}".strip(), each.stale)
            for key, each in monsters.items()
        ],
        "monster": name,
        "sheet": sheet,
        "style": (document.target if document else options_for(snapshot, choice)).style,
        "documents": [
            (key, each.title, each.remark, each.stale) for key, each in snapshot.documents.items()
        ],
        "document": document
        and {
            "key": snapshot.name_now(choice.document),
            "name": document.title,
            "kind": document.kind,
            "pdf": document.name,
            "has_map": document.for_players is not None,
            "stale": document.stale,
        },
    } | tally(diagnostics)


def _chosen(snapshot: Snapshot, choice: Choice) -> str:
    """Returns the monster to show. No other takes the place of one that is gone."""
    if choice.monster in snapshot.identities:
        return snapshot.name_now(choice.monster)
    if not choice.file:
        return next(iter(snapshot.monsters), "")
    same_file = [name for name, each in snapshot.monsters.items() if _file(each) == choice.file]
    return same_file[0] if len(same_file) == 1 else ""


def _file(shown: Shown) -> str:
    return printable(encodable(str(shown.file)))


def _sheet(snapshot: Snapshot, shown: Shown, choice: Choice, report: Report) -> dict[str, object]:
    monster, options = after_losses(shown.monster, choice), options_for(snapshot, choice)
    try:
        # Always side by side: a screen has no foot of the page to run over.
        body = Handout(monster, options).body("beside")
    except ThemeError as problem:
        hint = "The built-in templates are shown until it is mended."
        report_template(problem, snapshot.templates, hint, report)
        built_in = replace(options, theme=replace(options.theme, templates=()))
        body = Handout(monster, built_in).body("beside")
    return {
        "name": monster.name,
        "file": _file(shown),
        "stale": shown.stale,
        "body": body,
        "css": html.style_sheet(options, "handout.css", on_screen=True),
        "death": death_sentence(Voice(monster)),
        "parts": [
            {"name": part.name, "left": part.left, "words": (part.name, one(part), whole(part))}
            for part in losable_parts(shown.monster)
        ],
    }
