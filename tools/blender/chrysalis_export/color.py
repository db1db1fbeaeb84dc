"""Blender's colours are linear light, and the engine's are display-encoded."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bytes, Floats

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def encoded(linear: ArrayLike) -> Floats:
    """As sRGB, clamped to between 0 and 1."""
    value = np.clip(np.nan_to_num(linear), 0, 1)
    return np.where(value <= 0.0031308, value * 12.92, 1.055 * value ** (1 / 2.4) - 0.055)


def decoded(display: Floats) -> Floats:
    return np.where(display <= 0.04045, display / 12.92, ((display + 0.055) / 1.055) ** 2.4)


def to_bytes(values: ArrayLike) -> Bytes:
    return np.asarray(np.clip(np.nan_to_num(values), 0, 1) * 255 + 0.5, dtype=np.uint8)
