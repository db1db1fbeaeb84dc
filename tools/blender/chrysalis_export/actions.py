"""Finds the actions of armatures, and plays one at a time."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import bpy

from .changes import Changes, restorer
from .curves import Slot, actions_of, by_slot, resolves

_BONE = "pose.bones["
_AT_REST = {
    "location": (0, 0, 0),
    "rotation_quaternion": (1, 0, 0, 0),
    "rotation_euler": (0, 0, 0),
    "rotation_axis_angle": (0, 0, 1, 0),
    "scale": (1, 1, 1),
}


@dataclass
class Binding:
    """The part of an action that moves one object."""

    owner: bpy.types.Object
    slot: Slot
    curves: list[bpy.types.FCurve]


@dataclass
class Take:
    """An action, and what it moves."""

    action: bpy.types.Action
    bindings: list[Binding]

    def frames(self) -> list[float]:
        """Its ends, every whole frame, and every key."""
        start, end = self.action.frame_range
        frames = {start, end, *range(math.ceil(start), math.floor(end) + 1)}
        for binding in self.bindings:
            frames.update(key.co.x for curve in binding.curves for key in curve.keyframe_points)
        # Keys that came from times in seconds are a hair off their frames.
        return sorted({round(frame, 4) for frame in frames if start <= frame <= end})


def find_takes(scene: bpy.types.Scene, armatures: Sequence[bpy.types.Object]) -> list[Take]:
    takes = []
    for action in bpy.data.actions:
        slots = by_slot(action)
        bindings = [own for armature in armatures if (own := _bind(armature, action, slots))]
        if not bindings:
            continue
        # Other slots may move other objects, such as the target of a constraint.
        for slot, curves in slots:
            owner = (
                slot and slot.target_id_type == "OBJECT" and scene.objects.get(slot.name_display)
            )
            if owner and owner not in armatures and all(own.slot != slot for own in bindings):
                bindings.append(Binding(owner, slot, curves))
        takes.append(Take(action, bindings))
    return takes


class Player:
    """Plays takes so that none depends on the one before it, or on the NLA."""

    def __init__(self, takes: Sequence[Take], changes: Changes) -> None:
        bindings = [binding for take in takes for binding in take.bindings]
        paths = {(own.owner, curve.data_path) for own in bindings for curve in own.curves}
        self._paths = [(owner, path) for owner, path in paths if resolves(owner, path)]
        self._restorers = [restorer(owner, path) for owner, path in self._paths]
        for restore in self._restorers:
            changes.callback(restore)
        changes.keep_frame()
        for owner in {binding.owner for binding in bindings}:
            if owner.animation_data is None:
                owner.animation_data_create()
                changes.callback(owner.animation_data_clear)
            data = owner.animation_data
            changes.set(data, "use_tweak_mode", False)
            changes.set(data, "use_nla", False)
            changes.set(data, "action_influence", 1.0)
            changes.set(data, "action_blend_type", "REPLACE")
            changes.set(data, "action_extrapolation", "HOLD")
            if hasattr(data, "last_slot_identifier"):
                changes.callback(setattr, data, "last_slot_identifier", data.last_slot_identifier)
            changes.callback(_assign, owner, data.action, getattr(data, "action_slot", None))
            data.action = None

    @contextmanager
    def playing(self, take: Take) -> Iterator[None]:
        """A bone's channels that only other takes key are at rest."""
        for restore in self._restorers:
            restore()
        for owner, path in self._paths:
            bone, _, channel = path.rpartition(".")
            if path.startswith(_BONE) and channel in _AT_REST:
                setattr(owner.path_resolve(bone), channel, _AT_REST[channel])
        for binding in take.bindings:
            _assign(binding.owner, take.action, binding.slot)
        yield
        for binding in take.bindings:
            binding.owner.animation_data.action = None


def _assign(owner: bpy.types.Object, action: bpy.types.Action | None, slot: Slot) -> None:
    owner.animation_data.action = action
    if action and hasattr(owner.animation_data, "action_slot"):
        owner.animation_data.action_slot = slot


def _bind(
    armature: bpy.types.Object,
    action: bpy.types.Action,
    slots: list[tuple[Slot, list[bpy.types.FCurve]]],
) -> Binding | None:
    """Prefers a slot that the armature uses, then one with its name, then the best fit."""
    used = [slot for own, slot in actions_of(armature) if own == action]

    def fitness(binding: Binding) -> tuple[bool, bool, int]:
        paths = (curve.data_path for curve in binding.curves)
        return (
            binding.slot in used,
            binding.slot is not None and binding.slot.name_display == armature.name,
            sum(path.startswith(_BONE) and resolves(armature, path) for path in paths),
        )

    bindings = [
        Binding(armature, slot, curves)
        for slot, curves in slots
        if curves and (slot is None or slot.target_id_type in ("OBJECT", "UNSPECIFIED"))
    ]
    best = max(bindings, key=fitness, default=None)
    return best if best and any(fitness(best)) else None
