"""Paints with masks. Edges may be hard, since pictures are painted large and then shrunk."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .surface import Floats

Mask = NDArray[Any]
OVERSAMPLING = 4


@dataclass
class Spots:
    """For each texel of a part: how far around and along it is, from 0 to 1, and its position."""

    u: Floats
    v: Floats
    x: Floats
    y: Floats
    z: Floats


class Canvas:
    """Display-encoded colours, bottom row first."""

    def __init__(self, like: Floats, color: str) -> None:
        self.rgb: Floats = np.zeros((*like.shape, 3)) + _rgb(color)

    def fill(self, color: str, mask: Mask) -> "Canvas":
        self.rgb += (_rgb(color) - self.rgb) * np.clip(mask, 0.0, 1.0)[..., None]
        return self

    def shade(self, mask: Mask) -> "Canvas":
        """Shadows lean to violet, as they do in a picture book."""
        self.rgb *= 1 - np.clip(mask, 0.0, 1.0)[..., None] * np.array([0.62, 0.72, 0.5])
        return self

    def mottle(self, spots: Spots, amount: float, size: float = 0.05) -> "Canvas":
        self.rgb *= 1 + amount * noise(spots.x / size, spots.y / size, spots.z / size)[..., None]
        return self


Painter = Callable[[Spots], Canvas]


def ramp(value: Floats, start: float, end: float) -> Floats:
    """Eases from 0 at `start` to 1 at `end`."""
    share = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def near(value: Floats, middle: float | Floats, reach: float) -> Mask:
    return np.asarray(np.abs(value - middle) < reach)


def oval(x: Floats, y: Floats, width: float, height: float) -> Floats:
    """Below 1 inside the ellipse of these radii."""
    return np.asarray(np.hypot(x / width, y / height))


def repeat(value: Floats, times: float) -> Floats:
    """A sawtooth from -0.5 to 0.5."""
    return np.asarray((value * times) % 1 - 0.5)


def noise(x: Floats, y: Floats, z: Floats) -> Floats:
    """Smooth, about a unit across, and mostly between -1 and 1."""
    waves = np.random.default_rng(8).normal(size=(16, 4)) * (2, 2, 2, 9)
    return np.asarray(sum(np.sin(a * x + b * y + c * z + phase) for a, b, c, phase in waves) / 5)


def shrunk(pixels: Floats) -> Floats:
    height, width, channels = pixels.shape
    shape = (height // OVERSAMPLING, OVERSAMPLING, width // OVERSAMPLING, OVERSAMPLING, channels)
    return np.asarray(pixels.reshape(shape).mean(axis=(1, 3)))


def _rgb(color: str) -> Floats:
    return np.array([byte / 255 for byte in bytes.fromhex(color.removeprefix("#"))])
