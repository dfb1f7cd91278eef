"""The one training loop: Adam on softmax cross-entropy, with a rate that rises and then falls."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from llvmlite.binding import get_host_cpu_features
from torch.nn import functional

from bioenv.pictures.prepare import Pictures, scale
from bioenv.world import Floats

from .network import Network

Batch = tuple[torch.Tensor, np.ndarray]  # scaled pictures, and one-hot targets for each head

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# bfloat16 pays only where the hardware has it: emulated, it is slower than float32.
BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if DEVICE.type == "cuda"
    else torch.backends.cpu.get_cpu_capability() == "AVX512"
    and get_host_cpu_features().get("avx512bf16", False)
)
WARM_UP = 0.15  # the share of the steps over which the learning rate rises


@dataclass(frozen=True)
class Jitter:
    """Augmentation: how far a picture may be turned, shifted and zoomed, either way."""

    degrees: float
    shift: float  # as a share of the side
    zoom: float

    def __call__(self, pictures: torch.Tensor, rng: np.random.Generator) -> torch.Tensor:
        turn, across, down, zoom = rng.uniform(-1, 1, (4, len(pictures)))
        turn, zoom = np.radians(self.degrees * turn), 1 + self.zoom * zoom
        cos, sin = zoom * np.cos(turn), zoom * np.sin(turn)
        moves = np.array([[cos, -sin, 2 * self.shift * across], [sin, cos, 2 * self.shift * down]])
        planes = pictures.permute(0, 3, 1, 2)
        matrices = torch.from_numpy(moves.transpose(2, 0, 1)).to(pictures)
        grid = functional.affine_grid(matrices, list(planes.shape), align_corners=False)
        moved = functional.grid_sample(planes, grid, padding_mode="border", align_corners=False)
        return moved.permute(0, 2, 3, 1).contiguous()


class Trainer:
    """Trains `network` for `steps` batches in all, over one call of `learn` or several."""

    def __init__(self, network: Network, steps: int, learning_rate: float) -> None:
        self.network = network.to(DEVICE)
        self.optimizer = torch.optim.Adam(network.parameters(), fused=True)
        self.steps, self.learning_rate = steps, learning_rate
        self.step = 0

    def learn(self, batches: Iterable[Batch]) -> None:
        self.network.train()
        for pictures, targets in batches:
            done = (self.step + 0.5) / self.steps
            share = min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            self.optimizer.param_groups[0]["lr"] = self.learning_rate * share
            with torch.autocast(DEVICE.type, torch.bfloat16, enabled=BFLOAT16):
                log_probabilities = self.network(pictures)
            loss = -(torch.tensor(targets, device=DEVICE) * log_probabilities).sum() / len(pictures)
            self.optimizer.zero_grad()
            loss.backward()
            self.optimizer.step()
            self.step += 1


def as_tensor(pictures: Pictures) -> torch.Tensor:
    return torch.from_numpy(scale(pictures)).to(DEVICE)


def epoch(
    pictures: Pictures,
    targets: np.ndarray,
    batch_size: int,
    jitter: Jitter | None,
    rng: np.random.Generator,
) -> Iterator[Batch]:
    """Every picture once, shuffled, in batches of nearly equal size."""
    order = rng.permutation(len(pictures))
    for rows in np.array_split(order, math.ceil(len(order) / batch_size)):
        batch = as_tensor(pictures[rows])
        yield jitter(batch, rng) if jitter else batch, targets[rows]


@torch.inference_mode()
def probabilities(network: Network, pictures: Pictures, batch_size: int = 100) -> Floats:
    """The network's softmax outputs for each picture, computed in float32."""
    network.to(DEVICE).eval()
    outputs = np.empty((len(pictures), sum(network.heads)))
    for start in range(0, len(pictures), batch_size):
        rows = slice(start, start + batch_size)
        outputs[rows] = network(as_tensor(pictures[rows])).exp().cpu().numpy()
    return outputs


@contextmanager
def repeatable() -> Iterator[None]:
    """Fix the order of PyTorch's sums, which otherwise depends on the number of threads."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.backends.cudnn.flags(enabled=True, deterministic=True):
            yield
    finally:
        torch.set_num_threads(threads)
