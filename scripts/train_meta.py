"""Train the weights of `meta`. It takes about 45 minutes on one core, and needs torch.

A stopped run goes on from its last checkpoint. The weights with the lowest loss on validation tasks
are written to OUT/weights.npz: copy that file to agents/meta/ to use them.
"""

import math
import time
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
import torch
from studies.curriculum import N_QUERIES, Batch, Curriculum
from torch.nn import functional

from agents.meta.evidence import Evidence, gather
from agents.meta.network import Network, shapes
from bioenv.cli import clear_errors
from bioenv.errors import BioenvError
from bioenv.files import atomic_write

RATE, DECAY, MOMENTUM = 0.008, 0.03, 0.93
WARM_UP, STEADY = 100, 10_000  # steps; after the steady ones, the rate falls to zero
LATE_FAMILY_SHARE = 0.25  # the five families are learnt first, so other rules then get more room
AVERAGING = 0.005  # how fast the running mean of the weights, which is what we keep, follows them
CHECK_EVERY, N_VALIDATION_BATCHES, N_RULES = 2000, 200, 10_000

Weights = dict[str, torch.Tensor]


def first_weights() -> Weights:
    """Small where a matrix adds to the running vectors, so that the deep network starts calm."""

    def scale(name: str) -> float:
        adds = name.endswith("out") or name.startswith(("to_rows", "to_values", "world", "context"))
        return 0 if name.endswith("bias") else 0.1 if name == "score" else 0.5 if adds else 1

    return {
        name: torch.randn(size) * scale(name) / size[0] ** 0.5 for name, size in shapes().items()
    }


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal. torch's own works in bfloat16, one matrix at a time: slow here."""

    def __init__(self, matrices: list[torch.Tensor]) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": group} for group in by_shape.values()], {"lr": RATE})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            gradients = torch.stack([matrix.grad for matrix in group["params"]])
            momentum = group.setdefault("momentum", torch.zeros_like(gradients))
            x = gradients.lerp(momentum.lerp_(gradients, 1 - MOMENTUM), MOMENTUM)
            x /= x.norm(dim=(1, 2), keepdim=True) + 1e-9
            for _ in range(5):  # Newton-Schulz iteration
                square = x @ x.mT
                x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
            for matrix, change in zip(group["params"], x, strict=True):
                matrix.mul_(1 - group["lr"] * DECAY).sub_(change, alpha=group["lr"])


def loss_on(batch: Batch, weights: Weights) -> torch.Tensor:
    network = Network(
        weights, torch.relu, torch.exp, torch.log, lambda x: functional.layer_norm(x, x.shape[-1:])
    )
    bits = batch.bits.astype(np.float32)
    labels = bits[:, :-N_QUERIES], batch.kinds[:, :-N_QUERIES]
    seen = Evidence(*map(torch.from_numpy, gather(*labels, batch.sizes, batch.n_kinds)))
    queries = torch.from_numpy(bits[:, -N_QUERIES:])
    scores = network.answer(seen, network.read(seen), queries)
    truth = torch.from_numpy(batch.kinds[:, -N_QUERIES:]).long()
    return functional.cross_entropy(scores.flatten(0, 1), truth.flatten())


def train(out: Path, steps: int, seed: int) -> None:
    torch.manual_seed(seed)
    weights = {name: matrix.requires_grad_() for name, matrix in first_weights().items()}
    mean = {name: matrix.detach().clone() for name, matrix in weights.items()}
    muon = Muon([matrix for matrix in weights.values() if min(matrix.shape) > 20])
    thin = [matrix for matrix in weights.values() if min(matrix.shape) <= 20]
    adam = torch.optim.Adam(thin, betas=(0.9, 0.98), fused=True)
    done, best, checkpoint = 0, math.inf, out / "checkpoint.pt"
    if checkpoint.exists():
        done, best, saved, mean, *states, saved_seed = torch.load(checkpoint, weights_only=True)
        if saved_seed != seed:
            raise BioenvError(f"{out} holds a run with seed {saved_seed}. Choose another --out.")
        for name, matrix in weights.items():
            matrix.data.copy_(saved[name])
        muon.load_state_dict(states[0])
        adam.load_state_dict(states[1])

    rng = np.random.default_rng(seed)
    curriculum, held_out = (
        Curriculum(rng, "train", N_RULES),
        Curriculum(rng, "validation", N_RULES // 10),
    )
    validation = [held_out.batch(rng) for _ in range(N_VALIDATION_BATCHES)]
    losses = []
    for step in range(done + 1, steps + 1):
        rate = RATE * min(step / WARM_UP, 1)
        if step > STEADY:
            rate *= (steps + 1 - step) / (steps - STEADY)
            curriculum.family_share = LATE_FAMILY_SHARE
        loss = loss_on(curriculum.batch(np.random.default_rng([seed, step])), weights)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1, error_if_nonfinite=True, foreach=True)
        for optimiser, share in (muon, 1), (adam, 0.3):
            for group in optimiser.param_groups:
                group["lr"] = rate * share
            optimiser.step()
            optimiser.zero_grad()
        for name, matrix in weights.items():
            mean[name].lerp_(matrix.detach(), AVERAGING)
        losses.append(loss.item())

        if step % CHECK_EVERY == 0 or step == steps:
            score = float(np.mean([loss_on(batch, mean).item() for batch in validation]))
            if score < best:
                best, kept = score, {name: matrix.half().numpy() for name, matrix in mean.items()}
                with atomic_write(out / "weights.npz") as file:
                    np.savez_compressed(file, allow_pickle=False, **kept)
            state = step, best, weights, mean, muon.state_dict(), adam.state_dict(), seed
            with atomic_write(checkpoint) as file:
                torch.save(state, file)
            print(
                f"step {step}: loss {np.mean(losses):.4f}, validation loss {score:.4f}, "
                f"{time.process_time() / 60:.1f} CPU-minutes",
                flush=True,
            )
            losses.clear()


@click.command(help=__doc__)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--steps", type=click.IntRange(1), default=22_000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@clear_errors()
def main(out: Path, steps: int, seed: int) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train(out, steps, seed)


if __name__ == "__main__":
    main()
