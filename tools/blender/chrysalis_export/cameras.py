"""The cameras of a level."""

import math

import bpy

from .arrays import Floats
from .report import Report
from .text import Text, quoted
from .transforms import Y_UP, decompose


def write_camera(
    text: Text, owner: bpy.types.Object, world: Floats, scene: bpy.types.Scene, report: Report
) -> None:
    """It sees the same height as in a render of the scene."""
    camera, render = owner.data, scene.render
    aspect = (render.resolution_x * render.pixel_aspect_x) / (
        render.resolution_y * render.pixel_aspect_y
    )
    fits_height = camera.sensor_fit == "VERTICAL" or (camera.sensor_fit == "AUTO" and aspect < 1)
    to_height = 1 if fits_height else 1 / aspect
    sensor = camera.sensor_height if camera.sensor_fit == "VERTICAL" else camera.sensor_width
    if camera.type not in ("PERSP", "ORTHO") or camera.shift_x or camera.shift_y:
        report.warn("The shift or panorama of cameras is not exported", owner.name)
    parts = decompose(Y_UP @ world)
    with text.block(f"camera {quoted(owner.name)}"):
        text.values("position", parts.translation)
        text.values("orientation", parts.rotation)
        if camera.type == "ORTHO":
            text.values("orthographic", camera.ortho_scale * to_height)
        else:
            text.values("fov", math.degrees(2 * math.atan(sensor * to_height / 2 / camera.lens)))
        text.values("near", camera.clip_start)
        text.values("far", max(camera.clip_end, camera.clip_start * 2))
