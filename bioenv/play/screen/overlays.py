"""What floats above the panels: the cell in hand, its menu, tips, notices and the focus ring."""

from functools import partial

from bioenv.cells import ATTRIBUTES, CELLS, KINDS, spoken
from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.play.input.spots import Spots
from bioenv.play.screen.page import SMALL, Page, column, row
from bioenv.play.state.view import Position

CARD_WIDTH = 276


def draw_overlays(page: Page, margin: float) -> None:
    """A card that opens left of `margin` stays there, clear of the map and the network."""
    card = partial(_draw_card, page, margin)
    view, spots = page.view, Spots(all=page.spots)
    if view.dialog:
        return
    if focused := spots.named(view.focus):
        page.outline(focused.box.inflate(6, 6), colors.ACCENT, 10)
    under = spots.at(view.pointer)
    chosen = next((spot for spot in spots.all if spot.cell == view.selected), None)
    rested = view.time > view.tip_at
    if view.dragged is not None:
        page.glow(view.pointer, 62, colors.WINDOW, 0.7)
        page.cell(view.dragged, view.pointer, 72)
    elif view.selected is not None and view.menu_at and page.game.editable:
        card(view.selected, view.menu_at, menu=True)
    elif view.selected is not None and focused and focused.name == "map":
        card(view.selected, _left_of(focused.box))
    elif view.selected is not None and chosen and view.selected not in page.game.board.waiting:
        card(view.selected, chosen.box.midright)
    elif focused and focused.tip:
        _draw_note(page, focused.tip, focused.box.bottomleft)
    elif under and under.name == "map" and view.pointed is not None:
        card(view.pointed, _left_of(under.box))
    elif under and under.cell is not None and rested:
        card(under.cell, view.pointer)
    elif under and under.tip and rested:
        _draw_note(page, under.tip, view.pointer)
    if view.time < view.notice_until and view.notice:
        _draw_note(page, view.notice, (0, page.area.bottom), widest=700)


def _left_of(grid: Rect) -> Position:
    """So that a card hides nothing of the map."""
    return grid.left - CARD_WIDTH - 70, grid.top - 34


def _beside(page: Page, at: Position, size: tuple[float, float]) -> Rect:
    box, area = Rect(at[0] + 12, at[1] + 16, *size), page.area.inflate(-12, -12)
    if box.bottom > area.bottom:
        box = box.move_to(bottom=at[1] - 16)
    return box.clamp(area)


def _draw_note(page: Page, words: str, at: Position, widest: float = 380) -> None:
    width = min(page.width_of(words, 13.5) + 4, widest)
    box = _beside(page, at, (width + 24, page.height_of(words, width, 13.5, most=16) + 18))
    page.box(box, colors.TEXT, 8)
    page.paragraph(words, box.inflate(-24, -16), 13.5, colors.WINDOW)


def _draw_card(page: Page, margin: float, cell: int, at: Position, menu: bool = False) -> None:
    """A cell with its attributes, what is known of its kind, and perhaps the choice of a label."""
    game, facts = page.game, _facts(page, cell)
    box = _beside(page, at, (CARD_WIDTH, 104 + 18 * len(facts) + 42 * menu))
    if at[0] <= margin:
        box = box.move_to(right=min(box.right, margin))
    page.box(box, colors.WINDOW, 10, edge=colors.MUTED)
    page.cell(cell, (box.left + 48, box.top + 52), 72)
    for line, (attribute, value) in enumerate(zip(ATTRIBUTES, CELLS[cell], strict=True)):
        y = box.top + 18 + 17 * line
        page.text(spoken(attribute), (box.left + 96, y), SMALL, colors.MUTED)
        page.text(value, (box.left + 180, y), SMALL)
    for line, (words, color) in enumerate(facts):
        page.text(words, (box.left + 14, box.top + 106 + 18 * line), SMALL, color, width=250)
    if menu:
        page.spot("menu", box)
        *choices, clear = row(column(box.inflate(-20, -20), 0, 32)[1], 0, 0, 0, 52, gap=4)
        for kind, where in enumerate(choices):
            choose = partial(page.view.choose, kind)
            page.button(f"menu {kind}", where, KINDS[kind], choose, color=colors.KIND[kind])
        forget = partial(page.view.choose, None) if cell in game.board.kind_of else None
        page.button("menu clear", clear, "None", forget)


def _facts(page: Page, cell: int) -> list[tuple[str, colors.Color]]:
    game, pupil = page.game, page.view.pupil
    facts: list[tuple[str, colors.Color]] = []
    if game.secret:
        return facts
    if (brain := pupil.brain) and brain.decisions and brain.probabilities is not None:
        kind = int(brain.decisions.kinds[cell])
        words = f"The agent says {KINDS[kind]} ({brain.probabilities[cell, kind]:.0%} sure)"
        facts.append((words, colors.KIND[kind]))
    if game.truth:
        kind = int(game.truth.kinds[cell])
        facts.append((f"The body's rule says {KINDS[kind]}", colors.KIND[kind]))
        if game.board.kind_of.get(cell, kind) != kind:
            facts.append(("!: its label disagrees with the rule", colors.ALARM))
    if pupil.network and cell in pupil.network.validation_cells:
        facts.append(("V: held out, to check the training", colors.MUTED))
    return facts
