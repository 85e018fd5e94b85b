"""Unpacks a workbook within limits, so that openpyxl sees only XML that has been checked."""

import io
import zipfile

from statblock.importers.document import TooLargeError
from statblock.importers.xml_data import walk_xml

SPLIT_IT = "Split it, or save the monsters' sheet as CSV."

_MOST_MEMBERS = 10_000
_MOST_UNPACKED_BYTES = 50_000_000
_MOST_ELEMENTS = 2_000_000
_LONGEST_NUMBER_FORMAT = 255
_CELL_TAGS = {"row", "c", "v", "f", "si", "is", "t"}
_COST_OF_AN_OBJECT = 10


def checked_parts(content: bytes) -> dict[str, bytes]:
    """By path. Pictures and the like stay packed."""
    # Opening the archive would already make an object for each entry of its directory.
    if content.count(b"PK\x01\x02") > _MOST_MEMBERS:
        raise _too_large(f"{_MOST_MEMBERS:,} files")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
        if sum(member.file_size for member in members) > _MOST_UNPACKED_BYTES:
            raise _too_large(f"{_MOST_UNPACKED_BYTES // 1_000_000} MB")
        parts = {member.filename: _unpacked(archive, member) for member in members}
    elements = 0

    def count(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        elements += _cost(tag, attributes)
        # openpyxl searches each with a pattern whose time grows with the square of its length.
        if len(attributes.get("formatCode", "")) > _LONGEST_NUMBER_FORMAT:
            raise _too_large(f"{_LONGEST_NUMBER_FORMAT} characters in one number format")
        if elements > _MOST_ELEMENTS:
            raise _too_large(f"{_MOST_ELEMENTS:,} pieces of cells and styles")

    for xml in parts.values():
        walk_xml(xml, count)
    return parts


def _cost(tag: str, attributes: dict[str, str]) -> int:
    """A style, a range or a name with a namespace takes far more memory than a cell."""
    objects = "".join(attributes).count(":")
    if tag.rpartition(":")[2] not in _CELL_TAGS:
        objects += 1 + len(attributes.get("sqref", "").split())
    return _COST_OF_AN_OBJECT * objects or 1


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A member can understate its size. Only deflate, asked for that much, stops there."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("packed as no spreadsheet program does")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _too_large(limit: str) -> TooLargeError:
    return TooLargeError(f"The workbook is too large: it unpacks to more than {limit}. {SPLIT_IT}")


def packed(parts: dict[str, bytes]) -> io.BytesIO:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, xml in parts.items():
            archive.writestr(path, xml)
    return content
