"""Walls, piers and garden ornaments."""

from itertools import pairwise

from mathutils import Vector

from . import plants
from .sculpt import SOLID, UP, Point, Sculpt, around, scaled

DRESSED = (0.88, 0.88, 0.9)
"""The tint that makes plaster into cut stone."""
IRON = (0.2, 0.24, 0.34)
"""The one that makes wood into iron."""


def pier(sculpt: Sculpt, foot: Point, width: float, height: float) -> None:
    sculpt.box("masonry", foot, (width, height - 0.14, width), sides="flrb")
    wide = (width / 2 + 0.07) * 2**0.5
    cap = [
        (wide - 0.12, height - 0.2),
        (wide, height - 0.14),
        (wide, height - 0.04),
        (0, height + 0.03),
    ]
    sculpt.lathe("plaster", foot, cap[1:] if height < 2 else cap, 4, DRESSED)


def finial(sculpt: Sculpt, foot: Point) -> None:
    ball = [(0.1, 0), (0.25, 0.2), (0.19, 0.4), (0, 0.5)]
    sculpt.lathe("plaster", foot, ball, 5, DRESSED, smooth=True)


def urn(sculpt: Sculpt, foot: Point, flower: str = "poppies") -> None:
    profile = [(0.2, 0), (0.09, 0.13), (0.3, 0.3), (0.36, 0.52), (0, 0.45)]
    sculpt.lathe("plaster", foot, profile, 7, (0.9, 0.6, 0.48), smooth=True)
    plants.clump(sculpt, flower, Vector(foot) + UP * 0.42, 0.75, 3)


def sloping_wall(sculpt: Sculpt, foot: Point, size: Point) -> None:
    """A parapet beside a slope that rises towards -Z."""
    half, rise, run, above = size[0] / 2, size[1], size[2], 0.55
    with sculpt.at(foot):
        left, right = (
            [(x, 0, 0), (x, 0, -run), (x, rise + above, -run), (x, above, 0)] for x in (-half, half)
        )
        for material in ("masonry", SOLID):
            sculpt.sheet(material, right, step=0.9)
            sculpt.sheet(material, [left[1], left[0], left[3], left[2]], step=0.9)
            sculpt.sheet(material, [left[0], right[0], right[3], left[3]])
        for material in ("plaster", SOLID):
            sculpt.sheet(material, [left[3], right[3], right[2], left[2]], DRESSED, 0.9)
        sculpt.face(SOLID, [right[1], left[1], left[2], right[2]])
        sculpt.face(SOLID, [left[1], right[1], right[0], left[0]])


def balustrade(sculpt: Sculpt, left: float, right: float, y: float, z: float) -> None:
    """It runs along X."""
    length, middle = right - left, (left + right) / 2
    sculpt.box("plaster", (middle, y - 0.08, z), (length, 0.18, 0.56), DRESSED, "fbt", 1.6)
    sculpt.box("plaster", (middle, y + 0.66, z), (length, 0.13, 0.32), DRESSED, "fbtu", 1.6)
    sculpt.box(SOLID, (middle, y, z), (length + 0.5, 0.8, 0.5))
    bays = max(1, round(length / 3.2))
    for post in range(bays * 6 + 1):
        foot = (left + length * post / (bays * 6), y, z)
        if post % 6:
            shape = [(0.06, 0.1), (0.14, 0.28), (0.05, 0.66)]
            sculpt.lathe("plaster", foot, shape, 4, DRESSED, smooth=True)
        else:
            pier(sculpt, foot, 0.5, 0.95)


