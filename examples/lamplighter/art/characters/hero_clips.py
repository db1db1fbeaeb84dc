"""The lamplighter's clips. Each is a stance for each phase from 0 to 1."""

from collections.abc import Callable
from math import cos, pi, sin, tau

from mathutils import Vector

from .hero_stance import SPRINGS, Stance
from .pose import FRAME_RATE, Clip, Triple, keyed, turn
from .springs import simulate

_WALK_FRAMES, _WALK_SPEED = 32, 1.8
_RUN_FRAMES, _RUN_SPEED = 28, 5.5
# The phase at which the left foot lands. The gaits share it, so that they blend.
_FOOTFALL = 0.25
_AT_EASE = Stance()


def clips() -> list[Clip]:
    walk = _clip("walk", _walk, _WALK_FRAMES, (-1.4, -_WALK_SPEED, 0), gusts=2)
    run = _clip("run", _run, _RUN_FRAMES, (-4.6, -_RUN_SPEED, -0.2), gusts=2, every=1)
    for clip in (walk, run):
        frames = max(clip.poses)
        clip.markers = [("step", round(frames * (_FOOTFALL + half))) for half in (0, 0.5)]
    swing = _clip("swing", _swing, 27, (-0.4, -1.2, 0), every=1, loops=False)
    swing.markers = [("strike", 12)]
    return [
        _clip("idle", _idle, 180, (-0.75, -0.35, 0), gusts=3, every=6),
        walk,
        run,
        _clip("jump", _jump, 24, (-0.3, -1.5, -1.2), loops=False),
        _clip("fall", _fall, 36, (-2.4, -2.2, 2.6), gusts=2),
        swing,
        _clip("hurt", _hurt, 30, (-0.6, -0.3, 0), loops=False),
        _clip("cheer", _cheer, 48, (-0.8, -0.6, 0)),
    ]


def _clip(
    name: str,
    stance: Callable[[float], Stance],
    frames: int,
    wind: Triple,
    *,
    gusts: int = 1,
    every: int = 2,
    loops: bool = True,
) -> Clip:
    steady = Vector(wind)
    across = steady.cross(Vector((1, 0, 0)))

    def wind_at(phase: float, point: Vector) -> Vector:
        """Gusts travel downwind, and so send waves along the scarf."""
        wave = tau * gusts * phase - 9 * point.dot(steady.normalized())
        sway = Vector((0.2 * steady.length * sin(wave / gusts + 1), 0, 0))
        return steady + across * (0.3 * sin(wave)) + sway

    poses = simulate(SPRINGS, lambda phase: stance(phase).pose(), wind_at, frames, loops=loops)
    return Clip(name, {frame: poses[frame] for frame in range(0, frames + 1, every)})


def _idle(phase: float) -> Stance:
    breath, sway = sin(2 * tau * phase), sin(tau * phase)
    late = sin(2 * tau * phase - 0.9)
    look = keyed(phase, (0.1, 0), (0.22, 24), (0.42, 20), (0.58, -26), (0.8, -22), (0.95, 0))[0]
    return Stance(
        shift=(0.014 * sway, 0, -0.014 + 0.007 * breath),
        hips=(0, -2 * sway, 0),
        back=(1 + 2 * late, 3 * sway, 0.2 * look),
        head=(4 - 2 * late, -0.15 * look, 0.8 * look),
        left_hand=(-0.275 - 0.008 * late, 0.06, 0.51),
        right_hand=(0.31, 0.14, 0.61 + 0.008 * late),
        pole=(24 + 2.5 * late, -60 + 5 * sway),
    )


def _planted(y: float, pitch: float) -> tuple[float, float, float]:
    """The ankle's y and z, and the pitch, of a foot at `y` that rocks on its heel or its toes."""
    pivot = Vector((0, -0.05 if pitch > 0 else 0.125, 0))
    ankle = pivot + turn(pitch) @ (Vector((0, 0, 0.08)) - pivot)
    return y + ankle.y, ankle.z, pitch


def _feet(
    phase: float, stride: float, duty: float, lands_at: float, *swing: tuple[float, ...]
) -> list[tuple[float, ...]]:
    """A foot is planted for `duty` of the cycle, in which the ground passes by `stride`."""
    feet: list[tuple[float, ...]] = []
    for x, since in ((-0.08, phase % 1), (0.08, (phase + 0.5) % 1)):
        if since <= duty:
            pitch = keyed(since / duty, (0, 20), (0.25, 0), (0.55, 0), (1, -42))[0]
            feet.append((x, *_planted(lands_at - stride * since, pitch)))
        else:
            first, last = _planted(lands_at - stride * duty, -42), _planted(lands_at, 20)
            feet.append((x, *keyed((since - duty) / (1 - duty), (0, *first), *swing, (1, *last))))
    return feet


