"""Instruments, as sums of sines. Each plays one note, named as in `C#5` or `Bb3`."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from .tape import RATE, Samples, clock, noise, struck, tone


def hertz(note: str) -> float:
    semitones = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return float(440 * 2 ** (int(note[-1]) - 4 + (semitones - 9) / 12))


def ring(seconds: float, attack: float, modes: Iterable[tuple[float, float, float]]) -> Samples:
    """Something struck. Each mode is a pitch, a level and a time of decay."""
    time = clock(seconds)
    mix = np.zeros(len(time))
    for pitch, level, decay in modes:
        if pitch < 15_000:
            mix += level * np.sin(2 * np.pi * pitch * time) * struck(time, attack, decay)
    return mix


@cache
def music_box(note: str, decay: float = 0.8) -> Samples:
    """Two teeth that beat slowly. 6.27 is the second mode of a bar that is fixed at one end."""
    modes = ((1, 1, 1), (1.002, 0.25, 1.2), (2, 0.16, 0.5), (4, 0.07, 0.2), (6.27, 0.12, 0.07))
    return ring(
        6 * decay, 0.001, [(hertz(note) * n, own, decay * share) for n, own, share in modes]
    )


@cache
def harp(note: str, decay: float = 0.9) -> Samples:
    """A string that is plucked near a fifth of its length."""
    modes = [
        (hertz(note) * n, np.sin(0.7 * n) / n**1.5, decay / (0.7 + 0.3 * n**1.3))
        for n in range(1, 13)
    ]
    return ring(5 * decay, 0.003, modes)


def damped(sound: Samples, seconds: float) -> Samples:
    """Stilled by the hand after `seconds`, so that it does not muddy the next chord."""
    return np.asarray(sound * np.exp(-(np.arange(len(sound)) / RATE - seconds).clip(0) / 0.15))


@cache
def pad(note: str, seconds: float) -> Samples:
    """Three soft voices, a little out of tune, which fade as the next chord swells."""
    time, fade = clock(seconds + 1), 1
    mix = np.zeros(len(time))
    for voice, detune in enumerate((0.9972, 1, 1.0031)):
        for n, level in enumerate((1, 0.4, 0.2, 0.07), 1):
            mix += level * np.sin(2 * np.pi * hertz(note) * detune * n * time + 2 * voice * n)
    swell = np.minimum(time, time[-1] - time).clip(0, fade) / fade
    return np.asarray(mix * np.sin(swell * np.pi / 2) / 3)


def ocarina(note: str, seconds: float) -> Samples:
    time = clock(seconds + 0.12)
    pitch = hertz(note) * (1 + 0.005 * np.sin(2 * np.pi * 5 * time) * (time - 0.2).clip(0, 1))
    voice = tone(pitch) + 0.12 * tone(2 * pitch) + 0.08 * tone(3 * pitch)
    breath = np.interp(time, [0, 0.1, seconds * 0.9, time[-1]], [0, 1, 0.75, 0])
    return np.asarray((voice + 0.025 * noise(time, 2 * hertz(note), 0.5)) * breath)
