"""File > Export > Chrysalis: meshes, materials, textures, skeletons and levels."""

from .dialog import register, unregister

__all__ = ["register", "unregister"]
