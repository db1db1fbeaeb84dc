"""What stands in the hall. Each piece is built at the origin, and faces +Z."""

from itertools import pairwise

from mathutils import Vector

from . import lanterns, plants
from .joinery import OAK
from .sculpt import SOLID, UP, Color, Point, Sculpt, around, scaled
from .stonework import DRESSED, IRON

PINE = (0.95, 0.85, 0.78)
_BRASS = (1.1, 0.82, 0.3)
_CLAY = (0.9, 0.52, 0.38)
_GLAZE = (0.45, 0.66, 0.95)


def candle(sculpt: Sculpt, foot: Point, height: float = 0.25, power: float = 0.7) -> None:
    wick = Vector(foot) + UP * height
    with sculpt.part("lamps"):
        sculpt.lathe("plaster", foot, [(0.045, 0), (0.04, height), (0, height)], 4, (1.5, 1.4, 1.2))
        for yaw in (0, 90):
            sculpt.card(
                "flame", wick - UP * 0.02, around(yaw, 0.16), UP * 0.2, tint=(1, 0.85, 0.45)
            )
    lanterns.glow(sculpt, wick + UP * 0.07, 0.75, scaled(lanterns.FLAME, 0.5))
    if power:
        sculpt.lamp(wick + UP * 0.2, scaled(lanterns.FLAME, power), 3.4 + power)


def sconce(sculpt: Sculpt, place: Point) -> None:
    with sculpt.at(place):
        with sculpt.part("lamps"):
            arm = [(0, -0.35, 0), (0, -0.3, 0.3), (0, 0, 0.4)]
            sculpt.tube("wood", arm, (0.035, 0.03, 0.03), 3, IRON)
            sculpt.lathe("wood", (0, 0, 0.4), [(0, -0.06), (0.13, 0), (0, 0)], 5, IRON)
        candle(sculpt, (0, 0, 0.4), power=1.2)


def chandelier(sculpt: Sculpt, middle: Point, ceiling: float) -> None:
    with sculpt.at(middle):
        with sculpt.part("lamps"):
            hoop = [(1, -0.06), (1, 0.06), (0.88, 0.06), (0.88, -0.06), (1, -0.06)]
            sculpt.lathe("wood", (0, 0, 0), hoop, 10, scaled(OAK, 0.7))
            sculpt.beam(UP * 1.1, UP * (ceiling - middle[1]), 0.04, IRON)
            for yaw in (0, 120, 240):
                sculpt.beam(around(yaw, 0.92), UP * 1.1, 0.03, IRON)
        for yaw in range(0, 360, 45):
            candle(sculpt, around(yaw, 0.92, 0.06), sculpt.between(0.16, 0.3), 0)
        sculpt.lamp(UP * 0.2, (1.0, 0.66, 0.3), 8.5)


def jug(sculpt: Sculpt, foot: Point, size: float, tint: Color = _CLAY) -> None:
    shape = ((0.22, 0), (0.4, 0.35), (0.17, 0.8), (0.25, 1), (0, 0.85))
    sculpt.lathe("plaster", foot, [(r * size, y * size) for r, y in shape], 6, tint, smooth=True)


def table(sculpt: Sculpt) -> None:
    """With its benches. It is 0.8 high, and long along Z."""
    for x, width, height in ((0, 1.4, 0.8), (-1.2, 0.42, 0.42), (1.2, 0.42, 0.42)):
        sculpt.box("wood", (x, height - 0.1, 0), (width, 0.1, 3.6), PINE, "flrbt", 0.7)
        sculpt.box(SOLID, (x, 0, 0), (width, height, 3.6))
        for z in (-1.4, 1.4):
            sculpt.box("wood", (x, 0, z), (width * 0.7, height - 0.1, 0.14), OAK, "flrb")
    sculpt.box("plaster", (0, 0.8, 0), (0.55, 0.012, 3.62), (0.4, 0.55, 0.85), "t", 0.6)
    for z in (-1.3, 1.3):
        sculpt.lathe("plaster", (0, 0.8, z), [(0.13, 0), (0.03, 0.07), (0.07, 0.2)], 5, _BRASS)
        candle(sculpt, (0, 1, z), power=0.9)
    for x, z in ((-0.45, -0.8), (0.45, -0.7), (0.45, 0.8), (-0.45, 0.9)):
        sculpt.lathe(
            "plaster", (x, 0.8, z), [(0.12, 0), (0.2, 0.05), (0, 0.02)], 7, (1.1, 1.1, 1.1)
        )
    jug(sculpt, (0.05, 0.8, -0.85), 0.32, _GLAZE)
    plants.clump(sculpt, "daisies", (0.05, 1.05, -0.85), 0.5)


