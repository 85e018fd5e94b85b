"""Makes the content of each output, or takes it from the cache."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec import Struct, msgpack
from msgspec.structs import replace

from statblock.cache import Cache
from statblock.project.building.typeset_cache import CachedTypesetter
from statblock.project.version import typesetter_version
from statblock.project.workers import Workers
from statblock.render.options import RenderOptions
from statblock.render.outputs import Output, render_output
from statblock.render.overflows import DrawnOverflow, noting_overflows
from statblock.render.pictures import Crop, using_pictures
from statblock.render.placing import DECOR_REQUESTS
from statblock.render.print_proof import page_count
from statblock.render.printers import binding_for
from statblock.render.typesetter import LayoutRequest, Typesetter

_FEWEST_FOR_A_WORKER = 4


class Made(Struct, array_like=True):
    """A file, with what its warnings are drawn from, so that a cached one gives them too."""

    content: bytes
    coarsest: dict[str, tuple[float, float]]
    crops: dict[str, Crop]
    """Both as in `PictureUse`."""
    overflows: list[DrawnOverflow]
    pages: int = 0
    """Of a printer's interior."""


def make_each(
    outputs: list[Output], options: RenderOptions, cache: Cache, workers: Workers
) -> Iterator[tuple[Output, Made]]:
    typesetter = CachedTypesetter(options, cache, workers)
    composed: dict[str, Output] = {}
    alone: dict[str, Output] = {}
    for output in outputs:
        key = typesetter.key_of(output)
        if (stored := cache.get("outputs", key)) is not None:
            yield output, msgpack.decode(stored, type=Made)
        else:
            (composed if output.is_composed else alone)[key] = output

    # Asking for all the single blocks at once lets them be set side by side.
    if singles := [each.monsters[0] for each in composed.values() if len(each.monsters) == 1]:
        typesetter.set([*DECOR_REQUESTS, *(LayoutRequest("block", each) for each in singles)])
    work = partial(_make, Typesetter(options), cache, typesetter_version())
    results = chain(
        workers.map(work, list(alone.values()), 1, _FEWEST_FOR_A_WORKER, "Building"),
        (
            _make_interior(each, options, cache, workers)
            if options.for_print
            else _make(typesetter, cache, typesetter_version(), each)
            for each in composed.values()
        ),
    )
    for (key, output), made in zip((alone | composed).items(), results, strict=True):
        cache.put("outputs", key, msgpack.encode(made))
        yield output, made


def _make(typesetter: Typesetter, cache: Cache, version: str, output: Output) -> Made:
    with using_pictures(typesetter.options, cache, version) as use, noting_overflows() as noted:
        return Made(render_output(output, typesetter), use.coarsest, use.crops, noted)


def _make_interior(output: Output, options: RenderOptions, cache: Cache, workers: Workers) -> Made:
    """Sets the book until its gutter suits its length. A gutter only ever grows, so this ends."""
    binding = binding_for(0)
    while True:
        typesetter = CachedTypesetter(replace(options, binding=binding), cache, workers)
        made = _make(typesetter, cache, typesetter_version(), output)
        made.pages = page_count(made.content)
        if binding_for(made.pages) <= binding:
            return made
        binding = binding_for(made.pages)
