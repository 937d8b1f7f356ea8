"""Results, as a notebook wants them."""

import html
import json
from typing import TYPE_CHECKING, Any

from . import _frames, _native
from ._copies import ChartCopy, OutcomeCopy, Redo
from ._native import MaitreError

if TYPE_CHECKING:
    import pandas


class MaitreWarning(UserWarning):
    """What the user should know before trusting a result."""


class Chart:
    """One chart. A notebook shows it."""

    def __init__(self, chart: "_native._Chart") -> None:
        self._chart = chart

    def to_svg(self) -> str:
        """The chart as an SVG document."""
        return self._chart.svg()

    def to_png(self) -> bytes:
        """The chart as a PNG file."""
        return self._chart.png()

    _repr_svg_ = to_svg

    def __reduce__(self) -> tuple[Any, ...]:
        return Chart, (ChartCopy(self._chart),)


class Result:
    """The result of a study. It prints as the command's text, a notebook shows it as the report, and it pickles."""

    def __init__(self, outcome: _native.Outcome | OutcomeCopy, redo: Redo | None = None) -> None:
        self._outcome = outcome
        self._redo = redo

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        return dict(json.loads(self._outcome.json()))

    def to_pandas(self) -> "pandas.DataFrame":
        """The command's CSV as a data frame."""
        return _frames.from_csv(self._outcome.csv())

    def records(self) -> "pandas.DataFrame":
        """A row for every party of every run, of `simulate` or `replay`."""
        return _frames.from_csv(self._outcome.records().decode())

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        page = self._outcome.html()
        if page is None:
            raise MaitreError("this result has no report")
        return page

    def charts(self) -> dict[str, Chart]:
        """The charts, by name."""
        return {chart.name(): Chart(chart) for chart in self._outcome.charts()}

    def scenario(self) -> dict[str, Any]:
        """The scenario that `fit`, `optimize`, `tune`, `advise` or `forecast` made, ready for another study."""
        text = self._outcome.scenario_json()
        if text is None:
            raise MaitreError("only fit, optimize, tune, advise and a forecast with tables make a scenario")
        return dict(json.loads(text))

    def passed(self) -> bool:
        """Whether `check` or `stress` found no problem, or `reseat` seated everyone."""
        passed = self._outcome.passed()
        if passed is None:
            raise MaitreError("only check, stress and reseat pass or fail")
        return passed

    def __repr__(self) -> str:
        return self._outcome.text()

    def _repr_html_(self) -> str | None:
        page = self._outcome.html()
        if page is None:
            return None
        # A frame keeps the report's styles out of the notebook.
        return f'<iframe srcdoc="{html.escape(page)}" style="width:100%;height:48rem;border:0"></iframe>'

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._outcome, OutcomeCopy):
            return Result, (self._outcome,)
        return Result, (OutcomeCopy(self._outcome, self._redo),)
