"""The hall inside the house: `house.level`."""

from itertools import pairwise
from pathlib import Path

from mathutils import Vector

from . import banners, effects, ember, furniture, joinery, text
from .furniture import PINE
from .joinery import OAK
from .light import Sky
from .models import bake, write_models
from .paint_details import COLD_WINDOW
from .sculpt import SOLID, UP, Face, Sculpt
from .text import block, node

_WIDTH, _LENGTH, _WALL, _RIDGE = 12.0, 14.0, 5.8, 8.6
_GALLERY, _GALLERY_EDGE, _STAIRS_TOP = 2.6, -3.5, 0.8
"""Its height, the X of its edge, and the Z at which the stairs reach it."""
_CHANDELIER = (0.3, 4.5, -0.6)
_TABLE = (3.5, 0, 1.4)
_WINDOWS = (-4.67, 0.0, 4.67)
_MOONLIGHT = Vector((-0.78, -0.6, -0.16))
_AIR = Sky((0.4, 0.42, 0.62), (0.46, 0.38, 0.42), (0, 0, 0), UP)
_EMBERS = ((_TABLE[0], 0.8, _TABLE[2] + 0.3), (3.2, 0, 5.4), (-4.7, _GALLERY, -5.4))
_LIT = ("books", "banner", "cobbles", "floor", "masonry", "plants", "plaster", "rug", "wood")


def _wall(sculpt: Sculpt, width: float, bays: int, low: list[int], high: list[int]) -> None:
    """The bays in `low` and `high` have no braces, on that storey."""
    sculpt.box("masonry", (0, 0, -0.02), (width, 1, 0.1), sides="f", step=0.9)
    sculpt.box("plaster", (0, 1, -0.05), (width, _WALL - 1, 0.1), sides="f", step=0.85)
    joinery.frame(sculpt, width, 1, 3.7, bays, low)
    joinery.frame(sculpt, width, 3.7, _WALL, bays, high, sill=False)
    sculpt.box(SOLID, (0, 0, -0.4), (width + 2, _RIDGE, 1))


def _moonlit_window(sculpt: Sculpt, z: float) -> None:
    with sculpt.at((_WIDTH / 2, 0, z), -90):
        joinery.window(sculpt, (0, 1.3, 0.02), 1.3, 2.15, COLD_WINDOW)
        sculpt.lamp((0, 2.4, 0.9), (0.12, 0.3, 0.7), 4)
        for side in (-1, 1):
            folds = [
                [
                    Vector((side * (0.98 + x * full), y, 0.2 + 0.1 * (number % 2)))
                    for number, x in enumerate((-0.4, -0.2, 0, 0.1, 0.2))
                ][::side]
                for y, full in ((0.7, 0.75), (1.7, 0.4), (2.6, 0.95), (3.6, 1.2))
            ]
            sculpt.skin("plaster", folds, (0.85, 0.26, 0.28), closed=False)
        panes = [
            sculpt.world((x, y, 0.1)) for x, y in ((-0.6, 1.4), (0.6, 1.4), (0.6, 3.4), (-0.6, 3.4))
        ]
    floor = [point + _MOONLIGHT * (point.y - 0.05) / -_MOONLIGHT.y for point in panes]
    with sculpt.part("lamps"):
        for side in range(4):
            shaft = [panes[side - 1], panes[side], floor[side], floor[side - 1]]
            for corner in sculpt.face("moonbeam", shaft, (0.04, 0.07, 0.13))[2:]:
                corner.color = Vector()
        for u0, u1 in ((0, 0.46), (0.54, 1)):
            for v0, v1 in ((0, 0.6), (0.65, 1)):
                cell = ((u0, v0), (u1, v0), (u1, v1), (u0, v1))
                points = [
                    floor[0].lerp(floor[1], u).lerp(floor[3].lerp(floor[2], u), v) for u, v in cell
                ]
                sculpt.face("moonbeam", points, (0.03, 0.11, 0.25))


