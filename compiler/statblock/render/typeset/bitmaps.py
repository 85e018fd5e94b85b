"""Stands in for WeasyPrint's bitmaps, so that pixels are read only once their size is known."""

from typing import Any

from statblock.render.pictures import checksum, pixel_size


class Bitmap:
    """Has the methods that WeasyPrint calls on an image."""

    def __init__(self, source: bytes) -> None:
        self.source, self.id = source, checksum(source)
        self.width, self.height = pixel_size(source)
        self.ratio = self.width / self.height

    def get_intrinsic_size(self, resolution: float, _: float) -> tuple[float, float, float]:
        return self.width / resolution, self.height / resolution, self.ratio

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        name = stream.add_image(self, style["image_rendering"] == "auto", 1)
        stream.transform(width, 0, 0, -height, 0, height)
        stream.draw_x_object(name)
