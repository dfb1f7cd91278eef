"""What a host tells the game. Positions are in logical pixels."""

from dataclasses import dataclass
from typing import Literal

from bioenv.drawing.geometry import Vec
from bioenv.play.host.field import TextField

Phase = Literal["down", "move", "up", "cancel", "leave"]


@dataclass(frozen=True)
class Pointer:
    """The main button or the first finger. "cancel" ends a press without a drop."""

    phase: Phase
    at: Vec
    touch: bool = False


@dataclass(frozen=True)
class Wheel:
    at: Vec
    pixels: float  # downwards


@dataclass(frozen=True)
class Key:
    name: str  # such as "a", "?", "page up" or "ctrl+shift+z"; see keys.py


@dataclass(frozen=True)
class Edited:
    field: TextField


@dataclass(frozen=True)
class Pasted:
    """While no field is being edited."""

    text: str


@dataclass(frozen=True)
class File:
    """Dropped or picked."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Opened:
    """The code in the page's link."""

    code: str


@dataclass(frozen=True)
class Activated:
    """A screen reader pressed the control with this name."""

    name: str


@dataclass(frozen=True)
class Notice:
    """A sentence for the player, in their language."""

    text: str


Event = Pointer | Wheel | Key | Edited | Pasted | File | Opened | Activated | Notice