def _walk(phase: float) -> Stance:
    phase -= _FOOTFALL
    stride = _WALK_SPEED * _WALK_FRAMES / FRAME_RATE
    swing = ((0.25, -0.17, 0.2, -55), (0.6, 0.08, 0.16, -10), (0.88, 0.2, 0.115, 24))
    left, right = _feet(phase, stride, 0.5, 0.21, *swing)
    step, side = cos(tau * phase), sin(tau * phase)
    bob, late = -cos(2 * tau * (phase - 0.04)), -cos(2 * tau * (phase - 0.14))
    return Stance(
        shift=(-0.014 * side, 0, -0.03 + 0.02 * bob),
        hips=(-3, 3 * side, -9 * step),
        back=(-2 + 2 * late, -5 * side, 17 * step),
        head=(6 - 2 * late, 3 * side, -6 * step),
        left_hand=(-0.28, 0.03 - 0.15 * step, 0.52 + 0.04 * step**2),
        right_hand=(0.31, 0.14 + 0.025 * step, 0.62 + 0.012 * late),
        pole=(29 - 2 * late, -58 + 4 * step),
        left_foot=left,
        right_foot=right,
        toes_out=4,
    )


def _run(phase: float) -> Stance:
    phase -= _FOOTFALL
    stride = _RUN_SPEED * _RUN_FRAMES / FRAME_RATE
    swing = ((0.12, -0.34, 0.25, -85), (0.32, -0.25, 0.34, -105), (0.6, 0.1, 0.26, -35))
    left, right = _feet(phase, stride, 5 / _RUN_FRAMES, 0.2, *swing, (0.84, 0.3, 0.22, 25))
    step, side = cos(tau * (phase + 0.08)), sin(tau * (phase + 0.15))
    bob, late = -cos(2 * tau * (phase - 0.08)), -cos(2 * tau * (phase - 0.18))
    return Stance(
        shift=(-0.01 * side, 0.02, -0.03 + 0.035 * bob),
        hips=(-12, 3 * side, -12 * step),
        back=(-9 + 3 * late, -5 * side, 26 * step),
        head=(16 - 3 * late, 2 * side, -11 * step),
        left_hand=(-0.26 - 0.03 * step, 0.03 - 0.19 * step, 0.59 + 0.05 * step**2 - 0.03 * step),
        right_hand=(0.33, 0.13 + 0.03 * step, 0.66 + 0.012 * late),
        pole=(40 - 3 * late, -50 + 4 * step),
        left_foot=left,
        right_foot=right,
        toes_out=2,
    )


def _jump(phase: float) -> Stance:
    """The crouch is brief, since the game leaves the ground at once."""
    drop, lean = keyed(phase, (0, -0.07, -12), (0.08, -0.09, -15), (0.36, 0.03, 6), (1, 0.02, -3))
    return Stance(
        shift=(0, 0, drop),
        hips=(lean / 2, 0, 0),
        back=(lean, *keyed(phase, (0.1, 0, 0), (0.5, 6, -12), (1, 3, -6))),
        head=keyed(phase, (0, 4, 0, 0), (0.15, -4, 0, 0), (0.45, 10, -4, 8), (1, 2, 0, 4)),
        left_hand=keyed(
            phase, (0.05, -0.27, -0.12, 0.53), (0.4, -0.36, 0.16, 0.86), (1, -0.41, 0.08, 0.8)
        ),
        right_hand=keyed(phase, (0.08, 0.31, 0.1, 0.58), (0.45, 0.37, 0.1, 0.74)),
        pole=keyed(phase, (0.1, 36, -58), (0.5, 26, -72), (1, 28, -70)),
        left_foot=keyed(
            phase,
            (0.1, *_AT_EASE.left_foot),
            (0.3, -0.08, 0.02, 0.14, -45),
            (0.65, -0.09, 0.15, 0.31, -15),
            (1, -0.1, 0.13, 0.27, -10),
        ),
        right_foot=keyed(
            phase,
            (0.1, *_AT_EASE.right_foot),
            (0.3, 0.08, -0.06, 0.13, -55),
            (1, 0.09, -0.19, 0.24, -75),
        ),
    )


