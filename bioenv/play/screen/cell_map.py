"""The map of all cells, each in the colour of its kind."""

from functools import cache, lru_cache, partial

import numpy as np

from bioenv.drawing import colors
from bioenv.drawing.cards import draw_card
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect
from bioenv.drawing.signs import kind_sign
from bioenv.drawing.sprites import Pixels
from bioenv.language import later, tr
from bioenv.play.screen.boxes import column, corner, row
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.screen.tiles import Tiling, draw_axes, tiling
from bioenv.play.screen.training import trouble_of
from bioenv.play.state.brain import Brain, Network
from bioenv.play.state.dialog import Option
from bioenv.play.state.view import LAYERS, View
from bioenv.world import Floats, Ints, World

LAYER_WORDS = {"prediction": later("Guess"), "truth": later("Truth"), "mistakes": later("Mistakes")}
MOST_LARGE_DOTS, SHADES = 60, 13


def draw_map(page: Page, box: Rect) -> None:
    view, pupil, game, world = page.view, page.view.pupil, page.game, page.world
    layers = game.truth is not None
    view.layer = view.layer if layers else "prediction"
    title = tr("All {count} {cells}", count=len(world.spawnable), **page.nouns)
    inner = page.panel(box, title, 228 * layers)
    for layer, where in zip(LAYERS * layers, row(corner(box, 224), 0, 0, 0, gap=4), strict=False):
        choose = partial(setattr, view, "layer", layer)
        page.button(
            Option(layer, tr(LAYER_WORDS[layer]), choose, layer == view.layer), where, size=13
        )
    if pupil.trouble and not game.secret:
        page.message(inner, trouble_of(pupil), colors.ALARM)
        return
    if inner.height > inner.width:  # the map has the whole side to itself
        inner, below = column(inner, inner.width * 0.7, 0)
        _draw_close_up(page, below)
    area, legend = column(inner, 0, 28, gap=3)
    tiles = tiling(world, area)
    run = game.run
    met = len(run.eldest.meetings) if run and game.secret else 0
    guesses = b"".join(part.tobytes() for part in _prediction(view))
    shown = (
        guesses,
        view.layer != "prediction" and (view.layer, game.truth),
        game.board,
        met,
        game.secret,
    )
    page.keep("axes", area, None, partial(draw_axes, page, tiles))
    page.keep("map", tiles.box, shown, partial(_draw_layer, page, tiles))
    walk = partial(_walk, view, tiles)
    page.spot("map", tiles.box, tr("Map"), cell_at=tiles.cell_at, nudge=walk)
    if (marked := _marked(view)) in tiles.rects:
        page.outline(tiles.rects[marked].inflate(5, 5), colors.WHITE, 4)
    page.label(_legend(page), legend, SMALL, colors.MUTED)


def _draw_close_up(page: Page, box: Rect) -> None:
    cell = _marked(page.view)
    if page.world.translated:
        page.item(cell, box.center, min(*box.size, 180) * 0.9)
    else:
        draw_card(page, page.world, cell, box)


def _marked(view: View) -> int:
    lab = view.mission and view.mission.mission.labelling == "lab" and not view.game.run
    return view.for_the_lab if lab and view.pointed is None else view.in_hand


def _legend(page: Page) -> str:
    view, pupil = page.view, page.view.pupil
    if page.game.secret:
        return tr("The {cells} whose kinds you have been shown. Look for a pattern.", **page.nouns)
    if pupil.busy_seconds > 0.4:
        return tr("Learning… ({seconds} s)", seconds=round(pupil.busy_seconds))
    if view.mission and view.mission.relearning and view.layer == "prediction":
        return tr("What the learner thought at the start of the run.")
    if view.layer == "truth":
        return tr("Each one's true kind. A blank one is not judged, and a dot marks a label.")
    if view.layer == "mistakes":
        return tr("Where the learner is wrong, in the colour of its answer.")
    if pupil.shown_epoch is not None and pupil.network:
        return tr("What the network thought after epoch {number}.", number=pupil.network.epoch)
    return tr("The learner's guess for each: the brighter, the surer. A dot marks a label.")


def _prediction(view: View) -> tuple[Ints, Floats]:
    """Each cell's predicted kind, or -1, and the confidence in it from 0 to 1."""
    pupil = view.pupil
    network = None if pupil.shown_epoch is None else pupil.network
    return _predict(pupil.brain, network, view.game.world)


@lru_cache(maxsize=1)
def _predict(brain: Brain | None, network: Network | None, world: World) -> tuple[Ints, Floats]:
    if network:
        ranked = np.sort(network.outputs, axis=1)
        return network.outputs.argmax(axis=1), (ranked[:, -1] - ranked[:, -2]).clip(0, 1)
    if brain is None or brain.decisions is None or brain.probabilities is None:
        return np.full(world.size, -1), np.zeros(world.size)
    chance = 1 / world.n_kinds
    return brain.decisions.kinds, (brain.probabilities.max(axis=1) - chance) / (1 - chance) * 1.2


def _draw_layer(page: Page, tiles: Tiling) -> None:
    game, layer, cells = page.game, page.view.layer, range(page.world.size)
    kinds, confidence = _prediction(page.view)
    if game.secret:
        met = game.run.eldest.meetings if game.run else []
        known = game.board.kind_of | {meeting.cell: meeting.kind for meeting in met}
        kinds, confidence = np.array([known.get(cell, -1) for cell in cells]), np.ones(len(cells))
    elif layer != "prediction":
        truth = np.array([-1 if (k := game.kind_by_truth(cell)) is None else k for cell in cells])
        wrong = np.where((kinds != truth) & (truth >= 0), kinds, -1)
        kinds, confidence = truth if layer == "truth" else wrong, np.ones(len(cells))
    shades = (confidence.clip(0, 1) * (SHADES - 1)).round().astype(int)
    tiles.paint(page, _palette(page.world.n_kinds)[kinds, shades])
    for cell, tile in tiles.rects.items() if page.color_blind else ():
        if kinds[cell] >= 0 and tile.width > 7:
            ink = colors.WINDOW if shades[cell] > 3 else colors.TEXT
            kind_sign(page, int(kinds[cell]), tile.center, min(tile.size) * 0.34, ink)
    labelled = () if game.secret else game.board.labels.cells
    radius = 3 if len(labelled) <= MOST_LARGE_DOTS else 1.2
    for cell in labelled:
        if cell in tiles.rects:
            page.circle(tiles.rects[cell].center, radius + 1, colors.WINDOW)
            page.circle(tiles.rects[cell].center, radius, colors.WHITE)


@cache
def _palette(n_kinds: int) -> Pixels:
    """By kind and shade. The last row, for kind -1, is blank."""
    shares = np.linspace(0.28, 1, SHADES).tolist()
    rows = [
        [mix(colors.PANEL, colors.of_kind(k), share) for share in shares] for k in range(n_kinds)
    ]
    return np.array([*rows, [colors.RAISED] * SHADES], np.uint8)


def _walk(view: View, tiles: Tiling, right: int, down: int) -> None:
    view.select(tiles.beside(view.in_hand, right, down))
    view.specimen = view.selected
