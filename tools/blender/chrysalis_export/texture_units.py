"""How an Image Texture node is sampled, as a `texture_unit`."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from .nodes import Socket
from .text import Text, numbers, quoted_path

_ADDRESSING = {"EXTEND": "clamp", "CLIP": "clamp", "MIRROR": "mirror"}


@dataclass
class Sampling:
    lines: list[str] = field(default_factory=list)
    uv_map: str | None = None
    """`None` if it uses no UVs. The empty name is the map that renders."""


@dataclass
class Unit:
    path: str
    operation: str
    sampling: Sampling = field(default_factory=Sampling)
    cubic: bool = False

    def write(self, text: Text) -> None:
        with text.block("texture_unit"):
            text.line(f"{'cubic_texture' if self.cubic else 'texture'} {quoted_path(self.path)}")
            text.line(f"colour_op {self.operation}")
            for line in self.sampling.lines:
                text.line(line)


def read_sampling(image: Socket, warn: Callable[[str], None]) -> Sampling:
    node, lines = image.node, []
    if node.interpolation == "Closest":
        lines.append("filtering point point point")
    if node.extension in _ADDRESSING:
        lines.append(f"addressing {_ADDRESSING[node.extension]}")
    if node.extension == "CLIP":
        warn("The extension Clip is exported as Extend")

    scale, scroll = np.ones(2), np.zeros(2)
    vector = image.input("Vector")
    while vector.kind == "MAPPING":
        mode = vector.node.vector_type
        moves = mode in ("POINT", "TEXTURE")
        offset = vector.input("Location").constant() if moves else np.zeros(3)
        turn, size = vector.input("Rotation").constant(), vector.input("Scale").constant()
        if turn is None or turn.any():
            warn("The rotation of a Mapping node is not exported")
        if offset is None or size is None or (mode == "TEXTURE" and not size[:2].all()):
            warn("A Mapping node whose values vary is not exported")
        elif mode == "TEXTURE":
            scale, scroll = scale / size[:2], scroll - scale * offset[:2] / size[:2]
        else:
            scale, scroll = scale * size[:2], scroll + scale * offset[:2]
        vector = vector.input("Vector")
    if (scale != 1).any():
        lines.append(f"scale {numbers(scale)}")
    if scroll.any():
        lines.append(f"scroll {numbers(scroll)}")

    if node.projection == "SPHERE":
        return Sampling([*lines, "env_map spherical"])
    if vector.kind == "UVMAP":
        return Sampling(lines, vector.node.uv_map)
    by_uv = not vector.kind or (vector.kind == "TEX_COORD" and vector.socket.name == "UV")
    if not by_uv or node.projection != "FLAT":
        warn("An image that is not placed by UVs is exported as if it were")
    return Sampling(lines, "")
