"""Running Stable-Baselines3 in the body, with no trace left in the process or on the disk."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import stable_baselines3
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from bioenv.body import Body
from bioenv.cells import PAYOFFS
from bioenv.envs.vector.sb3 import BodyVecEnv
from bioenv.learning.generators import borrowed_generators
from bioenv.progress import progress_bar
from bioenv.rules import Rule
from bioenv.world import Floats

Layers = list[tuple[Floats, Floats]]  # the weights and biases of each
Report = Callable[[int, Layers], None]

# Stable-Baselines3 draws from the global generators, so two trainings must not overlap.
_ONE_AT_A_TIME = threading.RLock()


def scaled_body(rule: Rule, body: Body, copies: int) -> BodyVecEnv:
    """The same body in other units: the settings suit payoffs of the default size."""
    scale = np.abs(PAYOFFS).max() / (np.abs(body.payoffs).max() or 1)
    payoffs, energy = np.multiply(body.payoffs, scale), body.energy * scale
    return BodyVecEnv(
        num_envs=copies, rule=rule, payoffs=payoffs, energy=energy, length=body.length
    )


def train(
    algorithm: str, options: dict[str, Any], envs: BodyVecEnv, steps: int, seed: int, report: Report
) -> None:
    """Train, and report the steps and the policy's network as the steps double."""
    make = partial(getattr(stable_baselines3, algorithm), "MlpPolicy", envs, **options)
    run(make, steps, seed, lambda model: report(model.num_timesteps, _layers(model)))


def run(
    make: Callable[..., Any], steps: int, seed: int, report: Callable[[Any], object] = id
) -> Any:
    """Make a model and train it. `report` gets it as the steps double, and at the end."""
    with _globals_restored(), progress_bar() as bar:
        torch.set_num_threads(1)  # faster on so small a network, and the same sums everywhere
        model = make(seed=seed % 2**32, device="cpu")
        model.set_logger(Logger(None, []))  # the default makes a temporary folder for each run
        task = bar.add_task(f"{type(model).__name__}: {steps:,} steps", total=steps)
        stages = _Stages(report, lambda done: bar.update(task, completed=done))
        return model.learn(steps, stages, log_interval=None)


def _layers(model: Any) -> Layers:
    if isinstance(model, stable_baselines3.DQN):
        modules = list(model.q_net.q_net)
    else:
        modules = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    return [
        (layer.weight.detach().double().numpy(), layer.bias.detach().double().numpy())
        for layer in modules
        if isinstance(layer, torch.nn.Linear)
    ]


class _Stages(BaseCallback):
    """Reports between rollouts, when the policy has learnt from every step so far."""

    def __init__(self, report: Callable[[Any], object], show: Callable[[int], None]) -> None:
        super().__init__()
        self._report, self._show, self._due = report, show, 1

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        self._show(self.model.num_timesteps)
        if self.model.num_timesteps >= self._due:
            self._due = 2 * self.model.num_timesteps
            self._report_now()

    def _on_training_end(self) -> None:
        self._report_now()

    def _report_now(self) -> None:
        with _globals_restored():
            self._report(self.model)


@contextmanager
def _globals_restored() -> Iterator[None]:
    with _ONE_AT_A_TIME, borrowed_generators():
        threads = torch.get_num_threads()
        try:
            yield
        finally:
            torch.set_num_threads(threads)
