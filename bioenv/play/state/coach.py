"""The one sentence that tells the sandbox's player what to do next."""

from bioenv.labels import Labels
from bioenv.language import tr, trn
from bioenv.play.state.guess import Guess
from bioenv.play.state.sandbox import Sandbox


def next_step(game: Sandbox) -> str:
    board, run = game.board, game.run
    if run and not run.over:
        return tr("The virus acts on what it has learnt. Pick a cell that it met to correct it.")
    if run and all(met.right for life in run.lives for met in life.meetings):
        return tr("Not one mistake. Can you think of a rule that is harder to learn?")
    if run:
        return tr(
            "Label cells that went wrong or were not judged, and run again on the same cells."
        )
    if not board.labels and board.world.truth is not None:
        return tr("Drag each card into the zone where it belongs.")
    if not board.labels and board.rule:
        return tr("Drag each cell into the zone that the rule gives it.")
    if not board.labels:
        return tr("Think of a rule, such as “red outside is an Enemy”, and sort the cells by it.")
    if count := len(board.waiting):
        return trn(
            "Keep going: {count} is left.", "Keep going: {count} are left.", count, count=count
        )
    if game.race:
        return tr("Both learn from your labels and meet the same cells. Start the race.")
    return tr("The virus has learnt from your labels. Start, and see how it does on new cells.")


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
