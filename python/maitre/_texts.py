"""Python values as the texts that the command line takes."""

import datetime
import json
from collections.abc import Iterable, Mapping
from typing import Any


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


def text(value: Any, keyword: str = "") -> str:
    if isinstance(value, datetime.datetime | datetime.time) and keyword in ("now", "from_", "to"):
        return value.strftime("%H:%M")
    return value.strftime("%Y-%m-%d") if isinstance(value, datetime.date) else str(value)


def items(given: Any) -> list[Any]:
    """One value stands for a list of it."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def texts(keyword: str, given: Any) -> list[str]:
    """For a flag that may be repeated. A dict stands for texts of the form KEY=VALUE."""
    if not isinstance(given, Mapping):
        return [text(item) for item in items(given)]
    if keyword == "where":
        # A row must match one of a header's values.
        return [f"{header}={text(value)}" for header, values in given.items() for value in items(values)]
    if keyword == "vary":
        return [f"{key}={','.join(map(bare, items(values)))}" for key, values in given.items()]
    return [f"{key}={bare(value)}" for key, value in given.items()]
