"""Paints every texture, and imports it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from . import paint_details as details
from . import paint_plants as plants
from . import paint_surfaces as surfaces
from .command import chrysalis

PAINTERS = {
    ("garden", "rgb8"): (
        surfaces.cobbles,
        surfaces.masonry,
        surfaces.plaster,
        surfaces.grass,
        surfaces.hedge,
        surfaces.wood,
        surfaces.bark,
        surfaces.shingles,
        surfaces.water,
        surfaces.glints,
        surfaces.streaks,
        details.glass,
    ),
    ("garden", "rgba5551"): (plants.plants, details.banner),
    ("garden", "rgba8"): (details.glow, details.flame, details.cloud, details.moon),
    ("house", "rgb8"): (details.rug, details.books),
}
"""By folder and format. Each texture has its painter's name."""


def make(assets: Path) -> None:
    for (folder, encoding), painters in PAINTERS.items():
        (assets / folder).mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch:
            pictures = [Path(scratch, f"{paint.__name__}.png") for paint in painters]
            for picture, paint in zip(pictures, painters, strict=True):
                picture.write_bytes(paint().png())
            out = Path(scratch, "out")
            chrysalis("import", *pictures, "--out", out, "--mipmaps", "--format", encoding)
            for texture in out.glob("*.tex"):
                shutil.copyfile(texture, assets / folder / texture.name)
