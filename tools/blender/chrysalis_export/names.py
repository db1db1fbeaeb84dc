"""Blender's names as the engine's names, and as the names of files."""

import re
import unicodedata

MAX_NAME_BYTES = 255
"""A mesh stores the length of a name in one byte."""

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_IN_FILES = re.compile(r'[<>:"/\\|?*\t\n\f\r]')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def printable(name: str) -> str:
    """Composed as the engine compares names, and without what its text files cannot hold."""
    return _CONTROLS.sub("_", unicodedata.normalize("NFC", name))


def file_stem(name: str) -> str:
    """A name that Windows, macOS and Linux all allow a file to have."""
    stem = _NOT_IN_FILES.sub("_", printable(name)).strip(" .") or "_"
    return f"_{stem}" if _WINDOWS_DEVICES.match(stem) else stem


class Names:
    """Gives out names that all differ."""

    def __init__(self, *, max_bytes: int = MAX_NAME_BYTES, ignore_case: bool = False) -> None:
        self._max_bytes = max_bytes
        self._ignore_case = ignore_case
        self._counts: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        """`wanted` if it is free and fits, or else shortened or numbered."""
        wanted = printable(wanted)
        name = self._fit(wanted, "")
        first = self._key(name)
        while self._key(name) in self._counts:
            self._counts[first] += 1
            name = self._fit(wanted, f"_{self._counts[first]}")
        self._counts[self._key(name)] = 1
        return name

    def _fit(self, name: str, suffix: str) -> str:
        return name.encode()[: self._max_bytes - len(suffix)].decode(errors="ignore") + suffix

    def _key(self, name: str) -> str:
        return name.casefold() if self._ignore_case else name
