"""File names made from monsters' names."""

import hashlib
import re
import unicodedata
from functools import lru_cache

_LATIN = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
    | dict.fromkeys("'’‘", "")
)
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_MOST_BYTES = 120
_MOST_READ = 1000
"""An imported name gets its slug before its length is checked."""


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """Returns a file name that is safe on every system. Only Latin letters lose their accents."""
    kept: list[str] = []
    for character in unicodedata.normalize(
        "NFKD", name[:_MOST_READ].lower().translate(_LATIN)
    ).lower():
        if character.isalnum():
            kept.append(character)
        elif not unicodedata.category(character).startswith("M"):
            kept.append(" ")
        elif kept and not kept[-1].isascii():
            kept.append(character)
    words = "-".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not words or len(words.encode()) > _MOST_BYTES:
        start = words.encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("-") or "monster"
        return f"{start}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    return f"{words}-monster" if _RESERVED_ON_WINDOWS.fullmatch(words) else words
