"""Changes to the user's scene that are undone afterwards, whatever happens."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import bpy

from .curves import animated_paths, resolves

_CUSTOM_PROPERTY = re.compile(r'(.*)\["((?:[^"\\]|\\.)*)"\]')


class Changes(ExitStack):
    """Undoes its changes on leaving, the last one first."""

    def __init__(self, context: bpy.types.Context) -> None:
        super().__init__()
        self._context = context
        self.callback(context.view_layer.update)

    def set(self, owner: bpy.types.bpy_struct, name: str, value: object) -> None:
        before = getattr(owner, name)
        if before != value:
            setattr(owner, name, value)
            self.callback(setattr, owner, name, before)

    def leave_edit_mode(self) -> None:
        """Edits reach a mesh or an armature only as its mode ends."""
        active = self._context.view_layer.objects.active
        if active and active.mode == "EDIT":
            bpy.ops.object.mode_set(mode="OBJECT")
            self.callback(bpy.ops.object.mode_set, mode="EDIT")

    def keep_frame(self) -> None:
        """Also keeps values that were changed but not keyed, which a change of frame discards."""
        for owner in _animatable():
            for path in animated_paths(owner):
                self.callback(restorer(owner, path))
        scene = self._context.scene
        self.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)


def go_to_frame(scene: bpy.types.Scene, frame: float) -> None:
    whole = math.floor(frame)
    scene.frame_set(whole, subframe=frame - whole)


def frames_per_second(scene: bpy.types.Scene) -> float:
    return float(scene.render.fps / scene.render.fps_base)


def restorer(owner: bpy.types.ID, path: str) -> Callable[[], None]:
    """A function that gives the property at `path` the value that it has now."""
    if not resolves(owner, path):
        return lambda: None
    before = _value(owner, path)

    def restore() -> None:
        if _value(owner, path) == before:
            return
        custom = _CUSTOM_PROPERTY.fullmatch(path)
        start, name = custom.groups() if custom else path.rpartition(".")[::2]
        holder = owner.path_resolve(start) if start else owner
        if custom:
            holder[bpy.utils.unescape_identifier(name)] = before
            owner.update_tag()
        else:
            setattr(holder, name, before)

    return restore


def _value(owner: bpy.types.ID, path: str) -> Any:
    value = owner.path_resolve(path)
    return tuple(value) if hasattr(value, "__len__") and not isinstance(value, str) else value


def _animatable() -> Iterator[bpy.types.ID]:
    for kind in bpy.data.bl_rna.properties:
        if kind.type == "COLLECTION":
            for owner in getattr(bpy.data, kind.identifier):
                yield owner
                if getattr(owner, "node_tree", None):
                    yield owner.node_tree
