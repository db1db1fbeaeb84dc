"""Textures that are used whole: glass, cloth, the sky's, and the particles'."""

import numpy as np

from .canvas import Canvas, mix, ramp

WARM_WINDOW = (0.0, 0.0, 0.5, 0.75)
COLD_WINDOW = (0.5, 0.0, 1.0, 0.75)
PANE = (0.01, 0.76, 0.24, 0.99)
"""The regions of `glass`."""

_GOLD = (1, 0.8, 0.36)


def _window(edge: tuple[float, ...], middle: tuple[float, ...], lead: tuple[float, ...]) -> Canvas:
    canvas = Canvas(64, 96, 1.0)
    x, y = canvas.x - 32, canvas.y
    canvas.rgb = mix(edge, middle, ramp(np.hypot(x, (y - 34) * 0.65), 46, 4))
    one, other = x / 16 + y / 24, x / 16 - y / 24
    canvas.shade(1 + 0.06 * np.sin(np.floor(one) * 12.9 + np.floor(other) * 7.3))
    canvas.cover(lead, 0.6 * ((np.abs(one % 1 - 0.5) > 0.44) | (np.abs(other % 1 - 0.5) > 0.44)))
    bars = (np.abs(x) < 2) | (np.abs(y - 60) < 2) | (np.abs(x) > 30) | (np.abs(y - 48) > 46)
    canvas.cover(np.array(lead) * 0.5, 1.0 * bars)
    return canvas


def glass() -> Canvas:
    sheet, pane = Canvas(128, 128, 1.0), Canvas(32, 32, 1.0)
    sheet.paste(_window((0.98, 0.5, 0.13), (1, 0.93, 0.6), (0.45, 0.2, 0.08)), 0, 0)
    sheet.paste(_window((0.2, 0.33, 0.7), (0.62, 0.8, 1), (0.07, 0.09, 0.2)), 64, 0)
    x, y = np.abs(pane.x - 16), np.abs(pane.y - 16)
    pane.rgb = mix((1, 0.62, 0.18), (1, 1, 0.82), ramp(np.hypot(x, y * 0.8), 16, 4))
    pane.cover((0.2, 0.11, 0.07), 1.0 * (np.maximum(x, y) > 13.6))
    sheet.paste(pane, 0, 96)
    return sheet


def banner() -> Canvas:
    canvas = Canvas(64, 128, (0.8, 0.17, 0.2))
    x, y = np.abs(canvas.x - 32), canvas.y
    canvas.shade(1 + 0.05 * canvas.noise(6, 50))
    inside = np.minimum(32 - x, (y - 22 + x * 0.68) * 0.8)
    canvas.cover(_GOLD, 1.0 * ((np.abs(inside - 5) < 1.4) | (np.abs(y - 116) < 1.5)))
    canvas.cover(_GOLD, 1.0 * (np.abs(np.hypot(x, y - 72) - 19) < 1.2))
    canvas.leaf((32, 57), 1.57, (42, 18), _GOLD)
    canvas.leaf((32, 58), 1.57, (20, 8), (0.9, 0.3, 0.2))
    canvas.cover(_GOLD, 1.0 * (x + np.abs(y - 41) < 5))
    canvas.alpha = 1.0 * (inside > 0)
    return canvas.cut_out()


def rug() -> Canvas:
    """A quarter of one, with its middle at the origin."""
    canvas = Canvas(128, 128, (0.74, 0.2, 0.2))
    x, y, navy, cream = canvas.x, canvas.y, (0.2, 0.27, 0.48), (0.95, 0.86, 0.68)
    lattice = np.abs(x % 16 - 8) + np.abs(y % 16 - 8)
    canvas.cover((0.9, 0.42, 0.28), 1.0 * ((lattice < 2.5) | (np.abs(lattice - 8) < 0.6)))
    star = np.hypot(x, y) * (1 + 0.09 * np.cos(np.arctan2(y, x) * 8))
    for radius, color in (
        (62, _GOLD),
        (59, navy),
        (42, cream),
        (39, (0.74, 0.2, 0.2)),
        (18, _GOLD),
    ):
        canvas.cover(color, 1.0 * (star < radius))
    edge = np.maximum(x, y)
    for start, color in ((94, cream), (97, navy), (119, _GOLD), (122, (0.6, 0.15, 0.17))):
        canvas.cover(color, 1.0 * (edge > start))
    diamonds = np.abs(edge - 108) + np.abs(np.minimum(x, y) % 18 - 9)
    canvas.cover(_GOLD, 1.0 * ((np.abs(diamonds - 6) < 1.2) | (diamonds < 2)))
    canvas.shade(1 + 0.04 * canvas.noise(1.5) + 0.03 * canvas.noise(25))
    return canvas


def books() -> Canvas:
    canvas = Canvas(128, 32, (0.12, 0.08, 0.07))
    covers = ((0.75, 0.25, 0.2), (0.28, 0.5, 0.42), (0.3, 0.4, 0.66), (0.85, 0.66, 0.38))
    left = 0.0
    while left < 122:
        width, height = canvas.between(4, 8), canvas.between(20, 30)
        side = np.abs(canvas.x - left - width / 2) / width * 2
        spine = (side < 0.92) & (canvas.y < height)
        bands = np.abs(np.abs(canvas.y - height / 2) - height / 3) < 0.7
        color = mix(covers[int(canvas.between(0, 4))], _GOLD, 1.0 * bands)
        canvas.cover(color * (1 - 0.4 * side**2)[..., None], 1.0 * spine)
        left += width
    return canvas


def glow() -> Canvas:
    canvas = Canvas(64, 64, 1.0)
    distance = np.hypot(canvas.x - 32, canvas.y - 32) / 31
    canvas.alpha = ramp(distance, 1, 0) * (0.35 + 0.65 * np.exp(-distance * distance * 12))
    return canvas


def flame() -> Canvas:
    canvas = Canvas(32, 32, 1.0)
    x, y = (canvas.x - 16) / 16, (canvas.y - 11) / 16
    width = np.clip(0.62 - 0.42 * y, 0.05, 0.62)
    distance = np.hypot((x + 0.12 * np.sin(y * 4)) / width, np.where(y > 0, y / 1.25, y / 0.62))
    canvas.alpha = ramp(distance, 1, 0.3)
    return canvas


def cloud() -> Canvas:
    canvas = Canvas(128, 64, 1.0)
    x, y = (canvas.x - 64) / 62, (canvas.y - 26) / 30
    body = 1 - np.hypot(x, np.where(y > 0, y, y * 1.7))
    density = body + 0.13 * canvas.noise(20, 9) + 0.05 * canvas.noise(7, 4)
    canvas.alpha = ramp(density, 0.14, 0.55) * ramp(body, 0, 0.2)
    rim = ramp(density - np.roll(density, -9, axis=0), -0.05, 0.3)
    canvas.rgb = mix((0.5, 0.54, 0.7), (1, 1, 1), rim)
    return canvas


def moon() -> Canvas:
    canvas = Canvas(64, 64, (1, 0.99, 0.9))
    canvas.cover((0.78, 0.84, 0.9), 0.7 * ramp(canvas.noise(13) + 0.3 * canvas.noise(4), 0.2, 0.9))
    for x, y, radius in ((22, 20, 4), (42, 40, 5), (40, 17, 2.5), (20, 42, 3)):
        canvas.disc((x + 0.6, y - 0.6), radius, (1, 1, 0.96))
        canvas.disc((x, y), radius - 0.4, (0.82, 0.86, 0.89))
    canvas.alpha = ramp(np.hypot(canvas.x - 32, canvas.y - 32), 30.5, 29)
    return canvas
