"""Meshes that do not move."""

from collections.abc import Sequence

import numpy as np

from . import mesh_file
from .arrays import Floats
from .geometry import Shape
from .materials import Materials
from .vertices import joined, positions, submeshes, wound


def static_mesh(shapes: Sequence[Shape], space: Floats, materials: Materials) -> bytes:
    groups = submeshes(shapes, space, materials)
    return mesh_file.encode(
        [mesh_file.Submesh(runs[0].material.name, joined(runs, space)) for runs in groups]
    )


def corners(shapes: Sequence[Shape], space: Floats) -> Floats:
    """Three positions for each triangle."""
    return np.concatenate(
        [
            positions(piece, space)[piece.geometry.corner_vertices[wound(piece, space).ravel()]]
            for shape in shapes
            for piece in shape.pieces
        ]
    )
