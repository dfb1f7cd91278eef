"""The run's buttons, and the cells that the virus met last."""

from bioenv.drawing import colors
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.signs import verdict_sign
from bioenv.play.screen.page import RADIUS, SMALL, Page, row


def draw_transport(page: Page, box: Rect) -> None:
    game, run = page.game, page.game.run
    play, step, restart, stop, slower, speed, faster, met = row(
        box, 78, 54, 70, 74, 28, 42, 28, 0, gap=5
    )
    going = run is not None and not run.over
    label = "Start" if not going else "Pause" if run and run.playing else "Go on"
    if going and not game.editable:
        page.button("play", play, "Pause", None, "A challenge waits for your move")
    else:
        page.command("play", play, label, colors.ACCENT)
    page.command("step", step, "Step")
    page.command("restart", restart, "Restart")
    page.command("stop", stop, "Relabel" if game.editable else "Back")
    page.command("slower", slower, "\N{MINUS SIGN}")
    page.text(
        f"{game.speed if game.editable else 1:g}x", speed.center, 14, anchor="center", bold=True
    )
    page.command("faster", faster, "+")
    _draw_met(page, met)


def _draw_met(page: Page, box: Rect) -> None:
    page.box(box, colors.PANEL, RADIUS)
    life = page.view.life
    if life is None or not life.meetings:
        page.text(
            "The cells that it meets will line up here",
            box.center,
            SMALL,
            colors.MUTED,
            anchor="center",
        )
        return
    count = int(box.width / 44)
    for place, meeting in enumerate(life.meetings[-count:]):
        at = Vec(box.left + (place + 0.45) * box.width / count, box.centery)
        page.token(f"met-{place}", meeting.cell, at, 36, still=True)
        verdict_sign(page, meeting.right, at + Vec(15, -12), 7)