def _fall(phase: float) -> Stance:
    kick, lift = sin(tau * phase), cos(tau * phase)
    return Stance(
        shift=(0, 0, 0.01),
        hips=(-4, 2 * lift, 5 * kick),
        back=(-3, -3 * lift, -7 * kick),
        head=(-4, 2 * kick, 0),
        hat_lift=0.025 + 0.008 * sin(2 * tau * phase),
        left_hand=(-0.41, 0.04 + 0.07 * kick, 0.8 + 0.06 * lift),
        right_hand=(0.39, 0.08, 0.75 - 0.02 * lift),
        pole=(30 + 3 * kick, -72),
        left_foot=(-0.12, 0.02 - 0.1 * kick, 0.18 - 0.04 * lift, -28 - 20 * kick),
        right_foot=(0.12, -0.02 + 0.1 * kick, 0.18 + 0.04 * lift, -28 + 20 * kick),
    )


def _swing(phase: float) -> Stance:
    """The twist is in the back and not in the hips, so that it shows over any other clip."""
    frame = phase * 27
    back = keyed(
        frame, (0, 0, 0, 0), (7, 5, 5, -48), (12, -9, 0, 5), (17, -7, -7, 62), (27, 0, 0, 0)
    )
    return Stance(
        shift=keyed(
            frame,
            (0, *_AT_EASE.shift),
            (7, 0.03, -0.03, -0.04),
            (14, -0.03, 0.05, -0.075),
            (27, *_AT_EASE.shift),
        ),
        hips=(0, 0, back[2] * 0.15),
        back=back,
        head=(-0.7 * back[0], -back[1], -0.6 * back[2]),
        left_hand=keyed(
            frame,
            (0, *_AT_EASE.left_hand),
            (7, -0.22, 0.22, 0.66),
            (16, -0.38, -0.1, 0.7),
            (27, *_AT_EASE.left_hand),
        ),
        right_hand=keyed(
            frame,
            (0, *_AT_EASE.right_hand),
            (7, 0.39, 0.03, 0.73),
            (12, 0.22, 0.3, 0.7),
            (17, 0.1, 0.3, 0.68),
            (27, *_AT_EASE.right_hand),
        ),
        pole=keyed(
            frame,
            (0, *_AT_EASE.pole),
            (7, 52, -140),
            (9, 66, -115),
            (12, 70, -12),
            (15, 70, 72),
            (18, 66, 88),
            (23, 48, 5),
            (27, *_AT_EASE.pole),
        ),
    )


def _hurt(phase: float) -> Stance:
    hit = keyed(phase, (0, 0), (0.13, 1), (0.35, 0.85), (0.7, -0.25), (1, 0))[0]
    late = keyed(phase, (0.03, 0), (0.22, 1), (0.45, 0.6), (0.78, -0.3), (1, 0))[0]
    shake = sin(3 * tau * phase) * sin(pi * phase)
    return Stance(
        shift=(0, -0.09 * hit, -0.012 - 0.045 * sin(pi * phase)),
        hips=(10 * hit, 0, 0),
        back=(20 * hit, 6 * hit, 10 * hit),
        head=(14 * late, 0, 12 * shake),
        hat_lift=0.06 * max(late, 0),
        left_hand=(-0.27 - 0.08 * hit, 0.05 + 0.15 * hit, 0.5 + 0.27 * max(late, 0)),
        right_hand=(0.31 + 0.06 * hit, 0.14, 0.61 + 0.1 * late),
        pole=(24 + 14 * hit, -60 - 35 * hit),
        left_foot=(-0.095, 0.02 + 0.13 * max(hit, 0), 0.08 + 0.1 * max(hit, 0), 40 * max(hit, 0)),
    )


def _cheer(phase: float) -> Stance:
    height = keyed(
        phase,
        (0, -0.05),
        (0.14, -0.11),
        (0.27, 0.03),
        (0.48, 0.24),
        (0.7, 0.02),
        (0.8, -0.08),
        (1, -0.05),
    )[0]
    air, up = max(height - 0.01, 0), 0.5 - 0.5 * cos(tau * (phase - 0.03))
    wave = sin(2 * tau * phase)
    return Stance(
        shift=(0, 0, height),
        hips=(-7 + 10 * up, 0, 0),
        back=(-8 + 16 * up, -5 * up, 6 * sin(tau * phase)),
        head=(3 + 9 * up, 6 * sin(tau * phase), 0),
        hat_lift=keyed(phase, (0.45, 0), (0.66, 0.05), (0.8, 0))[0],
        left_hand=(-0.28 - 0.1 * up + 0.02 * wave, 0.14, 0.66 + 0.27 * up),
        right_hand=(0.33 + 0.05 * up, 0.13, 0.66 + 0.24 * up),
        pole=(26 - 8 * up, -72),
        left_foot=(-0.095 - 0.25 * air, 0.02 - 0.5 * air, 0.08 + 1.45 * air, -220 * air),
        right_foot=(0.095 + 0.25 * air, -0.02 - 0.5 * air, 0.08 + 1.45 * air, -220 * air),
    )
