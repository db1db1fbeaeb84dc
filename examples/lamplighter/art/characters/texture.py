"""Turns pixels into a `.tex`, through `chrysalis import`."""

import os
import shutil
import struct
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .surface import Floats


def write_texture(path: Path, pixels: Floats) -> None:
    """`pixels` are RGB or RGBA from 0 to 1, bottom row first."""
    height, width, channels = pixels.shape
    stored = (pixels.clip(0, 1) * 255 + 0.5).astype(np.uint8)[..., [2, 1, 0, 3][:channels]]
    alpha_bits = 8 * (channels - 3)
    header = struct.pack("<2xB9xHHBB", 2, width, height, 8 * channels, alpha_bits)
    with TemporaryDirectory() as folder:
        source, out = Path(folder, f"{path.stem}.tga"), Path(folder, "assets")
        source.write_bytes(header + stored.tobytes())
        command = [os.environ.get("CHRYSALIS", "chrysalis"), "import", str(source), "--mipmaps"]
        command += ["--format", "rgba8" if alpha_bits else "rgb8", "--out", str(out)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        shutil.copyfile(out / path.name, path)
