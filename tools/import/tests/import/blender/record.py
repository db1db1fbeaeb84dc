"""Exports, and notes what Blender itself shows, for the tests to compare."""

import json
import math

import bpy

from chrysalis_export.export import export as export_files
from chrysalis_export.options import Options
from chrysalis_export.report import ExportError


def export(path, **options):
    """Writes the warnings beside the file. Fails if the scene changed."""
    before = snapshot()
    try:
        report = export_files(bpy.context, path, Options(**options))
    finally:
        after = snapshot()
        changed = [(key, before.get(key), after.get(key)) for key in before | after]
        changed = [own for own in changed if own[1] != own[2]]
        assert not changed, f"the scene changed: {changed[:5]}"
    path.with_suffix(".warnings").write_text("\n".join(report.warnings()), encoding="utf-8")


def refusal(path, **options):
    """The message of an export that has to fail."""
    try:
        export(path, **options)
    except ExportError as error:
        return str(error)
    raise AssertionError(f"{path.name} was exported")


def snapshot():
    """Every plain property of the scene, of its objects, and of what they hold."""
    bpy.context.view_layer.update()
    scene, found = bpy.context.scene, {}
    structs = [("scene", scene)]
    for owner in bpy.data.objects:
        bones = list(owner.pose.bones) if owner.pose else []
        keys = getattr(owner.data, "shape_keys", None)
        parts = [owner, owner.animation_data, *owner.modifiers, *owner.constraints, *bones]
        parts += [rule for bone in bones for rule in bone.constraints]
        parts += [owner.data if bones else None, *(keys.key_blocks if keys else [])]
        structs += [((owner.name, index), part) for index, part in enumerate(parts) if part]
        custom = [value for own in (owner, *bones) for value in own.values()]
        found[owner.name] = owner.select_get(), [own for own in custom if isinstance(own, float)]
    for place, struct in structs:
        for field in struct.bl_rna.properties:
            if field.type != "COLLECTION" and field.identifier not in ("execution_time", "tag"):
                found[place, field.identifier] = _plain(getattr(struct, field.identifier))
    for kind in ("objects", "meshes", "actions", "images", "materials"):
        found[kind] = [(own.name, own.users) for own in getattr(bpy.data, kind)]
    return found


def _plain(value):
    if isinstance(value, bpy.types.bpy_struct):
        return getattr(value, "name", getattr(value, "identifier", ""))
    if isinstance(value, float):
        return round(value, 4)
    if hasattr(value, "__len__") and not isinstance(value, str | set):
        return [_plain(own) for own in value]
    return value


def points():
    """Every vertex that Blender shows, with Y up."""
    found = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.type == "MESH" and not instance.object.hide_render:
            moved = (instance.matrix_world @ own.co for own in instance.object.data.vertices)
            found += [[x, z, -y] for x, y, z in moved]
    return found


def pose(clip, frame, origin=0):
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
    time = (frame - origin) / bpy.context.scene.render.fps
    return {"animation": clip, "time": time, "positions": points()}


def play(armature, action):
    """From the rest pose."""
    armature.animation_data.action = None
    for bone in armature.pose.bones:
        bone.matrix_basis.identity()
    armature.animation_data.action = action
    if action and getattr(action, "slots", None):
        armature.animation_data.action_slot = action.slots[0]


def note_clips(path, armature, actions, count):
    """`count` poses of each, nearly all of them between frames."""
    samples = []
    for action in actions:
        play(armature, action)
        start, end = action.frame_range
        frames = [start + (end - start) * (index * 0.618034 % 1) for index in range(count - 1)]
        samples += [pose(action.name, frame, min(start, 0)) for frame in (*frames, end)]
    note(path, samples)


def note_morph(path):
    scene = bpy.context.scene
    frames = range(scene.frame_start, scene.frame_end + 1)
    note(path, [pose("default", frame, frames[0]) for frame in frames])


def note(path, samples):
    path.with_suffix(".json").write_text(json.dumps({"samples": samples}))


def note_still(path):
    note(path, [{"animation": "", "time": 0, "positions": points()}])
