"""Every sort of explanation of some labels, weighed by its prior and its evidence."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bioenv.language import later, tr
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.grammars import GENERAL
from bioenv.rules.grammar.posterior import SLIPS, Posterior
from bioenv.rules.inference import log_evidence_of_chance
from bioenv.world import Floats, Ints, World, pack

from .cues import Cues, Features, Space
from .naive import Naive
from .trees import TreePrior, Trees

RULE = "a short rule"
TREE = "a longer decision tree"
SUM = "a weighted sum of values"
LIKENESS = "likeness to the labelled items"
CHANCE = "no pattern at all"
NO_RULE = {
    TREE: later("No short rule, but a longer decision tree."),
    SUM: later("No short rule, but a weighted sum of values."),
    LIKENESS: later("No short rule, but likeness to the labelled items."),
    CHANCE: later("No short rule, and no pattern at all."),
}

MOST_LABELS = 30_000
_ROWS_AT_ONCE = 4096
_LEAST = 0.005  # weight that is worth a forecast


@dataclass(frozen=True)
class Prior:
    rule: float
    tree: float
    cues: dict[tuple[float, float], float]  # by locality and sharpness
    trees: TreePrior
    naive: float = 0.0
    chance: float = 0.001
    trust: float = 1.0  # the power of the evidence: under 1 where no explanation is quite true


# Where someone made up a rule, it is probably short and has no exceptions.
MADE_UP = Prior(
    rule=1.0,
    tree=0.6,
    cues={(0, 14): 0.12, (1.2, 14): 0.06},
    trees=TreePrior(0.5, (0.09,), leaves_follow_labels=0, caution=math.inf),
)
# A real table is noisy, and many of its attributes tell a little each.
TABLE = Prior(
    rule=0.4,
    tree=0.2,
    cues={(0, 1.5): 0.1, (0, 8): 0.35, (1.2, 8): 0.45},
    naive=0.4,
    trust=0.4,
    trees=TreePrior(0.6, (0.3, 2), leaves_follow_labels=0.5, caution=30),
)


class _Explanation(NamedTuple):
    sort: str
    prior: float
    log_evidence: float
    forecast: Callable[[Ints], Floats]

    def tested_on(self, more: Examples) -> _Explanation:
        """With the evidence of labels that it has not learnt from."""
        if not len(more):
            return self
        chances = (self.forecast(more.values) * more.possible.T).sum(axis=1)
        return self._replace(log_evidence=self.log_evidence + np.log(chances + 1e-3).sum())


class Mixture:
    def __init__(self, world: World, given: Examples, samples: int) -> None:
        self.world, prior = world, TABLE if world.is_table else MADE_UP
        given = given.sample(MOST_LABELS)
        self.examples = given.certain
        self.rules = Posterior(GENERAL, world, given, SLIPS, samples)
        parts = [_Explanation(RULE, prior.rule, self.rules.log_evidence, self._by_rules)]
        if len(self.examples):
            # Only the rules learn from a cell whose kind a reward left in doubt.
            in_doubt = given.take((given.possible.sum(axis=0) > 1).nonzero()[0])
            parts += [part.tested_on(in_doubt) for part in self._beyond_rules(prior)]
        log_weights = np.array([math.log(p.prior) + prior.trust * p.log_evidence for p in parts])
        weights = np.exp(log_weights - np.logaddexp.reduce(log_weights)).tolist()
        self._voters = [(w, p.forecast) for w, p in zip(weights, parts, strict=True) if w > _LEAST]
        self.sorts = dict.fromkeys([RULE, *NO_RULE], 0.0)
        for weight, part in zip(weights, parts, strict=True):
            self.sorts[part.sort] += weight

    def _beyond_rules(self, prior: Prior) -> Iterator[_Explanation]:
        trees = Trees(self.rules.atoms, self.examples, prior.trees)
        yield _Explanation(TREE, prior.tree, trees.log_evidence, trees.probabilities)
        space = Space(self.world, self.examples)
        features = {locality: Features(space, locality) for locality in {k[0] for k in prior.cues}}
        for (locality, sharpness), weight in prior.cues.items():
            cues = Cues(features[locality], sharpness)
            sort = LIKENESS if locality else SUM
            yield _Explanation(sort, weight, cues.log_evidence, cues.probabilities)
        if prior.naive:
            naive = Naive(self.world, self.examples)
            yield _Explanation(SUM, prior.naive, naive.log_evidence, naive.probabilities)
        yield _Explanation(
            CHANCE, prior.chance, log_evidence_of_chance(self.examples), self._by_rote
        )

    def probabilities(self, values: Ints) -> Floats:
        table = np.full((len(values), self.world.n_kinds), 1e-6)  # nothing is impossible
        for start in range(0, len(values), _ROWS_AT_ONCE):
            rows, totals = (array[start : start + _ROWS_AT_ONCE] for array in (values, table))
            for weight, forecast in self._voters:
                totals += weight * forecast(rows)
        return (table / table.sum(axis=1, keepdims=True)).round(9)

    def in_words(self, count: int) -> list[tuple[str, float]]:
        """The likeliest rules, and any other sort of explanation that is likelier than not."""
        (_, in_short_rules), *others = self.sorts.items()
        rules = self.rules.likeliest(count)
        beliefs = [(rule.in_words(), p * in_short_rules) for rule, p in rules]
        beliefs += [(tr(NO_RULE[sort]), p) for sort, p in others if p > 0.5]
        return sorted(beliefs, key=lambda belief: -belief[1])[:count]

    def _by_rules(self, values: Ints) -> Floats:
        """In a table, other rows will break the rules about as often as the labels do."""
        votes, world = self.rules.probabilities(values), self.world
        if not world.is_table:
            return votes
        broken = (self.rules.expected_misses + 0.5) / (len(self.examples) + 2)
        return (1 - broken) * votes + broken / world.n_kinds

    def _by_rote(self, values: Ints) -> Floats:
        """Each item has a kind of its own, so labels can only be remembered."""
        world, examples = self.world, self.examples
        forecast = np.tile(
            (examples.totals + 1) / (len(examples) + world.n_kinds), (len(values), 1)
        )
        if not world.is_table:
            keys, wanted = (pack(world.encode(rows)) for rows in (examples.values, values))
            order = np.argsort(keys)
            found = order[keys.searchsorted(wanted, sorter=order).clip(max=len(keys) - 1)]
            known = keys[found] == wanted
            forecast[known] = examples.possible.T[found[known]]
        return forecast
