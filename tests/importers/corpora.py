"""Real bestiaries, which are not part of the project. Tests that need them skip without them."""

import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from statblock import compile_text
from statblock.importers.document import Document
from statblock.importers.formats import detect, reader_of
from statblock.importers.record import Record
from statblock.project import importing
from statblock.project.files import DiskSources
from statblock.resolve.sources import MemorySources
from tests.once import once_per_run
from tests.support import SHARED, run

CORPORA = SHARED / "corpora"
needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason="../shared/corpora is absent")


def sample(items, every, turn=0):
    """Every so many of a corpus, or all of it with STATBLOCK_WHOLE_CORPORA=1, as in `.ci/run`."""
    return items if os.environ.get("STATBLOCK_WHOLE_CORPORA") else items[turn % every :: every]


def corpus_document(name):
    path = CORPORA / name
    return Document(path, path.read_bytes(), DiskSources())


def document(content, name="input", **siblings):
    data = content.encode() if isinstance(content, str) else content
    return Document(Path(name), data, MemorySources(siblings))


@once_per_run
def imported(corpus):
    """Each record with its compiled monster; what failed; and how much was lifted."""
    account = importing.Account()
    pairs, counts = [], Counter()
    for found in importing.read_all([CORPORA / corpus], None, None, account):
        lifted = importing.convert(found.record, add_parts=False)
        if isinstance(lifted, str):
            account.failed.append(importing.Failed(found.record.name, found.file, "", lifted))
        else:
            pairs.append((found.record, *compile_text(lifted.text).monsters))
            counts += lifted.counts
    return pairs, account.failed, counts


@once_per_run
def records_of_book(name):
    """What one of the real documents holds, all of which must be read without a note."""
    book = corpus_document(f"documents/{name}")
    found = list(reader_of(detect(book, True)).read(book))
    assert book.notes == []
    assert [each for each in found if not isinstance(each, Record)] == []
    return found


@once_per_run
def _srd_files():
    with TemporaryDirectory() as folder:
        assert run("import", CORPORA / "5e-database/2014", "-o", folder).exit_code == 0
        return {file.name: file.read_bytes() for file in Path(folder).glob("*.mon")}


def converted_srd(folder, every=1):
    """Writes a `sample` of the files that `import` makes of the SRD, and returns their folder."""
    (srd := folder / "srd").mkdir()
    for name, content in sample(sorted(_srd_files().items()), every):
        (srd / name).write_bytes(content)
    return srd
