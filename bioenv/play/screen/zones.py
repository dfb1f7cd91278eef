"""A zone for each kind, with the cells that carry its label."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import kind_sign
from bioenv.language import tr
from bioenv.play.screen.boxes import grid, row, slots
from bioenv.play.screen.page import RADIUS, SMALL, Page
from bioenv.play.state.dialog import Option

MOST_SPINNING = 8  # in one zone; more are drawn still
SMALLEST_CELL, LARGEST_CELL = 27, 84


def draw_zones(page: Page, box: Rect, columns: int) -> None:
    for kind, zone in enumerate(grid(box, page.world.n_kinds, columns, page.gap)):
        _draw_zone(page, zone, kind)


def _draw_zone(page: Page, box: Rect, kind: int) -> None:
    game, view, color = page.game, page.view, colors.of_kind(kind)
    cells, next_one = game.board.zone(kind), view.next_to_label
    takes = next_one is not None and game.can_label(next_one)
    label = tr("Label it {kind}", kind=page.kind_name(kind))
    press = partial(view.choose, kind) if takes else None
    page.spot(f"zone {kind}", box, label, zone=kind, press=press)
    lit = game.hovering is not None and game.hovering[1] == kind
    edge = mix(colors.PANEL, color, 1 if view.dragged is not None else 0.55)
    page.box(box, mix(colors.PANEL, color, 0.26 if lit else 0.08), RADIUS, edge=edge)
    height = 28 if page.compact else 36
    _draw_title(page, Rect(box.left + 8, box.top + 2, box.width - 16, height), kind, len(cells))
    inner = Rect(box.left + 4, box.top + height + 1, box.width - 8, box.height - height - 5)
    if not cells and game.board.waiting:
        page.message(inner, tr("Drop here"), mix(colors.MUTED, color, 0.4))
    fullest = max(len(game.board.zone(other)) for other in range(page.world.n_kinds))
    places, size = slots(inner, fullest, min(inner.height, LARGEST_CELL), SMALLEST_CELL)
    if len(cells) > len(places) > 1:
        cells = _turn_pages(page, kind, cells, Rect.around(places.pop(), size - 2), len(places))
    held_out, doubted = _held_out(page), _doubted(page)
    for cell, home in zip(cells, places, strict=False):
        at = page.gliding_token(cell, home, size * 0.92, still=len(cells) > MOST_SPINNING)
        if cell in held_out:
            page.on_top.append(partial(badge, page, at + Vec(0.33, -0.33) * size, "V"))
        if cell in doubted:
            where = at + Vec(-0.33, -0.33) * size
            page.on_top.append(partial(badge, page, where, "!", colors.ALARM))


def _draw_title(page: Page, box: Rect, kind: int, count: int) -> None:
    color, name = colors.of_kind(kind), page.kind_name(kind)
    sign, words, number = row(box, 16, 0, 9 * len(str(count)) + 2, gap=4)
    kind_sign(page, kind, sign.center, 7.5)
    page.label(name, words, 15 if page.compact else 19, color, bold=True)
    page.text(str(count), number.midright, 14, color, anchor="midright", bold=True)
    if not page.compact:
        key = tr("key {number}", number=kind + 1)
        hint = f"{page.action_name(kind)} · {key}" if page.world.translated else key
        if page.width_of(name, 19, True) + page.width_of(hint, SMALL) + 30 < words.width:
            at = (words.left + page.width_of(name, 19, True) + 12, words.centery + 1)
            page.text(hint, at, SMALL, colors.MUTED)


def _turn_pages(page: Page, kind: int, cells: list[int], box: Rect, each: int) -> list[int]:
    count, name = -(-len(cells) // each), f"more {kind}"
    number = page.view.pages.get(name, 0) % count
    turn = partial(page.view.pages.__setitem__, name, number + 1)
    page.button(Option(name, "…", turn), box, tip=tr("More of this kind"))
    return cells[number * each :]


def _held_out(page: Page) -> frozenset[int]:
    """The V marks come in with the curves that explain them."""
    view, network = page.view, page.view.pupil.network
    explained = "inside" in view.panels or (view.mission and "curves" in view.mission.mission.shows)
    shown = network and explained and not page.game.secret
    return network.validation_cells if network and shown else frozenset()


def _doubted(page: Page) -> set[int]:
    game = page.view.sandbox
    if page.game is not game:
        return set()
    if game.guess and not (game.run and game.drifting):
        return {game.guess.found.slip.cell} if game.guess.found.slip else set()
    labels, truth = game.board.kind_of.items(), game.truth
    return {cell for cell, kind in labels if truth.kinds[cell] != kind} if truth else set()


def badge(page: Page, at: Vec, letter: str, color: colors.Color = colors.POSITIVE) -> None:
    page.circle(at, 8, color)
    page.text(letter, at, 11.5, colors.WINDOW, anchor="center", bold=True)


def kind_badge(page: Page, kind: int, at: Vec) -> None:
    page.circle(at, 9, colors.of_kind(kind))
    kind_sign(page, kind, at, 5.5, colors.WINDOW)
