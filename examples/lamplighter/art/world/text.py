"""The engine's text files, and the blocks of a level."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import indent

_LINE = 90


def numbers(values: Sequence[float]) -> str:
    return " ".join(f"{round(value, 3) + 0:g}" for value in values)


def block(head: str, *lines: str) -> str:
    body = [line for line in lines if line]
    if len(body) <= 1 and len(head + "".join(body)) < _LINE and "\n" not in "".join(body):
        return " ".join([head, "{", *body, "}"])
    return "\n".join([head, "{", *(indent(line, "    ") for line in body), "}"])


def node(name: str, place: Sequence[float], *lines: str) -> str:
    return block(f'node "{name}"', f"position {numbers(place)}" if any(place) else "", *lines)


def entity(mesh: str, *lines: str) -> str:
    return block("entity", f'mesh "{mesh}.mesh"', *lines)


def point_light(name: str, place: Sequence[float], color: Sequence[float], reach: float) -> str:
    """It casts shadows, and is faint by the time that it stops at `reach`."""
    return block(
        f'light "{name}"',
        f"position {numbers(place)}",
        f"diffuse {numbers(color)}",
        f"attenuation {numbers((reach, 0.3, 0, 11 / reach**2))}",
        "cast_shadows true",
    )


def camera(name: str, place: Sequence[float], target: Sequence[float], fov: float) -> str:
    lines = f"position {numbers(place)}", f"look_at {numbers(target)}", f"fov {fov}"
    return block(f'camera "{name}"', *lines, "near 0.5", "far 250")


def shade(start: Sequence[float], end: Sequence[float], seconds: float) -> str:
    patrol = block("component Shade", f"to {numbers(end)}", f"seconds {seconds}")
    return node("shade", start, patrol)


def write(path: Path, subject: str, *blocks: str) -> None:
    heading = f"// {subject}\n// Written by art/make.py."
    path.write_text("\n\n".join([heading, *blocks]) + "\n", encoding="utf-8", newline="\n")
