"""The operator, and its entry in the menu."""

# Blender declares properties by calls in annotations, and its classes have no types.
# mypy: disable-error-code="valid-type, misc, has-type"

from dataclasses import fields
from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .export import export, with_extension
from .options import Options
from .report import ExportError


class ExportChrysalis(bpy.types.Operator, ExportHelper):
    """Export the scene for the Chrysalis engine"""

    bl_idname = "export_scene.chrysalis"
    bl_label = "Export Chrysalis"
    bl_options = {"PRESET"}  # noqa: RUF012

    filename_ext = ".mesh"
    filter_glob: StringProperty(default="*.mesh;*.level", options={"HIDDEN"})

    level: BoolProperty(
        name="Level",
        description="Write a .level with the hierarchy, lights and cameras, and each mesh once",
    )
    selected_only: BoolProperty(name="Selected Only", description="Export the selected objects")
    skeletal: BoolProperty(
        name="Skeletal Animation",
        description="Write bone weights, and a .skeleton with a clip for each action",
    )
    dense_weights: BoolProperty(
        name="All Bone Weights",
        description="Store a weight for every bone in each vertex, as ChrisslyEngine does on a PSP",
    )
    trim_clips: BoolProperty(
        name="Trim Clips", description="Start each clip at its action's first frame, not at frame 0"
    )
    morph: BoolProperty(
        name="Morph Animation", description="Store the vertices at every frame of the scene"
    )
    separate: BoolProperty(
        name="Objects as Separate Files", description="Write name0.mesh, name1.mesh and so on"
    )
    unit_size: BoolProperty(
        name="Scale to Unit Size", description="Scale so that the longest side is 1"
    )
    positions_only: BoolProperty(
        name="Positions Only", description="Write bare triangles, for collision"
    )
    asset_root: StringProperty(
        name="Asset Root",
        description="The folder that stored paths start from. If empty, the nearest one called "
        '"export" or "assets", or else the folder of the file',
    )

    def draw(self, _context: bpy.types.Context) -> None:
        plain = not (self.level or self.skeletal or self.morph)
        active = {
            "dense_weights": self.skeletal,
            "trim_clips": self.skeletal,
            "morph": self.level or not self.skeletal,
            "separate": plain,
            "unit_size": plain,
            "positions_only": plain,
        }
        for field in fields(Options):
            row = self.layout.row()
            row.active = active.get(field.name, True)
            row.prop(self, field.name)

    def check(self, _context: bpy.types.Context) -> bool:
        before = Path(self.filepath)
        if not before.name or self.filepath.endswith(("/", "\\")):
            return False
        after = with_extension(before, level=self.level)
        self.filepath = str(after)
        return after != before

    def execute(self, context: bpy.types.Context) -> set[str]:
        chosen = {field.name: getattr(self, field.name) for field in fields(Options)}
        chosen["asset_root"] = bpy.path.abspath(self.asset_root)
        try:
            report = export(context, Path(bpy.path.abspath(self.filepath)), Options(**chosen))
        except ExportError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        warnings = report.warnings()
        for warning in warnings:
            self.report({"WARNING"}, warning)
        # The status bar shows only the last report.
        summary = f"Files exported: {len(report.files)}"
        if warnings:
            self.report({"WARNING"}, f"{summary}. Warnings: {len(warnings)}, in the Info editor")
        else:
            self.report({"INFO"}, summary)
        return {"FINISHED"}


def _menu_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ExportChrysalis.bl_idname, text="Chrysalis (.mesh, .level)")


def register() -> None:
    bpy.utils.register_class(ExportChrysalis)
    bpy.types.TOPBAR_MT_file_export.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_menu_entry)
    bpy.utils.unregister_class(ExportChrysalis)
