"""Every sound of the game, synthesised."""

from pathlib import Path

from . import ambience, effects, music
from .files import write_loop, write_music, write_once


def make(assets: Path) -> None:
    """Writes `sounds` under the asset root."""
    folder = assets / "sounds"
    folder.mkdir(parents=True, exist_ok=True)
    # The peaks, in decibels, balance the sounds when all play at one volume.
    for effect, peak in (
        (effects.step, -13),
        (effects.jump, -11),
        (effects.land, -8),
        (effects.swing, -6),
        (effects.hit, -3),
        (effects.hurt, -5),
        (effects.ember, -6),
        (effects.door, -5),
        (effects.ignite, -3),
        (effects.move, -13),
        (effects.choose, -8),
    ):
        write_once(folder / f"{effect.__name__}.wav", effect(), peak)
    for loop, peak in (
        (ambience.fountain, -7),
        (ambience.crickets, -16),
        (ambience.fire, -5),
        (ambience.shade, -8),
    ):
        write_loop(folder / f"{loop.__name__}.wav", loop(), peak)
    write_music(folder / "music.ogg", music.nocturne())
    write_music(folder / "end.ogg", music.ending())
