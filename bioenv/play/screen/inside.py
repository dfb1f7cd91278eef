"""The inside of the agent: the bits of the cell in hand, and whatever `explain` offers."""

from functools import partial

from bioenv.cells import ATTRIBUTES, BITS, N_BITS, spoken
from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import value_sign
from bioenv.learning.insight import RulesView, TreeView
from bioenv.play.screen.arena import draw_output
from bioenv.play.screen.network import draw_network
from bioenv.play.screen.page import SMALL, Page, column, corner, row
from bioenv.play.screen.payoffs import draw_payoffs
from bioenv.play.screen.training import draw_curves, draw_knobs
from bioenv.play.screen.tree import draw_tree
from bioenv.play.state.brain import Network

BIT_NAMES = [(attribute, value) for attribute, values in ATTRIBUTES.items() for value in values]


def draw_inside(page: Page, box: Rect) -> None:
    game, pupil, cell = page.game, page.view.pupil, page.view.in_hand
    brain, inside = pupil.brain, pupil.inside
    note = f"{brain.given} in {_duration(brain.seconds)}" if brain and brain.decisions else ""
    if brain and brain.source == "file":
        note = brain.given
    reserved = 126 + 78 * (game.drifting and bool(brain and brain.source == "labels"))
    inner = page.panel(box, "Inside", note, reserved)
    page.command("agent", corner(box, 122), f"Agent: {pupil.name}")
    if reserved > 126:
        where = corner(box, 74).move(-126, 0)
        page.command("relearn", where, "Relearns" if pupil.relearns else "Frozen")

    bits, rest = column(inner, 58, 0, gap=0)
    inputs = _draw_bits(page, bits, cell)
    if game.secret:
        above, table, _ = column(rest, 80, 140, 0)
        page.message(above, "The agent's workings stay hidden. Each action earns this:")
        draw_payoffs(page, table.inflate(-130, 0))
    elif isinstance(inside, Network) or (brain and brain.knobs):
        diagram, below = column(rest, 0, max(rest.height * 0.47, 142))
        curves, knobs = row(below, 0, 184, gap=16)
        if isinstance(inside, Network):
            draw_network(page, diagram, inside, inputs, cell)
            draw_curves(page, curves, inside)
        else:
            page.message(diagram, "Label a cell, and the network appears here")
        draw_knobs(page, knobs)
    elif brain and brain.outputs is not None:
        above, outputs = column(rest.move(0, 4), 0, 28)
        if isinstance(inside, TreeView):
            page.keep("tree", above, (inside, cell), partial(draw_tree, page, above, inside, cell))
        elif isinstance(inside, RulesView):
            _draw_rules(page, above, inside)
        else:
            page.message(above, "This agent shows only its answer")
        for kind, where in enumerate(row(outputs, 0, 0, 0, gap=24)):
            draw_output(page, where, kind, brain.outputs[cell].tolist())
    else:
        page.message(rest, "It has learnt nothing yet")


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def _draw_bits(page: Page, box: Rect, cell: int) -> list[Vec]:
    """The cell and its 19 bits. Returns the point below each bit."""
    page.cell(cell, (box.left + 24, box.centery + 4), 48)
    step = (box.width - 56 - 4 * 7) / N_BITS
    groups = list(ATTRIBUTES)
    tiles = [
        Rect(
            box.left + 56 + bit * step + groups.index(attribute) * 7, box.bottom - 19, step - 2, 19
        )
        for bit, (attribute, _) in enumerate(BIT_NAMES)
    ]
    gaps = page.game.board.labels.uncovered() if page.game.board.labels else {}
    for (attribute, value), tile in zip(BIT_NAMES, tiles, strict=True):
        gap = ", which no label shows" * (value in gaps.get(attribute, ()))
        page.spot(
            f"bit {attribute} {value}",
            tile.inflate(2, 20).move(0, -10),
            f"{spoken(attribute)} is {value}{gap}",
        )

    def draw() -> None:
        for (attribute, value), tile, on in zip(BIT_NAMES, tiles, BITS[cell].tolist(), strict=True):
            edge = colors.ALARM if value in gaps.get(attribute, ()) else None
            page.box(tile, colors.TEXT if on else colors.RAISED, 4, edge)
            ink = colors.WINDOW if on else colors.MUTED
            page.text(str(on), tile.center, SMALL, ink, anchor="center", bold=bool(on))
            at = (tile.centerx, tile.top - 11)
            value_sign(page, attribute, value, at, 17, colors.TEXT if on else colors.MUTED)
        for group in groups:
            xs = [t.centerx for t, (a, _) in zip(tiles, BIT_NAMES, strict=True) if a == group]
            name = "spin" if group == "rotation" else spoken(group)
            page.text(name, (sum(xs) / len(xs), box.top + 7), 11.5, colors.MUTED, anchor="center")

    page.keep("bits", Rect(box.left + 52, box.top, box.width - 52, box.height), (cell, gaps), draw)
    return [tile.midbottom for tile in tiles]


def _draw_rules(page: Page, box: Rect, view: RulesView) -> None:
    page.text(
        "Its likeliest rules, and its belief in each", (box.left, box.top + 14), SMALL, colors.MUTED
    )
    top = box.top + 30
    for words, probability in view.rules:
        if box.bottom - top < 40:
            break
        share = f"{probability:.0%}" if probability >= 0.01 else "<1%"
        page.text(share, (box.left, top + 9), 14, bold=True)
        page.bar(Rect(box.left, top + 20, 44, 5), probability, colors.ACCENT)
        room = Rect(box.left + 56, top, box.width - 56, min(box.bottom - top, 72))
        top = max(page.paragraph(words, room, 13), top + 26) + 10
