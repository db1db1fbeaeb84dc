"""The bytes of `.mesh` files."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from .arrays import Bytes, Floats
from .names import MAX_NAME_BYTES
from .report import ExportError
from .vertices import VERTEX, Vertices

MAX_FILE_BYTES = 1 << 30
_MAX_MORPH_TRACKS = 256
_SUBMESH, _BOUNDS, _MORPH, _TRACK, _KEY, _SKELETON = range(1, 7)


@dataclass
class Submesh:
    material: str
    vertices: Vertices
    weights: Bytes | None = None
    """A row of bytes to go before each vertex."""
    keys: list[Vertices] = field(default_factory=list)
    """The vertices at each time of a morph, which replace `vertices`."""


def encode(
    submeshes: Sequence[Submesh], *, skeleton: str = "", times: Sequence[float] = ()
) -> bytes:
    """`times` are those of a morph's keys."""
    shapes = [shape for own in submeshes for shape in own.keys or [own.vertices] if len(shape)]
    chunks = [_bounds(shapes)]
    if times:
        if len(submeshes) > _MAX_MORPH_TRACKS:
            raise ExportError(f"A morph can have at most {_MAX_MORPH_TRACKS} materials")
        chunks.append(struct.pack("<Bf", _MORPH, times[-1]))
    for index, submesh in enumerate(submeshes):
        chunks.append(bytes([_SUBMESH]) + _name(submesh.material))
        if submesh.keys:
            chunks += [_vertices(submesh.vertices[:0]), bytes([_TRACK, index])]
            for time, key in zip(times, submesh.keys, strict=True):
                chunks += [struct.pack("<Bf", _KEY, time), _vertices(key)]
        else:
            chunks.append(_vertices(submesh.vertices, submesh.weights))
    if skeleton:
        chunks.append(bytes([_SKELETON]) + _name(skeleton))
    check_size(sum(map(len, chunks)))
    return b"".join(chunks)


def encode_positions(corners: Floats) -> bytes:
    """The format for collision, whose box has its Z values swapped."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    check_size(corners.size * 4)
    box = struct.pack("<6f", low[0], low[1], high[2], high[0], high[1], low[2])
    return box + corners.astype("<f4").tobytes()


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ExportError("The mesh would be over 1 GiB, which is the most that the engine reads")


def _bounds(shapes: list[Vertices]) -> bytes:
    low = np.min([shape["position"].min(axis=0) for shape in shapes], axis=0)
    high = np.max([shape["position"].max(axis=0) for shape in shapes], axis=0)
    center = (low + high) / 2
    radius = max(np.linalg.norm(shape["position"] - center, axis=1).max() for shape in shapes)
    return struct.pack("<B4f", _BOUNDS, *center, radius)


def _name(name: str) -> bytes:
    stored = name.encode()
    if len(stored) > MAX_NAME_BYTES:
        raise ExportError(f'"{name}" is longer than the {MAX_NAME_BYTES} bytes that a mesh stores')
    return bytes([len(stored)]) + stored


def _vertices(vertices: Vertices, weights: Bytes | None = None) -> bytes:
    rows = vertices.view(np.uint8).reshape(-1, VERTEX.itemsize)
    if weights is not None:
        rows = np.hstack([weights, rows])
    return struct.pack("<II", *rows.shape) + rows.tobytes()
