import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import maitre
import pytest
from distributed import Client, LocalCluster

WEEK = "two-shifts.toml"
Command = Callable[[str], Any]


@pytest.fixture(autouse=True)
def week(workspace: None) -> None:
    Path(WEEK).write_text(
        """version = 1
        tables = [{ ids = "1-4", seats = 2 }, { ids = "5-8", seats = 4, section = "patio" }]
        parties = [{ size = "1-4", share = 1, stay = { mean = 60, sd = 15 }, spend = 30 }]
        service = { opens = "18:00", last_arrival = "21:00" }
        walk_ins = { per_hour = 8, patience = 20 }
        shifts = [{ name = "1", weight = 0.6, walk_ins = { per_hour = 12 } }, { name = "2", days = ["fri", "sat"] }]
        """
    )


def test_a_shift_alone_is_as_in_the_week(command: Command) -> None:
    whole = maitre.simulate(WEEK, runs=20)
    alone = maitre.simulate(WEEK, runs=20, shift="2")
    assert whole.to_dict() == command(f"simulate {WEEK} --runs 20")
    assert alone.to_dict() == command(f"simulate {WEEK} --runs 20 --shift 2")
    assert alone.to_dict()["metrics"] == whole.to_dict()["shifts"][1]["metrics"]
    records = whole.records()
    assert list(records.columns[-5:]) == ["shift", "spend", "seated_section", "kitchen_delay", "server"]
    assert records[records["shift"] == "2"]["spend"].sum() == alone.records()["spend"].sum()
    assert pickle.loads(pickle.dumps(alone)).records().equals(alone.records())


def test_one_service_is_asked_for_by_its_argument() -> None:
    with pytest.raises(maitre.MaitreError, match='shift="1" or shift="2"'):
        maitre.generate(WEEK)
    assert len(maitre.generate(WEEK, shift="1")) > 10


def test_closed_tables_seat_nobody(command: Command) -> None:
    closed = maitre.simulate(WEEK, runs=20, close=["patio", "1"])
    assert closed.to_dict() == command(f"simulate {WEEK} --runs 20 --close patio,1")
    assert set(closed.records()["tables"].dropna()) == {"2", "3", "4"}
    with pytest.raises(maitre.MaitreError, match=r"close=.*roof"):
        maitre.simulate(WEEK, close="roof")


def test_a_policy_seats_every_shift() -> None:
    assert maitre.simulate(WEEK, runs=2, policy=lambda room: None).to_dict()["metrics"]["covers"]["value"] == 0


def test_a_cluster_gives_the_same_week() -> None:
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        for shift in [None, "1"]:
            spread = maitre.simulate(WEEK, runs=101, shift=shift, client=client)
            assert spread.to_dict() == maitre.simulate(WEEK, runs=101, shift=shift).to_dict()
        swept = maitre.sweep(WEEK, "shifts.0.weight=1,2", runs=41, client=client)
        assert swept.to_dict() == maitre.sweep(WEEK, "shifts.0.weight=1,2", runs=41).to_dict()
