"""Chooses the times of a clip's keys, which all of its joints share."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from .arrays import Floats
from .rig import Rig
from .transforms import Parts, interpolate

# In frames. A jump between two poses becomes a ramp of about this length.
_SHORTEST_SPAN = 1 / 128
# The middle alone would miss an ease in and out, which is exact there.
_PROBES = (0.25, 0.5, 0.75)
# Keeps the search for keys from taking time quadratic in the length of a clip.
_MOST_SAMPLES_A_SPAN = 512
_SPANS_AT_ONCE = 64


class Samples:
    """Poses by frame, with the keys that give them."""

    def __init__(self, rig: Rig, pose_at: Callable[[float], Floats]) -> None:
        self._rig = rig
        self._pose_at = pose_at
        self._keys: dict[float, Floats] = {}

    def choose(self, frames: Sequence[float], tolerance: float) -> list[float]:
        """Frames between which the engine stays near Blender, starting from a look at `frames`."""
        self._take(frames)
        self._refine(list(itertools.pairwise(frames)), tolerance / 2)
        return self._reduce(tolerance)

    def keys(self, frames: Sequence[float]) -> Parts:
        return Parts(*np.split(np.array([self._keys[frame] for frame in frames]), [3, 7], axis=-1))

    def _take(self, frames: Sequence[float]) -> None:
        new = sorted({frame for frame in frames if frame not in self._keys})
        if new:
            keys = self._rig.keys(np.array([self._pose_at(frame) for frame in new]))
            self._keys.update(zip(new, np.concatenate(keys, axis=-1), strict=True))

    def _errors(self, starts: list[float], ends: list[float], frames: list[float]) -> Floats:
        """How far off each frame is, if it is played between the keys at a start and an end."""
        shares = (np.array(frames) - starts) / (np.array(ends) - starts)
        played = interpolate(self.keys(starts), self.keys(ends), shares[:, None, None])
        return self._rig.distances(self._rig.poses(played), self._rig.poses(self.keys(frames)))

    def _refine(self, spans: list[tuple[float, float]], tolerance: float) -> None:
        while spans:
            batch = [(a, b) for a, b in spans[-_SPANS_AT_ONCE:] if b - a > _SHORTEST_SPAN]
            del spans[-_SPANS_AT_ONCE:]
            if not batch:
                continue
            probes = [(a, b, a + (b - a) * share) for a, b in batch for share in _PROBES]
            starts, ends, frames = (list(own) for own in zip(*probes, strict=True))
            self._take(frames)
            errors = self._errors(starts, ends, frames).reshape(len(batch), -1).max(axis=1)
            for (start, end), error in zip(batch, errors, strict=True):
                if error > tolerance:
                    middle = start + (end - start) * 0.5
                    spans += [(start, middle), (middle, end)]

    def _reduce(self, tolerance: float) -> list[float]:
        """Splits each span at its worst sample, as Douglas and Peucker simplify a line."""
        frames = sorted(self._keys)
        kept, spans = {0, len(frames) - 1}, [(0, len(frames) - 1)]
        while spans:
            first, last = spans.pop()
            between = frames[first + 1 : last]
            if not between:
                continue
            split = (first + last) // 2
            if len(between) <= _MOST_SAMPLES_A_SPAN:
                errors = self._errors([frames[first]], [frames[last]], between)
                if errors.max() <= tolerance:
                    continue
                split = first + 1 + int(errors.argmax())
            kept.add(split)
            spans += [(first, split), (split, last)]
        return [frames[index] for index in sorted(kept)]