def _shell(sculpt: Sculpt) -> None:
    x, z = _WIDTH / 2, _LENGTH / 2
    sculpt.sheet("floor", [(-x, 0, z), (x, 0, z), (x, 0, -z), (-x, 0, -z)], (0.9, 0.85, 0.82), 0.6)
    sculpt.box(SOLID, (0, -1, 0), (_WIDTH + 2, 1, _LENGTH + 2))
    sculpt.box(SOLID, (0, _WALL + 0.6, 0), (_WIDTH + 2, 1, _LENGTH + 2))
    for side in (-1, 1):
        with sculpt.at((0, 0, side * z), 90 + side * 90):
            _wall(sculpt, _WIDTH, 7, [1, 2, 3, 4, 5], [1, 3, 5])
            sculpt.sheet("plaster", [(-x, _WALL, 0), (x, _WALL, 0), (0, _RIDGE, 0), (0, _RIDGE, 0)])
            for along in (-3.43, 3.43):
                joinery.window(sculpt, (along, 4.1, 0.02), 0.9, 1.3, COLD_WINDOW)
                sculpt.lamp((along, 4.7, 0.8), (0.1, 0.24, 0.55), 3)
            if side > 0:
                with sculpt.at((0, 0, 0.2)):
                    joinery.doorway(sculpt)
                    joinery.door(sculpt)
                    sculpt.box(SOLID, (0, 0, 0), (2.7, 3.2, 0.34))
            for along in (-2.57, 2.57) if side > 0 else (-4.29, 4.29):
                furniture.sconce(sculpt, (along, 1.85 if along < -4 else 2.3, 0.1))
        with sculpt.at((side * x, 0, 0), -side * 90):
            _wall(sculpt, _LENGTH, 9, [0, 1, 2, 3, 4, 5, 6, 7, 8], [1, 4, 7])
            slope = [(-z, _WALL, 0), (z, _WALL, 0), (z, _RIDGE, x), (-z, _RIDGE, x)]
            sculpt.sheet("wood", slope, (0.7, 0.62, 0.6), 1.7)
            for along in (-2.33, 2.33):
                furniture.sconce(sculpt, (along, 2.3 if side > 0 else 4.3 + along / 8, 0.1))
    with sculpt.at((-x, 0, 5.44), 90):
        furniture.sconce(sculpt, (0, 2.2, 0.1))
    for along in (-5.4, -2.33, 2.33, 5.4):
        with sculpt.at((0, 0, along)):
            sculpt.beam((-x, _WALL, 0), (x, _WALL, 0), 0.34, OAK, step=2)
            sculpt.beam((0, _WALL, 0), (0, _RIDGE, 0), 0.24, OAK)
            for side in (-1, 1):
                sculpt.beam((side * x, _WALL - 0.1, 0), (0, _RIDGE - 0.1, 0), 0.3, OAK)
                sculpt.beam((side * x, 4.8, 0), (side * (x - 1.2), _WALL, 0), 0.22, OAK)
    for along in _WINDOWS:
        _moonlit_window(sculpt, along)


def _railing(sculpt: Sculpt, start: Vector, end: Vector) -> None:
    count = round((end - start).length / 0.42)
    sculpt.beam(start + UP * 0.85, end + UP * 0.85, 0.11, OAK)
    for number in range(count + 1):
        foot = start.lerp(end, number / count)
        if number in (0, count):
            sculpt.box("wood", foot, (0.18, 1.05, 0.18), OAK)
        else:
            spindle = [(0.03, 0), (0.065, 0.28), (0.025, 0.82)]
            sculpt.lathe("wood", foot, spindle, 4, PINE, smooth=True)
    near, far = (
        [at + Vector((x, y, 0)) for x, y in ((-0.06, 0), (0.06, 0), (0.06, 0.9), (-0.06, 0.9))]
        for at in (start, end)
    )
    sculpt.face(SOLID, near)
    sculpt.face(SOLID, far[::-1])
    for side in range(4):
        sculpt.face(SOLID, [near[side], near[side - 1], far[side - 1], far[side]])


def _gallery(sculpt: Sculpt) -> None:
    width, length = _GALLERY_EDGE + _WIDTH / 2, _STAIRS_TOP + _LENGTH / 2
    x, z = _GALLERY_EDGE - width / 2, _STAIRS_TOP - length / 2
    for material in ("wood", SOLID):
        sculpt.box(material, (x, _GALLERY - 0.25, z), (width, 0.25, length), PINE, "frtu", 0.8)
    edge = _GALLERY_EDGE - 0.1
    for along in (-3.2, _STAIRS_TOP - 0.15):
        sculpt.beam((edge, 0, along), (edge, _GALLERY - 0.25, along), 0.26, OAK, step=1)
        sculpt.beam((edge, 1.6, along), (edge, _GALLERY - 0.2, along - 0.8), 0.15, OAK)
        sculpt.box(SOLID, (edge, 0, along), (0.26, _GALLERY - 0.25, 0.26))
    steps, run = 11, 4.2
    for step in range(steps):
        foot = (x, _GALLERY * step / steps, _STAIRS_TOP + run * (1 - (step + 0.5) / steps))
        rise, tread = _GALLERY / steps, run / steps
        sculpt.box("wood", foot, (width, rise - 0.06, tread), OAK, "f")
        board = (x + 0.03, foot[1] + rise - 0.06, foot[2] + 0.03)
        sculpt.box("wood", board, (width + 0.06, 0.06, tread + 0.06), PINE, "frt")
        sculpt.box("wood", (x, 0, foot[2]), (width, board[1], tread), (0.75, 0.65, 0.6), "r")
    sculpt.box("wood", (x, 0, _STAIRS_TOP + 0.05), (width, _GALLERY - 0.25, 0.1), OAK, "b")
    lead = run / steps / 2
    sculpt.wedge((x, 0, _STAIRS_TOP + run + lead), (width, _GALLERY, run))
    sculpt.box(SOLID, (x, 0, _STAIRS_TOP + lead / 2), (width, _GALLERY, lead))
    # The railing stops short of the north wall, to let the lamplighter jump down.
    line = ((0.2, _STAIRS_TOP + run - 0.2), (_GALLERY, _STAIRS_TOP), (_GALLERY, -4.1))
    for start, end in pairwise(Vector((edge, y, along)) for y, along in line):
        _railing(sculpt, start, end)


