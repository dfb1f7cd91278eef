"""The picture of an environment, for the `rgb_array` and `human` render modes."""

import pygame

from bioenv.body import Body
from bioenv.cells import CELL_WORLD
from bioenv.drawing import colors
from bioenv.drawing.canvas import Canvas
from bioenv.drawing.cards import draw_item
from bioenv.drawing.encounter import REACH, Stage, draw_energy, draw_facing
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.outcome import Outcome
from bioenv.drawing.raster import Raster
from bioenv.drawing.signs import kind_sign, verdict_sign
from bioenv.drawing.sprites import Pixels
from bioenv.drawing.vessel import draw_vessel
from bioenv.drawing.virus import draw_virus
from bioenv.labels import Labels
from bioenv.world import World

Frame = Pixels  # (height, width, 3)

SIZE = (480, 320)


def draw_scene(
    cell: int,
    energy: float,
    age: int,
    body: Body,
    last: Outcome | None = None,
    note: str = "",
    labels: Labels | None = None,
    world: World = CELL_WORLD,
) -> Frame:
    """The virus before `cell`, and what came of the `last` one. The same state, the same picture.

    A `note` stands at the top. `labels`, if given, are shown above the last outcome.
    """
    raster = Raster(SIZE)
    canvas = Canvas(raster, time=age * 0.25)
    area = canvas.area
    draw_vessel(canvas, area)
    radius, middle = (30, Vec(area.centerx, 141)) if labels else (38, Vec(area.centerx, 161))
    half = Vec(radius * (REACH + 0.7) / 2, 0)
    stage = Stage(middle - half, middle + half, radius, colors.VIRUS[0], world)
    if energy > 0:
        draw_facing(canvas, stage, cell, "calm" if energy > body.energy * 0.3 else "worried")
    else:
        draw_virus(canvas, stage.virus, stage.radius, "dead")
    canvas.box(Rect(8, 8, area.width - 16, 32), colors.PANEL, 16)
    canvas.text("Energy", (22, 24), 14, colors.MUTED)
    draw_energy(canvas, Rect(78, 18, 200, 12), energy, body.energy, colors.ACCENT)
    canvas.text(f"{age} of {body.length} cells", (area.right - 22, 24), anchor="midright")
    canvas.text(note, (area.centerx, 56), 15, anchor="center", bold=True, width=area.width - 16)
    if labels:
        for place, (kind, shown) in enumerate(sorted(zip(labels.kinds, labels.cells, strict=True))):
            step = min((area.width - 16) / len(labels), 32)
            x = area.centerx + (place + 0.5 - len(labels) / 2) * step
            draw_item(canvas, labels.world, shown, (x, 236), step - 2, still=True)
            kind_sign(canvas, kind, (x, 260), 5)
    if last is not None:
        canvas.box(Rect(8, 272, area.width - 16, 40), colors.PANEL, 20)
        draw_item(canvas, world, last.cell, (29, 292), 34, still=True)
        color = colors.of_kind(last.kind or 0)
        canvas.text(last.in_words(world), (56, 292), 16, color, bold=True, width=330)
        canvas.text(f"{last.reward:+g}", (area.right - 48, 292), 16, anchor="midright", bold=True)
        verdict_sign(canvas, last.right, (area.right - 29, 292), 11)
    return raster.pixels()


class Viewer:
    """A window of its own that shows frames, at most `fps` a second. It does not pickle."""

    def __init__(self, fps: float) -> None:
        pygame.display.init()
        self._window = pygame.Window("bioenv", SIZE)
        self._clock, self._fps = pygame.Clock(), fps

    def show(self, frame: Frame) -> None:
        picture = pygame.surfarray.make_surface(frame.swapaxes(0, 1))
        if self._window.size != picture.size:
            self._window.size = picture.size
        pygame.event.pump()
        self._window.get_surface().blit(picture)
        self._window.flip()
        self._clock.tick(self._fps)

    def close(self) -> None:
        self._window.destroy()
