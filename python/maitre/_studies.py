"""The studies. Each turns its keyword arguments into the library's, and does nothing else."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from . import _dask, _native
from ._arguments import Path, ScenarioLike, Settings, Texts, axes, load, settings, source, texts
from ._result import Result, deliver, write_bytes

if TYPE_CHECKING:
    from distributed import Client


def _run(runs: int, seed: int, threads: int | None, client: "Client | None") -> "_native._Run":
    return runs, seed, threads, None if client is None else partial(_dask.spread, client)


def simulate(
    scenario: ScenarioLike,
    *,
    guests: Path | Iterable[str] | None = None,
    book: Path | Iterable[str] | None = None,
    records: Path | None = None,
    runs: int = 1000,
    client: "Client | None" = None,
    set: Settings = (),
    demand: float = 1.0,
    seed: int = 1,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    column: Settings = (),
    status: Settings = (),
    date_order: str | None = None,
    site: str | None = None,
    date: str | None = None,
) -> Result:
    """Runs many services. `guests` runs exactly those parties once, and `book` fixes the bookings."""
    lists = [None if given is None else source(given) for given in (guests, book)]
    export = settings(column), settings(status), date_order, site, date
    run = _run(runs, seed, threads, client)
    outcome = _native.simulate(load(scenario, set, demand), lists[0], lists[1], export, run)
    return deliver(outcome, plots, report, records)


def replay(
    requests: Path | Iterable[str],
    scenario: ScenarioLike | None = None,
    *,
    add: Texts = (),
    set: Settings = (),
    records: Path | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    column: Settings = (),
    status: Settings = (),
    date_order: str | None = None,
    site: str | None = None,
    date: str | None = None,
) -> Result:
    """Books a file, or a list of lines, in order. Without a scenario it uses the classic floor."""
    export = settings(column), settings(status), date_order, site, date
    outcome = _native.replay(load(scenario, set, 1.0), source(requests), export, texts(add))
    return deliver(outcome, plots, report, records)


def compare(
    base: ScenarioLike,
    *others: ScenarioLike,
    runs: int = 1000,
    client: "Client | None" = None,
    set: Settings = (),
    demand: float = 1.0,
    seed: int = 1,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
) -> Result:
    """Measures how each of `others` differs from `base` on the same guests."""
    baseline, *alternatives = (load(each, set, demand) for each in (base, *others))
    return deliver(_native.compare(baseline, alternatives, _run(runs, seed, threads, client)), plots, report)


def sweep(
    scenario: ScenarioLike,
    vary: Settings,
    *,
    target: Texts = (),
    runs: int = 1000,
    client: "Client | None" = None,
    set: Settings = (),
    demand: float = 1.0,
    seed: int = 1,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
) -> Result:
    """Simulates every combination of `vary`, such as {"demand": "0.5:2:0.1", "service.reset": [0, 5]}."""
    run = _run(runs, seed, threads, client)
    return deliver(_native.sweep(load(scenario, set, demand), axes(vary), texts(target), run), plots, report)


def optimize(
    scenario: ScenarioLike,
    *,
    seats: int | None = None,
    sizes: Iterable[int] = (),
    area: float | None = None,
    space: Mapping[int, float] | None = None,
    keep: Texts = (),
    join: int | None = None,
    by: str | None = None,
    target: Texts = (),
    budget: int | None = None,
    out: Path | None = None,
    set: Settings = (),
    demand: float = 1.0,
    seed: int = 1,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
) -> Result:
    """Finds the best mix of tables. `out` writes the winner as a scenario."""
    room = {"seats": seats, "sizes": list(sizes), "area": area, "space": list((space or {}).items())}
    aims = {"keep": texts(keep), "join": join, "by": by, "targets": texts(target), "budget": budget}
    outcome = _native.optimize(load(scenario, set, demand), {**room, **aims}, _run(1, seed, threads, None))
    if out is not None and (winner := outcome.winner()) is not None:
        write_bytes(out, winner.encode())
    return deliver(outcome, plots, report)
