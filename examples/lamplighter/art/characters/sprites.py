"""Small square pictures: icons, particles and sphere maps. Their x and y run from -1 to 1."""

from pathlib import Path

import numpy as np

from .paint import OVERSAMPLING, Canvas, noise, oval, ramp, shrunk
from .surface import Floats
from .texture import write_texture

_SIDE = 64
# Wide enough to be a whole pixel when an icon is 18 across.
_OUTLINE = 0.12


def write(assets: Path) -> None:
    line = (np.arange(_SIDE * OVERSAMPLING) + 0.5) / (_SIDE * OVERSAMPLING) * 2 - 1
    x, y = np.meshgrid(line, line)
    radius = np.hypot(x, y)
    moonward = ramp(y + 0.3 * np.abs(x), -0.5, 0.8)
    pictures = {
        "hud/ember": _ember(x, y),
        "hud/heart": _heart(x, y),
        "hud/heart_empty": _empty_heart(x, y),
        "hud/glow": _clear(Canvas(x, "#ffffff"), ramp(radius, 0.98, 0) ** 1.5),
        "characters/spark": _spark(x, y),
        "characters/wisp": _wisp(x, y),
        # Off the view's axis, the outline of a ball has normals well inside the map's edge.
        "characters/halo": Canvas(x, "#000000").fill("#ffffff", ramp(radius, 0.82, 0) ** 2).rgb,
        "characters/hero_rim": _rim("#1c2c50", ramp(radius, 0.7, 1) * moonward),
        "characters/shade_rim": _rim("#7a45e0", ramp(radius, 0.66, 1.05) ** 1.7),
    }
    for name, pixels in pictures.items():
        write_texture(assets / f"{name}.tex", shrunk(pixels))


def _clear(canvas: Canvas, alpha: Floats) -> Floats:
    return np.dstack([canvas.rgb, alpha.clip(0, 1)])


def _rim(color: str, strength: Floats) -> Floats:
    return Canvas(strength, "#000000").fill(color, strength).rgb


def _depth(x: Floats, y: Floats, outline_x: Floats, outline_y: Floats) -> Floats:
    """How far inside a closed outline each point is. Outside it is negative."""
    distance, inside = np.full(x.shape, np.inf), np.zeros(x.shape, bool)
    for px, py, before in zip(outline_x, outline_y, np.roll(outline_y, 1), strict=True):
        distance = np.minimum(distance, np.hypot(x - px, y - py))
        inside ^= ((py > y) != (before > y)) & (x < px)
    return np.where(inside, distance, -distance)


def _heart_depth(x: Floats, y: Floats) -> Floats:
    t = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    across = 0.72 * np.sin(t) * np.abs(np.sin(t)) ** 1.3
    up = (13 * np.cos(t) - 4.6 * np.cos(2 * t) - 1.6 * np.cos(3 * t) - 0.5 * np.cos(4 * t)) / 21
    return _depth(x, y, across, up + 0.1) + 0.09


def _heart(x: Floats, y: Floats) -> Floats:
    depth = _heart_depth(x, y)
    canvas = Canvas(x, "#e8283c").fill("#ff7460", ramp(oval(x + 0.2, y - 0.35, 0.9, 0.8), 1, 0))
    canvas.shade(0.4 * (_heart_depth(x + 0.1, y - 0.14) < 0.02))
    canvas.fill("#fff3e4", oval(x + 0.42 - 0.4 * (y - 0.42), y - 0.42, 0.14, 0.13) < 1)
    return _clear(canvas.fill("#35101f", depth < 0), ramp(depth, -_OUTLINE - 0.01, -_OUTLINE))


def _empty_heart(x: Floats, y: Floats) -> Floats:
    depth = _heart_depth(x, y)
    canvas = Canvas(x, "#1a1630").fill("#9a92c4", (depth > 0) & (depth < 0.11))
    return _clear(canvas, (depth > -_OUTLINE) * np.where(depth > 0.11, 0.6, 1))


def _flame_depth(x: Floats, y: Floats, size: float) -> Floats:
    t = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    up = np.cos(t)
    across = 0.8 * np.sin(t) * np.sin(t / 2) ** 1.2 + 0.14 * np.sin(3.4 * up - 1.6) * ramp(
        up, -0.3, 1
    )
    return _depth(x, y, across * size, (up * 0.82 + 0.7) * size - 0.72)


def _ember(x: Floats, y: Floats) -> Floats:
    depth = _flame_depth(x, y, 1)
    canvas = Canvas(x, "#ff5a1e").fill("#ff9a26", ramp(y, -0.7, 0.7))
    canvas.fill("#ffcf3f", _flame_depth(x, y, 0.7) > 0).fill("#fffbe2", _flame_depth(x, y, 0.4) > 0)
    return _clear(canvas.fill("#431414", depth < 0), ramp(depth, -_OUTLINE - 0.01, -_OUTLINE))


def _spark(x: Floats, y: Floats) -> Floats:
    radius = np.hypot(x, y)
    rays = ramp(np.abs(x) ** 0.6 + np.abs(y) ** 0.6, 1.05, 0.45)
    canvas = Canvas(x, "#ff8a2a").fill("#ffd070", ramp(radius, 0.7, 0.2))
    canvas.fill("#fffbe8", ramp(radius, 0.3, 0.05))
    return _clear(canvas, (rays + 0.6 * ramp(radius, 1, 0) ** 2) * ramp(radius, 0.98, 0.8))


def _wisp(x: Floats, y: Floats) -> Floats:
    radius = np.hypot(x, y)
    twist = np.arctan2(y, x) + 2.2 * radius
    curl = noise(1.7 * radius * np.cos(twist), 1.7 * radius * np.sin(twist), radius)
    canvas = Canvas(x, "#4a2596").fill("#a877ff", ramp(curl + radius, -0.4, 1.3))
    return _clear(canvas, ramp(radius - 0.18 * curl, 0.9, 0.1) * ramp(radius, 0.98, 0.7))
