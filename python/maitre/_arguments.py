"""A call's arguments as the library's request, each converted by the kind of its option."""

import inspect
import json
import keyword
import numbers
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ._data import DataFile, Given, Path
from ._native import MaitreError
from ._texts import items, plain, text, texts

# The most that the library's integers hold. It has tighter limits of its own.
MOST = {"count": 2**16 - 1, "large_count": 2**32 - 1, "huge_count": 2**64 - 1}


@dataclass(frozen=True)
class Parameter:
    """One option of a study, as `_native.signatures` describes it."""

    field: str
    flag: str | None
    help: str
    kind: str
    is_a_list: bool
    is_required: bool

    @property
    def keyword(self) -> str:
        name = (self.flag or self.field).replace("-", "_")
        return f"{name}_" if keyword.iskeyword(name) else name

    @property
    def takes_the_rest(self) -> bool:
        return self.field == "others"

    def declared(self) -> inspect.Parameter:
        """What a study needs, and its scenario, may go by position. A file to write is never needed."""
        declare = inspect.Parameter
        if self.takes_the_rest:
            return declare(self.keyword, declare.VAR_POSITIONAL)
        if self.is_required and self.kind != "output":
            return declare(self.keyword, declare.POSITIONAL_OR_KEYWORD)
        kind = declare.POSITIONAL_OR_KEYWORD if self.field == "scenario" else declare.KEYWORD_ONLY
        return declare(self.keyword, kind, default=None)


class Request:
    """The options of one study, the files that they name, and the paths that no output may replace."""

    def __init__(self, study: str) -> None:
        self.options: dict[str, Any] = {"study": study}
        self.files: list[DataFile] = []
        self.paths: list[Path] = []

    def add(self, parameter: Parameter, value: Any) -> None:
        if value is None and parameter.is_required and parameter.kind != "output" and not parameter.takes_the_rest:
            raise MaitreError(f"{parameter.keyword}=: expected a value, found None")
        if value is None:
            return
        if parameter.kind == "input":
            self.options[parameter.field] = self.inputs(parameter, value)
        else:
            self.options[parameter.field] = converted(parameter, value)

    def inputs(self, parameter: Parameter, value: Any) -> Any:
        each = value if parameter.takes_the_rest else [value]
        sources = [source for given in each for source in self.attach(given)]
        if parameter.is_a_list:
            return sources
        if len(sources) != 1:
            raise MaitreError(f"{parameter.keyword}=: expected one file, found {len(sources)}")
        return sources[0]

    def attach(self, data: Any) -> list[dict[str, Any]]:
        if isinstance(data, Mapping):
            return [{"json": json.dumps(data, default=plain)}]
        given = Given(data)
        first = len(self.files)
        self.paths += given.paths()
        self.files += given.read()
        return [{"attached": position} for position in range(first, len(self.files))]


def converted(parameter: Parameter, value: Any) -> Any:
    name, kind = parameter.keyword, parameter.kind
    if kind == "text":
        return texts(name, value) if parameter.is_a_list else text(value, name)
    if kind == "output":
        return os.fsdecode(value)
    if kind == "switch":
        return bool(value)
    if kind == "number":
        return number(name, value)
    if kind == "pair":
        return [(whole(name, count, MOST["count"]), number(name, amount)) for count, amount in dict(value).items()]
    if parameter.is_a_list:
        return [whole(name, item, MOST[kind]) for item in items(value)]
    return whole(name, value, MOST[kind])


def number(name: str, value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise MaitreError(f"{name}=: expected a number, found {value!r}") from None


def whole(name: str, value: Any, most: int) -> int:
    """A count, which may be written as 1e3."""
    is_whole = isinstance(value, numbers.Real) and value % 1 == 0
    if not is_whole or value < 0:
        raise MaitreError(f"{name}=: expected a whole number, 0 or more, found {value!r}")
    if value > most:
        raise MaitreError(f"{name}=: {value!r} is too large")
    return int(value)
