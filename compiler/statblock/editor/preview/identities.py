"""Tells monsters and documents apart across saves, even when one is renamed or briefly gone."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import count


class Identities:
    def __init__(self) -> None:
        self.by_name: dict[str, int] = {}
        """A number for every name ever seen. A monster's old and new names share one."""
        self._numbers = count()
        self._last_in: dict[Hashable, list[str]] = {}
        self._present: set[str] = set()
        self._sound: set[str] = set()

    def follow(self, sound_files: Mapping[Hashable, list[str]], names: Iterable[str]) -> None:
        """Takes in the names in each file that has no error, and all the names on show.

        A file that loses as many names as it gains has had its monsters renamed.
        """
        present, by_name = set(names), dict(self.by_name)
        for path, now in sound_files.items():
            last = self._last_in.get(path, [])
            if now and now != last:
                gone = [name for name in last if name not in present]
                new = [name for name in now if name not in last and name not in self._sound]
                if len(gone) == len(new):
                    by_name.update(zip(new, map(self.by_name.__getitem__, gone), strict=True))
                self._last_in[path] = now
        taken: set[int] = set()
        # A newcomer that takes up an old name is not the monster that had it.
        for name in sorted(present, key=lambda name: name not in self._present):
            if name not in by_name or by_name[name] in taken:
                by_name[name] = next(self._numbers)
            taken.add(by_name[name])
        self.by_name, self._present = by_name, present
        self._sound = {name for now in sound_files.values() for name in now}
