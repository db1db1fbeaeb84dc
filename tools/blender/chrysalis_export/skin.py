"""Ties vertices to joints, at rest.

Every bone is a joint. So at first is every armature and every object with unweighted vertices,
however it is moved: by a parent bone, a constraint or a driver. Those that turn out to stand still,
or to move just as another joint does, are then taken out.
"""

from collections.abc import Sequence
from dataclasses import replace

import bpy
import numpy as np

from . import arrays
from .arrays import Floats
from .geometry import Shape, world_matrix
from .report import ExportError, Report
from .rig import NO_JOINT, Joint, Rig, box_around, distances, parent_without_shear
from .transforms import IDENTITY, inverse, is_flat
from .vertices import positions
from .weights import Weights, deformer, read_weights

_MAX_WEIGHTED_BONES = 1024
# In sizes of the model: how far from a joint a prop may be and still be held to the tolerance.
_SOCKET_REACH = 0.02


class Skin:
    """Must be made while the armatures are in their rest position."""

    def __init__(
        self,
        graph: bpy.types.Depsgraph,
        armatures: Sequence[bpy.types.Object],
        shapes: Sequence[Shape],
        space: Floats,
        report: Report,
    ) -> None:
        self._space = space
        self._report = report
        self._joints: list[Joint] = []
        self._bones: dict[bpy.types.Object, dict[str, int]] = {}
        self._carriers: dict[bpy.types.Object, tuple[int, Floats]] = {}
        """An object's joint, and the transform from that joint's space to the object's."""
        self._kept: list[int] = []
        self.weights: dict[int, Weights] = {}
        """By the `id` of a piece."""

        pieces = [piece for shape in shapes for piece in shape.pieces]
        points = np.concatenate([positions(piece, space) for piece in pieces])
        self.size = float(np.ptp(points, axis=0).max()) or 1.0
        for armature in armatures:
            self._add_armature(armature, graph)
        for shape in shapes:
            self._add_shape(shape, graph)
        self._fit_boxes(points)

    def read_pose(self, graph: bpy.types.Depsgraph) -> Floats:
        """Of all the joints, with those that are or will be taken out."""
        pose = np.empty((len(self._joints), 4, 4))
        for owner, (index, offset) in self._carriers.items():
            world = self._space @ world_matrix(owner, graph)
            pose[index] = world @ offset
            if owner in self._bones:
                matrices = arrays.singles(owner.evaluated_get(graph).pose.bones, "matrix", 16)
                if not np.isfinite(matrices).all():
                    raise ExportError(f'A pose of "{owner.name}" is not finite')
                pose[list(self._bones[owner].values())] = world @ matrices.reshape(
                    -1, 4, 4
                ).swapaxes(1, 2)
        return pose

    def kept(self, pose: Floats) -> Floats:
        """The part of a pose that is for the settled rig."""
        return pose[self._kept]

    def settle(self, samples: Sequence[Floats], tolerance: float) -> Rig:
        """Decides on the joints and their parents, given poses from all of the clips."""
        joints = self._joints
        poses = np.array([[joint.rest for joint in joints], *samples])
        moves = poses @ inverse(np.array([joint.rest for joint in joints]))
        carriers = {index for index, _ in self._carriers.values()}
        # One entry more, so that `NO_JOINT` indexes itself.
        new_index = np.full(len(joints) + 1, NO_JOINT, np.int32)
        settled: list[Joint] = []

        def follows(index: int, other: int) -> bool:
            move = IDENTITY if other == NO_JOINT else moves[:, other]
            apart = distances(move @ joints[index].rest, poses[:, index], joints[index].box)
            return bool((apart <= tolerance).all())

        for index, joint in enumerate(joints):
            if index in carriers:
                leaders = (joint.parent, NO_JOINT, *self._kept)
                leader = next((own for own in leaders if follows(index, own)), None)
                if leader is not None:
                    new_index[index] = new_index[leader]
                    if new_index[index] != NO_JOINT:
                        _widen(settled[new_index[index]], joint)
                    continue
            parent = parent_without_shear(joints, index, poses, tolerance)
            if parent is None:
                self._report.warn("The shear in the poses of bones is not exported", joint.name)
                parent = joint.parent
            elif parent != joint.parent:
                self._report.warn("Bones get another parent, as a key cannot shear", joint.name)
            new_index[index] = len(settled)
            settled.append(replace(joint, parent=int(new_index[parent])))
            self._kept.append(index)

        for owner, (index, _) in self._carriers.items():
            armature = deformer(owner)
            if armature in self._carriers and not follows(index, self._carriers[armature][0]):
                self._report.warn("Skins are exported as moving with their armature", owner.name)
        for weights in self.weights.values():
            weights.joints = new_index[weights.joints]
            weights.shares[weights.joints == NO_JOINT] = 0
            if (weights.joints[weights.shares > 0] >= _MAX_WEIGHTED_BONES).any():
                raise ExportError(f"Vertices can follow only the first {_MAX_WEIGHTED_BONES} bones")
        return Rig(settled)

    def _add_joint(self, name: str, parent: int, rest: Floats) -> int:
        self._joints.append(Joint(name, parent, rest, np.zeros((4, 8))))
        return len(self._joints) - 1

    def _add_carrier(self, owner: bpy.types.Object, graph: bpy.types.Depsgraph) -> int:
        """At rest it is neither turned nor scaled, so that turning it takes no shear."""
        world, rest = self._space @ world_matrix(owner, graph), np.eye(4)
        rest[:, 3] = world[:, 3]
        index = self._add_joint(owner.name, self._joint_above(owner), rest)
        offset = np.eye(4)
        offset[:3, :3] = inverse(world)[:3, :3]
        self._carriers[owner] = index, offset
        return index

    def _joint_above(self, owner: bpy.types.Object) -> int:
        while owner.parent and owner.parent not in self._bones:
            owner = owner.parent
        if owner.parent is None:
            return NO_JOINT
        bone = owner.parent_bone if owner.parent_type == "BONE" else ""
        return self._bones[owner.parent].get(bone, self._carriers[owner.parent][0])

    def _add_armature(self, armature: bpy.types.Object, graph: bpy.types.Depsgraph) -> None:
        world = self._space @ world_matrix(armature, graph)
        if is_flat(world):
            raise ExportError(f'The armature "{armature.name}" is scaled to nothing')
        root = self._add_carrier(armature, graph)
        found: dict[str, int] = {}
        waiting = [(bone, root) for bone in armature.data.bones if not bone.parent][::-1]
        while waiting:
            bone, parent = waiting.pop()
            rest = world @ np.array(bone.matrix_local)
            found[bone.name] = self._add_joint(bone.name, parent, rest)
            waiting += [(child, found[bone.name]) for child in bone.children][::-1]
            if bone.use_deform and bone.bbone_segments > 1:
                self._report.warn("Bendy bones are exported straight", bone.name)
        # In the order in which `read_pose` gets their matrices.
        posed = armature.evaluated_get(graph).pose.bones
        self._bones[armature] = {bone.name: found[bone.name] for bone in posed}

    def _add_shape(self, shape: Shape, graph: bpy.types.Depsgraph) -> None:
        carrier, armature = self._add_carrier(shape.owner, graph), deformer(shape.owner)
        for piece in shape.pieces:
            weights = Weights.none(len(piece.geometry.positions))
            if armature and armature in self._bones and not piece.is_instance:
                bones = [bone.name for bone in armature.data.bones if bone.use_deform]
                joints = {name: self._bones[armature][name] for name in bones}
                weights = read_weights(shape.owner, graph, joints, self._report)
            elif armature:
                self._report.warn("Instances, curves and text are not skinned", shape.owner.name)
            unweighted = weights.shares[:, 0] == 0
            weights.joints[unweighted, 0], weights.shares[unweighted, 0] = carrier, 1
            self.weights[id(piece)] = weights

    def _fit_boxes(self, points: Floats) -> None:
        """`points` are the vertices of all the pieces, in order."""
        shares = np.concatenate([own.shares for own in self.weights.values()])
        rows, columns = np.nonzero(shares)
        owners = np.concatenate([own.joints for own in self.weights.values()])[rows, columns]
        ends = np.bincount(owners, minlength=len(self._joints)).cumsum()
        reach = np.vstack([np.eye(3), -np.eye(3)]) * self.size * _SOCKET_REACH
        for joint, moved in zip(self._joints, np.split(rows[owners.argsort()], ends), strict=False):
            joint.box = box_around(
                np.vstack([points[moved], joint.rest[:3, 3] + reach]), joint.rest
            )


def _widen(joint: Joint, follower: Joint) -> None:
    points = np.hstack([joint.rest @ joint.box, follower.rest @ follower.box])
    joint.box = box_around(points[:3].T, joint.rest)
