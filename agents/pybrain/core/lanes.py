"""Eight or four floats ("lanes") as one value in Numba code, to compute that many units at once.

Numba's own vectoriser gains nothing on loops as short as a layer of ten. These are plain LLVM
vectors, which it splits to fit any processor. `+ - * /` work between lanes, and with a number.
A function that takes lanes is compiled once for each width that it is given.

No operations are fused or reordered, so every processor, and WebAssembly, gives the same bits.
"""

import inspect
import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from .layout import EXPONENT_LIMIT, HALF, WIDTH

DOUBLE, BYTE, INT32, INT64 = ir.DoubleType(), ir.IntType(8), ir.IntType(32), ir.IntType(64)


class Lanes(types.Type):
    """The Numba type."""

    def __init__(self, width: int) -> None:
        super().__init__(f"Lanes{width}")
        self.width = width


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(DOUBLE, lanes.width))


def _lanes_among(*kinds: Any) -> Lanes | None:
    return next((kind for kind in kinds if isinstance(kind, Lanes)), None)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INT32, len(order))(order))


def _repeat(builder: Any, number: Any, width: int) -> Any:
    empty = ir.VectorType(number.type, width)(ir.Undefined)
    return _shuffle(builder, builder.insert_element(empty, number, INT32(0)), [0] * width)


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """An array becomes the address of its first item, and a float fills all lanes."""

    def convert(kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            return context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Float):
            return _repeat(builder, value, signature.return_type.width)
        return value

    return [convert(*pair) for pair in zip(signature.args, values, strict=True)]


def _primitive(result: Any = None) -> Callable[[Callable[..., Any]], Any]:
    """Make a function that emits LLVM instructions callable from compiled code.

    Its result is by default of the type of the lanes that it is given.
    """

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, *_operands(context, builder, signature, values))

        typer: Any = lambda *kinds: result or _lanes_among(*kinds)  # noqa: E731
        typer.__signature__ = inspect.signature(partial(emit, None))  # callers pass no builder
        type_callable(emit)(lambda context: typer)
        lower_builtin(emit, types.VarArg(types.Any))(generate)
        return emit

    return decorate


def _arithmetic(symbol: Any, instruction: str) -> None:
    @type_callable(symbol)
    def typer(context: Any) -> Any:
        return lambda left, right: _lanes_among(left, right)

    @lower_builtin(symbol, Lanes, Lanes)
    @lower_builtin(symbol, Lanes, types.Float)
    @lower_builtin(symbol, types.Float, Lanes)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = _operands(context, builder, signature, values)
        return getattr(builder, instruction)(*operands)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.iadd, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")


def _address(builder: Any, like: Any, array: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), like.type.as_pointer())


def _between(builder: Any, like: Any, first: Any, end: Any) -> Any:
    width = like.type.count
    lane = ir.VectorType(INT64, width)(list(range(width)))
    after = builder.icmp_signed(">=", lane, _repeat(builder, first, width))
    return builder.and_(after, builder.icmp_signed("<", lane, _repeat(builder, end, width)))


@_primitive(Lanes(WIDTH))
def whole(builder: Any) -> Any:
    """Eight zeros."""
    return ir.VectorType(DOUBLE, WIDTH)(0.0)


@_primitive(Lanes(HALF))
def half(builder: Any) -> Any:
    """Four zeros."""
    return ir.VectorType(DOUBLE, HALF)(0.0)


@_primitive(types.float64)
def item(builder: Any, array: Any, at: Any) -> Any:
    """`array[at]`, without Numba's test for a negative index."""
    return builder.load(builder.gep(array, [at]))


@_primitive()
def load(builder: Any, like: Any, array: Any, at: Any) -> Any:
    """As many items from `array[at]` on as `like` has lanes."""
    return builder.load(_address(builder, like, array, at), align=8)


