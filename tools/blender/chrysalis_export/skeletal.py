"""A skinned mesh, its skeleton, and a clip for each action."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import bpy
import numpy as np

from . import mesh_file, skeleton_file
from .actions import Player, Take, find_takes
from .arrays import Floats
from .changes import Changes, frames_per_second, go_to_frame
from .geometry import read_shapes
from .job import Job
from .names import Names
from .report import ExportError
from .rig import Rig
from .sampling import Samples
from .selection import has_shape_animation
from .skeleton_file import Clip
from .skin import Skin
from .transforms import compose
from .vertices import joined, submeshes

# In sizes of the model. With what the samples miss and the engine rounds, it stays under 1e-3.
_TOLERANCE = 3e-4
# Stricter, since these errors add up along a chain of bones.
_HIERARCHY_TOLERANCE = 5e-5
_PSP_BONES = 8


@dataclass
class Character:
    submeshes: list[mesh_file.Submesh]
    skeleton: bytes
    clips: dict[bpy.types.Action, str]
    """The name of each action's clip."""


def read_character(
    job: Job,
    armatures: Sequence[bpy.types.Object],
    objects: Sequence[bpy.types.Object],
    space: Floats,
) -> Character:
    """`space` takes the world to the files' space, which has Z up."""
    context = job.context
    takes = find_takes(context.scene, armatures)
    with Changes(context) as changes:
        for armature in armatures:
            changes.set(armature, "hide_viewport", False)
            changes.set(armature.data, "pose_position", "POSE")
        with Changes(context) as at_rest:
            for armature in armatures:
                at_rest.set(armature.data, "pose_position", "REST")
            shapes = read_shapes(context, objects)
            if not shapes:
                raise ExportError("There are no faces to export")
            skin = Skin(context.evaluated_depsgraph_get(), armatures, shapes, space, job.report)
            groups = submeshes(shapes, space, job.materials)
        player = Player(takes, changes)
        _pause_modifiers(context.scene, changes)
        rig, clips = _sample(job, skin, takes, player)

    for shape in shapes:
        if has_shape_animation(shape.owner):
            job.report.warn("A skin's shape keys are exported as they are now", shape.owner.name)
    if not takes:
        job.report.warn("Armatures without an action are exported at rest", armatures[0].name)
    dense_count = len(rig.joints) if job.options.dense_weights else None
    if dense_count and dense_count > _PSP_BONES:
        message = f"All Bone Weights is meant for up to {_PSP_BONES} bones, not {dense_count}"
        job.report.warn(message, armatures[0].name)
    rows = {piece: weights.encode(dense_count) for piece, weights in skin.weights.items()}
    parts = [
        mesh_file.Submesh(
            runs[0].material.name,
            joined(runs, space),
            np.concatenate([rows[id(run.piece)][run.vertex_indices()] for run in runs]),
        )
        for runs in groups
    ]
    names = {take.action: clip.name for take, clip in zip(takes, clips, strict=True)}
    return Character(parts, skeleton_file.encode(rig, clips), names)


def _sample(job: Job, skin: Skin, takes: list[Take], player: Player) -> tuple[Rig, list[Clip]]:
    def evaluate(frame: float) -> Floats:
        go_to_frame(job.context.scene, frame)
        return skin.read_pose(job.context.evaluated_depsgraph_get())

    def pose_at(known: dict[float, Floats], frame: float) -> Floats:
        return skin.kept(known[frame] if frame in known else evaluate(frame))

    first_looks = []
    for take in takes:
        with player.playing(take):
            frames = take.frames()
            # A bone can be free of shear at two keys, and not between them.
            middles = [a + (b - a) * 0.5 for a, b in itertools.pairwise(frames)]
            first_looks.append({frame: evaluate(frame) for frame in sorted(frames + middles)})
    poses = [pose for look in first_looks for pose in look.values()]
    rig = skin.settle(poses, skin.size * _HIERARCHY_TOLERANCE)

    clips, names = [], Names()
    for take, look in zip(takes, first_looks, strict=True):
        samples = Samples(rig, partial(pose_at, look))
        with player.playing(take):
            frames = samples.choose(take.frames(), skin.size * _TOLERANCE)
        keys = compose(samples.keys(frames))
        clips.append(_clip(job, take.action, names.claim(take.action.name), frames, keys))
    return rig, clips


def _clip(job: Job, action: bpy.types.Action, name: str, frames: list[float], keys: Floats) -> Clip:
    origin = frames[0] if job.options.trim_clips else min(frames[0], 0)
    rate = frames_per_second(job.context.scene)
    markers = []
    for marker in sorted(action.pose_markers, key=lambda own: own.frame):
        if origin - 0.5 < marker.frame < frames[-1] + 0.5:
            frame = min(max(marker.frame, origin), frames[-1])
            markers.append((marker.name, (frame - origin) / rate))
        else:
            job.report.warn("Markers outside their action are left out", marker.name)
    return Clip(name, [(frame - origin) / rate for frame in frames], keys, markers)


def _pause_modifiers(scene: bpy.types.Scene, changes: Changes) -> None:
    """Blender would deform every mesh at every sample, though only transforms are read."""
    objects = list(scene.objects)
    constrained = objects + [bone for own in objects if own.pose for bone in own.pose.bones]
    needed = {getattr(rule, "target", None) for own in constrained for rule in own.constraints}
    needed.update(own.parent for own in objects if own.parent_type.startswith("VERTEX"))
    for owner in objects:
        if owner.type == "MESH" and owner not in needed:
            for modifier in owner.modifiers:
                changes.set(modifier, "show_viewport", False)
