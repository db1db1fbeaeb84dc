"""What the lamplighter gathers: a twisted drop of flame."""

from pathlib import Path

from mathutils import Vector

from . import effects
from .export import write_mesh
from .sculpt import Point, Sculpt, around
from .text import block, entity, node

_PROFILE = ((0, -0.22), (0.13, -0.15), (0.17, -0.02), (0.1, 0.13), (0, 0.36))


def make(assets: Path) -> None:
    sculpt = Sculpt()
    rings = [
        [around(side * 60 + height * 170, radius, height) for side in range(6)]
        for radius, height in _PROFILE
    ]
    sculpt.skin("ember", rings)
    for number, face in enumerate(sculpt.faces):
        for corner in face.corners:
            heat = 1 - abs(corner.position.y + 0.04) / 0.4 - 0.3 * (number % 2)
            corner.color = Vector((1, 0.42 + 0.5 * heat, 0.08 + 0.4 * max(heat, 0) ** 2))
    write_mesh(assets / "garden" / "ember.mesh", sculpt.faces)


def above(ground: Point) -> str:
    """Its node, for a level."""
    place = (ground[0], ground[1] + 0.8, ground[2])
    return node(
        "ember",
        place,
        block("component Ember"),
        block("trigger", "sphere 0.6"),
        block("node", entity("garden/ember", "static false")),
        block("node", effects.halo(place, 1.7, (1, 0.42, 0.12), 0.95)),
        block("node", effects.sparks(place)),
    )
