"""One sheet of cut-out plants. Those that are painted grey take their colour from the vertices."""

import math
from collections.abc import Callable

import numpy as np

from .canvas import Canvas, Spot

_GREEN = np.array((0.52, 0.8, 0.44))


def _leaves(canvas: Canvas) -> None:
    for number in range(120):
        angle, reach = canvas.between(0, math.tau), 47 * math.sqrt(canvas.between(0, 1))
        x, y = 64 + reach * math.cos(angle), 66 + reach * math.sin(angle)
        light = 0.5 + 0.3 * number / 120 + 0.22 * y / 128
        for _ in range(4):
            color = (light, light * 0.9 + 0.1, light * 0.6 + 0.3)
            canvas.leaf((x, y), angle + canvas.between(-1.5, 1.5), (14, 7), color)


def _fir(canvas: Canvas) -> None:
    canvas.line([(32, 2), (32, 120)], 2.5, 0.6)
    for y in range(20, 124, 2):
        for side in (-1, 1):
            length = (3 + (124 - y) * 0.29) * (0.6 + 0.4 * (-y % 14) / 14)
            angle = -math.pi / 2 + side * canvas.between(0.75, 1.2)
            canvas.leaf((32, y), angle, (length, 2.5 + length / 5), canvas.between(0.75, 1))


def _lupins(canvas: Canvas) -> None:
    stems = ((15, 92, (0.98, 0.62, 0.86)), (48, 102, (0.98, 0.9, 1)), (31, 122, (0.74, 0.62, 1)))
    for x, top, color in stems:
        canvas.line([(32 + (x - 32) / 3, 3), (x, top - 50), (x, top - 4)], 2, _GREEN * 0.7)
        for y in range(top - 52, top - 3, 4):
            for angle in (0.1, 3.0, canvas.between(-2, -1)):
                size = 4 + (top - y) * 0.12
                canvas.leaf((x, y), angle, (size, 5), np.array(color) * canvas.between(0.85, 1.1))
    for _ in range(9):
        centre = canvas.between(17, 47), canvas.between(10, 40)
        green = _GREEN * canvas.between(0.6, 1)
        for finger in range(7):
            canvas.leaf(centre, finger * 0.65 - 0.4, (14, 4), green)


def _tuft(canvas: Canvas) -> None:
    for number in range(34):
        lean = canvas.between(-1, 1)
        size = canvas.between(30, 58) * (1 - 0.35 * abs(lean)), 4
        color = np.array((0.66, 0.88, 0.46)) * (0.65 + number / 85)
        canvas.leaf((32 + lean * 13, 1), math.pi / 2 - lean * 0.45, size, color)


def _fern(canvas: Canvas) -> None:
    for step in range(14):
        length = 25 * math.sin((step + 2.5) / 17 * math.pi) + 2
        for angle in (0.45, math.pi - 0.45):
            canvas.leaf((32, 4 + step * 4), angle, (length, 4.4), _GREEN * (0.8 + step / 36))
    canvas.line([(32, 2), (32, 60)], 1.6, _GREEN)


def _flower(canvas: Canvas, centre: Spot, size: float, color: tuple[float, ...]) -> None:
    for petal in range(7):
        canvas.leaf(centre, petal * math.tau / 7, (size, size * 0.7), np.array(color) * 1.08)
    canvas.disc(centre, size * 0.26, (1, 0.8, 0.25))


def _flowers(canvas: Canvas, color: tuple[float, ...]) -> None:
    for _ in range(26):
        lean = canvas.between(-1, 1)
        size = canvas.between(18, 32), 6
        canvas.leaf(
            (32 + lean * 9, 1), 1.57 - lean * 0.8, size, _GREEN * canvas.between(0.55, 0.95)
        )
    for head in ((10, 32), (19, 49), (33, 54), (47, 47), (54, 30), (26, 33), (41, 30)):
        canvas.line([(32, 3), head], 1.5, _GREEN * 0.75)
    for head in ((10, 32), (19, 49), (33, 54), (47, 47), (54, 30), (26, 33), (41, 30)):
        _flower(canvas, head, canvas.between(6, 8), color)


