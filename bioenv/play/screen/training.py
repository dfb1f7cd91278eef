"""A network's training: its error epoch by epoch, and the controls that change it."""

from functools import partial

import numpy as np

from bioenv.cells import Floats
from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect, Vec
from bioenv.play.screen.labels import badge
from bioenv.play.screen.page import SMALL, Page, column
from bioenv.play.state.brain import KNOBS, Network

KNOB_WORDS = {
    "learning_rate": ("Learning rate", "How far each cell moves the weights"),
    "momentum": ("Momentum", "How much of the last step is added to the next"),
    "hidden": ("Hidden units", "The size of the middle layer"),
    "validation": ("Validation share", "The labels that are held out, to decide when to stop"),
}
CURVE_TIP = (
    "The error after each epoch. The cells marked V are held out: the network never trains on "
    "them, and keeps the weights that did best on them. Drag here to look at any epoch."
)
MOST_POINTS = 90


def draw_curves(page: Page, box: Rect, network: Network) -> None:
    pupil = page.view.pupil
    legend, chart, foot = column(box, 16, 0, 24, gap=4)
    curves = (network.training_errors, network.validation_errors)

    def x_of(epoch: float) -> float:
        return chart.left + 4 + (chart.width - 8) * epoch / max(network.last_epoch, 1)

    def draw() -> None:
        end = page.text("Error:", legend.midleft, SMALL, colors.MUTED).right
        end = page.text("training", (end + 6, legend.centery), SMALL, bold=True).right
        if len(network.validation_errors):
            at = (end + 10, legend.centery)
            end = page.text("validation", at, SMALL, colors.POSITIVE, bold=True).right
            badge(page, Vec(end + 12, legend.centery), "V")
        page.box(chart, colors.WINDOW, 6)
        _draw_errors(page, chart.inflate(-8, -10), curves)
        if not pupil.trouble:
            x = x_of(network.kept_epoch)
            page.line((x, chart.top), (x, chart.bottom), colors.ACCENT)
            side, anchor = (-4, "midright") if x > chart.right - 90 else (4, "midleft")
            words = f"kept: {network.kept_epoch}"
            page.text(words, (x + side, chart.top + 10), 12, colors.ACCENT, anchor=anchor)

    page.keep("curves", legend.union(chart).inflate(0, 4), (network, pupil.trouble), draw)
    page.spot(
        "curves",
        chart,
        CURVE_TIP,
        slide=lambda share: pupil.show_epoch(round(share * network.last_epoch)),
        nudge=lambda right, down: pupil.step_epoch(right - 10 * down),
    )
    if pupil.epoch is not None:
        x = x_of(network.epoch)
        page.line((x, chart.top), (x, chart.bottom), colors.WHITE, 2)
    page.command(
        "replay", foot.move_to(width=96), "Replay" if pupil.epoch is None else "Stop replay"
    )
    words = f"epoch {network.epoch} of {network.last_epoch}"
    page.text(words, foot.midright, SMALL, colors.MUTED, anchor="midright")


def _draw_errors(page: Page, box: Rect, curves: tuple[Floats, Floats]) -> None:
    """On a scale from 0, or a logarithmic one where the error has exploded."""
    curves = (np.nan_to_num(curves[0], nan=1e300), np.nan_to_num(curves[1], nan=1e300))
    top = max(float(np.concatenate(curves).max()), 1e-9)
    for errors, color in zip(curves, (colors.TEXT, colors.POSITIVE), strict=True):
        heights = errors / top if top < 10 else np.log1p(errors) / np.log1p(top)
        shares = np.linspace(0, 1, MOST_POINTS if len(errors) else 0) ** 2  # most happens early
        epochs = np.unique((shares * (len(errors) - 1)).round())
        xs = box.left + box.width * epochs / max(len(errors) - 1, 1)
        ys = box.bottom - box.height * heights[epochs.astype(int)]
        page.lines(list(zip(xs.tolist(), ys.tolist(), strict=True)), color, 1.6)
    page.text(
        f"top {top:.{2 if top < 10 else 1}g}",
        (box.right, box.top - 15),
        12,
        colors.MUTED,
        anchor="midright",
    )


def draw_knobs(page: Page, box: Rect) -> None:
    pupil = page.view.pupil
    *rows, recipe = column(box, *[0] * len(KNOBS), 24, gap=1)
    for name, where in zip(KNOBS, rows, strict=True):
        if (value := pupil.knob(name)) is None:
            continue
        (label, tip), last, place = KNOB_WORDS[name], len(KNOBS[name]) - 1, pupil.knob_place(name)
        page.text(label, (where.left, where.top + 7), SMALL, colors.MUTED)
        page.text(f"{value:g}", (where.right, where.top + 7), SMALL, anchor="midright", bold=True)
        track = Rect(where.left + 5, where.top + 18, where.width - 10, 4)
        page.bar(track, place / last, colors.ACCENT)
        page.circle((track.left + track.width * place / last, track.centery), 5.5, colors.TEXT)
        slide, nudge = partial(_slide, page, name), partial(_nudge, page, name)
        page.spot(name, where, tip, slide=slide, nudge=nudge)
    page.command("recipe", recipe, "Back to the recipe")


def _slide(page: Page, name: str, share: float) -> None:
    page.view.pupil.set_knob(name, round(share * (len(KNOBS[name]) - 1)))


def _nudge(page: Page, name: str, right: int, down: int) -> None:
    page.view.pupil.set_knob(name, page.view.pupil.knob_place(name) + right - down)
