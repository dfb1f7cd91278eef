"""Weights and training state on disk, as safetensors: opening one runs no code."""

import json
import zlib
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch

from bioenv.errors import BioenvError, quote
from bioenv.files import atomic_write

from .training import Trainer

FORMAT = "bioenv-vision 1"
MAX_BYTES = 2**32

Tensors = dict[str, torch.Tensor]
Notes = dict[str, Any]  # anything that JSON can hold


def save_tensors(path: Path, tensors: Tensors, notes: Notes) -> None:
    tensors = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    text = json.dumps(notes)
    header = {"format": FORMAT, "notes": text, "checksum": _checksum(tensors, text)}
    with atomic_write(path) as file:
        file.write(safetensors.torch.save(tensors, header))


def load_tensors(path: Path) -> tuple[Tensors, Notes]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BioenvError(f"{path}: is larger than a checkpoint may be, {MAX_BYTES >> 30} GB")
        with safetensors.safe_open(path, "pt") as file:
            header = file.metadata() or {}
            if header.get("format") != FORMAT:
                raise BioenvError(f"{path}: has format {quote(header.get('format'))}, not {FORMAT}")
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
    except (OSError, MemoryError, RuntimeError, safetensors.SafetensorError) as error:
        raise BioenvError(f"{path}: not a readable checkpoint: {error}") from error
    if header.get("checksum") != _checksum(tensors, header.get("notes", "")):
        raise BioenvError(f"{path}: damaged: its checksum does not match")
    return tensors, json.loads(header["notes"])


def save_training(path: Path, trainer: Trainer, settings: Notes, notes: Notes) -> None:
    """Save all that `resume_training` needs to carry on as if training had never stopped."""
    tensors = dict(trainer.network.state_dict())
    for name, parameter in trainer.network.named_parameters():
        state = trainer.optimizer.state[parameter]
        tensors |= {f"adam/{name}/{key}": tensor for key, tensor in state.items()}
    save_tensors(path, tensors, {"settings": settings, "step": trainer.step, "notes": notes})


def resume_training(path: Path, trainer: Trainer, settings: Notes) -> Notes:
    """Put a saved state into `trainer`, if it was made with `settings`, and return its notes."""
    tensors, saved = load_tensors(path)
    match saved:
        case {"settings": dict(), "step": int(), "notes": dict()}:
            pass
        case _:
            raise BioenvError(f"{path}: holds no training run")
    for key, value in json.loads(json.dumps(settings)).items():
        if (was := saved["settings"].get(key)) != value:
            raise BioenvError(
                f"{path}: was made with {key}={quote(was)}, not {quote(value)}. "
                "Use the same settings, or another checkpoint file."
            )
    network = trainer.network
    if _layout(tensors) != _layout(_blank_state(network)):
        raise BioenvError(f"{path}: holds another network")
    network.load_state_dict({name: tensors[name] for name in network.state_dict()})
    for name, parameter in network.named_parameters():
        # Fused Adam needs its averages laid out in memory as their parameter is.
        trainer.optimizer.state[parameter] = {
            key: torch.empty_like(parameter).copy_(tensors[f"adam/{name}/{key}"])
            for key in ("exp_avg", "exp_avg_sq")
        } | {"step": tensors[f"adam/{name}/step"].to(parameter.device)}
    trainer.step = saved["step"]
    return saved["notes"]


def _blank_state(network: torch.nn.Module) -> Tensors:
    """Tensors with the names, shapes and types of those that `save_training` writes."""
    tensors = dict(network.state_dict())
    for name, parameter in network.named_parameters():
        state = {"exp_avg": parameter, "exp_avg_sq": parameter, "step": torch.zeros(())}
        tensors |= {f"adam/{name}/{key}": tensor for key, tensor in state.items()}
    return tensors


def _layout(tensors: Tensors) -> dict[str, object]:
    return {name: (tensor.shape, tensor.dtype) for name, tensor in tensors.items()}


def _checksum(tensors: Tensors, notes: str) -> str:
    checksum = zlib.crc32(notes.encode())
    for name, tensor in sorted(tensors.items()):
        checksum = zlib.crc32(f"{name} {tensor.dtype} {list(tensor.shape)}".encode(), checksum)
        checksum = zlib.crc32(tensor.reshape(-1).view(torch.uint8).numpy().data, checksum)
    return f"{checksum:08x}"
