"""The Python peers. `models.py MODEL RUNS SEED` prints the parties, mean wait, share lost, and seconds."""

import random
import sys
import time
from collections.abc import Callable

import ciw
import simpy
from booked import simpy_room40_booked
from room import BY_PERCENT, Kind, Process, Totals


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
    "simpy-room40-booked": simpy_room40_booked,
}


def main(model: str, runs: str, first_seed: str) -> None:
    totals, start = Totals(), time.perf_counter()
    for run in range(int(runs)):
        MODELS[model](int(first_seed) + run, totals)
    seconds = time.perf_counter() - start
    came = totals.parties - totals.absent
    print(totals.parties, totals.wait / (came - totals.lost), totals.lost / came, seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
