"""One input file, with the ways of opening it that several readers share."""

import codecs
import json
import re
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from statblock.ceiling import TooCostlyError, run_limited
from statblock.decoding import WINDOWS_LATIN, Decoded, decode, decode_as
from statblock.diagnostics import Source
from statblock.importers.record import BrokenRecord, Record
from statblock.importers.repeated_keys import JsonMaps, repeats_in, with_notes
from statblock.importers.saved_text import begins_like_json, printable, unwrapped
from statblock.limits import (
    DEEPEST,
    LARGEST_FILE,
    LONGEST_DECLARATION,
    LONGEST_LIST,
    MOST_DECLARATIONS,
    MOST_VALUES,
)
from statblock.resolve.sources import Sources

T = TypeVar("T")

TOO_DEEP = f"It is nested more than {DEEPEST} levels deep. Export it again."
TOO_COSTLY = "Converting it takes too long, or too much memory. Shorten or simplify it."
SECONDS_FOR_A_RECORD = 10.0
"""A real monster takes a few thousandths of a second to read."""

# Latin-1 is left to the usual guess, Windows-1252, which is what such files really hold.
_DECLARED_ENCODING = re.compile(
    rb"""(?is)(?:<\?xml[^>]{1,40}encoding|\s*+(?=<).{0,4000}?<meta\b[^>]{1,200}?charset)"""
    rb"""=["']?(?!utf|iso-8859-1\b|latin-?1\b|(?:us-)?ascii)([\w-]{1,20})["'\s/>;]"""
)
_PDF_HEADER = re.compile(rb"(?:\A|\n|\xef\xbb\xbf)%PDF-\d")
_UNFORESEEN = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_MAYBE_UNPRINTABLE = re.compile(r"\\b|\\u(?:00[017]|[dD][89a-fA-F])|[\x00-\x08\x0e-\x1b\x7f]")


class UnreadableError(ValueError):
    """A file or a record is not what its format requires. The message is for a designer."""


class TooLargeError(UnreadableError):
    """The file as a whole is too large, so it fails even when one record raises this."""


class ReadingOptions(Struct, frozen=True):
    pages: tuple[range, ...] = ()
    """The pages of a PDF to read, counted from 1. With none, all. A range may pass the last."""
    encoding: str = ""
    """The codec of a text file, where the user states it."""
    progress: Callable[[Iterable[Any], int, str], Iterable[Any]] = lambda items, *_: items
    """Passes items on, given their number and a label, and may show a bar."""


class OtherFiles(Protocol):
    def search(self, name: str, parse: "Callable[[Document], T]") -> Iterator[T]:
        """Yields what `parse` makes of each file that may hold something of that name."""


class Document:
    def __init__(
        self, path: Path, content: bytes, sources: Sources, options: ReadingOptions | None = None
    ) -> None:
        self.path = path
        self.options = options or ReadingOptions()
        self.content = content
        self.length = len(content)
        """In bytes, with what has been unpacked from it or read beside it so far."""
        self.batch: OtherFiles | None = None
        """The files that are imported with it."""
        self.notes: list[str] = []
        """What a reader has to say of the whole file, such as which pages it could not read."""
        self._sources = sources
        self._siblings: dict[str, Document | None] = {}

    @property
    def is_pdf(self) -> bool:
        # A download may put a few lines of its own before the header.
        return bool(_PDF_HEADER.search(self.content[:1024]))

    @cached_property
    def text(self) -> str:
        """The content as text with plain line ends, in whatever encoding it was saved."""
        if len(self.content) > LARGEST_FILE:
            raise TooLargeError(
                f"It is larger than {LARGEST_FILE // 2**20} megabytes, and is not the kind of "
                "document that its name says. Download or export it again."
            )
        text = Source(self.path, *decoded(self.content, self.options.encoding)).text
        refuse_many_values(text, "\n")
        return unwrapped(text)

    @property
    def json(self) -> Any:
        """The parsed text, or None if it does not even begin like JSON."""
        data, problem = self._parsed
        if problem:
            raise problem
        return data

    @cached_property
    def _parsed(self) -> tuple[Any, UnreadableError | None]:
        """The data or the failure, which is remembered too because each reader asks in turn."""
        try:
            return load_json(self.text) if begins_like_json(self.text) else None, None
        except UnreadableError as problem:
            return None, problem

    def repeated_keys(self) -> list[str]:
        """Returns the notes on keys that its JSON gives twice, if it was read as JSON."""
        return repeats_in(self._parsed[0]) if "_parsed" in vars(self) else []

    def json_from(self, tool: str) -> Any:
        """Returns the parsed text, for a tool that saves nothing but JSON."""
        if self.json is None:
            raise UnreadableError(f"It is not JSON, which is how {tool} saves its monsters.")
        return self.json

    def sibling(self, name: str) -> "Document | None":
        """Opens another file in the same folder, once, for formats that spread over several."""
        if name not in self._siblings:
            self._siblings[name] = None
            with suppress(OSError):
                path = self.path.with_name(name)
                content = self._sources.read(path)
                self._siblings[name] = Document(path, content, self._sources, self.options)
                self.length += len(content)
        return self._siblings[name]


def decoded(content: bytes, stated: str) -> Decoded:
    """Reads a file in the encoding that the user states, or else the one that it seems to have."""
    try:
        return decode_as(content, stated) if stated else decode(content, _legacy_encoding(content))
    except UnicodeError:
        if stated:
            raise UnreadableError(
                f"It is not text in the encoding {stated}. Name another, or leave --encoding out."
            ) from None
        raise UnreadableError("It is not text. Save it as plain text, in UTF-8.") from None


