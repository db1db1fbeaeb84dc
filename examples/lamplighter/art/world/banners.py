"""Cloth that hangs from a rod, and the morph that makes it wave."""

import math
from collections.abc import Sequence
from pathlib import Path

from mathutils import Vector

from .export import write_morph
from .light import Light
from .sculpt import Point, Sculpt, scaled
from .stonework import IRON

_COLUMNS, _ROWS, _POSES = 2, 5, 10
_WIDTH, _LENGTH = 1.0, 2.1


def cloth(sculpt: Sculpt, top: Point, phase: float = 0, wind: float = 1) -> None:
    def point(u: float, v: float) -> Vector:
        free = (1 - v) * wind
        wave = math.sin(phase + v * 5 + u * 1.6)
        sway = math.sin(phase + v * 2.5 + 1)
        x, z = (u - 0.5) * _WIDTH + 0.12 * free * sway, free * (0.14 + 0.17 * wave)
        return Vector(top) + Vector((x, (v - 1) * _LENGTH, z))

    for row in range(_ROWS):
        for column in range(_COLUMNS):
            cell = ((0, 0), (1, 0), (1, 1), (0, 1))
            uvs = [((column + right) / _COLUMNS, (row + up) / _ROWS) for right, up in cell]
            points = [point(u, v) for u, v in uvs]
            sculpt.face("banner", points, (1.3, 1.2, 1.15), uvs, [(0, 0.3, 1)] * 4)


def pole(sculpt: Sculpt, foot: Point, height: float) -> Vector:
    """Returns where its banner hangs from."""
    with sculpt.at(foot):
        sculpt.beam((0, 0, 0), (0, height + 0.2, 0), 0.09, IRON)
        sculpt.beam((-0.62, height, 0.08), (0.62, height, 0.08), 0.06, IRON)
        tip = [(0.03, 0.2), (0.11, 0.32), (0, 0.65)]
        sculpt.lathe("plaster", (0, height, 0), tip, 4, scaled((1, 0.8, 0.3), 1.4))
        return sculpt.world((0, height, 0.1))


def write_waving(path: Path, tops: Sequence[Point], light: Light) -> None:
    poses = [Sculpt() for _ in range(_POSES)]
    for number, pose in enumerate(poses):
        for top in tops:
            cloth(pose, top, math.tau * number / _POSES + top[0])
    light.bake(poses[0].faces)
    write_morph(path, [pose.faces for pose in poses])
