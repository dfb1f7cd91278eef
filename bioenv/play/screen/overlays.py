"""What floats above the panels: the cell in hand, its card, tips, notices and the focus ring."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.cards import card_size, draw_card, facts_of
from bioenv.drawing.geometry import Point, Rect, Vec
from bioenv.language import tr
from bioenv.play.screen.boxes import column, grid, row
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.state.dialog import Option

CARD_WIDTH, FACT, BUTTON = 348, 26, 38


def draw_overlays(page: Page) -> None:
    view, spots = page.view, page.spots
    if focused := spots.named(view.focus):
        page.outline(focused.box.inflate(6, 6), colors.ACCENT, 10, 2.5)
        if focused.slide:
            page.say(focused.label)
    under, rested = spots.at(view.pointer), view.time > view.tip_at
    selected = None if view.dialog else view.selected
    chosen = next((s for s in spots.all if selected is not None and s.cell == selected), None)
    if not view.dialog and (cell := view.next_to_label) is not None:
        page.say(tr("Selected: {looks}.", looks=page.describe(cell)))
    if view.dragged is not None:
        page.glow(view.pointer, 62, colors.WINDOW, 0.7)
        page.item(view.dragged, view.pointer, 76)
    elif selected is not None and view.menu_at:
        _draw_card(page, selected, view.menu_at, menu=True)
    elif selected is not None and focused and focused.name == "map":
        _draw_card(page, selected, _clear_of(page, focused.box))
    elif selected is not None and chosen and selected not in page.game.board.waiting:
        _draw_card(page, selected, chosen.box.midright)
    elif focused and focused.tip:
        _draw_note(page, focused.tip, focused.box.bottomleft)
    elif under and under.name == "map" and view.pointed is not None:
        _draw_card(page, view.pointed, _clear_of(page, under.box))
    elif under and under.cell is not None and rested and not under.name.startswith("large"):
        _draw_card(page, under.cell, view.pointer)
    elif under and under.tip and rested:
        _draw_note(page, under.tip, view.pointer)


def draw_notice(page: Page) -> None:
    view = page.view
    if notice := view.errand.notice or (view.time < view.notice_until and view.notice):
        page.say(notice)
        box = _note_box(page, notice, min(700, page.area.width - 44))
        _paint_note(page, notice, box.move_to(midbottom=page.area.midbottom - (0, 60)))


def _clear_of(page: Page, tiles: Rect) -> Point:
    """So that a card hides nothing of the map."""
    return tiles.bottomleft if page.compact else (tiles.left - CARD_WIDTH - 60, tiles.top - 34)


def _beside(page: Page, at: Point, box: Rect) -> Rect:
    box, area = box.move_to(topleft=Vec.of(at) + Vec(12, 22)), page.area.inflate(-12, -12)
    return (box.move_to(bottom=at[1] - 26) if box.bottom > area.bottom else box).clamp(area)


def _note_box(page: Page, words: str, widest: float) -> Rect:
    width = min(page.width_of(words, 14) + 4, widest)
    return Rect(0, 0, width + 24, page.height_of(words, width, 14, most=16) + 18)


def _paint_note(page: Page, words: str, box: Rect) -> None:
    page.box(box, colors.TEXT, 8)
    page.paragraph(words, box.inflate(-24, -16), 14, colors.WINDOW)


def _draw_note(page: Page, words: str, at: Point) -> None:
    _paint_note(page, words, _beside(page, at, _note_box(page, words, 320)))


def _draw_card(page: Page, cell: int, at: Point, menu: bool = False) -> None:
    """A cell with its attributes, what is known of its kind, and perhaps the choice of a label."""
    world, facts, options = page.world, _facts(page, cell), _options(page, cell) if menu else []
    height = 92 if world.translated else min(card_size(world)[1], page.area.height - 200)
    columns = len(options) if len(options) <= 4 else -(-len(options) // 2)
    buttons = (BUTTON + 4) * (1 + (len(options) > 4)) if options else 0.01
    box = _beside(page, at, Rect(0, 0, CARD_WIDTH, height + FACT * len(facts) + buttons + 18))
    page.box(box, colors.WINDOW, 12, edge=colors.MUTED)
    top, *lines, foot = column(box.inflate(-20, -18), height, *[FACT] * len(facts), 0, gap=0)
    if world.translated:
        picture, words = row(top, 74, 0, gap=6)
        page.item(cell, picture.center, 74)
        for (name, value), line in zip(facts_of(world, cell), grid(words, 5, 1, 0), strict=True):
            left, right = row(line, 96, 0, gap=4)
            page.label(name, left, SMALL, colors.MUTED)
            page.label(value, right, SMALL)
    else:
        draw_card(page, world, cell, top)
    for (fact, color), line in zip(facts, lines, strict=True):
        page.label(fact, line, 13, color)
    if menu:
        page.spot("card", box)
    for choice, where in zip(
        options, grid(foot.move(0, 3), len(options), columns or 1, 4), strict=False
    ):
        page.button(choice, where, None if choice.kind is None else colors.of_kind(choice.kind), 14)


def _options(page: Page, cell: int) -> list[Option]:
    view, game = page.view, page.game
    if view.mission and view.mission.can_ask_lab(cell):
        return [Option("card lab", tr("Ask the lab"), partial(view.ask_lab, cell))]
    if not game.can_label(cell):
        return []
    by_hand = not (view.mission and view.mission.mission.labelling == "lab")
    options = [
        Option(f"card {kind}", page.kind_name(kind), partial(view.choose, kind), kind=kind)
        for kind in range(page.world.n_kinds * by_hand)
    ]
    if cell in game.board.kind_of:
        options.append(Option("card clear", tr("Remove label"), partial(view.choose, None)))
    return options


def _facts(page: Page, cell: int) -> list[tuple[str, colors.Color]]:
    game, pupil, life = page.game, page.view.pupil, page.view.life
    facts: list[tuple[str, colors.Color]] = []
    brain, kind = pupil.brain, game.kind_by_truth(cell)
    if page.view.mission:
        met = (m.kind for m in reversed(life.meetings if life else []) if m.cell == cell)
        kind = next(met, None)
    elif brain and brain.decisions and brain.probabilities is not None:
        guess = int(brain.decisions.kinds[cell])
        fields = {
            "kind": page.kind_name(guess),
            "percent": round(100 * brain.probabilities[cell, guess]),
        }
        facts.append(
            (tr("The learner says {kind} ({percent}% sure).", **fields), colors.of_kind(guess))
        )
    if kind is not None:
        facts.append((tr("The body says {kind}.", kind=page.kind_name(kind)), colors.of_kind(kind)))
    elif game.truth:
        facts.append((tr("Your labels leave this one open."), colors.MUTED))
    return facts
