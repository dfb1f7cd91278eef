"""The data sets that PyBrain's `saveToFile` wrote: pickles in the text protocol.

`pickle` would call whatever a file names. This reader only writes the calls down.
An `Unpickler` with harmless classes would not do: a few nested tuples as a key can hang it.
"""

import pickletools
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_STEPS = 1_000_000  # an array of any size takes about forty
MAX_FIELDS = 16  # a short file could name the same large array many times
KINDS = ("SupervisedDataSet", "ClassificationDataSet", "UnsupervisedDataSet")


@dataclass(eq=False, repr=False)
class _Call:
    name: str
    args: tuple[Any, ...] = ()
    state: Any = None


def is_old_pickle(contents: bytes) -> bool:
    return contents.startswith((b"cpybrain.datasets.", b"cpybrain3.datasets."))


def read(contents: bytes) -> tuple[str, dict[str, NDArray[Any]], dict[str, Any]]:
    """The kind, fields and settings of the data set."""
    data = _parse(contents.replace(b"\r\n", b"\n"))
    if data.name not in KINDS:
        raise ValueError(f"its class is none of {', '.join(KINDS)}")
    ends = data.state["endmarker"]
    if len(data.state["data"]) > MAX_FIELDS:
        raise ValueError(f"it has over {MAX_FIELDS} fields")
    fields = {label: _array(call)[: ends[label]] for label, call in data.state["data"].items()}
    settings: dict[str, Any] = {"link": [_text(label) for label in data.state["link"]]}
    if data.name == "UnsupervisedDataSet":
        settings["dim"] = data.args[0]
    elif data.name == "ClassificationDataSet":
        settings["nClasses"], labels = data.args[2:]
        settings["class_labels"] = _labels(labels)
    return data.name, fields, settings


def _parse(contents: bytes) -> Any:
    stack: list[Any] = []
    marks: list[int] = []
    memo: dict[Any, Any] = {}
    for operation, value, _ in islice(pickletools.genops(contents), MAX_STEPS):
        match operation.name:
            case "STOP":
                return stack.pop()
            case "INT" | "LONG" | "FLOAT" | "STRING" | "UNICODE" | "NONE":
                stack.append(value)
            case "GLOBAL":
                stack.append(_Call(_text(value).rpartition(" ")[2]))  # a module, then a name
            case "REDUCE":
                args = stack.pop()
                stack[-1] = _Call(stack[-1].name, args)
            case "BUILD":
                state = stack.pop()
                stack[-1].state = state
            case "MARK":
                marks.append(len(stack))
            case "TUPLE":
                start = marks.pop()
                stack[start:] = [tuple(stack[start:])]
            case "LIST" | "DICT":  # Python writes both empty, and fills them afterwards
                stack[marks.pop() :] = [[] if operation.name == "LIST" else {}]
            case "APPEND":
                item = stack.pop()
                stack[-1].append(item)
            case "SETITEM":
                item, key = stack.pop(), stack.pop()
                stack[-1][_text(key)] = item
            case "PUT":
                memo[value] = stack[-1]
            case "GET":
                stack.append(memo[value])
            case _:
                raise ValueError("it is no pickle in the text protocol")
    raise ValueError(f"it has over {MAX_STEPS:,} parts")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a name is no text")
    return value


def _values(dtype: _Call, raw: Any) -> NDArray[Any]:
    """Python 2 wrote the bytes as a string, and Python 3 as a call that encodes one."""
    code = _text(dtype.state[1]) + _text(dtype.args[0])
    if not re.fullmatch(r"[<>|][biufSU][0-9]{1,2}", code):
        raise ValueError("an array holds neither numbers nor text")
    text = raw if isinstance(raw, str) else raw.args[0] if raw.args else ""
    return np.frombuffer(bytearray(text, "latin1"), code)


def _array(call: _Call) -> NDArray[Any]:
    _, shape, dtype, by_column, raw = call.state
    return _values(dtype, raw).reshape(shape, order="F" if by_column else "C")


def _labels(labels: Any) -> list[Any]:
    if isinstance(labels, _Call):
        return _array(labels).tolist()
    return [_values(*x.args).item() if isinstance(x, _Call) else x for x in labels]
