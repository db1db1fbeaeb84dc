"""Sounds that play once. Those with a pitch keep to the notes of the music."""

import numpy as np

from .ambience import crackle
from .instruments import harp, music_box, ring
from .tape import RATE, Samples, Tape, clock, noise, reverb, struck, swept_noise, tone


def _thud(seconds: float, start: float, end: float) -> Samples:
    time = clock(seconds)
    return tone(end + (start - end) * np.exp(-time * 8 / seconds)) * struck(
        time, 0.002, seconds / 5
    )


def _scuff(seconds: float, hertz: float) -> Samples:
    time = clock(seconds)
    return noise(time, hertz, 0.9) * struck(time, 0.002, seconds / 6)


def _clink(hertz: float) -> Samples:
    """The lantern on its hook."""
    return ring(
        0.2, 0.0005, [(hertz, 1, 0.04), (hertz * 1.58, 0.6, 0.03), (hertz * 2.3, 0.4, 0.02)]
    )


def step() -> Samples:
    tape = Tape(0.16).add(0, _thud(0.11, 260, 120)).add(0, 0.35 * _scuff(0.08, 700))
    return tape.add(0.03, 0.12 * _scuff(0.12, 2200)).samples


def jump() -> Samples:
    time = clock(0.26)
    pitch = np.interp(time, [0, 0.16, 0.26], [294, 587, 659])
    hop = (tone(pitch) + 0.2 * tone(2 * pitch)) * struck(time, 0.012, 0.075)
    air = swept_noise(3 * pitch, 0.5) * struck(time, 0.04, 0.06)
    return Tape(0.26).add(0, hop + 0.25 * air).add(0, 0.2 * _scuff(0.07, 900)).samples


def land() -> Samples:
    tape = Tape(0.3).add(0, _thud(0.22, 210, 75)).add(0, 0.35 * _scuff(0.14, 500))
    tape.add(0.035, 0.4 * _thud(0.1, 260, 120)).add(0.02, 0.12 * _scuff(0.22, 1800))
    return tape.add(0.07, 0.05 * _clink(2637)).samples


def swing() -> Samples:
    """It starts with the clip, and is loudest at the strike."""
    time = clock(0.42)
    speed = np.interp(time, [0, 0.1, 0.2, 0.28, 0.42], [0, 0.25, 1, 0.55, 0])
    air = swept_noise(350 * 4.5**speed, 0.25) + 0.5 * noise(time, 200, 0.6)
    return Tape(0.42).add(0, air * speed**2).add(0, 0.25 * _clink(2349)).samples


def hit() -> Samples:
    time = clock(0.6)
    sigh = swept_noise(np.geomspace(2600, 260, len(time)), 0.2) * struck(time, 0.02, 0.16)
    clang = [(659, 0.5, 0.14), (988, 0.35, 0.1), (1790, 0.3, 0.07), (3170, 0.2, 0.04)]
    tape = Tape(1).add(0, 1.2 * _thud(0.25, 300, 80)).add(0, 0.5 * _scuff(0.07, 1800))
    tape.add(0, ring(0.7, 0.001, clang)).add(0.03, 0.25 * sigh)
    return reverb(np.tanh(1.3 * tape.samples), 0.6, 0.15)


def hurt() -> Samples:
    tape = Tape(0.75).add(0, _thud(0.2, 220, 70)).add(0, 0.3 * _scuff(0.12, 900))
    for start, hertz, seconds in ((0, 659, 0.16), (0.11, 466, 0.4)):
        time = clock(seconds)
        pitch = hertz * (1 - 0.25 * time / seconds) * (1 + 0.03 * np.sin(2 * np.pi * 22 * time))
        reed = tone(pitch) + 0.35 * tone(2 * pitch) + 0.25 * tone(3 * pitch)
        tape.add(start, 0.7 * reed * struck(time, 0.006, seconds / 3))
    return reverb(tape.samples, 0.4, 0.1)


def ember() -> Samples:
    tape = Tape(1.4)
    for n, note in enumerate(("A5", "E6", "A6", "B6", "E7")):
        tape.add(0.055 * n, 0.85**n * music_box(note, 0.18))
    time = clock(0.6)
    tape.add(0, 0.06 * noise(time, 6500, 0.3) * struck(time, 0.08, 0.12))
    return reverb(tape.samples, 0.9, 0.2)


def door() -> Samples:
    """The latch, then a hinge that sticks and slips, then the door against the wall."""
    time = clock(0.8)
    rate = np.interp(time, [0, 0.25, 0.5, 0.8], [35, 110, 150, 60]) * (
        1 + 0.05 * noise(time, 14, 1)
    )
    slips = np.diff(np.floor(np.cumsum(rate) / RATE), prepend=0)
    wood = ring(0.05, 0.0003, [(410, 1, 0.008), (730, 0.8, 0.006), (1260, 0.5, 0.005)])
    creak = np.convolve(slips * np.sin(np.pi * time / 0.8), wood)
    tape = Tape(1.6).add(0.2, 0.35 * creak)
    for start, hertz in ((0, 1300), (0.09, 950)):
        tape.add(start, 0.25 * _clink(hertz)).add(start, 0.25 * _scuff(0.04, 2 * hertz))
    tape.add(0.09, 0.4 * _thud(0.12, 240, 150))
    tape.add(1.02, _thud(0.3, 150, 80)).add(1.02, 0.25 * _scuff(0.15, 400))
    return reverb(tape.samples, 0.5, 0.2)


def ignite() -> Samples:
    time = clock(2.2)
    roar = swept_noise(np.interp(time, [0, 0.3, 2.2], [120, 900, 200]), 0.8)
    flames = roar * (1 + 0.25 * noise(time, 12, 0.7)) * struck(time, 0.2, 0.45)
    sparks = crackle(2.2, 50) * struck(time, 0.3, 0.9)
    tape = Tape(2.8).add(0, 0.8 * flames + 1.5 * sparks).add(0.1, 0.9 * _thud(0.7, 130, 55))
    tape.add(0, 0.25 * _scuff(0.15, 3500))
    for n, note in enumerate(("A4", "E5", "A5", "B5", "E6")):
        tape.add(0.25 + 0.08 * n, 0.25 * music_box(note, 0.35))
    return reverb(tape.samples, 1, 0.2)


def move() -> Samples:
    return ring(0.14, 0.001, [(659, 1, 0.028), (1318, 0.25, 0.015), (2630, 0.2, 0.007)])


def choose() -> Samples:
    tape = Tape(0.9).add(0, music_box("E5", 0.08)).add(0.075, music_box("A5", 0.13))
    return reverb(tape.add(0.075, 0.6 * harp("A4", 0.15)).samples, 0.6, 0.15)
