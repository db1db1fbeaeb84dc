"""Bakes the sky, the moon and the lamps into vertex colours, as a painter would mix them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .sculpt import Color, Face, Lamp, Point

_RAYS = 20
_OCCLUSION_REACH = 2.4
_LIFT = 0.13
"""Rays start this far from a surface, which clears the timbers that lie on walls."""

_HEMISPHERE = [
    Vector((math.cos(turn) * share**0.5, math.sin(turn) * share**0.5, (1 - share) ** 0.5))
    for turn, share in ((ray * 2.39996, (ray + 0.5) / _RAYS) for ray in range(_RAYS))
]
_SOFTNESS = [Vector(offset) for offset in ((1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1))]


@dataclass
class Sky:
    above: Color
    below: Color
    moon: Color
    to_moon: Point


def _tree(faces: Sequence[Face]) -> BVHTree:
    points: list[Vector] = []
    polygons = []
    for face in faces:
        polygons.append(list(range(len(points), len(points) + len(face.corners))))
        points += [corner.position for corner in face.corners]
    return BVHTree.FromPolygons(points, polygons)


class Light:
    def __init__(self, sky: Sky, lamps: Sequence[Lamp], blockers: Sequence[Face]) -> None:
        self._sky, self._lamps = sky, lamps
        self._solid = _tree([face for face in blockers if face.material != "plants"])
        self._leaves = _tree([face for face in blockers if face.material == "plants"])
        self._known: dict[tuple[float, ...], Vector] = {}

    def bake(self, faces: Sequence[Face]) -> None:
        for face in faces:
            for corner in face.corners:
                key = tuple(round(value, 2) for value in (*corner.position, *corner.normal))
                if key not in self._known:
                    self._known[key] = self._at(corner.position, corner.normal)
                corner.color = corner.color * self._known[key]

    def _at(self, position: Vector, normal: Vector) -> Vector:
        start, sky = position + normal * _LIFT, self._sky
        turn, openness = normal.to_track_quat("Z", "Y"), 1.0
        for ray in _HEMISPHERE:
            distance = self._solid.ray_cast(start, turn @ ray, _OCCLUSION_REACH)[3]
            if distance is not None:
                openness -= (1 - (distance / _OCCLUSION_REACH) ** 2) / _RAYS
        cool = Vector(sky.below).lerp(sky.above, normal.y / 2 + 0.5) * (0.45 + 0.55 * openness)
        to_moon = Vector(sky.to_moon).normalized()
        if (facing := normal.dot(to_moon) * 0.8 + 0.2) > 0:
            cool += Vector(sky.moon) * facing * self._seen(start, start + to_moon * 30, 1.6)
        warm = Vector()
        for lamp in self._lamps:
            offset = lamp.position - position
            if (share := offset.length / lamp.reach) < 1:
                facing = max(0.0, normal.dot(offset.normalized()) * 0.7 + 0.3)
                direct = facing * self._seen(start, lamp.position, 0.1)
                fade = (1 - share * share) ** 2 / (1 + 2 * share * share)
                warm += Vector(lamp.color) * fade * (direct + 0.16 * openness)
        # Orange on blue would make grey, so the blue gives way.
        total = cool / (1 + 1.6 * max(0.0, warm.x - warm.z)) + warm
        return Vector([value / (1 + value**4) ** 0.25 for value in total])

    def _seen(self, start: Vector, light: Vector, size: float) -> float:
        seen = 0.0
        for offset in _SOFTNESS:
            ray = light + offset * size - start
            if self._solid.ray_cast(start, ray, ray.length)[0] is None:
                seen += 1 if self._leaves.ray_cast(start, ray, ray.length)[0] is None else 0.65
        return seen / len(_SOFTNESS)
