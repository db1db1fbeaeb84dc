"""A nocturne in A minor, in three time, and its tune in the major as an ending."""

from collections.abc import Sequence

import numpy as np

from .instruments import damped, harp, music_box, ocarina, pad
from .tape import RATE, Samples, Tape, reverb

_BEAT = 60 / 72

# A bar is its chord, from the bass up, and its tune, as notes with their beats.
Bar = tuple[str, str]

_QUESTION = [
    ("A2 E3 A3 C4 E4", "E5:1.5 A5:.5 B5:1"),
    ("F2 F3 A3 C4 E4", "C6:2 A5:1"),
    ("C3 E3 G3 C4 E4", "G5:1.5 E5:.5 G5:1"),
    ("B2 D3 G3 B3 D4", "D5:3"),
    ("D3 F3 A3 D4 F4", "F5:1.5 A5:.5 D6:1"),
    ("C3 E3 A3 C4 E4", "C6:1 B5:.5 A5:.5 E5:1"),
    ("B2 F3 A3 D4 F4", "F5:1 A5:1 D5:1"),
    ("E2 E3 G#3 B3 E4", "E5:3"),
]
_ANSWER = [
    ("A2 E3 A3 C4 E4", "E5:1.5 A5:.5 B5:1"),
    ("F2 F3 A3 C4 E4", "C6:1.5 D6:.5 E6:1"),
    ("C3 E3 G3 C4 G4", "E6:1.5 D6:.5 C6:1"),
    ("G2 D3 G3 B3 D4", "B5:2 G5:1"),
    ("F2 F3 A3 D4 F4", "A5:1.5 F5:.5 D6:1"),
    ("E2 E3 A3 C4 E4", "C6:1.5 A5:.5 E5:1"),
    ("E2 E3 G#3 D4 E4", "B5:1.5 A5:.5 G#5:1"),
    ("A2 E3 A3 C4 E4", "A5:3"),
]
_BRIDGE = [
    ("F2 F3 A3 C4 F4", "A4:1 C5:1 F5:1"),
    ("G2 D3 G3 B3 D4", "E5:1.5 D5:.5 B4:1"),
    ("E2 E3 G3 B3 E4", "G4:1 B4:1 E5:1"),
    ("A2 E3 A3 C4 E4", "D5:1.5 C5:.5 A4:1"),
    ("D3 F3 A3 D4 F4", "A4:1 D5:1 F5:1"),
    ("Bb2 F3 Bb3 D4 F4", "F5:1.5 D5:.5 Bb4:1"),
    ("E2 E3 A3 B3 E4", "A4:2 B4:1"),
    ("E2 E3 G#3 B3 D4", "G#4:3"),
]
_HOME = [
    ("A2 E3 A3 C#4 E4", "E5:1.5 A5:.5 B5:1"),
    ("D3 F#3 A3 D4 F#4", "C#6:1 D6:1 F#6:1"),
    ("E2 E3 G#3 D4 E4", "E6:1.5 C#6:.5 B5:1"),
]


class _Band:
    def __init__(self, seconds: float, beat: float) -> None:
        self._sides = (Tape(seconds), Tape(seconds))
        self._beat = beat
        self._touch = np.random.default_rng(72)

    def play(self, beat: float, sound: Samples, level: float, pan: float) -> None:
        """A little unevenly, as a player would."""
        seconds = beat * self._beat + self._touch.uniform(0, 0.012)
        level *= self._touch.uniform(0.9, 1)
        angle = (pan + 1) * np.pi / 4
        for side, gain in zip(self._sides, (np.cos(angle), np.sin(angle)), strict=True):
            side.add(seconds, sound * level * gain)

    def accompany(self, first: int, bars: Sequence[Bar], swell: float) -> None:
        for bar, (chord, _) in enumerate(bars, first):
            bass, *notes = chord.split()
            self.play(3 * bar, damped(harp(bass, 1.5), 3 * self._beat), 0.5, 0)
            for eighth, index in enumerate((0, 1, 3, 2, 1), 1):
                level = 0.23 if eighth % 2 else 0.28
                string = damped(harp(notes[index]), (3 - eighth / 2) * self._beat)
                self.play(3 * bar + eighth / 2, string, level, 0.2 * index - 0.55)
            for note, pan in zip(notes[1:], (-0.7, 0, 0.7), strict=True):
                self.play(3 * bar, pad(note, 3 * self._beat), swell, pan)

    def sing(self, first: int, bars: Sequence[Bar], *, box: float = 0, wind: float = 0) -> None:
        beat = 3.0 * first
        for word in " ".join(tune for _, tune in bars).split():
            note, beats = word.split(":")
            self.play(beat, music_box(note), box * (1 if beat % 3 == 0 else 0.85), 0.2)
            self.play(beat, ocarina(note, float(beats) * self._beat), wind, 0.1)
            beat += float(beats)

    def twinkle(self, first: int, bars: Sequence[Bar]) -> None:
        """The top of each chord, two octaves up."""
        for bar, (chord, _) in enumerate(bars, first):
            for beat, note in zip((1.5, 2, 2.5), chord.split()[2:], strict=True):
                self.play(3 * bar + beat, music_box(f"{note[:-1]}{int(note[-1]) + 2}"), 0.09, 0.6)

    def recorded(self) -> Samples:
        sides = [reverb(side.samples, 2.8, 0.3, seed) for seed, side in enumerate(self._sides)]
        return np.stack(sides, axis=1)


def nocturne() -> Samples:
    band = _Band(24 * 3 * _BEAT, _BEAT)
    band.accompany(0, _QUESTION, 0.045)
    band.sing(0, _QUESTION, box=0.34)
    band.accompany(8, _ANSWER, 0.07)
    band.sing(8, _ANSWER, box=0.36)
    band.accompany(16, _BRIDGE, 0.08)
    band.sing(16, _BRIDGE, wind=0.2)
    band.twinkle(16, _BRIDGE)
    return band.recorded()


def ending() -> Samples:
    band = _Band(18, 0.7)
    band.accompany(0, _HOME, 0.1)
    band.sing(0, _HOME, box=0.36, wind=0.05)
    for step, note in enumerate(("A2", "E3", "A3", "C#4", "E4", "B4", "C#5")):
        band.play(9 + 0.14 * step, harp(note, 1.5), 0.36, 0.15 * step - 0.45)
    for note, pan in (("A2", 0), ("E4", -0.6), ("C#4", 0.6), ("A4", 0)):
        band.play(9, pad(note, 3), 0.1, pan)
    for beat, note, level in ((9, "A5", 0.4), (11, "E6", 0.13), (11.5, "A6", 0.12)):
        band.play(beat, music_box(note, 1.2), level, 0.2)
    time = np.arange(12 * RATE) / RATE
    return np.asarray(band.recorded()[: len(time)] * np.interp(time, [10.5, 12], [1, 0])[:, None])
