"""The night sky, and the country beyond the wall."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from mathutils import Vector, noise

from . import plants
from .export import write_mesh
from .sculpt import UP, Color, Sculpt, around, scaled
from .text import entity, node

_RADIUS = 110
_MOON = (221.0, 21.0)
"""Its bearing and its elevation."""
_BANDS = (
    (-10, (0.13, 0.2, 0.4)),
    (3, (0.3, 0.42, 0.62)),
    (10, (0.18, 0.28, 0.53)),
    (19, (0.1, 0.16, 0.4)),
    (32, (0.055, 0.085, 0.27)),
    (55, (0.03, 0.045, 0.17)),
    (90, (0.02, 0.03, 0.12)),
)
_ORIGIN = Vector((0, 400, 0))
"""Far away, since blended models are drawn from the farthest origin on."""


def _towards(bearing: float, elevation: float) -> Vector:
    tilt = math.radians(elevation)
    return around(bearing, math.cos(tilt), math.sin(tilt))


def _hang(sculpt: Sculpt, material: str, way: Vector, size: Sequence[float], tint: Color) -> None:
    across = way.cross(UP).normalized()
    up = across.cross(way) * size[1]
    sculpt.card(material, way * (_RADIUS - 10) - up / 2, across * size[0], up, tint=tint)


def _dome(sculpt: Sculpt) -> None:
    moon = _towards(*_MOON)
    for low, high in pairwise(_BANDS):
        for bearing in range(0, 360, 20):
            grid = ((bearing + 20, low), (bearing, low), (bearing, high), (bearing + 20, high))
            ways = [_towards(turn, band[0]) for turn, band in grid]
            corners = sculpt.face("sky", [way * _RADIUS for way in ways], normals=[UP] * 4)
            for corner, way, (_, band) in zip(corners, ways, grid, strict=True):
                near = max(0.0, way.dot(moon)) ** 8
                corner.color = Vector(band[1]) + Vector((0.05, 0.09, 0.12)) * near
                corner.uv = (0, 0)


def _hills(sculpt: Sculpt, radius: float, height: float, color: Color) -> None:
    def top(bearing: float) -> Vector:
        return around(bearing, radius, height * (1 + noise.noise(around(bearing, 2.6, radius))))

    for bearing in range(0, 360, 8):
        left, right = top(bearing + 8), top(bearing)
        points = [(left.x, -4, left.z), (right.x, -4, right.z), right, left]
        for corner in sculpt.face("sky", points, color, [(0, 0)] * 4, [UP] * 4)[:2]:
            corner.color = Vector((0.2, 0.3, 0.52))


def _castle(sculpt: Sculpt) -> None:
    color = (0.11, 0.17, 0.37)
    with sculpt.at(around(138, 70, 8), 138 + 180):
        towers = ((-5, 2, 9), (-2.4, 3.4, 7), (0.4, 2.4, 13), (3, 3, 6.5), (5.4, 1.6, 9.5))
        for x, width, height in towers:
            sculpt.card("sky", (x, -6, 0), (width, 0, 0), UP * (height + 6), tint=color)
            eaves = [(x + side * width * 0.68, height, 0) for side in (-1, 1)]
            sculpt.face("sky", [*eaves, (x, height + 3.6, 0)], color)
            lit = (x, height - 2, 2.5)
            sculpt.card("sky", lit, (0.4, 0, 0), UP * 0.8, tint=(0.95, 0.72, 0.36))


def make(folder: Path) -> str:
    """Returns its node."""
    sculpt = Sculpt(3)
    with sculpt.at(-_ORIGIN):
        _dome(sculpt)
        _hills(sculpt, 88, 14, (0.16, 0.25, 0.48))
        _hills(sculpt, 62, 7.5, (0.11, 0.18, 0.38))
        _castle(sculpt)
        moon = _towards(*_MOON)
        _hang(sculpt, "glow", moon, (62, 62), (0.5, 0.62, 0.8))
        for _ in range(420):
            way = _towards(sculpt.between(0, 360), 11 + 45 * sculpt.random.random() ** 1.6)
            size = 0.9 + 1.2 * sculpt.random.random() ** 3
            if way.dot(moon) < 0.99:
                _hang(sculpt, "glow", way, (size, size), (0.9, sculpt.between(0.85, 1), 1))
        _hang(sculpt, "moon", moon, (14, 14), (1, 1, 1))
        clouds = ((232, 15, 40), (204, 24, 34), (165, 19, 44), (120, 25, 42), (275, 22, 48))
        for bearing, elevation, width in (*clouds, (70, 17, 50), (10, 23, 46), (320, 16, 44)):
            way = _towards(bearing, elevation)
            tint = scaled((0.36, 0.46, 0.72), 0.8 + 0.45 * max(0.0, way.dot(moon)) ** 6)
            _hang(sculpt, "cloud", way, (width, width * 0.36), tint)
    write_mesh(folder / "sky.mesh", sculpt.faces)
    return node("sky", _ORIGIN, entity("garden/sky"))


def woods(sculpt: Sculpt) -> None:
    with sculpt.part("beyond"):
        for number in range(64):
            bearing = number * 360 / 64 + sculpt.between(-2, 2)
            way = around(bearing, 1)
            foot = way / max(abs(way.x), abs(way.z)) * sculpt.between(21, 30)
            height = sculpt.between(7.5, 11.5) + 2.5 * (foot.z < -15)
            for yaw in (55, 125):
                across = around(bearing + yaw, height * 0.62)
                tint = (0.3, 0.46, 0.5)
                for corner in plants.card(sculpt, "fir", foot, across, UP * height, tint):
                    corner.normal = UP.copy()
        for number in range(20):
            way = around(number * 18 + 9, 1)
            middle = way / max(abs(way.x), abs(way.z)) * 18.4 + UP * (3.3 + 1.4 * (way.z < -0.4))
            if abs(middle.x) > 8 or middle.z > 0:
                plants.foliage(sculpt, middle, sculpt.between(2.2, 3), (0.4, 0.62, 0.55), 9)
