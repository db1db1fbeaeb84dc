"""The triangles of objects as Blender shows them: with modifiers, and with what they instance."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import bpy
import numpy as np

from . import arrays
from .arrays import Floats, Indices, Singles
from .report import ExportError


@dataclass(eq=False)
class Geometry:
    """A copy of an evaluated mesh. A corner is what Blender also calls a loop."""

    name: str
    positions: Singles
    corner_vertices: Indices
    normals: Singles
    """For each corner, as are UVs and colours."""
    uvs: dict[str, Singles]
    """By name. The map that renders is also under the empty name."""
    colors: dict[str, Singles]
    """Linear, and named like the UVs."""
    triangles: Indices
    """Three corners in each row."""
    triangle_slots: Indices
    materials: list[bpy.types.Material | None]
    """For each slot. There is at least one."""
    has_loose_edges: bool


@dataclass
class Piece:
    """Geometry at a place in the world."""

    geometry: Geometry
    world: Floats
    is_instance: bool


@dataclass(eq=False)
class Shape:
    """All that one object shows."""

    owner: bpy.types.Object
    world: Floats
    pieces: list[Piece] = field(default_factory=list)


def world_matrix(owner: bpy.types.Object, graph: bpy.types.Depsgraph) -> Floats:
    matrix = np.array(owner.evaluated_get(graph).matrix_world, dtype=np.float64)
    if not np.isfinite(matrix).all():
        raise ExportError(f'The transform of "{owner.name}" is not finite')
    return matrix


def read_shapes(context: bpy.types.Context, objects: Iterable[bpy.types.Object]) -> list[Shape]:
    """Those of `objects` that have faces, in order."""
    graph = context.evaluated_depsgraph_get()
    shapes = {owner: Shape(owner, world_matrix(owner, graph)) for owner in objects}
    known: dict[object, Geometry] = {}
    # Curves, text and metaballs come as instances of a mesh.
    for instance in graph.object_instances:
        shown = instance.object
        shape = shapes.get((instance.parent if instance.is_instance else shown).original)
        if shape is None or shown.type != "MESH" or not instance.show_self:
            continue
        materials = [slot.material and slot.material.original for slot in shown.material_slots]
        key = (shown.data.as_pointer(), *materials)
        if key not in known:
            try:
                known[key] = _copy(shown.original, shown.to_mesh(), materials or [None])
            finally:
                shown.to_mesh_clear()
        if len(known[key].triangles):
            world = np.array(instance.matrix_world, dtype=np.float64)
            shape.pieces.append(Piece(known[key], world, instance.is_instance))
    return [shape for shape in shapes.values() if shape.pieces]


def _copy(
    owner: bpy.types.Object, mesh: bpy.types.Mesh, materials: list[bpy.types.Material | None]
) -> Geometry:
    name = (owner.data or owner).name
    positions = arrays.singles(mesh.vertices, "co", 3)
    if not np.isfinite(positions).all():
        raise ExportError(f'A vertex of "{owner.name}" is not at a finite position')
    corner_vertices = arrays.indices(mesh.loops, "vertex_index")

    uvs = {}
    for layer in mesh.uv_layers:
        uvs[layer.name] = arrays.singles(layer.uv, "vector", 2)
        if layer.active_render or "" not in uvs:
            uvs[""] = uvs[layer.name]
    colors = {}
    for layer in mesh.color_attributes:
        values = arrays.singles(layer.data, "color", 4)
        colors[layer.name] = values[corner_vertices] if layer.domain == "POINT" else values
        if layer.name == mesh.color_attributes.default_color_name or "" not in colors:
            colors[""] = colors[layer.name]

    slots = np.zeros(len(mesh.polygons), np.int32)
    if (stored := mesh.attributes.get("material_index")) and stored.domain == "FACE":
        slots = arrays.indices(stored.data, "value").clip(0, len(materials) - 1)
    loose = np.ones(len(mesh.edges), bool)
    loose[arrays.indices(mesh.loops, "edge_index")] = False
    return Geometry(
        name=name,
        positions=positions,
        corner_vertices=corner_vertices,
        normals=arrays.singles(mesh.corner_normals, "vector", 3),
        uvs=uvs,
        colors=colors,
        triangles=arrays.indices(mesh.loop_triangles, "loops", 3).reshape(-1, 3),
        triangle_slots=slots[arrays.indices(mesh.loop_triangle_polygons, "value")],
        materials=materials,
        has_loose_edges=bool(loose.any()),
    )
