"""Faces, and the simple shapes that are made of them. Y is up, and angles are in degrees."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import TypeAlias

from mathutils import Matrix, Vector

Point: TypeAlias = Sequence[float]
Color: TypeAlias = Sequence[float]
Region: TypeAlias = tuple[float, float, float, float]

UP = Vector((0, 1, 0))
WHITE = (1.0, 1.0, 1.0)
WHOLE = (0.0, 0.0, 1.0, 1.0)
SOLID = "solid"
"""The material of faces that are not drawn, but collided with."""

_METRES_A_TILE = {"cobbles": 3.4, "grass": 2.6, "hedge": 1.5, "shingles": 2.3, "water": 2.6}


@dataclass
class Corner:
    position: Vector
    normal: Vector
    uv: Point
    color: Vector


@dataclass
class Face:
    material: str
    part: str
    corners: list[Corner]

    def middle(self) -> Vector:
        return sum((corner.position for corner in self.corners), Vector()) / len(self.corners)


@dataclass
class Lamp:
    """A light that is baked. It fades to nothing at `reach`."""

    position: Vector
    color: Color
    reach: float


def around(angle: float, radius: float, height: float = 0) -> Vector:
    """An angle of 0 is +Z, and 90 is +X."""
    turn = math.radians(angle)
    return Vector((radius * math.sin(turn), height, radius * math.cos(turn)))


def scaled(color: Color, factor: float) -> Color:
    return [channel * factor for channel in color]


def _normal(points: Sequence[Vector]) -> Vector:
    spokes = [point - points[0] for point in points[1:]]
    return sum((one.cross(other) for one, other in pairwise(spokes)), Vector()).normalized()


class Sculpt:
    """Collects faces, which are anticlockwise from the front, and the lamps that light them."""

    def __init__(self, seed: int = 0) -> None:
        self.faces: list[Face] = []
        self.lamps: list[Lamp] = []
        self.random = Random(seed)
        self.between = self.random.uniform
        self._matrix = Matrix.Identity(4)
        self._part = ""

    @contextmanager
    def at(self, place: Point, yaw: float = 0, pitch: float = 0, size: float = 1) -> Iterator[None]:
        before = self._matrix
        turn = Matrix.Rotation(math.radians(yaw), 4, "Y")
        tilt = Matrix.Rotation(math.radians(pitch), 4, "X")
        self._matrix = before @ Matrix.Translation(place) @ turn @ tilt @ Matrix.Scale(size, 4)
        yield
        self._matrix = before

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """Faces go into the model of this name, and not into that of their area."""
        before, self._part = self._part, name
        yield
        self._part = before

    def world(self, point: Point) -> Vector:
        return self._matrix @ Vector(point)

    def lamp(self, place: Point, color: Color, reach: float) -> None:
        self.lamps.append(Lamp(self.world(place), color, reach))

    def face(
        self,
        material: str,
        points: Sequence[Point],
        tint: Color = WHITE,
        uvs: Sequence[Point] = (),
        normals: Sequence[Point] = (),
    ) -> list[Corner]:
        """Without `uvs`, the texture lies level on it, at the material's own scale."""
        local = [Vector(point) for point in points]
        flat = _normal(local)
        if not uvs:
            across = UP.cross(flat).normalized() if abs(flat.y) < 0.95 else Vector((1, 0, 0))
            up, tile = flat.cross(across), _METRES_A_TILE.get(material, 2.0)
            uvs = [(point.dot(across) / tile, point.dot(up) / tile) for point in local]
        turn = self._matrix.to_3x3()
        corners = [
            Corner(self._matrix @ point, (turn @ Vector(normal)).normalized(), uv, Vector(tint))
            for point, normal, uv in zip(local, normals or [flat] * len(local), uvs, strict=True)
        ]
        kept = [
            corner
            for index, corner in enumerate(corners)
            if (corner.position - corners[index - 1].position).length > 1e-4
        ]
        if len(kept) >= 3:
            self.faces.append(Face(material, self._part, kept))
        return corners

    def card(
        self,
        material: str,
        foot: Point,
        across: Point,
        up: Point,
        region: Region = WHOLE,
        tint: Color = WHITE,
    ) -> list[Corner]:
        """A rectangle that shows a region of its texture. `foot` is the middle of its bottom."""
        left, right = Vector(foot) - Vector(across) / 2, Vector(foot) + Vector(across) / 2
        u0, v0, u1, v1 = region
        points = [left, right, right + Vector(up), left + Vector(up)]
        return self.face(material, points, tint, [(u0, v0), (u1, v0), (u1, v1), (u0, v1)])

    def sheet(
        self, material: str, points: Sequence[Point], tint: Color = WHITE, step: float = 1.3
    ) -> None:
        """Four corners, cut into faces of about `step`, so that light can vary across it."""
        a, b, c, d = (Vector(point) for point in points)
        step = math.inf if material == SOLID else step
        columns, rows = (max(1, round((end - a).length / step)) for end in (b, d))
        for row in range(rows):
            for column in range(columns):
                shares = [
                    ((column + right) / columns, (row + top) / rows)
                    for right, top in ((0, 0), (1, 0), (1, 1), (0, 1))
                ]
                self.face(material, [a.lerp(b, u).lerp(d.lerp(c, u), v) for u, v in shares], tint)

    def box(
        self,
        material: str,
        foot: Point,
        size: Point,
        tint: Color = WHITE,
        sides: str = "flrbt",
        step: float = 1.3,
    ) -> None:
        """`sides` are of front (+Z), left, right, back, top and underside."""
        x, y, z = foot
        x0, x1, z0, z1 = x - size[0] / 2, x + size[0] / 2, z - size[2] / 2, z + size[2] / 2
        low = [(x0, y, z1), (x1, y, z1), (x1, y, z0), (x0, y, z0)]
        high = [(point[0], y + size[1], point[2]) for point in low]
        faces = {"t": high, "u": low[::-1]}
        for index, name in enumerate("frbl"):
            faces[name] = [low[index], low[(index + 1) % 4], high[(index + 1) % 4], high[index]]
        for name in faces if material == SOLID else sides:
            self.sheet(material, faces[name], tint, step)

    def wedge(self, foot: Point, size: Point) -> None:
        """A solid slope that rises towards -Z from `foot`, the middle of its low edge."""
        x, y, z = foot
        left, right = (
            [(side, y, z), (side, y, z - size[2]), (side, y + size[1], z - size[2])]
            for side in (x - size[0] / 2, x + size[0] / 2)
        )
        self.face(SOLID, right)
        self.face(SOLID, left[::-1])
        for one, other in ((0, 1), (1, 2), (2, 0)):
            self.face(SOLID, [left[one], left[other], right[other], right[one]])

    def beam(
        self, start: Point, end: Point, width: float, tint: Color, sides: int = 4, step: float = 3
    ) -> None:
        """Square timber with open ends. With 3 `sides` it lacks the one towards -Z."""
        a, b = Vector(start), Vector(end)
        along = (b - a).normalized()
        side = along.cross((0, 0, 1)).normalized() if abs(along.z) < 0.99 else Vector((1, 0, 0))
        front = side.cross(along)
        ring = [(side * x + front * z) * width / 2 for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1))]
        u, pieces = self.random.randrange(4) / 4, math.ceil((b - a).length / step)
        for one, other in list(pairwise([*ring, ring[0]]))[:sides]:
            for piece in range(pieces):
                p, q = a.lerp(b, piece / pieces), a.lerp(b, (piece + 1) / pieces)
                v0, v1 = (p - a).length / 3, (q - a).length / 3
                uvs = [(u, v0), (u + 0.25, v0), (u + 0.25, v1), (u, v1)]
                self.face("wood", [p + one, p + other, q + other, q + one], tint, uvs)

    def skin(
        self,
        material: str,
        rings: Sequence[Sequence[Vector]],
        tint: Color = WHITE,
        closed: bool = True,
    ) -> None:
        """A smooth surface through rows of points, which go left to right and bottom to top."""
        rows = [[*ring, ring[0]] if closed else list(ring) for ring in rings]
        tile, count = _METRES_A_TILE.get(material, 2.0), len(rings[0])
        width = max(sum((b - a).length for a, b in pairwise(row)) for row in rows) / tile
        du = (max(1, round(width)) if closed else width) / (len(rows[0]) - 1)
        cells = [
            [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)]
            for i in range(len(rows) - 1)
            for j in range(len(rows[0]) - 1)
        ]
        normals = [[Vector() for _ in range(count)] for _ in rows]
        for cell in cells:
            flat = _normal([rows[i][j] for i, j in cell])
            for i, j in cell:
                normals[i][j % count] += flat
        vs = [0.0]
        for low, high in pairwise(rows):
            vs.append(vs[-1] + (high[count // 2] - low[count // 2]).length / tile)
        for cell in cells:
            uvs = [(j * du, vs[i]) for i, j in cell]
            smooth = [normals[i][j % count] for i, j in cell]
            self.face(material, [rows[i][j] for i, j in cell], tint, uvs, smooth)

    def lathe(
        self,
        material: str,
        foot: Point,
        profile: Sequence[tuple[float, float]],
        sides: int,
        tint: Color = WHITE,
        smooth: bool = False,
    ) -> None:
        """Turns (radius, height) pairs about Y. Unless `smooth`, each pair makes a hard edge."""
        rings = [
            [Vector(foot) + around((side + 0.5) * 360 / sides, *pair) for side in range(sides)]
            for pair in profile
        ]
        if smooth:
            self.skin(material, rings, tint)
            return
        for low, high in pairwise(rings):
            if sides > 8:
                self.skin(material, [low, high], tint)
                continue
            for side in range(sides):
                self.face(material, [low[side - 1], low[side], high[side], high[side - 1]], tint)

    def pillar(self, foot: Point, radius: float, height: float, sides: int = 6) -> None:
        """A solid one."""
        ring = [Vector(foot) + around((side + 0.5) * 360 / sides, radius) for side in range(sides)]
        self.face(SOLID, ring[::-1])
        self.face(SOLID, [point + UP * height for point in ring])
        self.lathe(SOLID, foot, [(radius, 0), (radius, height)], sides)

    def tube(
        self, material: str, path: Sequence[Point], radii: Sequence[float], sides: int, tint: Color
    ) -> None:
        points, rings, side = [Vector(point) for point in path], [], Vector((0.6, 0.1, 0.8))
        for index, (point, radius) in enumerate(zip(points, radii, strict=True)):
            along = (points[min(index + 1, len(path) - 1)] - points[max(index - 1, 0)]).normalized()
            side = (side - along * side.dot(along)).normalized()
            spokes = [around(360 * number / sides, radius) for number in range(sides)]
            rings.append([point + side * spoke.z + along.cross(side) * spoke.x for spoke in spokes])
        self.skin(material, rings, tint)
