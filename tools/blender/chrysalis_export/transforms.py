"""Matrices and quaternions. Every function takes one or any array of them."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats

IDENTITY: Floats = np.eye(4)
Y_UP: Floats = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
"""From Blender's axes to the engine's."""


class Parts(NamedTuple):
    """A transform without shear. The quaternion is x, y, z, w."""

    translation: Floats
    rotation: Floats
    scale: Floats


def inverse(matrix: Floats) -> Floats:
    """Of a flat transform, the nearest that there is to one."""
    result = np.zeros_like(matrix)
    result[..., :3, :3] = np.linalg.pinv(matrix[..., :3, :3], 1e-7)
    result[..., :3, 3:] = -result[..., :3, :3] @ matrix[..., :3, 3:]
    result[..., 3, 3] = 1
    return result


def is_flat(matrix: Floats) -> bool:
    lengths = np.linalg.svd(matrix[:3, :3], compute_uv=False)
    return bool(lengths[2] <= 1e-7 * lengths[0])


def normalized(vectors: Floats) -> Floats:
    """A vector of no length stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def decompose(matrix: Floats) -> Parts:
    """Drops any shear."""
    linear = matrix[..., :3, :3]
    axes = normalized(linear.swapaxes(-1, -2)).swapaxes(-1, -2)
    axes[..., 0] *= np.where(np.linalg.det(axes) < 0, -1, 1)[..., None]
    left, _, right = np.linalg.svd(axes)
    left[..., 2] *= np.sign(np.linalg.det(left @ right))[..., None]
    rotation = left @ right
    return Parts(matrix[..., :3, 3], _quaternion(rotation), (rotation * linear).sum(axis=-2))


def compose(parts: Parts) -> Floats:
    x, y, z, w = np.moveaxis(parts.rotation, -1, 0)
    rotation = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    matrix = np.zeros((*np.shape(x), 4, 4))
    matrix[..., :3, :3] = np.moveaxis(np.array(rotation), (0, 1), (-2, -1))
    matrix[..., :3, :3] *= parts.scale[..., None, :]
    matrix[..., :3, 3] = parts.translation
    matrix[..., 3, 3] = 1
    return matrix


def interpolate(start: Parts, end: Parts, share: Floats) -> Parts:
    """As the engine does between two keys: rotations by a normalised lerp, the short way."""
    side = np.where((start.rotation * end.rotation).sum(axis=-1, keepdims=True) < 0, -1, 1)
    return Parts(
        start.translation + (end.translation - start.translation) * share,
        normalized(start.rotation + (end.rotation * side - start.rotation) * share),
        start.scale + (end.scale - start.scale) * share,
    )


def _quaternion(rotation: Floats) -> Floats:
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(rotation, (-2, -1), (0, 1))
    # Each row is the quaternion times one of its components. The longest is the most exact.
    products = [
        [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
        [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
        [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
        [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
    ]
    rows = np.moveaxis(np.array(products), (0, 1), (-2, -1))
    longest = np.asarray(np.einsum("...ii->...i", rows).argmax(axis=-1))
    return normalized(np.take_along_axis(rows, longest[..., None, None], axis=-2)[..., 0, :])
