"""Blender's data as NumPy arrays."""

from typing import TypeAlias

import bpy
import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.int32]
Bytes: TypeAlias = NDArray[np.uint8]


def singles(items: bpy.types.bpy_prop_collection, field: str, width: int) -> Singles:
    """A row for each item."""
    values = np.empty(len(items) * width, np.float32)
    items.foreach_get(field, values)
    return values.reshape(-1, width)


def indices(items: bpy.types.bpy_prop_collection, field: str, width: int = 1) -> Indices:
    """`width` entries for each item, in one run."""
    values = np.empty(len(items) * width, np.int32)
    items.foreach_get(field, values)
    return values
