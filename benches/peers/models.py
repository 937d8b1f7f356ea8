"""The Python peers. `models.py MODEL RUNS SEED` prints the parties, mean wait, share lost, and seconds."""

import math
import random
import sys
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

import ciw
import simpy

Process = Generator[simpy.Event, Any, None]


@dataclass(slots=True)
class Totals:
    parties: int = 0
    lost: int = 0
    wait: float = 0.0


def simpy_mmc20(seed: int, totals: Totals) -> None:
    env, exponential = simpy.Environment(), random.Random(seed).expovariate
    tables = simpy.Resource(env, capacity=20)

    def party() -> Process:
        arrived = env.now
        with tables.request() as table:
            yield table
            totals.parties += 1
            totals.wait += env.now - arrived
            yield env.timeout(exponential(1 / 60))

    def door() -> Process:
        while env.now + (gap := exponential(18 / 60)) < 100_000:
            yield env.timeout(gap)
            env.process(party())

    env.process(door())
    env.run()


def ciw_mmc20(seed: int, totals: Totals) -> None:
    ciw.seed(seed)
    network = ciw.create_network(
        arrival_distributions=[ciw.dists.Exponential(18 / 60)],
        service_distributions=[ciw.dists.Exponential(1 / 60)],
        number_of_servers=[20],
    )
    simulation = ciw.Simulation(network)
    simulation.simulate_until_max_time(100_000)
    records = simulation.get_all_records()
    totals.parties += len(records)
    totals.wait += sum(record.waiting_time for record in records)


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
    mu: float
    sigma: float


def kind_of(size: int, mean: float, sd: float) -> Kind:
    setups = best_fit_setups(size)
    return Kind(setups, reduce(or_, setups), *lognormal(mean, sd))


STAYS = [(52, 16), (58, 18), (63, 19), (68, 21), (73, 22), (78, 24), (84, 26), (89, 27), (94, 29), (99, 30)]
PERCENTS = [6, 42, 14, 20, 6, 6, 2, 2, 1, 1]
KINDS = [kind_of(size, *stay) for size, stay in enumerate(STAYS, 1)]
BY_PERCENT = [kind for kind, percent in zip(KINDS, PERCENTS, strict=True) for _ in range(percent)]


def simpy_room40(seed: int, totals: Totals) -> None:
    env, rng = simpy.Environment(), random.Random(seed)
    waiting: dict[simpy.Event, Kind] = {}
    free = (1 << 40) - 1

    def take(kind: Kind) -> int:
        nonlocal free
        if free & kind.reach:
            for tables in kind.setups:
                if free & tables == tables:
                    free -= tables
                    return tables
        return 0

    def party(kind: Kind) -> Process:
        nonlocal free
        totals.parties += 1
        if not (tables := take(kind)):
            arrived, called = env.now, env.event()
            waiting[called] = kind
            yield called | env.timeout(rng.expovariate(1 / 25))
            if waiting.pop(called, None):
                totals.lost += 1
                return
            tables = called.value or 0
            totals.wait += env.now - arrived
        yield env.timeout(rng.lognormvariate(kind.mu, kind.sigma))
        free += tables
        for other, wanted in list(waiting.items()):
            if found := take(wanted):
                del waiting[other]
                other.succeed(found)

    def door() -> Process:
        while env.now + (gap := rng.expovariate(37.5 / 60)) < 480:
            yield env.timeout(gap)
            env.process(party(BY_PERCENT[int(100 * rng.random())]))

    env.process(door())
    env.run()


MODELS: dict[str, Callable[[int, Totals], None]] = {
    "simpy-mmc20": simpy_mmc20,
    "ciw": ciw_mmc20,
    "simpy-room40": simpy_room40,
}


def main(model: str, runs: str, first_seed: str) -> None:
    totals, start = Totals(), time.perf_counter()
    for run in range(int(runs)):
        MODELS[model](int(first_seed) + run, totals)
    seconds = time.perf_counter() - start
    print(totals.parties, totals.wait / (totals.parties - totals.lost), totals.lost / totals.parties, seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
