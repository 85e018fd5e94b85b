"""What the tests of Markdown and of pasted text share."""

import sys

from statblock.importers.record import Record
from tests.importers.corpora import document


def read_with(reader, text):
    assert reader.recognizes(document(text))
    return list(reader.read(document(text)))


def one_with(reader, text):
    (record,) = read_with(reader, text)
    assert isinstance(record, Record), record
    return record


def growth(work, size):
    """How many times the calls multiply when the size does by 4. Unlike time, this is exact."""

    def calls(size):
        count = 0

        def note(*_):
            nonlocal count
            count += 1

        sys.setprofile(note)
        try:
            work(size)
        finally:
            sys.setprofile(None)
        return count

    work(size)
    return calls(4 * size) / calls(size)


def names(record):
    return [(entry.section, entry.name) for entry in record.entries]
