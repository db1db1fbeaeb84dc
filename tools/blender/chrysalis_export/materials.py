"""Blender's materials as the passes of a `.material` file."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PureWindowsPath

import bpy
import numpy as np

from . import textures
from .arrays import Bytes, Floats
from .color import LUMINANCE, encoded
from .curves import animated_paths
from .geometry import Geometry
from .names import Names
from .nodes import Socket, node_tree
from .output import Output
from .report import Report
from .shading import Shading, Term, read_shading
from .text import Text, quoted
from .texture_units import Sampling, Unit, read_sampling

_MAX_UNITS = 8
_MAX_SHININESS = 128


@dataclass
class Material:
    """What vertices need to know of their material."""

    name: str
    uv_map: str = ""
    needs_uvs: bool = False
    color_layer: str = ""
    vertex_rgb: bool = True
    vertex_alpha: bool = True
    vertex_tint: Floats | None = None
    """Multiplies the vertex colours, which replace the pass's colour. `None` leaves them white."""


class Materials:
    """Writes each material as it is first asked for."""

    def __init__(self, stem: str, output: Output, report: Report) -> None:
        self._stem = stem
        self._report = report
        self._textures = textures.Textures(output, report)
        self._names = Names()
        self._known: dict[object, Material] = {}
        self._text = Text()

    def get(self, source: bpy.types.Material | None, geometry: Geometry) -> Material:
        """Faces without a material are grey, or have their vertex colours."""
        key = source or bool(geometry.colors)
        if key not in self._known:
            if source:
                name = source.name
                warn = partial(self._report.warn, subject=name)
                shading = read_shading(source, warn)
            else:
                # Material names are shared by all the files of a game.
                name = f"{self._stem} {'vertex colours' if key else 'default'}"
                warn = partial(self._report.warn, subject=name)
                shading = Shading(color=Term(layer="")) if key else Shading()
            material = Material(self._names.claim(name))
            with self._text.block(f"material {quoted(material.name)}"), self._text.block("pass"):
                _Pass(source, shading, self._textures, warn).write(self._text, material)
            self._known[key] = material
        if self._known[key].needs_uvs and not geometry.uvs:
            self._report.warn("Meshes without UVs show one pixel of their texture", geometry.name)
        return self._known[key]

    def encode(self) -> bytes:
        return self._text.encode()


