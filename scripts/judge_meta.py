"""`meta` against scikit-learn's best on real tables, for docs/research/meta.md.

python scripts/judge_meta.py TABLE.csv ... [--tasks N]
"""

import warnings

import click
import numpy as np
from studies.markdown import print_header, print_row

import bioenv
from bioenv.tasks import Task

PEERS = {
    "logistic regression": "sklearn.linear_model:LogisticRegression",
    "logistic regression, C=10": "sklearn.linear_model:LogisticRegression(C=10)",
    "linear SVC": "sklearn.svm:SVC(kernel=linear)",
    "RBF SVC, C=10": "sklearn.svm:SVC(C=10)",
    "forest": "sklearn.ensemble:RandomForestClassifier",
    "tree": "sklearn.tree:DecisionTreeClassifier",
}


def accuracy(spec: str, task: Task, seed: int) -> float:
    agent = bioenv.make_agent(spec, seed, task.world).fit(task.labels.X, task.labels.y)
    return float(task.weights @ (agent.predict(task.world.bits) == task.rule.kinds))


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, required=True)
@click.option("--tasks", default=20, show_default=True, help="Draws of labels from each table.")
def main(tables: tuple[str, ...], tasks: int) -> None:
    warnings.simplefilter("ignore")
    worlds, specs = [bioenv.read_world(table) for table in tables], ["meta", *PEERS.values()]
    for count in (15, 60):
        print_header(f"{count} labels", "`meta`", *PEERS)
        scores = np.zeros((len(worlds), tasks, len(specs)))
        for world, of_world in zip(worlds, scores, strict=True):
            for index in range(tasks):
                task = bioenv.draw_task(0, index, count=count, world=world)
                of_world[index] = [accuracy(spec, task, index) for spec in specs]
            print_row(world.name, *(f"{mean:.3f}" for mean in of_world.mean(axis=0)))
        means = scores.mean(axis=(0, 1))
        print_row("mean", *(f"{mean:.3f}" for mean in means))
        leads = (scores[..., 0] - scores[..., 1 + means[1:].argmax()]).mean(axis=0)
        margin = 1.96 * leads.std(ddof=1) / tasks**0.5
        print(f"\nLead over the best peer: {leads.mean():+.3f} ± {margin:.3f}")


if __name__ == "__main__":
    main()
