"""Shares a slow result between the processes of one run of the tests."""

import hashlib
import os
import pickle
from functools import cache, wraps
from pathlib import Path

from statblock.storage import write_atomically

FOLDER = "STATBLOCK_TEST_RESULTS"
"""The variable in which `conftest.py` names the folder, which lasts for one run."""


def once_per_run(function):
    """Like `cache`. Two processes that ask at the same time may both work it out."""

    @cache
    @wraps(function)
    def shared(*arguments):
        if FOLDER not in os.environ:
            return function(*arguments)
        call = repr((function.__module__, function.__name__, arguments))
        file = Path(os.environ[FOLDER], hashlib.sha256(call.encode()).hexdigest())
        if file.exists():
            return pickle.loads(file.read_bytes())
        result = function(*arguments)
        write_atomically(file, pickle.dumps(result))
        return result

    return shared
