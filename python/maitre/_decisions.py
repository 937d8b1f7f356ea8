"""The calls that say what to do: `reseat`, `quote`, `tune` and `advise`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import TYPE_CHECKING, cast

from . import _native
from ._arguments import Path, ScenarioLike, Settings, Texts, load, load_if_given, settings, texts, whole_or_none
from ._data import Data, Given, SeveralData, paths_of
from ._lists import Services
from ._reading import Day, Reading, ReadingFlags
from ._result import Result, deliver
from ._runs import Runs

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Reseating:
    add: list[str]
    pin: list[str]
    now: str | None
    time_limit: float | None


def reseat(
    book: "Data",
    scenario: ScenarioLike,
    *,
    add: Texts = (),
    pin: int | str | Iterable[int | str] = (),
    now: str | None = None,
    time_limit: float | None = None,
    out: Path | None = None,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    plots: Path | None = None,
    report: Path | None = None,
    force: bool = False,
    **reading: "Unpack[ReadingFlags]",
) -> Result:
    """Fits a book and the requests of `add` with the fewest moves. The result `passed()` if all fit."""
    bookings = Given(book)
    outputs = _native.Outputs(
        "reseat", paths_of(scenario) + bookings.paths(), force, out=out, report=report, plots=plots
    )
    lines = [pin] if isinstance(pin, int | str) else pin
    reseating = Reseating(add=texts(add), pin=[str(line) for line in lines], now=now, time_limit=time_limit)
    floor = load(scenario, set, shift, close)
    return deliver(_native.reseat(floor, bookings.read_needed("book"), Reading.of(**reading), reseating), outputs)


def quote(
    scenario: ScenarioLike,
    room: "Data",
    now: str,
    *,
    try_: Mapping[int, str] | Texts = (),
    runs: float = _native.DEFAULT_RUNS,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    demand: float = 1.0,
    seed: int = _native.DEFAULT_SEED,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    force: bool = False,
    **reading: "Unpack[ReadingFlags]",
) -> Result:
    """The waits from the room as it is `now`. `try_` maps a party's line to the tables to try it at."""
    parties = Given(room)
    outputs = _native.Outputs("quote", paths_of(scenario) + parties.paths(), force, report=report, plots=plots)
    tries = settings({str(line): tables for line, tables in try_.items()} if isinstance(try_, Mapping) else try_)
    how = Runs.of(runs=runs, seed=seed, threads=threads)
    floor = load(scenario, set, shift, close, demand)
    return deliver(_native.quote(floor, parties.read_needed("room"), Reading.of(**reading), now, tries, how), outputs)


@dataclass(frozen=True, kw_only=True)
class Tuning:
    only: list[str]
    by: str | None
    targets: list[str]
    budget: int | None


def tune(
    scenario: ScenarioLike,
    *,
    only: Texts = (),
    by: str | None = None,
    target: Texts = (),
    budget: float | None = None,
    out: Path | None = None,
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
    """Finds the best house rules. The result's `scenario()` has them, and `out` writes it."""
    outputs = _native.Outputs("tune", paths_of(scenario), force, out=out, report=report, plots=plots)
    tuning = Tuning(only=texts(only), by=by, targets=texts(target), budget=whole_or_none("budget", budget))
    how = Runs.of(seed=seed, threads=threads)
    return deliver(_native.tune(load(scenario, set, shift, close, demand), tuning, how), outputs)


def is_a_scenario(given: object) -> bool:
    if isinstance(given, str | PathLike):
        return str(fspath(given)).lower().endswith(".toml")
    return isinstance(given, Mapping)


def advise(
    exports: "SeveralData | ScenarioLike",
    scenario: ScenarioLike | None = None,
    *,
    out: Path | None = None,
    days: Texts = (),
    from_: str | None = None,
    to: str | None = None,
    since: Day = None,
    until: Day = None,
    week: bool = False,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    seed: int = _native.DEFAULT_SEED,
    threads: int | None = None,
    plots: Path | None = None,
    report: Path | None = None,
    force: bool = False,
    **reading: "Unpack[ReadingFlags]",
) -> Result:
    """A plan from exports, as `fit` takes them, or from a scenario alone. The result's `scenario()` carries it out."""
    how = Runs.of(seed=seed, threads=threads)
    if is_a_scenario(exports):
        if scenario is not None or reading or any((days, from_, to, since, until, week)):
            raise _native.MaitreError("scenario=, and the arguments that choose or read rows, are for exports")
        given = cast(ScenarioLike, exports)
        outputs = _native.Outputs("advise", paths_of(given), force, out=out, report=report, plots=plots)
        return deliver(_native.advise(load(given, set, shift, close), how), outputs)
    history = Given(exports)
    outputs = _native.Outputs(
        "advise", paths_of(scenario) + history.paths(), force, out=out, report=report, plots=plots
    )
    floor = load_if_given(scenario, set, shift, close)
    services = Services.of(days, from_, to, since, until, week)
    return deliver(_native.advise_on_exports(floor, history.read(), Reading.of(**reading), services, how), outputs)
