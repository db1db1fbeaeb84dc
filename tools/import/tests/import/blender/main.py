"""Runs every case in one Blender: main.py OUT [CASE...].

A case builds a scene and exports it to OUT/CASE. If it raises, the traceback is in `failure` there.
"""

import sys
import traceback
from pathlib import Path

import bpy

sys.path.append(str(Path(__file__).resolve().parents[4] / "blender"))

import corpus_cases
import material_cases
import rig_cases
import scene_cases

for module in (corpus_cases, material_cases, rig_cases, scene_cases):
    for name, case in vars(module).items():
        name = name.removeprefix("case_") if name.startswith("case_") else None
        if name and name in (sys.argv[2:] or [name]):
            out = Path(sys.argv[1], name)
            out.mkdir(parents=True)
            bpy.ops.wm.read_factory_settings(use_empty=True)
            try:
                case(out)
            except Exception:
                (out / "failure").write_text(traceback.format_exc())
