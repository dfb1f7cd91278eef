"""The cells on which an agent is scored, and the marking of its answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from bioenv.body import Body
from bioenv.envs.lives import settle
from bioenv.errors import BioenvError
from bioenv.learning import measures
from bioenv.learning.agent import Agent
from bioenv.learning.fitting import Decisions, decide, estimate
from bioenv.tasks import Task
from bioenv.world import Floats, Ints, World

MAX_CELLS = 10_000  # in a larger world, each task is scored on this many spawns
_MEETINGS_AT_ONCE = 2**16


@dataclass(frozen=True, eq=False)
class Exam:
    world: World
    ids: Ints
    truth: Ints
    weights: Floats  # they sum to 1, and are 0 for the rows of a table that the agent was given

    def decisions(self, agent: Agent) -> Decisions:
        return decide(agent, self.world, self.ids, keep_probabilities=True)

    def confusion(self, predicted: Ints) -> Floats:
        return measures.tally(self.truth, predicted, self.weights, self.world.n_kinds)

    def accuracy(self, agent: Agent) -> float:
        return measures.share_right(self.confusion(self.decisions(agent).kinds))

    def spawn(self, rng: np.random.Generator, shape: tuple[int, int]) -> Ints:
        """Places in `ids`, as often as the body brings those cells."""
        if np.array_equal(self.weights, self.world.share):
            return self.world.spawn(rng, shape)  # the very cells that the environment would bring
        return rng.choice(len(self.ids), shape, p=self.weights)


def exam_of(task: Task, seed: list[int], met: Ints | None = None) -> Exam:
    """On a table, neither the labelled rows count nor those that the agent has `met` in a life."""
    world, weights = task.world, task.weights
    ids = np.arange(world.size)
    if met is not None and world.truth is not None:
        weights = np.where(np.isin(ids, met), 0, weights)
        weights /= weights.sum()
    if world.size > MAX_CELLS:
        spawns = np.random.default_rng([*seed, 1]).choice(world.size, MAX_CELLS, p=weights)
        ids, counts = np.unique(spawns, return_counts=True)
        weights = counts / MAX_CELLS
    return Exam(world, ids, task.rule.kinds[ids], weights)


def mark_answers(
    agent: Agent, exam: Exam, decisions: Decisions, list_mistakes: bool
) -> dict[str, Any]:
    """The fields of a record that tell how well the agent knows the kinds."""
    predicted = decisions.kinds
    squares = exam.confusion(predicted)
    wrong = np.flatnonzero((predicted != exam.truth) * exam.weights * list_mistakes)
    mistakes = np.column_stack([exam.ids[wrong], exam.truth[wrong], predicted[wrong]])
    return {
        "accuracy": measures.share_right(squares),
        **({} if exam.world.truth is None else {"rows": int(np.count_nonzero(exam.weights))}),
        "confusion": _flat(squares),
        "mistakes": tuple(map(tuple, mistakes.tolist())),
        **(
            _mark_probabilities(agent, exam, decisions.probabilities)
            if agent.abilities.estimates
            else {}
        ),
    }


def _mark_probabilities(agent: Agent, exam: Exam, known: Floats | None) -> dict[str, Any]:
    scored = np.flatnonzero(exam.weights)
    try:
        probabilities = (
            estimate(agent, exam.world, exam.ids[scored]) if known is None else known[scored]
        )
    except BioenvError as error:  # its other scores still stand
        return {"warning": str(error)[:500]}
    if not (probabilities.min() > -1e-6 and np.abs(probabilities.sum(axis=1) - 1).max() < 1e-3):
        return {"warning": "the rows of its predict_proba are not probabilities that sum to 1"}
    marked = probabilities, exam.truth[scored], exam.weights[scored]
    return {
        "log_loss": round(measures.log_loss(*marked), 9),
        "reliability": _flat(measures.reliability(*marked)),
    }


def fixed_lives(
    exam: Exam, actions: Ints, body: Body, episodes: int, seed: list[int]
) -> Iterator[tuple[Ints, Floats]]:
    """The kinds met and the rewards, in batches of lives, of a virus that learns no more.

    The cells depend on the seed alone, so that every virus meets the same ones.
    """
    rng, batch = np.random.default_rng(seed), max(1, _MEETINGS_AT_ONCE // body.length)
    rewards = np.array(body.payoffs)[exam.truth, actions]
    for start in range(0, episodes, batch):
        places = exam.spawn(rng, (min(batch, episodes - start), body.length))
        yield exam.truth.take(places), rewards.take(places)


def mark_lives(
    batches: Iterator[tuple[Ints, Floats]], body: Body, seed: list[int]
) -> dict[str, float]:
    """The fields of a record that tell how the virus fared.

    A guesser and the oracle live through the first batch, which is enough to scale the return.
    """
    kinds, rewards = next(batches)
    payoffs, guesser = np.array(body.payoffs), np.random.default_rng(seed).spawn(1)[0]
    guessing = payoffs[kinds, guesser.integers(len(payoffs), size=kinds.shape)]
    floor, ceiling = (settle(r, body).returns.mean() for r in (guessing, payoffs.max(1)[kinds]))
    lives = [settle(rewards, body), *(settle(rewards, body) for _, rewards in batches)]
    returns, survived, _ = map(np.concatenate, zip(*lives, strict=True))
    above, span = lives[0].returns.mean() - floor, ceiling - floor
    return {
        "survival_rate": float(survived.mean()),
        "mean_return": float(returns.mean()),
        "return_spread": round(float(returns.std()), 6),
        "random_return": float(floor),
        "scaled_return": float(above / span) if span else 1.0,
    }


def _flat(table: Floats) -> tuple[float, ...]:
    return tuple(table.round(8).ravel().tolist())
