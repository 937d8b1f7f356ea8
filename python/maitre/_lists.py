"""The calls that read or write lists of parties: requests, guests and exports."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from . import _native
from ._arguments import Path, ScenarioLike, Settings, Texts, load, load_if_given, texts, whole
from ._data import Data, Given, SeveralData, paths_of
from ._reading import Day, Reading, ReadingFlags, day_text
from ._result import Result, deliver
from ._runs import Runs

if TYPE_CHECKING:
    from typing_extensions import Unpack


def replay(
    requests: SeveralData,
    scenario: ScenarioLike | None = None,
    *,
    add: Texts = (),
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    records: Path | None = None,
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
    """Books requests or exports in order, and then those of `add`. Only a request list can do without a scenario."""
    lists = Given(requests)
    outputs = _native.Outputs(
        "replay", paths_of(scenario) + lists.paths(), force, records=records, report=report, plots=plots
    )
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
    files = lists.read()
    if scenario is None:
        _native.need_request_list(files, reading)
    study = partial(_native.replay, load(scenario, set, shift, close), files, reading, texts(add))
    return deliver(study(), outputs, redo=study)


def check(
    bookings: SeveralData,
    scenario: ScenarioLike | None = None,
    *,
    answers: "Data | None" = None,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    **reading: "Unpack[ReadingFlags]",
) -> Result:
    """Audits the tables that exports name, or `answers` to a request list. The result says whether it `passed()`."""
    how_to_read = Reading.of(**reading)
    answer_list = Given(answers).read_one("answers")
    files = Given(bookings).read()
    if scenario is None:
        _native.need_request_list(files, how_to_read)
    return deliver(_native.check(load(scenario, set, shift, close), files, answer_list, how_to_read))


def inspect(
    exports: SeveralData,
    scenario: ScenarioLike | None = None,
    *,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    **reading: "Unpack[ReadingFlags]",
) -> Result:
    """Shows how exports are read. A scenario's hours settle on which service a time falls."""
    how_to_read = Reading.of(**reading)
    hours = load_if_given(scenario, set, shift, close)
    return deliver(_native.inspect(hours, Given(exports).read(), how_to_read))


@dataclass(frozen=True, kw_only=True)
class Services:
    days: list[str]
    start: str | None
    end: str | None
    since: str | None
    until: str | None
    week: bool

    @classmethod
    def of(cls, days: Texts, start: str | None, end: str | None, since: Day, until: Day, week: bool) -> "Services":
        return cls(days=texts(days), start=start, end=end, since=day_text(since), until=day_text(until), week=week)


def fit(
    exports: SeveralData,
    scenario: ScenarioLike | None = None,
    *,
    out: Path | None = None,
    days: Texts = (),
    from_: str | None = None,
    to: str | None = None,
    since: Day = None,
    until: Day = None,
    week: bool = False,
    runs: float = _native.DEFAULT_RUNS,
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
    """Fits history to the tables of `scenario`, or finds them. `scenario()` is the fit, and `out` writes it."""
    history = Given(exports)
    outputs = _native.Outputs("fit", paths_of(scenario) + history.paths(), force, out=out, report=report, plots=plots)
    how_to_read = Reading.of(**reading)
    services = Services.of(days, from_, to, since, until, week)
    how = Runs.of(runs=runs, seed=seed, threads=threads)
    floor = load_if_given(scenario, set, shift, close)
    return deliver(_native.fit(floor, history.read(), how_to_read, services, how), outputs)


def generate(
    scenario: ScenarioLike,
    *,
    run: int = 0,
    as_: Literal["guests", "requests"] = "guests",
    out: Path | None = None,
    force: bool = False,
    set: Settings = (),
    shift: str | None = None,
    close: Texts = (),
    demand: float = 1.0,
    seed: int = _native.DEFAULT_SEED,
) -> list[str]:
    """The lines of one run's guest file, for `simulate(guests=...)`, or of its requests, for `replay`."""
    outputs = _native.Outputs(as_, paths_of(scenario), force, out=out)
    text = _native.generate(load(scenario, set, shift, close, demand), as_, whole("seed", seed), whole("run", run))
    return outputs.save_text(text).splitlines()
