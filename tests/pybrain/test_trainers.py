import random

import numpy as np
import pytest
from agents.pybrain.datasets import ClassificationDataSet, ImportanceDataSet, SupervisedDataSet
from agents.pybrain.structure import SoftmaxLayer
from agents.pybrain.supervised import BackpropTrainer, RPropMinusTrainer
from agents.pybrain.tools.shortcuts import buildNetwork
from agents.pybrain.tools.validation import CrossValidator, ModuleValidator

from bioenv.errors import BioenvError
from bioenv.learning.insight import DivergenceError


def noisy_sine(count=16):
    x = np.random.uniform(-3, 3, count)
    return SupervisedDataSet(x, np.sin(x) + 0.3 * np.random.randn(count))


def by_the_book(trainer, held_out, max_epochs, patience):
    """trainUntilConvergence in plain Python, from its description."""
    training, validation, weights = [], [trainer.testOnData(held_out)], []
    while len(training) <= max_epochs:
        training.append(trainer.train())
        validation.append(trainer.testOnData(held_out))
        weights.append(trainer.module.params.copy())
        old, new = validation[-2 * patience : -patience], validation[-patience:]
        drift = sum(round(error * 1e10) - round(new[-1] * 1e10) for error in new)
        if len(validation) >= 2 * patience and (min(new) > max(old) or drift == 0):
            break
    best = int(np.argmin(validation[1:]))
    return training[:best], validation[: best + 1], weights[best]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "make",
    [
        lambda net, data: BackpropTrainer(net, data, 0.05, momentum=0.3),
        lambda net, data: BackpropTrainer(net, data, 0.05, lrdecay=0.9),  # ends on a plateau
        lambda net, data: BackpropTrainer(net, data, 0.01, batchlearning=True),
        lambda net, data: RPropMinusTrainer(net, dataset=data),
    ],
)
def test_convergence_follows_the_rule(make, seed):
    np.random.seed(seed)
    net, training, held_out = buildNetwork(1, 4, 1), noisy_sine(), noisy_sine(5)
    slow, fast = make(net.copy(), training), make(net, training)
    random.seed(seed)
    wanted = *by_the_book(slow, held_out, 80, 3), slow.totalepochs, random.random()
    random.seed(seed)
    errors = fast.trainUntilConvergence(
        maxEpochs=80, continueEpochs=3, trainingData=training, validationData=held_out
    )
    found = *errors, net.params, fast.totalepochs, random.random()
    for ours, theirs in zip(found, wanted, strict=True):
        assert ours == pytest.approx(theirs, abs=1e-12)


def test_a_subclass_sees_every_epoch():
    class Counting(BackpropTrainer):
        calls = 0

        def train(self):
            self.calls += 1
            return super().train()

    data = noisy_sine()
    trainer = Counting(buildNetwork(1, 3, 1), data)
    trainer.trainEpochs(2)
    trainer.trainUntilConvergence(maxEpochs=4)
    assert trainer.calls == trainer.totalepochs == 7
    assert trainer.ds is data


@pytest.mark.parametrize("kind", [BackpropTrainer, RPropMinusTrainer])
def test_training_starts_from_the_current_weights(kind, xor):
    net = buildNetwork(2, 3, 1)
    trainer = kind(net, dataset=xor)
    trainer.train()
    net.params[:] = 0
    trainer.train()
    assert 0 < np.abs(net.params).max() < 0.2


def test_verbose_output_has_pybrains_form(capsys):
    net = buildNetwork(1, 1)
    net.params[:] = 0, 1.5
    trainer = BackpropTrainer(net, SupervisedDataSet([1], [1]), learningrate=0, verbose=True)
    trainer.train()
    trainer.testOnData(verbose=True)
    assert capsys.readouterr().out.splitlines() == [
        "Total error:  0.125",
        "",
        "Testing on data:",
        "('out:    ', '[1.5   ]')",
        "('correct:', '[1     ]')",
        "error:  0.12500000",
        "('All errors:', [0.125])",
        "('Average error:', 0.125)",
        "('Max error:', 0.125, 'Median error:', 0.125)",
    ]


