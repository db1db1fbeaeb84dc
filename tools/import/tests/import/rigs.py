"""Builds rigs in Blender, and saves each in the given folder as NAME.glb, NAME.fbx and NAME.json.

The JSON has Blender's own world positions, Y up, at several times of each clip. A vertex is known
by its number, which it carries through any exporter as `u = number / 1024`.

Blender's exporters sample curves once a frame. So the motion is slow enough for straight lines
between frames to follow it, and no sample lies within the frame in which a constant key jumps.
"""

import json
import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import bpy
from bpy.types import Action, Object
from mathutils import Euler, Vector

Triple = tuple[float, float, float]

FPS = 30
KEY_FRAMES = (0, 45, 90)
SAMPLE_FRAMES = (0, 7, 18.5, 31.3, 46, 58.75, 73.1, 88, 90)
NUMBERS = 1024


@dataclass
class Rig:
    """`owner` plays the actions, in turn."""

    owner: bpy.types.ID
    actions: list[Action]
    # Whether glTF gets a key for each frame, or the curves' own keys and tangents.
    sampled: bool = True


def link(name: str, data: bpy.types.ID) -> Object:
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    return made


def column(name: str, x: float = 0.0, height: float = 3.0) -> Object:
    """A tapering tube of seven square rings, along Z."""
    first = sum(len(mesh.vertices) for mesh in bpy.data.meshes)
    corners = ((0.3, 0.2), (-0.3, 0.2), (-0.3, -0.2), (0.3, -0.2))
    points = [
        (x + a * (1 - ring / 12), b, height * ring / 6) for ring in range(7) for a, b in corners
    ]
    faces = [(i, i // 4 * 4 + (i + 1) % 4, i // 4 * 4 + (i + 1) % 4 + 4, i + 4) for i in range(24)]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    for loop, corner in zip(mesh.loops, mesh.uv_layers.new().data, strict=True):
        corner.uv = ((first + loop.vertex_index) / NUMBERS, 0.5)
    return link(name, mesh)


def armature(bones: int = 3) -> Object:
    """A crooked chain, 3 high, whose bones are rolled."""
    made = link("Armature", bpy.data.armatures.new("Armature"))
    bpy.context.view_layer.objects.active = made
    bpy.ops.object.mode_set(mode="EDIT")
    parent = None
    for index in range(bones):
        bone = made.data.edit_bones.new(f"bone{index}")
        bone.head = (0.1 * (index % 2), 0, 3 * index / bones)
        bone.tail = (0.1 * ((index + 1) % 2), 0.05, 3 * (index + 1) / bones)
        bone.roll, bone.parent = 0.4 * index, parent
        parent = bone
    bpy.ops.object.mode_set(mode="OBJECT")
    return made


def skin(mesh: Object, rig: Object, faint: float = 0.0) -> None:
    """Weights each vertex to its 4 nearest bones, and by `faint` to the rest. The sum is not 1."""
    mesh.parent = rig
    mesh.modifiers.new("Armature", "ARMATURE").object = rig
    groups = {bone.name: mesh.vertex_groups.new(name=bone.name) for bone in rig.data.bones}
    for vertex in mesh.data.vertices:
        distances = sorted(
            ((bone.head_local - vertex.co).length, bone.name) for bone in rig.data.bones
        )
        for rank, (distance, name) in enumerate(distances):
            if weight := 1 / (1 + distance) ** 2 if rank < 4 else faint:
                groups[name].add([vertex.index], weight, "REPLACE")


def key(target: bpy.types.bpy_struct, path: str, values: Sequence[object]) -> None:
    for frame, value in zip(KEY_FRAMES, values, strict=True):
        setattr(target, path, value)
        target.keyframe_insert(path, frame=frame)


def turn(bone: bpy.types.PoseBone, angles: Sequence[Triple]) -> None:
    if bone.rotation_mode == "QUATERNION":
        key(bone, "rotation_quaternion", [Euler(own).to_quaternion() for own in angles])
    else:
        key(bone, "rotation_euler", angles)


def finish(owner: bpy.types.ID, name: str, interpolation: str = "BEZIER") -> Action:
    """Makes an action of the keys so far."""
    action = owner.animation_data.action
    action.name, action.use_fake_user = name, True
    for curve in action.fcurves:
        for point in curve.keyframe_points:
            point.interpolation = interpolation
        curve.update()
    owner.animation_data.action = None
    return action


def bend(
    rig: Object, name: str = "bend", interpolation: str = "BEZIER", way: float = 1.0
) -> Action:
    step = way / len(rig.pose.bones)
    for bone in rig.pose.bones:
        turn(
            bone,
            [
                (0.2 * step, 0, 0),
                (0.8 * step, 0.3 * step, -0.4 * step),
                (0, -0.5 * step, 0.3 * step),
            ],
        )
    return finish(rig, name, interpolation)


def skinned(bones: int = 3, faint: float = 0.0) -> Object:
    rig = armature(bones)
    skin(column("Body"), rig, faint)
    return rig


def bending(interpolation: str, rotation_mode: str) -> Rig:
    rig = skinned()
    for bone in rig.pose.bones:
        bone.rotation_mode = rotation_mode
    return Rig(rig, [bend(rig, interpolation=interpolation)])


def placed(scale: Triple) -> Rig:
    rig = skinned()
    rig.location, rig.rotation_euler, rig.scale = (2, -1, 0.5), (0.5, -0.3, 1.1), scale
    return Rig(rig, [bend(rig)])


def travelling_armature() -> Rig:
    rig = skinned()
    key(rig, "location", [(0, 0, 0), (1, 0.5, 0), (1, 1, 1)])
    key(rig, "rotation_euler", [(0, 0, 0), (0, 0.1, 0.4), (0.2, 0, 0.6)])
    key(rig, "scale", [(1, 1, 1), (1.2, 1.2, 1.2), (0.9, 0.9, 0.9)])
    return Rig(rig, [bend(rig)])


def restless_bone(scales: Sequence[Triple]) -> Rig:
    rig = skinned()
    key(rig.pose.bones[1], "location", [(0, 0, 0), (0.4, 0.2, -0.3), (-0.2, 0.5, 0.1)])
    key(rig.pose.bones[1], "scale", scales)
    return Rig(rig, [bend(rig)])


def own_keys() -> Rig:
    """Only moves, since Blender turns between two keys otherwise than glTF does."""
    rig = skinned()
    actions = []
    for interpolation in ("CONSTANT", "LINEAR", "BEZIER"):
        key(rig.pose.bones[1], "location", [(0, 0, 0), (0.8, 0.4, -0.6), (0, 0, 0.2)])
        actions.append(finish(rig, interpolation.lower(), interpolation))
    return Rig(rig, actions, sampled=False)


def many_weights() -> Rig:
    # glTF's exporter drops weights under 0.0001.
    rig = skinned(bones=6, faint=0.00015)
    return Rig(rig, [bend(rig)])


def two_meshes() -> Rig:
    rig = skinned()
    other = column("Other", x=0.5)
    other.location, other.rotation_euler = (0.5, 0.3, 0), (0, 0.2, 0.7)
    skin(other, rig)
    return Rig(rig, [bend(rig)])


def held_object() -> Rig:
    rig = skinned()
    sword = column("Sword", height=1.0)
    sword.parent, sword.parent_type, sword.parent_bone = rig, "BONE", "bone1"
    sword.location, sword.rotation_euler, sword.scale = (
        (0.5, 0, 0.2),
        (0.3, 1.0, 0),
        (0.5, 0.5, 1.2),
    )
    return Rig(rig, [bend(rig)])


def two_clips() -> Rig:
    rig = skinned()
    return Rig(rig, [bend(rig, "lean back", way=-1.0), bend(rig, "nod", "LINEAR")])


def shape_keys() -> Rig:
    body = column("Body")
    body.location, body.rotation_euler, body.scale = (1, 2, 0), (0.3, 0, 0.8), (1.5, 1, 0.8)
    body.shape_key_add(name="Basis")
    for name, offset, weights in (
        ("lean", (0.8, 0, 0), (0, 1, 0.3)),
        ("grow", (0, 0.2, 0.6), (0.5, 0, 1)),
    ):
        shape = body.shape_key_add(name=name, from_mix=False)
        for point in shape.data[8:]:
            point.co += Vector(offset) * point.co.z / 3
        key(shape, "value", weights)
    return Rig(body.data.shape_keys, [finish(body.data.shape_keys, "swell")])


RIGS: dict[str, Callable[[], Rig]] = {
    "quaternion_constant": lambda: bending("CONSTANT", "QUATERNION"),
    "quaternion_linear": lambda: bending("LINEAR", "QUATERNION"),
    "quaternion_bezier": lambda: bending("BEZIER", "QUATERNION"),
    "euler_constant": lambda: bending("CONSTANT", "XYZ"),
    "euler_linear": lambda: bending("LINEAR", "ZXY"),
    "euler_bezier": lambda: bending("BEZIER", "YZX"),
    "own_keys": own_keys,
    "placed_armature": lambda: placed((0.4, 0.4, 0.4)),
    "stretched_armature": lambda: placed((1.5, 0.7, 1.1)),
    "travelling_armature": travelling_armature,
    "restless_bone": lambda: restless_bone([(1, 1, 1), (1.4, 1.4, 1.4), (0.8, 0.8, 0.8)]),
    "stretching_bone": lambda: restless_bone([(1, 1, 1), (1.4, 0.8, 1.1), (0.7, 1.2, 1)]),
    "many_weights": many_weights,
    "two_meshes": two_meshes,
    "held_object": held_object,
    "two_clips": two_clips,
    "shape_keys": shape_keys,
}


def positions(frame: float) -> list[Triple]:
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
    graph = bpy.context.evaluated_depsgraph_get()
    found: dict[int, Triple] = {}
    for own in (own.evaluated_get(graph) for own in bpy.data.objects if own.type == "MESH"):
        for loop, corner in zip(own.data.loops, own.data.uv_layers[0].data, strict=True):
            x, y, z = own.matrix_world @ own.data.vertices[loop.vertex_index].co
            found[round(corner.uv.x * NUMBERS)] = (x, z, -y)
    return [found[number] for number in range(len(found))]


def save(rig: Rig, stem: Path) -> None:
    truth = {}
    for action in rig.actions:
        rig.owner.animation_data.action = action
        truth[action.name] = [
            {"time": frame / FPS, "positions": positions(frame)} for frame in SAMPLE_FRAMES
        ]
    stem.with_suffix(".json").write_text(json.dumps(truth))

    bpy.context.scene.frame_set(0)
    bpy.ops.export_scene.gltf(
        filepath=str(stem.with_suffix(".glb")),
        export_force_sampling=rig.sampled,
        export_all_influences=True,
    )
    # Shape keys' actions are only a part of the take that is named after the scene.
    bpy.context.scene.name = rig.actions[-1].name
    bpy.ops.export_scene.fbx(
        filepath=str(stem.with_suffix(".fbx")),
        bake_anim_use_all_actions=isinstance(rig.owner, Object),
        bake_anim_use_nla_strips=False,
        bake_anim_simplify_factor=0.0,
    )


def main(folder: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = FPS, KEY_FRAMES[0], KEY_FRAMES[-1]
    for name, build in RIGS.items():
        save(build(), folder / name)
        bpy.data.batch_remove(
            [*bpy.data.objects, *bpy.data.meshes, *bpy.data.armatures, *bpy.data.actions]
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
