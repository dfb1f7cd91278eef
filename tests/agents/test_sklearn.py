import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer
from sklearn.utils.estimator_checks import check_estimator

import bioenv
from bioenv import Classifier, make_agent

LABELS = bioenv.draw_task(0, rule="single:1", count=60).labels


@pytest.mark.parametrize("name", ["mlp", "bayes", "meta", "id3", "svm", "kernel-ridge"])
def test_agents_work_in_scikit_learns_tools(name):
    agent = make_agent(name, seed=3)
    assert is_classifier(agent)
    assert clone(agent).get_params() == agent.get_params()
    for scoring in ("accuracy", "roc_auc_ovr"):
        pipeline = make_pipeline(Binarizer(), agent)
        assert cross_val_score(pipeline, LABELS.X, LABELS.y, cv=2, scoring=scoring).min() > 0.7


def test_a_grid_search_finds_the_better_option():
    search = GridSearchCV(make_agent("svm"), {"C": [1e-6, 10]}, cv=2).fit(LABELS.X, LABELS.y)
    assert search.best_params_ == {"C": 10}
    with pytest.raises(bioenv.BioenvError, match="C must be"):
        make_agent("svm").set_params(C=-1)


@pytest.mark.parametrize("name", ["bayes", "id3", "mlp"])
def test_the_classifier_passes_scikit_learns_checks(name):
    results = check_estimator(Classifier(name), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def people(count, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "age": rng.choice([12, 15, 25, 45, 70], count),
            "height": rng.normal(170, 10, count),
            "pet": pd.Categorical(rng.choice(["cat", "dog", None], count)),
            "tickets": pd.array(rng.choice([1, 2, None], count), dtype="Int64"),
        }
    )
    return table, np.where((table.age > 30) & table.pet.isna(), "sleeps", "plays")


@pytest.mark.parametrize("name", ["bayes", "id3", "sklearn.tree:DecisionTreeClassifier"])
def test_a_raw_table_with_numbers_and_gaps_is_learnt(name):
    classifier = Classifier(name).fit(*people(200, 0))
    new, classes = people(100, 1)
    assert classifier.score(new, classes) > 0.97
    new.loc[0, ["age", "height"]] = 500
    assert classifier.predict(new.assign(pet=None))[0] == "sleeps"
    assert (
        Classifier(name).fit(new.to_numpy().tolist(), classes).predict(new.to_numpy()) == classes
    ).all()


def test_its_rules_use_the_tables_words():
    assert "age is" in str(Classifier("bayes").fit(*people(200, 0)).explain())


def test_a_missing_class_and_a_column_of_strange_values_are_named():
    table = pd.DataFrame({"a": [True, False] * 5})
    with pytest.raises(bioenv.BioenvError, match="missing classes"):
        Classifier("id3").fit(table, pd.Series(["x", None] * 5))
    with pytest.warns(UserWarning, match="column a"):
        Classifier("id3").fit(table, [1, 0] * 5).predict(pd.DataFrame({"a": [7, 8]}))


def test_a_categorical_column_keeps_its_order_and_its_numbers_are_no_amounts():
    size = pd.Categorical(["high", "low", None, "mid"] * 10, ["low", "mid", "high"])
    table = pd.DataFrame({"size": size, "shop": pd.Categorical([*range(20)] * 2)})
    classifier = Classifier("id3").fit(table, table.shop == 7)
    assert classifier.world_.attribute("size").values == ("low", "mid", "high", "?")
    assert classifier.world_.attribute("shop").values == tuple(map(str, range(20)))
    assert classifier.score(table.astype(object), table.shop == 7) == 1
