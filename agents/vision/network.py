"""The one network that every pixel learner uses, in a form of your choice."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from bioenv.errors import BioenvError, check_number, quote

MAX_CONVOLUTIONS = 12
MAX_DENSE_WEIGHTS = 2**28  # 4 GB with their gradients and Adam's two averages


@dataclass(frozen=True)
class Form:
    """Convolutions with ReLU, flatten, a dense ReLU layer, and linear outputs.

    With no filters it is a dense network on flattened pixels.
    """

    filters: tuple[int, ...] = (16, 32, 64)  # the width of each convolution
    kernel: int = 3
    dense: int = 128
    pooled: bool = True  # pad each convolution, then halve the picture and batch-normalise it

    def __post_init__(self) -> None:
        if not isinstance(self.filters, tuple | list) or len(self.filters) > MAX_CONVOLUTIONS:
            raise BioenvError(
                f"filters must list up to {MAX_CONVOLUTIONS} widths, such as (16, 32), "
                f"not {quote(self.filters)}"
            )
        for width in self.filters:
            check_number("each width in filters", width, 1, 512, whole=True)
        check_number("kernel", self.kernel, 1, 11, whole=True)
        check_number("dense", self.dense, 1, 8192, whole=True)
        if not isinstance(self.pooled, bool):
            raise BioenvError(f"pooled must be True or False, not {quote(self.pooled)}")
        if self.pooled and self.kernel % 2 == 0:
            raise BioenvError(f"kernel must be odd in a pooled network, not {self.kernel}")

    def features(self, picture_shape: tuple[int, ...]) -> int:
        """How many values reach the dense layer."""
        height, width, channels = picture_shape
        for channels in self.filters:  # noqa: B007
            height, width = (
                math.ceil(side / 2) if self.pooled else side - self.kernel + 1
                for side in (height, width)
            )
        if min(height, width) < 1:
            raise BioenvError(f"pictures of shape {picture_shape} are too small for {self}")
        if height * width * channels * self.dense > MAX_DENSE_WEIGHTS:
            raise BioenvError(
                f"on pictures of shape {picture_shape}, the dense layer of {self} "
                f"is over the limit of {MAX_DENSE_WEIGHTS:,} weights"
            )
        return height * width * channels


COMPACT = Form()
REFERENCE = Form(filters=(32, 64), kernel=5, dense=1024, pooled=False)


class Network(nn.Module):
    """Maps scaled (n, height, width, channels) pictures to log-probabilities.

    `heads` holds the number of classes in each question that it answers: (10,) for a digit, or
    (5, 5, 3, 4, 2) for a cell's attributes. Each has a softmax of its own.
    """

    def __init__(
        self, form: Form, picture_shape: tuple[int, ...], heads: tuple[int, ...], seed: int = 0
    ) -> None:
        super().__init__()
        self.heads = heads
        features, channels = form.features(picture_shape), picture_shape[2]
        generator = torch.Generator().manual_seed(seed)

        self.convolutions = nn.Sequential()
        for filters in form.filters:
            options = {"padding": "same", "bias": False} if form.pooled else {}
            layer = _seeded(generator, nn.Conv2d, channels, filters, form.kernel, **options)
            self.convolutions.append(layer)
            if form.pooled:
                self.convolutions.extend([nn.MaxPool2d(2, ceil_mode=True), nn.BatchNorm2d(filters)])
            self.convolutions.append(nn.ReLU(inplace=True))
            channels = filters
        self.convolutions.to(memory_format=torch.channels_last)

        self.dense = nn.Sequential(
            nn.Flatten(),
            _seeded(generator, nn.Linear, features, form.dense),
            nn.ReLU(inplace=True),
            _seeded(generator, nn.Linear, form.dense, sum(heads)),
        )

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        # Both permutations only rename the axes: the channels stay last in memory.
        features = self.convolutions(pictures.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        outputs = self.dense(features).float()
        return torch.cat([head.log_softmax(1) for head in outputs.split(self.heads, 1)], 1)


def _seeded(
    generator: torch.Generator, kind: type[nn.Module], *sizes: int, **options: object
) -> nn.Module:
    """A layer with PyTorch's usual initial weights, drawn without the global generator."""
    layer: Any = kind(*sizes, **options, device="meta")  # shapes only, so nothing is drawn
    bound = math.prod(layer.weight.shape[1:]) ** -0.5
    for name, parameter in list(layer.named_parameters()):
        values = torch.empty(parameter.shape).uniform_(-bound, bound, generator=generator)
        setattr(layer, name, nn.Parameter(values))
    return layer
