"""The house, from outside. Its origin is the middle of the doorstep."""

from mathutils import Vector

from . import joinery, lanterns, plants
from .joinery import DOOR_HEIGHT, DOOR_WIDTH, OAK
from .sculpt import SOLID, UP, Sculpt, around, scaled
from .stonework import DRESSED, IRON

CHIMNEY = (-4.3, 10.7, -2.2)
_SLATE = (0.72, 0.78, 1.05)
_TILE = (1.35, 0.72, 0.62)
_STOREY, _EAVES = 3.4, 5.9


def _ground_floor(sculpt: Sculpt) -> None:
    wing = 6 - DOOR_WIDTH / 2
    for side in (-1, 1):
        foot = (side * (6 - wing / 2), 0, -3)
        sculpt.box("masonry", foot, (wing, _STOREY, 6), sides="f", step=0.8)
        sculpt.box(SOLID, foot, (wing, 12, 6))
        joinery.lit_window(sculpt, (side * 3.5, 1.15, 0), 1.15, 1.45, dressed=True)
    sculpt.box("masonry", (0, 0, -3), (12, _STOREY, 6), sides="lr")
    sculpt.box("masonry", (0, DOOR_HEIGHT, -3), (DOOR_WIDTH, _STOREY - DOOR_HEIGHT, 6), sides="f")
    sculpt.box(SOLID, (0, DOOR_HEIGHT, -3), (DOOR_WIDTH, 9, 6))
    sculpt.box(SOLID, (0, 0, -3), (DOOR_WIDTH, DOOR_HEIGHT, 1))
    joinery.doorway(sculpt)
    # The porch is full of light, for when the door opens.
    half = DOOR_WIDTH / 2 + 0.02
    mouth, end = (
        [(-half, 0.02, z), (half, 0.02, z), (half, DOOR_HEIGHT, z), (-half, DOOR_HEIGHT, z)]
        for z in (-0.2, -2.5)
    )
    with sculpt.part("lamps"):
        sculpt.face("glass", end, uvs=[(0.125, 0.875)] * 4)
        for side in range(4):
            points = [mouth[side - 1], mouth[side], end[side], end[side - 1]]
            for corner in sculpt.face("glass", points, uvs=[(0.125, 0.84)] * 4)[:2]:
                corner.color = Vector((0.62, 0.34, 0.16))


def _upper_floor(sculpt: Sculpt) -> None:
    height = _EAVES - _STOREY
    sculpt.box("plaster", (0, _STOREY, -3), (12.5, height, 6.7), sides="flru", step=1.1)
    for side in (-1, 1):
        with sculpt.at((side * 4.2, 0, 0.35)):
            joinery.frame(sculpt, 4.1, _STOREY, _EAVES, 3, clear=[1])
            joinery.lit_window(sculpt, (0, 4.15, 0), 0.9, 1.15, dressed=False)
        with sculpt.at((side * 6.25, 0, -3), side * 90):
            joinery.frame(sculpt, 6.7, _STOREY, _EAVES, 3, clear=[1])
            joinery.lit_window(sculpt, (0, 4.15, 0), 0.9, 1.15, dressed=False)
            with sculpt.at(UP * _EAVES):
                joinery.gable(sculpt, 3.35, 3.5)
                sculpt.beam((0, 0, 0), (0, 3.4, 0), 0.2, OAK, 3)
    with sculpt.at((6.8, _EAVES - 0.3, -3), 90):
        joinery.roof(sculpt, 13.6, 4.2, 4, _TILE)
    with sculpt.at((-3.9, 6.2, 0.1)):
        sculpt.box("plaster", (0, 0, -1), (1.3, 1.2, 2), sides="flr")
        joinery.lit_window(sculpt, (0, 0.3, 0), 0.7, 0.8, dressed=False)
        with sculpt.at(UP * 1.2):
            joinery.gable(sculpt, 0.65, 0.75)
        with sculpt.at((0, 1.05, 0.3)):
            joinery.roof(sculpt, 2.8, 1, 1, _TILE)
    x, top, z = CHIMNEY
    stack = [(0.8, 6.5), (0.62, top - 1.9), (0.6, top - 0.8), (0.8, top - 0.7), (0.8, top - 0.45)]
    sculpt.lathe("masonry", (x, 0, z), stack, 4)
    sculpt.lathe("plaster", (x, top - 0.5, z), [(0.28, 0), (0.2, 0.55)], 6, (0.9, 0.55, 0.45))


