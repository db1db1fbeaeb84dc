"""Lanterns, and the glow that lies around lights."""

from itertools import pairwise

from mathutils import Vector

from .paint_details import PANE
from .sculpt import UP, Color, Point, Sculpt, around, scaled
from .stonework import DRESSED, IRON

FLAME = (1.0, 0.55, 0.17)


def glow(sculpt: Sculpt, middle: Point, size: float, color: Color) -> None:
    """Two crossed cards, which take no draw of their own, as a particle would."""
    with sculpt.part("lamps"):
        for yaw in (45, 135):
            foot = Vector(middle) - UP * size / 2
            sculpt.card("glow", foot, around(yaw, size), UP * size, tint=color)


def lantern(sculpt: Sculpt, middle: Point, power: float = 2.0, reach: float = 6.0) -> Vector:
    """Returns the place of its flame. It hangs from 0.5 above that, or stands 0.3 below."""
    u0, v0, u1, v1 = PANE
    with sculpt.part("lamps"), sculpt.at(middle):
        for yaw in range(0, 360, 90):
            spokes = ((-45, 0.17, -0.22), (45, 0.17, -0.22), (45, 0.27, 0.2), (-45, 0.27, 0.2))
            pane = [around(yaw + turn, radius, y) for turn, radius, y in spokes]
            sculpt.face("glass", pane, uvs=[(u0, v0), (u1, v0), (u1, v1), (u0, v1)])
        hood = [(0, 0.19), (0.38, 0.19), (0.13, 0.35), (0, 0.55)]
        sculpt.lathe("wood", (0, 0, 0), hood, 4, IRON)
        sculpt.lathe("wood", (0, 0, 0), [(0, -0.36), (0.2, -0.22)], 4, IRON)
    sculpt.lamp(middle, scaled(FLAME, power), reach)
    return sculpt.world(middle)


def lamp_post(sculpt: Sculpt, foot: Point, yaw: float) -> Vector:
    """A crook, whose lantern hangs towards +Z before it is turned."""
    with sculpt.at(foot, yaw):
        sculpt.lathe("plaster", (0, 0, 0), [(0.28, 0), (0.22, 0.4), (0, 0.5)], 6, DRESSED)
        crook = [(0.4, 0), (1.4, -0.03), (2.6, -0.04), (3.1, 0.04), (3.36, 0.3), (3.32, 0.62)]
        path = [(0, y, z) for y, z in (*crook, (3.05, 0.78))]
        sculpt.tube("wood", path, (0.1, 0.065, 0.055, 0.05, 0.045, 0.04, 0.025), 4, IRON)
        curl = [(0, 2.45, -0.04), (0, 2.75, -0.3), (0, 3, -0.32), (0, 3.02, -0.16)]
        sculpt.tube("wood", curl, (0.035, 0.03, 0.025, 0.015), 3, IRON)
        sculpt.pillar((0, 0, 0), 0.2, 2.6, 4)
        return lantern(sculpt, (0, 2.56, 0.78), 3.1, 6.2)


def garland(sculpt: Sculpt, start: Point, end: Point, sag: float) -> None:
    """A string of small paper lanterns."""
    count = round((Vector(end) - Vector(start)).length / 0.85)
    shares = [number / count for number in range(count + 1)]
    points = [Vector(start).lerp(end, at) - UP * sag * 4 * at * (1 - at) for at in shares]
    colors = ((1, 0.95, 0.8), (1, 0.55, 0.45), (1, 0.8, 0.45))
    with sculpt.part("lamps"):
        for a, b in pairwise(points):
            cord = [a, b, b + UP * 0.025, a + UP * 0.025]
            sculpt.face("wood", cord, IRON)
            sculpt.face("wood", cord[::-1], IRON)
        for number, point in enumerate(points[1:-1]):
            first = len(sculpt.faces)
            bulb = [(0, -0.22), (0.085, -0.17), (0.085, -0.05), (0, 0)]
            sculpt.lathe("glass", point, bulb, 5, colors[number % 3], smooth=True)
            for face in sculpt.faces[first:]:
                for corner in face.corners:
                    corner.uv = (0.125, 0.86)
            glow(sculpt, point - UP * 0.12, 0.8, scaled(FLAME, 0.6))
            if number % 2:
                sculpt.lamp(point - UP * 0.2, scaled(FLAME, 0.55), 4.6)
