"""The F-curves of actions, with or without the slots of Blender 4.4."""

from collections.abc import Iterator
from typing import TypeAlias

import bpy

Slot: TypeAlias = "bpy.types.ActionSlot | None"


def by_slot(action: bpy.types.Action) -> list[tuple[Slot, list[bpy.types.FCurve]]]:
    """Before slots, an action is one group of curves, whose slot is `None`."""
    if bpy.app.version < (4, 4):
        return [(None, list(action.fcurves))]
    strips = [strip for layer in action.layers for strip in layer.strips]
    return [(bag.slot, list(bag.fcurves)) for strip in strips for bag in strip.channelbags]


def actions_of(owner: bpy.types.ID) -> Iterator[tuple[bpy.types.Action, Slot]]:
    """Its active action, and those of its NLA strips."""
    data = getattr(owner, "animation_data", None)
    if data is None:
        return
    for user in (data, *(strip for track in data.nla_tracks for strip in track.strips)):
        if user.action:
            yield user.action, getattr(user, "action_slot", None)


def animated_paths(owner: bpy.types.ID) -> set[str]:
    """The properties that its actions set when the frame changes."""
    return {
        curve.data_path
        for action, used in actions_of(owner)
        for slot, curves in by_slot(action)
        if slot == used
        for curve in curves
    }


def resolves(owner: bpy.types.ID, path: str) -> bool:
    try:
        owner.path_resolve(path)
    except ValueError:
        return False
    return True
