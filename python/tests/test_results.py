"""Results that travel, and the files that they are saved in."""

import contextlib
import os
import pickle
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import maitre
import pandas
import pytest

BISTRO = "scenarios/bistro.toml"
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


def test_an_input_is_spared_however_it_is_given():
    sample = Path("scenarios/sample.txt")
    before = sample.read_bytes(), Path(FRIDAY).read_bytes()
    os.symlink(FRIDAY, "link.toml")
    with open(os.open(sample, os.O_RDONLY)) as nameless:
        calls = [
            lambda: maitre.replay(sample, records=sample),
            lambda: maitre.replay([bytes(sample)], records=sample),
            lambda: maitre.replay(nameless, records=sample),
            lambda: maitre.optimize(FRIDAY, budget=ENDLESS, out=FRIDAY),
            lambda: maitre.optimize(FRIDAY, budget=ENDLESS, out="link.toml"),
            lambda: maitre.fit("scenarios/history.csv", FRIDAY, runs=ENDLESS, out=FRIDAY),
            lambda: maitre.generate(FRIDAY, out=FRIDAY),
        ]
        for call in calls:
            with pytest.raises(maitre.MaitreError, match="also an input"):
                call()
    assert (sample.read_bytes(), Path(FRIDAY).read_bytes()) == before


@pytest.mark.filterwarnings("ignore::maitre.MaitreWarning")
@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("mine", lambda **how: maitre.simulate(FRIDAY, runs=2, records="mine", **how)),
        ("floor-plan.png", lambda **how: maitre.replay(["0 2"], plots=".", **how)),
        ("differences.svg", lambda **how: maitre.compare(FRIDAY, FRIDAY, runs=2, plots=".", **how)),
        ("mine", lambda **how: maitre.sweep(FRIDAY, "demand=1,2", runs=2, report="mine", **how)),
        ("mine", lambda **how: maitre.optimize(FRIDAY, sizes=[2, 4], budget=500, out="mine", **how)),
        ("mine", lambda **how: maitre.tune(FRIDAY, only="queue", budget=2000, out="mine", **how)),
        ("mine", lambda **how: maitre.advise(FRIDAY, set="walk_ins.per_hour=1", out="mine", **how)),
        ("mine", lambda **how: maitre.fit("scenarios/history.csv", FRIDAY, days="fri", runs=5, out="mine", **how)),
        ("mine", lambda **how: maitre.reseat("scenarios/book.csv", BISTRO, out="mine", **how)),
        ("mine", lambda **how: maitre.quote(BISTRO, "scenarios/room.csv", "19:40", runs=5, report="mine", **how)),
        ("mine", lambda **how: maitre.generate(FRIDAY, out="mine", **how)),
        ("mine", lambda **how: maitre.generate(FRIDAY, as_="requests", out="mine", **how)),
    ],
)
def test_a_users_file_is_replaced_only_by_force_and_maitres_own_freely(name, call):
    Path(name).write_bytes(b"the owner's")
    with pytest.raises(maitre.MaitreError, match=f"{name}: .* replace it with force=True$"):
        call()
    assert Path(name).read_bytes() == b"the owner's"
    assert sorted(os.listdir()) == sorted([name, "scenarios"])
    call(force=True)
    assert Path(name).read_bytes() != b"the owner's"
    call()


def test_a_link_a_mode_and_a_pipe_stay_what_they_are():
    Path("private.csv").touch(mode=0o600)
    os.symlink("private.csv", "link.csv")
    maitre.replay(["0 2"], records="link.csv")
    assert Path("link.csv").is_symlink()
    assert stat.S_IMODE(os.stat("private.csv").st_mode) == 0o600

    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        maitre.replay(["0 2"], records="pipe")
        assert reader.read() == Path("private.csv").read_text() != ""
    assert Path("pipe").is_fifo()


def test_guests_not_served_are_in_every_form():
    wanted = {"declined", "unserved_share", "lost_revenue", "late_share"}
    result = maitre.simulate("scenarios/bistro.toml", runs=5)
    assert wanted <= set(result.to_dict()["metrics"])
    assert wanted <= set(result.to_pandas().metric)
    assert wanted <= set(maitre.sweep("scenarios/bistro.toml", "demand=1,2", runs=5).to_pandas())


def is_writing(process: int) -> bool:
    for descriptor in Path(f"/proc/{process}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            if descriptor.readlink().parent == Path.cwd() and descriptor.stat().st_size > 0:
                return True
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="it watches the writer in /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_leaves_no_draft(stop):
    program = (
        "import maitre, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"maitre.simulate({FRIDAY!r}, runs=20_000, records='records.csv')"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.DEVNULL) as writer:
        while not is_writing(writer.pid):
            assert writer.poll() is None
            time.sleep(0.005)
        writer.send_signal(stop)
    assert writer.returncode == -stop
    assert os.listdir() == ["scenarios"]