@_primitive()
def load_part(builder: Any, like: Any, array: Any, at: Any, first: Any, end: Any) -> Any:
    """Lanes `first` to `end` of `load(like, array, at)`. The others are 0.

    Of floats, the others are not read. Of bytes they are, since few processors can mask those.
    """
    address, wanted = _address(builder, like, array, at), _between(builder, like, first, end)
    if array.type == BYTE.as_pointer():
        row = builder.bitcast(address, ir.VectorType(BYTE, like.type.count).as_pointer())
        numbers = builder.sitofp(builder.load(row, align=1), like.type)
        return builder.select(wanted, numbers, like.type(0.0))
    operands = [address, INT32(8), wanted, like.type(0.0)]
    signature = ir.FunctionType(like.type, [operand.type for operand in operands])
    name = f"llvm.masked.load.v{like.type.count}f64.p0"
    function = builder.module.globals.get(name) or ir.Function(builder.module, signature, name)
    return builder.call(function, operands)


@_primitive()
def part(builder: Any, lanes: Any, first: Any, end: Any) -> Any:
    """Lanes `first` to `end`, and 0 in the others."""
    return builder.select(_between(builder, lanes, first, end), lanes, lanes.type(0.0))


@_primitive(types.none)
def store(builder: Any, array: Any, at: Any, lanes: Any) -> None:
    """Write the lanes to `array[at]` and on."""
    builder.store(lanes, _address(builder, lanes, array, at), align=8)


@_primitive(types.float64)
def total(builder: Any, lanes: Any) -> Any:
    while width := lanes.type.count // 2:
        low, high = (_shuffle(builder, lanes, list(range(n, n + width))) for n in (0, width))
        lanes = builder.fadd(low, high)
    return builder.extract_element(lanes, INT32(0))


@_primitive()
def where_positive(builder: Any, test: Any, lanes: Any) -> Any:
    """`lanes`, with 0 wherever `test` is 0 or less. A NaN in `test` lets its lane through."""
    zeros = lanes.type(0.0)
    return builder.select(builder.fcmp_ordered("<=", test, zeros), zeros, lanes)


def _exponential(builder: Any, x: Any, minus: float) -> Any:
    """e**x - minus, as 2**k * e**r with k whole and r so small that a short series is exact."""
    doubles, integers = x.type, ir.VectorType(INT64, x.type.count)

    def multiply_add(a: Any, b: Any, c: Any) -> Any:
        return builder.fadd(builder.fmul(a, b), c)

    for beyond, limit in ((">", doubles(EXPONENT_LIMIT)), ("<", doubles(-EXPONENT_LIMIT))):
        x = builder.select(builder.fcmp_ordered(beyond, x, limit), limit, x)
    # Adding this rounds to a whole number, and leaves the exponent of 2**k in the lowest bits.
    rounder = doubles(1.5 * 2**52 + 1023)
    rounded = multiply_add(x, doubles(1 / math.log(2)), rounder)
    k = builder.fsub(rounded, rounder)
    scale = builder.bitcast(builder.shl(builder.bitcast(rounded, integers), integers(52)), doubles)
    r = x
    for part_of_log_2 in (0.6931471803691238, 1.9082149292705877e-10):
        r = multiply_add(k, doubles(-part_of_log_2), r)
    # (e**r - 1) / r, summed in pairs, which do not have to wait for each other.
    terms, power = [doubles(1 / math.factorial(n)) for n in range(1, 14)], r
    while len(terms) > 1:
        pairs = [multiply_add(b, power, a) for a, b in zip(terms[::2], terms[1::2], strict=False)]
        terms, power = pairs + terms[2 * len(pairs) :], builder.fmul(power, power)
    return multiply_add(builder.fmul(scale, r), terms[0], builder.fsub(scale, doubles(minus)))


@_primitive()
def exp(builder: Any, x: Any) -> Any:
    """e**x, with x clipped to ±500."""
    return _exponential(builder, x, 0.0)


@_primitive()
def expm1(builder: Any, x: Any) -> Any:
    """`exp(x) - 1`, exact also near 0."""
    return _exponential(builder, x, 1.0)
