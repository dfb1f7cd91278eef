"""Ways to play each mission: as intended, with natural variations, and lazily."""

from functools import reduce

import numpy as np

from bioenv.cells import CELL_WORLD, CELLS
from bioenv.classwork.attempt import Attempt
from bioenv.classwork.verdict import judge

# The settings that the teacher's guide gives as the answers. All others lose.
WINNING_SETTINGS = {
    "learning-rate": (0.3, 0.1, 1),
    "validation": (20, 10, 30, 40),
    "costs": (0.2, 0.25, 0.15, 0.1),
    "drift": (20, 10, 30),
}


def labelled(attempt, pairs):
    return reduce(lambda before, pair: before.label(*pair), pairs, attempt)


def truly_labelled(attempt, cells):
    return labelled(attempt, ((int(c), int(attempt.mission.rule.kinds[c])) for c in cells))


def acted(mission, actions):
    """The actions, up to the virus's death."""
    attempt = reduce(Attempt.act, map(int, actions), Attempt.start(mission))
    lived = attempt.actions[: len(judge(attempt).life.meetings)]
    return reduce(Attempt.act, lived, Attempt.start(mission))


def true_actions(mission):
    env, actions = mission.make_env(), []
    env.reset(seed=mission.seed)
    for _ in range(mission.body.length):
        actions.append(int(mission.rule.kinds[env.cell]))
        env.step(actions[-1])
    return actions


def corrected(mission, per_run, runs, rng=None):
    """Run the virus, label some of the cells that it got wrong, and run it again."""
    attempt = Attempt.start(mission)
    for _ in range(runs):
        if judge(attempt).won:
            break
        missed = [met.cell for met in judge(attempt).life.meetings if not met.right]
        attempt = truly_labelled(attempt, (rng.permutation(missed) if rng else missed)[:per_run])
    return attempt


def every_outer_shape(cell):
    """Five cells that differ from `cell` in nothing else."""
    shapes = CELL_WORLD.attribute("outer_shape").values
    return [CELLS[cell]._replace(outer_shape=shape).id for shape in shapes]


def intended(mission):
    """A play that wins."""
    start = Attempt.start(mission)
    if mission.duel:
        return acted(mission, true_actions(mission))
    if mission.knobs:
        return start.set(mission.knobs[0].name, WINNING_SETTINGS[mission.id][0])
    if mission.id == "biased-sample":
        return corrected(mission, per_run=8, runs=2)
    if mission.id == "fewest-labels":
        return reduce(Attempt.ask_lab, every_outer_shape(CELL_WORLD.spawnable[0]), start)
    return truly_labelled(start, mission.dealt)


def variations(mission, rng):
    """What students do who have understood the idea."""
    start, best = Attempt.start(mission), intended(mission)
    if mission.duel:
        slips = (rng.permutation(mission.body.length) < 3 for _ in range(20))
        return [acted(mission, (np.array(best.actions) + slip) % 3) for slip in slips]
    if mission.knobs:
        return [start.set(mission.knobs[0].name, value) for value in WINNING_SETTINGS[mission.id]]
    if mission.id == "first-rule":
        any_order = truly_labelled(start, rng.permutation(mission.dealt))
        return [any_order, *(best.label(cell, None) for cell in mission.dealt)]
    if mission.id == "biased-sample":
        return [corrected(mission, count, 18 // count, rng) for count in (3, 4, 6, 9) * 5]
    if mission.id == "wrong-label":
        return [start.label(cell, None) for cell in start.wrong_labels]
    draws = [CELL_WORLD.spawn_distinct(rng, count) for count in (1, 2) * 10]
    return [truly_labelled(start, [*every_outer_shape(base), *extra]) for base, *extra in draws]


def lazy(mission, rng):
    """Doing nothing, one zone, random drops and the like."""
    start, length = Attempt.start(mission), mission.body.length
    kinds = range(mission.world.n_kinds)
    if mission.duel:
        copied = [met.action for met in judge(start).rival.meetings]
        guesses = [rng.integers(len(kinds), size=length) for _ in range(20)]
        one_action = [[action] * length for action in kinds]
        return [start, *(acted(mission, actions) for actions in (copied, *one_action, *guesses))]
    if mission.knobs:
        (knob,) = mission.knobs
        return [start, *(start.set(knob.name, knob.values[end]) for end in (0, -1))]
    if mission.labelling == "lab":
        counts = (mission.goal.labels,) * 20 + (30,)
        return [start, *(truly_labelled(start, CELL_WORLD.spawn_distinct(rng, n)) for n in counts)]
    one_zone = [labelled(start, ((cell, kind) for cell in mission.dealt)) for kind in kinds]
    drops = [labelled(start, ((c, int(rng.integers(3))) for c in mission.dealt)) for _ in range(20)]
    return [start, *one_zone, *drops]
