"""The numbered objects of a PDF, and their form as a file."""

import struct
import zlib

# Level 4 is within a few percent of the smallest, at a third of the time.
_COMPRESSION = 4
# A viewer unpacks a whole batch to read one object.
_OBJECTS_IN_A_BATCH = 400


def pdf_text(text: str) -> bytes:
    return b"<feff%s>" % text.encode("utf-16-be", "replace").hex().encode()


def reference(number: int) -> bytes:
    return b"%d 0 R" % number


def with_stream(dictionary: bytes, stream: bytes, compress: bool = True) -> bytes:
    """Returns a stream object. One whose dictionary names a filter is encoded already."""
    entries = dictionary[:-2]
    if compress and b"/Filter" not in entries:
        entries += b"/Filter /FlateDecode"
        stream = zlib.compress(stream, _COMPRESSION)
    return b"%s/Length %d>>\nstream\n%s\nendstream" % (entries, len(stream), stream)


class PdfFile:
    def __init__(self) -> None:
        self._objects = [b""]

    def reserve(self) -> int:
        """Returns the number of an object that can be referred to now and filled in later."""
        self._objects.append(b"null")
        return len(self._objects) - 1

    def fill(self, number: int, content: bytes) -> None:
        self._objects[number] = content

    def add(self, dictionary: bytes, stream: bytes | None = None) -> bytes:
        """Returns the reference to a new object."""
        self._objects.append(dictionary if stream is None else with_stream(dictionary, stream))
        return reference(len(self._objects) - 1)

    def write(self, catalog: bytes, info: bytes) -> bytes:
        trailer = b"/Root %s/Info %s" % (self.add(catalog), self.add(info))
        rows = {0: (0, 0, 0xFFFF)}
        small = [
            n for n, each in enumerate(self._objects) if n and not each.endswith(b"\nendstream")
        ]
        for start in range(0, len(small), _OBJECTS_IN_A_BATCH):
            batch = small[start : start + _OBJECTS_IN_A_BATCH]
            rows.update((n, (2, len(self._objects), index)) for index, n in enumerate(batch))
            self._pack(batch)
        parts = [b"%PDF-1.7\n%\xf0\x9f\x96\xa4\n"]
        position = len(parts[0])
        for number, content in enumerate(self._objects):
            if number not in rows:
                rows[number] = (1, position, 0)
                added = (b"%d 0 obj\n" % number, content, b"\nendobj\n")
                parts += added
                position += sum(map(len, added))
        last = len(self._objects)
        rows[last] = (1, position, 0)
        table = with_stream(
            b"<</Type /XRef/W [1 4 2]/Size %d%s>>" % (last + 1, trailer),
            b"".join(struct.pack(">BIH", *rows[number]) for number in range(last + 1)),
        )
        parts.append(b"%d 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF\n" % (last, table, position))
        return b"".join(parts)

    def _pack(self, numbers: list[int]) -> None:
        places, position = [], 0
        for number in numbers:
            places.append(b"%d %d" % (number, position))
            position += len(self._objects[number]) + 1
        index = b" ".join(places)
        self.add(
            b"<</Type /ObjStm/N %d/First %d>>" % (len(numbers), len(index) + 1),
            b"\n".join([index, *(self._objects[number] for number in numbers)]),
        )
