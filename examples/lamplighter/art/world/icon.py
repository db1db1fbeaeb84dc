"""The picture in the PSP's menu."""

from pathlib import Path

from .command import chrysalis


def make(assets: Path) -> None:
    view = ("--eye=2.6,1.9,8.6", "--at=0,3.7,-10", "--fov=42", "--time=3", "--size=144x80")
    chrysalis("render", assets / "garden.level", *view, "--out", assets.parent / "icon.png")
