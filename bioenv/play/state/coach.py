"""The one sentence that tells the sandbox's player what to do next."""

from bioenv.labels import Labels
from bioenv.language import tr, trn
from bioenv.play.state.guess import Guess
from bioenv.play.state.nouns import nouns
from bioenv.play.state.run import Run
from bioenv.play.state.sandbox import Sandbox


def next_step(game: Sandbox) -> str:
    sentence = _after_the_start(game, game.run) if game.run else _before_the_start(game)
    return sentence.format(**nouns(game.world))


def _before_the_start(game: Sandbox) -> str:
    board = game.board
    if not board.labels and board.world.truth is not None:
        return tr("Each card is a row of the table. Sort them yourself, or have them sorted.")
    if not board.labels and board.rule:
        return tr("Drag each {cell} into the zone that the rule gives it.")
    if not board.labels:
        return tr("Think of a rule, such as “red outside is an Enemy”, and sort the {cells} by it.")
    if count := len(board.waiting):
        return trn("Keep going: {n} is left.", "Keep going: {n} are left.", count)
    if game.race:
        return tr("Both learn from your labels and meet the same {cells}. Start the race.")
    return tr("The virus has learnt from your labels. Start, and see how it does on new {cells}.")


def _after_the_start(game: Sandbox, run: Run) -> str:
    if not run.over:
        return tr("The virus acts on what it has learnt. Pick a {cell} that it met to correct it.")
    if game.guess and game.guess.found.pattern != "rule":
        return tr("Sort the {cells} by a simple rule, or state your rule, and run again.")
    if all(met.right for life in run.lives for met in life.meetings):
        return tr("Not one mistake. Can you think of a rule that is harder to learn?")
    return tr("Label some of the {cells} below, and run again to see what that changes.")


def what_is_missing(labels: Labels) -> str:
    """The first thing that more labels would mend, if there is one."""
    world = labels.world
    counts = [labels.kinds.count(kind) for kind in range(world.n_kinds)]
    rarest = world.say(world.kinds[counts.index(min(counts))])
    if not min(counts):
        return tr("Nothing is labelled {kind} yet, so the virus cannot learn it.", kind=rarest)
    if min(counts) * 3 < max(counts):
        return tr("{kind} has few examples.", kind=rarest)
    for attribute, values in labels.uncovered().items():
        one = world.attribute(attribute)
        names = {"attribute": one.title, "value": one.say(one.values.index(values[0]))}
        return tr("None of your labels shows this: {attribute} is {value}.", **names)
    return ""


def no_pattern(guess: Guess) -> str:
    if guess.found.pattern == "one kind":
        return tr("All your labels are of one kind, so there is nothing to tell apart.")
    return tr("Your labels follow no simple pattern.")


def unranked() -> str:
    return tr(
        "This race has no winner until you state your rule: "
        "the body's guess could favour one of the learners."
    )


def how_settled(share: float) -> str:
    return tr(
        "Your labels settle {percent}% of all cells. The body does not judge the others.",
        percent=int(share * 100),
    )
