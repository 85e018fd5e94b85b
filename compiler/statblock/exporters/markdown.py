"""Plain Markdown with tables, one file a monster."""

from collections.abc import Sequence

from statblock.exporters.markdown_writing.block import Dialect, lore, passages, pictures
from statblock.exporters.portable import Portable
from statblock.exporters.target import Exported, Exporter
from statblock.model.slug import slug


def _export(monsters: Sequence[Portable], _title: str) -> Exported:
    files = {}
    for monster in monsters:
        text = "\n\n".join((*passages(monster, Dialect()), *lore(monster)))
        files[f"{slug(monster.block.name)}.md"] = f"{text}\n".encode()
    return Exported(files, pictures(monsters))


EXPORTER = Exporter(_export)
