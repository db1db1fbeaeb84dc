"""Images as `.tex` files."""

import re
import struct

import bpy
import numpy as np

from .arrays import Bytes, Floats
from .color import LUMINANCE, decoded, encoded, to_bytes
from .output import Output
from .report import Report

_RGBA8 = 5
# The largest side that the engine takes, and the most pixels that fit in its largest file.
_MAX_SIDE = 16384
_MAX_PIXELS = (1 << 28) - 2
_EXTENSION = re.compile(r"\.(png|jpe?g|tga|bmp|tiff?|exr|hdr|dds|webp|psd)(?=(\.\d+)?$)", re.I)


class Textures:
    """Reads each image once. Pixels are display-encoded RGBA, bottom row first."""

    def __init__(self, output: Output, report: Report) -> None:
        self._output = output
        self._report = report
        self._pixels: dict[bpy.types.Image, Bytes | None] = {}

    def pixels(self, image: bpy.types.Image) -> Bytes | None:
        if image not in self._pixels:
            self._pixels[image] = self._read(image)
        return self._pixels[image]

    def add(self, name: str, pixels: Bytes) -> str:
        """Returns the file's path."""
        height, width, _ = pixels.shape
        header = struct.pack("<BHHBB", _RGBA8, width, height, 0, 0)
        return self._output.share(name, ".tex", header + pixels.tobytes())

    def _read(self, image: bpy.types.Image) -> Bytes | None:
        width, height = image.size
        if width * height == 0:
            self._report.warn("Images that cannot be read are left out", image.name)
            return None
        if max(width, height) > _MAX_SIDE or width * height > _MAX_PIXELS:
            self._report.warn("Images too large for the engine are left out", image.name)
            return None
        if image.source in ("TILED", "SEQUENCE", "MOVIE"):
            self._report.warn("Only one tile or frame of an image is exported", image.name)
        values = np.empty(len(image.pixels), np.float32)
        image.pixels.foreach_get(values)
        stored = values.reshape(height, width, -1)
        pixels = np.ones((height, width, 4), np.float32)
        pixels[..., :3] = stored[..., :3] if stored.shape[2] >= 3 else stored[..., :1]
        if stored.shape[2] == 4 and image.alpha_mode != "NONE":
            pixels[..., 3] = stored[..., 3]
        # Blender holds floats linear and premultiplied, and bytes as they are in the file.
        space = image.colorspace_settings
        if image.is_float and image.alpha_mode != "CHANNEL_PACKED" and not space.is_data:
            pixels[..., :3] /= np.where(pixels[..., 3:] > 0, pixels[..., 3:], 1)
        if image.is_float or space.is_data or space.name.startswith("Linear"):
            pixels[..., :3] = encoded(pixels[..., :3])
        return to_bytes(pixels)


def stem(image: bpy.types.Image) -> str:
    return _EXTENSION.sub("", image.name)


def brightness(pixels: Bytes) -> Bytes:
    """The number that Blender makes of each colour."""
    return to_bytes(decoded(pixels[..., :3] / 255.0) @ LUMINANCE)


def with_alpha(pixels: Bytes, alpha: Bytes) -> Bytes:
    """At the larger of their sizes."""
    height, width = np.maximum(pixels.shape[:2], alpha.shape)

    def stretched(own: Bytes) -> Bytes:
        rows = np.arange(height) * own.shape[0] // height
        return np.asarray(own[rows[:, None], np.arange(width) * own.shape[1] // width])

    return np.dstack([stretched(pixels)[..., :3], stretched(alpha)])


def tinted(pixels: Bytes, factor: Floats) -> Bytes:
    """Opaque, and multiplied by a linear colour."""
    table = to_bytes(encoded(decoded(np.arange(256.0) / 255)[:, None] * factor))
    result = np.full_like(pixels, 255)
    result[..., :3] = table[pixels[..., :3], np.arange(3)]
    return result


def white() -> Bytes:
    return np.full((8, 8, 4), 255, np.uint8)
