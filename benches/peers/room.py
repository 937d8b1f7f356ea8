"""What the Python models share: their totals, and the floor and parties of room40.toml."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

import simpy

Process = Generator[simpy.Event, Any, None]


@dataclass(slots=True)
class Totals:
    parties: int = 0
    lost: int = 0
    wait: float = 0.0
    absent: int = 0
    """Those of the parties that were declined, or did not show."""


def best_fit_setups(size: int) -> list[int]:
    """The setups of room40.toml as bit masks, most preferred first."""
    rows = [(0, 10, 2, 5), (10, 10, 2, 5), (20, 10, 4, 5), (30, 6, 4, 1), (36, 4, 6, 1)]
    setups = [
        (count, count * seats, most > 1, ((1 << count) - 1) << start)
        for first, tables, seats, most in rows
        if (count := math.ceil(size / seats)) <= most
        for start in range(first, first + tables - count + 1)
    ]
    return [mask for *_, mask in sorted(setups)]


def lognormal(mean: float, sd: float) -> tuple[float, float]:
    variance = math.log1p((sd / mean) ** 2)
    return math.log(mean) - variance / 2, math.sqrt(variance)


@dataclass(slots=True)
class Kind:
    """The parties of one size."""

    setups: list[int]
    reach: int
    """Every table of those setups, so that most searches end at once."""
    planned: float
    mu: float
    sigma: float


def kind_of(size: int, mean: float, sd: float) -> Kind:
    setups = best_fit_setups(size)
    return Kind(setups, reduce(or_, setups), mean, *lognormal(mean, sd))


STAYS = [(52, 16), (58, 18), (63, 19), (68, 21), (73, 22), (78, 24), (84, 26), (89, 27), (94, 29), (99, 30)]
PERCENTS = [6, 42, 14, 20, 6, 6, 2, 2, 1, 1]
KINDS = [kind_of(size, *stay) for size, stay in enumerate(STAYS, 1)]
BY_PERCENT = [kind for kind, percent in zip(KINDS, PERCENTS, strict=True) for _ in range(percent)]
