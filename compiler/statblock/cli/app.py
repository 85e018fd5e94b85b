"""Lists the subcommands."""

from typing import Annotated

import typer

from statblock.cli import (
    build,
    check,
    explain,
    export,
    fight,
    fmt,
    import_,
    init,
    lsp,
    new,
    parts,
    preview,
    rate,
    roll,
    sheet,
    show,
    wound,
)

app = typer.Typer(
    help="Compile tabletop monsters into stat blocks and handouts.",
    epilog="Example: statblock init my-bestiary",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"statblock {version('statblock')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


app.command("build", epilog="Example: statblock build monsters --format pdf,png")(build.run)
app.command("check", epilog="Example: statblock check monsters --strict")(check.run)
app.command("explain", epilog="Example: statblock explain unknown-part")(explain.run)
app.command("export", epilog="Example: statblock export monsters --to foundry -o out")(export.run)
app.command("fight", epilog="Example: statblock fight hydra.mon --save tonight.json")(fight.run)
app.command("fmt", epilog="Example: statblock fmt monsters --check")(fmt.run)
app.command("import", epilog="Example: statblock import bestiary.json -o monsters")(import_.run)
app.command("lsp", epilog="Example: statblock lsp --stdio")(lsp.run)
app.command("init", epilog="Example: statblock init my-bestiary")(init.run)
app.command("new", epilog='Example: statblock new "Cave Lurker" --challenge 5 --parts wings,tail')(
    new.run
)
app.command("parts", epilog="Example: statblock parts wyvern.mon --write")(parts.run)
app.command("preview", epilog="Example: statblock preview monsters")(preview.run)
app.command("rate", epilog="Example: statblock rate manticore.mon --simulate")(rate.run)
app.command("roll", epilog="Example: statblock roll body-criticals --result 12")(roll.run)
app.command("sheet", epilog="Example: statblock sheet called-shots")(sheet.run)
app.command("show", epilog="Example: statblock show monsters/manticore.mon")(show.run)
app.command("wound", epilog="Example: statblock wound --wisdom 12 --lesser limp --greater lame")(
    wound.run
)
