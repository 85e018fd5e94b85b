from typing import TYPE_CHECKING, Annotated

import typer

from statblock.cli import options, output

if TYPE_CHECKING:
    from statblock.diagnostics import Source

_COLORS = {"+": "green", "-": "red", "@": "blue"}


def run(
    file: options.File,
    write: Annotated[bool, typer.Option("--write", help="Save the change.")] = False,
    allow: options.Allow = None,
) -> None:
    """Propose the body parts that a monster's own block shows."""
    from statblock.diagnostics import Report
    from statblock.model.english import listed
    from statblock.project.authoring.parts import plan_parts
    from statblock.project.authoring.rewrite import save_source
    from statblock.project.confinement import project_sources

    if file.is_dir() or file.suffix.lower() == ".json":
        raise typer.BadParameter("It takes one .mon file. For others, use build --parts auto.")
    change = plan_parts(file, project_sources([file], allow or ()))
    if change.source is None:
        if not any(found.severity == "error" for found in change.diagnostics):
            output.fail_without_monsters([file])
        output.print_diagnostics(change.diagnostics)
        output.fail(
            f"Nothing is proposed for a file with mistakes: {output.tally(change.diagnostics)}."
        )

    _print_diff(change.source, change.text)
    # Only the diff goes to standard output, so that it can be piped.
    for name, reason in change.passed_over.items():
        output.tell(f"{name}: nothing is proposed. {reason}", to_stderr=True)
    for name, proposal in change.given.items():
        parts = proposal.every_part
        names = listed([f"{it.name} ×{it.count}" if it.count > 1 else it.name for it in parts])
        output.tell(" ".join([f"{name}: {names}.", *proposal.doubts]), to_stderr=True)
    if not change.given:
        return
    report = Report()
    if not write:
        output.tell("Nothing was saved. --write saves it.", to_stderr=True)
    elif save_source(change.source, change.text, report):
        output.tell(f"Saved {file}.", to_stderr=True)
    output.print_diagnostics(report.diagnostics)
    output.finish(report.diagnostics)


def _print_diff(source: "Source", text: str) -> None:
    from difflib import unified_diff

    from statblock.diagnostics.display import printable

    old, new = (each.removesuffix("\n").split("\n") for each in (source.text, text))
    for row in unified_diff(old, new, str(source.path), str(source.path), lineterm=""):
        typer.secho("\t".join(map(printable, row.split("\t"))), fg=_COLORS.get(row[0]))
