"""The lamplighter's bones and shape."""

import numpy as np

from . import hero_paint as paint
from .paint import ramp
from .part import Part, Skin, Weights, graded, rigid
from .pose import Rig
from .surface import Floats, ball, lathe, tilted, tube, turns

_CLOTH = "hero"
_UP = (0, 0, 1)
_BACK = (0, -1, 0)
_HAT = (0, -0.01, 1.06)
_POLE_X = 0.375
_FLAME = (_POLE_X, 0.2, 0.905)

_RIGHT: Rig = {
    "arm.R": ("chest", (0.115, 0, 0.735)),
    "forearm.R": ("arm.R", (0.235, 0, 0.635)),
    "hand.R": ("forearm.R", (_POLE_X, 0, 0.52)),
    "thigh.R": ("hips", (0.075, 0, 0.5)),
    "shin.R": ("thigh.R", (0.075, 0, 0.29)),
    "foot.R": ("shin.R", (0.075, 0, 0.08)),
    "tail.R": ("hips", (0.07, -0.1, 0.56)),
}
RIG: Rig = {
    "hips": (None, (0, 0, 0.52)),
    "spine": ("hips", (0, 0, 0.58)),
    "chest": ("spine", (0, 0, 0.68)),
    "head": ("chest", (0, 0, 0.82)),
    "hat": ("head", _HAT),
    "brim": ("hat", (0, -0.16, 1.04)),
    "hat.1": ("hat", (0, -0.05, 1.24)),
    "hat.2": ("hat.1", (-0.06, -0.14, 1.365)),
    "charm": ("hat.2", (-0.2, -0.29, 1.295)),
    "scarf.1": ("chest", (-0.04, -0.14, 0.8)),
    "scarf.2": ("scarf.1", (-0.07, -0.29, 0.78)),
    "scarf.3": ("scarf.2", (-0.1, -0.44, 0.76)),
    "scarf.4": ("scarf.3", (-0.13, -0.59, 0.74)),
    "scarf_end.1": ("chest", (0.02, -0.14, 0.79)),
    "scarf_end.2": ("scarf_end.1", (0.05, -0.29, 0.73)),
    **_RIGHT,
    **{
        name.replace(".R", ".L"): (parent and parent.replace(".R", ".L"), (-x, y, z))
        for name, (parent, (x, y, z)) in _RIGHT.items()
    },
    "bail": ("hand.R", (_POLE_X, 0.2, 1.09)),
    "lantern": ("bail", _FLAME),
}
COAT = [(0.245, 0.35), (0.215, 0.43), (0.155, 0.55), (0.148, 0.62), (0.138, 0.73), (0.07, 0.8)]
"""Radii and heights, from the hem up."""


def parts() -> list[Part]:
    return [*_head(), *_hat(), *_coat(), *_scarf(), *_limbs(), *_lantern()]


def _head() -> list[Part]:
    head = rigid("head")
    # More of the points, and so of the texels, go to the face.
    angles = turns(16) + 0.5 * np.sin(turns(16))
    jaw = [(0, 0.805), (0.085, 0.815), (0.142, 0.845), (0.172, 0.89)]
    skull = [*jaw, (0.178, 0.94), (0.17, 1), (0.14, 1.09)]
    face = lathe(skull, angles) * (1, 0.94, 1) + (0, 0.015, 0)
    hair = lathe([(0.15, 0.93), (0.205, 0.9), (0.198, 0.99), (0.165, 1.08)], turns(20))
    front = np.interp(np.abs(turns(20) - np.pi), [0.7, 1.3, 2.2], [1, 0.35, 0])
    locks = np.arange(20) % 2
    hair[0, :, 2] = 0.9 + 0.17 * front
    hair[1, :, 2] = 0.85 + 0.155 * front + (0.05 - 0.015 * front) * locks
    hair[1, :, :2] *= (1 - 0.07 * locks - 0.06 * front)[:, None]
    hair[2:, :, 2] += np.outer([0.085, 0.03], front)
    hair[2, :, :2] *= (1 - 0.08 * front)[:, None]
    nose = ball((0, 0.182, 0.915), (0.022, 0.02, 0.018), 5, 3)
    return [
        Part(face, head, _CLOTH, paint.face, (128, 64)),
        Part(hair, head, _CLOTH, paint.hair, (80, 24)),
        Part(nose, head, _CLOTH, paint.nose, (8, 8)),
    ]


