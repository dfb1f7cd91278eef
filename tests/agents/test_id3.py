import pytest
from sklearn.metrics import mutual_info_score

import bioenv
from bioenv.cells import ATTRIBUTES


def fitted(labels):
    return bioenv.make_agent("id3").fit(labels.X, labels.y)


@pytest.mark.parametrize("index", range(10))
def test_the_root_has_the_greatest_gain_and_the_labels_fit(index):
    labels = bioenv.draw_task(3, index).labels
    gains = [mutual_info_score(column, labels.y) for column in labels.values.T]
    agent = fitted(labels)
    assert gains[list(ATTRIBUTES).index(agent.explain().attribute)] == pytest.approx(max(gains))
    assert (agent.predict(labels.X) == labels.y).all()


def test_it_prints_its_tree():
    lines = str(fitted(bioenv.read_labels("example:colours"))).splitlines()
    assert [line.partition(" (")[0] for line in lines] == [
        "outer_color=Red -> Enemy",
        "outer_color=Green -> Food",
        "outer_color=Blue -> Target",
    ]
