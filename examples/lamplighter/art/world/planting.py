"""Where the garden's plants grow."""

from collections.abc import Sequence

from mathutils import Vector

from . import plants
from .ground import FOUNTAIN, HALF, TERRACE, TERRACE_EDGE, height, is_covered, off_path
from .sculpt import WHITE, Sculpt, around

KNOT = (-9.6, 0.0, 9.6)
"""The middle of the hedged garden."""
GAZEBO = (10.4, 0.0, 10.2)


def _is_free(x: float, z: float) -> bool:
    return (
        off_path(x, z) > 0.3
        and not is_covered(x, z, -0.3)
        and abs(z - TERRACE_EDGE + 0.15) > 0.45
        and (Vector((x, 0, z)) - Vector(GAZEBO)).length > 3.1
        and max(abs(x), abs(z)) < HALF - 0.3
    )


def _drift(sculpt: Sculpt, x: float, z: float, radius: float, kinds: Sequence[str]) -> None:
    """A patch of flowers: one clump for each of `kinds`."""
    for number, kind in enumerate(kinds):
        spot = Vector((x, 0, z)) + around(
            number * 137.5 + x * 50, radius * (number / len(kinds)) ** 0.5
        )
        spot.y = height(spot.z)
        if not _is_free(spot.x, spot.z):
            continue
        if kind == "fern":
            plants.fern(sculpt, spot, sculpt.between(0.8, 1.15))
        else:
            plants.clump(sculpt, kind, spot, sculpt.between(0.55, 0.8))


def _knot(sculpt: Sculpt) -> None:
    with sculpt.at(KNOT):
        for yaw in range(0, 360, 90):
            with sculpt.at((0, 0, 0), yaw):
                is_open = yaw in (90, 180)
                for left, right in ((-3.4, -1.55), (1.55, 3.4)) if is_open else ((-3.4, 3.4),):
                    plants.hedge(sculpt, (left, 0, 3.4), (right, 0, 3.4))
                plants.foliage(sculpt, (3.4, 1.45, 3.4), 0.62, plants.GREEN, 10)
                plants.bush(sculpt, (2.1, 0, 2.1), 0.75, WHITE)


def _borders(sculpt: Sculpt) -> None:
    """Along the foot of each wall."""
    lines = [(x, TERRACE_EDGE + 0.75) for x in (-10.6, -8.8, -7, -5.3, -3.7, 3.7, 5.3, 7)]
    for along in range(-13, 14, 2):
        lines += [(along, 14.1), (along, -14.1), (14.1, along), (-14.1, along)]
    for number, (x, z) in enumerate(lines):
        if not _is_free(x, z):
            continue
        if sculpt.random.random() < 0.45:
            tint = (plants.GREEN, WHITE, plants.DARK_GREEN)[number % 3]
            plants.bush(sculpt, (x, height(z), z), sculpt.between(0.8, 1.15), tint)
        else:
            _drift(sculpt, x, z, 0.9, ("lupins", "lupins", ("fern", "daisies")[number % 2]))


def plant(sculpt: Sculpt) -> None:
    plants.tree(sculpt, (-8.2, 0, -2.9), -30, 1.0, plants.BLOSSOM)
    plants.tree(sculpt, (12.9, 0, 4), 170, 1.0, plants.GREEN)
    plants.tree(sculpt, (-12.6, TERRACE, -13), -40, 0.95, plants.GREEN)
    plants.tree(sculpt, (12.6, TERRACE, -11.6), 200, 0.9, plants.AMBER)
    for x, z, size in ((-7.2, -11.9, 5.4), (-4.9, 13.8, 4.4), (5.6, 13.8, 4.4), (-13.8, 4, 5)):
        plants.cypress(sculpt, (x, height(z), z), size)
    _knot(sculpt)
    _borders(sculpt)
    for side in (-1, 1):
        plants.hedge(sculpt, (side * 2.9, TERRACE, -11.5), (side * 4.5, TERRACE, -11.5), 0.7)
    beds = ("lupins", "poppies", "daisies", "lupins", "daisies", "poppies", "tuft")
    for yaw in (36, 54, 112, 130, 230, 248, 288, 306, 324):
        spot = Vector(FOUNTAIN) + around(yaw, 5.5)
        with sculpt.part("props"):
            _drift(sculpt, spot.x, spot.z, 0.95, beds)
    for x, z in ((-7.4, -3.6), (12.4, 5.2), (-11.8, -12.6), (11.8, -11), (6.6, 12.2), (8.4, 6.6)):
        _drift(sculpt, x, z, 1.4, ("fern", "daisies", "fern", "daisies", "lupins"))
    for x in (-2.4, 4.4):
        _drift(sculpt, x, 11.4, 1, beds[1:])
    for _ in range(190):
        x, z = sculpt.between(-HALF, HALF), sculpt.between(-HALF, HALF)
        if _is_free(x, z):
            kind = sculpt.random.choice(("tuft", "tuft", "daisies"))
            plants.clump(sculpt, kind, (x, height(z), z), sculpt.between(0.35, 0.55))
    for x in (-10.2, -7.7, -4.6, 4, 6.6, 13.3):
        plants.card(sculpt, "ivy", (x, 0.3, TERRACE_EDGE + 0.06), (1.6, 0, 0), (0, 1.4, 0.1))
