"""The syntax that materials, skeletons and levels share."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from .names import printable
from .report import ExportError

_ESCAPES = str.maketrans(
    {"\\": r"\\", '"': r"\"", "\t": r"\t", "\f": r"\f", "\n": r"\n", "\r": r"\r"}
)


def quoted(name: str) -> str:
    return f'"{printable(name).translate(_ESCAPES)}"'


def quoted_path(path: str) -> str:
    """A path has fewer escapes than a name, since a backslash separates its folders."""
    escaped = "".join(f"\\{own}" if own in '"\n\r' else own for own in path.replace("\\", "/"))
    return f'"{escaped}"'


def numbers(values: ArrayLike) -> str:
    """With the digits that 32 bits hold."""
    flat = np.asarray(values, dtype=np.float64).ravel()
    if not np.isfinite(flat).all():
        raise ExportError("A transform, a colour or a key in the scene is not a finite number")
    # Adding zero turns -0 into 0.
    return " ".join(f"{value:.7g}" for value in (flat.round(12) + 0.0).tolist())


class Text:
    """Indented lines and blocks."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._depth = 0

    def line(self, text: str) -> None:
        self._lines.append(f"{'    ' * self._depth}{text}\n")

    def values(self, keyword: str, values: ArrayLike) -> None:
        self.line(f"{keyword} {numbers(values)}")

    @contextmanager
    def block(self, heading: str) -> Iterator[None]:
        self.line(heading)
        self.line("{")
        self._depth += 1
        yield
        self._depth -= 1
        self.line("}")

    def encode(self) -> bytes:
        return "".join(self._lines).encode()
