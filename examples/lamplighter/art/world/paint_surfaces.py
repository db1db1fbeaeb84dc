"""Textures that tile. They are bright, as the light in the vertices can only darken them."""

import math

import numpy as np

from .canvas import Canvas, Field, mix, ramp


def _stones(canvas: Canvas, depth: Field, which: Field, bevel: float, joint: Field) -> None:
    """Paints stones, given each sample's distance into its stone and that stone's number."""
    tones = np.array(
        [(0.86, 0.82, 0.76), (0.76, 0.75, 0.75), (0.9, 0.83, 0.72), (0.72, 0.72, 0.7)] * 64
    ) * canvas.random.uniform(0.88, 1.06, (256, 1))
    canvas.rgb = canvas.random.permutation(tones)[which.astype(int) % 256]
    depth = depth + 0.3 * canvas.noise(5)
    height = ramp(depth, 0, bevel) * bevel + 0.5 * ramp(canvas.noise(13), -0.1, 0.3)
    rise, run = np.gradient(height)
    canvas.shade(1 + 0.34 * rise + 0.12 * run)
    canvas.shade(0.84 + 0.16 * ramp(depth, 0, bevel * 2.2))
    canvas.shade(1 + 0.035 * np.round(canvas.noise(14, 7)) + 0.015 * canvas.noise(2))
    canvas.cover(joint, ramp(depth, 1.5, 0.4))


def cobbles() -> Canvas:
    canvas = Canvas(256, 256, 1.0)
    distances = []
    for row in range(8):
        for column in range(7):
            x = (column + row % 2 / 2 + canvas.between(-0.33, 0.33)) * 256 / 7
            y = (row + canvas.between(-0.3, 0.3)) * 32
            across, up = (canvas.x - x + 128) % 256 - 128, (canvas.y - y + 128) % 256 - 128
            distances.append(np.hypot(across, up).astype(np.float32))
    stack = np.array(distances)
    nearest = np.sort(stack, axis=0)[:5]
    # A smooth minimum over the neighbours rounds the corners.
    depth = -2.2 * np.log(np.exp(-(nearest[1:] - nearest[0]) / 4.4).sum(axis=0))
    joint = mix((0.4, 0.37, 0.37), (0.36, 0.5, 0.3), ramp(canvas.noise(30), -0.3, 0.6))
    _stones(canvas, depth, stack.argmin(axis=0), 4.5, joint)
    return canvas


def masonry() -> Canvas:
    canvas = Canvas(128, 128, 1.0)
    x, y = (canvas.x + 0.6 * canvas.noise(20)) % 128, (canvas.y + 0.7 * canvas.noise(24)) % 128
    depth, which = np.zeros_like(x), np.zeros_like(x)
    courses = ((0, 28, 3), (28, 50, 4), (50, 80, 3), (80, 102, 3), (102, 128, 4))
    for number, (low, high, count) in enumerate(courses):
        along = (x / 128 + number * 0.37) % 1
        along = (along + 0.035 * np.sin(along * math.tau + number * 2)) % 1 * count
        across = (0.5 - np.abs(along % 1 - 0.5)) * 128 / count
        up = np.maximum(np.minimum(y - low, high - y), 0)
        inside = (y >= low) & (y < high)
        depth[inside] = (-1.5 * np.log(np.exp(-across / 1.5) + np.exp(-up / 1.5)))[inside] + 0.3
        which[inside] = (number * 5 + np.floor(along))[inside]
    _stones(canvas, depth, which, 3.2, np.array((0.42, 0.41, 0.43)))
    canvas.cover((0.5, 0.62, 0.4), 0.4 * ramp(canvas.noise(22) + 0.5 * canvas.noise(3), 1, 1.8))
    return canvas


def plaster() -> Canvas:
    canvas = Canvas(64, 64, (0.92, 0.9, 0.85))
    canvas.shade(1 + 0.025 * np.round(canvas.noise(14, 8)) + 0.015 * canvas.noise(2))
    canvas.shade(1 - 0.08 * ramp(canvas.noise(6) + canvas.noise(20), 1.6, 2))
    return canvas


