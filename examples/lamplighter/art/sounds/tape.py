"""Signals at one rate, and a tape on which to mix them.

Filters and reverb work on the whole spectrum, so what passes the end comes back at the start.
That is what makes a loop seamless. A sound that plays once leaves room at its end.
"""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 44_100


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def tone(hertz: Samples) -> Samples:
    """A sine whose pitch is given for each sample."""
    return np.asarray(np.sin(2 * np.pi * np.cumsum(hertz) / RATE))


def struck(time: Samples, attack: float, decay: float) -> Samples:
    """An envelope that dies away, and is silent by the last sample."""
    release = np.minimum((time[-1] - time) / 0.02, 1)
    return np.asarray((1 - np.exp(-time / attack)) * np.exp(-time / decay) * release)


def band(samples: Samples, hertz: float, octaves: float) -> Samples:
    """Keeps a bell curve of pitches."""
    pitches = np.log2(np.fft.rfftfreq(len(samples), 1 / RATE).clip(1e-3) / hertz)
    gains = np.exp(-0.5 * (pitches / octaves) ** 2)
    return np.fft.irfft(np.fft.rfft(samples) * gains, len(samples))


def noise(time: Samples, hertz: float, octaves: float, seed: int = 0) -> Samples:
    """With a mean square of 1."""
    samples = band(np.random.default_rng(seed).normal(size=len(time)), hertz, octaves)
    return np.asarray(samples / samples.std())


def swept_noise(hertz: Samples, octaves: float) -> Samples:
    """Noise about a pitch that is given for each sample."""
    pitches, mix = np.log2(hertz), np.zeros(len(hertz))
    for seed, pitch in enumerate(np.arange(pitches.min() - 0.5, pitches.max() + 0.5, 0.25)):
        mix += noise(hertz, 2**pitch, octaves, seed) * np.exp(-(((pitches - pitch) / 0.25) ** 2))
    return mix


def reverb(samples: Samples, seconds: float, wet: float, seed: int = 0) -> Samples:
    """A room in which the bass falls by 60 dB in `seconds`, and the treble sooner."""
    time = np.arange(len(samples)) / RATE
    room = np.zeros(len(samples))
    for hertz, share, gain in ((300, 1, 0.5), (1200, 0.8, 0.8), (4500, 0.4, 0.6)):
        room += gain * noise(time, hertz, 0.9, seed) * 1000 ** (-time / (seconds * share))
    room *= np.clip((time - 0.012) / 0.02, 0, 1)
    response = np.fft.rfft(room / np.linalg.norm(room))
    return samples + wet * np.fft.irfft(np.fft.rfft(samples) * response, len(samples))


class Tape:
    def __init__(self, seconds: float) -> None:
        self.samples: Samples = np.zeros(round(seconds * RATE))

    def add(self, seconds: float, sound: Samples) -> "Tape":
        places = (round(seconds * RATE) + np.arange(len(sound))) % len(self.samples)
        self.samples[places] += sound
        return self
