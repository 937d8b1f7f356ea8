"""What the first release promised to Python programs keeps working."""

import inspect
from pathlib import Path

import maitre
import pytest

READING = "column status date_order site date"
RUNS = "set demand seed threads plots report"
# The parameters that may be given by position, and then those given by name.
CALLS = {
    maitre.simulate: ("scenario", f"guests book records runs client {RUNS} {READING}"),
    maitre.replay: ("requests scenario", f"add set records plots report {READING}"),
    maitre.compare: ("base others", f"runs client {RUNS}"),
    maitre.sweep: ("scenario vary", f"target runs client {RUNS}"),
    maitre.optimize: ("scenario", f"seats sizes area space keep join by target budget out {RUNS}"),
}


@pytest.mark.parametrize("call", CALLS)
def test_each_call_takes_what_it_took(call):
    by_position, by_name = (names.split() for names in CALLS[call])
    parameters = inspect.signature(call).parameters
    assert list(parameters)[: len(by_position)] == by_position
    assert set(by_name) <= set(parameters)
    later = list(parameters.values())[len(by_position) :]
    assert all(parameter.default is not inspect.Parameter.empty for parameter in later)


def test_results_have_the_forms_that_they_had():
    result = maitre.simulate(Path(__file__).parents[2] / "tests/released/friday.toml")
    assert isinstance(result, maitre.Result)
    assert (result.to_dict()["runs"], result.to_dict()["seed"]) == (1000, 1)
    assert list(result.to_pandas().columns)[:4] == ["metric", "value", "low", "high"]
    assert result.to_html().startswith("<!DOCTYPE html>")
    chart = result.charts()["wait-by-time"]
    assert isinstance(chart, maitre.Chart)
    assert "<svg" in chart.to_svg()
    assert chart.to_png().startswith(b"\x89PNG")
    assert issubclass(maitre.MaitreError, ValueError)
    assert issubclass(maitre.MaitreWarning, UserWarning)
    assert maitre.__version__
