"""From geometry to the engine's vertices, material by material."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Indices
from .color import encoded, to_bytes
from .geometry import Piece, Shape
from .materials import Material, Materials
from .transforms import normalized

VERTEX = np.dtype(
    [("uv", "<f4", 2), ("color", "u1", 4), ("normal", "<f4", 3), ("position", "<f4", 3)]
)
Vertices: TypeAlias = NDArray[np.void]


@dataclass
class Run:
    """The triangles of one material slot of one piece."""

    piece: Piece
    material: Material
    corners: Indices
    """Three for each triangle, counter-clockwise in the file's space."""

    def vertex_indices(self) -> Indices:
        return self.piece.geometry.corner_vertices[self.corners]

    def vertices(self, space: Floats) -> Vertices:
        """`space` takes the world to the file's space."""
        geometry, matrix = self.piece.geometry, space @ self.piece.world
        vertices = np.zeros(len(self.corners), VERTEX)
        vertices["position"] = positions(self.piece, space)[self.vertex_indices()]
        normals = geometry.normals[self.corners] @ _normal_matrix(matrix).T
        vertices["normal"] = normalized(normals)
        uvs = geometry.uvs.get(self.material.uv_map, geometry.uvs.get(""))
        if uvs is not None:
            vertices["uv"] = np.nan_to_num(uvs[self.corners])
        vertices["color"] = 255
        if (tint := self.material.vertex_tint) is not None:
            layer = geometry.colors.get(self.material.color_layer, geometry.colors.get(""))
            colors = np.ones((1, 4)) if layer is None else layer[self.corners].astype(np.float64)
            if self.material.vertex_rgb:
                colors[:, :3] = encoded(colors[:, :3])
            else:
                colors[:, :3] = 1
            if not self.material.vertex_alpha:
                colors[:, 3] = 1
            vertices["color"] = to_bytes(colors * tint)
        return vertices


def positions(piece: Piece, space: Floats) -> Floats:
    """Of each of Blender's vertices."""
    matrix = space @ piece.world
    return np.asarray(piece.geometry.positions @ matrix[:3, :3].T + matrix[:3, 3])


def wound(piece: Piece, space: Floats) -> Indices:
    """Its triangles, turned over if the transform mirrors them."""
    mirrors = np.linalg.det((space @ piece.world)[:3, :3]) < 0
    return piece.geometry.triangles[:, ::-1] if mirrors else piece.geometry.triangles


def submeshes(shapes: Iterable[Shape], space: Floats, materials: Materials) -> list[list[Run]]:
    """One for each slot of each object, used or not, so that their numbers are predictable.

    What an object instances adds one for each material, however many instances there are.
    """
    groups: dict[object, list[Run]] = {}
    for shape in shapes:
        for piece in shape.pieces:
            for slot, run in enumerate(_runs(piece, space, materials)):
                key = run.material.name if piece.is_instance else slot
                groups.setdefault((shape, key), []).append(run)
    return list(groups.values())


def joined(runs: Iterable[Run], space: Floats) -> Vertices:
    return np.concatenate([run.vertices(space) for run in runs])


def _runs(piece: Piece, space: Floats, materials: Materials) -> Iterator[Run]:
    geometry = piece.geometry
    order = np.argsort(geometry.triangle_slots, kind="stable")
    ends = np.bincount(geometry.triangle_slots, minlength=len(geometry.materials)).cumsum()
    by_slot = np.split(wound(piece, space)[order], ends[:-1])
    for source, triangles in zip(geometry.materials, by_slot, strict=True):
        yield Run(piece, materials.get(source, geometry), triangles.ravel())


def _normal_matrix(matrix: Floats) -> Floats:
    """The inverse transpose but for its length, in a form that a flat transform also has."""
    x, y, z = matrix[:3, :3].T
    cofactors = np.cross([y, z, x], [z, x, y]).T
    return -cofactors if np.linalg.det(matrix[:3, :3]) < 0 else cofactors
