"""Prints the nearest plain characters where a stream's encoding lacks the right ones."""

import codecs
import io
import sys
import unicodedata

_HANDLER = "statblock-nearest"
_PLAIN = str.maketrans(
    dict.fromkeys("−–‑‐‒─", "-")
    | dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("•·◦●▪†‡", "*")
    | {"—": "--", "×": "x", "÷": "/", "⁄": "/", "→": "->", "←": "<-", "≤": "<=", "≥": ">="}
    | {"✓": "+", "▶": ">", "═": "=", "█": "#", "░": ".", "\ufffd": "?"}
)
_lost: set[str] = set()


def prepare_streams() -> None:
    codecs.register_error(_HANDLER, _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            plain_locale = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if plain_locale else None, errors=_HANDLER)


def mention_losses() -> None:
    """Says so if characters had to be printed as question marks."""
    if _lost and sys.stderr:
        print(
            "Letters that this output's encoding lacks were printed as '?'. "
            "To keep them, set PYTHONIOENCODING=utf-8.",
            file=sys.stderr,
        )


def _nearest(problem: UnicodeError) -> tuple[str, int]:
    if not isinstance(problem, UnicodeEncodeError):
        raise problem
    at = problem.start
    character = problem.object[at]
    letters = unicodedata.normalize("NFKD", character.translate(_PLAIN)).translate(_PLAIN)
    # An accent may go, but a stroke turns a sign into its opposite.
    plain = "".join(it for it in letters if not unicodedata.combining(it) or it == "\u0338")
    if not plain.isascii():
        if unicodedata.category(character) != "Cs":  # That is a stray byte of a file's name.
            _lost.add(character)
        plain = "?"
    elif plain[:1].isdigit() and problem.object[at - 1 : at].isdigit():
        plain = f" {plain}"  # 1⅛ is not 11/8.
    return plain, at + 1
