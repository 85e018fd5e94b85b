"""What stands beside a block: the lore and pictures of each phase, and the tags pinned on those."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from statblock.model.part import Part, Pin
from statblock.model.picture import Picture
from statblock.model.prose import Paragraph, Prose, Run, Text
from statblock.wording import pages
from statblock.wording.assembly import single_lore
from statblock.wording.voice import Voice, say, whole


class PinnedTag(Struct, frozen=True):
    tag: Text
    at: Pin


class PinnedPicture(Picture, frozen=True):
    pins: tuple[PinnedTag, ...] = ()


class PhaseHeading(Paragraph, frozen=True):
    """Opens what a later phase adds to the lore. To a template that knows none, it is bold text."""

    phase: str = ""
    image: Picture | None = None
    map: Picture | None = None


def pinned(voices: Sequence[Voice], parts: Iterable[Part] | None = None) -> Picture | None:
    """Returns the first voice's picture, with the pins of every phase that has that picture.

    With `parts`, only those are pinned.
    """
    image = voices[0].monster.image
    pins: dict[tuple[str, Pin], PinnedTag] = {}
    for voice in (each for each in voices if each.monster.image == image):
        for part in voice.parts if parts is None else parts:
            if part.pin:
                tag = say(voice.part_tag(part, whole(part)))
                pins.setdefault((part.name, part.pin), PinnedTag(tag, part.pin))
    if not image or not pins:
        return image
    return PinnedPicture(image.name, image.media_type, image.data, tuple(pins.values()))


def later_lore(voices: Sequence[Voice], with_maps: bool = False) -> Prose:
    """Returns, under each later phase's heading, the lore and pictures that no earlier one has."""
    prose: list[Paragraph] = []
    lores = list(map(single_lore, voices)) if len(voices) > 1 else []
    for index, lore in enumerate(lores[1:], 1):
        monster, earlier = voices[index].monster, [each.monster for each in voices[:index]]
        told = {paragraph for each in lores[:index] for paragraph in each}
        own = [paragraph for paragraph in lore if paragraph not in told]
        is_new = all(each.image != monster.image for each in earlier)
        image = pinned(voices[index:]) if is_new else None
        is_new = with_maps and all(each.map != monster.map for each in earlier)
        arena = monster.map if is_new else None
        if own or image or arena:
            heading = Run(pages.phase_heading(index + 1, monster.phase), bold=True)
            prose += (PhaseHeading((heading,), phase=monster.phase, image=image, map=arena), *own)
    return tuple(prose)
