"""The controls with which the lamplighter is animated, and the pose that they give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from mathutils import Vector

from .hero import COAT, RIG
from .pose import Pose, turn
from .springs import Spring

Values = Sequence[float]


@dataclass
class Stance:
    """Turns are a pitch, a roll and a yaw, as for `turn`. The defaults are standing at ease."""

    shift: Values = (0, 0, -0.012)
    hips: Values = (0, 0, 0)
    back: Values = (0, 0, 0)
    head: Values = (0, 0, 0)
    hat_lift: float = 0
    left_hand: Values = (-0.27, 0.05, 0.5)
    """Hands go with the chest."""
    right_hand: Values = (0.31, 0.14, 0.61)
    pole: Values = (24, -60)
    """Its tilt from upright, and the yaw towards which it tilts."""
    left_foot: Values = (-0.095, 0.02, 0.08, 0)
    """Where the ankle is, and how far the toes are up."""
    right_foot: Values = (0.095, -0.02, 0.08, 0)
    toes_out: float = 12

    def pose(self) -> Pose:
        pose = Pose(RIG)
        pose.moves["hips"] = Vector(self.shift)
        pose.moves["hat"] = Vector((0, 0, self.hat_lift))
        pose.turns["hips"] = turn(*self.hips)
        pose.turns["spine"] = pose.turns["chest"] = turn(*(angle / 2 for angle in self.back))
        pose.turns["head"] = turn(*self.head)
        chest, ahead = pose.matrix("chest").to_quaternion(), Vector((0, 1, 0))
        sides = (
            ("L", -1, self.left_hand, self.left_foot),
            ("R", 1, self.right_hand, self.right_foot),
        )
        for side, out, hand, foot in sides:
            arm = [f"{bone}.{side}" for bone in ("arm", "forearm", "hand")]
            elbow = chest @ Vector((0.5 * out, -1, -0.6))
            pose.reach(arm, pose.carried("chest", hand), elbow, -ahead)
            leg = [f"{bone}.{side}" for bone in ("thigh", "shin", "foot")]
            pose.reach(leg, Vector(foot[:3]), Vector((0.12 * out, 1, 0)), ahead)
            pose.orient(leg[2], turn(foot[3], 0, -out * self.toes_out))
        pose.orient("hand.R", turn(-self.pole[0], 0, self.pole[1]))
        return pose


def _outside_coat(pose: Pose, point: Vector) -> Vector:
    hips = pose.matrix("hips")
    local = hips.inverted() @ point
    radii, heights = zip(*COAT, strict=True)
    least = np.interp(local.z + pose.rest("hips").z, heights, radii) + 0.055
    if local.z < 0.3 and local.xy.length < least:
        local.xy = local.xy.normalized() * least
    return hips @ local


def _scarf(bone: str, tip: tuple[float, float, float], stiffness: float) -> Spring:
    return Spring(bone, tip, stiffness, 2, gravity=9, drag=9, keep_clear=_outside_coat)


SPRINGS = [
    Spring("hat", (0, -0.01, 1.36), 2200, 60, drag=1.5, limit=8),
    Spring("brim", (0, -0.35, 1), 1300, 36, drag=3, limit=14),
    Spring("hat.1", RIG["hat.2"][1], 900, 30, drag=2, limit=16),
    Spring("hat.2", RIG["charm"][1], 450, 18, drag=3, limit=28),
    Spring("charm", (-0.2, -0.29, 1.2), 30, 5, gravity=12, drag=2),
    _scarf("scarf.1", RIG["scarf.2"][1], 40),
    _scarf("scarf.2", RIG["scarf.3"][1], 25),
    _scarf("scarf.3", RIG["scarf.4"][1], 20),
    _scarf("scarf.4", (-0.16, -0.74, 0.72), 20),
    _scarf("scarf_end.1", RIG["scarf_end.2"][1], 30),
    _scarf("scarf_end.2", (0.08, -0.44, 0.67), 20),
    Spring("tail.L", (-0.12, -0.2, 0.34), 300, 14, drag=6, limit=35),
    Spring("tail.R", (0.12, -0.2, 0.34), 300, 14, drag=6, limit=35),
    Spring("bail", RIG["lantern"][1], 30, 11, gravity=20, drag=1.6, limit=70),
]
