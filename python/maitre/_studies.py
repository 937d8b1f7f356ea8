"""The studies of a scenario. Each claims its files, turns its arguments into the library's, and calls it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from . import _native
from ._arguments import Path, ScenarioLike, Settings, Texts, axes, load, load_site, texts, whole, whole_or_none
from ._data import Data, Given, paths_of
from ._policy import Policy
from ._reading import Day, Reading
from ._result import Result, deliver
from ._runs import Runs

if TYPE_CHECKING:
    from distributed import Client

# The most that the library's integers hold. It has tighter limits of its own.
MOST_SEATS = 2**32 - 1
MOST_AT_A_TABLE = 2**16 - 1


def simulate(
    scenario: ScenarioLike,
    *,
    guests: "Data | None" = None,
    book: "Data | None" = None,
    records: Path | None = None,
    runs: float = _native.DEFAULT_RUNS,
    client: "Client | None" = None,
    policy: Policy | None = None,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    demand: float = 1.0,
    seed: int = _native.DEFAULT_SEED,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    force: bool = False,
    column: Settings = (),
    status: Settings = (),
    date_order: str | None = None,
    site: str | None = None,
    date: Day = None,
    where: Settings = (),
    sheet: Texts = (),
    source: str | None = None,
    time_zone: str | None = None,
    decimal: str | None = None,
) -> Result:
    """Runs many services or weeks. `guests` runs exactly those parties once, and `book` fixes the bookings.

    `policy` takes a `Room` and returns `(party, option)` or `None`, in place of the scenario's `queue`.
    """
    guest_list = Given(guests)
    bookings = Given(book)
    inputs = paths_of(scenario) + guest_list.paths() + bookings.paths()
    outputs = _native.Outputs("simulate", inputs, force, records=records, report=report, plots=plots)
    reading = Reading.of(
        column=column,
        status=status,
        date_order=date_order,
        site=site,
        date=date,
        where=where,
        sheet=sheet,
        source=source,
        time_zone=time_zone,
        decimal=decimal,
    )
    how = Runs.of(runs=runs, seed=seed, threads=threads, client=client, policy=policy)
    study = partial(
        _native.simulate,
        load(scenario, set, shift, close, demand),
        guest_list.read_one("guests"),
        bookings.read_one("book"),
        reading,
    )
    # A client cannot be pickled, so a result that has travelled does its runs again wherever it is.
    redo = partial(study, replace(how, spread=None)) if policy is None else None
    return deliver(study(how), outputs, redo)


def compare(
    base: ScenarioLike,
    *others: ScenarioLike,
    runs: float = _native.DEFAULT_RUNS,
    client: "Client | None" = None,
    policy: Policy | None = None,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    demand: float = 1.0,
    seed: int = _native.DEFAULT_SEED,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    force: bool = False,
) -> Result:
    """Measures how each of `others` differs from `base` on the same guests."""
    outputs = _native.Outputs("compare", paths_of(base, *others), force, report=report, plots=plots)
    baseline = load(base, set, shift, close, demand)
    alternatives = [load(other, set, shift, close, demand) for other in others]
    how = Runs.of(runs=runs, seed=seed, threads=threads, client=client, policy=policy)
    return deliver(_native.compare(baseline, alternatives, how), outputs)


def sweep(
    scenario: ScenarioLike,
    vary: Settings,
    *,
    target: Texts = (),
    runs: float = _native.DEFAULT_RUNS,
    client: "Client | None" = None,
    policy: Policy | None = None,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    demand: float = 1.0,
    seed: int = _native.DEFAULT_SEED,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    force: bool = False,
) -> Result:
    """Simulates every combination of `vary`, such as {"demand": "0.5:2:0.1", "service.reset": [0, 5]}."""
    outputs = _native.Outputs("sweep", paths_of(scenario), force, report=report, plots=plots)
    how = Runs.of(runs=runs, seed=seed, threads=threads, client=client, policy=policy)
    return deliver(_native.sweep(load(scenario, set, shift, close, demand), axes(vary), texts(target), how), outputs)


@dataclass(frozen=True, kw_only=True)
class Search:
    seats: int | None
    sizes: list[int]
    area: float | None
    space: list[tuple[int, float]]
    keep: list[str]
    join: int | None
    max_changes: int | None
    by: str | None
    targets: list[str]
    budget: int | None


def optimize(
    scenario: ScenarioLike,
    *,
    seats: int | None = None,
    sizes: Iterable[int] = (),
    area: float | None = None,
    space: Mapping[int, float] | None = None,
    keep: Texts = (),
    join: int | None = None,
    max_changes: int | None = None,
    by: str | None = None,
    target: Texts = (),
    budget: float | None = None,
    out: Path | None = None,
    policy: Policy | None = None,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    demand: float = 1.0,
    seed: int = _native.DEFAULT_SEED,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    force: bool = False,
) -> Result:
    """Finds the best mix of tables. The result's `scenario()` is the winner, and `out` writes it."""
    outputs = _native.Outputs("optimize", paths_of(scenario), force, out=out, report=report, plots=plots)
    search = Search(
        seats=whole_or_none("seats", seats, MOST_SEATS),
        sizes=[whole("sizes", size, MOST_AT_A_TABLE) for size in sizes],
        area=area,
        space=[(whole("space", size, MOST_AT_A_TABLE), needs) for size, needs in (space or {}).items()],
        keep=texts(keep),
        join=whole_or_none("join", join, MOST_AT_A_TABLE),
        max_changes=whole_or_none("max_changes", max_changes, MOST_SEATS),
        by=by,
        targets=texts(target),
        budget=whole_or_none("budget", budget),
    )
    how = Runs.of(seed=seed, threads=threads, policy=policy)
    return deliver(_native.optimize(load_site(scenario, set, shift, close, demand), search, how), outputs)
