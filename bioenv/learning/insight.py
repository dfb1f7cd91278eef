"""What `agent.explain()` may return: the inside of a trained agent, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import indent

from bioenv.cells import KINDS
from bioenv.errors import BioenvError
from bioenv.world import Bits, Floats


@dataclass(frozen=True)
class NetworkView:
    """A network's whole training. Index 0 of each history is the state before any epoch."""

    hidden_weights: Sequence[Floats]  # by epoch: (hidden, bits)
    output_weights: Sequence[Floats]  # by epoch: (kinds, hidden)
    training_errors: Floats  # (epochs + 1,)
    validation_errors: Floats  # (epochs + 1,), or empty where no cell is held out
    kept_epoch: int
    validation_cells: Bits  # (held out, bits)
    # Given n rows of bits and an epoch: the (n, hidden) activations and the (n, kinds) raw outputs.
    activate: Callable[[Bits, int], tuple[Floats, Floats]]
    # If not, the cells that teach least were held out, and their error flatters the network.
    validation_is_random: bool = True


@dataclass(frozen=True)
class TreeView:
    """A node of a decision tree. A leaf has no attribute and no branches."""

    kind: int
    counts: tuple[int, ...]  # labels of each kind that reach this node
    attribute: str | None = None
    branches: tuple[tuple[str, TreeView], ...] = ()  # a value, and its subtree
    kind_names: tuple[str, ...] = KINDS

    def __str__(self) -> str:
        if self.attribute is None:
            return f"{self.kind_names[self.kind]} ({sum(self.counts)} labelled)"
        lines = []
        for value, child in self.branches:
            below = f" -> {child}" if child.attribute is None else "\n" + indent(str(child), "    ")
            lines.append(f"{self.attribute}={value}{below}")
        return "\n".join(lines)


@dataclass(frozen=True)
class RulesView:
    """Rules in words, likeliest first, each with its probability."""

    rules: tuple[tuple[str, float], ...]

    def __str__(self) -> str:
        return "\n".join(f"{probability:4.0%}  {words}" for words, probability in self.rules)


Insight = NetworkView | TreeView | RulesView


class DivergenceError(BioenvError):
    """Training blew up. The message names the learning rate; `view` shows the epochs before."""

    view: NetworkView | None = None
