"""Limits on what a file may make of little text, by copies, versions, changes and shared lore."""

from statblock.importers.document import UnreadableError

LARGEST_COPY = 1_000_000
"""By `weight`."""
_STEPS_FOR_A_RECORD = 50_000_000
_CHARACTERS_FOR_A_RECORD = 500_000
# Converting even the smallest monster takes as long as this much text does.
_LEAST_FOR_A_COPY = 5_000


class FileBudget:
    """It grows with the file, so that the work of reading one does too, and no faster."""

    def __init__(self, length: int) -> None:
        self.steps = 500_000_000 + 500 * length
        self._copied = 10_000_000 + 20 * length

    def copy(self, size: int) -> None:
        self._copied -= max(size, _LEAST_FOR_A_COPY)
        self.require_some()

    def grow(self, size: int) -> None:
        self._copied -= max(size, 0)

    def require_some(self) -> None:
        if min(self.steps, self._copied) < 0:
            raise UnreadableError(
                "Its file asks for too many copies, versions and changes for its size. "
                "Split it into several files."
            )


class Budget:
    """For one record's changes, which can multiply text or search it for years."""

    def __init__(self, file: FileBudget) -> None:
        self._file = file
        self._steps = _STEPS_FOR_A_RECORD
        self._characters = _CHARACTERS_FOR_A_RECORD

    def spend(self, steps: int) -> None:
        """Before the work. A step is about one try of a pattern at one place."""
        if steps > self._steps:
            raise UnreadableError(
                "Its changes could take too long. Make fewer, and search for plain words."
            )
        self._steps -= steps
        self._file.steps -= steps

    def write(self, text: str) -> str:
        self._characters -= len(text)
        if self._characters < 0:
            raise too_much_text()
        self.spend(len(text))
        return text


def too_much_text() -> UnreadableError:
    return UnreadableError(
        "Its base and changes make far more text than a copy can hold. Write it out in full."
    )
