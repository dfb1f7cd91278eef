"""Gives a kernel a C entry point, in the form that `bioenv.jit.webassembly` calls."""

from dataclasses import dataclass, field
from typing import Any, cast

import numba
from numba import types
from numba.np.numpy_support import as_dtype

from bioenv.jit.webassembly import NOTHING, REAL, TRUTH, WHOLE, array_form

C_SIGNATURE = types.void(*map(types.CPointer, (types.voidptr, types.int64, types.float64)))


@dataclass
class Entry:
    """The Python source of a function that unpacks three lists into a kernel's arguments."""

    kernel: Any
    signature: Any
    arguments: list[str] = field(default_factory=list)  # their forms, with tuples flattened
    _names: dict[str, Any] = field(default_factory=dict)
    _used: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        given = [kind for kind in self.signature.args if not isinstance(kind, types.Omitted)]
        self._call = f"{self._name(self.kernel)}({', '.join(map(self._unpack, given))})"
        result = self.signature.return_type
        self.returns_tuple = isinstance(result, types.BaseTuple)
        members = list(result) if self.returns_tuple else [] if result == types.none else [result]
        self.results = list(map(self._result_form, members))

    def variant(self, symbol: str) -> dict[str, Any]:
        """Its record in the manifest."""
        forms = {"arguments": self.arguments, "results": self.results}
        return {"symbol": symbol, **forms, "returns_tuple": self.returns_tuple}

    def compile(self) -> Any:
        lines = ["def entry(arrays, wholes, reals):"]
        lines.append(f"results = {self._call}{'' if self.returns_tuple else ','}")
        for at, form in enumerate(self.results):
            lines.append(f"{'reals' if form == REAL else 'wholes'}[{at}] = results[{at}]")
        scope = {"carray": numba.carray, "__name__": __name__, **self._names}
        exec("\n    ".join(lines), scope)
        return numba.cfunc(C_SIGNATURE, error_model="numpy")(scope["entry"])

    def _unpack(self, kind: Any) -> str:
        """An expression for the next argument."""
        if isinstance(kind, types.BaseTuple):
            maker = self._name(kind.instance_class) if hasattr(kind, "instance_class") else ""
            members = "".join(f"{self._unpack(member)}, " for member in cast(Any, kind))
            return f"{maker}({members})"
        if isinstance(kind, types.Array):
            dtype = as_dtype(kind.dtype)
            self.arguments.append(array_form(dtype, kind.ndim))
            shape = "".join(f"{self._next('wholes')}, " for _ in range(kind.ndim))
            return f"carray({self._next('arrays')}, ({shape}), {self._name(dtype)})"
        if kind == types.none:
            self.arguments.append(NOTHING)
            return "None"
        is_real = self._result_form(kind) == REAL
        self.arguments.append(REAL if is_real else WHOLE)
        return f"{self._name(kind)}({self._next('reals' if is_real else 'wholes')})"

    def _result_form(self, kind: Any) -> str:
        for family, form in ((types.Float, REAL), (types.Integer, WHOLE), (types.Boolean, TRUTH)):
            if isinstance(kind, family):
                return form
        raise TypeError(f"{self.kernel.__name__} takes or returns {kind}, which no browser can")

    def _next(self, source: str) -> str:
        at = self._used[source] = self._used.get(source, -1) + 1
        return f"{source}[{at}]"

    def _name(self, value: Any) -> str:
        name = f"value{len(self._names)}"
        self._names[name] = value
        return name
