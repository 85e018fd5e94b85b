"""Arguments and options that several commands share."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from statblock.cache import Cache, cache_folder
from statblock.limits import LARGEST_CACHE


def choice(help: str, *flags: str, shown: str | bool = True) -> Any:
    """Returns an option that takes one of a few words, in any case. `shown` is its default."""
    return typer.Option(*flags, case_sensitive=False, help=help, show_default=shown)


def output_folder(help: str = "Where the files go.", shown: str | bool = True) -> Any:
    return typer.Option("-o", "--output", metavar="DIR", help=help, show_default=shown)


def paper(shown: str | bool = True) -> Any:
    help = "letter, a4, a5, or a size such as 6x9 (inches) or 170x240mm."
    return typer.Option(metavar="SIZE", parser=_checked_paper, help=help, show_default=shown)


def _checked_paper(written: str) -> str:
    from statblock.render.paper import paper_size

    try:
        paper_size(written)
    except ValueError as problem:
        raise typer.BadParameter(str(problem)) from None
    return written.strip().lower()


ProjectPaths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH...]",
        exists=True,
        help="Monster files, or folders of them. With none, the sources in statblock.toml.",
    ),
]
File = Annotated[Path, typer.Argument(metavar="FILE", exists=True, help="A monster file.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
EncounterName = Annotated[
    str | None, typer.Option("--encounter", metavar="NAME", help="Take this whole encounter.")
]
MonsterName = Annotated[
    str | None, typer.Option("--monster", metavar="NAME", help="Only this one of the monsters.")
]
StyleOption = Annotated[
    Literal["2014", "2024"], typer.Option("--style", help="The edition's wording and layout.")
]
UnitsOption = Annotated[Literal["imperial", "metric"], choice("Feet or meters.", "--units")]
PartsOption = Annotated[
    Literal["auto"] | None,
    choice("Give big monsters without parts those that their blocks show.", "--parts"),
]
Without = Annotated[
    list[str] | None,
    typer.Option(
        "--without",
        metavar="PARTS",
        help='As it stands after losing these: wings,tail or "3 tentacles".',
    ),
]
PhaseName = Annotated[
    str | None,
    typer.Option("--phase", metavar="NAME", help="Only this phase, as an ordinary monster."),
]
Allow = Annotated[
    list[Path] | None,
    typer.Option(
        "--allow",
        metavar="DIR",
        envvar="STATBLOCK_ALLOW",
        exists=True,
        help="A folder outside the project that its files may name. Repeat it for more.",
    ),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Reuse and keep no results.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="How many processes.", show_default="one a core"),
]


def open_cache(no_cache: bool) -> Cache:
    if no_cache:
        return Cache(None)
    megabytes = os.environ.get("STATBLOCK_CACHE_MB", "").strip() or str(LARGEST_CACHE // 2**20)
    if not megabytes.isdecimal() or len(megabytes) > 9:
        message = f"{megabytes!r} is not a number of megabytes, such as 500."
        raise typer.BadParameter(message, param_hint="STATBLOCK_CACHE_MB")
    return Cache(cache_folder(), int(megabytes) * 2**20)


def name_advice(written: str) -> str:
    """Returns a sentence to add to a refusal, if the path exists under a near name."""
    from statblock.project.files import in_other_case

    if written and os.path.isfile(saved := f"{written}.txt"):
        return f" There is {saved!r}: your editor added '.txt', so rename the file."
    meant = in_other_case(Path(written))
    return f" Did you mean {str(meant)!r}? Capitals count." if meant else ""
