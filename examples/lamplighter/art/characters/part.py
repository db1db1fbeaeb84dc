"""A piece of a character: its shape, its paint, and the bones that move it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .paint import Painter
from .surface import Floats

Weights = dict[str, float]
Skin = Callable[[Floats], Weights]


@dataclass
class Part:
    grid: Floats
    skin: Skin
    material: str
    paint: Painter | None = None
    texels: tuple[int, int] = (16, 16)
    """The size of its place in the atlas: around, and along."""
    paired: bool = False
    """Whether it has a mirror image, which follows the bones `.L` in place of `.R`."""
    smooth: bool = True

    def along(self) -> Floats:
        """How far along the surface each ring is, from 0 to 1."""
        steps = np.linalg.norm(np.diff(self.grid, axis=0), axis=-1).mean(axis=1)
        return np.asarray(np.append(0, np.cumsum(steps)) / steps.sum())


def rigid(bone: str) -> Skin:
    return lambda _point: {bone: 1}


def graded(direction: tuple[float, float, float], *stops: tuple[float, str]) -> Skin:
    """Goes from bone to bone, each of which has all the weight at its distance in `direction`."""
    distances = [distance for distance, _ in stops]

    def skin(point: Floats) -> Weights:
        weights: Weights = {}
        for (_, bone), own in zip(stops, np.eye(len(stops)), strict=True):
            share = float(np.interp(point @ np.array(direction), distances, own))
            weights[bone] = weights.get(bone, 0) + share
        return weights

    return skin