def grass() -> Canvas:
    canvas = Canvas(128, 128, (0.4, 0.6, 0.33))
    patches = ramp(canvas.noise(30), -1.5, 1.5)
    for _ in range(800):
        x, y = canvas.anywhere()
        light = 0.55 * patches[int(y * 2), int(x * 2)] + canvas.between(0, 0.45)
        color = (0.38 + 0.36 * light, 0.6 + 0.29 * light, 0.35 + 0.13 * light)
        for lean in (-0.5, 0, 0.5):
            angle = 1.57 + lean + canvas.between(-0.3, 0.3)
            canvas.leaf((x, y), angle, (canvas.between(5, 10), 1.8), color, 0.75)
    return canvas


def hedge() -> Canvas:
    canvas = Canvas(128, 128, (0.36, 0.42, 0.48))
    for number in range(330):
        centre, light = canvas.anywhere(), 0.5 + 0.5 * number / 330
        for _ in range(4):
            color = np.array((light, light * 0.9 + 0.1, light * 0.6 + 0.25))
            canvas.leaf(centre, canvas.between(-3.6, 0.5), (canvas.between(7, 11), 5), color)
    return canvas


def wood() -> Canvas:
    """Four planks, with their grain along v."""
    canvas = Canvas(128, 128, (0.88, 0.7, 0.5))
    plank = (canvas.x // 32).astype(int)
    grain = canvas.noise(9, 70) + plank * 3.1
    canvas.shade(np.array((1, 0.88, 0.96, 0.83))[plank] + 0.035 * canvas.noise(1.5, 30))
    canvas.shade(1 - 0.14 * ramp(np.sin(grain * 5), 0.5, 1))
    end = (canvas.y + plank * 77) % 128
    for gap in (np.minimum(canvas.x % 32, 32 - canvas.x % 32), np.minimum(end, 128 - end) * 1.5):
        canvas.shade(0.45 + 0.45 * ramp(gap, 0.3, 1.4) + 0.1 * ramp(gap, 1, 6))
    canvas.shade(1 - 0.5 * (np.hypot(np.abs(canvas.x % 32 - 16) - 8, end - 5) < 1.2))
    return canvas


def bark() -> Canvas:
    canvas = Canvas(64, 64, (0.78, 0.64, 0.54))
    ridges = canvas.noise(3.5, 18)
    canvas.shade(0.55 + 0.45 * ramp(np.abs(ridges), 0, 0.5) + 0.07 * np.roll(ridges, 2, axis=1))
    canvas.cover((0.5, 0.66, 0.42), 0.5 * ramp(canvas.noise(9, 14), 0.8, 1.6))
    return canvas


def shingles() -> Canvas:
    canvas = Canvas(128, 128, (0.3, 0.3, 0.4))
    for row in range(-1, 7):
        tones = np.random.default_rng(row % 6).uniform(0, 1, (6, 2))
        along = (canvas.x / 128 * 6 + row % 2 / 2) % 6
        tone, drop = np.moveaxis(tones[along.astype(int)], -1, 0)
        side = np.abs(along % 1 - 0.5) * 2
        above = canvas.y - (row * 128 / 6 + 8 * side**3 + 3 * drop)
        canvas.shade(1 - 0.5 * ramp(above, -6, 0))
        color = mix((0.66, 0.7, 0.8), (0.95, 0.92, 0.9), tone)
        light = (1 + 0.2 * ramp(above, 3, 0)) * (1 - 0.45 * ramp(side, 0.85, 1))
        canvas.cover(color * light[..., None], 1.0 * (above > 0))
    canvas.shade(1 + 0.03 * canvas.noise(2, 9))
    return canvas


def water() -> Canvas:
    canvas = Canvas(64, 64, 1.0)
    canvas.rgb = mix((0.2, 0.48, 0.68), (0.36, 0.7, 0.86), ramp(canvas.noise(14, 9), -1.5, 1.8))
    return canvas


def glints() -> Canvas:
    canvas = Canvas(64, 64, 1.0)
    threads = ramp(np.abs(canvas.noise(13, 9)), 0.3, 0)
    canvas.shade(threads * (0.2 + 0.8 * ramp(canvas.noise(14), -0.8, 1.4)))
    return canvas


def streaks() -> Canvas:
    canvas = Canvas(64, 64, 1.0)
    canvas.shade(0.1 + 0.9 * ramp(canvas.noise(3, 26) + 0.4 * canvas.noise(2, 4), -0.2, 1.8))
    return canvas
