"""The map of all 390 cells: outer shape, colour and spin across, inner shape and colour down."""

from functools import partial

import numpy as np

from bioenv.cells import CELLS, SPAWNABLE, Floats, Ints
from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import kind_sign, value_sign
from bioenv.evaluation.scores import accuracy
from bioenv.play.screen.page import SMALL, Page, corner, row
from bioenv.play.state.game import Game
from bioenv.play.state.view import LAYERS, Position, View

ROWS, COLUMNS = 13, 30
# (13, 30): the cell of each tile. Ids count by outer shape, inner shape, outer colour, inner
# colour and rotation.
_IDS = np.arange(len(CELLS)).reshape(5, 5, 3, 4, 2).transpose(1, 3, 0, 2, 4).reshape(-1, COLUMNS)
TILES: Ints = _IDS[np.isin(_IDS[:, 0], SPAWNABLE)]
TILE_OF = {int(cell): (down, across) for (down, across), cell in np.ndenumerate(TILES)}
GROUP_GAP = 3
MOST_LARGE_DOTS = 60


def draw_map(page: Page, box: Rect) -> None:
    view, pupil = page.view, page.view.pupil
    inner = page.panel(box, "All 390 cells", _score(page), reserved=222)
    for layer, where in zip(LAYERS, row(corner(box, 216), 82, 52, 0, gap=4), strict=True):
        choose = None if page.game.secret else partial(setattr, view, "layer", layer)
        color = colors.TEXT if layer == view.layer else None
        page.button(layer, where, layer, choose, "What the map shows (T)", color, SMALL)
    if pupil.trouble:
        heading = "The network blew up" if pupil.brain else f"{pupil.name} does not work"
        page.text(
            heading, (inner.left, inner.top + 14), 16, colors.ALARM, bold=True, width=inner.width
        )
        cause = pupil.trouble[0].upper() + pupil.trouble[1:].rstrip(".")
        why = " Each step overshot the last, so the error grew: see the curve." * bool(pupil.brain)
        page.paragraph(f"{cause}.{why}", inner.move(0, 15).inflate(0, -30), 14)
        return

    grid = Rect(inner.left + 28, inner.top + 30, inner.width - 28, inner.height - 48)
    page.keep("axes", inner, None, partial(_draw_axes, page, grid))
    shown = (pupil.brain, pupil.network, view.layer, page.game.truth, page.game.board.labels)
    if page.game.secret:
        known = _known(page.game)
        page.keep("map", grid, known, partial(_draw_known, page, grid, known))
    else:
        page.keep("map", grid, shown, partial(_draw_layer, page, grid))
    page.spot("map", grid, cell_at=partial(_cell_at, grid), nudge=partial(_walk, view))
    if view.in_hand in TILE_OF:
        page.outline(_tile(grid, *TILE_OF[view.in_hand]).inflate(5, 5), colors.WHITE, 4)
    page.text(_legend(page), (grid.left, inner.bottom - 6), 12, colors.MUTED, width=grid.width)
    if pupil.busy_seconds > 0.4:
        where = Rect(0, 0, 260, 40).move_to(center=grid.center)
        page.box(where, colors.WINDOW, 20)
        turn = page.time * 360
        page.arc((where.left + 22, where.centery), 9, (turn, turn + 260), colors.ACCENT, 3)
        words = f"{pupil.name} is {'learning' if page.game.board.labels else 'warming up'}"
        words += f" ({pupil.busy_seconds:.0f} s)"
        page.text(words, (where.left + 42, where.centery), 14, width=where.width - 54)


def _score(page: Page) -> str:
    predicted, truth = _prediction(page.view), page.game.truth
    if page.game.secret or predicted is None or truth is None:
        return ""
    return f"{accuracy(predicted[0], truth):.0%} right by the rule"


def _legend(page: Page) -> str:
    pupil = page.view.pupil
    if page.game.secret:
        return "The cells whose kinds you have been shown. Look for a pattern."
    if page.view.layer == "Truth":
        return "Each cell's kind by the body's rule. A dot marks a label."
    if page.view.layer == "Mistakes":
        return f"Where {pupil.name} is wrong, in the colour of its answer."
    if pupil.epoch is not None and pupil.network:
        return f"What the network thought after epoch {pupil.network.epoch}."
    return f"What {pupil.name} predicts: the brighter, the surer. A dot marks a label."