def armchair(sculpt: Sculpt, tint: Color) -> None:
    sculpt.box("plaster", (0, 0.14, 0), (0.8, 0.32, 0.85), scaled(tint, 1.15))
    with sculpt.at((0, 0.14, -0.4), pitch=-8):
        outline = [(-0.5, 0), (0.5, 0), (0.54, 1), (0.3, 1.25), (-0.3, 1.25), (-0.54, 1)]
        sculpt.face("plaster", [(x, y, 0.1) for x, y in outline], tint)
        sculpt.face("plaster", [(x, y, -0.1) for x, y in outline[::-1]], tint)
        for a, b in pairwise([*outline, outline[0]]):
            sculpt.face("plaster", [(*b, 0.1), (*a, 0.1), (*a, -0.1), (*b, -0.1)], tint)
    for x in (-0.48, 0.48):
        sculpt.box("plaster", (x, 0.14, 0), (0.16, 0.48, 0.85), tint, "flrb")
        roll = [(x, 0.64, z) for z in (-0.4, 0.44, 0.47)]
        sculpt.tube("plaster", roll, (0.12, 0.13, 0), 6, scaled(tint, 1.1))
        for z in (-0.36, 0.36):
            sculpt.beam((x, 0, z), (x, 0.14, z), 0.1, OAK)
    sculpt.box(SOLID, (0, 0, 0), (1.15, 0.7, 0.95))


def bookcase(sculpt: Sculpt, width: float, shelves: int) -> None:
    height = shelves * 0.52 + 0.1
    for x in (-width / 2, width / 2):
        sculpt.box("wood", (x, 0, 0.22), (0.1, height, 0.46), OAK, "flr")
    for shelf in range(shelves + 1):
        y = shelf * 0.52
        sculpt.box("wood", (0, y, 0.22), (width + 0.12, 0.1, 0.48), OAK, "ftu", 2)
        if shelf < shelves:
            start = sculpt.random.random()
            spines = (start, 0.02, start + width / 1.8, 0.98)
            sculpt.card("books", (0, y + 0.1, 0.34), (width, 0, 0), UP * 0.42, spines, (1.4,) * 3)
    sculpt.box(SOLID, (0, 0, 0.22), (width + 0.1, height, 0.48))


def barrel(sculpt: Sculpt, foot: Point) -> None:
    staves = [(0.36, 0), (0.45, 0.3), (0.45, 0.65), (0.36, 0.95)]
    sculpt.lathe("wood", foot, staves, 9, PINE, smooth=True)
    sculpt.lathe("wood", foot, [(0.36, 0.95), (0, 0.92)], 9, OAK)
    for hoop in ([(0.425, 0.17), (0.45, 0.25)], [(0.45, 0.7), (0.425, 0.78)]):
        sculpt.lathe("wood", foot, hoop, 9, IRON)
    sculpt.pillar(foot, 0.46, 0.95)


def potted_fern(sculpt: Sculpt, foot: Point) -> None:
    sculpt.lathe("plaster", foot, [(0.2, 0), (0.33, 0.5), (0, 0.44)], 7, _CLAY)
    for size in (1.0, 0.75):
        plants.fern(sculpt, Vector(foot) + UP * 0.45, size)
    sculpt.pillar(foot, 0.33, 0.5, 4)


