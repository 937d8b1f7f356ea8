import os
import signal
import threading
from pathlib import Path

import maitre
import numpy
import pytest
import tomllib

FRIDAY = "scenarios/friday.toml"


def test_each_study_gives_the_commands_json(command):
    assert maitre.simulate(
        FRIDAY, runs=50, seed=3, demand=1.2, set={"walk_ins.patience": {"mean": 9, "sd": 2}}
    ).to_dict() == (
        command(f"simulate {FRIDAY} --runs 50 --seed 3 --demand 1.2 --set walk_ins.patience={{mean=9,sd=2}}")
    )
    assert maitre.replay(Path("scenarios/sample.txt")).to_dict() == command("replay scenarios/sample.txt")
    assert maitre.sweep(FRIDAY, {"demand": numpy.array([1.0, 1.5])}, target="wait_p90<=20", runs=20).to_dict() == (
        command(f"sweep {FRIDAY} --vary demand=1.0,1.5 --target wait_p90<=20 --runs 20")
    )
    assert maitre.optimize(FRIDAY, sizes=[2, 4], join=2, keep="B1-B4", budget=500, out="best.toml").to_dict() == (
        command(f"optimize {FRIDAY} --sizes 2,4 --join 2 --keep B1-B4 --budget 500 --out same.toml")
    )
    assert Path("best.toml").read_text() == Path("same.toml").read_text()


def test_a_dict_is_a_scenario():
    scenario = tomllib.loads(Path(FRIDAY).read_text())
    assert maitre.simulate(scenario, runs=9).to_dict() == maitre.simulate(FRIDAY, runs=9).to_dict()


def test_errors_and_warnings_have_the_commands_words(command):
    with pytest.raises(maitre.MaitreError) as raised:
        maitre.simulate(FRIDAY, set="service.rest=3")
    assert f"error: {raised.value}\n" == command(f"simulate {FRIDAY} --set service.rest=3")
    with pytest.warns(maitre.MaitreWarning, match="demand differs"):
        maitre.compare(FRIDAY, "scenarios/bistro.toml", runs=2)


def test_a_result_has_a_frame_charts_a_report_and_files():
    result = maitre.simulate(FRIDAY, runs=5, plots="charts", report="page.html", records="records.csv")
    assert result.to_pandas().set_index("metric").value["covers"] == result.to_dict()["metrics"]["covers"]["value"]
    assert result.charts()["timeline"].to_png() == Path("charts/timeline.png").read_bytes()
    assert Path("page.html").read_text() == result.to_html()
    assert "Friday dinner" in result._repr_html_()
    assert len(Path("records.csv").read_text().splitlines()) == 1 + 5 * result.to_dict()["metrics"]["arrived"]["value"]
    assert repr(maitre.replay(["0 12 N T"])) == "11 12 13 14 15 0\n"


def test_other_threads_run_and_ctrl_c_interrupts():
    # The timer can only fire if the study has released the GIL.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        maitre.simulate(FRIDAY, runs=10**10)


def test_an_interrupted_replay_does_not_disturb_the_next():
    requests = [f"{minute % 120} 2 N T" for minute in range(2_000_000)]
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        maitre.replay(requests)
    assert repr(maitre.replay(["0 12 N T"])) == "11 12 13 14 15 0\n"
