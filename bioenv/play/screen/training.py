"""A network's training: its error round by round, and the sliders that change it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect
from bioenv.language import later, tr
from bioenv.play.screen.boxes import column, row
from bioenv.play.screen.page import SMALL, Page
from bioenv.play.state.brain import KNOBS, Network
from bioenv.play.state.pupil import Pupil
from bioenv.world import Floats

KNOB_WORDS = {
    "learning_rate": (later("Learning rate"), later("How far each label moves the weights.")),
    "momentum": (later("Momentum"), later("How much of the last step is added to the next.")),
    "hidden": (later("Hidden units"), later("The size of the middle layer.")),
    "validation": (later("Share held back"), later("The labels that it never trains on.")),
}
MOST_POINTS = 90


def trouble_of(pupil: Pupil) -> str:
    if pupil.brain and pupil.brain.divergence:
        return tr("The training blew up: each step overshot the last. Lower the learning rate.")
    return tr("This learner does not work: {cause}", cause=pupil.trouble) if pupil.trouble else ""


def draw_curves(page: Page, box: Rect, network: Network) -> None:
    pupil = page.view.pupil
    legend, chart = column(box, 24, 0, gap=2)
    curves = (network.training_errors, network.validation_errors)

    def draw() -> None:
        first, *second = row(legend, *[0] * (1 + bool(len(curves[1]))), gap=6)
        page.label(tr("Error in training"), first, SMALL, bold=True)
        for where in second:
            page.label(tr("Validation error (V)"), where, SMALL, colors.POSITIVE, "right", True)
        page.box(chart, colors.WINDOW, 6)
        _draw_errors(page, chart.inflate(-8, -10), curves)
        x = chart.left + 4 + (chart.width - 8) * network.epoch / max(network.last_epoch, 1)
        page.line((x, chart.top), (x, chart.bottom), colors.ACCENT, 2)
        side, anchor = (-5, "midright") if x > chart.centerx else (5, "midleft")
        words = tr("epoch {number}", number=network.epoch)
        exploded = not curves[0][network.epoch] < curves[0][0] * 2  # the curve is then at the top
        y = chart.bottom - 11 if exploded else chart.top + 11
        page.text(words, (x + side, y), 12, colors.ACCENT, anchor=anchor)

    page.keep(f"curves {box.width:.0f}", box, network, draw)
    tip = tr("The error after each epoch, which is one round through the labels.")
    if len(curves[1]):
        tip += " " + (
            tr("It never trains on the labels marked V.")
            if network.validation_is_random
            else tr("It never trains on the labels marked V, but they are the easiest ones.")
        )

    def slide(share: float) -> None:
        choose = page.view.mission.stop_near if page.view.mission else pupil.show_epoch
        choose(round(share * network.last_epoch))

    def nudge(right: int, down: int) -> None:
        pupil.step_epoch(right - 10 * down)

    label = tr("epoch {number}", number=network.epoch)
    page.spot(
        "curves", chart, label, tip=tip, slide=slide, nudge=None if page.view.mission else nudge
    )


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
        page.lines(list(zip(xs.tolist(), ys.tolist(), strict=True)), color, 1.8)


def draw_slider(
    page: Page,
    box: Rect,
    name: str,
    words: tuple[str, str],
    place: int,
    count: int,
    choose: Callable[[int], None],
    tip: str = "",
) -> None:
    """`words` are its title and its value. `choose` gets one of `count` places."""
    large, last = box.height > 40, count - 1
    size, knob = (16, 11) if large else (SMALL, 6)
    line = box.move_to(height=box.height - 2 * knob)
    title, value = row(
        line, 0, min(page.width_of(words[1], size, True) + 2, box.width * 0.45), gap=6
    )
    page.label(words[0], title, size, colors.TEXT if large else colors.MUTED)
    page.label(words[1], value, size, colors.ACCENT, "right", bold=True)
    track = Rect(box.left + knob, box.bottom - knob * 1.3, box.width - 2 * knob, knob * 0.6)
    page.bar(track, place / last, colors.ACCENT)
    page.circle((track.left + track.width * place / last, track.centery), knob, colors.TEXT)
    page.spot(
        name,
        box,
        ": ".join(words),
        tip=tip,
        slide=lambda share: choose(round(share * last)),
        nudge=lambda right, down: choose(min(max(place + right - down, 0), last)),
    )


def draw_knobs(page: Page, box: Rect) -> None:
    pupil = page.view.pupil
    for name, where in zip(KNOBS, column(box, *[0] * len(KNOBS), gap=3), strict=True):
        if (value := pupil.knob(name)) is not None:
            (title, tip), place = KNOB_WORDS[name], pupil.knob_place(name)
            words, choose = (tr(title), f"{value:g}"), partial(pupil.set_knob, name)
            where = where.move_to(height=min(where.height, 36))
            draw_slider(page, where, name, words, place, len(KNOBS[name]), choose, tr(tip))
