"""The body before a run, with the cells that wait for a label."""

import math

from bioenv.drawing import colors
from bioenv.drawing.cards import card_size, draw_card
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.vessel import draw_vessel
from bioenv.drawing.virus import Mood, draw_virus
from bioenv.play.screen.boxes import grid, row
from bioenv.play.screen.page import RADIUS, Page

LARGEST_CELL = 96


def draw_body(page: Page, box: Rect) -> None:
    page.spot("body", box)
    with page.within(box):
        draw_vessel(page, box, page.view.flowing)
    page.round_off(box, RADIUS, colors.WINDOW)


def draw_viruses(page: Page, box: Rect) -> None:
    """They watch the pointer."""
    view, count = page.view, len(page.game.players)
    radius = min(box.width / count * 0.3, box.height * 0.26, 62)
    for place, part in enumerate(row(box, *[0] * count, gap=0)):
        at = part.center + Vec(0, 4 * math.sin(page.time * 2 + place))
        gaze = (view.pointer - at).angle if view.pointer.x >= 0 else 0
        mood: Mood = "hungry" if view.dragged is not None else "calm"
        draw_virus(page, at, radius, mood, colors.VIRUS[place], gaze)


def draw_tray(page: Page, box: Rect) -> None:
    draw_body(page, box)
    room = box.inflate(-12, -16) if page.compact else box.inflate(-48, -36)
    if not page.world.translated:
        width, height = card_size(page.world)
        left, room = row(room, min(width, room.width * 0.56), 0, gap=page.gap)
        card = left.move_to(height=min(height, left.height), centery=left.centery)
        cell = page.view.in_hand
        page.spot(f"large {cell}", card, cell=cell)
        draw_card(page, page.world, cell, card)
    elif not page.compact:
        left, room = row(room, room.width * 0.22, 0)
        draw_viruses(page, left)
    _draw_waiting(page, room)


def _draw_waiting(page: Page, box: Rect) -> None:
    board, view, count = page.game.board, page.view, len(page.game.board.dealt)
    columns = max((3, 4, 5, 8), key=lambda n: min(box.width / n, box.height / -(-count // n)))
    homes = grid(box, count, columns, gap=0)
    size = min(min(homes[0].size) * 0.88, LARGEST_CELL)
    for place, (cell, home) in enumerate(zip(board.dealt, homes, strict=True)):
        if cell in board.kind_of:
            continue
        sway = Vec(3 * view.flowing, 0).rotate(page.time * 50 + place * 97)
        at = page.gliding_token(cell, home.center + sway, size)
        if cell == view.next_to_label and view.selected is None and view.dragged is None:
            page.ring(at, size + 2 * math.sin(page.time * 5), 2)
