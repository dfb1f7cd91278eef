"""The three zones, the coach and the rule."""

from functools import lru_cache, partial

from bioenv.cells import ACTIONS, KINDS
from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import kind_sign
from bioenv.play.screen.page import RADIUS, SMALL, Page, corner, row
from bioenv.play.state.coach import advice
from bioenv.rules import Rule

MOST_SPINNING = 12  # in one zone; more are drawn still


def draw_zones(page: Page, box: Rect) -> None:
    for kind, zone in enumerate(row(box, 0, 0, 0)):
        _draw_zone(page, zone, kind)


def _draw_zone(page: Page, box: Rect, kind: int) -> None:
    game, view, color = page.game, page.view, colors.KIND[kind]
    cells = game.board.zone(kind)
    takes = game.editable and view.selected is not None
    page.spot(f"zone {kind}", box, zone=kind, press=partial(view.choose, kind) if takes else None)
    lit = game.hovering is not None and game.hovering[1] == kind
    edge = mix(colors.PANEL, color, 1 if lit or view.dragged is not None else 0.5)
    page.box(box, mix(colors.PANEL, color, 0.26 if lit else 0.07), RADIUS, edge=edge)
    y = box.top + 20
    kind_sign(page, kind, (box.left + 21, y), 8)
    name = page.text(KINDS[kind], (box.left + 36, y), 16, color, bold=True)
    page.text(f"{ACTIONS[kind]} · key {kind + 1}", (name.right + 8, y + 1), SMALL, colors.MUTED)
    page.text(str(len(cells)), (box.right - 14, y), 16, color, anchor="midright", bold=True)
    inner = Rect(box.left + 6, box.top + 37, box.width - 12, box.height - 42)
    if not cells:
        page.message(inner, "Drop cells here", mix(colors.MUTED, color, 0.4))
    network = view.pupil.network if not game.secret else None
    may_disagree = not game.secret and (game.board.rule or (game.run and game.drifting))
    for cell, home, size in page.paged(
        KINDS[kind], cells, inner, min(inner.height / 2, inner.width / 4.01)
    ):
        at = page.gliding_token(cell, home, size, still=len(cells) > MOST_SPINNING)
        if network and cell in network.validation_cells:
            page.on_top.append(partial(badge, page, at + Vec(0.38, -0.36) * size, "V"))
        if may_disagree and game.truth and game.truth.kinds[cell] != kind:
            where = at + Vec(-0.38, -0.36) * size
            page.on_top.append(partial(badge, page, where, "!", colors.ALARM))


def badge(page: Page, at: Vec, letter: str, color: colors.Color = colors.POSITIVE) -> None:
    page.circle(at, 8.5, color)
    page.text(letter, at, 11.5, colors.WINDOW, anchor="center", bold=True)


def draw_coach(page: Page, box: Rect) -> None:
    game, pupil = page.game, page.view.pupil
    labels = game.board.labels
    counts = " · ".join(f"{labels.kinds.count(kind)} {name}" for kind, name in enumerate(KINDS))
    offer = page.view.offer
    inner = page.panel(box, "Coach", counts, reserved=0 if offer is None else 76)
    if offer is not None:
        inner = inner.move_to(width=inner.width - 82)
        at = Vec(box.right - 48, box.centery - 16)
        page.token("offer", offer, at, 58)
        for line, words in enumerate(("Label this", "one next (A)")):
            page.text(words, at + Vec(0, 42 + 15 * line), SMALL, colors.ACCENT, anchor="center")
    words = advice(labels)
    if not game.editable:
        words = "Look for a shape, a colour or a spin that the cells of one kind share."
    elif pupil.brain and pupil.brain.source != "labels":
        words = f"This agent does not learn from your labels. It is given: {pupil.brain.given}."
    elif game.run and not game.board.waiting:
        words = f"To correct the virus, click a cell that it met. {words}"
    page.paragraph(words, inner, 13)


def draw_rule(page: Page, box: Rect) -> None:
    game, rule = page.game, page.game.truth
    if game.secret:
        page.message(page.panel(box, "The body's rule", "secret"), "Revealed when the run ends")
        return
    origin = "as given" if game.board.rule else "inferred from your labels"
    if game.run and game.run.eldest.mutations:
        origin = f"mutated after cell {game.run.eldest.mutations[-1]}"
    note = origin if game.editable else "revealed"
    inner = page.panel(box, "The body's rule", note, reserved=52 * game.editable)
    if game.editable:
        page.command("rule", corner(box, 48), "Edit")
    if rule is None:
        words = "The body takes the simplest rule that agrees with your labels, and judges by it."
        page.paragraph(words, inner, 13, colors.MUTED)
    else:
        words = _in_words(rule)
        page.spot("rule text", inner, words)
        page.paragraph(words, inner, 13, colors.TEXT if game.editable else colors.ACCENT)


_in_words = lru_cache(maxsize=2)(Rule.in_words)
