"""What `meta` is shown: who has which value and kind, and some counts taken from that."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

N_ROW_FEATURES, N_VALUE_FEATURES = 6, 19
_SHARPNESS = (0.7, 2.0)  # how fast likeness falls with each attribute on which two rows differ


class Evidence(NamedTuple):
    """Some tasks of the same size. The first axis of each array is the task."""

    bits: Any  # (rows, values)
    kinds: Any  # (rows, kinds), one-hot
    row_features: Any  # (rows, kinds, features)
    value_features: Any  # (values, kinds, features)
    # The weights with which vectors are summed, as (receiver, sender).
    values_of_row: Any
    rows_of_value: Any
    values_of_attribute: Any
    attribute_of_value: Any


def gather(has: Any, kinds: Any, sizes: Sequence[int], n_kinds: int) -> Evidence:
    """The evidence in (tasks, rows, values) bits, given as floats, and (tasks, rows) kinds."""
    is_kind = np.eye(n_kinds, dtype=has.dtype)[kinds]
    owner = np.repeat(np.eye(len(sizes), dtype=has.dtype), sizes, axis=0)[None]
    members = (owner / owner.sum(axis=1, keepdims=True)).swapaxes(1, 2)
    holders = has.swapaxes(1, 2)

    together = holders @ is_kind
    of_value, of_kind = holders.sum(axis=2, keepdims=True), is_kind.sum(axis=1, keepdims=True)
    n_rows, n_values = has.shape[1], owner @ owner.sum(axis=1)[..., None]
    prior = (of_kind + 1) / (n_rows + n_kinds)
    lift = np.log((together + prior) / (of_value + 1) / prior)
    value_features = [
        *(1, 3 / n_kinds, np.log(n_rows / 15), np.log(len(sizes) / 5), np.log(n_values / 3)),
        *(together > 0, of_value > together, of_value == 0, of_kind == 0, lift),
        *(np.log1p(together), np.log1p(of_value - together), np.log1p(of_kind - together) - 1),
    ]
    row_features = [1, 2 * is_kind, np.log(prior * n_kinds), has @ (together == 0) / len(sizes) * 4]

    # Rows that are alike but for a value show whether that value matters.
    distance = len(sizes) - has @ holders + 1e3 * np.eye(n_rows, dtype=has.dtype)
    distance -= np.maximum(distance.min(axis=2, keepdims=True).mean(axis=1, keepdims=True), 1)
    for sharpness in _SHARPNESS:
        near = np.exp(-sharpness * distance.clip(-2, 15)) * (1 - np.eye(n_rows, dtype=has.dtype))
        row_features.append(np.log1p(2 * near @ is_kind))
        same = near * (kinds[:, :, None] == kinds[:, None])
        agree, differ = same @ (1 - has), (near - same) @ (1 - has)
        for pairs in (has * agree, has * differ, (1 - has) * ((near - same) @ has)):
            value_features.append(np.log1p(pairs.swapaxes(1, 2) @ is_kind))

    return Evidence(
        has,
        is_kind,
        _stacked(row_features, has.dtype),
        _stacked(value_features, has.dtype),
        values_of_row=has / len(sizes) ** 0.5,
        rows_of_value=holders / np.sqrt(of_value + 1),
        values_of_attribute=members,
        attribute_of_value=owner,
    )


def _stacked(features: list[Any], dtype: Any) -> Any:
    return np.stack(np.broadcast_arrays(*features), axis=-1, dtype=dtype)
