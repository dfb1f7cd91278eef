"""Every sort of explanation of some labels, weighed by its prior and its evidence."""

import math
from dataclasses import dataclass

import numpy as np

from bioenv.language import later, tr
from bioenv.rules.grammar.examples import Examples
from bioenv.rules.grammar.grammars import GENERAL
from bioenv.rules.grammar.posterior import SLIPS, Posterior
from bioenv.rules.inference import log_evidence_of_chance
from bioenv.world import Floats, Ints, World, pack

from .cues import Cues, Features, Space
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
_NEGLIGIBLE = 0.005  # a weight that is not worth a forecast


@dataclass(frozen=True)
class Prior:
    rule: float
    tree: float
    cues: dict[tuple[float, float], float]  # by locality and sharpness
    trees: TreePrior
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
    rule=1.0,
    tree=0.3,
    cues={(0, 1.2): 0.25, (0, 5): 0.35, (1, 2): 0.15, (1, 8): 0.25},
    trust=0.5,
    trees=TreePrior(0.6, (0.3, 2), leaves_follow_labels=0.5, caution=30),
)


class Mixture:
    def __init__(self, world: World, given: Examples, samples: int) -> None:
        self.world, prior = world, TABLE if world.is_table else MADE_UP
        self.examples = examples = given.certain(MOST_LABELS)
        given = given if len(given) <= MOST_LABELS else examples
        self.rules = Posterior(GENERAL, world, given, SLIPS, samples)
        if not len(examples):
            self._weights, self.sorts = np.array([1.0, 0, 0]), {RULE: 1.0}
            return
        self._trees = Trees(self.rules.atoms, examples, prior.trees)
        self._space = Space(world, examples)
        features = {locality: Features(self._space, locality) for locality, _ in prior.cues}
        self._cues = [Cues(features[locality], sharpness) for locality, sharpness in prior.cues]

        sorts = [RULE, TREE, CHANCE, *(LIKENESS if local else SUM for local, _ in prior.cues)]
        log_weights = np.log([prior.rule, prior.tree, prior.chance, *prior.cues.values()])
        log_evidence = [
            self.rules.log_evidence,
            self._trees.log_evidence,
            log_evidence_of_chance(examples),
            *(cues.log_evidence for cues in self._cues),
        ]
        # Only the rules weigh a cell whose kind a reward left in doubt. The others are taken to
        # foresee it half as badly as a guess.
        unread = np.log(given.possible.mean(axis=0)[given.possible.sum(axis=0) > 1]).sum() / 2
        log_weights += prior.trust * np.array(log_evidence)
        log_weights[1:] += prior.trust * unread
        self._weights = np.exp(log_weights - np.logaddexp.reduce(log_weights))
        self.sorts = dict.fromkeys(sorts, 0.0)
        for sort, weight in zip(sorts, self._weights.tolist(), strict=True):
            self.sorts[sort] += weight

    def probabilities(self, values: Ints) -> Floats:
        table = np.full((len(values), self.world.n_kinds), 1e-6)  # nothing is impossible
        of_rules, of_trees, of_chance, *of_cues = self._weights * (self._weights > _NEGLIGIBLE)
        for start in range(0, len(values), _ROWS_AT_ONCE):
            rows, forecast = (array[start : start + _ROWS_AT_ONCE] for array in (values, table))
            if of_rules:
                forecast += of_rules * self._by_rules(rows)
            if of_trees:
                forecast += of_trees * self._trees.probabilities(rows)
            if of_chance:
                forecast += of_chance * self._by_rote(rows)
            if any(of_cues):
                distances = self._space.distances(rows)
                for weight, cues in zip(of_cues, self._cues, strict=True):
                    if weight:
                        forecast += weight * cues.probabilities(distances)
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
