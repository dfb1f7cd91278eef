"""Every screen in every layout: nothing is cut, untranslated or outside the window."""

import re

import pytest

from bioenv.classwork.missions import MISSIONS
from bioenv.drawing.geometry import Rect

SIZES = [(1280, 720), (360, 600), (740, 360)]
NOT_FOR_TRANSLATION = {"bioenv", "Español", "English"}
JARGON = re.compile(r"mlp\b|recipe|Circle(Stroke|Fill)|DoubleSquare|outer_|inner_|\bbayes\b")


def tour(player):
    """Stops on each screen."""
    view = player.view
    yield
    for mission in MISSIONS.values():
        view.begin(mission)
        for cell in view.game.board.waiting:
            view.game.label(cell, int(mission.rule.kinds[cell]))
        if mission.labelling == "lab":
            player.press("a")
        yield
        player.press("space")
        player.app.update(0.7)
        yield
        for _ in range(3 * mission.body.length * mission.duel):
            view.choose(0)
            player.app.update(1)
        player.run_to_the_end()
        yield
    view.switch("challenge")
    yield
    view.switch("sandbox")
    for keys in ("", "33", "1" * 13, "z" * 15 + "123" * 5, "z" * 15 + "231213221113332"):
        for key in keys:
            player.send(*player.host.press(key))
        yield
    for name in ("menu", "earlier", "example shapes"):
        player.tap(name)
        yield
    for key in ("v", "t", "i", "right", "escape"):
        player.press(key)
        yield
    view.show(None)
    for agent in ("id3", "bayes", "majority", "mlp(learning_rate=10)", "mlp"):
        view.pupil.become(agent)
        yield
    view.panels = []
    view.pick(view.game.board.dealt[0], player.pointer)
    yield
    view.switch("race")
    player.press("d", "f", "w", "f")  # both are frozen, as relearning takes seconds
    yield
    player.press("space")
    yield
    player.run_to_the_end()
    yield
    for key in "egjhq":
        player.press(key)
        yield
        view.show(None)
    for names in (["hand in", "not me"], ["mark"], ["assign", "challenge easy", "accept"]):
        player.press("escape")
        for name in names:
            player.tap(name)
            yield
        view.show(None)


def every_text(player):
    """Also those that must be scrolled to."""
    player.wait()
    texts = list(player.host.painter.texts)
    for _ in range(12):
        before = dict(player.view.scrolled)
        if not player.app.spots.scrollers():
            break
        player.press("page down")
        texts += player.host.painter.texts
        if player.view.scrolled == before:
            break
    if any(player.view.scrolled.values()):
        player.view.scrolled.clear()
        player.wait()
    return texts


@pytest.mark.parametrize("language", ["pseudo", "es"])
@pytest.mark.parametrize("size", SIZES)
def test_nothing_is_cut_or_untranslated(play, size, language, monkeypatch):
    player, wholes = play(size), {}
    player.view.speak(language)
    wrap = type(player.host.canvas()).wrap

    def noting_wrap(canvas, text, *how, **options):
        lines = wrap(canvas, text, *how, **options)
        wholes.update(dict.fromkeys(lines, text))
        return lines

    monkeypatch.setattr("bioenv.drawing.canvas.Canvas.wrap", noting_wrap)
    cut, untranslated, window = set(), set(), Rect(0, 0, *size).inflate(2, 2)
    for _ in tour(player):
        typed = (
            player.view.dialog.field.text if player.view.dialog and player.view.dialog.field else ""
        )
        for text, box, was_cut in every_text(player):
            if text in typed:
                continue
            whole = wholes.get(text, text)
            assert not JARGON.search(whole.replace("mlp(hidden=5)", ""))
            if was_cut or box.left < window.left or box.right > window.right:
                cut.add(whole)
            if re.search("[a-z]{3}", _without_brackets(whole)) and whole not in NOT_FOR_TRANSLATION:
                untranslated.add(whole)
    assert not cut
    if language == "pseudo":
        assert untranslated <= {"Enter", "Ctrl+Z", "Ctrl+Y", "Ctrl+O", "Ctrl+S"}


def _without_brackets(text):
    while (shorter := re.sub(r"\[[^][]*\]", "", text)) != text:
        text = shorter
    return text


def test_the_language_follows_the_system_until_it_is_switched(play, monkeypatch):
    monkeypatch.setattr("bioenv.play.host.Host.language", "pseudo")
    player = play()
    assert "[Menu" in player.reads
    player.view.course.remember("language", "en")
    assert "[" not in play(storage=player.host.storage).reads
