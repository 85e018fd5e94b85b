import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from statblock.cli import options, output, projects
from statblock.model.english import counted_noun

Target = Literal[
    "homebrewery",
    "gmbinder",
    "markdown",
    "5etools",
    "obsidian",
    "foundry",
    "improved-initiative",
    "csv",
]


def run(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", exists=True, help="Monster files, or folders of them."),
    ],
    target: Annotated[Target, options.choice("The tool to write for.", "--to")],
    folder: Annotated[Path, options.output_folder()],
    style: options.StyleOption = "2014",
    title: Annotated[
        str, typer.Option(help="The collection's name, where there is one file.")
    ] = "Bestiary",
    force: Annotated[bool, typer.Option("--force", help="Replace files that differ.")] = False,
    allow: options.Allow = None,
) -> None:
    """Write monsters for another tool."""
    from statblock.diagnostics.suggest import choices
    from statblock.exporters.formats import exporter_of
    from statblock.exporters.portable import portable
    from statblock.model.slug import slug
    from statblock.project.compiling import compile_project
    from statblock.project.exporting import books_to_export
    from statblock.project.workers import Workers
    from statblock.render.pictures import with_whole_pictures

    _, found, sources = projects.files_to_read(paths, allow)
    exporter = exporter_of(target)
    with_books = exporter.write_book is not None
    with Workers(None, output.progress) as workers:
        cache = options.open_cache(False)
        compilation = compile_project(found, sources, with_books, cache, workers)
    output.print_diagnostics(compilation.diagnostics)
    books = books_to_export(compilation)
    book = exporter.followed(books)
    held = {slug(each.monster.name): each.monster for each in compilation.compiled}
    # A book also prints the blocks that only its encounters have.
    held |= {
        slug(it.name): it for it in (book.monsters if book else ()) if slug(it.name) not in held
    }
    fights = (each.encounter.name for each in compilation.encounters)
    if left_out := [name for name in fights if not (book and slug(name) in book.anchors)]:
        unless = ", unless a book places it" if with_books else ""
        words = f"{choices(left_out, 6)}: {target} cannot hold an encounter{unless}."
        if not held:
            output.fail(f"{words} To export its monsters, name their files.")
        output.tell(words)
    if not held:
        if not compilation.diagnostics:
            output.fail_without_monsters(paths)
        raise typer.Exit(1)
    monsters = [portable(with_whole_pictures(each), style) for each in held.values()]
    exported = exporter.export(monsters, title, books)

    # An export is often edited afterwards, or goes into a folder of the user's own notes.
    differing = [
        name
        for name, content in exported.files.items()
        if not force and _differs(folder / name, content)
    ]
    if differing:
        output.fail(
            f"Nothing was written, because {folder} already has other versions of: "
            f"{choices(differing, 5)}. Choose another folder, or replace them with --force."
        )
    written = all(output.save(folder / name, content) for name, content in exported.files.items())

    by_loss: dict[str, list[str]] = {}
    for name, what in exported.left_out:
        by_loss.setdefault(what, []).append(name)
    for what, names in by_loss.items():
        total = f" ({len(names):,} monsters)" if len(names) > 6 else ""
        output.tell(f"{choices(names, 6)}{total}: {target} cannot hold {what}.")
    if not written:
        raise typer.Exit(1)
    if exported.advice:
        output.tell(exported.advice)
    files = counted_noun(len(exported.files), "file")
    output.tell(f"Exported {counted_noun(len(monsters), 'monster')} to {files} in {folder}.")
    output.finish(compilation.diagnostics)


def _differs(path: Path, content: bytes) -> bool:
    try:
        return os.path.lexists(path) and path.read_bytes() != content
    except OSError:
        return True
