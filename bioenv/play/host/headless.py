"""A host with no window, for tests, screenshots and recordings. It notes what it is asked."""

from collections.abc import Sequence

from bioenv.drawing.canvas import Canvas
from bioenv.drawing.geometry import Point, Vec
from bioenv.drawing.raster import Raster
from bioenv.drawing.sprites import Pixels, png
from bioenv.play.host.interface import Control, Host
from bioenv.play.host.storage import Storage


class HeadlessHost(Host):
    background = False

    def __init__(
        self, size: Point, density: float = 1, touch: bool = False, storage: Storage | None = None
    ) -> None:
        super().__init__(storage or Storage())
        self.size, self.density, self.touch = Vec.of(size), density, touch
        self.painter = Raster()
        self.painter.texts = []
        self.announced: list[str] = []
        self.saved: dict[str, bytes] = {}
        self.pickers: list[Sequence[str]] = []  # the suffixes of each call of `open_file`
        self.controls: Sequence[Control] = ()

    def canvas(self) -> Canvas:
        """Start a frame."""
        width, height = self.size * self.density
        self.painter.begin_anew((round(width), round(height)))
        return Canvas(self.painter, self.density)

    def frame(self) -> Pixels:
        return self.painter.pixels()

    def png(self) -> bytes:
        return png(self.frame())

    def open_file(self, suffixes: Sequence[str] = ()) -> None:
        self.pickers.append(suffixes)

    def save_file(self, name: str, data: bytes) -> None:
        self.saved[name] = data

    def announce(self, text: str) -> None:
        self.announced.append(text)

    def expose(self, controls: Sequence[Control], focused: str | None = None) -> None:
        self.controls = controls
