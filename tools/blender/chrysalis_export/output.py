"""The files of an export, which are written only once all of them are known."""

import os
import uuid
from collections import defaultdict
from pathlib import Path

from .names import Names, file_stem
from .report import ExportError

_ROOT_FOLDERS = ("export", "assets")
# Leaves room for folders in the 255 bytes that a mesh has for its skeleton's path.
_MAX_STEM_BYTES = 120


class Output:
    """Collects files for one folder. Those that `share` names go in `subfolder`, if any."""

    def __init__(self, folder: Path, asset_root: str, subfolder: str) -> None:
        self._folder = folder
        self._shared_prefix = f"{file_stem(subfolder)}/" if subfolder else ""
        roots = (own for own in (folder, *folder.parents) if own.name.lower() in _ROOT_FOLDERS)
        root = Path(os.path.abspath(asset_root)) if asset_root else next(roots, folder)
        if not folder.is_relative_to(root):
            raise ExportError(f"{folder} is outside the asset root, {root}")
        self._prefix = folder.relative_to(root)
        self._files: dict[str, bytes] = {}
        self._shared: dict[tuple[str, bytes], str] = {}
        self._stems: dict[str, Names] = defaultdict(
            lambda: Names(max_bytes=_MAX_STEM_BYTES, ignore_case=True)
        )

    def add(self, name: str, data: bytes) -> str:
        """Adds a file whose name the user chose. Returns its path from the asset root."""
        self._files[name] = data
        return (self._prefix / name).as_posix()

    def share(self, name: str, extension: str, data: bytes) -> str:
        """Adds a file named after something in Blender, unless an equal one has been added."""
        if (extension, data) not in self._shared:
            stem = self._stems[extension].claim(file_stem(name))
            self._shared[extension, data] = self.add(self._shared_prefix + stem + extension, data)
        return self._shared[extension, data]

    def write(self) -> list[Path]:
        """Replaces no file until all are on disk, so that the engine never reloads half of one."""
        staged: dict[Path, Path] = {}
        try:
            for name, data in self._files.items():
                path = self._folder / name
                if path.is_dir():
                    raise ExportError(f"Cannot write {path}: it is a folder")
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = path.with_name(f".{uuid.uuid4().hex}.tmp")
                staged[path].write_bytes(data)
            for path, temporary in staged.items():
                temporary.replace(path)
        except OSError as error:
            raise ExportError(f"Cannot write in {self._folder}: {error.strerror}") from error
        finally:
            for temporary in staged.values():
                if os.path.exists(temporary):
                    temporary.unlink()
        return list(staged)
