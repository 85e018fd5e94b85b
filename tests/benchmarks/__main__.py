"""`make bench`, or `make bench ONLY=book`. Each figure is a ratio within one run."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.support import SHARED

NEEDS_CORPORA = {
    "handout": False,
    "importing": True,
    "documents": True,
    "book": True,
    "handouts": True,
    "photos": False,
    "growth": False,
    "preview": True,
    "lsp": True,
    "listing": True,
    "tracker": False,
}

for name in sys.argv[1:] or NEEDS_CORPORA:
    if NEEDS_CORPORA.get(name) and not SHARED.is_dir():
        print(f"{name}: skipped, because ../shared/corpora is absent")
        continue
    with tempfile.TemporaryDirectory() as folder:
        import_module(f"tests.benchmarks.{name}").main(Path(folder))
