"""The sandbox in the terminal, where there is no window."""

import numpy as np
from rich.console import Console
from rich.text import Text

from bioenv.drawing.cards import facts_of, title_of
from bioenv.errors import BioenvError
from bioenv.language import tr
from bioenv.play.host.headless import HeadlessHost
from bioenv.play.state.coach import how_settled, no_pattern, unranked
from bioenv.play.state.run import Life
from bioenv.play.state.sandbox import Sandbox
from bioenv.play.state.setup import Setup
from bioenv.world import World

BAR = 10  # characters, at full energy
LOOKS = 56  # characters


def play_in_terminal(setup: Setup, asked: bool) -> None:
    if setup.mode in ("challenge", "missions"):
        raise BioenvError(tr("A mission or a challenge needs a window. Try --mode sandbox."))
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    if not asked:
        console.print(tr("There is no display, so the game plays in the terminal."))
    game = Sandbox(setup, HeadlessHost((1, 1)), np.random.default_rng(setup.seed))
    game.settle()
    console.print(tr("Labels: {count}", count=len(game.board.labels)))
    for sentence in _about_the_rule(game):
        console.print(sentence)
    scores = [game.accuracy_of(pupil) for pupil in game.pupils]

    game.start()
    assert game.run is not None
    while not game.run.over:
        game.settle()
        game.update(seconds=10)
    for pupil, life, score in zip(game.pupils, game.run.lives, scores, strict=True):
        console.print(f"\n{pupil.name} ({pupil.agent})", style="bold")
        if score is not None:
            console.print(tr("It starts with accuracy {share}.", share=f"{score:.3f}"))
        for age in range(1, life.env.age + 1):
            console.print(_line(game.world, life, age))
            if age in life.mutations:
                console.print(f"    {tr('The body has changed its rule!')}", style="bold")
        console.print(f"{life.fate} {life.tally}", style="bold")


def _about_the_rule(game: Sandbox) -> list[str]:
    if game.board.rule:
        return [tr("The rule: {rule}", rule=game.board.rule.in_words())]
    assert game.guess is not None
    found = game.guess.found
    settled = how_settled(found.judged)
    guessed = tr("The rule, inferred from the labels: {rule}", rule=found.rule.in_words())
    sentences = [guessed if found.pattern == "rule" else no_pattern(game.guess), settled]
    if found.slip:
        sentences.append(tr("Label {number} looks like a slip.", number=found.slip.row + 1))
    return [*sentences, unranked()] if game.race and not game.ranked else sentences


def _line(world: World, life: Life, age: int) -> Text:
    met, energy = life.meetings[age - 1], max(life.energies[age], 0)
    looks = title_of(world, met.cell) or ", ".join(word for _, word in facts_of(world, met.cell))
    style = "dim" if met.kind is None else "cyan" if met.right else "bold red"
    return Text.assemble(
        f"{age:3} {looks[:LOOKS]:{LOOKS}} ",
        (f"{met.in_words(world):26} {met.reward:+3g}", style),
        f" {energy:3g} " + "#" * round(BAR * energy / life.env.body.energy),
    )
