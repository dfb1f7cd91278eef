"""Small pictures, as NumPy arrays. A back end keeps its own copy of each while the sprite lives."""

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bioenv.drawing.colors import Color

Pixels = NDArray[np.uint8]  # (height, width, 3) RGB, or (height, width, 4) with the opacity
Field = NDArray[np.floating[Any]]  # a number for each pixel


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: Pixels  # RGBA
    # Draws it afresh at an angle, for a back end that cannot turn a picture smoothly.
    turned: Callable[[float], Sprite] | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def over(self, under: Sprite) -> Sprite:
        """This one laid on another of the same size."""
        alpha, below = (sprite.pixels[..., 3].astype(np.uint16) for sprite in (self, under))
        both = self._mixed(under.pixels, np.where(below, alpha, 255))
        both[..., 3] = alpha + below - alpha * below // 255
        return Sprite(both)

    def on(self, background: Color) -> Pixels:
        """Its RGB on a plain background."""
        plain = _filled(self.pixels.shape[:2], background)
        return self._mixed(plain, self.pixels[..., 3].astype(np.uint16))[..., :3]

    def _mixed(self, under: Pixels, alpha: NDArray[np.uint16]) -> Pixels:
        """It rounds as pygame does, since saved networks were trained on those pixels."""
        # One copy for each channel. This takes a fraction of the time of `repeat`.
        share = (alpha * np.uint64(0x0001_0001_0001_0001)).view(np.uint16).reshape(under.shape)
        return ((self.pixels * (share + 1) + under * (256 - share)) >> 8).astype(np.uint8)


def _filled(shape: tuple[int, ...], color: Color) -> Pixels:
    pixel = np.array([*color, 0], np.uint8).view(np.uint32)[0]
    return np.full((*shape, 1), pixel).view(np.uint8)


def tinted(opacity: Field, color: Color) -> Sprite:
    """A picture in one colour. `opacity` counts from 0 to 1, by row and column."""
    pixels = _filled(opacity.shape, color)
    pixels[..., 3] = (opacity * 255).clip(0, 255)
    return Sprite(pixels)


@lru_cache(maxsize=256)
def disc(radius: int, color: Color, outside: bool = False) -> Sprite:
    """A square picture of a disc, or of all that lies `outside` it."""
    beyond = from_middle(radius) - radius
    return tinted(0.5 + (beyond if outside else -beyond), color)


def from_middle(radius: int) -> Field:
    """Each pixel's distance from the middle of a square."""
    steps = np.arange(2 * radius) + 0.5 - radius
    return np.hypot(steps[:, None], steps)


def png(pixels: Pixels) -> bytes:
    """A PNG file. It is written here because the browser has no Pillow."""
    height, width, channels = pixels.shape
    rows = np.insert(pixels.reshape(height, -1), 0, 0, axis=1)  # each begins with "no filter"
    header = struct.pack(">IIBB3x", width, height, 8, {3: 2, 4: 6}[channels])
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
