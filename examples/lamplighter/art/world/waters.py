"""The fountain and the pond."""

from mathutils import Vector

from . import lanterns, plants
from .ground import FOUNTAIN, POND, POND_RADIUS
from .paint_details import PANE
from .sculpt import SOLID, UP, Point, Sculpt, around, scaled
from .stonework import DRESSED

SPOUT = (FOUNTAIN[0], 2.75, FOUNTAIN[2])
PLINTHS = ((8.9, 0.65, -0.7), (11.3, 1.25, -2.3), (10.6, 1.5, -4.9))
"""The tops of the stepping stones, from the pond's rim to the terrace."""


def _surface(sculpt: Sculpt, middle: Point, radius: float, rings: int, sides: int) -> None:
    with sculpt.part("water"):
        for ring in range(rings):
            for side in range(sides):
                corners = ((0, 1), (1, 1), (1, 0), (0, 0))
                points = [
                    Vector(middle)
                    + around((side + turn + 0.5) * 360 / sides, radius * (ring + out) / rings)
                    for turn, out in corners
                ]
                sculpt.face("water", points, (1.25, 1.25, 1.25))


def _basin(sculpt: Sculpt, radius: float, height: float, sides: int) -> None:
    origin, inner = (0, 0, 0), radius - 0.36
    sculpt.lathe("masonry", origin, [(radius, 0), (radius - 0.06, height - 0.13)], sides)
    rim = [(radius + 0.05, height - 0.14), (radius + 0.03, height), (inner, height), (inner, 0.1)]
    sculpt.lathe("plaster", origin, rim, sides, DRESSED)
    ring = [(radius, 0), (radius, height), (inner, height), (inner, 0), (radius, 0)]
    sculpt.lathe(SOLID, origin, ring, sides)


def _fall(sculpt: Sculpt, radius: float, top: float, bottom: float) -> None:
    drop = top - bottom
    arc = [(radius + 0.3 * drop**0.5 * at**0.5, top - drop * at) for at in (1, 0.5, 0.14, 0)]
    with sculpt.part("water"):
        sculpt.lathe("falling_water", (0, 0, 0), arc, 12, (0.24, 0.36, 0.48), smooth=True)


def fountain(sculpt: Sculpt) -> None:
    with sculpt.at(FOUNTAIN):
        _basin(sculpt, 2.35, 0.55, 12)
        _surface(sculpt, (0, 0.36, 0), 2, 2, 12)
        tiers = (
            [(0.62, 0.3), (0.5, 0.6), (0.24, 0.78), (0.3, 1.05), (0.8, 1.2), (1.08, 1.48)],
            [(1.08, 1.48), (1.1, 1.56), (0.94, 1.56), (0.9, 1.45)],
            [(0.28, 1.45), (0.13, 1.75), (0.18, 2.05), (0.5, 2.24), (0.56, 2.38)],
            [(0.56, 2.38), (0.1, 2.36), (0.16, 2.56), (0, 2.85)],
        )
        for tier in tiers:
            sculpt.lathe("plaster", (0, 0, 0), tier, 10, scaled(DRESSED, 1.1), smooth=True)
        _surface(sculpt, (0, 1.52, 0), 0.95, 1, 10)
        _fall(sculpt, 1.09, 1.56, 0.36)
        _fall(sculpt, 0.55, 2.38, 1.52)
        sculpt.pillar((0, 0, 0), 1.05, 1.55)
        sculpt.box(SOLID, (0, 0, 0), (2.9, 0.2, 2.9))
        for yaw in range(45, 360, 90):
            sculpt.lamp(around(yaw, 1.4, 0.75), (0.08, 0.36, 0.44), 2.6)


def pond(sculpt: Sculpt) -> None:
    with sculpt.at(POND):
        _basin(sculpt, POND_RADIUS, 0.3, 16)
        _surface(sculpt, (0, 0.16, 0), POND_RADIUS - 0.35, 3, 16)
        for number, yaw in enumerate((5, 40, 95, 135, 235, 262, 290)):
            foot = around(yaw, sculpt.between(1.9, 2.5), 0.2 + number * 0.003)
            turn = sculpt.between(0, 360)
            across, up = around(turn + 90, 1.1), around(turn + 180, 1.1)
            plants.card(sculpt, "lily", foot - up / 2, across, up, (1.3, 1.3, 1.3))
        for yaw in (62, 76, 110, 122, 150, 222, 240, 250):
            plants.clump(sculpt, "reeds", around(yaw, 3, 0.12), sculpt.between(1.1, 1.6))
        for yaw, radius in ((25, 2.3), (250, 1.5), (120, 2.6)):
            with sculpt.at(around(yaw, radius, 0.16), yaw):
                with sculpt.part("lamps"):
                    for side in range(0, 360, 90):
                        foot, across = around(side, 0.14), around(side + 90, 0.28)
                        sculpt.card("glass", foot, across, UP * 0.32, PANE)
                    sculpt.card("glass", (0, 0.32, 0.14), (0.28, 0, 0), (0, 0, -0.28), PANE)
                lanterns.glow(sculpt, UP * 0.25, 1.3, scaled(lanterns.FLAME, 0.7))
                sculpt.lamp(UP * 0.6, scaled(lanterns.FLAME, 1.1), 3)
    for x, top, z in PLINTHS:
        foot = (x, 0, z)
        sculpt.lathe("masonry", foot, [(0.85, 0.1), (0.78, top - 0.4)], 8, (1.3, 1.3, 1.3))
        cap = [(0.78, top - 0.4), (0.95, top - 0.16), (0.95, top), (0, top)]
        with sculpt.part("props"):
            sculpt.lathe("plaster", foot, cap, 8, DRESSED)
        sculpt.pillar(foot, 0.95, top, 8)
