"""The text of `.skeleton` files."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .names import Names
from .report import ExportError
from .rig import Rig
from .text import Text, numbers, quoted
from .transforms import inverse

# The engine's limits: 33,554,432 words, of which a key is 22, and 256 MiB.
_MAX_KEYS = 1_400_000
_MAX_FILE_BYTES = 1 << 28
# The rounding errors of Blender's 32-bit matrices.
_NOISE = 2e-6


@dataclass
class Clip:
    name: str
    times: list[float]
    keys: Floats
    """A matrix for each time and joint."""
    markers: list[tuple[str, float]]


def encode(rig: Rig, clips: Sequence[Clip]) -> bytes:
    text, bone_names = Text(), Names()
    names = [quoted(bone_names.claim(joint.name)) for joint in rig.joints]
    with text.block("skeleton"):
        text.line(f"num_bones {len(names)}")
        for index, joint in enumerate(rig.joints):
            with text.block(f"bone {names[index]}"):
                text.line(f"index {index}")
                text.line(f"parent {joint.parent}")
                text.values("local_matrix", rig.local[index])
                text.values("inv_model_matrix", inverse(joint.rest))
    key_count = 0
    for clip in clips:
        with text.block(f"animation {quoted(clip.name)}"):
            text.values("length", clip.times[-1])
            for name, time in clip.markers:
                text.values(f"marker {quoted(name)}", time)
            times = [numbers(time) for time in clip.times]
            for index, name in enumerate(names):
                keys = clip.keys[:, index]
                if np.abs(keys - keys[0]).max() <= _NOISE:
                    keys = keys[:1]
                key_count += len(keys)
                with text.block(f"track {name}"):
                    text.line(f"index {index}")
                    for stamp, key in zip(times, keys.round(9), strict=False):
                        text.line(f"key {{ time {stamp} local_matrix {numbers(key)} }}")
    data = text.encode()
    if key_count > _MAX_KEYS or len(data) > _MAX_FILE_BYTES:
        raise ExportError(f"The clips have {key_count} keys, which is more than the engine reads")
    return data