class _Pass:
    def __init__(
        self,
        source: bpy.types.Material | None,
        shading: Shading,
        images: textures.Textures,
        warn: Callable[[str], None],
    ) -> None:
        self._source = source
        self._shading = shading
        self._textures = images
        self._warn = warn
        self._mask = self._read_mask()

    def write(self, text: Text, material: Material) -> None:
        shading = self._shading
        alpha = np.clip(shading.alpha.factor @ LUMINANCE, 0, 1).round(6)
        color = np.append(encoded(shading.color.factor), alpha)
        layers = [term.layer for term in (shading.color, shading.alpha) if term.layer is not None]
        if layers:
            material.color_layer, material.vertex_tint = layers[0], color
            material.vertex_rgb = shading.color.layer is not None
            material.vertex_alpha = shading.alpha.layer is not None
        elif shading.lit:
            # The pass ignores them, but a program or another material may not.
            material.vertex_tint = np.ones(4)

        text.line(f"lighting {'on' if shading.lit else 'off'}")
        for keyword in ("ambient", "diffuse") if shading.lit else ("diffuse",):
            if not layers:
                text.values(keyword, color)
            elif shading.lit:
                text.line(f"{keyword} vertexcolour")
        if shading.lit:
            self._write_specular(text)
        self._write_transparency(text, float(alpha))
        culls = self._source and self._source.use_backface_culling
        text.line(f"cull_hardware {'clockwise' if culls else 'none'}")

        units = self._color_units()
        units += self._emission_units(text, is_textured=bool(units))
        if program := self._property("gpu_program"):
            text.line(f"gpu_program {quoted(program)}")
        units += self._other_units(for_program=bool(program))
        units += self._cube_units()
        if len(units) > _MAX_UNITS:
            self._warn(f"Only the first {_MAX_UNITS} textures are exported")
        for unit in units[:_MAX_UNITS]:
            unit.write(text)
        uv_maps = [unit.sampling.uv_map for unit in units if unit.sampling.uv_map is not None]
        if uv_maps:
            material.uv_map, material.needs_uvs = uv_maps[0], True
        if len(set(uv_maps)) > 1:
            self._warn("All textures use the UV map of the first")
        if self._source and any(map(animated_paths, (self._source, self._source.node_tree))):
            self._warn("The animation of materials is not exported")

    def _write_specular(self, text: Text) -> None:
        shading = self._shading
        # Blender's specular level of 1 reflects 8%, and a metal reflects its own colour.
        reflectance = 0.08 * shading.specular * (1 - shading.metallic)
        color = encoded(reflectance + shading.color.factor * shading.metallic)
        # The Blinn-Phong exponent whose highlight is as wide as that of this roughness.
        shininess = np.clip(2 / max(shading.roughness, 0.01) ** 4 - 2, 2, _MAX_SHININESS)
        text.values("specular", [*(color * (1 - shading.roughness**2)), 1, shininess])

    def _write_transparency(self, text: Text, alpha: float) -> None:
        cutoff, mask = self._shading.cutoff, self._mask
        is_even = alpha == 1 and self._shading.alpha.layer is None
        if cutoff is None and is_even:
            if mask is None or mask.min() == 255:
                return
            is_dithered = self._source and self._source.surface_render_method == "DITHERED"
            if is_dithered and ((mask == 0) | (mask == 255)).all():
                cutoff = 0.5
        if cutoff is None:
            text.line("scene_blend src_alpha one_minus_src_alpha")
            text.line("depth_write off")
        else:
            text.values("alpha_test greater", np.clip(cutoff, 0, 1))

    def _pixels(self, output: Socket | None) -> Bytes | None:
        if output and not output.node.image:
            self._warn("An Image Texture node has no image")
        return self._textures.pixels(output.node.image) if output and output.node.image else None

    def _read_mask(self) -> Bytes | None:
        output = self._shading.alpha.image
        pixels = self._pixels(output)
        if output is None or pixels is None:
            return None
        return pixels[..., 3] if output.socket.name == "Alpha" else textures.brightness(pixels)

    def _color_units(self) -> list[Unit]:
        color, alpha = self._shading.color.image, self._shading.alpha.image
        pixels = self._pixels(color)
        if pixels is None:
            color, pixels = None, textures.white()
        placed = color or (None if self._mask is None else alpha)
        if placed is None:
            return []
        name, sampling = textures.stem(placed.node.image), read_sampling(placed, self._warn)
        if alpha is None or self._mask is None:
            return [Unit(self._textures.add(name, pixels), "modulate colour", sampling)]
        if not np.array_equal(pixels[..., 3], self._mask):
            name, pixels = f"{name}_alpha", textures.with_alpha(pixels, self._mask)
        if read_sampling(alpha, self._warn) != sampling:
            self._warn("The image of the alpha is placed like that of the colour")
        return [Unit(self._textures.add(name, pixels), "modulate alpha", sampling)]

    def _emission_units(self, text: Text, *, is_textured: bool) -> list[Unit]:
        emission = self._shading.emission
        if self._source is None or not (emission.factor > 0).any():
            return []
        if emission.layer is not None:
            self._warn("Emission from a colour attribute is not exported")
            return []
        if emission.image:
            pixels = self._pixels(emission.image)
            if pixels is None:
                return []
            name = textures.stem(emission.image.node.image)
            sampling = read_sampling(emission.image, self._warn)
        elif is_textured:
            # The texture would darken `emissive`.
            name, pixels, sampling = self._source.name, textures.white(), Sampling()
        else:
            text.values("emissive", encoded(emission.factor))
            return []
        path = self._textures.add(f"{name}_emission", textures.tinted(pixels, emission.factor))
        return [Unit(path, "add colour", sampling)]

    def _other_units(self, *, for_program: bool) -> list[Unit]:
        """A program may use any image of the material, whatever it is linked to."""
        tree = node_tree(self._source) if self._source else None
        terms = (self._shading.color, self._shading.alpha, self._shading.emission)
        used = [term.image.node for term in terms if term.image]
        units = []
        for node in tree.nodes if tree else ():
            if node.type != "TEX_IMAGE" or not node.image or node in used:
                continue
            if not for_program:
                self._warn("Images that give no colour, alpha or emission are left out")
            elif (pixels := self._textures.pixels(node.image)) is not None:
                path = self._textures.add(textures.stem(node.image), pixels)
                sampling = read_sampling(Socket(node.outputs[0]), self._warn)
                units.append(Unit(path, "modulate colour", sampling))
        return units

    def _cube_units(self) -> list[Unit]:
        path = self._property("cubic_texture")
        parsed = PureWindowsPath(path)
        if path and (parsed.anchor or ".." in parsed.parts or not parsed.name or ":" in path):
            self._warn("A cubic_texture that is no path from the asset root is left out")
            return []
        return [Unit(path, "modulate colour", cubic=True)] if path else []

    def _property(self, name: str) -> str:
        value = self._source.get(name, "") if self._source else ""
        if not isinstance(value, str):
            self._warn(f"The property {name} is left out, as it is not a string")
            return ""
        return value
