import os
from pathlib import Path
from typing import Annotated

import typer

from statblock.cli import output


def run(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", file_okay=False, help="Where the project goes.")
    ],
    address: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="URL", help="The git address that CI installs statblock from."
        ),
    ] = None,
) -> None:
    """Start a project: monsters, a boss, an encounter, a book, and CI that builds the PDFs."""
    from statblock.project.authoring.starter import git_address, starter_files

    try:
        files = starter_files(None if address is None else git_address(address))
    except ValueError as problem:
        raise typer.BadParameter(str(problem), param_hint="--from") from None
    for name, content in files.items():
        if os.path.lexists(path := folder / name):
            output.tell(f"Kept {path}, which was already there.")
        elif output.save(path, content):
            output.tell(f"Wrote {path}.")
        else:
            raise typer.Exit(1)
    # A line each, and double quotes: Windows' shells take neither && nor single ones.
    output.tell("\nNext:")
    if folder != Path():
        output.tell(f'  cd "{folder}"')
    output.tell("  statblock build\n  statblock preview")
    if address is None:
        output.tell(
            "Before you push, set STATBLOCK_SOURCE in .github/workflows/pdfs.yml or .gitlab-ci.yml."
        )
