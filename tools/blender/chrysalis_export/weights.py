"""Which bones move each vertex."""

from dataclasses import dataclass

import bpy
import numpy as np

from .arrays import Bytes, Floats, Indices
from .report import Report

_INFLUENCES = 4
# Blender's Armature modifier does not move a vertex whose weights sum to less.
_LEAST_SUM = 1e-4


@dataclass
class Weights:
    """Four joints and weights for each vertex, the heaviest first. They sum to 1, or to 0."""

    joints: Indices
    shares: Floats

    @staticmethod
    def none(count: int) -> "Weights":
        return Weights(np.zeros((count, _INFLUENCES), np.int32), np.zeros((count, _INFLUENCES)))

    def encode(self, dense_count: int | None) -> Bytes:
        """A row for each vertex: a weight for each of `dense_count` bones, or else indexed."""
        if dense_count is None:
            joints = np.where(self.shares > 0, self.joints, 0).astype("<u4")
            return np.hstack([self.shares.astype("<f4").view(np.uint8), joints.view(np.uint8)])
        dense = np.zeros((len(self.shares), dense_count), "<f4")
        rows, columns = np.nonzero(self.shares)
        dense[rows, self.joints[rows, columns]] = self.shares[rows, columns]
        return dense.view(np.uint8)


def deformer(owner: bpy.types.Object) -> bpy.types.Object | None:
    """The armature that bends it."""
    if owner.parent and owner.parent_type == "ARMATURE":
        return owner.parent
    return next((modifier.object for modifier in _armature_modifiers(owner)), None)


def read_weights(
    owner: bpy.types.Object, graph: bpy.types.Depsgraph, joints: dict[str, int], report: Report
) -> Weights:
    """`joints` has the deforming bones of its armature, by name."""
    _report_modifiers(owner, report)
    evaluated = owner.evaluated_get(graph)
    try:
        mesh = evaluated.to_mesh(preserve_all_data_layers=True, depsgraph=graph)
        weights = Weights.none(len(mesh.vertices))
        # Blender has no way to read these in bulk.
        entries = np.fromiter(
            (
                (index, own.group, own.weight)
                for index, vertex in enumerate(mesh.vertices)
                for own in vertex.groups
            ),
            dtype=[("vertex", np.int32), ("group", np.int32), ("share", np.float64)],
        )
    finally:
        evaluated.to_mesh_clear()
    of_group = np.array([joints.get(group.name, -1) for group in owner.vertex_groups] + [-1])
    entries["group"] = of_group[np.minimum(entries["group"], len(of_group) - 1)]
    entries = entries[(entries["group"] >= 0) & (entries["share"] > 0)]
    entries = entries[np.lexsort((entries["group"], -entries["share"], entries["vertex"]))]
    ranks = np.arange(len(entries)) - np.searchsorted(entries["vertex"], entries["vertex"])
    fits = ranks < _INFLUENCES
    if not fits.all():
        report.warn(f"Vertices keep only their {_INFLUENCES} heaviest bones", owner.name)
    places = entries["vertex"][fits], ranks[fits]
    weights.joints[places] = entries["group"][fits]
    weights.shares[places] = entries["share"][fits]
    sums = weights.shares.sum(axis=1, keepdims=True)
    weights.shares /= np.where(sums > _LEAST_SUM, sums, np.inf)
    return weights


def _armature_modifiers(owner: bpy.types.Object) -> list[bpy.types.Modifier]:
    return [
        own
        for own in owner.modifiers
        if own.type == "ARMATURE" and own.show_viewport and own.object
    ]


def _report_modifiers(owner: bpy.types.Object, report: Report) -> None:
    modifiers = _armature_modifiers(owner)
    if not modifiers:
        return
    first = modifiers[0]
    if len(modifiers) > 1:
        report.warn("Only the first Armature modifier is exported", owner.name)
    if first.use_deform_preserve_volume:
        report.warn("Preserve Volume is not exported", owner.name)
    if first.use_bone_envelopes or not first.use_vertex_groups or first.vertex_group:
        report.warn("Envelopes and masks are not exported, only vertex groups", owner.name)
    if any(own.show_viewport for own in owner.modifiers[owner.modifiers.find(first.name) + 1 :]):
        report.warn("Modifiers after the Armature modifier are applied at rest", owner.name)
