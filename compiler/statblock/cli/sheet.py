from pathlib import Path
from typing import Annotated, Literal

import typer

from statblock.cli import options, output


def run(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME...]", help="Sheets, or 'all'. With none, they are listed."),
    ] = None,
    folder: Annotated[Path, options.output_folder()] = Path("build"),
    format: Annotated[Literal["pdf", "html"], options.choice("What to write.")] = "pdf",
    paper: Annotated[str, options.paper()] = "letter",
    theme: Annotated[
        Literal["classic", "modern", "ink", "tome"], options.choice("The colors.")
    ] = "classic",
    no_cache: options.NoCache = False,
) -> None:
    """Write a one-page rules sheet."""
    from statblock.diagnostics.display import printable
    from statblock.project.building.build import Build
    from statblock.project.building.plan import read_sheet, sheet_files
    from statblock.project.tables import UnknownNameError, pick
    from statblock.project.workers import Workers
    from statblock.render.options import RenderOptions, Theme
    from statblock.render.outputs import Output

    files = sheet_files()
    if not names:
        for name, path in files.items():
            output.tell(f"{name:{max(map(len, files))}}  {read_sheet(path).subtitle}")
        return
    try:
        picked = [pick(name, [*files, "all"], "sheet") for name in names]
    except UnknownNameError as problem:
        raise typer.BadParameter(printable(str(problem))) from None
    outputs = [
        Output(f"{name}-rules.{format}", format, "handout", sheet=read_sheet(path))
        for name, path in files.items()
        if name in picked or "all" in picked
    ]
    with Workers(None, output.progress) as workers:
        build = Build(folder, options.open_cache(no_cache), workers)
        build.write(outputs, RenderOptions(paper=paper, theme=Theme(theme)))
    output.print_diagnostics(build.report.diagnostics)
    for path in build.written:
        output.tell(f"Wrote {path}.")
    if build.pango_advice:
        output.fail(build.pango_advice)
    output.finish(build.report.diagnostics)
