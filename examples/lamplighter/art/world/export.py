"""Turns faces into Blender's meshes, and writes them with the Chrysalis add-on."""

import atexit
import shutil
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np

from .sculpt import Face, Point

_ADD_ON = Path(__file__).resolve().parents[4] / "tools" / "blender"
_KEYS_A_SECOND = 5


def _z_up(point: Point) -> Point:
    return point[0], -point[2], point[1]


def _material(name: str) -> bpy.types.Material:
    """It only carries a name and the vertex colours: the passes are in `world.material`."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    nodes = material.node_tree.nodes
    color = nodes.new("ShaderNodeVertexColor").outputs["Color"]
    material.node_tree.links.new(color, nodes["Material Output"].inputs["Surface"])
    return material


def _object(faces: Sequence[Face]) -> tuple[bpy.types.Object, list[int]]:
    """The scene's only object, and for each of its vertices the number of a corner that has it."""
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.materials])
    corners = [corner for face in faces for corner in face.corners]
    known: dict[tuple[float, ...], int] = {}
    sources: list[int] = []
    polygons, number = [], 0
    for face in faces:
        polygon = []
        for corner in face.corners:
            key = tuple(round(value, 4) for value in (*corner.position, *corner.normal))
            if key not in known:
                known[key] = len(sources)
                sources.append(number)
            polygon.append(known[key])
            number += 1
        polygons.append(polygon)
    mesh = bpy.data.meshes.new("model")
    mesh.from_pydata([_z_up(corners[source].position) for source in sources], [], polygons)
    names = sorted({face.material for face in faces})
    for name in names:
        mesh.materials.append(_material(name))
    mesh.polygons.foreach_set("material_index", [names.index(face.material) for face in faces])
    mesh.uv_layers.new().uv.foreach_set("vector", np.round([c.uv for c in corners], 4).ravel())
    shown = np.clip([(*corner.color, 1) for corner in corners], 0, 1)
    linear = np.where(shown <= 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)
    colors = mesh.color_attributes.new("light", "FLOAT_COLOR", "CORNER")
    colors.data.foreach_set("color", linear.ravel())
    mesh.shade_smooth()
    mesh.normals_split_custom_set_from_vertices([_z_up(corners[at].normal) for at in sources])
    model = bpy.data.objects.new("model", mesh)
    bpy.context.scene.collection.objects.link(model)
    return model, sources


def _write(path: Path, **options: bool) -> None:
    if "chrysalis" not in dir(bpy.ops.export_scene):
        sys.path.append(str(_ADD_ON))
        add_on = import_module("chrysalis_export")
        add_on.register()
        # Blender as a module crashes on exit if the add-on is still registered.
        atexit.register(add_on.unregister)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        bpy.ops.export_scene.chrysalis(filepath=str(Path(scratch, path.name)), **options)
        shutil.copyfile(Path(scratch, path.name), path)


def write_mesh(path: Path, faces: Sequence[Face]) -> None:
    _object(faces)
    _write(path)


def write_collision(path: Path, faces: Sequence[Face]) -> None:
    _object(faces)
    _write(path, positions_only=True)


def write_morph(path: Path, poses: Sequence[Sequence[Face]]) -> None:
    """It passes through the poses, and returns to the first."""
    model, sources = _object(poses[0])
    model.shape_key_add(name="Basis")
    for frame, pose in enumerate(poses[1:], start=1):
        corners = [corner for face in pose for corner in face.corners]
        key = model.shape_key_add()
        key.data.foreach_set("co", np.ravel([_z_up(corners[at].position) for at in sources]))
        for offset in (-1, 0, 1):
            key.value = offset == 0
            key.keyframe_insert("value", frame=frame + offset)
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end = 0, len(poses)
    scene.render.fps, scene.render.fps_base = _KEYS_A_SECOND, 1
    _write(path, morph=True)
