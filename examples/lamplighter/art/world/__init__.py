"""The garden and the house: their textures, materials, meshes and levels."""

from pathlib import Path

import bpy  # noqa: F401  (`mathutils` exists only once this is loaded)

from . import ember, garden, hall, icon, materials, textures


def make(assets: Path) -> None:
    textures.make(assets)
    materials.make(assets)
    ember.make(assets)
    garden.make(assets)
    hall.make(assets)
    icon.make(assets)
