"""Small things that make the garden look lived in."""

from mathutils import Vector

from . import furniture, lanterns, plants
from .ground import TERRACE, height
from .joinery import OAK
from .sculpt import UP, Point, Sculpt, around, scaled

_PALE_BLUE = (0.3, 0.85, 1.0)


def _pumpkin(sculpt: Sculpt, foot: Point, size: float) -> None:
    shape = ((0.5, 0), (1, 0.45), (0.85, 1.1), (0.08, 1.15))
    with sculpt.at(foot, sculpt.between(0, 360), size=size):
        rings = [
            [around(side * 30, radius * (1 - 0.15 * (side % 2)), y) for side in range(12)]
            for radius, y in shape
        ]
        first = len(sculpt.faces)
        sculpt.skin("plaster", rings, (1.9, 0.8, 0.16))
        for number, face in enumerate(sculpt.faces[first:]):
            for groove in (0, 3) if number % 2 else (1, 2):
                face.corners[groove].color *= 0.68
        stalk = [(0, 1.1, 0), (0.05, 1.4, 0), (0.25, 1.55, 0)]
        sculpt.tube("wood", stalk, (0.16, 0.1, 0.06), 3, plants.DARK_GREEN)


def _toadstools(sculpt: Sculpt, x: float, z: float) -> None:
    """They shine, so that no corner is quite dark."""
    middle = Vector((x, height(z), z))
    for number, size in enumerate((0.42, 0.3, 0.2)):
        with sculpt.at(middle + around(number * 130 + x * 40, 0.34 * number**0.5), 0, 8, size):
            sculpt.lathe("plaster", (0, 0, 0), [(0.17, 0), (0.1, 0.8)], 3, smooth=True)
            first = len(sculpt.faces)
            with sculpt.part("lamps"):
                sculpt.lathe("sky", (0, 0, 0), [(0.55, 0.68), (0.38, 1), (0, 1.14)], 6, smooth=True)
            for corner in (corner for face in sculpt.faces[first:] for corner in face.corners):
                share = (corner.position.y - middle.y) / size - 0.6
                corner.color = Vector((0.6, 1, 1)).lerp((0.08, 0.42, 0.85), min(1, share * 2))
    lanterns.glow(sculpt, middle + UP * 0.4, 1.3, scaled(_PALE_BLUE, 0.4))
    sculpt.lamp(middle + UP * 0.7, scaled(_PALE_BLUE, 0.55), 2.2)


def _rose_arch(sculpt: Sculpt, foot: Point, yaw: float) -> None:
    with sculpt.at(foot, yaw):
        half = [(1.25, 0), (1.25, 1.2), (1.25, 2.4), (0.95, 3.1), (0.35, 3.45)]
        path = [(x, y, 0) for x, y in half] + [(-x, y, 0) for x, y in half[::-1]]
        sculpt.tube("wood", path, [0.06] * len(path), 4, OAK)
        for x, y, _ in path:
            plants.foliage(sculpt, (x, max(y, 0.5), 0), 0.52, (1.15, 1.1, 1.1), 5, "roses")


def scatter(sculpt: Sculpt) -> None:
    patch = ((9.6, -13.4, 0.5), (10.5, -12.8, 0.34), (9.2, -10.6, 0.3), (-7.9, -10.9, 0.36))
    for x, z, size in (*patch, (4.1, -4.6, 0.36), (3.5, -3.8, 0.25)):
        _pumpkin(sculpt, (x, height(z), z), size)
    for x, z in ((13.6, 6.2), (11.9, 2.7), (-9.3, -2), (7, 13), (-13.6, -11.4), (13.8, -8.6)):
        _toadstools(sculpt, x, z)
    for foot in ((-5.3, TERRACE, -11.2), (-8.8, TERRACE, -13.6)):
        furniture.barrel(sculpt, foot)
    _rose_arch(sculpt, (-9.6, 0, 6.2), 0)
