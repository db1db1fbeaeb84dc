"""Follows links in a shader's node tree, through reroutes, muted nodes and groups."""

from __future__ import annotations

from dataclasses import dataclass

import bpy
import numpy as np

from .arrays import Floats
from .color import LUMINANCE


@dataclass(frozen=True)
class Socket:
    """An input or an output, with the group nodes that it is inside of."""

    socket: bpy.types.NodeSocket
    groups: tuple[bpy.types.Node, ...] = ()

    @property
    def node(self) -> bpy.types.Node:
        return self.socket.node

    @property
    def kind(self) -> str:
        """The type of the node that gives the value, or nothing for an input that has its own."""
        return str(self.node.type) if self.socket.is_output else ""

    def input(self, key: str | int) -> Socket:
        """What feeds an input of the same node. Inputs that its mode hides do not count."""
        inputs = [own for own in self.node.inputs if own.enabled]
        found = inputs[key] if isinstance(key, int) else next(s for s in inputs if s.name == key)
        return Socket(found, self.groups).source()

    def linked_inputs(self) -> list[Socket]:
        inputs = (own for own in self.node.inputs if own.enabled and own.is_linked)
        return [Socket(own, self.groups).source() for own in inputs]

    def source(self) -> Socket:
        """The output that feeds this input, or else the input that holds its value."""
        links = [link for link in self.socket.links if link.is_valid and not link.is_muted]
        if not links:
            return self
        node, output = links[0].from_node, links[0].from_socket
        if node.mute:
            through = [own.from_socket for own in node.internal_links if own.to_socket == output]
            return Socket(through[0], self.groups).source() if through else self
        if node.type == "REROUTE":
            return Socket(node.inputs[0], self.groups).source()
        if node.type == "GROUP" and node.node_tree:
            for end in node.node_tree.nodes:
                if end.type == "GROUP_OUTPUT" and end.is_active_output:
                    return _matching(end, output, (*self.groups, node)) or self
        if node.type == "GROUP_INPUT" and self.groups:
            return _matching(self.groups[-1], output, self.groups[:-1]) or self
        return Socket(output, self.groups)

    def constant(self) -> Floats | None:
        """Its value as three numbers, if that is the same everywhere."""
        if self.kind not in ("", "RGB", "VALUE"):
            return None
        value = np.array(getattr(self.socket, "default_value", 0), dtype=np.float64)
        return np.resize(value, 3)

    def number(self) -> float | None:
        value = self.constant()
        return None if value is None else round(float(value @ LUMINANCE), 7)


def surface_of(tree: bpy.types.NodeTree) -> Socket | None:
    """What feeds the output of a material or a world."""
    output = tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES")
    source = Socket(output.inputs["Surface"]).source() if output else None
    return source if source and source.kind else None


def node_tree(owner: bpy.types.Material | bpy.types.World) -> bpy.types.NodeTree | None:
    """From Blender 5.0 on, nodes cannot be switched off."""
    return owner.node_tree if bpy.app.version >= (5, 0) or owner.use_nodes else None


def _matching(
    node: bpy.types.Node, output: bpy.types.NodeSocket, groups: tuple[bpy.types.Node, ...]
) -> Socket | None:
    inputs = (own for own in node.inputs if own.identifier == output.identifier)
    return next((Socket(own, groups).source() for own in inputs), None)
