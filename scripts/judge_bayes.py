"""The figures of docs/research/bayes.md."""

import time
import warnings
from collections.abc import Callable
from functools import partial

import click
import joblib
import numpy as np
from studies.concepts import LONG
from studies.fresh_concepts import FRESH, draw_kinds
from studies.markdown import print_header, print_row

import bioenv
from bioenv.cells import BITS, CELL_WORLD, SPAWNABLE
from bioenv.rules.families import FAMILIES, Family, draw_rule
from bioenv.rules.inference import UNJUDGED, consensus
from bioenv.splits.concepts import CONCEPTS
from bioenv.world import Floats, Ints

Rng = np.random.Generator

CELL_PEERS = {
    "linear SVC": "sklearn.svm:SVC(kernel=linear, C=10)",
    "RBF SVC": "sklearn.svm:SVC(C=10)",
    "quadratic SVC": "sklearn.svm:SVC(kernel=poly, degree=2, coef0=1, C=10)",
    "logistic regression": "sklearn.linear_model:LogisticRegression(C=10)",
    "entropy tree": "sklearn.tree:DecisionTreeClassifier(criterion=entropy)",
    "random forest": "sklearn.ensemble:RandomForestClassifier",
    "gradient boosting": "sklearn.ensemble:GradientBoostingClassifier",
}
TABLE_PEERS = {
    "logistic regression": "sklearn.linear_model:LogisticRegression",
    "the same, C=10": "sklearn.linear_model:LogisticRegression(C=10)",
    "linear SVC": "sklearn.svm:SVC(kernel=linear)",
    "tree": "sklearn.tree:DecisionTreeClassifier",
    "forest": "sklearn.ensemble:RandomForestClassifier",
}


def kinds_by(family: Family, rng: Rng) -> Ints:
    return draw_rule(family, rng).kinds


SOURCES: dict[str, list[Callable[[Rng], Ints]]] = {
    "families": [partial(kinds_by, family) for family in FAMILIES.values()],
    "outside": [partial(kinds_by, concept) for concept in CONCEPTS.values()],
    "long": [partial(kinds_by, concept) for concept in LONG.values()],
    "fresh": [partial(draw_kinds, concept) for concept in FRESH.values()],
}


def draw(source: str, index: int, count: int) -> tuple[Ints, Ints, Ints]:
    """Each cell's true kind, cells that show all three kinds, and their labels with one wrong."""
    rng = np.random.default_rng([list(SOURCES).index(source), index])
    truth = SOURCES[source][index % len(SOURCES[source])](rng).astype(np.intp)
    while len(set(truth[cells := CELL_WORLD.spawn_distinct(rng, count)])) < 3:
        pass
    slipped = truth[cells]
    slipped[0] = (slipped[0] + rng.integers(1, 3)) % 3
    return truth, cells, slipped


def errors_on_cells(source: str, index: int, count: int, peers: list[str]) -> Floats:
    """Rows: true labels, one wrong, and choosing the cells. Columns: `bayes`, then the peers."""
    warnings.simplefilter("ignore")
    truth, cells, slipped = draw(source, index, count)
    specs = ["bayes", *(CELL_PEERS[peer] for peer in peers)]
    agents = [
        [bioenv.make_agent(spec, index).fit(BITS[cells], kinds) for spec in specs]
        for kinds in (truth[cells], slipped)
    ]
    asker, asked = bioenv.make_agent("bayes", index), []
    for _ in range(15):
        asked.append(SPAWNABLE[asker.ask(BITS[SPAWNABLE])])  # type: ignore[attr-defined]
        asker.fit(BITS[asked], truth[asked])
    agents.append([asker, *agents[0][1:]])
    return np.array([[(a.predict(BITS) != truth) @ CELL_WORLD.share for a in r] for r in agents])


@click.group(help=__doc__)
def main() -> None:
    warnings.simplefilter("ignore")


