"""Meshes that store their vertices at every frame."""

from collections.abc import Sequence
from dataclasses import replace

import bpy
import numpy as np

from . import mesh_file
from .arrays import Floats
from .changes import Changes, frames_per_second
from .geometry import Piece, Shape, read_shapes
from .materials import Materials
from .report import ExportError
from .vertices import Run, joined, submeshes


def morph_mesh(
    context: bpy.types.Context,
    objects: Sequence[bpy.types.Object],
    space: Floats,
    materials: Materials,
) -> bytes:
    """With a submesh for each material, since a file can animate only 256."""
    scene = context.scene
    frames = range(scene.frame_start, scene.frame_end + 1)
    with Changes(context) as changes:
        changes.keep_frame()
        scene.frame_set(frames[0])
        first = read_shapes(context, objects)
        groups: dict[str, list[Run]] = {}
        for runs in submeshes(first, space, materials):
            for run in runs:
                if len(run.corners):
                    groups.setdefault(run.material.name, []).append(run)
        if not groups:
            raise ExportError(f"There are no faces to export at frame {frames[0]}")
        parts = [mesh_file.Submesh(name, joined(runs, space)) for name, runs in groups.items()]
        mesh_file.check_size(sum(part.vertices.nbytes for part in parts) * len(frames))

        for frame in frames:
            scene.frame_set(frame)
            now = {shape.owner: shape for shape in read_shapes(context, objects)}
            moved: dict[int, Piece] = {}
            for shape in first:
                later = now.pop(shape.owner, None)
                if later is None or not _same_faces(shape, later):
                    raise _faces_change(shape.owner, frame)
                moved.update(zip(map(id, shape.pieces), later.pieces, strict=True))
            if now:
                raise _faces_change(next(iter(now)), frame)
            # The first frame's triangles are kept, as Blender cuts a face anew whenever it bends.
            for part, runs in zip(parts, groups.values(), strict=True):
                later_runs = (replace(run, piece=moved[id(run.piece)]) for run in runs)
                part.keys.append(joined(later_runs, space))
    times = [(frame - frames[0]) / frames_per_second(scene) for frame in frames]
    return mesh_file.encode(parts, times=times)


def _same_faces(one: Shape, other: Shape) -> bool:
    return len(one.pieces) == len(other.pieces) and all(
        np.array_equal(a.geometry.corner_vertices, b.geometry.corner_vertices)
        for a, b in zip(one.pieces, other.pieces, strict=True)
    )


def _faces_change(owner: bpy.types.Object, frame: int) -> ExportError:
    return ExportError(
        f'The faces of "{owner.name}" change at frame {frame}, and a morph can only move them'
    )
