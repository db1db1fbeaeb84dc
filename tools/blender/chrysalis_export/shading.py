"""What a material's nodes come to, in the terms that a pass has."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import bpy
import numpy as np

from .arrays import Floats
from .nodes import Socket, node_tree, surface_of

_UNSUPPORTED_WEIGHTS = ("Transmission Weight", "Subsurface Weight", "Coat Weight", "Sheen Weight")


@dataclass(frozen=True)
class Term:
    """A linear colour, times an image, times the vertex colour."""

    factor: Floats = field(default_factory=lambda: np.ones(3))
    image: Socket | None = None
    """The output of an Image Texture node."""
    layer: str | None = None
    """The name of a colour attribute. The empty name is the one that renders."""

    def is_constant(self) -> bool:
        return self.image is None and self.layer is None


@dataclass
class Shading:
    color: Term = field(default_factory=lambda: Term(np.full(3, 0.8)))
    alpha: Term = field(default_factory=Term)
    cutoff: float | None = None
    """The alpha below which nothing is drawn, if the rest is opaque."""
    emission: Term = field(default_factory=lambda: Term(np.zeros(3)))
    lit: bool = True
    roughness: float = 0.5
    metallic: float = 0.0
    specular: float = 0.5


def read_shading(material: bpy.types.Material, warn: Callable[[str], None]) -> Shading:
    tree = node_tree(material)
    surface = surface_of(tree) if tree else None
    if surface is None:
        color = np.array(material.diffuse_color, dtype=np.float64)
        return Shading(
            color=Term(color[:3]),
            alpha=Term(np.full(3, color[3])),
            roughness=material.roughness,
            metallic=material.metallic,
            specular=material.specular_intensity,
        )
    return read_surface(surface, warn)


def read_surface(surface: Socket, warn: Callable[[str], None]) -> Shading:
    return _Reader(warn).shader(surface)


class _Reader:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        # Outputs feed several inputs, so without this the time could double with every node.
        self._terms: dict[Socket, Term] = {}

    def shader(self, at: Socket) -> Shading:
        match at.kind:
            case "BSDF_PRINCIPLED":
                return self._principled(at)
            case "BSDF_DIFFUSE":
                return Shading(color=self._term(at.input("Color")), specular=0)
            case "EMISSION" | "BACKGROUND":
                color = self._product(at.input("Color"), at.input("Strength"))
                return Shading(color=color, lit=False)
            case "BSDF_TRANSPARENT":
                return Shading(alpha=Term(np.zeros(3)))
            case "MIX_SHADER" if at.input(1).kind == "BSDF_TRANSPARENT":
                shading = self.shader(at.input(2))
                shading.alpha, shading.cutoff = self._alpha(at.input(0))
                return shading
            case "MIX_SHADER" | "ADD_SHADER":
                self._warn("Only one of the shaders that are mixed is exported")
                shaders = [own for own in at.linked_inputs() if own.socket.type == "SHADER"]
                if at.kind == "MIX_SHADER" and (at.input(0).number() or 0) > 0.5:
                    shaders.reverse()
                shaders.sort(key=lambda own: own.kind == "BSDF_TRANSPARENT")
                return self.shader(shaders[0]) if shaders else Shading()
        if at.socket.type != "SHADER":
            return Shading(color=self._term(at), lit=False)
        self._warn(f"The shader {at.node.bl_label} is exported as a plain colour")
        has_color = at.kind and "Color" in at.node.inputs
        return Shading(color=self._term(at.input("Color"))) if has_color else Shading()

    def _principled(self, at: Socket) -> Shading:
        for name in _UNSUPPORTED_WEIGHTS:
            if at.input(name).number() != 0:
                self._warn(f"{name} is not exported")
        if at.input("Normal").kind:
            self._warn("Normal and bump maps are not exported")
        alpha, cutoff = self._alpha(at.input("Alpha"))
        return Shading(
            color=self._term(at.input("Base Color")),
            alpha=alpha,
            cutoff=cutoff,
            emission=self._product(at.input("Emission Color"), at.input("Emission Strength")),
            roughness=self._number(at, "Roughness"),
            metallic=self._number(at, "Metallic"),
            specular=self._number(at, "Specular IOR Level"),
        )

    def _number(self, at: Socket, name: str) -> float:
        value = at.input(name).number()
        if value is None:
            self._warn(f"{name} is exported as one value for the whole surface")
            value = at.node.inputs[name].default_value
        return min(max(float(value), 0), 1)

    def _alpha(self, at: Socket) -> tuple[Term, float | None]:
        """Blender has no setting for a cut-out. These are the nodes that stand for one."""
        if _is_math(at, "ROUND"):
            return self._term(at.input(0)), 0.5
        test = at if _is_math(at, "GREATER_THAN") else None
        if _is_math(at, "SUBTRACT") and at.input(0).number() == 1:
            test = at.input(1) if _is_math(at.input(1), "LESS_THAN") else None
        if test and (cutoff := test.input(1).number()) is not None:
            return self._term(test.input(0)), cutoff
        return self._term(at), None

    def _term(self, at: Socket) -> Term:
        if at not in self._terms:
            self._terms[at] = self._new_term(at)
        return self._terms[at]

    def _new_term(self, at: Socket) -> Term:
        if (value := at.constant()) is not None:
            return Term(value)
        match at.kind:
            case "TEX_IMAGE":
                return Term(image=at)
            case "VERTEX_COLOR":
                return Term(layer=at.node.layer_name)
            case "ATTRIBUTE" if at.node.attribute_type == "GEOMETRY":
                return Term(layer=at.node.attribute_name)
            case "MATH" if at.node.operation == "MULTIPLY":
                return self._product(at.input(0), at.input(1))
            case "MIX" | "MIX_RGB":
                share, first, second = at.input(0).number(), at.input(1), at.input(2)
                mode = at.node.blend_type if at.socket.type == "RGBA" else "MIX"
                if share == 0:
                    return self._term(first)
                if share == 1 and mode == "MULTIPLY":
                    return self._product(first, second)
                if share == 1 and mode == "MIX":
                    return self._term(second)
                a, b = first.constant(), second.constant()
                if share is not None and a is not None and b is not None and mode == "MIX":
                    return Term(a + (b - a) * share)
        self._warn(f"The node {at.node.bl_label} is left out; bake it to an image to keep it")
        inputs = [self._term(own) for own in at.linked_inputs() if own.socket.type == "RGBA"]
        return next((own for own in inputs if not own.is_constant()), Term())

    def _product(self, first: Socket, second: Socket) -> Term:
        a, b = self._term(first), self._term(second)
        if a.image and b.image:
            self._warn("Only the first of two images that are multiplied is exported")
        layer = b.layer if a.layer is None else a.layer
        return replace(a, factor=a.factor * b.factor, image=a.image or b.image, layer=layer)


def _is_math(at: Socket, operation: str) -> bool:
    return at.kind == "MATH" and at.node.operation == operation
