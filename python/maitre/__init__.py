"""A discrete-event simulator for restaurant seating.

Each command is a function of the same name, and keyword arguments mirror its flags. A scenario is a path or a dict with
the keys of the TOML format.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ._native import VERSION, MaitreError
from ._policy import Party, Room, Table
from ._result import Chart, MaitreWarning, Result
from ._studies import STUDIES

__version__: str = VERSION
__all__ = ["Chart", "MaitreError", "MaitreWarning", "Party", "Result", "Room", "Table"]
__all__ += list(STUDIES)
globals().update(STUDIES)

if TYPE_CHECKING:

    def __getattr__(name: str) -> Callable[..., Any]: ...