def _prediction(view: View) -> tuple[Ints, Floats] | None:
    """Each cell's predicted kind, and the confidence in it from 0 to 1."""
    brain, network = view.pupil.brain, view.pupil.network
    if network and view.pupil.epoch is not None:
        ranked = np.sort(network.outputs, axis=1)
        return network.outputs.argmax(axis=1), (ranked[:, -1] - ranked[:, -2]).clip(0, 1)
    if brain is None or brain.decisions is None or brain.probabilities is None:
        return None
    return brain.decisions.kinds, ((brain.probabilities.max(axis=1) - 1 / 3) * 1.8).clip(0, 1)


def _known(game: Game) -> dict[int, int]:
    met = game.run.eldest.meetings if game.run else []
    return game.board.kind_of | {meeting.cell: meeting.kind for meeting in met}


def _draw_known(page: Page, grid: Rect, known: dict[int, int]) -> None:
    kinds = np.array([known.get(cell, -1) for cell in range(len(CELLS))])
    _draw_tiles(page, grid, kinds, np.ones(len(CELLS)))


def _draw_layer(page: Page, grid: Rect) -> None:
    layer, truth, predicted = page.view.layer, page.game.truth, _prediction(page.view)
    kinds, confidence = predicted or (np.full(len(CELLS), -1), np.zeros(len(CELLS)))
    if layer == "Truth":
        kinds, confidence = truth.kinds if truth else np.full(len(CELLS), -1), np.ones(len(CELLS))
    elif layer == "Mistakes":
        kinds = np.where(kinds != (truth.kinds if truth else kinds), kinds, -1)
    _draw_tiles(page, grid, kinds, confidence)
    labelled = page.game.board.labels.cells
    radius = 3.3 if len(labelled) <= MOST_LARGE_DOTS else 1.2
    for cell in labelled:
        if cell in TILE_OF:
            middle = _tile(grid, *TILE_OF[cell]).center
            page.circle(middle, radius + 1, colors.WINDOW)
            page.circle(middle, radius, colors.WHITE)


def _draw_tiles(page: Page, grid: Rect, kinds: Ints, confidence: Floats) -> None:
    """A kind of -1 leaves the tile blank."""
    for cell, place in TILE_OF.items():
        tile, kind, sure = _tile(grid, *place), kinds[cell], confidence[cell]
        color = mix(colors.PANEL, colors.KIND[kind], 0.28 + sure * 0.72)
        page.box(tile, colors.RAISED if kind < 0 else color, 2)
        if page.color_blind and kind >= 0:
            ink = colors.WINDOW if sure > 0.3 else colors.TEXT
            kind_sign(page, kind, tile.center, min(tile.size) * 0.34, ink)


def _tile(grid: Rect, down: int, across: int) -> Rect:
    width, height = (grid.width - 4 * GROUP_GAP) / COLUMNS, (grid.height - 4 * GROUP_GAP) / ROWS
    left = grid.left + across * width + across // 6 * GROUP_GAP
    top = grid.top + down * height + (down + 2) // 3 * GROUP_GAP
    return Rect(left, top, width, height).inflate(-1.3, -1.3)


def _draw_axes(page: Page, grid: Rect) -> None:
    for across, cell in enumerate(CELLS[cell_id] for cell_id in TILES[0]):
        tile = _tile(grid, 0, across)
        value_sign(page, "rotation", cell.rotation, (tile.centerx, grid.top - 6), 12, colors.MUTED)
        if cell.rotation == "Left":
            at, color = Vec(tile.right, grid.top - 21), colors.CELL_ON_DARK[cell.outer_color]
            value_sign(
                page,
                "outer_shape",
                cell.outer_shape,
                at - Vec(4, 0) * page.color_blind,
                18,
                color,
            )
            if page.color_blind:
                page.text(cell.outer_color[0], at + Vec(5, 2), 10, bold=True)
    for down, cell in enumerate(CELLS[cell_id] for cell_id in TILES[:, 0]):
        at = Vec(grid.left - 10, _tile(grid, down, 0).centery)
        color = colors.CELL_ON_DARK.get(cell.inner_color, colors.MUTED)
        value_sign(page, "inner_shape", cell.inner_shape, at, 12, color)
        if page.color_blind and down:
            page.text(cell.inner_color[0], at - Vec(17, 0), 10, bold=True)


def _cell_at(grid: Rect, pointer: Position) -> int:
    across = min(range(COLUMNS), key=lambda place: abs(_tile(grid, 0, place).centerx - pointer[0]))
    down = min(range(ROWS), key=lambda place: abs(_tile(grid, place, 0).centery - pointer[1]))
    return int(TILES[down, across])


def _walk(view: View, right: int, down: int) -> None:
    start = TILE_OF.get(view.in_hand, (0, 0))
    view.select(int(TILES[(start[0] + down) % ROWS, (start[1] + right) % COLUMNS]))