def _furnish(sculpt: Sculpt) -> None:
    with sculpt.at((0, 0, -_LENGTH / 2)):
        furniture.fireplace(sculpt, _RIDGE - 0.5)
        banners.cloth(sculpt, (0, 5, 0.85), wind=0.15)
        sculpt.beam((-0.65, 5, 0.82), (0.65, 5, 0.82), 0.07, OAK)
    with sculpt.at(_TABLE):
        furniture.table(sculpt)
    with sculpt.at((-0.4, 0, -1.6)):
        furniture.rug(sculpt, 4, 5.6)
    with sculpt.at((2.9, 0, -4.3), -125):
        furniture.armchair(sculpt, (0.36, 0.68, 0.56))
    with sculpt.at((-2.6, 0, -3.5), 140):
        furniture.armchair(sculpt, (0.9, 0.34, 0.3))
    for y, z, shelves in ((0, -5.2, 4), (0, -1.4, 4), (_GALLERY, -3.9, 3), (_GALLERY, -0.7, 3)):
        with sculpt.at((-_WIDTH / 2 + 0.1, y, z), 90):
            furniture.bookcase(sculpt, 2.3 if shelves > 3 else 1.7, shelves)
    for foot in ((5.2, 0, 6.2), (4.25, 0, 6.35), (5.25, 0, -6.2), (-5.2, 0, -3.3)):
        furniture.barrel(sculpt, foot)
    for top in ((4.25, 0.93, 6.35), (-5.2, 0.93, -3.3)):
        furniture.candle(sculpt, top, power=1)
    furniture.jug(sculpt, (5.2, 0.93, 6.2), 0.5)
    furniture.jug(sculpt, (4.3, 0, -6.4), 0.8)
    for pot in ((5.3, 0, -2.3), (-2.9, 0, 1.2), (-5.3, _GALLERY, -6.4), (2, 0, 6.35)):
        furniture.potted_fern(sculpt, pot)
    furniture.chandelier(sculpt, _CHANDELIER, _RIDGE)


def _area(face: Face) -> str:
    """What is above the chandelier takes no shadows, as the PSP would mirror them onto it."""
    middle = face.middle()
    if max(corner.position.y for corner in face.corners) > _CHANDELIER[1] + 0.3:
        return "rafters"
    return "south" if middle.z > -1.5 else "north"


def make(assets: Path) -> None:
    sculpt = Sculpt(2)
    _shell(sculpt)
    _gallery(sculpt)
    _furnish(sculpt)
    bake(sculpt, _AIR)
    for face in sculpt.faces:
        if face.material in _LIT:
            face.material = f"hall_{face.material}"
    text.write(
        assets / "house.level",
        "The hall: three more embers light the hearth.",
        block(
            "world_settings",
            "ambient 0.74 0.72 0.8",
            "shadow_technique texture",
            "shadow_colour 0.48 0.44 0.54",
        ),
        block("materials", '"world.material"'),
        block("collision", '"house/collision.mesh"'),
        block("game", "spawn_point 0 0 2.4"),
        text.camera("end", (1.7, 1.4, -0.5), (-0.4, 1.45, -6), 48),
        text.point_light("chandelier", _CHANDELIER, (1, 0.82, 0.55), 15),
        text.point_light("hearth", (0, 0.95, -5.8), (1, 0.62, 0.26), 18),
        *write_models(assets / "house", sculpt.faces, _area, ("north", "south")),
        effects.motes((4, 1.8, 0), (3.5, 2.6, 11)),
        *effects.fire((0, 0.45, -6.3)),
        node(
            "hearth",
            (0, 1, -4.9),
            block("component Hearth"),
            block("trigger", "box 2.6 2 1.6"),
        ),
        *(ember.above(place) for place in _EMBERS),
        text.shade((-2, 0, -1.6), (4.2, 0, -2.2), 3.5),
    )
