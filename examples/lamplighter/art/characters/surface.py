"""Surfaces as grids of points: rings, each of which runs anticlockwise about the way to the next.

Space is Blender's, with +Z up. A character faces +Y, which the engine loads as -Z.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def turns(sides: int) -> Floats:
    """The angle of each point of a ring. 0 is the back, and a quarter turn is +X."""
    return np.arange(sides) * (2 * np.pi / sides)


def lathe(profile: Sequence[tuple[float, float]], angles: Floats) -> Floats:
    """Turns pairs of a radius and a height about Z."""
    radius, height = np.array(profile).T[:, :, None]
    x, y = radius * np.sin(angles), -radius * np.cos(angles)
    return np.stack([x, y, np.broadcast_to(height, x.shape)], axis=-1)


def ball(middle: ArrayLike, radii: ArrayLike, sides: int, rows: int) -> Floats:
    profile = [(np.sin(angle), -np.cos(angle)) for angle in np.linspace(0, np.pi, rows + 1)]
    return np.asarray(lathe(profile, turns(sides)) * np.asarray(radii) + np.asarray(middle))


def tube(
    path: Sequence[tuple[float, float, float, float]], sides: int, flat: float = 1, axis: int = 0
) -> Floats:
    """Follows rows of `x y z radius`. It has that radius along `axis`, and `flat` of it across."""
    rows = np.array(path)
    middles, radii = rows[:, :3], rows[:, 3, None, None]
    ahead = _unit(np.gradient(middles, axis=0))
    across = _unit(np.cross(ahead, np.eye(3)[axis]))
    side = np.cross(across, ahead)
    angles = turns(sides)[:, None]
    rings = side[:, None] * np.cos(angles) + flat * across[:, None] * np.sin(angles)
    return np.asarray(middles[:, None] + radii * rings)


def tilted(grid: Floats, degrees: float, pivot: ArrayLike) -> Floats:
    """Turned about X, so that its front rises."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
    return np.asarray((grid - np.asarray(pivot)) @ turn + np.asarray(pivot))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
