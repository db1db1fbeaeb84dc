"""The walled garden: `garden.level`."""

from itertools import pairwise
from pathlib import Path

from mathutils import Vector, noise

from . import (
    banners,
    clutter,
    cottage,
    effects,
    ember,
    ground,
    joinery,
    lanterns,
    planting,
    sky,
    stonework,
    text,
    waters,
)
from .export import write_collision, write_mesh
from .ground import FOUNTAIN, HALF, TERRACE, TERRACE_EDGE
from .joinery import DOOR_HEIGHT, DOOR_WIDTH
from .light import Light, Sky
from .models import bake, write_models
from .planting import GAZEBO, KNOT
from .sculpt import SOLID, UP, Face, Sculpt, scaled
from .text import block, entity, node, numbers

_Span = tuple[float, float]

_SKY = Sky((0.24, 0.33, 0.68), (0.27, 0.33, 0.6), (0.17, 0.27, 0.42), (-0.62, 0.74, 0.26))
_DOORSTEP = Vector((0, TERRACE, -12))
_EMBERS = (
    (GAZEBO[0], 0.2, GAZEBO[2]),
    waters.PLINTHS[1],
    (2.7, 0, 5),
    KNOT,
    (-7.6, 0, -0.4),
    (-10.2, TERRACE, -11.4),
)


def _walls(sculpt: Sculpt) -> list[Vector]:
    """Returns the places of the gate's lanterns."""
    low, high, edge = (0, 2.9), (TERRACE, 4.4), -TERRACE_EDGE
    sides: dict[int, list[tuple[_Span, tuple[float, ...]]]] = {
        0: [(high, (-15, -10.5, -6)), (high, (6, 10.5, 15))],
        90: [(low, (-15, -9.5, -4, 1.5, edge)), (high, (edge, 15))],
        180: [(low, (-15, -8.5, -1.9)), (low, (1.9, 8.5, 15))],
        270: [(high, (-15, -edge)), (low, (-edge, -1.5, 4, 9.5, 15))],
    }
    for yaw, stretches in sides.items():
        with sculpt.at((0, 0, 0), yaw), sculpt.at((0, 0, -HALF)):
            sculpt.box(SOLID, (0, 0, -0.25), (2 * HALF + 2, 14, 1))
            piers: dict[float, _Span] = {}
            for (bottom, top), posts in stretches:
                for left, right in pairwise(posts):
                    stonework.wall(sculpt, left, right, bottom, top)
                for x in posts:
                    before = piers.get(x, (bottom, top))
                    piers[x] = min(bottom, before[0]), max(top, before[1])
            for x, (bottom, top) in piers.items():
                if x < HALF and abs(x) != 6:
                    stonework.pier(sculpt, (x, bottom, -0.2), 0.85, top + 0.6 - bottom)
                    if abs(x) > 2:
                        stonework.finial(sculpt, (x, top + 0.58, -0.2))
    with sculpt.at((0, 0, HALF), 180):
        stonework.gate(sculpt)
        for x in (-1.9, 1.9):
            sculpt.lamp((x, 3.4, 1), scaled(lanterns.FLAME, 1.3), 6)
    return [lanterns.lantern(sculpt, (x, 3.85, HALF + 0.2), 1.5, 7) for x in (-1.9, 1.9)]


def _lanterns(sculpt: Sculpt) -> list[Vector]:
    """Returns the places of those that shine as the game runs."""
    posts = (((-3.9, 0, 5.9), 120), ((4.9, 0, 0.2), -60), ((-11.2, 0, 0.2), -50))
    flames = [lanterns.lamp_post(sculpt, foot, yaw) for foot, yaw in posts]
    flames.append(lanterns.lamp_post(sculpt, (KNOT[0] - 2.3, 0, KNOT[2]), 90))
    flames.append(lanterns.lantern(sculpt, Vector(GAZEBO) + UP * 3.3, 3, 7))
    with sculpt.part("lamps"):
        sculpt.beam(Vector(GAZEBO) + UP * 3.8, Vector(GAZEBO) + UP * 4.4, 0.04, stonework.IRON)
    return flames


def _door(folder: Path, light: Light) -> str:
    hinge = _DOORSTEP + Vector((-DOOR_WIDTH / 2, 0, -0.08))
    leaf, solid = Sculpt(), Sculpt()
    with leaf.at(_DOORSTEP + Vector((0, 0, 0.25))):
        joinery.door(leaf)
    light.bake(leaf.faces)
    for face in leaf.faces:
        for corner in face.corners:
            corner.position -= _DOORSTEP + Vector((-DOOR_WIDTH / 2, 0, 0.25))
    solid.box(SOLID, (DOOR_WIDTH / 2, 0, 0), (DOOR_WIDTH, DOOR_HEIGHT, 0.16))
    write_mesh(folder / "door.mesh", leaf.faces)
    write_collision(folder / "door_collision.mesh", solid.faces)
    return node(
        "door",
        hinge,
        block("component Door", "swing 88"),
        block("collider", '"garden/door_collision.mesh"'),
        entity("garden/door"),
    )


