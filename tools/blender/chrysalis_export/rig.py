"""The joints of a skeleton, and the keys that give their poses.

A pose is the model-space matrix of every joint. Functions take an array of poses.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .transforms import IDENTITY, Parts, compose, decompose, inverse

NO_JOINT = -1


@dataclass
class Joint:
    name: str
    parent: int
    """An earlier joint, or `NO_JOINT`."""
    rest: Floats
    """In model space."""
    box: Floats
    """Eight points in its own space, a column each, around the vertices that it moves."""


class Rig:
    def __init__(self, joints: Sequence[Joint]) -> None:
        self.joints = joints
        self._parents = [joint.parent for joint in joints]
        self.rest: Floats = np.array([joint.rest for joint in joints])
        self.local: Floats = inverse(self._of_parents(self.rest[None]))[0] @ self.rest
        self._inverse_local = inverse(self.local)
        self._boxes = np.array([joint.box for joint in joints])

    def keys(self, poses: Floats) -> Parts:
        """Each joint's change from rest, as the engine reads it."""
        return decompose(self._inverse_local @ inverse(self._of_parents(poses)) @ poses)

    def poses(self, keys: Parts) -> Floats:
        poses = self.local @ compose(keys)
        for index, parent in enumerate(self._parents):
            if parent != NO_JOINT:
                poses[:, index] = poses[:, parent] @ poses[:, index]
        return poses

    def distances(self, poses: Floats, others: Floats) -> Floats:
        """For each pair of poses, the most that a vertex can differ."""
        return np.asarray(distances(poses, others, self._boxes).max(axis=1))

    def _of_parents(self, poses: Floats) -> Floats:
        origin = np.broadcast_to(IDENTITY, (len(poses), 1, 4, 4))
        return np.asarray(np.concatenate([poses, origin], axis=1)[:, self._parents])


def distances(matrices: Floats, others: Floats, box: Floats) -> Floats:
    """How far apart two transforms put the points of a joint's box, at most."""
    return np.asarray(np.linalg.norm((matrices - others) @ box, axis=-2).max(axis=-1))


def box_around(points: Floats, rest: Floats) -> Floats:
    """Of points in model space."""
    own = inverse(rest)
    local = points @ own[:3, :3].T + own[:3, 3]
    ends = np.stack([local.min(axis=0), local.max(axis=0)], axis=1)
    return np.vstack([np.reshape(np.meshgrid(*ends), (3, 8)), np.ones(8)])


def parent_without_shear(
    joints: Sequence[Joint], index: int, poses: Floats, tolerance: float
) -> int | None:
    """The nearest ancestor, or `NO_JOINT`, under which the joint's keys need no shear.

    A bone that does not inherit its parent's uneven scale has to undo it, and that takes shear.
    """
    joint, own = joints[index], poses[:, index]
    parent = joint.parent
    while True:
        base = joint.rest
        if parent != NO_JOINT:
            base = poses[:, parent] @ inverse(joints[parent].rest) @ joint.rest
        played = base @ compose(decompose(inverse(base) @ own))
        if (distances(played, own, joint.box) <= tolerance).all():
            return parent
        if parent == NO_JOINT:
            return None
        parent = joints[parent].parent
