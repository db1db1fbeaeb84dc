"""Which objects are exported, and what of them is lost."""

from collections.abc import Iterator, Sequence

import bpy

from .curves import actions_of
from .geometry import Shape
from .job import Job
from .weights import deformer

_MEANT_TO_BE_SEEN = ("MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD", "VOLUME")
_GREASE_PENCIL = ("GPENCIL", "GREASEPENCIL")


def chosen_objects(job: Job) -> list[bpy.types.Object]:
    """In the scene's order. What is selected counts even if it does not render."""
    chosen = []
    for owner in job.context.scene.objects:
        if job.options.selected_only:
            if owner.visible_get() and owner.select_get():
                chosen.append(owner)
        elif owner.visible_get() and not owner.hide_render:
            chosen.append(owner)
        elif _is_meant_to_be_seen(owner) or (job.options.level and owner.type == "LIGHT"):
            job.report.warn("Hidden objects are left out", owner.name)
    return chosen


def ancestors(owner: bpy.types.Object) -> Iterator[bpy.types.Object]:
    while owner := owner.parent:
        yield owner


def armature_of(owner: bpy.types.Object) -> bpy.types.Object | None:
    """The one that bends it, or that it hangs from or is constrained to."""
    for own in (owner, *ancestors(owner)):
        targets = (getattr(rule, "target", None) for rule in own.constraints if rule.enabled)
        for other in (deformer(own), own.parent, *targets):
            if other and other.type == "ARMATURE" and other.data.bones:
                return other
    return None


def armatures_of(objects: Sequence[bpy.types.Object]) -> list[bpy.types.Object]:
    """Those that move the objects, each after any that it hangs from."""
    found = {armature: None for own in objects if (armature := armature_of(own))}
    return sorted(found, key=lambda own: len(list(ancestors(own))))


def report_faceless(job: Job, objects: Sequence[bpy.types.Object], shapes: Sequence[Shape]) -> None:
    shown = {shape.owner for shape in shapes}
    for owner in objects:
        if _is_meant_to_be_seen(owner) and owner not in shown:
            job.report.warn("Objects without faces are left out", owner.name)
    for shape in shapes:
        if any(piece.geometry.has_loose_edges for piece in shape.pieces):
            job.report.warn("Edges that belong to no face are left out", shape.owner.name)


def has_shape_animation(owner: bpy.types.Object) -> bool:
    keys = getattr(owner.data, "shape_keys", None)
    return bool(
        keys and (any(actions_of(keys)) or (keys.animation_data and keys.animation_data.drivers))
    )


def report_stillness(job: Job, objects: Sequence[bpy.types.Object]) -> None:
    """For objects that are exported as they are at this frame."""
    for owner in objects:
        moves = any(any(actions_of(own)) for own in (owner, *ancestors(owner)))
        if moves or deformer(owner) or has_shape_animation(owner):
            job.report.warn("Animated objects are exported as they are at this frame", owner.name)


def _is_meant_to_be_seen(owner: bpy.types.Object) -> bool:
    return owner.type in _MEANT_TO_BE_SEEN + _GREASE_PENCIL or owner.instance_type != "NONE"
