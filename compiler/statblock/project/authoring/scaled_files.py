"""Saves scaled monsters, each with its pictures, and replaces nothing unasked."""

import os
from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from pathlib import Path

from msgspec import Struct

from statblock.diagnostics import Report
from statblock.model.monster import Monster
from statblock.model.picture import Picture, PictureFile, pictures_in
from statblock.model.slug import slug
from statblock.project.files import FileSet, save
from statblock.resolve.compilation import Compiled
from statblock.resolve.sources import Sources, why_unreadable
from statblock.scaling.plan import scaled_name
from statblock.scaling.scale import Scaled, scale
from statblock.scaling.standalone import UnscalableError, own_text, standalone

_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg", "image/svg+xml": ".svg"}


class Job(Struct):
    monster: Monster
    text: str
    pictures: dict[Picture, str]
    """The path of each, from the new file."""
    path: Path


def run_job(target: Fraction, may_add_multiattack: bool, job: Job) -> Scaled | str:
    """Returns the result, or why there is none."""
    try:
        return scale(standalone(job.monster, job.text, job.pictures), target, may_add_multiattack)
    except UnscalableError as problem:
        return str(problem)


class OutputFolder:
    def __init__(self, folder: Path, inputs: Iterable[Path], sources: Sources, force: bool) -> None:
        self._folder, self._sources, self._force = folder, sources, force
        self._inputs = FileSet(map(os.fsencode, inputs))
        self._owners: dict[Path, str] = {}
        self._pictures: dict[str, bytes] = {}
        """The data of the picture that each path has been given to."""

    def job_for(self, compiled: Compiled, target: Fraction) -> Job | str:
        """Returns the work to do, or why its result could not be saved."""
        monster = compiled.monster
        path = self._folder / f"{slug(scaled_name(monster.name, target))}.mon"
        if path in self._inputs:
            return f"{path} is one of the files being scaled. Choose another folder."
        if (owner := self._owners.setdefault(path, monster.name)) != monster.name:
            return f"{path} is for {owner}. Scale this one alone, with --monster."
        if os.path.lexists(path) and not self._force:
            return f"{path} is already there. Choose another folder, or replace it with --force."
        try:
            pictures = {each: self._place(each) for each in pictures_in(monster)}
        except OSError as problem:
            return f"A picture cannot be copied: {why_unreadable(problem)}."
        return Job(monster, own_text(compiled, pictures), pictures, path)

    def store(self, job: Job, text: str) -> str:
        """Saves the pictures and then the source. Returns why not, or nothing."""
        report = Report()
        try:
            missing = (it for it in job.pictures.items() if not (self._folder / it[1]).exists())
            files = {self._folder / path: self._content(each) for each, path in missing}
        except OSError as problem:
            return f"A picture cannot be copied: {why_unreadable(problem)}."
        for path, content in (*files.items(), (job.path, text.encode())):
            if not save(path, content, report):
                return f"{path}: {report.diagnostics[0].message}"
        return ""

    def _place(self, picture: Picture) -> str:
        """Returns a path that is free, or already holds this picture."""
        stem, suffix = slug(Path(picture.name).stem), _SUFFIXES[picture.media_type]
        paths = (f"art/{stem}{f'-{it}' if it > 1 else ''}{suffix}" for it in count(1))
        return next(each for each in paths if self._takes(each, picture))

    def _takes(self, path: str, picture: Picture) -> bool:
        there = self._folder / path
        if path not in self._pictures and os.path.lexists(there):
            is_own = there.is_file() and not there.is_symlink()
            return is_own and there.read_bytes() == self._content(picture)
        return self._pictures.setdefault(path, picture.data) == picture.data

    def _content(self, picture: Picture) -> bytes:
        file = PictureFile.in_data(picture.data)
        return self._sources.read(Path(os.fsdecode(file.path))) if file else picture.data
