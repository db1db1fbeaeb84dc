"""An export, from the options to the files."""

import os
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np

from . import mesh_file
from .changes import Changes
from .geometry import Shape, read_shapes
from .job import Job
from .level import level_file
from .materials import Materials
from .morph import morph_mesh
from .options import Options
from .output import Output
from .report import ExportError, Report
from .selection import armatures_of, chosen_objects, report_faceless, report_stillness
from .skeletal import read_character
from .static import corners, static_mesh
from .transforms import IDENTITY, Y_UP


def with_extension(path: Path, *, level: bool) -> Path:
    stem = path.stem if path.suffix.lower() in (".mesh", ".level", ".blend") else path.name
    return path.with_name(stem + (".level" if level else ".mesh"))


def export(context: bpy.types.Context, path: Path, options: Options) -> Report:
    """Writes the file at `path`, and beside it those that it needs. The scene is left as it was.

    Raises `ExportError`, normally before any file is touched.
    """
    if not path.name:
        raise ExportError("The export needs a file name")
    path = with_extension(Path(os.path.abspath(path)), level=options.level)
    # Two levels in one folder are both likely to have a mesh called Cube.
    output = Output(path.parent, options.asset_root, path.stem if options.level else "")
    report = Report()
    job = Job(context, options, path.stem, output, Materials(path.stem, output, report), report)
    with Changes(context) as changes:
        changes.leave_edit_mode()
        context.view_layer.update()
        objects = chosen_objects(job)
        shapes = read_shapes(context, objects)
        report_faceless(job, objects, shapes)
        if options.level:
            _report_unused(job, "a level")
            output.add(path.name, level_file(job, objects, shapes))
        else:
            _add_meshes(job, objects, shapes)
            if materials := job.materials.encode():
                output.add(f"{job.stem}.material", materials)
    report.files = output.write()
    return report


def _add_meshes(job: Job, objects: Sequence[bpy.types.Object], shapes: Sequence[Shape]) -> None:
    options, name = job.options, f"{job.stem}.mesh"
    if not shapes:
        among = "selected" if options.selected_only else "visible"
        raise ExportError(f"There is nothing to export: no {among} object has faces")
    owners = [shape.owner for shape in shapes]
    armatures = armatures_of(owners) if options.skeletal else []
    if options.skeletal and not armatures:
        job.report.warn("No armature moves the objects, so there is no skeleton", name)
    if armatures:
        _report_unused(job, "a skinned mesh", {"Morph Animation": options.morph})
        character = read_character(job, armatures, owners, IDENTITY)
        for action in bpy.data.actions:
            if action not in character.clips:
                job.report.warn("Actions for no exported armature are not clips", action.name)
        skeleton = job.output.add(f"{job.stem}.skeleton", character.skeleton)
        job.output.add(name, mesh_file.encode(character.submeshes, skeleton=skeleton))
    elif options.morph:
        _report_unused(job, "a morph")
        job.output.add(name, morph_mesh(job.context, objects, Y_UP, job.materials))
    else:
        report_stillness(job, owners)
        _add_static(job, shapes)


def _add_static(job: Job, shapes: Sequence[Shape]) -> None:
    space = Y_UP.copy()
    if job.options.unit_size:
        space[:3] /= np.ptp(corners(shapes, Y_UP), axis=0).max() or 1
    files = {job.stem: shapes}
    if job.options.separate:
        files = {f"{job.stem}{index}": [shape] for index, shape in enumerate(shapes)}
    for stem, members in files.items():
        if job.options.positions_only:
            data = mesh_file.encode_positions(corners(members, space))
        else:
            data = static_mesh(members, space, job.materials)
        job.output.add(f"{stem}.mesh", data)


def _report_unused(job: Job, kind: str, more: dict[str, bool] | None = None) -> None:
    chosen = {
        "Objects as Separate Files": job.options.separate,
        "Scale to Unit Size": job.options.unit_size,
        "Positions Only": job.options.positions_only,
    }
    for label, is_on in (chosen | (more or {})).items():
        if is_on:
            job.report.warn(f"These options have no effect on {kind}", label)
