"""A zone for each kind, with the cells that carry its label."""

from collections.abc import Iterator, Sequence
from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.cards import draw_strip, draw_strip_titles, strips_have_words
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import kind_sign
from bioenv.language import tr
from bioenv.play.screen.boxes import column, grid, row, slots
from bioenv.play.screen.page import RADIUS, SMALL, Page
from bioenv.play.state.dialog import Option

MOST_SPINNING = 8  # in one zone; more are drawn still
SMALLEST_CELL, LARGEST_CELL = 27, 84
TITLES = 14  # the height of a table's column titles
STRIP = Vec(230, 21)  # the least room for a table's row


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
    held_out, doubted = _held_out(page), _doubted(page)
    for cell, where in (_draw_cells if page.world.translated else _draw_strips)(page, inner, kind):
        inset = min(where.height * 0.15, 9) if page.world.translated else 0
        if cell in held_out:
            page.on_top.append(partial(badge, page, where.topright + Vec(-inset, inset), "V"))
        if cell in doubted:
            at = where.topleft + Vec(inset, inset)
            page.on_top.append(partial(badge, page, at, "!", colors.ALARM))


def _draw_cells(page: Page, box: Rect, kind: int) -> Iterator[tuple[int, Rect]]:
    """As large as the fullest zone allows, so that all are of one size."""
    fullest = max(len(page.game.board.zone(other)) for other in range(page.world.n_kinds))
    places, size = slots(box, fullest, min(box.height, LARGEST_CELL), SMALLEST_CELL)
    still = fullest > MOST_SPINNING or page.game.run is not None or bool(page.view.open_panels)
    shown = _paged(page, kind, [Rect.around(place, size - 2) for place in places])
    for cell, home in shown:
        at = page.gliding_token(cell, home.center, size * 0.92, still)
        yield cell, Rect.around(at, size)


def _draw_strips(page: Page, box: Rect, kind: int) -> Iterator[tuple[int, Rect]]:
    columns = max(int(box.width / STRIP.x), 1)
    head, below = column(box, TITLES, 0, gap=0)
    titles = row(head, *[0] * columns, gap=2)
    if strips_have_words(page.world, titles[0]) and below.height >= 2 * STRIP.y:
        box = below
        for where in titles[: len(page.game.board.zone(kind))]:
            draw_strip_titles(page, page.world, where)
    rows = max(int((box.height + 2) / STRIP.y), 2)
    for cell, where in _paged(page, kind, grid(box, rows * columns, columns, gap=2)):
        label = f"{page.kind_name(kind)}: {page.describe(cell)}"
        page.spot(f"board {cell}", where, label, cell=cell)
        if cell != page.view.dragged:
            draw_strip(page, page.world, cell, where)
        if cell == page.view.selected:
            page.outline(where.inflate(4, 4), colors.ACCENT, 6, 3)
        yield cell, where


def _paged(page: Page, kind: int, places: Sequence[Rect]) -> list[tuple[int, Rect]]:
    """The zone's cells with their places. If they do not fit, the last place turns the page."""
    cells, name = page.game.board.zone(kind), f"more {kind}"
    if len(cells) > len(places) > 1:
        *places, last = places
        number = page.view.pages.get(name, 0) % -(-len(cells) // len(places))
        turn = partial(page.view.pages.__setitem__, name, number + 1)
        page.button(Option(name, f"+{len(cells) - len(places)}", turn), last, size=13)
        cells = cells[number * len(places) :]
    return list(zip(cells, places, strict=False))


def _draw_title(page: Page, box: Rect, kind: int, count: int) -> None:
    color, name = colors.of_kind(kind), page.kind_name(kind)
    sign, words, number = row(box, 16, 0, 9 * len(str(count)) + 2, gap=4)
    kind_sign(page, kind, sign.center, 7.5)
    page.label(name, words, 15 if page.compact else 19, color, bold=True)
    page.text(str(count), number.midright, 14, color, anchor="midright", bold=True)
    if not page.compact:
        mission = page.view.mission
        by_key = not mission or mission.duel or mission.mission.labelling in ("dealt", "any")
        key = tr("key {number}", number=kind + 1) * by_key
        hint = " · ".join(filter(None, (page.action_name(kind) * page.world.translated, key)))
        if page.width_of(name, 19, True) + page.width_of(hint, SMALL) + 30 < words.width:
            at = (words.left + page.width_of(name, 19, True) + 12, words.centery + 1)
            page.text(hint, at, SMALL, colors.MUTED)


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
