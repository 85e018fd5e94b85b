import errno
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from statblock.cli import options, output

if TYPE_CHECKING:
    from socket import socket

    from statblock.cache import Cache
    from statblock.project.settings.targets import Target
    from statblock.resolve.compilation import Compilation

_USUAL_PORT = 8420


def run(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]",
            exists=True,
            help="A monster file, or a folder of them.",
            show_default="this project",
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help="The port to listen on; 0 picks one.",
            show_default=f"{_USUAL_PORT}, if it is free",
        ),
    ] = None,
    themes: Annotated[
        list[str] | None,
        typer.Option("--theme", metavar="NAME|PATH", help="In place of the project's theme."),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    allow: options.Allow = None,
    no_cache: options.NoCache = False,
) -> None:
    """Show monsters, encounters, books and cards on a local page that follows every save."""
    import threading
    import webbrowser

    from statblock.editor.preview.serving import serve
    from statblock.editor.preview.workspace import Workspace

    with _listen(port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"

        def ready() -> None:
            print(address, flush=True)
            output.tell("The page follows every save. Ctrl-C stops it.", to_stderr=True)
            if not no_open:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        workspace = Workspace(path, themes or (), allow or ())
        serve(workspace, options.open_cache(no_cache), _altered, listener, ready)


def _altered(compilation: "Compilation", target: "Target", cache: "Cache") -> "Compilation":
    from statblock.cli.build_contents import altered_for
    from statblock.editor.preview.printing import UnfitTargetError
    from statblock.project.workers import Workers

    try:
        return altered_for(compilation, target, None, cache, Workers())
    except typer.BadParameter as problem:
        raise UnfitTargetError(f"'without' in statblock.toml: {problem.message}") from None


def _listen(port: int | None) -> "socket":
    from socket import create_server

    try:
        return create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError as problem:
        if port is None:
            return _listen(0)
        busy = problem.errno == errno.EADDRINUSE
        why = "is already in use" if busy else "cannot be opened"
        output.fail(
            f"Port {port} {why}. Choose another with --port, or any free one with --port 0."
        )
