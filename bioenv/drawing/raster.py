"""The painter that sets pixels with pygame, for the window and for pictures."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
import pygame

from bioenv.drawing.colors import Color
from bioenv.drawing.fonts import font_file
from bioenv.drawing.geometry import Point, Vec
from bioenv.drawing.painter import Box, Painter
from bioenv.drawing.sprites import Pixels, Sprite, disc, from_middle, tinted

ZOOM = 3  # Text is set larger and shrunk. At its own size, small letters are spaced unevenly.

_surfaces: WeakKeyDictionary[Sprite, pygame.Surface] = WeakKeyDictionary()


class Raster(Painter):
    def __init__(self, size: tuple[int, int] = (0, 0)) -> None:
        super().__init__()
        self.measure = _measure
        self.begin_on(pygame.Surface(size, depth=32))

    def begin_anew(self, size: tuple[int, int]) -> None:
        self.begin_on(self.surface if self.size == size else pygame.Surface(size, depth=32))

    def begin_on(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.begin(surface.size)

    def pixels(self) -> Pixels:
        """A copy of the picture, as (height, width, 3)."""
        pixels = np.frombuffer(pygame.image.tobytes(self.surface, "RGB"), np.uint8)
        return pixels.reshape(self.surface.height, self.surface.width, 3).copy()

    def clip(self, box: Box) -> None:
        self.surface.set_clip(box)

    def record(self, box: Box, draw: Callable[[], None], spare: object) -> pygame.Surface:
        draw()
        return self.surface.subsurface(box).copy()

    def restore(self, picture: pygame.Surface, box: Box) -> None:
        self.surface.blit(picture, box)

    def box(self, box: Box, radius: int, color: Color, opacity: float) -> None:
        if opacity < 1:
            self._blit(_pane(box[2:], radius, color), box[:2], opacity)
            return
        rect, visible = pygame.Rect(box), self.surface.get_clip()
        self.surface.fill(color, rect.inflate(0, -2 * radius).clip(visible))
        if radius:
            for top in (rect.top, rect.bottom - radius):
                strip = (rect.left + radius, top, rect.width - 2 * radius, radius)
                self.surface.fill(color, visible.clip(strip))
            self._corners(rect, disc(radius, color))

    def outline(self, box: Box, radius: int, color: Color, width: int) -> None:
        rect, visible, side = pygame.Rect(box), self.surface.get_clip(), max(radius, width)
        for top in (rect.top, rect.bottom - width):
            strip = (rect.left + side, top, rect.width - 2 * side, width)
            self.surface.fill(color, visible.clip(strip))
        for left in (rect.left, rect.right - width):
            strip = (left, rect.top + side, width, rect.height - 2 * side)
            self.surface.fill(color, visible.clip(strip))
        self._corners(rect, _ring(side, width, color))

    def round_off(self, box: Box, radius: int, color: Color) -> None:
        self._corners(pygame.Rect(box), disc(radius, color, True))

    def _corners(self, rect: pygame.Rect, sprite: Sprite) -> None:
        whole = surface_of(sprite)
        side = whole.width // 2
        for x, left in ((0, rect.left), (side, rect.right - side)):
            for y, top in ((0, rect.top), (side, rect.bottom - side)):
                self.surface.blit(whole, (left, top), (x, y, side, side))

    def circle(self, x: float, y: float, radius: float, color: Color, width: int) -> None:
        pygame.draw.aacircle(self.surface, color, (x, y), radius, width)

    def glow(self, x: float, y: float, radius: float, color: Color, opacity: float) -> None:
        self.sprite(_halo(2 * round(radius / 2), color), x, y, 0, opacity)

    def line(self, start: Point, end: Point, color: Color, width: int) -> None:
        pygame.draw.aaline(self.surface, color, start, end, width)

    def lines(self, points: Sequence[Point], color: Color, width: float) -> None:
        with self._enlarged(points, color, width) as (large, corners, zoom):
            half = width * zoom / 2
            for start, end in pairwise(corners):
                side = (end - start).rotate(90) * half / (start.distance_to(end) or 1)
                strip = (start + side, end + side, end - side, start - side)
                pygame.draw.polygon(large, color, strip)
            for corner in corners:
                pygame.draw.circle(large, color, corner, half)

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        with self._enlarged(points, color, 0) as (large, corners, _):
            pygame.draw.polygon(large, color, corners)

    @contextmanager
    def _enlarged(
        self, points: Sequence[Point], color: Color, margin: float
    ) -> Iterator[tuple[pygame.Surface, list[pygame.Vector2], int]]:
        """pygame has no smooth polygons, so they are drawn larger and then shrunk."""
        xs, ys = zip(*points, strict=True)
        rect = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        rect.inflate_ip(margin + 4, margin + 4)
        zoom = 4 if rect.width * rect.height < 1000 else 2
        large = pygame.Surface((rect.width * zoom, rect.height * zoom), pygame.SRCALPHA)
        large.fill((*color, 0))
        yield large, [(pygame.Vector2(point) - rect.topleft) * zoom for point in points], zoom
        self.surface.blit(pygame.transform.smoothscale(large, rect.size), rect)

    def arc(self, middle: Point, radius: float, degrees: Point, color: Color, width: float) -> None:
        start, end = degrees
        steps = math.ceil(abs(end - start) / 9) + 1
        rays = [Vec(1, 0).rotate(start + (end - start) * i / steps) for i in range(steps + 1)]
        outside = [ray * (radius + width / 2) + middle for ray in rays]
        self.polygon(outside + [ray * (radius - width / 2) + middle for ray in rays[::-1]], color)

    def text(self, text: str, left: int, top: int, size: int, color: Color, bold: bool) -> None:
        self.surface.blit(_lettering(text, size, color, bold), (left, top))

    def sprite(
        self, sprite: Sprite, x: float, y: float, angle: float, opacity: float, zoom: float = 1
    ) -> None:
        if not angle and zoom == 1:
            picture = surface_of(sprite)
        elif sprite.turned and zoom == 1:
            picture = surface_of(sprite.turned(angle))
        else:
            picture = pygame.transform.rotozoom(surface_of(sprite), angle, zoom)
        self._blit(picture, (round(x - picture.width / 2), round(y - picture.height / 2)), opacity)

    def stretch(self, sprite: Sprite, box: Box, smooth: bool) -> None:
        self.surface.blit(_stretched(sprite, box[2:], smooth), box)

    def _blit(self, picture: pygame.Surface, at: Point, opacity: float) -> None:
        picture.set_alpha(round(255 * opacity))
        self.surface.blit(picture, at)


def surface_of(sprite: Sprite) -> pygame.Surface:
    surface = _surfaces.get(sprite)
    if surface is None:
        pixels = sprite.pixels
        if pixels.size:
            swapped = pixels.copy()  # to the screen's order of channels, which blits much faster
            swapped[..., 0], swapped[..., 2] = pixels[..., 2], pixels[..., 0]
            surface = pygame.image.frombytes(swapped.tobytes(), sprite.size, "BGRA")
        else:
            surface = pygame.Surface(sprite.size, pygame.SRCALPHA)
        _surfaces[sprite] = surface
    return surface


@lru_cache(maxsize=8)
def _stretched(sprite: Sprite, size: tuple[int, int], smooth: bool) -> pygame.Surface:
    resize = pygame.transform.smoothscale if smooth else pygame.transform.scale
    picture = resize(surface_of(sprite), size)
    if sprite.pixels[..., 3].min() < 255:
        return picture
    picture.set_alpha(None)
    opaque = pygame.Surface(size, depth=32)
    opaque.blit(picture)
    return opaque


@lru_cache(maxsize=8)
def _pane(size: tuple[int, int], radius: int, color: Color) -> pygame.Surface:
    painter = Raster()
    painter.begin_on(pygame.Surface(size, pygame.SRCALPHA))
    painter.box((0, 0, *size), radius, color, 1)
    return painter.surface


@lru_cache(maxsize=32)
def _ring(radius: int, width: int, color: Color) -> Sprite:
    return tinted(0.5 + width / 2 - abs(from_middle(radius) - radius + width / 2), color)


@lru_cache(maxsize=32)
def _halo(radius: int, color: Color) -> Sprite:
    return tinted((1 - (from_middle(radius) / max(radius, 1)) ** 2).clip(0) ** 2, color)


def _font(size: int, bold: bool) -> pygame.Font:
    if not pygame.font.get_init():  # also after `pygame.quit`, which closes every font
        pygame.font.init()
        _open.cache_clear()
    return _open(max(size * ZOOM, 1), bold)


@lru_cache(maxsize=64)
def _open(size: int, bold: bool) -> pygame.Font:
    if not _open.cache_info().currsize:
        pygame.register_quit(_open.cache_clear)
    return pygame.Font(font_file(bold), size)


def _measure(text: str, size: int, bold: bool) -> float:
    return _font(size, bold).size(text)[0] / ZOOM


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, color: Color, bold: bool) -> pygame.Surface:
    large = _font(size, bold).render(text, True, color)
    if not large.width:
        return large
    return pygame.transform.smoothscale(large, (-(-large.width // ZOOM), large.height // ZOOM))
