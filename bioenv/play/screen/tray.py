"""The body before a run: the cells that wait for a label, and what to do next."""

import math

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.vessel import draw_vessel
from bioenv.drawing.virus import Mood, draw_virus
from bioenv.play.input.commands import COMMANDS
from bioenv.play.screen.page import RADIUS, Page, column, row
from bioenv.play.state import challenge

COLUMNS, ROWS = 5, 3


def draw_tray(page: Page, box: Rect) -> None:
    game, view = page.game, page.view
    page.spot("body", box)
    left, right = row(box.inflate(-36, -44), 270, 0, gap=18)
    bubble, below = column(left, 112, 0)
    with page.within(box):
        draw_vessel(page, box, view.flowing)
        for place in range(len(game.players)):
            x = below.centerx + (place - (len(game.players) - 1) / 2) * 130
            at = Vec(x, below.centery - 4 + 4 * math.sin(page.time * 2 + place))
            gaze = (view.pointer - at).angle if view.pointer[0] >= 0 else 0
            mood: Mood = "hungry" if game.hovering and game.hovering[1] == 2 else "calm"
            draw_virus(page, at, min(below.height * 0.31, 42), mood, colors.VIRUS[place], gaze)
            if len(game.players) > 1:
                _draw_name(page, Rect(x - 58, box.bottom - 28, 116, 24), place)
    page.round_off(box, RADIUS, colors.WINDOW)

    page.box(bubble, colors.CYTOPLASM, 16)
    tail = bubble.midbottom - (44, 1)
    page.polygon([tail - Vec(12, 0), tail + Vec(12, 0), tail + Vec(8, 13)], colors.CYTOPLASM)
    heading, words = _what_the_virus_says(page)
    page.text(heading, (bubble.left + 16, bubble.top + 22), 17, colors.WINDOW, bold=True)
    page.paragraph(words, Rect(bubble.left + 16, bubble.top + 38, 240, 62), 14, colors.RAISED)

    if not game.editable:
        _draw_code(page, right)
    elif game.board.waiting:
        _draw_waiting(page, right)
    else:
        start = Rect(0, 0, 220, 56).move_to(center=right.center)
        page.button(
            "go", start, "Start", game.start if game.can_start else None, "", colors.ACCENT, 22
        )
    if view.earlier_labels and game.mode == "sandbox" and not game.board.labels:
        resume = Rect(0, 0, 220, 24).move_to(midbottom=(left.centerx, box.bottom - 3))
        page.command("resume", resume, "Bring back my last labels")


def _draw_name(page: Page, box: Rect, place: int) -> None:
    def choose() -> None:
        page.view.player = place
        COMMANDS["agent"](page.view)

    if pupil := page.game.players[place]:
        page.button(f"player {place}", box, pupil.name, choose, "Choose this agent")
    else:
        page.text("You", box.center, anchor="center", bold=True)


def _what_the_virus_says(page: Page) -> tuple[str, str]:
    game = page.game
    if not game.editable:
        return "Can you beat the agent?", (
            "Work out the secret rule from the 15 cells below. "
            f"Then you both act on the same {challenge.LENGTH} cells."
        )
    if not game.board.labels:
        return "Teach me!", (
            "Drag each cell into Target, Enemy or Food below, or press 1, 2 or 3. "
            "I learn as you go."
        )
    if waiting := len(game.board.waiting):
        return f"{waiting} to go", (
            "Watch the map: it shows what I now think of all 390 cells, even before you let go."
        )
    if game.mode == "race":
        return (
            "Ready to race",
            "We learn the same labels and meet the same cells. Who lasts longer?",
        )
    return (
        "I am ready",
        "In the body I will meet cells that I have never seen. Mistakes cost energy.",
    )


def _draw_waiting(page: Page, box: Rect) -> None:
    board, view = page.game.board, page.view
    step = Vec(box.width / COLUMNS, box.height / ROWS)
    size = min(step.x * 0.86, step.y * 0.86, 80)
    for place, cell in enumerate(board.dealt):
        if cell in board.kind_of:
            continue
        down, across = divmod(place, COLUMNS)
        sway = Vec(3 * view.flowing, 0).rotate(page.time * 50 + place * 97)
        home = box.topleft + Vec((across + 0.5) * step.x, (down + 0.5) * step.y) + sway
        at = page.gliding_token(cell, home, size)
        if cell == view.next_to_label and view.selected is None and view.dragged is None:
            page.circle(at, size / 2 + 5 + math.sin(page.time * 5), colors.ACCENT, 2)


def _draw_code(page: Page, box: Rect) -> None:
    card = Rect(0, 0, 330, 190).move_to(center=box.center)
    page.box(card, colors.PANEL, 16)
    caption, code, buttons = column(card.inflate(-32, -32), 20, 0, 40)
    page.text(
        "Share this code to play the same one", caption.center, 14, colors.MUTED, anchor="center"
    )
    page.text(" ".join(page.game.challenge.code), code.center, 48, anchor="center", bold=True)
    join, start = row(buttons, 0, 0)
    page.command("code", join, "Enter a code")
    page.button("go", start, "Start", page.game.start, color=colors.ACCENT)