@pytest.mark.parametrize(
    "train", [lambda t: t.trainEpochs(500), lambda t: t.trainUntilConvergence(continueEpochs=99)]
)
def test_divergence_names_the_rate_and_leaves_finite_weights(train):
    trainer = BackpropTrainer(buildNetwork(1, 3, 1), noisy_sine(), learningrate=25)
    with pytest.raises(DivergenceError, match="learning rate 25"):
        train(trainer)
    assert np.isfinite(trainer.module.params).all()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda t: t.trainUntilConvergence(continueEpochs=0), "continueEpochs"),
        (lambda t: t.trainUntilConvergence(validationProportion=0), "too small"),
        (lambda t: t.trainOnDataset(SupervisedDataSet(2, 1)), "empty"),
        (lambda t: t.trainOnDataset(None), "no data set"),
        (lambda t: t.trainOnDataset(SupervisedDataSet([1], [1])), "1 inputs .* has 2 inputs"),
        (lambda t: t.trainOnDataset(SupervisedDataSet([[1, np.nan]], [1])), "holds a NaN"),
        (lambda t: (t.ds.setField("target", [1]), t.train()), "4 inputs but 1 targets"),
        (lambda t: RPropMinusTrainer(t.module, t.ds), "dataset="),
        (lambda t: BackpropTrainer(t.module, learningrate=-1), "learningrate"),
        (lambda t: CrossValidator(t, t.ds, n_folds=5).validate(), "n_folds"),
        (lambda t: CrossValidator(t, t.ds, max_epoch=5), "Did you mean max_epochs"),
    ],
)
def test_mistakes_are_named(mistake, message, xor):
    with pytest.raises(BioenvError, match=message):
        mistake(BackpropTrainer(buildNetwork(2, 3, 1), xor))


def test_cross_validation_scores_each_row_once_and_never_trains_on_it():
    data, scored = SupervisedDataSet(np.arange(11.0), np.zeros(11)), []

    class Noting(BackpropTrainer):
        def train(self):
            self.module.seen = self.ds["input"].ravel().tolist()

    def score(net, fold):
        scored.append(fold["input"].ravel().tolist())
        return sorted(net.seen + scored[-1]) == list(range(11))

    trainer = Noting(buildNetwork(1, 1), data)
    np.random.seed(0)
    assert CrossValidator(trainer, data, 3, score).validate() == 1
    assert scored == [[4, 9, 2, 10], [6, 1, 7, 8], [3, 0, 5]]  # PyBrain's folds for this seed
    assert not hasattr(trainer.module, "seen")


@pytest.mark.parametrize("one_hot", [False, True])
def test_the_default_score_is_a_hit_rate(one_hot):
    classes = np.arange(60) % 2
    data = ClassificationDataSet(4 * classes + 0.3 * np.random.randn(60), classes)
    if one_hot:
        data._convertToOneOfMany()
    net = buildNetwork(1, 2, outclass=SoftmaxLayer) if one_hot else buildNetwork(1, 1)
    assert CrossValidator(BackpropTrainer(net, data, 0.03), data, max_epochs=20).validate() == 1
    net.params[:] = 0
    assert ModuleValidator.classificationPerformance(net, data) == 0.5


def test_a_target_without_importance_counts_for_nothing():
    data, net = ImportanceDataSet(1, 2), buildNetwork(1, 2, bias=False)
    net.params[:] = 0
    data.addSample([1], [3, 50], [1, 0])
    trainer = BackpropTrainer(net, data, learningrate=0.1)
    assert trainer.testOnData() == trainer.train() == 4.5
    for _ in range(7):
        data.newSequence()
        data.addSample([1], [3, 50], [1, 0])
    trainer.trainUntilConvergence(maxEpochs=3)
    assert net.params[1] == 0
    assert trainer.validationErrors[-1] == pytest.approx(0.5 * (3 - net.params[0]) ** 2)
