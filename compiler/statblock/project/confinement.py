"""Keeps what a file names inside its project."""

import os
from collections.abc import Iterable
from pathlib import Path

from statblock.project.files import DiskSources, in_other_case
from statblock.resolve.sources import OutsideProjectError, WrongCaseError

SETTINGS_NAME = "statblock.toml"


class ProjectSources(DiskSources):
    """Reads only inside its folders. A path counts by where it leads, so no link is a way out."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self.folders = frozenset(Path(os.path.realpath(each)) for each in folders)
        self._prefixes = [os.path.join(os.path.normcase(each), "") for each in self.folders]

    def holds(self, path: Path) -> bool:
        try:
            real = os.path.join(os.path.normcase(os.path.realpath(path)), "")
        except ValueError:
            return True  # No file has such a name, as reading it will say.
        # CI services keep their access token in .git, and a message would quote it.
        return any(
            real.startswith(prefix) and ".git" not in real[len(prefix) :].lower().split(os.sep)
            for prefix in self._prefixes
        )

    def read(self, path: Path) -> bytes:
        if not self.holds(path):
            raise OutsideProjectError
        try:
            return super().read(path)
        except FileNotFoundError:
            if meant := self.in_other_case(path):
                raise WrongCaseError(meant) from None
            raise

    def in_other_case(self, path: Path) -> Path | None:
        meant = in_other_case(path)
        return meant if meant and self.holds(meant) else None

    def is_folder(self, path: Path) -> bool:
        return self.holds(path) and super().is_folder(path)


def project_sources(
    given: Iterable[Path], allowed: Iterable[Path] = (), working: Path = Path()
) -> ProjectSources:
    """Returns what the projects of `given`, the paths that the user named, may read."""
    if here := settings_path(working):
        working = here.parent
    folders = []
    for path in given:
        if settings := settings_path(path):
            folders.append(settings.parent)
        else:
            folders += [working, path if os.path.isdir(path) else path.parent]
    return ProjectSources([*(folders or [working]), *allowed])


def settings_path(start: Path) -> Path | None:
    """Returns the nearest statblock.toml at or above `start`, relative if `start` is."""
    folder = Path(os.path.abspath(start))
    for each in (folder, *folder.parents):
        if os.path.isfile(path := each / SETTINGS_NAME):
            return path if start.is_absolute() else Path(os.path.relpath(path))
    return None
