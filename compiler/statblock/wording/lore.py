"""What stands beside a block: the lore and pictures of each phase, and the tags pinned on those."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from statblock.model.part import Part, Pin
from statblock.model.picture import Picture
from statblock.model.prose import Paragraph, Prose, Run, Text
from statblock.wording import pages
from statblock.wording.assembly import single_lore, told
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


class SecretsHeading(Paragraph, frozen=True, kw_only=True):
    """Opens the secrets, which run to the end. To a template that knows none, it is bold text."""

    secret: bool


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
        own = _untold(lore, lores[:index])
        is_new = all(each.image != monster.image for each in earlier)
        image = pinned(voices[index:]) if is_new else None
        is_new = with_maps and all(each.map != monster.map for each in earlier)
        arena = monster.map if is_new else None
        if own or image or arena:
            heading = Run(pages.phase_heading(index + 1, monster.phase), bold=True)
            prose += (PhaseHeading((heading,), phase=monster.phase, image=image, map=arena), *own)
    return tuple(prose)


def secrets_of(voices: Sequence[Voice]) -> Prose:
    """Returns the secrets of every phase under one heading. They may be appended to other prose."""
    secrets = [told(voice, voice.monster.secrets) for voice in voices]
    prose = list(secrets[0])
    for index, voice in enumerate(voices[1:], 1):
        if own := _untold(secrets[index], secrets[:index]):
            heading = Run(pages.phase_heading(index + 1, voice.monster.phase), bold=True)
            prose += (PhaseHeading((heading,), phase=voice.monster.phase), *own)
    return (SecretsHeading((Run(pages.SECRETS, bold=True),), secret=True), *prose) if prose else ()


def _untold(prose: Prose, earlier: Sequence[Prose]) -> list[Paragraph]:
    """Returns the paragraphs that no earlier phase has. A sidebar counts as one."""
    known = {group for each in earlier for group in with_sidebars_whole(each)}
    return [each for group in with_sidebars_whole(prose) if group not in known for each in group]


def with_sidebars_whole(prose: Prose) -> list[Prose]:
    """Returns each paragraph by itself, but a sidebar with all that is in it."""
    groups: list[list[Paragraph]] = []
    for each in prose:
        if each.in_sidebar and groups:
            groups[-1].append(each)
        else:
            groups.append([each])
    return list(map(tuple, groups))
