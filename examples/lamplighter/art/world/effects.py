"""Particles."""

import math

from .sculpt import Color, Point
from .text import block, node, numbers


def _emitter(material: str, rate: float, life: tuple[float, float], *lines: str) -> str:
    limit = math.ceil(rate * life[1]) + 1
    timing = f"rate {rate:g}  life {numbers(life)}  limit {limit}"
    return block("particles", f"material {material}", timing, *lines)


def _colors(*steps: tuple[float, Color, float]) -> str:
    """Each step is a share of the life, a colour and its alpha."""
    lines = (f"step {numbers((at, *color, alpha))}" for at, color, alpha in steps)
    return block("colour_over_life", *lines)


def _swell(color: Color, alpha: float) -> str:
    return _colors((0, color, 0), (0.5, color, alpha), (1, color, 0))


def _seed(place: Point) -> str:
    return f"seed {round(abs(place[0] * 37 + place[2] * 101))}"


def halo(place: Point, size: float, color: Color = (1, 0.62, 0.24), alpha: float = 0.8) -> str:
    """Two glows that take turns, so that it breathes."""
    look = f"speed 0  size {numbers((size * 0.9, size * 1.1))}  local true  prewarm 3"
    return _emitter("glow", 1.25, (1.6, 1.6), look, _seed(place), _swell(color, alpha))


def sparks(place: Point) -> str:
    return _emitter(
        "glow",
        5,
        (0.9, 1.4),
        "sphere 0.2  spread 30  speed 0.4 0.9  size 0.12 0.24  prewarm 2",
        _seed(place),
        _colors((0, (1, 0.95, 0.6), 1), (0.6, (1, 0.6, 0.2), 1), (1, (1, 0.25, 0.05), 0)),
    )


def fireflies(place: Point, size: Point, rate: float) -> str:
    color = (0.85, 1, 0.4)
    blinks = ((0, 0), (0.15, 1), (0.35, 1), (0.5, 0.2), (0.65, 1), (0.85, 1), (1, 0))
    emitter = _emitter(
        "glow",
        rate,
        (4, 5),
        f"box {numbers(size)}  spread 180  speed 0.1 0.3  size 0.24 0.36  prewarm 6",
        _seed(place),
        _colors(*((at, color, alpha) for at, alpha in blinks)),
        "velocity_over_life { step 0 0.3 0 0  step 0.4 -0.3 0.2 0.2  step 1 0.2 -0.1 -0.2 }",
    )
    return node("fireflies", place, emitter)


def spray(place: Point) -> str:
    color = (0.7, 0.88, 1)
    emitter = _emitter(
        "glow",
        64,
        (1, 1.15),
        "spread 17  speed 3 3.7  gravity 0 -7.5 0  size 0.12 0.26  prewarm 2",
        _colors((0, color, 0.9), (0.75, color, 0.8), (1, color, 0)),
    )
    return node("spray", place, emitter)


def petals(place: Point) -> str:
    color = (1, 0.62, 0.8)
    emitter = _emitter(
        "flame",
        2.5,
        (5, 6),
        "box 4 0.5 4  direction 0.5 -1 0.4  spread 25  speed 0.6 0.8  size 0.12 0.16  prewarm 7",
        "rotation 0 360  spin -200 200",
        _colors((0, color, 0), (0.15, color, 0.8), (0.9, color, 0.8), (1, color, 0)),
    )
    return node("petals", place, emitter)


def smoke(place: Point) -> str:
    emitter = _emitter(
        "smoke",
        1.6,
        (6, 6),
        "spread 8  speed 0.6 0.8  size 1.5 2  gravity 0.16 -0.04 0  prewarm 7",
        _colors((0, (0.5, 0.56, 0.75), 0), (0.1, (0.5, 0.56, 0.75), 0.7), (1, (0.4, 0.5, 0.7), 0)),
        "size_over_life { step 0 0.7  step 1 2.6 }",
    )
    return node("smoke", place, emitter)


def motes(place: Point, size: Point) -> str:
    look = f"box {numbers(size)}  spread 180  speed 0.03 0.1  size 0.06 0.12  prewarm 6"
    return node("dust", place, _emitter("glow", 7, (4, 6), look, _swell((0.7, 0.85, 1), 0.9)))


def fire(place: Point) -> list[str]:
    """The nodes of a blazing hearth."""
    flames = _emitter(
        "flame",
        55,
        (0.6, 0.95),
        "box 1.15 0.1 0.35  spread 8  speed 0.7 1.4  size 0.5 0.85  rotation -15 15",
        _colors(
            (0, (1, 0.8, 0.3), 0),
            (0.15, (1, 0.6, 0.16), 0.7),
            (0.6, (1, 0.33, 0.06), 0.5),
            (1, (0.8, 0.12, 0.02), 0),
        ),
        "size_over_life { step 0 1  step 1 0.4 }",
    )
    flying = _emitter(
        "glow",
        18,
        (0.9, 1.6),
        "box 1 0.1 0.3  direction 0 1 0.35  spread 30  speed 1 2.2  size 0.08 0.18",
        _colors((0, (1, 0.95, 0.6), 1), (0.7, (1, 0.55, 0.15), 1), (1, (1, 0.25, 0.05), 0)),
    )
    glare = (place[0], place[1] + 0.45, place[2] + 0.75)
    return [
        node("fire", place, flames),
        node("fire", place, flying),
        node("fire", glare, halo(glare, 4, (1, 0.5, 0.16), 0.6)),
    ]
