"""The shortcut to a network of fully connected layers."""

from itertools import pairwise

import numpy as np

from bioenv.errors import BioenvError, quote, suggest

from .connections import FullConnection
from .layers import BiasUnit, LinearLayer, NeuronLayer, SigmoidLayer
from .network import FeedForwardNetwork, Network, RecurrentNetwork


class NetworkError(BioenvError):
    """`buildNetwork` cannot build what it is asked for."""


def buildNetwork(
    *layers: int,
    bias: bool = True,
    hiddenclass: type[NeuronLayer] = SigmoidLayer,
    outclass: type[NeuronLayer] = LinearLayer,
    outputbias: bool = True,
    peepholes: bool = False,
    recurrent: bool = False,
    fast: bool = False,
    rng: np.random.Generator | None = None,
    **unknown: object,
) -> Network:
    """A network with layers of the given sizes, from input to output, and N(0, 1) weights.

    `peepholes` and `fast` change nothing. Without `rng`, NumPy's global generator is used.
    """
    for name in unknown:
        options = buildNetwork.__kwdefaults__ or ()
        raise NetworkError(f"buildNetwork has no option {quote(name)}. {suggest(name, options)}")
    if len(layers) < 2:
        raise NetworkError("buildNetwork needs at least two sizes: the input's and the output's")
    network = RecurrentNetwork() if recurrent else FeedForwardNetwork()
    first, last = LinearLayer(layers[0], name="in"), outclass(layers[-1], name="out")
    network.addInputModule(first)
    network.addOutputModule(last)
    unit = BiasUnit(name="bias") if bias else None
    hidden = [hiddenclass(size, name=f"hidden{n}") for n, size in enumerate(layers[1:-1])]
    for layer in [unit, *hidden] if unit else hidden:
        network.addModule(layer)

    # Each connection draws its weights as it is built, so this order is part of a seed's meaning.
    biased = [last, *hidden] if outputbias else hidden
    pairs: list[tuple[NeuronLayer, NeuronLayer]] = [(unit, m) for m in biased] if unit else []
    pairs += pairwise(hidden)
    pairs += [(first, hidden[0]), (hidden[-1], last)] if hidden else [(first, last)]
    for source, target in pairs:
        network.addConnection(FullConnection(source, target, rng=rng))
    network.sortModules(rng)
    return network