def _bay(sculpt: Sculpt) -> None:
    """The gabled room that juts out over the door."""
    top = 6.3
    with sculpt.at((0, 0, 1.1)):
        sculpt.box("plaster", (0, _STOREY, -0.5), (4.3, top - _STOREY, 1), sides="flru", step=0.9)
        joinery.frame(sculpt, 4.3, _STOREY, top, 4, clear=[1, 2])
        for x in (-0.54, 0.54):
            joinery.lit_window(sculpt, (x, 4.25, 0), 0.8, 1.5, dressed=False)
        for x in (-2, 2):
            sculpt.beam((x, 2.2, -1.1), (x, _STOREY, -0.1), 0.2, OAK)
        with sculpt.at(UP * top):
            joinery.gable(sculpt, 2.15, 2.9)
            joinery.lit_window(sculpt, (0, 0.45, 0), 0.6, 0.8, dressed=False)
            sculpt.beam((-0.9, 1.55, 0), (0.9, 1.55, 0), 0.18, OAK, 3)
            sculpt.beam((0, 1.55, 0), (0, 2.8, 0), 0.18, OAK, 3)
            for side in (-1, 1):
                sculpt.beam((side * 1.3, 0, 0), (side * 0.6, 1.55, 0), 0.16, OAK, 3)
        with sculpt.at((0, top - 0.35, 0.5)):
            joinery.roof(sculpt, 4.7, 2.9, 3.4, _TILE)
            sculpt.lathe("wood", (0, 3.3, 0), [(0.06, 0), (0.15, 0.3), (0, 1)], 4, OAK)


def _tower(sculpt: Sculpt) -> None:
    with sculpt.at((6.7, 0, -0.9)):
        origin = (0, 0, 0)
        shaft = [(2.0, 0), (1.82, 1), (1.75, 2.2), (1.7, 3.4), (1.7, 4.6), (1.7, 5.8)]
        sculpt.lathe("masonry", origin, shaft, 12, smooth=True)
        sculpt.lathe("wood", origin, [(1.68, 5.5), (2.1, 6)], 8, OAK)
        sculpt.lathe("plaster", origin, [(2.1, 6), (2.1, 7), (2.1, 8.1)], 8)
        sculpt.lathe("wood", origin, [(2.1, 8), (2.75, 7.85)], 8, OAK)
        spire = (
            (0, 7.85, 2.75),
            (0, 8.5, 1.9),
            (0, 9.5, 1.2),
            (0.1, 10.7, 0.62),
            (0.35, 11.7, 0.26),
        )
        rings = [
            [Vector((x, y, 0)) + around(side * 30, radius) for side in range(12)]
            for x, y, radius in (*spire, (0.85, 12.5, 0))
        ]
        sculpt.skin("shingles", rings, _SLATE)
        sculpt.pillar(origin, 2, 12, 8)
        for yaw in (-90, -45, 0, 45, 90):
            with sculpt.at(around(yaw, 1.94), yaw):
                sculpt.beam((-0.8, 6, 0), (-0.8, 8, 0), 0.2, OAK, 3)
                sculpt.beam((-0.85, 6.05, 0), (0.85, 6.05, 0), 0.22, OAK, 3)
                if abs(yaw) < 90:
                    joinery.lit_window(sculpt, (0, 6.55, 0), 0.65, 1.0, dressed=False)
        for yaw, y in ((-15, 3.6), (45, 1.6)):
            with sculpt.at(around(yaw, 1.73), yaw):
                joinery.lit_window(sculpt, (0, y, 0), 0.55, 1.05, dressed=False)
        for number in range(16):
            turn, y = -70 + sculpt.between(0, 35) + number * 7 * (number % 2), number * 0.2
            plant = "ivy" if number % 3 else "roses"
            foot = around(
                turn, 2.06 - min(y, 1.2) * 0.17 + number * 0.004, y * (1 - number % 2 * 0.7)
            )
            plants.card(sculpt, plant, foot, around(turn + 90, 1.25), UP * 1.25)


def build(sculpt: Sculpt) -> Vector:
    """Returns the place of the lantern by the door."""
    with sculpt.part("cottage"):
        _ground_floor(sculpt)
        _upper_floor(sculpt)
        _bay(sculpt)
        _tower(sculpt)
        sculpt.box("plaster", (0, 0, 0.3), (2.8, 0.05, 1.1), scaled(DRESSED, 0.9), "flrt")
        for x, y in ((-5.6, 0.1), (-5.4, 1.1), (-5.5, 2.1), (-1.9, 0), (1.9, 0), (1.85, 0.9)):
            plants.card(sculpt, "roses", (x, y, 0.2 - y / 30), (1.2, 0, 0), (0, 1.3, -0.02))
    with sculpt.part("lamps"):
        sculpt.beam((-1.55, 3, 0.85), (-1.55, _STOREY, 0.85), 0.04, IRON)
    return lanterns.lantern(sculpt, (-1.55, 2.55, 0.85), 2.4)
