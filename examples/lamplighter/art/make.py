"""Rebuilds all of Lamplighter's art. The same scripts always give the same files.

Run it with a Python that has Blender 4.2 as the module `bpy`. It finds the `chrysalis` command
through the variable CHRYSALIS, or on the PATH. Name parts to make only those: `make.py world`.
"""

import sys
from importlib import import_module
from pathlib import Path

PARTS = ("characters", "sounds", "world")


def main() -> None:
    parts = sys.argv[1:] or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        sys.exit(f"There is no part called {unknown[0]}. The parts are: {', '.join(PARTS)}")
    assets = Path(__file__).resolve().parent.parent / "assets"
    for part in parts:
        import_module(part).make(assets)


if __name__ == "__main__":
    main()
