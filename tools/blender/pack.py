"""Writes the add-on as a zip that Blender installs. The same sources give the same bytes."""

import sys
import zipfile
from pathlib import Path


def pack(target: Path) -> None:
    folder = Path(__file__).resolve().parent
    source = folder / "chrysalis_export"
    licences = folder.parents[1].glob("LICENSE-*")
    files = [source / "blender_manifest.toml", *source.glob("*.py"), *licences]
    target.parent.mkdir(parents=True, exist_ok=True)
    # Not compressed, since versions of zlib differ in what they write.
    with zipfile.ZipFile(target, "w") as archive:
        for file in sorted(files, key=lambda own: own.name):
            entry = zipfile.ZipInfo(file.name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, file.read_bytes().replace(b"\r\n", b"\n"))


if __name__ == "__main__":
    pack(Path(sys.argv[1]))
