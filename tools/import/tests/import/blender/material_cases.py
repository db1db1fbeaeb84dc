"""Materials and textures."""

import bpy
from build import add, assign, connect, feed, image, material, node, square
from record import export

CORNERS = [(1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 0), (1, 1, 0, 1)]


def case_materials(out):
    corners = image("corners.png", 2, CORNERS)
    made = [
        material(
            "flat", Base_Color=(0.5, 0, 1, 1), Emission_Color=(0, 0.25, 0, 1), Emission_Strength=2
        ),
        material("glass", Alpha=0.25),
    ]

    def new(name):
        made.append(material(name))
        return made[-1]

    own = assign(new("tiled"), use_backface_culling=True)
    uv = node(own, "TexCoord").outputs["UV"]
    mapping = node(own, "Mapping", {0: uv, 1: (0.5, 0, 0), 3: (2, 3, 1)})
    texture = node(own, "TexImage", {0: mapping.outputs[0]}, image=corners)
    assign(texture, interpolation="Closest", extension="MIRROR")
    inputs = {0: 1, 6: texture.outputs[0], 7: (0.5, 0.5, 0.5, 1)}
    tint = node(own, "Mix", inputs, data_type="RGBA", blend_type="MULTIPLY")
    reroute = own.node_tree.nodes.new("NodeReroute")
    connect(reroute.inputs[0], tint.outputs[2])
    muted = node(own, "Gamma", {0: reroute.outputs[0]}, mute=True)
    feed(own, "Base Color", muted.outputs[0])
    node(own, "TexImage", image=image("unlinked", 1, [(1, 1, 1, 1)]))

    own = new("cutout")
    texture = node(own, "TexImage", image=corners)
    feed(own, "Base Color", texture.outputs[0])
    test = node(own, "Math", {0: texture.outputs[1], 1: 0.3}, operation="GREATER_THAN")
    feed(own, "Alpha", test.outputs[0])

    own = new("masked")
    mask = image("mask", 1, [(0.2, 0.2, 0.2, 1)], float_buffer=True)
    feed(own, "Base Color", node(own, "TexImage", image=corners).outputs[0])
    feed(own, "Alpha", node(own, "TexImage", image=mask).outputs[0])

    own = new("glowing")
    linear = image("CON", 1, [(0.5, 0, 1, 1)], float_buffer=True)
    feed(own, "Base Color", node(own, "TexImage", image=linear).outputs[0])
    feed(own, "Emission Color", node(own, "TexImage", image=corners).outputs[0])
    feed(own, "Emission Strength", 0.5)

    own = new("unlit")
    group = bpy.data.node_groups.new("glow", "ShaderNodeTree")
    group.interface.new_socket("colour", socket_type="NodeSocketColor")
    group.interface.new_socket("shader", socket_type="NodeSocketShader", in_out="OUTPUT")
    start, glow, end = map(
        group.nodes.new, ("NodeGroupInput", "ShaderNodeEmission", "NodeGroupOutput")
    )
    connect(glow.inputs[0], start.outputs[0])
    connect(end.inputs[0], glow.outputs[0])
    user = node(own, "Group", {0: (0, 0.5, 0, 1)}, node_tree=group)
    connect(own.node_tree.nodes["Material Output"].inputs[0], user.outputs[0])

    own = new('pröḡram "x" \\ {y}')
    own["gpu_program"], own["cubic_texture"] = "shiny.fx", "art\\sky.tex"
    node(own, "TexImage", image=image("a/b:c?", 1, [(0, 1, 1, 1)]), projection="SPHERE")
    node(own, "TexImage", image=image("A_B_C_", 1, [(1, 0, 1, 1)]))

    own = new("lost")
    own["cubic_texture"] = "../sky.tex"
    missing = assign(bpy.data.images.new("missing", 1, 1), source="FILE", filepath="//none.png")
    feed(own, "Base Color", node(own, "TexImage", image=missing).outputs[0])
    feed(own, "Alpha", node(own, "TexNoise").outputs[0])
    feed(own, "Normal", node(own, "Bump").outputs[0])

    own = new("painted")
    feed(own, "Base Color", node(own, "VertexColor", layer_name="paint").outputs[0])
    made += [material("é"), material("e\u0301")]

    for at, own in enumerate(made):
        data = square(f"square {at}", [own])
        add(f"square {at:02}", data, location=(1.2 * (at % 4), 1.2 * (at // 4), 0))
        if own.name == "painted":
            data.color_attributes.new("other", "BYTE_COLOR", "CORNER")
            paint = data.color_attributes.new("paint", "FLOAT_COLOR", "POINT")
            paint.data.foreach_set("color", [0.5, 0, 1, 1] * 4)
    export(out / "all.mesh")
