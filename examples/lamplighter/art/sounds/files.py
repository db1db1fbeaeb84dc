"""Writes effects as WAV at half the rate, and music as Ogg Vorbis through `oggenc`."""

import subprocess
import wave
from pathlib import Path

import numpy as np

from .tape import RATE, Samples

_MUSIC_PEAK = -3
# In hertz. No small speaker plays what is below, and it takes up headroom.
_LOWEST = 30


def write_once(path: Path, samples: Samples, peak: float) -> None:
    """It starts and ends at zero, so that it does not click."""
    halved = _halved(np.pad(samples, (0, RATE)))[: len(samples) // 2]
    last = len(halved) - 1
    _write_wav(
        path, halved * np.interp(range(last + 1), [0, 8, last - 400, last], [0, 1, 1, 0]), peak
    )


def write_loop(path: Path, samples: Samples, peak: float) -> None:
    _write_wav(path, _halved(samples), peak)


def write_music(path: Path, frames: Samples) -> None:
    # Without a serial number, `oggenc` picks one at random.
    command = ["oggenc", "--quiet", "--raw", "--raw-rate", str(RATE), "--serial", "1", "-q", "3"]
    subprocess.run([*command, "-o", str(path), "-"], input=_pcm(frames, _MUSIC_PEAK), check=True)


def _halved(samples: Samples) -> Samples:
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    gains = np.interp(hertz, [_LOWEST / 2, _LOWEST, RATE * 0.2, RATE * 0.25], [0, 1, 1, 0])
    return np.fft.irfft(np.fft.rfft(samples) * gains, len(samples))[::2]


def _pcm(samples: Samples, peak: float) -> bytes:
    gain = 32767 * 10 ** (peak / 20) / np.abs(samples).max()
    return bytes((samples * gain).round().astype("<i2").tobytes())


def _write_wav(path: Path, samples: Samples, peak: float) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE // 2)
        file.writeframes(_pcm(samples, peak))
