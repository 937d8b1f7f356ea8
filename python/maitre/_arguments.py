"""Python values as the texts that the command line takes."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypeAlias

from . import _native

Path: TypeAlias = str | PathLike[str]
ScenarioLike: TypeAlias = Path | Mapping[str, Any]
Texts: TypeAlias = str | Iterable[str]
Settings: TypeAlias = Mapping[str, Any] | Texts
"""Either {"service.reset": 10} or "service.reset=10", alone or in a list."""


def plain(value: Any) -> Any:
    """What JSON cannot take by itself: NumPy's numbers and arrays, any mapping or sequence, and times."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Iterable) else str(value)


def toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{toml(str(key))} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, default=plain, ensure_ascii=False)


def bare(value: Any) -> str:
    """A string goes as it would be typed after a flag."""
    return value if isinstance(value, str) else toml(value)


def texts(given: Texts) -> list[str]:
    return [given] if isinstance(given, str) else [str(text) for text in given]


def settings(given: Settings) -> list[str]:
    return [f"{key}={bare(value)}" for key, value in given.items()] if isinstance(given, Mapping) else texts(given)


def axes(vary: Settings) -> list[str]:
    if not isinstance(vary, Mapping):
        return texts(vary)
    return settings({key: each if isinstance(each, str) else ",".join(map(bare, each)) for key, each in vary.items()})


def source(given: Path | Iterable[str]) -> Path | list[str]:
    return given if isinstance(given, str | PathLike) else [line.rstrip("\r\n") for line in given]


def load(given: ScenarioLike | None, changes: Settings, demand: float) -> _native.Scenario:
    if isinstance(given, Mapping):
        return _native.Scenario(None, json.dumps(given, default=plain), settings(changes), demand)
    return _native.Scenario(given, None, settings(changes), demand)
