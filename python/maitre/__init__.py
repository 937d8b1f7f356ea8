"""A discrete-event simulator for restaurant seating.

A scenario is a path or a dict with the keys of the TOML format, and keyword arguments mirror the command line's flags.
"""

from ._decisions import advise, quote, reseat, tune
from ._lists import check, fit, generate, inspect, replay
from ._native import VERSION, MaitreError
from ._policy import Party, Room, Table
from ._result import Chart, MaitreWarning, Result
from ._studies import compare, optimize, simulate, sweep

__version__: str = VERSION
__all__ = [
    "Chart",
    "MaitreError",
    "MaitreWarning",
    "Party",
    "Result",
    "Room",
    "Table",
    "advise",
    "check",
    "compare",
    "fit",
    "generate",
    "inspect",
    "optimize",
    "quote",
    "replay",
    "reseat",
    "simulate",
    "sweep",
    "tune",
]
