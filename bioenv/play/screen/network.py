"""A network's weights, and its activations for the cell in hand."""

from collections.abc import Sequence

import numpy as np

from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import kind_sign
from bioenv.language import tr
from bioenv.play.screen.boxes import row
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.state.brain import Network
from bioenv.world import Floats

MOST_LINES = 90  # of one layer; the weakest are left out


def draw_network(page: Page, box: Rect, network: Network, inputs: Sequence[Vec], cell: int) -> None:
    outputs = Rect(box.left, box.bottom - 26, box.width, 26)

    def draw() -> None:
        count = len(network.hidden_weights)
        step, y = box.width / count, (box.top + outputs.top) / 2 + 2
        units = [Vec(box.left + (unit + 0.5) * step, y) for unit in range(count)]
        ends = [where.midtop - Vec(0, 2) for where in _places(page, outputs)]
        emphasis = page.world.bits[cell] * 0.8 + 0.2
        _draw_weights(page, inputs, units, network.hidden_weights, emphasis)
        _draw_weights(page, units, ends, network.output_weights, np.ones(count))
        radius = min(step * 0.44, 10)
        for at, activation in zip(units, network.activations[cell].tolist(), strict=False):
            page.circle(at, radius, colors.MUTED)
            page.circle(at, radius - 1.5, mix(colors.WINDOW, colors.WHITE, activation))
        draw_outputs(page, outputs, network.outputs[cell].tolist())

    page.keep("network", box, (network, cell), draw)
    tip = tr(
        "Each line is a weight: orange adds, blue subtracts, and a strong one is thick. "
        "A unit in the middle is bright when it is active."
    )
    page.spot("network", box, tip=tip)


def _draw_weights(
    page: Page, starts: Sequence[Vec], ends: list[Vec], weights: Floats, emphasis: Floats
) -> None:
    """`weights` is by end and then by start. The strongest are drawn last."""
    strengths = np.tanh(abs(weights) * 1.6) * emphasis
    places = np.argsort(strengths, axis=None)[-MOST_LINES:]
    strongest = places.tolist(), strengths.take(places).tolist(), weights.take(places).tolist()
    for place, strength, weight in zip(*strongest, strict=True):
        if strength > 0.03:
            end, start = divmod(place, len(starts))
            color = colors.POSITIVE if weight > 0 else colors.NEGATIVE
            shade = mix(colors.PANEL, color, 0.08 + strength)
            page.line(starts[start], ends[end], shade, 2 if strength > 0.65 else 1)


def _places(page: Page, box: Rect) -> tuple[Rect, ...]:
    return row(box, *[0] * page.world.n_kinds, gap=48 / page.world.n_kinds)


def draw_outputs(page: Page, box: Rect, outputs: list[float]) -> None:
    """Each kind's name and output over a bar. The largest stands out."""
    for kind, (where, value) in enumerate(zip(_places(page, box), outputs, strict=True)):
        wins = kind == outputs.index(max(outputs))
        ink = colors.of_kind(kind) if wins else colors.MUTED
        sign, name, number = row(where.move_to(height=18), 10, 0, 32, gap=3)
        kind_sign(page, kind, sign.center, 5)
        if name.width > 30:
            page.label(page.kind_name(kind), name, SMALL, ink, bold=wins)
        words = f"{value:z.2f}" if abs(value) < 10 else "∞"
        page.text(words, number.midright, SMALL, ink, anchor="midright", bold=wins)
        page.bar(Rect(where.left, where.top + 19, where.width, 5), value, colors.of_kind(kind))
