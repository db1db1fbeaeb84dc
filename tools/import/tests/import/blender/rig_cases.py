"""Rigs and morphs."""

import math
from unittest import mock

import bpy
from build import action, add, armature, assign, chain, column, material, skinned, square
from record import export, note, note_clips, note_morph, play, pose, refusal


def awkward_rig():
    """Breaks every rule that the original add-on has for a rig."""
    holder = add("holder", location=(1, 2, 3), rotation_euler=(0.2, 0, 0.4))
    extra = [("target", "", (1, 0, 4), (1, 0, 5)), ('mät "x"\\', "b0", (1, 0, 0), (2, 0, 0))]
    rig = armature("rig", chain(6) + extra, parent=holder, location=(3, 0, 1))
    assign(rig, rotation_euler=(0.5, 0.2, 1), scale=(-0.5, 0.7, 0.6))
    b0, b1, b2, b3, b4, b5, target, odd = (rig.pose.bones[own[0]] for own in chain(6) + extra)

    body = skinned("body", rig, [f"b{at}" for at in range(6)], location=(0.1, 0, 0))
    body.vertex_groups.new(name="no bone").add(range(8), 1, "REPLACE")
    target.bone.use_deform = False
    body.vertex_groups.new(name="target").add(range(20), 1, "REPLACE")
    body.vertex_groups["b0"].remove([0])
    body.modifiers.new("mirror", "MIRROR").mirror_object = add(
        "mirror", parent=rig, location=(1, 0, 0)
    )
    body.modifiers.move(1, 0)
    grip = add("grip", parent=rig, parent_type="BONE", parent_bone="b3", location=(0.5, 0, 0))
    add("sword", column("sword", width=0.1), parent=grip, scale=(1, -1, 2))
    add("badge", square("badge"), parent=rig, parent_type="BONE", parent_bone=odd.name)
    hat = add("hat", column("hat", width=0.3), location=(0, 1, 0))
    assign(hat.constraints.new("COPY_LOCATION"), target=rig, subtarget="b5", use_offset=True)
    add("ground", square("ground"))

    b0.rotation_mode, b1.rotation_mode, b2.rotation_mode = "ZXY", "AXIS_ANGLE", "XYZ"
    b1.bone.inherit_scale = "NONE"
    assign(b5.constraints.new("IK"), target=rig, subtarget="target", chain_count=2)
    b4.ik_stiffness_x = 0.1
    rig["curl"] = 0.0
    driver = b2.driver_add("rotation_euler", 0).driver
    variable = driver.variables.new()
    assign(variable.targets[0], id=rig, data_path='["curl"]')
    driver.expression = f"{variable.name} * 2"

    spin = action(
        rig,
        "spin",
        (b0, "rotation_euler", {1: (0, 0, 0), 4: (0.5, 2 * math.tau, 0)}),
        (b0, "location", {1: (0, 0, 0), 4: (1, 0.5, 0)}),
    )
    for name, frame in (("stép", 2), ("late", 99)):
        spin.pose_markers.new(name).frame = frame
    return rig, [
        spin,
        action(
            rig,
            'reach "far" \\ é',
            (target, "location", {0: (0, 0, 0), 9: (0.3, 0.5, 0.5)}),
            (b1, "rotation_axis_angle", {2: (0, 1, 0, 0), 7.5: (0.4, 1, 0, 0)}),
            (odd, "rotation_quaternion", {0: (1, 0, 0, 0), 9: (0, 1, 0, 0)}),
        ),
        action(
            rig,
            "squash",
            (b0, "scale", {-3: (1, 1, 1), 5: (2, 0.5, 1)}),
            (b1, "rotation_axis_angle", {-3: (0, 1, 0, 0), 5: (1, 1, 0, 0)}),
            (odd, "scale", {-3: (1, 1, 1), 5: (1, 1, 1)}),
            (rig, '["curl"]', {-3: 0.0, 1: 0.4, 5: 0.0}),
        ),
        action(
            rig,
            "travel",
            (rig, "location", {0: (3, 0, 1), 6: (5, 1, 1), 8: (3, 0, 1)}),
            (rig, "rotation_euler", {0: (0.5, 0.2, 1), 6: (0, 1, 2), 8: (0.5, 0.2, 1)}),
            (b3, "location", {0: (0, 0, 0), 8: (0, 0.2, 0)}),
        ),
    ]


def case_awkward_rig(out):
    rig, actions = awkward_rig()
    rig.data.bones['mät "x"\\'].inherit_scale = "NONE"
    play(rig, actions[0])
    track = rig.animation_data.nla_tracks.new()
    track.strips.new("under", 0, actions[1])
    bpy.context.scene.frame_set(3, subframe=0.5)
    rig.pose.bones["b0"].location = (9, 9, 9)
    rig.data.pose_position = "REST"
    export(out / "rig.mesh", skeletal=True)
    export(out / "dense.mesh", skeletal=True, dense_weights=True)

    with mock.patch("chrysalis_export.sampling.Samples._reduce", side_effect=MemoryError):
        try:
            export(out / "failed.mesh", skeletal=True)
            raise AssertionError("the export did not fail")
        except MemoryError:
            assert not list(out.glob("failed*"))

    rig.data.pose_position = "POSE"
    rig.animation_data.nla_tracks.remove(track)
    note_clips(out / "rig.mesh", rig, actions, 24)