def _ivy(canvas: Canvas) -> None:
    for number in range(75):
        y = 56 - 44 * canvas.between(0, 1) ** 1.5
        centre = 32 + canvas.between(-1, 1) * y * 0.41, y
        for angle in (-0.5, -2.6, -1.57):
            canvas.leaf(centre, angle, (7, 5), _GREEN * (0.5 + number / 130))


def _roses(canvas: Canvas) -> None:
    for number in range(70):
        angle, reach = canvas.between(0, math.tau), 21 * math.sqrt(canvas.between(0, 1))
        centre = 32 + reach * math.cos(angle), 32 + reach * math.sin(angle)
        canvas.leaf(centre, angle, (9, 5), _GREEN * (0.45 + number / 170))
    for x, y in ((18, 40), (34, 48), (47, 36), (31, 30), (20, 20), (41, 17)):
        for radius, light in ((5.2, 0.8), (3.8, 1.05), (2.2, 0.75), (1.1, 1.1)):
            canvas.disc((x, y - radius / 5), radius, np.array((1, 0.48, 0.56)) * light)


def _lily(canvas: Canvas) -> None:
    for x, y, radius in ((22, 24, 18), (47, 44, 13), (18, 53, 8)):
        angle = np.arctan2(canvas.y - y, canvas.x - x)
        pad = (np.hypot(canvas.x - x, canvas.y - y) < radius) & (np.abs(angle + 0.8) > 0.2)
        canvas.cover(_GREEN * (1 + 0.07 * np.cos(angle * 11))[..., None], 1.0 * pad)
    _flower(canvas, (27, 30), 12, (1, 0.85, 0.92))


def _reeds(canvas: Canvas) -> None:
    for _ in range(15):
        lean = canvas.between(-1, 1)
        size = canvas.between(32, 55), 3
        canvas.leaf((32 + lean * 9, 1), 1.57 - lean * 0.35, size, _GREEN * canvas.between(0.7, 1.1))
    for x, y in ((21, 52), (33, 60), (44, 55)):
        canvas.line([(32, 2), (x, y - 9)], 1.4, _GREEN)
        canvas.line([(x, y - 9), (x, y)], 3.6, (0.66, 0.44, 0.3))


_PLANTS: dict[str, tuple[Callable[[Canvas], None], int, int, int, int]] = {
    "leaves": (_leaves, 0, 128, 128, 128),
    "fir": (_fir, 128, 128, 64, 128),
    "lupins": (_lupins, 192, 128, 64, 128),
    "tuft": (_tuft, 0, 64, 64, 64),
    "fern": (_fern, 64, 64, 64, 64),
    "daisies": (lambda canvas: _flowers(canvas, (1, 1, 0.97)), 128, 64, 64, 64),
    "poppies": (lambda canvas: _flowers(canvas, (1, 0.55, 0.3)), 192, 64, 64, 64),
    "ivy": (_ivy, 0, 0, 64, 64),
    "roses": (_roses, 64, 0, 64, 64),
    "lily": (_lily, 128, 0, 64, 64),
    "reeds": (_reeds, 192, 0, 64, 64),
}


def region(plant: str) -> tuple[float, float, float, float]:
    """Its left, bottom, right and top texture coordinates, a little inside its neighbours'."""
    _, x, y, width, height = _PLANTS[plant]
    return (x + 1) / 256, (y + 2) / 256, (x + width - 1) / 256, (y + height - 2) / 256


def plants() -> Canvas:
    sheet = Canvas(256, 256)
    for paint, x, y, width, height in _PLANTS.values():
        canvas = Canvas(width, height)
        paint(canvas)
        sheet.paste(canvas.cut_out(), x, y)
    return sheet
