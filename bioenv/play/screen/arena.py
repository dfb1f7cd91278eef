"""The body during a run, once for each virus."""

from functools import partial

from bioenv.cells import ACTIONS, KINDS
from bioenv.drawing import colors
from bioenv.drawing.encounter import Stage, draw_action, draw_approach, draw_energy
from bioenv.drawing.geometry import Rect
from bioenv.drawing.signs import kind_sign
from bioenv.drawing.vessel import draw_vessel
from bioenv.drawing.virus import draw_virus
from bioenv.play.screen.page import RADIUS, SMALL, Page, row, square
from bioenv.play.state.pupil import Pupil
from bioenv.play.state.run import Life, Run

FASTEST_WITH_EFFECTS = 4  # above this speed they would strobe
NEWS_CELLS = 4  # for how many cells a mutation is announced


def player_name(page: Page, place: int) -> str:
    pupil = page.game.players[place]
    return pupil.name if pupil else "You"


def draw_arenas(page: Page, box: Rect) -> None:
    run = page.game.run
    assert run is not None
    for place, part in enumerate(row(box, *[0] * len(run.lives))):
        if page.game.mode == "race":
            look = partial(setattr, page.view, "player", place)
            page.spot(f"arena {place}", part, press=look)
        with page.within(part):
            draw_vessel(page, part, page.view.flowing)
            _draw_virus_and_cell(page, part, run, place)
        page.round_off(part, RADIUS, colors.WINDOW)
        _draw_status(page, Rect(part.left + 8, part.top + 8, part.width - 16, 30), run, place)
        foot = Rect(0, 0, min(part.width - 16, 470), 34).move_to(midbottom=part.midbottom)
        _draw_foot(page, foot.move(0, -8), run, place)


def _draw_virus_and_cell(page: Page, box: Rect, run: Run, place: int) -> None:
    life, game = run.lives[place], page.game
    hurried = game.pace > FASTEST_WITH_EFFECTS
    stage = Stage(box.inflate(0, -36).move(0, 10), 0 if hurried else run.age, colors.VIRUS[place])
    cell = run.cell_before(life)
    if cell is None:
        draw_virus(page, box.center, stage.radius, "dead" if life.died else "happy", stage.color)
    elif run.acted is None or hurried:
        swum, weak = 1 if hurried else run.swum, life.env.energy <= life.env.body.energy * 0.3
        draw_approach(page, stage, cell, swum, "worried" if weak else "calm")
        if (where := square(stage.cell_at(swum), stage.radius * 2.2).clip(box)).width:
            page.spot(f"met {place}", where, cell=cell)
    else:
        draw_action(page, stage, life.meetings[-1], run.acted)
    if news := _news(page, run, life, game.players[place]):
        page.text(
            news, (box.centerx, box.top + 54), 16, anchor="center", bold=True, width=box.width - 20
        )


def _news(page: Page, run: Run, life: Life, pupil: Pupil | None) -> str:
    if life.over and run.cell_before(life) is None:
        return str(life).capitalize()
    if pupil and not pupil.ready and (pupil.trouble or pupil.busy_seconds > 0.3):
        return "It cannot act: see the map" if pupil.trouble else "Waiting while it learns…"
    if page.game.starting_rule is None or (pupil and pupil.brain and not pupil.brain.decisions):
        return "Waiting for labels…"
    if life.mutations and life.env.age - life.mutations[-1] < NEWS_CELLS:
        return "The body has changed its rule!"
    if life.meetings and (run.acted is not None or not page.game.editable or not run.playing):
        last = life.meetings[-1]
        verdict = f"{last}: {'right' if last.right else 'wrong'}"
        return verdict if run.acted is not None else f"Last: {verdict.lower()[0]}{verdict[1:]}"
    return ""


def _draw_status(page: Page, box: Rect, run: Run, place: int) -> None:
    env, color = run.lives[place].env, colors.VIRUS[place]
    watched = page.game.mode == "race" and place == page.view.shown
    page.box(box, colors.PANEL, box.height / 2, edge=color if watched else None)
    label = player_name(page, place) if len(run.lives) > 1 else "Energy"
    name, bar, _, count = row(box.inflate(-28, -19), 62, 0, 30, 106, gap=6)
    page.text(label, name.midleft, 14, color, bold=True, width=name.width)
    draw_energy(page, bar, env.energy, env.body.energy, color)
    page.text(f"{env.age} of {env.body.length} cells", count.midright, 14, anchor="midright")


def _draw_foot(page: Page, box: Rect, run: Run, place: int) -> None:
    """The person's three buttons, or the agent's three outputs."""
    pupil, cell = page.game.players[place], run.cell_before(run.lives[place])
    if cell is None:
        return
    if pupil is None:
        for kind, where in enumerate(row(box, 0, 0, 0, gap=6)):
            label = f"{kind + 1}  {ACTIONS[kind].title()}"
            page.command(KINDS[kind].lower(), where, label, colors.KIND[kind])
        return
    if pupil.brain is None or pupil.brain.outputs is None:
        return
    page.box(box, colors.PANEL, box.height / 2)
    if page.game.waits_for_person and run.acted is None:
        page.text("It moves when you do", box.center, 14, colors.MUTED, anchor="center")
    else:
        outputs = pupil.brain.outputs[cell].tolist()
        for kind, where in enumerate(row(box.inflate(-30, -12), 0, 0, 0, gap=14)):
            draw_output(page, where, kind, outputs)


def draw_output(page: Page, box: Rect, kind: int, outputs: list[float]) -> None:
    """A kind's name and output over a bar. The largest stands out."""
    value, y = outputs[kind], box.top + 7
    wins = kind == outputs.index(max(outputs))
    ink = colors.KIND[kind] if wins else colors.MUTED
    kind_sign(page, kind, (box.left + 5, y), 5)
    page.text(KINDS[kind], (box.left + 15, y), SMALL, ink, bold=wins)
    number = f"{value:z.2f}" if abs(value) < 100 else f"{value:.0e}"
    page.text(number, (box.right, y), SMALL, ink, anchor="midright", bold=wins)
    page.bar(Rect(box.left, box.top + 17, box.width, 5), value, colors.KIND[kind])
