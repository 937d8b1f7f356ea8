"""Python values as the texts that the command line takes."""

import json
import numbers
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypeAlias

from . import _native

Path: TypeAlias = str | PathLike[str]
ScenarioLike: TypeAlias = Path | Mapping[str, Any]
Texts: TypeAlias = str | Iterable[str]
Settings: TypeAlias = Mapping[str, Any] | Texts
"""Either {"service.reset": 10} or "service.reset=10", alone or in a list."""

MOST_WHOLE = 2**64 - 1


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
    if isinstance(given, Mapping):
        return [f"{key}={bare(value)}" for key, value in given.items()]
    return texts(given)


def axes(vary: Settings) -> list[str]:
    """Each key's values are a text such as "0.5:2:0.1", or a list."""
    if not isinstance(vary, Mapping):
        return texts(vary)
    joined = {key: values if isinstance(values, str) else ",".join(map(bare, values)) for key, values in vary.items()}
    return settings(joined)


def whole(name: str, value: Any, most: int = MOST_WHOLE) -> int:
    """A count, which may be written as 1e3."""
    is_whole = isinstance(value, numbers.Real) and value % 1 == 0
    if not is_whole or value < 0:
        raise _native.MaitreError(f"{name}=: expected a whole number, 0 or more, found {value!r}")
    if value > most:
        raise _native.MaitreError(f"{name}=: {value!r} is too large")
    return int(value)


def whole_or_none(name: str, value: Any, most: int = MOST_WHOLE) -> int | None:
    return None if value is None else whole(name, value, most)


def load(
    given: ScenarioLike | None, changes: Settings, shift: str | None, close: Texts, demand: float = 1.0
) -> _native.Scenario:
    """The classic floor stands in for None."""
    if given is None:
        scenario = _native.Scenario.classic()
    elif isinstance(given, Mapping):
        scenario = _native.Scenario.from_json(json.dumps(given, default=plain))
    else:
        scenario = _native.Scenario.load(given)
    return changed(scenario, changes, shift, close, demand)


def load_site(
    given: ScenarioLike, changes: Settings, shift: str | None, close: Texts, demand: float
) -> _native.Scenario:
    """It may have no tables yet."""
    if isinstance(given, Mapping):
        site = _native.Scenario.site_from_json(json.dumps(given, default=plain))
    else:
        site = _native.Scenario.load_site(given)
    return changed(site, changes, shift, close, demand)


def changed(
    scenario: _native.Scenario, changes: Settings, shift: str | None, close: Texts, demand: float
) -> _native.Scenario:
    if shift is not None:
        scenario = scenario.shift(shift)
    return scenario.changed(settings(changes), texts(close), demand)


def load_if_given(
    given: ScenarioLike | None, changes: Settings, shift: str | None, close: Texts
) -> _native.Scenario | None:
    if given is not None:
        return load(given, changes, shift, close)
    if changes or shift is not None or close:
        raise _native.MaitreError("set=, shift= and close= need a scenario")
    return None
