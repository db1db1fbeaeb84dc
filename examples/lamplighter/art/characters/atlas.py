"""Packs the paint of a character's parts into one texture."""

from collections.abc import Sequence

import numpy as np

from .paint import OVERSAMPLING, Spots, shrunk
from .part import Part
from .surface import Floats

# In texels. It keeps neighbours apart in the first two mip levels.
_MARGIN = 2
_CELL = 8


def paint_atlas(parts: Sequence[Part]) -> tuple[Floats, list[Floats]]:
    """The smallest square that holds them, and the UVs of each part's grid, with its seam twice."""
    side = 64
    while (corners := _pack(parts, side)) is None:
        side *= 2
    pixels, uvs = np.full((side, side, 3), 0.25), []
    for part, (left, bottom) in zip(parts, corners, strict=True):
        width, height = part.texels
        if part.paint:
            painted = shrunk(part.paint(_spots(part)).rgb)
            pixels[bottom : bottom + height, left : left + width] = painted
        u, v = np.meshgrid(np.linspace(0, 1, part.grid.shape[1] + 1), part.along())
        inside = np.stack([u, v], axis=-1) * (np.array(part.texels) - 2 * _MARGIN) + _MARGIN
        uvs.append((inside + np.array([left, bottom])) / side)
    return pixels, uvs


def _pack(parts: Sequence[Part], side: int) -> list[tuple[int, int]] | None:
    taken = np.zeros((side // _CELL, side // _CELL), bool)
    corners = [(0, 0)] * len(parts)
    for index, part in sorted(enumerate(parts), key=lambda own: -own[1].texels[1]):
        if not part.paint:
            continue
        width, height = (texels // _CELL for texels in part.texels)
        for row, column in np.ndindex(taken.shape):
            place = taken[row : row + height, column : column + width]
            if place.shape == (height, width) and not place.any():
                place[:] = True
                corners[index] = (column * _CELL, row * _CELL)
                break
        else:
            return None
    return corners


def _spots(part: Part) -> Spots:
    u, v = (
        ((np.arange(size * OVERSAMPLING) + 0.5) / OVERSAMPLING - _MARGIN) / (size - 2 * _MARGIN)
        for size in part.texels
    )
    u, v = u % 1, v.clip(0, 1)
    around = np.linspace(0, 1, part.grid.shape[1], endpoint=False)
    rings = np.apply_along_axis(lambda ring: np.interp(u, around, ring, period=1), 1, part.grid)
    points = np.apply_along_axis(lambda line: np.interp(v, part.along(), line), 0, rings)
    return Spots(*np.meshgrid(u, v), *np.moveaxis(points, -1, 0))
