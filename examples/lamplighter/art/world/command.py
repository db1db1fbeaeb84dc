"""The `chrysalis` command."""

import os
import subprocess
from pathlib import Path


def chrysalis(*arguments: str | Path) -> None:
    subprocess.run([os.environ.get("CHRYSALIS", "chrysalis"), *arguments], check=True)
