"""Stands in for WeasyPrint's bitmaps, so that pixels are read only once their size is known."""

import io
from typing import Any

from statblock.cache import digest
from statblock.render.pictures import at_printed_size, checksum, pixel_size


class Bitmap:
    """Has the methods that WeasyPrint calls on an image."""

    def __init__(self, source: bytes) -> None:
        self.source, self.id = source, checksum(source)
        self.width, self.height = pixel_size(source)
        self.ratio = self.width / self.height
        self._printed = (0.0, 0.0)

    def get_intrinsic_size(self, resolution: float, _: float) -> tuple[float, float, float]:
        return self.width / resolution, self.height / resolution, self.ratio

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        (a, b, _), (c, d, _), _ = stream.ctm
        printed = (width * abs(complex(a, b)), height * abs(complex(c, d)))
        self._printed = max(self._printed, printed)
        name = stream.add_image(self, style["image_rendering"] == "auto", 1)
        stream.transform(width, 0, 0, -height, 0, height)
        stream.draw_x_object(name)

    def get_x_object(self, interpolate: bool, _: float) -> Any:
        from PIL import Image
        from weasyprint.images import RasterImage

        data = at_printed_size(self.source, *self._printed)
        image = RasterImage(Image.open(io.BytesIO(data)), digest(data), data)
        return image.get_x_object(interpolate, 1)
