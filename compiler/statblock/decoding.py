"""Turns a file's bytes into text. Every file that a user brings comes through here."""

import codecs
import contextlib
import json
from typing import NamedTuple

WINDOWS_LATIN = "cp1252"


class Decoded(NamedTuple):
    text: str
    encoding: str
    """The name of its codec. `encode_like` writes text back with it."""


def decode(content: bytes, legacy: str = WINDOWS_LATIN) -> Decoded:
    """Reads UTF-8, UTF-16, UTF-32 or else `legacy`. Raises UnicodeError if it is not text."""
    unicode = json.detect_encoding(content)
    if unicode == "utf-8":
        with contextlib.suppress(UnicodeError):
            return decode_as(content, unicode)
    from charset_normalizer import from_bytes

    # With no sample to judge, the library takes the first encoding that fits. Judging by how
    # the text looks takes some valid UTF-8 for Windows-1252.
    match = from_bytes(
        content,
        cp_isolation=[unicode, legacy] if unicode == "utf-8" else [unicode.removesuffix("-sig")],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise UnicodeError("the file holds binary data")
    name = codecs.lookup(match.encoding).name
    return Decoded(str(match), "utf-8-sig" if name == "utf-8" and match.bom else name)


def decode_as(content: bytes, encoding: str) -> Decoded:
    """Reads the encoding that the user states. Raises UnicodeError if the bytes do not fit it."""
    text = content.decode(encoding)
    if "\0" in text:
        raise UnicodeError("the file holds binary data")
    return Decoded(text.removeprefix("\ufeff"), encoding)


def encode_like(text: str, encoding: str, original: bytes) -> bytes:
    """Encodes as `original` was encoded. Raises UnicodeError if that lacks a character."""
    # These two codecs read either byte order, but write only the machine's own.
    if encoding in ("utf-16", "utf-32"):
        order = "le" if original.startswith(codecs.BOM_LE) else "be"
        return f"\ufeff{text}".encode(f"{encoding}-{order}")
    return text.encode(encoding)


def encoding_name(encoding: str) -> str:
    """Returns the name by which editors list a codec."""
    return encoding.removesuffix("-sig").upper().replace("CP", "Windows-")
