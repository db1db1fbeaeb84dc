"""Loops. Whatever repeats in one does so a whole number of times."""

import numpy as np

from .tape import Samples, Tape, clock, noise, reverb, struck, swept_noise, tone

_SECONDS = 4


def fountain() -> Samples:
    """Water is bubbles, each of which rises in pitch as it dies."""
    random, tape = np.random.default_rng(1), Tape(_SECONDS)
    for _ in range(1400):
        hertz = 420 * 2 ** random.triangular(0, 1.6, 3.6)
        decay = 9 / hertz + 0.002
        time = clock(0.02 + 5 * decay)
        bubble = tone(hertz * (1 + 0.09 * time / decay)) * struck(time, 0.0006, decay)
        tape.add(random.uniform(0, _SECONDS), bubble * random.uniform(0.35, 1) ** 3)
    time = clock(_SECONDS)
    spray = noise(time, 2400, 1) * (1 + 0.25 * noise(time, 9, 1))
    return reverb(tape.samples + 0.17 * spray + 0.08 * noise(time, 350, 0.8), 0.6, 0.25)


def crickets() -> Samples:
    random, tape = np.random.default_rng(2), Tape(_SECONDS)
    pulse = clock(0.02)
    for hertz, chirps, pulses, level in ((4300, 7, 4, 1), (3800, 5, 3, 0.5), (4900, 11, 3, 0.25)):
        stroke = tone(np.linspace(hertz, 0.96 * hertz, len(pulse))) * np.hanning(len(pulse))
        first = random.uniform()
        for chirp in range(chirps):
            start = first + chirp * _SECONDS / chirps + random.normal(0, 0.015)
            loudness = level * random.uniform(0.7, 1)
            for n in range(pulses):
                tape.add(start + 0.032 * n, stroke * loudness * (0.6 if n == 0 else 1))
    time = clock(_SECONDS)
    far = noise(time, 3300, 0.04) * (1 + 0.7 * np.sin(2 * np.pi * 27 * time))
    return reverb(tape.samples + 0.025 * far + 0.03 * noise(time, 300, 0.9), 0.9, 0.25)


def crackle(seconds: float, count: int) -> Samples:
    random, tape, time = np.random.default_rng(3), Tape(seconds), clock(0.05)
    for seed in range(count):
        snap = noise(time, 900 * 2 ** random.uniform(0, 2.3), 0.7, seed)
        snap *= struck(time, 0.0001, random.uniform(0.0008, 0.004))
        tape.add(random.uniform(0, seconds), snap * random.uniform(0.35, 1) ** 3)
    return tape.samples


def fire() -> Samples:
    time = clock(_SECONDS)
    roar = noise(time, 170, 0.9) * (1 + 0.25 * noise(time, 4, 1))
    hiss = noise(time, 3000, 0.9) * (1 + 0.4 * noise(time, 7, 1, seed=1))
    return reverb(np.tanh(0.14 * roar + 0.012 * hiss + crackle(_SECONDS, 120)), 0.4, 0.12)


def shade() -> Samples:
    """A breath, over a drone that holds a tritone."""
    time = clock(_SECONDS)
    angle = 2 * np.pi * time / _SECONDS
    voices = ((110, 0.6), (110.5, 0.3), (155.5, 0.4), (220.25, 0.35), (311, 0.25), (312.25, 0.15))
    drone = sum(level * np.sin(2 * np.pi * hertz * time) for hertz, level in voices)
    breath = swept_noise(800 * 1.7 ** np.sin(angle), 0.12) * (0.6 + 0.4 * np.sin(angle + 0.6))
    wail = tone(622 + 28 * np.sin(angle) + 7 * np.sin(21 * angle)) * (1 - np.cos(angle - 1))
    whisper = noise(time, 3600, 0.3) * np.sin(1.5 * angle) ** 4
    return reverb(0.6 * drone + 0.33 * breath + 0.09 * wail + 0.07 * whisper, 1.5, 0.3)
