"""Results keep the forms that were released. `test_cluster.py` runs the examples of the released manual."""

from pathlib import Path

import maitre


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
