"""The inside of the learner: what it senses of the cell in hand, and what it makes of that."""

from functools import lru_cache, partial

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import value_sign
from bioenv.language import tr
from bioenv.learning.insight import RulesView, TreeView
from bioenv.play.screen.boxes import column, corner, row
from bioenv.play.screen.flow import Flow
from bioenv.play.screen.network import draw_network, draw_outputs
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.screen.training import draw_curves, draw_knobs, trouble_of
from bioenv.play.screen.tree import draw_tree
from bioenv.play.state.brain import KNOBS, Network
from bioenv.world import Attribute, World

GROUP_GAP = 6


def draw_inside(page: Page, box: Rect) -> None:
    view, pupil, cell = page.view, page.view.pupil, _sensed(page)
    brain, inside, free = pupil.brain, pupil.inside, view.mission is None
    relearns = page.game.drifting and pupil.needs_labels
    width = 160 * free + 96 * relearns
    inner = page.panel(box, tr("Inside the learner"), width)
    if free:
        *toggle, agent = row(corner(box, width), *[0] * relearns, 156, gap=4)
        page.command("agent", agent, pupil.name)
        for where in toggle:
            page.command("relearn", where, tr("Relearns") if pupil.relearns else tr("Frozen"))
    if page.game.secret:
        page.message(inner, tr("The machine keeps its thoughts to itself."))
        return
    if view.mission and view.mission.relearning:
        page.message(inner, tr("In this run, it changes its mind as it goes."))
        return
    bits, rest = column(inner, 44, 0, gap=0)
    inputs = _draw_bits(page, bits, cell)
    if isinstance(inside, Network) or (brain and brain.knobs):
        diagram, below = column(rest, 0, max(rest.height * 0.45, 138), gap=6)
        if isinstance(inside, Network):
            draw_network(page, diagram, inside, inputs, cell)
        else:
            page.message(diagram, tr("The network appears here after your first label."))
        _draw_training(page, below)
    elif brain and brain.outputs is not None:
        above, outputs = column(rest.move(0, 4), 0, 28)
        if isinstance(inside, TreeView):
            page.keep("tree", above, (inside, cell), partial(draw_tree, page, above, inside, cell))
        elif isinstance(inside, RulesView):
            _draw_rules(page, above, inside)
        else:
            page.message(above, tr("This learner shows only its answer."))
        draw_outputs(page, outputs, brain.outputs[cell].tolist())
    else:
        page.message(rest, trouble_of(pupil) or tr("It has learnt nothing yet."))


def _sensed(page: Page) -> int:
    """The cell in hand. After a drop it waits for the new weights, so the map goes first."""
    pupil, memory = page.view.pupil, page.memory
    soon = pupil.inside and not (pupil.explained or pupil.slow or page.game.run)
    if not soon or memory.sensed >= page.world.size:
        memory.sensed = page.view.in_hand
    return memory.sensed


def _draw_training(page: Page, box: Rect) -> None:
    pupil = page.view.pupil
    if page.view.mission is None:
        box, knobs = row(box, 0, min(box.width * 0.42, 184), gap=12)
        box, foot = column(box, 0, 30, gap=5)
        settings = (pupil, pupil.agent, *map(pupil.knob, KNOBS), bool(pupil.knobs))
        page.still("knobs", knobs, draw_knobs, settings)
        page.still("replay", foot, _draw_replay, (settings, pupil.epoch is None, not pupil.network))
    if pupil.network:
        draw_curves(page, box, pupil.network)


def _draw_replay(page: Page, box: Rect) -> None:
    replay, usual = row(box, 0, 0, gap=5)
    page.command(
        "replay", replay, tr("Replay") if page.view.pupil.epoch is None else tr("Stop replay")
    )
    page.command("recipe", usual, tr("Usual settings"))


def _draw_bits(page: Page, box: Rect, cell: int) -> tuple[Vec, ...]:
    """The cell and its bits. Returns the point below each bit."""
    world = page.world
    page.item(cell, Vec(box.left + 20, box.centery - 2), 40)
    bits, step, feet = _lay_out_bits(world, box)
    if box.inflate(4, 4).contains(page.view.pointer):
        for one, value, tile in bits:
            if (where := tile.inflate(2, 20).move(0, -10)).contains(page.view.pointer):
                page.spot("bit", where, tip=f"{one.title}: {one.say(value)}")

    def draw() -> None:
        for (one, value, tile), on in zip(bits, world.bits[cell].tolist(), strict=True):
            page.box(tile, colors.TEXT if on else colors.RAISED, 4)
            if step > 9:
                ink = colors.WINDOW if on else colors.MUTED
                page.text(str(on), tile.center, 12, ink, anchor="center", bold=bool(on))
            if world.translated:
                at, ink = (tile.centerx, tile.top - 12), colors.TEXT if on else colors.MUTED
                value_sign(page, one.name, one.values[value], at, min(step + 1, 18), ink)

    page.keep("bits", Rect(box.left + 43, box.top, box.width - 41, box.height), cell, draw)
    return feet


@lru_cache(maxsize=2)
def _lay_out_bits(
    world: World, box: Rect
) -> tuple[tuple[tuple[Attribute, int, Rect], ...], float, tuple[Vec, ...]]:
    """Each bit's attribute, value and tile; the step between two; and the point below each."""
    gap = min(GROUP_GAP, 30 / len(world.attributes))
    step = (box.width - 46 - gap * (len(world.attributes) - 1)) / world.n_bits
    values = [(n, one, v) for n, one in enumerate(world.attributes) for v in range(len(one.values))]
    bits = tuple(
        (one, v, Rect(box.left + 46 + bit * step + group * gap, box.bottom - 19, step * 0.9, 19))
        for bit, (group, one, v) in enumerate(values)
    )
    return bits, step, tuple(tile.midbottom for _, _, tile in bits)


def _draw_rules(page: Page, box: Rect, view: RulesView) -> None:
    flow = Flow(page, box.width)
    flow.size = 13.5
    flow.words(tr("Its likeliest rules, and its belief in each:"), colors.MUTED, SMALL / flow.size)
    for words, probability in [rule for rule in view.rules if rule[1] >= 0.01] or view.rules[:1]:
        flow.words(f"{probability:.0%}  {words}" if probability >= 0.01 else f"<1%  {words}")
    flow.paint("rules", box)
