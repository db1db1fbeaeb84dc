"""Follow-through: bones whose tips trail behind a motion, under gravity and in the wind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, radians

from mathutils import Vector

from .pose import FRAME_RATE, Pose, Triple

_STEPS_A_FRAME = 2
_STEP = 1 / (FRAME_RATE * _STEPS_A_FRAME)
# Long enough for a loop to repeat itself exactly.
_SETTLING_FRAMES = 4 * FRAME_RATE


@dataclass
class Spring:
    """Its rates are for a unit of mass."""

    bone: str
    tip: Triple
    stiffness: float
    damping: float
    gravity: float = 0
    drag: float = 0
    limit: float = 180
    """In degrees from where the motion puts it."""
    keep_clear: Callable[[Pose, Vector], Vector] | None = None


def simulate(
    springs: Sequence[Spring],
    pose_at: Callable[[float], Pose],
    wind_at: Callable[[float, Vector], Vector],
    frames: int,
    *,
    loops: bool,
) -> list[Pose]:
    """A pose for each frame, and for the end. The functions take a phase from 0 to 1."""
    steps = frames * _STEPS_A_FRAME
    states: dict[str, tuple[Vector, Vector, Vector]] = {}
    poses = []
    for step in range(-ceil(_SETTLING_FRAMES / frames) * steps, steps + 1):
        phase = step % steps / steps if loops else max(step, 0) / steps
        pose = pose_at(phase)
        for spring in springs:
            matrix = pose.matrix(spring.bone)
            root, goal = matrix.translation, pose.carried(spring.bone, spring.tip)
            tip, velocity, last_goal = states.get(spring.bone, (goal, Vector(), goal))
            force = (goal - tip) * spring.stiffness + Vector((0, 0, -spring.gravity))
            force += ((goal - last_goal) / _STEP - velocity) * spring.damping
            force += (wind_at(phase, tip) - velocity) * spring.drag
            moved = tip + (velocity + force * _STEP) * _STEP
            if spring.keep_clear:
                moved = spring.keep_clear(pose, moved)
            swing = (goal - root).rotation_difference(moved - root)
            swing.angle = min(swing.angle, radians(spring.limit))
            moved = root + swing @ (goal - root)
            states[spring.bone] = (moved, (moved - tip) / _STEP, goal)
            pose.orient(spring.bone, swing @ matrix.to_quaternion())
        if step >= 0 and step % _STEPS_A_FRAME == 0:
            poses.append(pose)
    return [*poses[:-1], poses[0]] if loops else poses
