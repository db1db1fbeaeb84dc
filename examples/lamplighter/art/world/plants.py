"""Trees, hedges and flowers: cut-out cards, around solid shapes where they are dense."""

import math

from mathutils import Vector, noise

from .paint_plants import region
from .sculpt import SOLID, UP, WHITE, Color, Corner, Point, Sculpt, around, scaled

GREEN = (0.6, 0.98, 0.6)
DARK_GREEN = (0.46, 0.8, 0.58)
BLOSSOM = (1.75, 1.02, 1.12)
AMBER = (1.6, 1.0, 0.45)
_BARK = (0.9, 0.85, 0.8)
_HEIGHTS = {"lupins": 1.9, "fir": 2.0}


def card(
    sculpt: Sculpt, plant: str, foot: Point, across: Point, up: Point, tint: Color = WHITE
) -> list[Corner]:
    return sculpt.card("plants", foot, across, up, region(plant), tint)


def _root(corners: list[Corner]) -> None:
    """Lights a card as the ground is lit, darker at its foot."""
    for index, corner in enumerate(corners):
        corner.normal = UP.copy()
        corner.color *= 0.85 if index < 2 else 1.25


def clump(sculpt: Sculpt, plant: str, foot: Point, width: float, cards: int = 2) -> None:
    start, height = sculpt.between(0, 360), width * _HEIGHTS.get(plant, 0.9)
    for number in range(cards):
        yaw = start + number * 360 / max(cards, 4 if cards == 2 else 0)
        _root(card(sculpt, plant, foot, around(yaw, width), around(yaw + 90, height / 5, height)))


def verge(sculpt: Sculpt, start: Vector, end: Vector) -> None:
    """Long grass along a piece of a path's edge."""
    if (end - start).length > 0.3:
        lean = around(sculpt.between(0, 360), 0.1, sculpt.between(0.2, 0.36))
        _root(card(sculpt, "tuft", (start + end) / 2, (end - start) * 1.1, lean, (0.8, 0.85, 0.85)))


def fern(sculpt: Sculpt, foot: Point, size: float) -> None:
    start = sculpt.between(0, 360)
    for frond in range(6):
        yaw = start + frond * 60
        reach = around(yaw, size * 0.75, size * sculpt.between(0.45, 0.9))
        _root(card(sculpt, "fern", foot, around(yaw + 90, size * 0.6), reach))


def foliage(
    sculpt: Sculpt, middle: Point, radius: float, tint: Color, cards: int, plant: str = "leaves"
) -> None:
    """A ball of leaves, which is lit as a ball."""
    centre, start = sculpt.world(middle), sculpt.between(0, 360)
    for number in range(cards):
        y = 1 - 1.75 * (number + 0.5) / cards
        out = around(start + number * 137.5, math.sqrt(1 - y * y), y)
        facing = (out + Vector([sculpt.between(-0.5, 0.5) for _ in range(3)])).normalized()
        across = (UP.cross(facing) + UP * sculpt.between(-0.3, 0.3)).normalized()
        size = radius * sculpt.between(1.15, 1.5)
        up = facing.cross(across).normalized() * size
        foot = Vector(middle) + Vector((out.x, out.y * 0.75, out.z)) * radius * 0.62 - up / 2
        own = scaled(tint, sculpt.between(0.92, 1.12))
        for corner in card(sculpt, plant, foot, across * size, up, own):
            outward = (corner.position - centre).normalized()
            corner.normal = (outward + UP * 0.55).normalized()
            corner.color *= 1.05 + 0.25 * outward.y


def bush(sculpt: Sculpt, foot: Point, radius: float, tint: Color = GREEN) -> None:
    """In the tint `WHITE` it is a rose bush."""
    plant = "roses" if tint == WHITE else "leaves"
    foliage(sculpt, Vector(foot) + UP * radius * 0.55, radius, tint, 9, plant)


def tree(sculpt: Sculpt, foot: Point, yaw: float, size: float, tint: Color) -> None:
    """About 6.5 times `size` high. It leans towards +X, before it is turned."""
    with sculpt.at(foot, yaw, size=size):
        trunk = [(0, -0.1, 0), (0, 0.35, 0), (-0.1, 1.2, 0.08), (0.18, 2.1, 0), (0.4, 3, -0.1)]
        sculpt.tube("bark", trunk, (0.72, 0.42, 0.32, 0.3, 0.3), 6, _BARK)
        for limb in range(5):
            turn = limb * 72 + sculpt.between(-15, 15)
            end = Vector((0.45, 0, 0)) + around(
                turn, sculpt.between(1.7, 2.1), sculpt.between(4, 4.9)
            )
            elbow = Vector(trunk[-1]).lerp(end, 0.6) - UP * 0.3
            sculpt.tube("bark", [(0.3, 2.6, 0), elbow, end], (0.2, 0.13, 0.05), 4, _BARK)
            foliage(sculpt, end, sculpt.between(1.3, 1.55), tint, 15)
        foliage(sculpt, (0.45, 5.6, 0), 1.7, tint, 18)
    sculpt.pillar(foot, 0.45 * size, 3.2 * size)


def cypress(sculpt: Sculpt, foot: Point, height: float) -> None:
    shape = ((0.08, 0), (0.15, 0.15), (0.145, 0.38), (0.085, 0.7), (0, 1))
    profile = [(radius * height, y * height) for radius, y in shape]
    sculpt.lathe("hedge", foot, profile, 7, DARK_GREEN, smooth=True)
    for number in range(14):
        share = 0.06 + number * 0.052
        yaw, radius = number * 137.5, height * min(0.15, 0.24 * (0.98 - share))
        size = height * 0.24 * (1.1 - share * 0.7)
        root = Vector(foot) + around(yaw, radius * 0.95, share * height)
        lean = around(yaw, -0.1 * size * share, size * 1.2)
        card(sculpt, "leaves", root, around(yaw + 90, size), lean, DARK_GREEN)
    sculpt.pillar(foot, 0.14 * height, height * 0.7, 5)


def hedge(sculpt: Sculpt, start: Point, end: Point, height: float = 1.05) -> None:
    a, b = Vector(start), Vector(end)
    length = (b - a).length
    section = ((0.4, 0), (0.46, 0.72), (0.3, 1), (-0.3, 1), (-0.46, 0.72), (-0.4, 0))
    pieces = max(1, round(length / 0.9))
    stations = [(-0.3, 0.0), (-0.22, 0.85)]
    stations += [(length * piece / pieces, 1.0) for piece in range(1, pieces)]
    stations += [(length + 0.22, 0.85), (length + 0.3, 0.0)]
    with sculpt.at(a, math.degrees(math.atan2(a.z - b.z, b.x - a.x))):
        rows = [[Vector((x, y * height, z * full)) for x, full in stations] for z, y in section]
        for row in rows[1:-1]:
            for point in row:
                point += noise.noise_vector(sculpt.world((point.x, point.y, point.z)) * 1.3) * 0.07
        sculpt.skin("hedge", rows, GREEN, closed=False)
        for number in range(round(length * 2.5)):
            side = 1 if number % 2 else -1
            foot = (sculpt.between(0, length), height * 0.58, side * 0.52)
            across = (side * 0.7, 0, sculpt.between(-0.15, 0.15))
            for corner in card(sculpt, "leaves", foot, across, (0, 0.66, -side * 0.25), GREEN):
                corner.normal = (corner.normal + UP).normalized()
        sculpt.box(SOLID, (length / 2, 0, 0), (length + 0.5, height, 0.85))
