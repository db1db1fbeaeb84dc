"""The lamplighter's colours, with the folds and shadows painted in."""

import numpy as np

from .paint import Canvas, Spots, near, oval, ramp, repeat

_CREAM = "#fff0cf"
_GOLD = "#ffc94d"
_TEAL = "#2f9ea6"
_RED = "#ee3a32"
_FELT = "#ffb83e"
_LEATHER = "#9a5730"
_INK = "#2c1826"


def face(at: Spots) -> Canvas:
    front, side = at.y > 0.05, np.abs(at.x)
    canvas = Canvas(at.u, "#ffd9b5").shade(0.4 * ramp(at.z, 0.99, 1.07))
    canvas.fill("#ff8f7c", front * 0.7 * ramp(oval(side - 0.108, at.z - 0.9, 0.04, 0.028), 1, 0.3))
    eye = oval(side - 0.068, at.z - 0.955, 0.025, 0.036)
    canvas.fill("#fffaf0", front & (oval(side - 0.072, at.z - 0.955, 0.031, 0.037) < 1))
    canvas.fill(_INK, front & (eye < 1))
    canvas.fill("#b8702c", front * (eye < 0.8) * ramp(at.z, 0.95, 0.925))
    lid = oval(side - 0.072, at.z - 0.955, 0.033, 0.039)
    canvas.fill(_INK, front & near(lid, 1, 0.09) & (at.z > 0.962))
    glint = oval(at.x - np.sign(at.x) * 0.068 - 0.008, at.z - 0.969, 0.009, 0.01)
    canvas.fill("#ffffff", front & (glint < 1))
    canvas.fill("#8e3430", front & near(at.z, 0.872 + 13 * at.x**2, 0.004) & (side < 0.032))
    return canvas.shade(0.35 * ramp(at.z, 0.85, 0.81)).fill("#5c2a1e", at.y < -0.03)


def nose(at: Spots) -> Canvas:
    return Canvas(at.u, "#ffb99a")


def hair(at: Spots) -> Canvas:
    canvas = Canvas(at.u, "#a34c28").fill("#d9793a", ramp(np.abs(repeat(at.u, 10)), 0.15, 0.5))
    return canvas.shade(0.6 * ramp(at.v, 0.6, 1) + 0.8 * ramp(at.v, 0.3, 0.15))


def brim(at: Spots) -> Canvas:
    canvas = Canvas(at.u, _FELT).mottle(at, 0.06)
    canvas.shade(0.1 * (1 + np.sin(at.u * 14 * np.pi)) * ramp(at.v, 0.6, 0.9))
    canvas.fill("#b8653a", at.v < 0.49).shade(0.5 * ramp(at.v, 0.4, 0) + 0.5 * ramp(at.v, 0.8, 1))
    canvas.fill("#ffe6a0", near(at.v, 0.545, 0.055))
    return canvas.fill("#8d4c26", near(at.v, 0.665, 0.012) & near(repeat(at.u, 30), 0, 0.27))


def crown(at: Spots) -> Canvas:
    canvas = Canvas(at.u, _FELT).fill("#ffd873", 0.6 * ramp(at.v, 0.3, 1)).mottle(at, 0.06)
    crease = repeat(at.v + 0.03 * np.sin(at.u * 4 * np.pi), 6)
    canvas.shade(0.25 * ramp(crease, 0, 0.5) * (at.v > 0.4) + 0.3 * ramp(at.v, 0.26, 0.15))
    across, up = (at.u - 0.83) / 0.075 + (at.v - 0.32) * 2, (at.v - 0.32) / 0.085
    patch = np.maximum(np.abs(across), np.abs(up + across * 0.15))
    canvas.fill("#d2603a", patch < 1)
    canvas.fill(_CREAM, near(patch, 0.95, 0.13) & near(repeat(np.add(across, up), 1.6), 0, 0.17))
    canvas.fill("#23727f", at.v < 0.17).fill(_TEAL, near(at.v, 0.115, 0.035))
    buckle = np.maximum(np.abs(at.x) / 0.04, np.abs(at.v - 0.11) / 0.062)
    return canvas.fill(_GOLD, (at.y > 0) & near(buckle, 0.8, 0.2))


def star(at: Spots) -> Canvas:
    return Canvas(at.u, "#fff6c4").fill(_GOLD, ramp(np.abs(at.v - 0.5), 0.4, 0))