def case_plain_rig(out):
    rig = armature("rig", chain(8))
    body = skinned("body", rig, [f"b{at}" for at in range(8)])
    bones = rig.pose.bones
    slide = action(rig, "slide", (bones[0], "location", {10: (0, 0, 0), 34: (4, 0, 0)}))
    jump = action(rig, "jump", (bones[1], "location", {0: (0, 0, 0), 5: (1, 0, 0), 9: (0, 0, 0)}))
    for own, mode in ((slide, "LINEAR"), (jump, "CONSTANT")):
        curves = own.layers[0].strips[0].channelbags[0] if bpy.app.version >= (4, 4) else own
        for key in (key for curve in curves.fcurves for key in curve.keyframe_points):
            key.interpolation = mode
    vanish = action(rig, "vanish", (bones[4], "scale", {0: (1, 1, 1), 4: (0, 0, 0), 8: (1, 1, 1)}))
    play(rig, None)

    export(out / "export/Actors/Sea-Life é/eel.mesh", skeletal=True)
    export(out / "deep/er/eel.mesh", skeletal=True, asset_root=str(out))
    assert "outside the asset root" in refusal(out / "eel.mesh", asset_root=str(out / "deep"))
    export(out / "trimmed.mesh", skeletal=True, trim_clips=True, morph=True, unit_size=True)
    export(out / "dense.mesh", skeletal=True, dense_weights=True)
    rig.hide_viewport = True
    export(out / "hidden.mesh", skeletal=True)
    rig.hide_viewport = False
    note_clips(out / "dense.mesh", rig, [slide, jump, vanish], 16)

    play(rig, slide)
    rig.location = (0, 5, 0)
    twin = add("twin", rig.data, location=(7, 0, 0), rotation_euler=(0, 0, 0))
    twin.animation_data_create()
    bpy.context.view_layer.update()
    skinned("body", twin, [f"b{at}" for at in range(8)])
    export(out / "pair.level", level=True, skeletal=True)
    export(out / "pair.mesh", skeletal=True)
    play(twin, slide)
    note(out / "pair.mesh", [pose("slide", 20.5)])

    for at, share in enumerate((0.05, 0.1, 0.2, 0.4, 0.6, 0.8)):
        body.vertex_groups[f"b{at}"].add(range(len(body.data.vertices)), share, "REPLACE")
    body.select_set(True)
    twin.select_set(False)
    export(out / "crowded.mesh", skeletal=True, selected_only=True)


def case_shared_action(out):
    """From Blender 4.4 on, one action moves both the rig and its target, which is first in it."""
    target = add("target", location=(1, 0, 2))
    rig = armature("rig", chain(3))
    skinned("body", rig, ["b0", "b1", "b2"])
    rig.pose.bones["b2"].constraints.new("DAMPED_TRACK").target = target
    has_slots = bpy.app.version >= (4, 4)
    look = action(
        target, "look" if has_slots else "path", (target, "location", {0: (1, 0, 2), 6: (0, 2, 3)})
    )
    if has_slots:
        rig.animation_data.action = look
        rig.animation_data.action_slot = look.slots.new("OBJECT", "renamed")
    root = rig.pose.bones["b0"]
    for frame in (0, 6):
        root.location.x = frame / 6
        root.keyframe_insert("location", frame=frame)
    look = assign(rig.animation_data.action, name="look")
    note(out / "rig.mesh", [pose("look", frame) for frame in (0, 2.3, 4.7, 6)])

    if has_slots:
        target.animation_data_clear()
    track = rig.animation_data.nla_tracks.new()
    strip = track.strips.new("moved", 20, look)
    if has_slots:
        strip.action_slot = rig.animation_data.action_slot
    rig.animation_data.action = None
    export(out / "rig.mesh", skeletal=True)


def case_morph(out):
    shared = material("shared")
    flag = add("flag", column("flag", 3, materials=[shared]), scale=(-1, 1, 1))
    flag.shape_key_add()
    bent = flag.shape_key_add(name="bent")
    bent.data[5].co.x += 3
    action(flag.data.shape_keys, "bend", (bent, "value", {3: 0, 7: 1}))
    card = add("card", square("card", [shared]))
    action(card, "fly", (card, "location", {3: (0, 0, 0), 7: (0, 9, 0)}))
    assign(bpy.context.scene, frame_start=3, frame_end=7)
    bent.value, card.location = 0.25, (1, 1, 1)
    export(out / "both.mesh", morph=True)
    export(out / "flags.level", morph=True, level=True)
    note_morph(out / "both.mesh")

    assign(card.modifiers.new("more", "ARRAY"), count=1)
    action(card, "grow", (card.modifiers[0], "count", {3: 1, 7: 5}))
    before = (out / "both.mesh").read_bytes()
    assert '"card" change at frame' in refusal(out / "both.mesh", morph=True)
    assert (out / "both.mesh").read_bytes() == before
