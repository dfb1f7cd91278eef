"""All that the game knows of the place where it runs: a window, a browser, or nowhere."""

from bioenv.play.host.events import (
    Activated,
    Edited,
    Event,
    File,
    Key,
    Notice,
    Opened,
    Pasted,
    Pointer,
    Wheel,
)
from bioenv.play.host.field import TextField
from bioenv.play.host.interface import Control, Host, Hosted
from bioenv.play.host.storage import Storage
from bioenv.play.host.worker import Worker

__all__ = [
    "Activated",
    "Control",
    "Edited",
    "Event",
    "File",
    "Host",
    "Hosted",
    "Key",
    "Notice",
    "Opened",
    "Pasted",
    "Pointer",
    "Storage",
    "TextField",
    "Wheel",
    "Worker",
]
