"""What the user can choose."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """The dialog describes each of these."""

    level: bool = False
    selected_only: bool = False
    skeletal: bool = False
    dense_weights: bool = False
    trim_clips: bool = False
    morph: bool = False
    separate: bool = False
    unit_size: bool = False
    positions_only: bool = False
    asset_root: str = ""
