"""A book with 40 photos of 3000 by 4000: its size, its memory, and what an edit adds to the cache."""

import random
from pathlib import Path

from PIL import Image

from tests.benchmarks.importing import cold
from tests.benchmarks.timing import TOOLS, report_amount, seconds, with_memory
from tests.support import brute

_SIZE = (3000, 4000)


def photo(seed):
    """Noise at several scales, which compresses about as a photograph does."""
    chance, made = random.Random(seed), None
    for shrink, share in ((200, 1), (40, 0.3), (8, 0.15), (2, 0.08)):
        size = (_SIZE[0] // shrink, _SIZE[1] // shrink)
        noise = Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1]))
        layer = noise.resize(_SIZE, Image.Resampling.BILINEAR)
        made = Image.blend(made, layer, share) if made else layer
    return made


def megabytes_in(folder):
    return sum(each.stat().st_size for each in Path(folder).rglob("*") if each.is_file()) / 1e6


def main(folder, count=40):
    source = folder / "source"
    source.mkdir()
    for number in range(count):
        photo(number).save(source / f"{number}.jpg", quality=92)
        text = brute("lore\n  It was seen once.", image=f"{number}.jpg")
        (source / f"{number}.mon").write_text(text.replace("Brute", f"Brute {number}"))
    env = cold(folder)
    build = [TOOLS / "statblock", "build", source, "--layout", "book", "-o", folder / "out"]
    taken, memory = with_memory(build, env=env)
    before = megabytes_in(env["STATBLOCK_CACHE_DIR"])
    edited = source / "0.mon"
    edited.write_text(edited.read_text().replace("once", "twice"))
    again = seconds(build, env=env)
    book = (folder / "out/bestiary.pdf").stat().st_size / 1e6
    print(
        f"{count} photos, {megabytes_in(source):.0f} MB: {taken:.1f} s cold, {again:.1f} s edited"
    )
    report_amount("photos, the book", book, "MB", 25)
    report_amount("photos, memory", memory, "MB", 1000)
    added = megabytes_in(env["STATBLOCK_CACHE_DIR"]) - before - book
    report_amount("photos, cache growth after an edit, less the book", added, "MB", 1)
