"""A virus learns from 15 labelled cells what to attack, defend against and eat.

Importing bioenv registers its Gymnasium environments. `__init__.pyi` lists the public names,
which load on first use.
"""

import sys

import lazy_loader

import bioenv.envs  # noqa: F401

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    from bioenv.notebook import register as _register

    _register(_shell)
