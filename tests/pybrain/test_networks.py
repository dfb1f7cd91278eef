import copy
import pickle
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from agents.pybrain.datasets import SupervisedDataSet
from agents.pybrain.structure import (
    BiasUnit,
    FeedForwardNetwork,
    FullConnection,
    IdentityConnection,
    LinearLayer,
    Module,
    ReluLayer,
    SigmoidLayer,
    SoftmaxLayer,
    TanhLayer,
)
from agents.pybrain.supervised import BackpropTrainer
from agents.pybrain.tools.shortcuts import buildNetwork

from agents.pybrain.utilities import safeExp, sigmoid
from bioenv.errors import BioenvError


def chain(*layers, connection=FullConnection):
    net = FeedForwardNetwork()
    net.addInputModule(layers[0])
    for before, layer in pairwise(layers):
        net.addModule(layer)
        net.addConnection(connection(before, layer))
    net.addOutputModule(layers[-1])
    return net


@pytest.mark.parametrize(
    ("layer", "function"),
    [
        (SigmoidLayer, sigmoid),
        (TanhLayer, np.tanh),
        (ReluLayer, lambda x: np.maximum(x, 0)),
        (SoftmaxLayer, lambda x: safeExp(x) / safeExp(x).sum(axis=1, keepdims=True)),
    ],
)
def test_activations_match_numpy_to_the_last_digits(layer, function):
    net = chain(layer(11))
    net.sortModules()
    inputs = np.random.randn(5000, 11) * 10.0 ** np.random.randint(-12, 3, size=(5000, 1))
    inputs[0, :4] = -1e6, -600, 0, -np.inf
    np.testing.assert_allclose(net.activate_rows(inputs), function(inputs), rtol=2e-15, atol=0)
    assert np.isnan(net.activate([np.nan] * 11)).all()


@pytest.mark.parametrize("hidden", [LinearLayer, SigmoidLayer, TanhLayer, ReluLayer])
@pytest.mark.parametrize("output", [LinearLayer, SigmoidLayer, SoftmaxLayer])
def test_the_gradient_matches_finite_differences(hidden, output):
    net = buildNetwork(3, 9, 9, 2, hiddenclass=hidden, outclass=output)
    net.addConnection(IdentityConnection(net["hidden0"], net["hidden1"]))
    net.addConnection(FullConnection(net["in"], net["out"], inSliceFrom=1, outSliceFrom=1))
    net.sortModules()
    inputs, targets = np.random.randn(4, 3), np.eye(2)[[0, 1, 1, 0]]
    start = net.params * 0.3

    def loss(params):
        net.params[:] = params
        outputs = net.activate_rows(inputs)
        if output is SoftmaxLayer:  # passing the error back unchanged descends the cross-entropy
            return -(targets * np.log(outputs)).sum()
        return 0.5 * np.square(outputs - targets).sum()

    slopes = [(loss(start + d) - loss(start - d)) / 2e-6 for d in 1e-6 * np.eye(len(start))]
    net.params[:] = start
    BackpropTrainer(net, SupervisedDataSet(inputs, targets), 1.0, batchlearning=True).train()
    np.testing.assert_allclose(start - net.params, slopes, atol=1e-7)


def test_automatic_names_keep_creation_order_past_a_power_of_ten(monkeypatch):
    monkeypatch.setattr("agents.pybrain.named._serials", iter(range(5, 99)))
    net = buildNetwork(2, 3, 1)
    assert [c.name for c in net.connections[net["bias"]]] == [
        "FullConnection-9",
        "FullConnection-10",
    ]


def test_edits_to_the_weights_show_at_once():
    net = buildNetwork(1, 1)
    (connection,) = net.connections[net["in"]]
    net._setParameters([1, 2])
    assert net.activate(3) == 7
    connection.params[0] = 10
    assert net.activate(3) == 31
    connection._setParameters([0])
    assert net.params.tolist() == [1, 0]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net))])
def test_a_copy_learns_alone_and_like_the_original(clone, xor):
    net = buildNetwork(2, 3, 1)
    before = net.activate([0, 1])
    twin = clone(net)
    BackpropTrainer(twin, xor, batchlearning=True).trainEpochs(3)
    assert net.activate([0, 1]) == before != twin.activate([0, 1])
    BackpropTrainer(net, xor, batchlearning=True).trainEpochs(3)
    assert twin.connections[twin["in"]][0].params == pytest.approx(
        net.connections[net["in"]][0].params
    )


def test_a_pickle_that_pybrain_wrote_loads_and_learns(installed):
    contents = (Path(__file__).parents[1] / "fixtures" / "pybrain3.pickle").read_bytes()
    net, data, output = pickle.loads(contents)
    assert net.activate([1, 2]) == pytest.approx(output, abs=1e-12)
    trainer = BackpropTrainer(net, data, learningrate=0.1)
    trainer.trainEpochs(500)
    assert trainer.testOnData() < 1e-4


def test_two_networks_share_a_connection(xor):
    whole = buildNetwork(2, 3, 1, bias=False)
    encoder = FeedForwardNetwork()
    encoder.addInputModule(whole["in"])
    encoder.addOutputModule(whole["hidden0"])
    encoder.addConnection(whole.connections[whole["in"]][0])
    encoder.sortModules()
    BackpropTrainer(whole, xor, learningrate=0.5).trainEpochs(5)
    assert encoder.activate([1, 0]) == pytest.approx(sigmoid(whole.params[0:6:2]))


def loop():
    first, second = LinearLayer(1, "a"), LinearLayer(1, "b")
    chain(first, second, first).sortModules()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: buildNetwork(2), "at least two"),
        (lambda: buildNetwork(2, 0, 1), "size must be"),
        (lambda: buildNetwork(2, 1).activate([1, 2, 3]), "takes 2 inputs, not 3"),
        (lambda: buildNetwork(2, 1).activate(["a", "b"]), "must be numbers"),
        (lambda: buildNetwork(2, 1).activate_rows(np.ones((4, 3))), "takes 2 inputs"),
        (lambda: buildNetwork(2, 1)._setParameters([1]), "3 weights, not 1"),
        (lambda: chain(LinearLayer(1), LinearLayer(1)).activate([1]), "sortModules"),
        (lambda: IdentityConnection(LinearLayer(1), LinearLayer(2)), "equal sizes"),
        (lambda: FullConnection(LinearLayer(1), LinearLayer(2), outSliceTo=3), "outSliceTo"),
        (loop, "loop in the network"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(BioenvError, match=message):
        mistake()


def test_networks_and_layers_are_modules_with_buffers():
    net = buildNetwork(2, 1, bias=False)
    net.params[:] = 1, 2
    net.activate([3, 4])
    assert isinstance(net, Module)
    assert isinstance(net["in"], Module)
    assert (net.inputbuffer.tolist(), net.outputbuffer.tolist()) == ([[3, 4]], [[11]])
    layer = TanhLayer(2)
    assert layer.activate([0, 1]) == pytest.approx(np.tanh([0, 1]))
    assert layer.outputbuffer == pytest.approx(np.tanh([[0, 1]]))
    assert BiasUnit().activate([]) == 1
