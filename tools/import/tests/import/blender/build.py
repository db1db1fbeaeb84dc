"""Small scenes."""

import bpy


def add(name, data=None, **properties):
    owner = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(owner)
    return assign(owner, **properties)


def assign(struct, **properties):
    for name, value in properties.items():
        setattr(struct, name, value)
    return struct


def mesh(name, vertices, faces, materials=()):
    data = bpy.data.meshes.new(name)
    data.from_pydata(vertices, [], faces)
    for own in materials:
        data.materials.append(own)
    return data


def square(name, materials=()):
    """Of side 1, facing up, with UVs that are its X and Y."""
    data = mesh(name, [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], [(0, 1, 2, 3)], materials)
    data.uv_layers.new().uv.foreach_set("vector", [0, 0, 1, 0, 1, 1, 0, 1])
    return data


def column(name, rings=2, height=1.0, width=1.0, materials=()):
    """A closed box along Z, with flat faces."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    vertices = [
        (x * width / 2, y * width / 2, height * ring / (rings - 1))
        for ring in range(rings)
        for x, y in corners
    ]
    top = 4 * (rings - 1)
    faces = [(3, 2, 1, 0), tuple(range(top, top + 4))]
    for low in range(0, top, 4):
        faces += [
            (low + a, low + (a + 1) % 4, low + 4 + (a + 1) % 4, low + 4 + a) for a in range(4)
        ]
    data = mesh(name, vertices, faces, materials)
    data.shade_flat()
    return data


def armature(name, bones, **properties):
    """Each bone is a name, a parent, a head and a tail."""
    owner = add(name, bpy.data.armatures.new(name), **properties)
    bpy.context.view_layer.objects.active = owner
    bpy.ops.object.mode_set(mode="EDIT")
    edited = owner.data.edit_bones
    for bone, parent, head, tail in bones:
        assign(edited.new(bone), head=head, tail=tail, roll=0.3, parent=edited.get(parent))
    bpy.ops.object.mode_set(mode="OBJECT")
    owner.animation_data_create()
    return owner


def chain(count):
    return [(f"b{at}", f"b{at - 1}", (0, 0, at), (0, 0, at + 1)) for at in range(count)]


def skinned(name, rig, bones, **properties):
    """A column along a chain. Its groups are in reverse order, and its weights sum to 0.5."""
    data = column(name, 2 * len(bones) + 1, len(bones), 0.5)
    owner = add(name, data, parent=rig, **properties)
    owner.modifiers.new("skin", "ARMATURE").object = rig
    for at, bone in reversed(list(enumerate(bones))):
        group = owner.vertex_groups.new(name=bone)
        for vertex in data.vertices:
            share = 1 - abs(min(max(vertex.co.z, 0.5), len(bones) - 0.5) - at - 0.5)
            if share > 0:
                group.add([vertex.index], share / 2, "REPLACE")
    return owner


def action(owner, name, *tracks):
    """Each track is a struct, a property, and its values by frame."""
    (owner.animation_data or owner.animation_data_create()).action = None
    for struct, path, values in tracks:
        for frame, value in values.items():
            if path.startswith("["):
                struct[path[2:-2]] = value
            else:
                setattr(struct, path, value)
            struct.keyframe_insert(path, frame=frame)
    return assign(owner.animation_data.action, name=name, use_fake_user=True)


def material(name, **inputs):
    """With a Principled BSDF. An underscore in an input's name is a space."""
    own = bpy.data.materials.new(name)
    if bpy.app.version < (5, 0):
        own.use_nodes = True
    for key, value in inputs.items():
        feed(own, key.replace("_", " "), value)
    return own


def feed(own, name, value):
    connect(own.node_tree.nodes["Principled BSDF"].inputs[name], value)


def connect(socket, value):
    if isinstance(value, bpy.types.NodeSocket):
        socket.id_data.links.new(value, socket)
    else:
        socket.default_value = value


def node(own, kind, inputs=(), **properties):
    """`inputs` are by index."""
    made = assign(own.node_tree.nodes.new(f"ShaderNode{kind}"), **properties)
    for index, value in dict(inputs).items():
        connect(made.inputs[index], value)
    return made


def image(name, width, pixels, **options):
    made = bpy.data.images.new(name, width, len(pixels) // width, alpha=True, **options)
    made.pixels = [value for pixel in pixels for value in pixel]
    return made
