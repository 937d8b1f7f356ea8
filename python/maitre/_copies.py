"""What is pickled in place of a native result: each of its forms, made beforehand."""

from collections.abc import Callable
from typing import TypeAlias

from . import _native

Redo: TypeAlias = Callable[[], _native.Outcome]
"""Does a study again. It holds the content of the study's files, and not their paths."""


class ChartCopy:
    def __init__(self, chart: "_native._Chart") -> None:
        self._name = chart.name()
        self._svg = chart.svg()
        self._png = chart.png()

    def name(self) -> str:
        return self._name

    def svg(self) -> str:
        return self._svg

    def png(self) -> bytes:
        return self._png


class OutcomeCopy:
    """Records are many, so they come from doing the study again. Those of a policy, which may not travel, are kept."""

    def __init__(self, outcome: _native.Outcome, redo: Redo | None) -> None:
        self._text = outcome.text()
        self._json = outcome.json()
        self._csv = outcome.csv()
        self._html = outcome.html()
        self._charts = [ChartCopy(chart) for chart in outcome.charts()]
        self._scenario_json = outcome.scenario_json()
        self._passed = outcome.passed()
        self._redo = redo
        self._records: bytes | _native.MaitreError = b""
        if redo is None:
            try:
                self._records = outcome.records()
            except _native.MaitreError as error:
                self._records = error

    def text(self) -> str:
        return self._text

    def json(self) -> str:
        return self._json

    def csv(self) -> str:
        return self._csv

    def html(self) -> str | None:
        return self._html

    def charts(self) -> list[ChartCopy]:
        return self._charts

    def scenario_json(self) -> str | None:
        return self._scenario_json

    def passed(self) -> bool | None:
        return self._passed

    def records(self) -> bytes:
        if self._redo is not None:
            return self._redo().records()
        if isinstance(self._records, bytes):
            return self._records
        raise self._records
