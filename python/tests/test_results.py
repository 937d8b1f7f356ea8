"""Results that travel, and the files that they are saved in."""

import os
import pickle
import signal
import threading
import time
from pathlib import Path

import maitre
import pandas
import pytest

FRIDAY = "scenarios/friday.toml"
# So many runs that a refusal which came after the work would never come.
ENDLESS = 10**12


def test_a_result_pickles_with_all_its_forms():
    result = maitre.simulate("scenarios/bistro.toml", book="scenarios/tonight.csv", runs=3, demand=1.3)
    pickled = pickle.dumps(result)
    Path("scenarios").rename("gone")
    copy = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    assert repr(copy) == repr(result)
    assert copy.to_dict() == result.to_dict()
    assert copy.to_html() == result.to_html()
    assert copy.to_pandas().equals(result.to_pandas())
    assert copy.records().equals(result.records())
    chart = result.charts()["timeline"]
    assert copy.charts()["timeline"].to_png() == chart.to_png()
    assert pickle.loads(pickle.dumps(chart)).to_svg() == chart.to_svg()
    assert pickle.loads(pickle.dumps(maitre.check(["0 2"]))).passed()


def test_records_are_those_of_the_file():
    records = maitre.simulate(FRIDAY, runs=2, records="records.csv").records()
    written = pandas.read_csv("records.csv", dtype={"tables": str})
    pandas.testing.assert_frame_equal(records, written, check_dtype=False)
    with pytest.raises(maitre.MaitreError, match="only simulate and replay"):
        maitre.sweep(FRIDAY, "demand=1", runs=1).records()


def test_a_count_may_be_a_whole_float():
    assert maitre.simulate(FRIDAY, runs=1e1).to_dict()["runs"] == 10
    for runs in 2.5, -1, float("nan"), float("inf"), 1e30, "10":
        with pytest.raises(maitre.MaitreError, match="runs="):
            maitre.simulate(FRIDAY, runs=runs)


def test_outputs_are_refused_before_the_work():
    with pytest.raises(maitre.MaitreError, match="also an input"):
        maitre.simulate(FRIDAY, runs=ENDLESS, records=f"nodir/../{FRIDAY}")
    with pytest.raises(maitre.MaitreError, match="same file"):
        maitre.simulate(FRIDAY, runs=ENDLESS, records="a", report="a")
    with pytest.raises(maitre.MaitreError, match="cannot be written"):
        maitre.compare(FRIDAY, FRIDAY, runs=ENDLESS, report="scenarios")
    with open("scenarios/sample.txt") as lines, pytest.raises(maitre.MaitreError, match="also an input"):
        maitre.replay(lines, records="scenarios/sample.txt")
    assert os.listdir() == ["scenarios"]


def test_ctrl_c_leaves_no_draft():
    def interrupt_the_writing():
        while len(os.listdir()) == 1:
            time.sleep(0.005)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt_the_writing, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        maitre.simulate(FRIDAY, runs=20_000, records="records.csv")
    assert os.listdir() == ["scenarios"]
