"""The garden's lawns and paths, its terrace, and the ways up to that."""

from collections.abc import Sequence
from itertools import pairwise

from mathutils import Vector, noise

from . import plants, stonework
from .sculpt import SOLID, Sculpt

HALF = 15.0
"""From the middle of the garden to each wall."""
TERRACE = 1.5
TERRACE_EDGE = -6.75
"""Its height, and the Z of its edge."""
FOUNTAIN = (0.0, 0.0, 2.25)
POND = (10.4, 0.0, -2.4)
POND_RADIUS = 3.7

_CELL = 0.75
_PATHS: Sequence[tuple[float, Sequence[tuple[float, float]]]] = (
    (4.6, ((0, 2.25), (0, 2.26))),
    (1.35, ((0, 2), (0, 16))),
    (2.3, ((0, 2), (0, -13))),
    (0.95, ((-9.6, 9.6), (-5, 9.6), (-2.5, 9), (3, 9), (6, 10.2), (10, 10.2))),
    (1.7, ((-9.6, 9.6), (-9.6, 9.61))),
    (0.9, ((-9.6, 9.6), (-9.7, 4.4), (-11.2, 2.4), (-13.2, 1.2))),
    (1.6, ((-13.5, 0), (-13.5, -7.4))),
    (0.9, ((-4, 2.4), (-7, 2.8), (-9.7, 4.4))),
    (0.9, ((4, 2.6), (6.2, 2.2), (7.6, 1))),
    (1.05, ((-13.3, -8), (-11, -9.6), (-7, -9), (7, -8.8), (10.4, -8.4), (10.6, -6))),
    (2.4, ((-2, -9.2), (2, -9.2))),
)
"""The half width of each, and its line."""


def off_path(x: float, z: float) -> float:
    """The distance to the nearest path, which is negative on one."""
    point, nearest = Vector((x, z)), HALF
    for radius, line in _PATHS:
        for start, end in pairwise(map(Vector, line)):
            along = (point - start).dot(end - start) / (end - start).length_squared
            nearest = min(nearest, (start.lerp(end, min(max(along, 0), 1)) - point).length - radius)
    return nearest + 0.16 * float(noise.noise((x * 0.8, 0, z * 0.8)))


def height(z: float) -> float:
    return TERRACE if z < TERRACE_EDGE else 0


def is_covered(x: float, z: float, margin: float) -> bool:
    """Whether something built stands there, with `margin` to spare."""
    return (
        (Vector((x, 0, z)) - Vector(POND)).length < POND_RADIUS - margin
        or (Vector((x, 0, z)) - Vector(FOUNTAIN)).length < 2.3 - margin
        or (abs(x) < 6 - margin and z < -12 - margin)
        or (x < -12 - margin and TERRACE_EDGE < z < -0.75 - margin)
    )


def _cell(sculpt: Sculpt, x: float, z: float) -> None:
    """A square of ground, which the edge of a path may cut in two."""
    y = height(z + _CELL / 2)
    square = [
        Vector((x + a * _CELL, y, z + b * _CELL)) for a, b in ((0, 1), (1, 1), (1, 0), (0, 0))
    ]
    lawn: list[Vector] = []
    path: list[Vector] = []
    edge = []
    for one, other in pairwise([*square, square[0]]):
        near, far = off_path(one.x, one.z), off_path(other.x, other.z)
        (path if near < 0 else lawn).append(one)
        if (near < 0) != (far < 0):
            edge.append(one.lerp(other, near / (near - far)))
            lawn.append(edge[-1])
            path.append(edge[-1])
    for material, points in (("grass", lawn), ("cobbles", path)):
        for corner in sculpt.face(material, points) if len(points) > 2 else ():
            blot = noise.noise(corner.position * 0.35)
            distance = off_path(corner.position.x, corner.position.z)
            if material == "grass":
                corner.color = Vector((0.9 + 0.3 * blot, 0.92 + 0.14 * blot, 0.92))
            else:
                worn = min(1, -distance / 0.6)
                corner.color = Vector((0.62, 0.74, 0.62)).lerp((1, 1, 1), worn) * (1 + 0.1 * blot)
    if len(edge) == 2 and abs(z - TERRACE_EDGE) > 0.8 and not is_covered(x, z, -0.5):
        plants.verge(sculpt, edge[0], edge[1])


def _stairs(sculpt: Sculpt) -> None:
    steps, tread = 6, 0.45
    for step in range(steps):
        foot = (0, step * TERRACE / steps, TERRACE_EDGE + (steps - step - 0.5) * tread)
        sculpt.box("masonry", foot, (4.5, 0.17, tread), (1, 1, 1), "f", 0.9)
        slab = (0, foot[1] + 0.16, foot[2] + 0.03)
        with sculpt.part("props"):
            sculpt.box("plaster", slab, (4.5, 0.09, tread + 0.06), stonework.DRESSED, "ft", 0.9)
    sculpt.wedge((0, 0, TERRACE_EDGE + 2.95), (4.5, TERRACE, 2.7))
    sculpt.box(SOLID, (0, 0, TERRACE_EDGE + 0.125), (4.5, TERRACE, 0.25))
    for x in (-2.55, 2.55):
        stonework.sloping_wall(sculpt, (x, 0, TERRACE_EDGE + 2.6), (0.55, TERRACE, 2.6))
        stonework.pier(sculpt, (x, 0, TERRACE_EDGE + 2.8), 0.72, 0.95)
        sculpt.box(SOLID, (x, 0, TERRACE_EDGE + 2.8), (0.72, 1.4, 0.72))
        stonework.urn(sculpt, (x, 0.95, TERRACE_EDGE + 2.8))


def _ramp(sculpt: Sculpt) -> None:
    low, high = -0.75, TERRACE_EDGE
    slope = [(-15, 0, low), (-12, 0, low), (-12, TERRACE, high), (-15, TERRACE, high)]
    sculpt.sheet("cobbles", slope, step=_CELL)
    sculpt.wedge((-13.5, 0, low), (3, TERRACE, low - high))
    stonework.sloping_wall(sculpt, (-11.85, 0, low), (0.45, TERRACE, low - high))


def lay(sculpt: Sculpt) -> None:
    cells = round(2 * HALF / _CELL)
    # In blocks, as the PSP rules out runs of triangles that lie together.
    order = [(i, j) for i in range(cells) for j in range(cells)]
    for i, j in sorted(order, key=lambda cell: (cell[0] // 4, cell[1])):
        x, z = i * _CELL - HALF, j * _CELL - HALF
        if not is_covered(x + _CELL / 2, z + _CELL / 2, 0.55):
            _cell(sculpt, x, z)
    sculpt.box(SOLID, (0, -1, 0), (34, 1, 34))
    sculpt.box(SOLID, (0, 0, TERRACE_EDGE - 5), (32, TERRACE, 10))
    for left, right in ((-12, -2.25), (2.25, HALF)):
        foot = ((left + right) / 2, 0, TERRACE_EDGE - 0.2)
        sculpt.box("masonry", foot, (right - left, TERRACE, 0.4), sides="f", step=0.8)
    for left, right in ((-11.85, -2.55), (2.55, 9.2), (12, 14.7)):
        stonework.balustrade(sculpt, left, right, TERRACE, TERRACE_EDGE - 0.2)
    _stairs(sculpt)
    _ramp(sculpt)