def coat(at: Spots) -> Canvas:
    hem = float(at.v[np.hypot(at.x, at.y).mean(axis=1).argmax(), 0])
    up, front = at.v - hem, at.y > 0
    canvas = Canvas(at.u, _TEAL).fill("#52c2bc", 0.6 * ramp(at.z, 0.5, 0.72)).mottle(at, 0.04)
    canvas.fill("#1f6478", up < 0.125)
    diamonds = np.abs(repeat(at.u, 16)) / 0.3 + np.abs(up - 0.078) / 0.032
    canvas.fill(_GOLD, (diamonds < 1) | near(up, 0.13, 0.007)).fill(_CREAM, up < 0.03)
    canvas.shade(0.3 * ramp(np.abs(repeat(at.u, 8)), 0.3, 0) * ramp(at.z, 0.58, 0.42))
    canvas.fill("#174a5e", near(at.x, 0, 0.005) & (front | (at.z < 0.5)))
    for height in (0.47, 0.635, 0.69):
        canvas.fill(_GOLD, front & (oval(np.abs(at.x) - 0.04, at.z - height, 0.014, 0.014) < 1))
    canvas.shade(0.3 * ramp(np.abs(at.z - 0.565), 0.05, 0.02))
    canvas.fill("#6b3a26", near(at.z, 0.565, 0.022))
    buckle = np.maximum(np.abs(at.x) / 0.034, np.abs(at.z - 0.565) / 0.028)
    canvas.fill(_GOLD, front & near(buckle, 0.8, 0.2))
    canvas.fill(_GOLD, ~front & (oval(np.abs(at.x) - 0.055, at.z - 0.565, 0.013, 0.013) < 1))
    canvas.fill(_LEATHER, near(at.z, 0.68 + 0.8 * at.x, 0.017) & (at.z > 0.54))
    return canvas.shade(0.55 * ramp(at.z, 0.7, 0.77)).fill("#3a2038", up < -0.01)


def satchel(at: Spots) -> Canvas:
    flap = 0.465 + 5 * at.y**2
    canvas = Canvas(at.u, _LEATHER).shade(0.6 * ramp(at.z - flap, -0.04, 0))
    canvas.fill("#c47c42", at.z > flap).mottle(at, 0.05)
    return canvas.fill(_GOLD, oval(at.y, at.z - 0.478, 0.015, 0.015) < 1)


def wrap(at: Spots) -> Canvas:
    fold = repeat(at.v + 0.07 * np.sin(at.u * 2 * np.pi + 1), 3.5)
    canvas = Canvas(at.u, _RED).fill("#ff7350", 0.6 * ramp(fold, 0, -0.4))
    return canvas.shade(0.4 * ramp(fold, 0.2, 0.5) + 0.4 * ramp(at.v, 0.3, 0))


def scarf(at: Spots) -> Canvas:
    canvas = Canvas(at.u, _RED).fill("#ff5f42", 0.6 * ramp(at.v, 0.2, 0.8))
    canvas.fill(_CREAM, near(at.v, 0.84, 0.028) | near(at.v, 0.745, 0.018))
    return canvas.shade(0.4 * ramp(at.v, 0.22, 0)).mottle(at, 0.04)


def sleeve(at: Spots) -> Canvas:
    canvas = Canvas(at.u, "#3fb0b0").mottle(at, 0.04).shade(0.4 * ramp(at.v, 0.25, 0))
    canvas.shade(0.25 * ramp(np.abs(at.v - 0.46 + 0.03 * np.sin(at.u * 4 * np.pi)), 0.04, 0))
    canvas.fill("#1f6478", at.v > 0.62).fill(_GOLD, near(at.v, 0.62, 0.012))
    return canvas.fill(_CREAM, at.v > 0.72).fill("#3a2038", ramp(at.v, 0.84, 0.9))


def mitten(at: Spots) -> Canvas:
    return Canvas(at.u, _RED).fill("#ff7350", ramp(at.v, 0.4, 1))


def stocking(at: Spots) -> Canvas:
    canvas = Canvas(at.u, _CREAM).fill(_RED, repeat(at.z, 16) > 0.05)
    return canvas.shade(0.7 * ramp(at.z, 0.29, 0.42))


def boot(at: Spots) -> Canvas:
    canvas = Canvas(at.u, "#80452a").fill("#b86e3a", ramp(at.y, 0.04, 0.13) * ramp(at.z, 0.03, 0.1))
    canvas.shade(0.5 * ramp(at.z, 0.11, 0.15)).fill("#cf8c4c", at.z > 0.15)
    return canvas.fill("#4a2a22", at.z < 0.016).mottle(at, 0.05)


def pole(at: Spots) -> Canvas:
    canvas = Canvas(at.u, "#b47a45").mottle(at, 0.1)
    canvas.fill("#6b3a26", near(at.z, 0.53, 0.1) & (repeat(at.z, 30) > 0))
    return canvas.fill(_GOLD, (at.z > 1) | (at.z < 0.38))


def brass(at: Spots) -> Canvas:
    return Canvas(at.u, "#6b4426").fill(_GOLD, ramp(np.abs(at.v - 0.4), 0.12, 0))


def glass(at: Spots) -> Canvas:
    pane = repeat(at.u, 6)
    canvas = Canvas(at.u, "#ffa332").fill(
        "#ffe58a", ramp(oval(pane, at.v - 0.45, 0.6, 0.7), 1, 0.3)
    )
    canvas.fill("#fffdf0", ramp(oval(pane, at.v - 0.42, 0.32, 0.42), 1, 0.4))
    return canvas.fill("#6e3a1a", (np.abs(pane) > 0.43) | (np.abs(at.v - 0.5) > 0.46))
