import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from statblock.cli import options, output, projects, ratings
from statblock.diagnostics.display import printable


def run(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The monster's name.")],
    challenge: Annotated[
        str | None,
        typer.Option(
            "--challenge",
            "--cr",
            metavar="CR",
            help="0, 1/8, 1/4, 1/2, or 1 to 30.",
            show_default="1, or 5 for a boss",
        ),
    ] = None,
    size: Annotated[
        Literal["tiny", "small", "medium", "large", "huge", "gargantuan"],
        typer.Option(
            "--size", case_sensitive=False, metavar="SIZE", help="From tiny to gargantuan."
        ),
    ] = "medium",
    parts: Annotated[
        list[str] | None,
        typer.Option("--parts", metavar="PARTS", help='Its parts: wings,tail or "3 heads".'),
    ] = None,
    boss: Annotated[
        bool, typer.Option("--boss", help="Add a wind-up, a weak point and a second phase.")
    ] = False,
    where: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="PATH",
            help="A .mon file, or a folder.",
            show_default="the project's first source folder, or this one",
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that is there.")] = False,
    allow: options.Allow = None,
) -> None:
    """Start a monster whose numbers suit its challenge rating."""
    from statblock.anatomy.sketch import sketches
    from statblock.diagnostics.suggest import shorten
    from statblock.model.slug import slug
    from statblock.project.authoring.drafting import draft

    if not (name := printable(" ".join(name.split()))):
        raise typer.BadParameter('Give the monster a name, such as "Cave Lurker".')
    wanted = sketches(printable(each) for given in parts or () for each in given.split(","))
    usual = "5" if boss else "1"
    rating = ratings.one_rating(usual if challenge is None else challenge, "--challenge")
    text, objections = draft(name, rating, size.title(), wanted, boss)
    if objections:
        first = objections[0]
        line = shorten(first.span.source.line(first.line))
        raise typer.BadParameter(printable(f"'{line}' would not compile. {first.message}"))

    path = where or _usual_folder(allow)
    if path.suffix.lower() != ".mon":
        path /= f"{slug(name)}.mon"
    if os.path.lexists(path) and not force:
        output.fail(f"{path} is already there. Choose another with -o, or replace it with --force.")
    if not output.save(path, text.encode()):
        raise typer.Exit(1)
    output.tell(f"Wrote {path}.")


def _usual_folder(allowed: list[Path] | None) -> Path:
    settings = projects.settings_for([], allowed)
    folders = [each for each in settings.sources if each.is_dir()] if settings else []
    # Someone working in monsters/undead wants it there.
    if not folders or any(Path.cwd().is_relative_to(each.resolve()) for each in folders):
        return Path()
    return folders[0]
