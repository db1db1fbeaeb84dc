"""Lights a level's faces, and deals them into its mesh files."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from .export import write_collision, write_mesh
from .light import Light, Sky
from .sculpt import SOLID, Face, Sculpt
from .text import entity, node

_SHADOWS = "cast_shadows true  receives_shadows true"
"""With both marks, what stands still casts on the desktop. On the PSP it only receives, which
leaves the one shadow texture to the characters."""

_SHINING = ("glass", "glow", "moonbeam", "falling_water", "flame", "sky")
_NOT_BLOCKING = ("lamps", "beyond")


def bake(sculpt: Sculpt, sky: Sky) -> Light:
    lit = [face for face in sculpt.faces if face.material not in (SOLID, *_SHINING)]
    light = Light(sky, sculpt.lamps, [face for face in lit if face.part not in _NOT_BLOCKING])
    light.bake(lit)
    return light


def write_models(
    folder: Path, faces: Sequence[Face], area: Callable[[Face], str], shadowed: tuple[str, ...]
) -> list[str]:
    """Writes a mesh for each part or area, and `collision.mesh`. Returns their nodes.

    Those whose names start as one of `shadowed` cast and receive, so the PSP draws them twice.
    """
    write_collision(folder / "collision.mesh", [face for face in faces if face.material == SOLID])
    models: dict[str, list[Face]] = defaultdict(list)
    for face in faces:
        if face.material != SOLID:
            models[face.part or area(face)].append(face)
    nodes = []
    for name, own in sorted(models.items()):
        write_mesh(folder / f"{name}.mesh", own)
        marks = _SHADOWS if name.startswith(shadowed) else ""
        nodes.append(node(name, (0, 0, 0), entity(f"{folder.name}/{name}", marks)))
    return nodes
