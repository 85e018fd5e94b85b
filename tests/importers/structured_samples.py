"""One small monster in each structured format, read as `statblock import` reads it."""

import json
from pathlib import Path

from statblock.importers.document import UnreadableError
from statblock.importers.formats import detect, reader_of
from statblock.importers.record import BrokenRecord
from tests.importers.corpora import document

FOLDER = Path(__file__).parent / "structured"
JSON_SAMPLES = sorted(path.name for path in FOLDER.glob("*.json"))


def sample(name):
    return (FOLDER / name).read_text("utf-8")


def changed(file, **changes):
    return json.dumps(json.loads(sample(file)) | changes)


def read(content, name="input"):
    source = document(content, name)
    return reader_of(detect(source)).read(source)


def problems(content, name="input"):
    """Why the file, or any monster in it, was refused."""
    try:
        return " ".join(
            each.problem for each in read(content, name) if isinstance(each, BrokenRecord)
        )
    except UnreadableError as problem:
        return str(problem)
