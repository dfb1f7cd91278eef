"""The figures of docs/research/bayes.md that `bioenv compare` cannot give."""

import joblib
import numpy as np
from studies.fresh_concepts import FRESH, draw_kinds
from studies.markdown import print_header, print_row

import bioenv
from bioenv.cells import BITS, CELL_WORLD, SPAWNABLE
from bioenv.intervals import of_ratio
from bioenv.rules.inference import UNJUDGED, consensus
from bioenv.world import Floats, Ints

TASKS, LABELS = 390, 15
PEERS = {
    "linear SVC": "sklearn.svm:SVC(kernel=linear, C=10)",
    "quadratic SVC": "sklearn.svm:SVC(kernel=poly, degree=2, coef0=1, C=10)",
    "logistic regression": "sklearn.linear_model:LogisticRegression(alpha=0.1)",
    "tree": "sklearn.tree:DecisionTreeClassifier(criterion=entropy)",
}


def draw(rules: str, index: int) -> tuple[Ints, Ints, Ints]:
    """Each cell's true kind, cells that show all three kinds, and their labels with one wrong."""
    rng = np.random.default_rng([3, index])
    if rules == "fresh":
        truth = draw_kinds(list(FRESH.values())[index % len(FRESH)], rng)
    else:
        truth = bioenv.draw_task(0, index, split="test").rule.kinds.astype(np.intp)
    while len(set(truth[cells := CELL_WORLD.spawn_distinct(rng, LABELS)])) < 3:
        pass
    slipped = truth[cells]
    slipped[0] = (slipped[0] + rng.integers(1, 3)) % 3
    return truth, cells, slipped


def errors_of(index: int) -> Floats:
    """Rows: true labels, one wrong, and choosing the cells. Columns: `bayes`, then the peers."""
    truth, cells, slipped = draw("fresh", index)
    specs = ["bayes", *PEERS.values()]
    agents = [
        [bioenv.make_agent(spec, index).fit(BITS[cells], kinds) for spec in specs]
        for kinds in (truth[cells], slipped)
    ]
    asker, asked = bioenv.make_agent("bayes", index), []
    for _ in range(LABELS):
        asked.append(SPAWNABLE[asker.ask(BITS[SPAWNABLE])])  # type: ignore[attr-defined]
        asker.fit(BITS[asked], truth[asked])
    agents.append([asker, *agents[0][1:]])
    return np.array([[(a.predict(BITS) != truth) @ CELL_WORLD.share for a in r] for r in agents])


def verdicts_of(rules: str, index: int, has_slip: bool) -> list[float]:
    truth, cells, slipped = draw(rules, index)
    kinds = slipped if has_slip else truth[cells]
    labels = bioenv.Labels(tuple(cells.tolist()), tuple(kinds.tolist()))
    found, shares = consensus(labels), CELL_WORLD.share.copy()
    shares[cells] = 0
    judged = found.kinds != UNJUDGED
    masks = (judged, judged & (found.kinds != truth), bioenv.infer_rule(labels).kinds != truth)
    is_found = has_slip and found.slip is not None and found.slip.row == 0
    is_blamed = found.slip is not None and not is_found
    return [*(mask @ shares / shares.sum() for mask in masks), is_found, is_blamed]


def fresh() -> None:
    """The error of bayes and of its best peer on the fresh concepts."""
    errors = np.array(joblib.Parallel(-1)(map(joblib.delayed(errors_of), range(TASKS))))
    print_header("Labels", "`bayes`", "The best peer", "Ratio")
    for row, setting in enumerate(("at random", "one of them wrong", "chosen by `bayes`")):
        ours, *others = errors[:, row].T
        best = int(np.mean(others, axis=1).argmin())
        theirs = f"{others[best].mean():.3f} ({list(PEERS)[best]})"
        print_row(setting, f"{ours.mean():.3f}", theirs, f"{of_ratio(ours, others[best]):.2f}")


def sandbox() -> None:
    """What `consensus` makes of 15 labels, checked against the rule that really gave them."""
    titles = ("Judged", "Of those, wrong", "`infer_rule` wrong", "The slip found", "Another blamed")
    print_header("Rules", "Labels", *titles)
    for rules in ("families", "fresh"):
        for has_slip in (False, True):
            means = np.mean([verdicts_of(rules, index, has_slip) for index in range(TASKS)], axis=0)
            means[1] /= means[0]
            print_row(rules, "one wrong" if has_slip else "true", *(f"{m:.1%}" for m in means))


if __name__ == "__main__":
    fresh()
    sandbox()
