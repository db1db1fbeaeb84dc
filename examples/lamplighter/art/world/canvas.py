"""A picture to paint on, which wraps around at its edges so that it tiles."""

import math
import struct
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Field: TypeAlias = NDArray[np.float64]
Spot: TypeAlias = tuple[float, float]

_FINE = 2
"""Samples along the side of a texel."""


def ramp(value: ArrayLike, low: float, high: float) -> Field:
    """Smoothly from 0 at `low` to 1 at `high`."""
    share = np.clip((np.asarray(value) - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def mix(one: ArrayLike, other: ArrayLike, share: Field) -> Field:
    """A picture, from two colours or pictures."""
    return np.asarray(np.multiply(one, 1 - share[..., None]) + np.multiply(other, share[..., None]))


class Canvas:
    """Places are in texels from the bottom left. Without a `ground` colour it starts clear."""

    def __init__(self, width: int, height: int, ground: ArrayLike | None = None) -> None:
        self.width, self.height = width, height
        self.random = np.random.default_rng(width + height)
        across, up = ((np.arange(side * _FINE) + 0.5) / _FINE for side in (width, height))
        self.x, self.y = np.meshgrid(across, up)
        self.rgb: Field = np.zeros((*self.x.shape, 3)) + np.asarray(ground or 0.0)
        self.alpha: Field = np.full(self.x.shape, float(ground is not None))

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def anywhere(self) -> Spot:
        return self.between(0, self.width), self.between(0, self.height)

    def noise(self, across: float, up: float | None = None) -> Field:
        """With a deviation of 1, and blots of about these sizes."""
        rows, columns = (np.fft.fftfreq(side) * _FINE for side in self.x.shape)
        blur = np.exp(-((columns[None] * across) ** 2 + (rows[:, None] * (up or across)) ** 2) * 4)
        field = np.fft.ifft2(np.fft.fft2(self.random.normal(size=self.x.shape)) * blur).real
        return np.asarray((field - field.mean()) / field.std())

    def shade(self, factor: Field) -> None:
        self.rgb *= factor[..., None]

    def cover(self, color: ArrayLike, share: Field) -> None:
        self.rgb = mix(self.rgb, color, share)
        self.alpha = np.maximum(self.alpha, share)

    def leaf(
        self, root: Spot, angle: float, size: Spot, color: ArrayLike, opacity: float = 1
    ) -> None:
        """A pointed dab of this length and width: lighter at the tip, and on one side."""
        length, width = size
        reach = int((length + width + 1) * _FINE)
        rows, columns = (np.arange(-reach, reach + 1) + int(at * _FINE) for at in root[::-1])
        x, y = np.meshgrid((columns + 0.5) / _FINE - root[0], (rows + 0.5) / _FINE - root[1])
        along = (x * math.cos(angle) + y * math.sin(angle)) / length
        side = y * math.cos(angle) - x * math.sin(angle)
        inside = np.abs(side) < width / 2 * np.clip(4 * along * (1 - along), 0, 1) ** 0.7
        row, column = np.nonzero(inside)
        at = rows[row] % self.x.shape[0], columns[column] % self.x.shape[1]
        light = (0.8 + 0.24 * along + 0.04 * np.sign(side))[inside, None]
        self.rgb[at] += (light * np.asarray(color) - self.rgb[at]) * opacity
        self.alpha[at] = 1

    def line(self, points: Sequence[Spot], width: float, color: ArrayLike) -> None:
        for (x0, y0), (x1, y1) in pairwise(points):
            x, y, dx, dy = self.x - x0, self.y - y0, x1 - x0, y1 - y0
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
            self.cover(color, 1.0 * (np.hypot(x - along * dx, y - along * dy) < width / 2))

    def disc(self, centre: Spot, radius: float, color: ArrayLike) -> None:
        self.line([centre, centre], radius * 2, color)

    def paste(self, other: "Canvas", left: int, bottom: int) -> None:
        rows, columns = other.x.shape
        at = np.s_[bottom * _FINE : bottom * _FINE + rows, left * _FINE : left * _FINE + columns]
        self.rgb[at], self.alpha[at] = other.rgb, other.alpha

    def cut_out(self) -> "Canvas":
        """Makes each texel solid or clear, and spreads colour outwards to leave no dark fringe."""
        known = self.alpha > 0.5
        for _ in range(6):
            for shift, axis in ((1, 0), (-1, 0), (1, 1), (-1, 1)):
                fresh = np.roll(known, shift, axis) & ~known
                self.rgb[fresh] = np.roll(self.rgb, shift, axis)[fresh]
                known |= fresh
        self.rgb[~known] = self.rgb[known].mean(axis=0)
        self.alpha = np.kron(self._texels(self.alpha)[..., 0] > 0.45, np.ones((_FINE, _FINE)))
        return self

    def png(self) -> bytes:
        texels = self._texels(np.dstack([self.rgb, self.alpha]))[::-1]
        rows = (np.clip(texels, 0, 1) * 255 + 0.5).astype(np.uint8)
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0),
            b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)),
            b"IEND",
        )
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks
        )

    def _texels(self, samples: Field) -> Field:
        blocks = samples.reshape(self.height, _FINE, self.width, _FINE, -1)
        return np.asarray(blocks.mean(axis=(1, 3)))