def wall(sculpt: Sculpt, left: float, right: float, low: float, high: float) -> None:
    """A stretch of the garden's wall, hung with ivy. Its face is at Z = 0, towards +Z."""
    length, middle = right - left, (left + right) / 2
    sculpt.box("masonry", (middle, low, -0.25), (length, high - low, 0.5), (0.9, 0.9, 0.9), "f")
    coping = [(0, high - 0.06), (0.16, high), (-0.25, high + 0.34), (-0.66, high)]
    for (z0, y0), (z1, y1) in pairwise(coping):
        points = [(left, y0, z0), (right, y0, z0), (right, y1, z1), (left, y1, z1)]
        sculpt.sheet("shingles", points, (0.95, 0.6, 0.52), 2.5)
    for _ in range(round(length / 1.5)):
        size = sculpt.between(1.1, 2)
        foot = (sculpt.between(left + 1, right - 1), high + 0.2 - size, sculpt.between(0.05, 0.12))
        plants.card(sculpt, "ivy", foot, (size, 0, 0), (0, size, 0.14))


def gate(sculpt: Sculpt) -> None:
    """Shut, in the plane Z = 0."""
    for bar in range(-5, 6):
        x, top = bar * 0.28, 2.9 - 0.03 * bar * bar
        sculpt.beam((x, 0, 0), (x, top, 0), 0.055, IRON, 3)
        sculpt.face("wood", [(x - 0.08, top, 0), (x + 0.08, top, 0), (x, top + 0.24, 0)], IRON)
    for y in (0.3, 1.2, 1.95):
        sculpt.beam((-1.6, y, 0), (1.6, y, 0), 0.08, IRON)
    lane = [(-4, 0, 0), (4, 0, 0), (4, 0, -5), (-4, 0, -5)]
    sculpt.sheet("cobbles", lane, (0.7, 0.7, 0.7), 2.5)


def bench(sculpt: Sculpt, foot: Point, yaw: float) -> None:
    paint = (0.95, 0.85, 0.8)
    with sculpt.at(foot, yaw):
        sculpt.box("wood", (0, 0.38, 0), (1.8, 0.07, 0.52), paint, "flrbt", 2)
        sculpt.beam((-0.95, 0.95, -0.3), (0.95, 0.95, -0.3), 0.1, paint)
        for x in (-0.82, 0.82):
            sculpt.beam((x, 0, 0.2), (x, 0.38, 0.2), 0.09, paint)
        for x in (-0.82, -0.41, 0, 0.41, 0.82):
            sculpt.beam((x, 0 if abs(x) > 0.5 else 0.4, -0.22), (x, 0.95, -0.3), 0.09, paint)
        sculpt.box(SOLID, (0, 0, 0), (1.8, 0.45, 0.55))


def gazebo(sculpt: Sculpt, foot: Point) -> None:
    """With open sides towards -X and -Z, among others."""
    with sculpt.at(foot):
        sculpt.lathe("masonry", (0, 0, 0), [(2.9, 0), (2.9, 0.2)], 8)
        sculpt.lathe("cobbles", (0, 0, 0), [(2.9, 0.2), (1.5, 0.2), (0, 0.2)], 8)
        sculpt.pillar((0, 0, 0), 2.9, 0.2, 8)
        for side in range(8):
            place = around(22.5 + side * 45, 2.5, 0.2)
            shaft = [(0.24, 0), (0.15, 0.25), (0.12, 2.9), (0.24, 3.15)]
            sculpt.lathe("plaster", place, shaft, 5, DRESSED, smooth=True)
            sculpt.pillar(place, 0.2, 3.2, 4)
            with sculpt.at((0, 0, 0), side * 45):
                plant = "roses" if side % 2 else "ivy"
                plants.card(sculpt, plant, (0.8, 2.5, 2.6), (1.1, 0, 0), (0, 1.1, 0))
        frieze = [(0, 4.4), (2.3, 3.35), (2.7, 3.35), (2.7, 3.6), (3.15, 3.55)]
        sculpt.lathe("wood", (0, 0, 0), frieze, 8, scaled(DRESSED, 0.9))
        roof = [(3.15, 3.55), (2.1, 4.05), (1.1, 4.85), (0.35, 5.7), (0, 6.7)]
        sculpt.lathe("shingles", (0, 0, 0), roof, 8, (0.55, 0.95, 0.9))
