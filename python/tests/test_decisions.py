"""reseat, quote, tune, advise and forecast give the command line's answers."""

from pathlib import Path

import maitre
import pandas
import pytest
import tomllib

BISTRO = "scenarios/bistro.toml"
FRIDAY = "scenarios/friday.toml"
BOOK = "scenarios/book.csv"

pytestmark = pytest.mark.filterwarnings("ignore::maitre.MaitreWarning")


def test_reseat_takes_a_frame_and_writes_a_book_that_passes(command):
    result = maitre.reseat(pandas.read_csv(BOOK), BISTRO, close="13", pin=[2, "3-4"], out="new.csv")
    assert result.to_dict() == command(f"reseat {BOOK} --scenario {BISTRO} --close 13 --pin 2,3-4")
    assert result.passed()
    assert maitre.check("new.csv", BISTRO, close="13").passed()
    named = maitre.reseat(BOOK, BISTRO, add="20:00 8", column={"name": "guest"})
    assert "Hazel" in repr(named)
    assert not maitre.reseat(BOOK, BISTRO, add="20:00 30").passed()


def test_quote_tries_a_seating(command):
    result = maitre.quote(BISTRO, "scenarios/room.csv", "19:40", try_={14: "14"}, runs=50)
    assert result.to_dict() == command(f"quote {BISTRO} --room scenarios/room.csv --now 19:40 --try 14=14 --runs 50")
    with pytest.raises(maitre.MaitreError, match="try_="):
        maitre.quote(BISTRO, "scenarios/room.csv", "19:40", try_={2: "14"})


def test_tune_writes_its_winner(command):
    result = maitre.tune(FRIDAY, only=["queue"], budget=2000, out="tuned.toml")
    assert result.to_dict() == command(f"tune {FRIDAY} --only queue --budget 2000")
    assert result.scenario() == tomllib.loads(Path("tuned.toml").read_text())


def test_advise_takes_a_scenario_or_exports(command):
    quiet = {"walk_ins.per_hour": 1}
    assert maitre.advise(FRIDAY, set=quiet).to_dict() == command(f"advise {FRIDAY} --set walk_ins.per_hour=1")
    assert maitre.advise("scenarios/history.csv", FRIDAY, days="fri").to_dict()["verdict"] == "agrees"
    with pytest.raises(maitre.MaitreError, match="for exports"):
        maitre.advise(FRIDAY, days="fri")


def test_forecast_takes_functions_and_events(command):
    orders = ["scenarios/orders-2025-02.csv", "scenarios/orders-2025-03.csv"]
    result = maitre.forecast(orders, ahead=5, close=["2025-04-02=1-2"], event={"2025-04-03": 1.2}, parties_each=4)
    flags = "--ahead 5 --close 2025-04-02=1-2 --event 2025-04-03=1.2 --parties-each 4"
    assert result.to_dict() == command(f"forecast {' '.join(orders)} {flags}")
    assert result.scenario()["shifts"][0]["closed"] == "1-2"


def test_optimize_furnishes_a_new_site_or_changes_few_tables(command):
    site = tomllib.loads(Path(BISTRO).read_text())
    del site["tables"]
    assert maitre.optimize(site, seats=24, budget=2000).to_dict()["new_site"]
    few = maitre.optimize(FRIDAY, max_changes=1, budget=2000)
    assert few.to_dict() == command(f"optimize {FRIDAY} --max-changes 1 --budget 2000")
