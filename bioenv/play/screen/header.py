"""The bar at the top, and the one sentence that says what to do."""

from functools import partial

from bioenv.drawing import colors
from bioenv.drawing.canvas import LINE_SPACING, Canvas
from bioenv.drawing.geometry import Rect, Vec
from bioenv.drawing.virus import draw_virus
from bioenv.language import tr
from bioenv.play.dialogs.menu import MODE_WORDS, other_language
from bioenv.play.input.commands import option
from bioenv.play.screen.boxes import row
from bioenv.play.screen.page import Page
from bioenv.play.state.coach import next_step
from bioenv.play.state.dialog import Option

TITLE = 18


def draw_top_bar(page: Page, box: Rect) -> None:
    page.still("top bar", box, _draw_top_bar, (page.view.mode, tuple(page.view.open_panels)))


def _draw_top_bar(page: Page, box: Rect) -> None:
    view = page.view
    if page.compact:
        logo, cell_map, inside, menu = row(box, 44, 0, 0, 0, gap=6)
    else:
        parts = row(box, 124, 112, 112, 112, 100, 0, 90, 90, 12, 90, 90, 90, gap=6)
        logo, *modes, _, cell_map, inside, _, language, help_, menu = parts
        page.text("bioenv", (logo.left + 46, logo.centery), 20, bold=True)
        for (mode, (name, tip)), where in zip(MODE_WORDS.items(), modes, strict=True):
            pick = option(view, "missions").pick if mode == "missions" else None
            choice = Option(mode, tr(name), pick or partial(view.switch, mode), mode == view.mode)
            page.button(choice, where, tip=tr(tip))
        page.command("language", language, other_language())
        page.command("help", help_, tr("Help"))
    draw_virus(Canvas(page.painter, page.scale), Vec(logo.left + 20, logo.centery), 13, "happy")
    page.command("show map", cell_map, tr("Map"), on="map" in view.open_panels)
    page.command("show inside", inside, tr("Inside"), on="inside" in view.open_panels)
    page.command("menu", menu, tr("Menu"))


def _title(page: Page) -> str:
    game, missions = page.view.mission, page.view.course.missions
    if game is None:
        mode = tr(MODE_WORDS[page.view.mode][0])
        return mode if page.world.translated else f"{mode} · {page.world.name}"
    if game.mission not in missions:
        return game.mission.title
    place = {"number": missions.index(game.mission) + 1, "count": len(missions)}
    return tr("Mission {number} of {count}: {title}", title=game.mission.title, **place)


def _sentence(page: Page) -> str:
    game = page.view.mission
    if page.compact and (
        "inside" in page.view.open_panels or (page.game.run or (game and game.finished))
    ):
        return ""
    if game and game.finished:
        return ""
    if game and game.run and game.duel:
        you, machine = (life.right for life in game.run.lives)
        return tr("Right so far: you {you}, the machine {machine}.", you=you, machine=machine)
    if game and game.running:
        return tr("The virus is on its own now. It acts on what it has learnt.")
    return game.mission.brief if game else next_step(page.view.sandbox)


def _size(page: Page) -> float:
    return 15.5 if page.compact else 19 if page.view.open_panels else 22


def headline_height(page: Page, width: float) -> float:
    """At least two lines on a phone, so that the cells stay put while the sentence changes."""
    sentence, size = _sentence(page), _size(page)
    lines = len(page.wrap(sentence, width - 8, size, True)) if sentence else 0
    least = 2 if sentence and page.compact else 0
    return TITLE + max(lines, least) * size * LINE_SPACING + 0.01


def draw_headline(page: Page, box: Rect) -> None:
    page.still("headline", box, _draw_headline, (_title(page), _sentence(page), _size(page)))


def _draw_headline(page: Page, box: Rect) -> None:
    box, title, sentence = box.inflate(-8, 0), _title(page), _sentence(page)
    page.label(title, box.move_to(height=TITLE), 13.5, colors.ACCENT, bold=True)
    page.paragraph(sentence, box.move(0, TITLE), _size(page), bold=True)
    page.say(title)
    page.say(sentence)