def _hat() -> list[Part]:
    angles = turns(22)
    brim = lathe([(0.13, 1.045), (0.365, 1.035), (0.36, 1.056), (0.165, 1.082)], angles)
    brim[1:3, :, 2] += 0.016 * np.cos(3 * angles + 0.6) - 0.022 * np.cos(2 * angles) + 0.012
    crown = [
        (0, -0.01, 1.06, 0.188),
        (0, -0.022, 1.145, 0.163),
        (-0.003, -0.048, 1.235, 0.116),
        (-0.022, -0.088, 1.31, 0.082),
        (-0.065, -0.145, 1.352, 0.056),
        (-0.122, -0.208, 1.358, 0.038),
        (-0.172, -0.262, 1.332, 0.022),
        (-0.205, -0.295, 1.285, 0),
    ]
    bend = graded((-0.6, -0.6, 0.6), (0.75, "hat"), (0.88, "hat.1"), (1.02, "hat.2"))

    def crown_skin(point: Floats) -> Weights:
        ring = min(crown, key=lambda own: abs(np.linalg.norm(point - own[:3]) - own[3]))
        return bend(np.array(ring[:3]))

    star = lathe([(0, -0.02), (0.058, 0), (0, 0.02)], turns(10))
    star[1, 1::2] *= 0.5
    star = tilted(star, -90, (0, 0, 0)) + np.array(RIG["charm"][1]) - (0, 0, 0.055)
    flop = graded(_BACK, (0.12, "hat"), (0.33, "brim"))
    return [
        Part(tilted(brim, 9, _HAT), flop, _CLOTH, paint.brim, (128, 48)),
        Part(tube(crown, 14), crown_skin, _CLOTH, paint.crown, (128, 80)),
        Part(star, rigid("charm"), "hero_light", paint.star, (8, 8), smooth=False),
    ]


def _coat() -> list[Part]:
    coat = lathe([(0, 0.5), *COAT], turns(16)) * (1, 0.9, 1)
    coat[1, :, :2] *= 1 + 0.04 * np.cos(8 * turns(16))[:, None]
    coat[1, :, 2] -= 0.02 * np.cos(turns(16))
    bag = [(0, 0.415), (0.075, 0.425), (0.085, 0.5), (0.07, 0.555), (0, 0.565)]
    satchel = lathe(bag, turns(6) + np.pi / 6) * (0.55, 1.05, 1)
    satchel[..., 0] += 0.42 * (satchel[..., 2] - 0.5) - 0.2
    return [
        Part(coat, _coat_skin, _CLOTH, paint.coat, (128, 96)),
        Part(satchel, rigid("hips"), _CLOTH, paint.satchel, (48, 24)),
    ]


def _coat_skin(point: Floats) -> Weights:
    """The front of the skirt goes with the thighs, and the back flaps freely."""
    x, y, z = point
    weights = graded(_UP, (0.54, "hips"), (0.62, "spine"), (0.72, "chest"))(point)
    skirt = float(np.interp(z, [0.36, 0.5], [0.9, 0]))
    right, front = float(np.clip(0.5 + x * 4, 0, 1)), float(np.clip(0.5 + y * 4, 0, 1))
    for side, share in (("R", right), ("L", 1 - right)):
        weights[f"thigh.{side}"] = skirt * share * max(front - 0.4, 0)
        weights[f"tail.{side}"] = skirt * share * max(1 - 1.6 * front, 0)
    weights["hips"] += 1 - sum(weights.values())
    return weights


def _scarf() -> list[Part]:
    roll = [(0.08, 0.725), (0.15, 0.738), (0.17, 0.778), (0.15, 0.818), (0.08, 0.835)]
    wrap = tilted(lathe(roll, turns(12)), -7, (0, 0, 0.79))
    long = [
        (-0.04 - 0.03 * n, -0.14 - 0.15 * n, 0.8 - 0.02 * n, width)
        for n, width in zip(np.arange(9) / 2, np.geomspace(0.05, 0.085, 9), strict=True)
    ]
    short = [
        (0.02 + 0.03 * n, -0.14 - 0.15 * n, 0.79 - 0.06 * n, width)
        for n, width in ((0, 0.04), (0.5, 0.048), (1, 0.055), (1.5, 0.06), (2, 0.064))
    ]
    return [
        Part(wrap, rigid("chest"), _CLOTH, paint.wrap, (64, 24)),
        Part(
            ball((-0.015, -0.16, 0.795), (0.07, 0.045, 0.05), 6, 3),
            rigid("chest"),
            _CLOTH,
            paint.wrap,
        ),
        Part(_ribbon(long), _trailing("scarf", 4), _CLOTH, paint.scarf, (24, 64)),
        Part(_ribbon(short), _trailing("scarf_end", 2), _CLOTH, paint.scarf, (16, 32)),
    ]