def _legacy_encoding(content: bytes) -> str:
    """Returns the encoding to read a file in if it is not Unicode, which XML or HTML may name."""
    declared = _DECLARED_ENCODING.match(content)
    with suppress(LookupError, UnicodeError):
        name = codecs.lookup(declared[1].decode() if declared else "").name
        "".encode(name)  # Some codecs, such as hex, are not for text.
        return name
    return WINDOWS_LATIN


def load_json(text: str) -> Any:
    refuse_many_values(text, ",[{")
    try:
        data = json.loads(text, strict=False, object_pairs_hook=JsonMaps().build)
    except json.JSONDecodeError as problem:
        raise UnreadableError(_why_broken(problem)) from None
    except RecursionError:
        raise UnreadableError(TOO_DEEP) from None
    except ValueError:
        raise UnreadableError("It holds a number with thousands of digits. Mend it.") from None
    refuse_deep_nesting(data)
    return _printable_throughout(data) if _MAYBE_UNPRINTABLE.search(text) else data


def _why_broken(problem: json.JSONDecodeError) -> str:
    rest = problem.doc[problem.pos :].strip()
    if not rest or problem.msg.startswith("Unterminated"):
        hint = "The text ends before all is closed. Check that the whole of it was copied."
    elif rest.startswith(("//", "/*", "#")):
        hint = "Remove the comment there."
    elif problem.msg == "Extra data" and rest.startswith("{"):
        hint = "Put several monsters in one list: [ {…}, {…} ]."
    else:
        hint = "Look there for a missing or extra comma, quotation mark or bracket."
    return f"The JSON is broken at line {problem.lineno}, column {problem.colno}. {hint}"


def _printable_throughout(data: Any) -> Any:
    if isinstance(data, dict):
        fields = {printable(key): _printable_throughout(value) for key, value in data.items()}
        return with_notes(fields, map(printable, repeats_in(data)))
    if isinstance(data, list):
        return list(map(_printable_throughout, data))
    return printable(data) if isinstance(data, str) else data


def refuse_many_values(text: str, separators: Iterable[str]) -> None:
    """Refuses too many values before parsing, since two characters can take a hundred bytes."""
    if sum(map(text.count, separators)) > MOST_VALUES:
        raise TooLargeError(f"It holds more than {MOST_VALUES:,} lines or values. Split the file.")


def refuse_many_monsters(count: int) -> None:
    if count > MOST_DECLARATIONS:
        raise TooLargeError(f"It holds more than {MOST_DECLARATIONS:,} monsters. Split the file.")


def refuse_long_record(characters: int) -> None:
    if characters > LONGEST_DECLARATION:
        raise UnreadableError(
            f"It comes to more than {LONGEST_DECLARATION:,} characters, which is too long for one "
            "monster. Shorten it."
        )


def capped(fill: Callable[[re.Match[str]], str]) -> Callable[[re.Match[str]], str]:
    """Wraps a replacement function, so that all its results together must fit in one monster."""
    written = 0

    def counted(match: re.Match[str]) -> str:
        nonlocal written
        text = fill(match)
        refuse_long_record(written := written + len(text))
        return text

    return counted


def refuse_many_spells(count: int) -> None:
    if count > LONGEST_LIST:
        raise UnreadableError(f"It lists more than {LONGEST_LIST:,} spells. Shorten the list.")


def refuse_deep_nesting(data: T) -> T:
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return data
    raise UnreadableError(TOO_DEEP)


Result = Record | BrokenRecord


NOT_IN_OTHER_TOOLS = (
    *("paragon", "scars", "image", "map", "pronouns", "dies", "first phase", "width"),
)
"""The fields that no other tool's format brings in."""


class Reader(Struct, frozen=True):
    """One format. Either function may raise UnreadableError, which fails the whole file."""

    recognizes: Callable[[Document], bool]
    read: Callable[[Document], Iterable[Result]]
    cannot_hold: tuple[str, ...]
    """The stored fields and the entry kinds that the format has no place for."""


def each_record(
    items: Collection[T], convert: Callable[[T, str], Record], name_of: Callable[[T], object]
) -> Iterator[Result]:
    """Converts items one by one, so that a malformed one costs only itself.

    `convert` takes an item and its `where`. It checks what it reads, and raises UnreadableError.
    """
    refuse_many_monsters(len(items))
    for index, item in enumerate(items, 1):
        yield one_record(item, f"record {index}", convert, name_of)


def one_record(
    item: T, where: str, convert: Callable[[T, str], Record], name_of: Callable[[T], object]
) -> Result:
    """Converts one item under the ceiling, or says why it cannot be converted."""
    try:
        record = run_limited(lambda: convert(item, where), SECONDS_FOR_A_RECORD)
        record.unplaced += repeats_in(item)
        return record
    except TooLargeError:
        raise
    except UnreadableError as problem:
        reason = str(problem)
    except (TooCostlyError, TimeoutError):
        reason = TOO_COSTLY
    except _UNFORESEEN as problem:
        reason = _own_fault(problem)
    name = None
    with suppress(*_UNFORESEEN):
        name = name_of(item)
    return BrokenRecord(where, name if isinstance(name, str) else "", reason)


def _own_fault(problem: Exception) -> str:
    frame = traceback.extract_tb(problem.__traceback__)[-1]
    place = "/".join(Path(frame.filename).parts[-2:])
    return (
        f"This is a bug in statblock, worth reporting: {type(problem).__name__} at "
        f"{place}:{frame.lineno}. A value of the wrong kind may have set it off."
    )