def _quarter(face: Face) -> str:
    middle = face.middle()
    layer = "ground" if face.material in ("grass", "cobbles") else "scenery"
    return f"{layer}_{'s' if middle.z > 0 else 'n'}{'e' if middle.x > 0 else 'w'}"


def make(assets: Path) -> None:
    folder, sculpt = assets / "garden", Sculpt(1)
    noise.seed_set(1)
    ground.lay(sculpt)
    waters.pond(sculpt)
    with sculpt.part("props"):
        waters.fountain(sculpt)
        stonework.gazebo(sculpt, GAZEBO)
        stonework.bench(sculpt, (-5.6, 0, -1.6), 50)
        stonework.bench(sculpt, (6.2, 0, 5.4), -115)
        flames = _lanterns(sculpt)
    planting.plant(sculpt)
    clutter.scatter(sculpt)
    sky.woods(sculpt)
    for flame in _walls(sculpt):
        lanterns.glow(sculpt, flame, 2, lanterns.FLAME)
    with sculpt.at(_DOORSTEP):
        flames.append(cottage.build(sculpt))
    rail = (TERRACE + 0.95, TERRACE_EDGE - 0.2)
    small = [lanterns.lantern(sculpt, (x, rail[0] + 0.32, rail[1]), 1.3, 5) for x in (-2.55, 2.55)]
    small += [lanterns.lantern(sculpt, (x, rail[0] + 0.32, rail[1]), 1.6) for x in (-11.85, 9.2)]
    tops = [banners.pole(sculpt, (x, *rail), 2.7) for x in (-8.75, -5.65, 5.87, 12)]
    lanterns.garland(sculpt, (-3.9, 3.2, 5.9), (-7, 3.7, -1.6), 0.6)
    lanterns.garland(sculpt, (4.9, 3.2, 0.2), (11.6, 3.7, 4), 0.6)
    lanterns.garland(sculpt, (-11.4, 5, -12), (-6.2, 5, -11.7), 0.6)

    light = bake(sculpt, _SKY)
    banners.write_waving(folder / "banners.mesh", tops, light)
    waving = block('animation "default"', "enable true  loop true")
    text.write(
        assets / "garden.level",
        "The walled garden: six embers open the door of the house.",
        block(
            "world_settings",
            "ambient 0.66 0.65 0.72",
            "background 0.02 0.03 0.12",
            "shadow_technique texture",
            "shadow_colour 0.5 0.54 0.68",
        ),
        block("materials", '"world.material"'),
        block("collision", '"garden/collision.mesh"'),
        block("game", "spawn_point 0 0 8.6"),
        text.camera("title", (3.3, 1.6, 14), (-1, 3.9, -8), 50),
        "// The first light that casts is the PSP's one, so there is always a shadow to jump by.",
        block(
            'light "moon"',
            "type directional",
            f"direction {numbers(-Vector(_SKY.to_moon))}",
            "diffuse 0.24 0.38 0.5",
            "cast_shadows true",
        ),
        block('light "sky"', "type directional  direction -0.6 0 -1  diffuse 0.36 0.33 0.3"),
        *(text.point_light("lantern", flame, (0.9, 0.55, 0.22), 8) for flame in flames),
        block(
            'sound "fountain"',
            'file "sounds/fountain.wav"',
            f"loop true  position {numbers(Vector(FOUNTAIN) + UP)}  range 2.5 18",
        ),
        block('sound "crickets"', 'file "sounds/crickets.wav"', "loop true  volume 0.5"),
        sky.make(folder),
        *write_models(folder, sculpt.faces, _quarter, ("ground", "props")),
        node("banners", (0, 0, 0), entity("garden/banners", waving)),
        *(node("halo", flame, effects.halo(flame, 3)) for flame in flames),
        *(node("halo", flame, effects.halo(flame, 2)) for flame in small),
        effects.petals((-7.8, 3.6, -2.6)),
        effects.spray(waters.SPOUT),
        effects.smoke(_DOORSTEP + Vector(cottage.CHIMNEY)),
        effects.fireflies((-8, 1.3, 3), (11, 1.8, 18), 4.5),
        effects.fireflies((9.5, 1.3, 2), (9, 1.8, 18), 4.5),
        *(ember.above(place) for place in _EMBERS),
        text.shade((7.6, 0, 4.2), (11.2, 0, 6.2), 2.5),
        text.shade((-7.2, 0, 3), (-2.8, 0, 4.4), 2.8),
        text.shade((2.4, TERRACE, -9.6), (8.6, TERRACE, -9.4), 3.5),
        _door(folder, light),
        node(
            "exit",
            _DOORSTEP + Vector((0, 1.3, -1.6)),
            block("component Exit", 'to "house.level"'),
            block("trigger", "box 1.8 2.6 1.2"),
        ),
    )
