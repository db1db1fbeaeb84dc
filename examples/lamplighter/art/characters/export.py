"""Builds a character in Blender, and exports it with the add-on."""

import atexit
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np

from .atlas import paint_atlas
from .part import Part
from .pose import FRAME_RATE, Clip, Rig
from .surface import Floats
from .texture import write_texture

_ADD_ON = Path(__file__).resolve().parents[4] / "tools" / "blender"


def export_character(path: Path, parts: Sequence[Part], rig: Rig, clips: Sequence[Clip]) -> None:
    """Writes the mesh, its skeleton and its atlas."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FRAME_RATE
    pixels, uvs = paint_atlas(parts)
    armature = _armature(rig)
    _body(parts, uvs).modifiers.new("skin", "ARMATURE").object = armature
    for clip in clips:
        _action(clip)
    _export(path.resolve())
    write_texture(path.with_suffix(".tex"), pixels)


def _export(path: Path) -> None:
    if "chrysalis" not in dir(bpy.ops.export_scene):
        sys.path.append(str(_ADD_ON))
        add_on = importlib.import_module("chrysalis_export")
        add_on.register()
        # Blender as a module crashes on exit if the add-on is still registered.
        atexit.register(add_on.unregister)
    root = str(path.parents[1])
    bpy.ops.export_scene.chrysalis(filepath=str(path), skeletal=True, asset_root=root)


def _linked(data: bpy.types.ID) -> bpy.types.Object:
    owner = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(owner)
    return owner


def _armature(rig: Rig) -> bpy.types.Object:
    owner = bpy.context.view_layer.objects.active = _linked(bpy.data.armatures.new("rig"))
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, (x, y, z)) in rig.items():
        bone = owner.data.edit_bones.new(name)
        bone.head, bone.tail = (x, y, z), (x, y + 0.05, z)
        bone.parent = parent and owner.data.edit_bones[parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    return owner


def _body(parts: Sequence[Part], uvs: Sequence[Floats]) -> bpy.types.Object:
    # Points of one part that coincide are one vertex, so that seams and poles are smooth.
    vertices: dict[tuple[int, int, tuple[float, ...]], int] = {}
    faces: list[tuple[Part, dict[int, Floats]]] = []
    for index, part in enumerate(parts):
        rows, sides, _ = part.grid.shape
        for mirror in (1, -1) if part.paired else (1,):
            for row, side in np.ndindex(rows - 1, sides):
                corners: dict[int, Floats] = {}
                for up, on in ((0, 0), (0, 1), (1, 1), (1, 0))[::mirror]:
                    point = tuple(part.grid[row + up, (side + on) % sides].round(5))
                    vertex = vertices.setdefault((index, mirror, point), len(vertices))
                    corners.setdefault(vertex, uvs[index][row + up, side + on])
                faces.append((part, corners))

    mesh = bpy.data.meshes.new("body")
    points = [(x * mirror, y, z) for _, mirror, (x, y, z) in vertices]
    mesh.from_pydata(points, [], [list(corners) for _, corners in faces])
    flat_uvs = np.ravel([uv for _, corners in faces for uv in corners.values()])
    mesh.uv_layers.new().uv.foreach_set("vector", flat_uvs)
    for polygon, (part, _) in zip(mesh.polygons, faces, strict=True):
        if part.material not in mesh.materials:
            mesh.materials.append(bpy.data.materials.new(part.material))
        polygon.material_index = mesh.materials.find(part.material)
        polygon.use_smooth = part.smooth

    owner = _linked(mesh)
    for (index, mirror, point), vertex in vertices.items():
        for bone, weight in parts[index].skin(np.array(point)).items():
            name = bone if mirror > 0 else bone.replace(".R", ".L")
            if weight > 0.01:
                group = owner.vertex_groups.get(name) or owner.vertex_groups.new(name=name)
                group.add([vertex], weight, "ADD")
    return owner


def _action(clip: Clip) -> None:
    action = bpy.data.actions.new(clip.name)
    poses = list(clip.poses.values())
    for bone in poses[0].rig:
        turns = np.array([pose.turns[bone] for pose in poses])
        # A quaternion and its negative are one turn, but the curve between them is not still.
        turns[1:] *= np.cumprod(np.sign((turns[1:] * turns[:-1]).sum(axis=1)))[:, None]
        moves = np.array([pose.moves[bone] for pose in poses])
        for channel, rows in (("rotation_quaternion", turns), ("location", moves)):
            for index, values in enumerate(rows.T):
                curve = action.fcurves.new(f'pose.bones["{bone}"].{channel}', index=index)
                for frame, value in zip(clip.poses, values, strict=True):
                    curve.keyframe_points.insert(frame, value).interpolation = "LINEAR"
    for name, frame in clip.markers:
        action.pose_markers.new(name).frame = frame
