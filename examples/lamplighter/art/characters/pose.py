"""Poses, and clips made of them. At rest every bone has the model's axes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import radians, sqrt

import bpy  # noqa: F401 (It provides mathutils.)
import numpy as np
from mathutils import Euler, Matrix, Quaternion, Vector

Triple = tuple[float, float, float]
Rig = dict[str, tuple[str | None, Triple]]
"""Each bone's parent, and where it is in the model. Parents come first."""

FRAME_RATE = 60


def turn(pitch: float = 0, roll: float = 0, yaw: float = 0) -> Quaternion:
    """In degrees. They tip what points up backwards, then to the right, then turn it left."""
    return Euler((radians(pitch), radians(roll), radians(yaw))).to_quaternion()


class Pose:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.turns = {bone: Quaternion() for bone in rig}
        self.moves = {bone: Vector() for bone in rig}

    def rest(self, bone: str | None) -> Vector:
        return Vector(self.rig[bone][1]) if bone else Vector()

    def matrix(self, bone: str | None) -> Matrix:
        """From the bone's space to the model's."""
        if bone is None:
            return Matrix()
        parent = self.rig[bone][0]
        offset = self.rest(bone) - self.rest(parent) + self.moves[bone]
        return self.matrix(parent) @ Matrix.LocRotScale(offset, self.turns[bone], None)

    def carried(self, bone: str, point: Sequence[float]) -> Vector:
        """Where the bone takes a point of the model at rest."""
        return self.matrix(bone) @ (Vector(point) - self.rest(bone))

    def orient(self, bone: str, in_model: Quaternion) -> None:
        self.turns[bone] = self.matrix(self.rig[bone][0]).to_quaternion().inverted() @ in_model

    def reach(
        self, limb: Sequence[str], target: Vector, bend: Vector, bend_at_rest: Vector
    ) -> None:
        """Takes the last of three bones to `target`, with the joint pointing along `bend`."""
        upper, lower = (self.rest(limb[n + 1]) - self.rest(limb[n]) for n in (0, 1))
        line = target - self.matrix(limb[0]).translation
        distance = min(line.length, (upper.length + lower.length) * 0.998)
        line.normalize()
        hinge = line.cross(bend).normalized()
        along = (distance**2 + upper.length_squared - lower.length_squared) / (2 * distance)
        joint = line * along + hinge.cross(line) * sqrt(max(upper.length_squared - along**2, 0))
        for bone, rest, now in ((limb[0], upper, joint), (limb[1], lower, line * distance - joint)):
            before = _frame(rest, rest.cross(bend_at_rest))
            self.orient(bone, (_frame(now, hinge).transposed() @ before).to_quaternion())


@dataclass
class Clip:
    name: str
    poses: dict[int, Pose]
    """By frame."""
    markers: list[tuple[str, int]] = field(default_factory=list)


def keyed(time: float, *keys: tuple[float, ...]) -> list[float]:
    """A curve through rows of a time and values. It never overshoots, and rests at its ends."""
    rows = np.array(keys, float)
    times, values = rows[:, 0], rows[:, 1:]
    chords = np.diff(values, axis=0) / np.diff(times)[:, None]
    slopes, product = np.zeros_like(values), chords[:-1] * chords[1:]
    np.divide(2 * product, chords[:-1] + chords[1:], out=slopes[1:-1], where=product > 0)
    n = int(np.clip(np.searchsorted(times, time) - 1, 0, len(times) - 2))
    span = times[n + 1] - times[n]
    s = np.clip((time - times[n]) / span, 0, 1)
    eased = values[n] + (values[n + 1] - values[n]) * s * s * (3 - 2 * s)
    return list(eased + span * s * (1 - s) * (slopes[n] * (1 - s) - slopes[n + 1] * s))


def _frame(along: Vector, hinge: Vector) -> Matrix:
    along, hinge = along.normalized(), hinge.normalized()
    return Matrix((along, hinge, along.cross(hinge)))
