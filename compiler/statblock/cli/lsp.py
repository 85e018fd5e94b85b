import sys
from typing import Annotated

import typer

from statblock.cli import options, output


def run(
    stdio: Annotated[
        bool,
        typer.Option("--stdio", help="Talk over standard input and output, as it always does."),
    ] = False,
    allow: options.Allow = None,
) -> None:
    """Run the language server. Your editor starts this for you."""
    from statblock.editor.lsp.server import server

    if sys.stdin.isatty():
        output.tell("This waits for an editor to talk to it. Press Ctrl+D to stop.", to_stderr=True)
    server.files.allowed += allow or ()
    server.start_io()
