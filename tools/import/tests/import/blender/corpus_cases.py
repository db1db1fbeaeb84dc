"""The scenes that the corpus was exported from."""

import os
from pathlib import Path

import bpy
from record import export, note_clips, note_morph, note_still


def case_corpus(out):
    corpus = os.environ.get("CHRYSALIS_CORPUS")
    for source in sorted(Path(corpus).glob("blender/*/source.blend")) if corpus else []:
        bpy.ops.wm.open_mainfile(filepath=str(source))
        path = out / f"{source.parent.name}.mesh"
        if path.stem == "static":
            export(path)
            export(out / "separate.mesh", separate=True)
            export(out / "positions.mesh", positions_only=True)
            note_still(path)
        elif path.stem.endswith("_morph"):
            export(path, morph=True)
            note_morph(path)
        else:
            export(path, skeletal=True)
            armature = next(own for own in bpy.data.objects if own.type == "ARMATURE")
            note_clips(path, armature, bpy.data.actions, 16)
