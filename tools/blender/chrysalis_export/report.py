"""What an export tells the user."""

from pathlib import Path

_MAX_SUBJECTS = 8


class ExportError(Exception):
    """The export cannot be made. The message says why."""


class Report:
    """The files that were written, and what was dropped or approximated."""

    def __init__(self) -> None:
        self.files: list[Path] = []
        self._subjects: dict[str, dict[str, None]] = {}

    def warn(self, message: str, subject: str) -> None:
        """Each message is given once, with the names of all that it concerns."""
        self._subjects.setdefault(message, {})[subject] = None

    def warnings(self) -> list[str]:
        lines = []
        for message, subjects in self._subjects.items():
            shown = ", ".join(f'"{name}"' for name in list(subjects)[:_MAX_SUBJECTS])
            more = len(subjects) - _MAX_SUBJECTS
            lines.append(f"{message}: {shown}" + (f" and {more} more" if more > 0 else ""))
        return lines