def _ribbon(path: list[tuple[float, float, float, float]]) -> Floats:
    """Twisted so that it shows from the side, and closed by a swallowtail."""
    grid = tube(path, 4, flat=0.3)
    grid[..., 2] -= (
        0.8 * (grid[..., 0] - grid[..., :1].mean(axis=1)) * ramp(grid[..., 1], -0.15, -0.35)
    )
    grid[-1, 1::2] = (grid[-1].mean(axis=0) + grid[-2].mean(axis=0)) / 2
    return grid


def _trailing(name: str, bones: int) -> Skin:
    stops = [(0.215 + 0.15 * n, f"{name}.{n + 1}") for n in range(bones)]
    return graded(_BACK, (0.11, "chest"), *stops)


def _limbs() -> list[Part]:
    sleeve = [
        (0.085, 0, 0.76, 0.03),
        (0.135, 0, 0.718, 0.055),
        (0.235, 0, 0.635, 0.051),
        (0.335, 0, 0.553, 0.069),
        (0.34, 0, 0.549, 0),
    ]
    arm = graded((0.77, 0, -0.64), (-0.43, "chest"), (-0.35, "arm.R"), (-0.1, "forearm.R"))
    mitten = ball((_POLE_X - 0.005, 0, 0.524), 0.052, 7, 4)
    leg = lathe([(0.037, 0.17), (0.044, 0.29), (0.058, 0.48)], turns(6)) + np.array([0.075, 0, 0])
    knee = graded(_UP, (0.09, "foot.R"), (0.14, "shin.R"), (0.24, "shin.R"), (0.34, "thigh.R"))
    top = [(0.048, 0.06), (0.05, 0.15), (0.068, 0.2), (0, 0.2)]
    shaft = lathe(top, turns(7)) + np.array([0.075, 0, 0])
    last = [(-0.065, 0.04, 0), (-0.05, 0.042, 0.05), (0.02, 0.05, 0.06), (0.1, 0.045, 0.062)]
    shoe = tube([(0.075, *row) for row in [*last, (0.145, 0.044, 0.046), (0.16, 0.046, 0)]], 8)
    shoe[..., 2] = shoe[..., 2].clip(0)
    return [
        Part(tube(sleeve, 8, axis=1), arm, _CLOTH, paint.sleeve, (32, 40), paired=True),
        Part(mitten, rigid("hand.R"), _CLOTH, paint.mitten, (8, 16), paired=True),
        Part(leg, knee, _CLOTH, paint.stocking, (8, 40), paired=True),
        Part(shaft, knee, _CLOTH, paint.boot, (24, 24), paired=True),
        Part(shoe, rigid("foot.R"), _CLOTH, paint.boot, (32, 24), paired=True),
    ]


def _lantern() -> list[Part]:
    crook = [
        (0, 0.33, 0),
        (0, 0.35, 0.019),
        (0, 0.8, 0.015),
        (-0.008, 1.04, 0.015),
        (0.025, 1.13, 0.014),
        (0.1, 1.165, 0.013),
        (0.175, 1.14, 0.012),
        (0.205, 1.075, 0.008),
    ]
    pole = tube([(_POLE_X, *row) for row in crook], 4)
    flame, bail = np.array(_FLAME), rigid("bail")
    roof = [(0, 0.075), (0.112, 0.07), (0.04, 0.13), (0.012, 0.15), (0, 0.2)]
    foot = [(0, -0.125), (0.072, -0.095), (0.062, -0.075)]
    glass = [(0.06, -0.078), (0.088, 0.074)]
    roof_grid, foot_grid, glass_grid = (lathe(own, turns(6)) + flame for own in (roof, foot, glass))
    return [
        Part(pole, rigid("hand.R"), _CLOTH, paint.pole, (8, 64)),
        Part(roof_grid, bail, _CLOTH, paint.brass, (16, 24), smooth=False),
        Part(foot_grid, bail, _CLOTH, paint.brass, (16, 16), smooth=False),
        Part(glass_grid, bail, "hero_light", paint.glass, (96, 24), smooth=False),
        Part(ball(flame, 0.36, 8, 5), rigid("lantern"), "hero_halo"),
    ]
