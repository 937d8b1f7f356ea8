"""Results, as a notebook wants them."""

import html
import io
import json
import os
import pathlib
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Path

if TYPE_CHECKING:
    import pandas


class MaitreWarning(UserWarning):
    """What the command line would print as a warning."""


def write_whole(path: Path, fill: Callable[[pathlib.Path], object]) -> None:
    """Writes a file whole or not at all."""
    target = pathlib.Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    try:
        fill(draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    write_whole(path, lambda draft: draft.write_bytes(content))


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


class Result:
    """The result of a study. It prints as the command's text, and a notebook shows it as the report."""

    def __init__(self, outcome: _native.Outcome) -> None:
        self._outcome = outcome

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON."""
        return dict(json.loads(self._outcome.json()))

    def to_pandas(self) -> "pandas.DataFrame":
        """The command's CSV as a data frame."""
        import pandas

        text = self._outcome.csv()
        frame = pandas.read_csv(io.StringIO(text), dtype={"tables": str})
        # The parser of pandas can miss a float's last digit, where Python's does not.
        floats = dict.fromkeys(frame.select_dtypes(float), float)
        return pandas.read_csv(io.StringIO(text), dtype=dict.fromkeys([*floats, "tables"], str)).astype(floats)

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        return self._outcome.html()

    def charts(self) -> dict[str, Chart]:
        """The charts, by name."""
        return {chart.name(): Chart(chart) for chart in self._outcome.charts()}

    def __repr__(self) -> str:
        return self._outcome.text()

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles out of the notebook.
        return f'<iframe srcdoc="{html.escape(self.to_html())}" style="width:100%;height:48rem;border:0"></iframe>'


def deliver(outcome: _native.Outcome, plots: Path | None, report: Path | None, records: Path | None = None) -> Result:
    """Passes on the warnings, and writes the files that were asked for."""
    for warning in outcome.warnings():
        warnings.warn(warning, MaitreWarning, stacklevel=3)
    if plots is not None:
        for chart in outcome.charts():
            write_bytes(pathlib.Path(plots, f"{chart.name()}.svg"), chart.svg().encode())
            write_bytes(pathlib.Path(plots, f"{chart.name()}.png"), chart.png())
    if report is not None:
        write_bytes(report, outcome.html().encode())
    if records is not None:
        write_whole(records, outcome.write_records)
    return Result(outcome)
