"""Timber frames, windows, doors and roofs. A wall is in the plane Z = 0, and faces +Z."""

import math
from collections.abc import Collection
from itertools import pairwise

from mathutils import Vector

from . import plants
from .lanterns import FLAME
from .paint_details import WARM_WINDOW
from .sculpt import UP, Color, Point, Region, Sculpt, scaled
from .stonework import DRESSED, IRON

OAK = (0.56, 0.44, 0.42)
PAINTED = (0.36, 0.85, 1.15)
DOOR_WIDTH, DOOR_HEIGHT = 1.8, 2.75
_SPRING = DOOR_HEIGHT - DOOR_WIDTH / 2
"""The height at which the door's arch starts."""


def frame(
    sculpt: Sculpt,
    width: float,
    low: float,
    high: float,
    bays: int,
    clear: Collection[int] = (),
    sill: bool = True,
) -> None:
    """Posts and rails, with braces in the bays that are not `clear`. `sill` is the low rail."""
    posts = [width * (post / bays - 0.5) for post in range(bays + 1)]
    for x in posts:
        lean = sculpt.between(-0.05, 0.05)
        sculpt.beam((x, low, 0), (x + lean, high, 0), 0.22, OAK, 3, 1.6)
    for y in (low, high) if sill else (high,):
        sculpt.beam((-width / 2 - 0.12, y, 0), (width / 2 + 0.12, y, 0), 0.27, OAK, 3, 1.8)
    for bay, (left, right) in enumerate(pairwise(posts)):
        if bay not in clear:
            foot, head = (left, right) if left + right > 0 else (right, left)
            sculpt.beam((head, low, 0), (foot, high, 0), 0.16, OAK, 3)


def window(sculpt: Sculpt, sill: Point, width: float, height: float, panes: Region) -> None:
    with sculpt.at(sill):
        with sculpt.part("lamps"):
            sculpt.card("glass", (0, 0, 0.08), (width, 0, 0), UP * height, panes)
        for x in (-width / 2, width / 2):
            sculpt.beam((x, 0, 0.05), (x, height, 0.05), 0.12, OAK, 3)
        for y in (0, height):
            sculpt.beam((-width / 2 - 0.14, y, 0.08), (width / 2 + 0.14, y, 0.08), 0.16, OAK, 3)


def lit_window(sculpt: Sculpt, sill: Point, width: float, height: float, dressed: bool) -> None:
    """If `dressed`, it has shutters and a box of flowers."""
    window(sculpt, sill, width, height, WARM_WINDOW)
    with sculpt.at(sill):
        sculpt.lamp((0, height / 2, 0.8), scaled(FLAME, 0.8 * width), 2 + 1.5 * width)
        with sculpt.part("lamps"):
            foot, across = (0, -height * 0.7, 0.24), (width * 3, 0, 0)
            sculpt.card("glow", foot, across, UP * height * 2.4, tint=scaled(FLAME, 0.42))
        if dressed:
            for side in (-1, 1):
                size = (width * 0.42, height, 0.08)
                sculpt.box("wood", (side * (width * 0.71 + 0.07), 0, 0.1), size, PAINTED, "flr", 2)
            sculpt.box("wood", (0, -0.32, 0.2), (width + 0.2, 0.26, 0.36), OAK, "flru", 2)
            for x in (-0.3, 0, 0.3):
                plant = "poppies" if x else "daisies"
                plants.card(sculpt, plant, (x * width, -0.12, 0.3), (0.6, 0, 0), (0, 0.48, 0.1))


def _arch(radius: float, z: float) -> list[Vector]:
    turns = (math.pi * step / 7 for step in range(8))
    return [Vector((-radius * math.cos(at), _SPRING + radius * math.sin(at), z)) for at in turns]


def doorway(sculpt: Sculpt) -> None:
    """The stones around a door, which hide the corners of a square opening."""
    half = DOOR_WIDTH / 2
    inner, outer = (
        [Vector((-radius, 0, 0.16)), *_arch(radius, 0.16), Vector((radius, 0, 0.16))]
        for radius in (half - 0.03, half + 0.44)
    )
    back = Vector((0, 0, -0.36))
    for number, ((a, d), (b, c)) in enumerate(pairwise(zip(inner, outer, strict=True))):
        tint = scaled(DRESSED, 0.82 if number % 2 else 1)
        sculpt.face("plaster", [a, b, c, d], tint)
        sculpt.face("plaster", [b, a, a + back, b + back], scaled(tint, 0.8))
        sculpt.face("plaster", [d, c, c + back, d + back], scaled(tint, 0.8))


def door(sculpt: Sculpt) -> None:
    half, red = DOOR_WIDTH / 2, (1.0, 0.52, 0.44)
    outline = [Vector((-half, 0, 0.05)), Vector((half, 0, 0.05)), *_arch(half, 0.05)[::-1]]
    for yaw in (0, 180):
        with sculpt.at((0, 0, 0), yaw):
            sculpt.face("wood", outline, red, [(at.x / 1.2, at.y / 3) for at in outline])
    for a, b in pairwise([*outline, outline[0]]):
        sculpt.face("wood", [b, a, (a.x, a.y, -0.05), (b.x, b.y, -0.05)], red)
    for y in (0.45, 1.75):
        sculpt.beam((-half, y, 0.03), (half * 0.55, y, 0.03), 0.11, IRON, 3)
    with sculpt.at((0.55, 1.1, 0.05), pitch=90):
        sculpt.lathe("plaster", (0, 0, 0), [(0.11, 0), (0.08, 0.07), (0, 0.1)], 6, (1.1, 0.9, 0.3))


def roof(sculpt: Sculpt, back: float, half: float, rise: float, tint: Color) -> None:
    """It sweeps out at the eaves, and sags. The ridge runs from Z = 0 to Z = -`back`."""
    curve = ((1, 0), (0.74, 0.17), (0.48, 0.42), (0.22, 0.72), (0, 1))
    pieces = max(1, round(back / 1.7))
    for side in (1, -1):
        rows = [
            [
                Vector((side * half * x, rise * y - y * 0.1 * back * at * (1 - at), -back * at))
                for at in (piece / pieces for piece in range(pieces + 1))
            ][::side]
            for x, y in curve
        ]
        sculpt.skin("shingles", rows, tint, closed=False)
        under = [[row[-1] - UP * 0.1, row[0] - UP * 0.1] for row in rows]
        sculpt.skin("wood", under, OAK, closed=False)
        sculpt.beam(under[0][0], under[0][1], 0.2, OAK)
        for end in (0, -1) if back > 8 else (0 if side > 0 else -1,):
            for low, high in pairwise(rows):
                sculpt.beam(low[end] - UP * 0.06, high[end] - UP * 0.06, 0.1 + half / 20, OAK)


def gable(sculpt: Sculpt, half: float, rise: float) -> None:
    """The wall under the end of a roof."""
    points = [(-half, 0, 0), (half, 0, 0), (half * 0.45, rise * 0.45, 0), (0, rise, 0)]
    sculpt.face("plaster", [points[0], points[1], points[2], (-half * 0.45, rise * 0.45, 0)])
    sculpt.face("plaster", [(-half * 0.45, rise * 0.45, 0), points[2], points[3]])