def rug(sculpt: Sculpt, width: float, length: float) -> None:
    cuts = range(-3, 3)
    for i, j in ((i, j) for i in cuts for j in cuts):
        cell = [((i + a) / 3, (j + b) / 3) for a, b in ((0, 1), (1, 1), (1, 0), (0, 0))]
        points = [(u * width / 2, 0.025, v * length / 2) for u, v in cell]
        uvs = [(0.005 + abs(u) * 0.99, 0.005 + abs(v) * 0.99) for u, v in cell]
        sculpt.face("rug", points, uvs=uvs)


def _log(sculpt: Sculpt, start: Point, end: Point, tint: Color) -> None:
    a, b = Vector(start), Vector(end)
    path = [a, a.lerp(b, 0.02), a.lerp(b, 0.98), b]
    sculpt.tube("wood", path, (0, 0.12, 0.11, 0), 5, tint)


def fireplace(sculpt: Sculpt, ceiling: float) -> None:
    """Against a wall at Z = 0."""
    sculpt.box("cobbles", (0, 0, 1), (4.6, 0.1, 2), sides="flrt", step=0.7)
    sculpt.box("masonry", (0, 0, 0.15), (2.4, 1.9, 0.1), (0.36, 0.32, 0.32), "f", 0.6)
    for side in (-1, 1):
        sculpt.box("masonry", (side * 1.55, 0, 0.55), (0.8, 1.9, 1.1), sides="flr", step=0.65)
        corbel = [(1.15, 1.3), (1.15, 1.9), (0.55, 1.9), (0.95, 1.7)][::side]
        sculpt.face("plaster", [(side * x, y, 1.08) for x, y in corbel], DRESSED)
    sculpt.box("masonry", (0, 1.9, 0.55), (3.9, 0.35, 1.1), sides="flru", step=0.65)
    sculpt.box("wood", (0, 2.25, 0.65), (4.3, 0.2, 1.3), OAK, "flrtu", 0.9)
    hood = ((1.75, 2.45, 0.85), (1.25, 4.2, 0.65), (1.1, ceiling, 0.6))
    for (w0, y0, z0), (w1, y1, z1) in pairwise(hood):
        low = [(-w0, y0, 0), (-w0, y0, z0), (w0, y0, z0), (w0, y0, 0)]
        high = [(-w1, y1, 0), (-w1, y1, z1), (w1, y1, z1), (w1, y1, 0)]
        for side in range(3):
            sculpt.sheet(
                "masonry", [low[side], low[side + 1], high[side + 1], high[side]], step=0.8
            )
    sculpt.box(SOLID, (0, 0, 0.55), (3.9, ceiling, 1.1))
    sculpt.box(SOLID, (0, 0, 1), (4.6, 0.1, 2))
    for x0, y0, x1, y1, z in ((-0.7, 0.22, 0.7, 0.22, 0.85), (-0.7, 0.22, 0.7, 0.22, 0.5)):
        _log(sculpt, (x0, y0, z), (x1, y1, z), OAK)
    for side in (-1, 1):
        _log(sculpt, (side * 0.6, 0.3, 0.95), (-side * 0.12, 0.62, 0.45), OAK)
    for row, count in enumerate((3, 2, 1)):
        for number in range(count):
            x, y = 2.5 + (number + row / 2) * 0.25, 0.12 + row * 0.2
            _log(sculpt, (x, y, 0.15), (x, y, 0.95), PINE)
    for x, height, power in ((-1.8, 0.32, 0.7), (-1.6, 0.2, 0), (1.8, 0.3, 0.7)):
        candle(sculpt, (x, 2.45, 1.1), height, power)
    jug(sculpt, (1.25, 2.45, 1.08), 0.42, _GLAZE)
    jug(sculpt, (-1.05, 2.45, 1.08), 0.3)
