"""Hot loops, compiled by Numba. In a browser, the same loops run as WebAssembly.

Decorating a function loads Numba, except in a browser, which has none.
"""

import sys
from collections.abc import Callable
from typing import Any

IN_BROWSER = sys.platform == "emscripten"
BROWSER_KERNELS: dict[str, Any] = {}  # those imported so far, by their full names


def compiled[Function: Callable[..., Any]](
    *, browser: bool = False, **options: Any
) -> Callable[[Function], Function]:
    """`numba.njit`, cached, with the GIL released so that the game draws on while it runs.

    `browser` marks a kernel that Python calls in a browser, where any other stays plain Python.
    Such a kernel takes arrays, numbers and tuples of them, by position. It allocates nothing, and
    returns None, a number or a tuple of numbers.
    """

    def decorate(function: Function) -> Function:
        module = function.__module__.replace("bioenv.own_agents", "agents")
        name = f"{module}.{function.__qualname__}"
        kernel: Any
        if IN_BROWSER:
            from bioenv.jit.webassembly import stand_in

            kernel = stand_in(name, function) if browser else function
        else:
            from bioenv.jit.cache import cached_njit

            kernel = cached_njit(function, {"nogil": True, "error_model": "numpy", **options})
        if browser:
            BROWSER_KERNELS[name] = kernel
        return kernel

    return decorate
