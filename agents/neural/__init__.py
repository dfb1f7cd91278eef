"""The parts of `agents.mlp`: its weights, its split and its training."""
