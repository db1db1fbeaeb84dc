"""What the steps of one export share."""

from dataclasses import dataclass

import bpy

from .materials import Materials
from .options import Options
from .output import Output
from .report import Report


@dataclass
class Job:
    context: bpy.types.Context
    options: Options
    stem: str
    """The name that the user chose, without its extension."""
    output: Output
    materials: Materials
    report: Report
