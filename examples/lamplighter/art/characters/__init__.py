"""The lamplighter, the shades, their particles, and the pictures of the HUD."""

from pathlib import Path

from . import hero, hero_clips, materials, shade, sprites
from .export import export_character


def make(assets: Path) -> None:
    """Writes `characters` and `hud` under the asset root."""
    folder = assets / "characters"
    for path in (folder, assets / "hud"):
        path.mkdir(parents=True, exist_ok=True)
    export_character(folder / "hero.mesh", hero.parts(), hero.RIG, hero_clips.clips())
    export_character(folder / "shade.mesh", shade.parts(), shade.RIG, [shade.drift()])
    materials.write(folder)
    sprites.write(assets)
