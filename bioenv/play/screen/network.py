"""A network's weights, and its activations for the cell in hand."""

import numpy as np

from bioenv.cells import BITS, Floats
from bioenv.drawing import colors
from bioenv.drawing.colors import mix
from bioenv.drawing.geometry import Rect, Vec
from bioenv.play.screen.arena import draw_output
from bioenv.play.screen.page import Page, row
from bioenv.play.state.brain import Network

MOST_UNITS = 30  # that are drawn
TIP = (
    "Each line is a weight: orange adds, blue subtracts, and a strong one is thick. Lines from "
    "bits that are 0 are faint, as they carry nothing. A hidden unit is bright when it is active."
)


def draw_network(page: Page, box: Rect, network: Network, inputs: list[Vec], cell: int) -> None:
    left = inputs[0].x - 10
    outputs = row(Rect(left, box.bottom - 24, box.right - left, 24), 0, 0, 0, gap=26)
    count = min(len(network.hidden_weights), MOST_UNITS)
    step, y = (box.right - left) / count, (box.top + outputs[0].top) / 2 + 4
    units = [Vec(left + (unit + 0.5) * step, y) for unit in range(count)]

    def draw() -> None:
        ends = [Vec(where.centerx, where.top - 3) for where in outputs]
        _draw_weights(page, inputs, units, network.hidden_weights[:count], BITS[cell] * 0.8 + 0.2)
        _draw_weights(page, units, ends, network.output_weights[:, :count], np.ones(count))
        radius = min(step * 0.44, 10)
        for at, activation in zip(units, network.activations[cell].tolist(), strict=False):
            page.circle(at, radius, colors.MUTED)
            page.circle(at, radius - 1.5, mix(colors.WINDOW, colors.WHITE, activation))
        for kind, where in enumerate(outputs):
            draw_output(page, where, kind, network.outputs[cell].tolist())
        cut = count < len(network.hidden_weights)
        page.text(f"first {count}" if cut else "hidden", (box.left, y), 12, colors.MUTED)
        page.text("outputs", (box.left, outputs[0].top + 8), 12, colors.MUTED)

    page.keep("network", box, (network, cell), draw)
    page.spot("network", box, TIP)


def _draw_weights(
    page: Page, starts: list[Vec], ends: list[Vec], weights: Floats, emphasis: Floats
) -> None:
    """`weights` is by end and then by start. The strongest are drawn last."""
    strengths = np.tanh(abs(weights) * 1.6) * emphasis
    for place in np.argsort(strengths, axis=None).tolist():
        end, start = divmod(place, len(starts))
        if (strength := float(strengths[end, start])) > 0.03:
            color = colors.POSITIVE if weights[end, start] > 0 else colors.NEGATIVE
            shade = mix(colors.PANEL, color, 0.08 + strength)
            page.line(starts[start], ends[end], shade, 2 if strength > 0.65 else 1)
