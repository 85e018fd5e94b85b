"""Lists the subcommands."""

from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

COMMANDS = {
    "build": "monsters --format pdf,png",
    "check": "monsters --strict",
    "explain": "unknown-part",
    "export": "monsters --to foundry -o out",
    "fight": "hydra.mon --save tonight.json",
    "fmt": "monsters --check",
    "import": "bestiary.json -o monsters",
    "list": "monsters --challenge 2-4 --type undead",
    "lsp": "--stdio",
    "init": "my-bestiary",
    "new": '"Cave Lurker" --challenge 5 --parts wings,tail',
    "parts": "wyvern.mon --write",
    "preview": "monsters",
    "rate": "manticore.mon --simulate",
    "roll": "body-criticals --result 12",
    "scale": "manticore.mon --to 8 -o scaled",
    "sheet": "called-shots",
    "show": "monsters/manticore.mon",
    "wound": "--wisdom 12 --lesser limp --greater lame",
}
"""Each is the `run` of the module of that name, and has an example for its help."""


class _Command(TyperCommand):
    """Suggests the right name for any path that a command refuses."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = [each.partition("=")[2] if each.startswith("--") else each for each in args]
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as problem:
            from statblock.cli.options import name_advice

            refused = (each for each in words if f"{each!r} does not exist" in problem.message)
            problem.message += name_advice(next(refused, ""))
            raise


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Returns the application. If the arguments begin with a command, only that one is loaded."""
    app = typer.Typer(
        callback=_options,
        help="Compile tabletop monsters into stat blocks and handouts.",
        epilog="Example: statblock init my-bestiary",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module = import_module(f".{name}_" if iskeyword(name) else f".{name}", __package__)
        example = f"Example: statblock {name} {COMMANDS[name]}"
        app.command(name, cls=_Command, epilog=example)(module.run)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"statblock {version('statblock')}")
        raise typer.Exit


_VERSION = typer.Option(
    "--version", callback=_print_version, is_eager=True, help="Print the version."
)


def _options(version: Annotated[bool, _VERSION] = False) -> None:
    pass