@main.command()
@click.argument("sources", nargs=-1, type=click.Choice(list(SOURCES)), required=True)
@click.option("--tasks", default=260, show_default=True)
@click.option("--labels", default=15, show_default=True)
@click.option("--peer", "peers", multiple=True, type=click.Choice(list(CELL_PEERS)))
@click.option("--jobs", default=-1, help="Processes. By default, one for each core.")
def cells(sources: list[str], tasks: int, labels: int, peers: list[str], jobs: int) -> None:
    """Error on rules for the cells."""
    peers = list(peers or CELL_PEERS)
    print_header("Rules", "Labels", "`bayes` error", "The best peer", "Ratio")
    for source in sources:
        calls = (joblib.delayed(errors_on_cells)(source, i, labels, peers) for i in range(tasks))
        by_setting = np.swapaxes(joblib.Parallel(jobs)(calls), 0, 1)
        settings = (f"{labels} at random", "one of them wrong", "15 that it chose")
        for setting, errors in zip(settings, by_setting, strict=True):
            ours, *others = errors.mean(axis=0)
            best = int(np.argmin(others))
            ratio = ours / others[best]
            spread = np.std(errors[:, 0] - ratio * errors[:, 1 + best]) / others[best]
            theirs = f"{others[best]:.3f} ({peers[best]})"
            margin = 1.96 * spread / tasks**0.5
            print_row(source, setting, f"{ours:.3f}", theirs, f"{ratio:.2f} ± {margin:.2f}")


@main.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--tasks", default=20, show_default=True, help="Draws of labels from each table.")
def tables(files: list[str], tasks: int) -> None:
    """Accuracy on the other rows of real tables, and the time to fit and predict."""
    worlds, specs = [bioenv.read_world(file) for file in files], ["bayes", *TABLE_PEERS.values()]
    bioenv.make_agent("bayes").fit(BITS[:3], [0, 1, 2])  # loads its kernels
    for count in (15, 60):
        print_header(f"{count} rows", "`bayes`", *TABLE_PEERS, "`bayes`'s time over the forest's")
        of_tables = []
        for world in (world for world in worlds if world.size > 1.5 * count):
            scores, seconds = np.zeros((tasks, len(specs))), np.zeros(len(specs))
            for index, place in np.ndindex(scores.shape):
                task = bioenv.draw_task(0, index, count=count, world=world)
                agent, start = bioenv.make_agent(specs[place], index, world), time.process_time()
                predicted = agent.fit(task.labels.X, task.labels.y).predict(world.bits)
                seconds[place] += time.process_time() - start
                scores[index, place] = task.weights @ (predicted == task.rule.kinds)
            of_tables.append(scores.mean(axis=0))
            slower = f"{seconds[0] / seconds[-1]:.2f}"
            print_row(world.name, *(f"{mean:.3f}" for mean in of_tables[-1]), slower)
        print_row("mean", *(f"{mean:.3f}" for mean in np.mean(of_tables, axis=0)), "")


@main.command()
@click.argument("sources", nargs=-1, type=click.Choice(list(SOURCES)), required=True)
@click.option("--tasks", default=200, show_default=True)
def sandbox(sources: list[str], tasks: int) -> None:
    """What `consensus` makes of 15 labels, by the rule that really gave them."""
    titles = ("Judged", "Of those, wrong", "`infer_rule` wrong", "The slip found", "Another blamed")
    print_header("Rules", "Labels", *titles, "No pattern")
    for source in sources:
        for has_slip in (False, True):
            rows = []
            for index in range(tasks):
                truth, cells, slipped = draw(source, index, 15)
                kinds = slipped if has_slip else truth[cells]
                labels = bioenv.Labels(tuple(cells.tolist()), tuple(kinds.tolist()))
                found, shares = consensus(labels), CELL_WORLD.share.copy()
                shares[cells] = 0
                judged, inferred = found.kinds != UNJUDGED, bioenv.infer_rule(labels).kinds
                masks = (judged, judged & (found.kinds != truth), inferred != truth)
                is_found = has_slip and found.slip is not None and found.slip.row == 0
                flags = (is_found, found.slip is not None and not is_found, found.pattern == "none")
                rows.append([*(mask @ shares / shares.sum() for mask in masks), *flags])
            means = np.mean(rows, axis=0)
            means[1] /= means[0]
            print_row(source, "one wrong" if has_slip else "true", *(f"{m:.1%}" for m in means))


if __name__ == "__main__":
    main()
