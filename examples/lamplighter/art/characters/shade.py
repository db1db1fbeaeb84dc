"""A shade: a hood and a ragged cloak with nothing in them but eyes."""

from math import cos, sin, tau

import numpy as np
from mathutils import Vector

from .paint import Canvas, Spots, near, oval, ramp, repeat
from .part import Part, graded, rigid
from .pose import Clip, Pose, Rig, turn
from .surface import ball, lathe, tube, turns

_FRAMES = 144
_EYE_LEVEL = 1.04

RIG: Rig = {
    "body": (None, (0, 0, 0.8)),
    "hood": ("body", (0, 0, 0.9)),
    "peak": ("hood", (0, -0.17, 1.1)),
    "cloak": ("body", (0, 0, 0.7)),
    "tail.1": ("cloak", (0, -0.04, 0.48)),
    "tail.2": ("tail.1", (0, -0.14, 0.28)),
    "arm.R": ("body", (0.13, 0.02, 0.83)),
    "arm.L": ("body", (-0.13, 0.02, 0.83)),
}


def parts() -> list[Part]:
    cowl = [
        (0, 0.18, 1.03, 0.17),
        (0, 0.07, 1.05, 0.22),
        (0, -0.06, 1.06, 0.21),
        (0, -0.18, 1.06, 0.145),
        (0, -0.29, 1.05, 0.072),
        (0, -0.41, 1.07, 0.036),
        (0, -0.52, 1.17, 0),
    ]
    outside = tube(cowl, 12)
    # The opening is a pointed arch that overhangs the face.
    outside[0, outside[0, :, 2].argmax()] += (0, 0.08, 0.02)
    outside[0, :, 1] += 0.3 * (outside[0, :, 2] - 1.05)
    lining = (outside[0] - cowl[0][:3]) * 0.8 + (0, 0.09, 1.03)
    hood = np.concatenate([lining[None], outside])
    face = ball((0, 0.09, 1.03), (0.175, 0.105, 0.185), 10, 4)

    drape = [(0, 0.66), (0.3, 0.5), (0.245, 0.68), (0.19, 0.83), (0.1, 0.93)]
    cloak = lathe(drape, turns(14)) * (1, 0.88, 1)
    cloak[1, ::2, 2] -= (0.2, 0.13, 0.18, 0.12, 0.15, 0.19, 0.12)
    cloak[1, 1::2, :2] *= 0.84
    cloak[..., 1] -= 0.2 * (0.85 - cloak[..., 2])
    wisp = [(-0.38, 0.17, 0), (-0.26, 0.14, 0.035), (-0.13, 0.24, 0.085), (-0.05, 0.42, 0.15)]
    tail = tube([(0, *row) for row in [*wisp, (-0.02, 0.66, 0.17)]], 6)
    reach = [(0.1, 0.02, 0.86, 0.05), (0.27, 0.09, 0.81, 0.07), (0.37, 0.22, 0.75, 0.1)]
    sleeve = tube([*reach, (0.36, 0.21, 0.76, 0)], 6, axis=2)
    sleeve[2] = tube(reach, 6, axis=2)[2]
    sleeve[2, 1::2] += (0.05, 0.1, -0.08)
    sleeve[2, 3] += (0, -0.06, -0.08)

    sway = graded((0, 0, 1), (0.16, "tail.2"), (0.38, "tail.1"), (0.58, "cloak"), (0.82, "body"))
    nod = graded((0, -1, 0), (0.12, "hood"), (0.32, "peak"))
    return [
        Part(hood, nod, "shade", _hood, (32, 64)),
        Part(cloak, sway, "shade", _cloak, (64, 64)),
        Part(tail, sway, "shade", _wisp, (16, 32)),
        Part(sleeve, rigid("arm.R"), "shade", _sleeve, (16, 32), paired=True),
        Part(face, rigid("hood"), "shade_face", _face, (128, 64)),
        Part(ball((0, 0, 0.82), (0.8, 0.8, 0.85), 8, 4), rigid("body"), "shade_aura"),
    ]


def drift() -> Clip:
    return Clip("drift", {frame: _pose(frame / _FRAMES) for frame in range(0, _FRAMES + 1, 6)})


def _pose(phase: float) -> Pose:
    pose, angle = Pose(RIG), tau * phase
    pose.moves["body"] = Vector((0.03 * sin(angle), 0, 0.045 * sin(2 * angle)))
    pose.turns["body"] = turn(-7 + 3 * cos(2 * angle), 5 * cos(angle), 0)
    pose.turns["hood"] = turn(6 + 4 * sin(2 * angle - 1), -9 * cos(angle - 0.6), 10 * sin(angle))
    pose.turns["peak"] = turn(14 * sin(2 * angle - 2), 0, 20 * sin(angle - 1.5))
    for n, bone in enumerate(("cloak", "tail.1", "tail.2"), 1):
        pose.turns[bone] = turn(6 * n * sin(2 * angle - n), 8 * n * cos(angle - n), 7 * sin(angle))
    for bone, out in (("arm.R", 1), ("arm.L", -1)):
        lift = sin(2 * angle - 1.2 + 0.5 * out)
        pose.turns[bone] = turn(8 + 14 * lift, -8 * out * lift, 8 * sin(angle + out))
    return pose


def _cloth(at: Spots, folds: int) -> Canvas:
    ridge = ramp(np.abs(repeat(at.u, folds)), 0.2, 0.5)
    return Canvas(at.u, "#120b26").fill("#2b1b52", ridge).mottle(at, 0.15, 0.1)


def _hood(at: Spots) -> Canvas:
    canvas = _cloth(at, 5).fill("#7d4ae0", 0.8 * ramp(at.v, 0.8, 1))
    return canvas.fill("#9a63f5", ramp(np.abs(at.v - 0.11), 0.05, 0.01))


def _cloak(at: Spots) -> Canvas:
    canvas = _cloth(at, 7).fill("#7d4ae0", 0.9 * ramp(np.abs(at.v - 0.39), 0.14, 0))
    return canvas.shade(ramp(at.z, 0.78, 0.9))


def _wisp(at: Spots) -> Canvas:
    return _cloth(at, 3).fill("#8a55ee", ramp(at.v, 0.6, 0))


def _sleeve(at: Spots) -> Canvas:
    return _cloth(at, 3).fill("#7d4ae0", ramp(np.abs(at.v - 0.7), 0.18, 0))


def _face(at: Spots) -> Canvas:
    side, up = np.abs(at.x) - 0.068, at.z - _EYE_LEVEL
    eye = np.maximum(oval(side, up, 0.045, 0.048), 1 + (up - 0.016 - 0.5 * side) / 0.04)
    canvas = Canvas(at.u, "#05020c").fill("#6a2fd0", 0.8 * ramp(eye, 1.8, 0.9))
    return canvas.fill("#d9b8ff", near(eye, 0, 1)).fill("#ffffff", ramp(eye, 0.95, 0.7))
