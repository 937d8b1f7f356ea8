"""fit, check, inspect, generate and replay, and whatever stands for a data file."""

import datetime
from pathlib import Path

import maitre
import numpy
import pandas
import pytest
import tomllib

FRIDAY = "scenarios/friday.toml"
HISTORY = "scenarios/history.csv"
FILES = Path(__file__).resolve().parents[2] / "tests/files"
MONTHS = [str(FILES / "march.csv"), str(FILES / "april.csv")]

pytestmark = pytest.mark.filterwarnings("ignore::maitre.MaitreWarning")


def test_fit_gives_the_commands_figures_and_a_scenario(command):
    fitted = maitre.fit(HISTORY, FRIDAY, days="fri", from_="17:30", to="21:00", runs=5, out="mine.toml")
    flags = "--days fri --from 17:30 --to 21:00 --runs 5 --out same.toml"
    assert fitted.to_dict() == command(f"fit {HISTORY} --scenario {FRIDAY} {flags}")
    assert Path("mine.toml").read_text() == Path("same.toml").read_text()
    assert maitre.simulate(fitted.scenario(), runs=5).to_dict() == command("simulate same.toml --runs 5")


def test_fit_needs_no_floor(command):
    orders = "scenarios/orders-2025-02.csv"
    fitted = maitre.fit(orders, since=datetime.date(2025, 2, 1), days="fri", runs=5)
    assert fitted.to_dict() == command(f"fit {orders} --since 2025-02-01 --days fri --runs 5 --out mine.toml")
    assert [shift["name"] for shift in fitted.scenario()["shifts"]] == ["fri-dinner"]


def test_check_says_whether_it_passed(command):
    requests = "scenarios/sample.txt"
    wrong = maitre.check(requests, answers="scenarios/sample.as-printed.txt")
    assert wrong.to_dict() == command(f"check {requests} --answers scenarios/sample.as-printed.txt")
    assert not wrong.passed()
    assert maitre.check(requests, answers=repr(maitre.replay(requests)).splitlines()).passed()
    assert wrong._repr_html_() is None
    with pytest.raises(maitre.MaitreError, match="no report"):
        wrong.to_html()


def test_generate_repeats_a_run():
    lines = maitre.generate(FRIDAY, run=2, seed=4, out="guests.csv")
    assert Path("guests.csv").read_text().splitlines() == lines
    drawn = maitre.simulate(FRIDAY, runs=3, seed=4).records().query("run == 2")
    assert list(maitre.simulate(FRIDAY, guests=lines).records().outcome) == list(drawn.outcome)
    requests = maitre.generate(FRIDAY, as_="requests")
    assert len(maitre.replay(requests, FRIDAY).to_dict()["assignments"]) == len(requests) > 0
    with pytest.raises(maitre.MaitreError, match="expected `guests` or `requests`"):
        maitre.generate(FRIDAY, as_="tables")


def test_a_list_of_paths_is_several_files(command):
    both = " ".join(MONTHS)
    assert maitre.inspect(MONTHS).to_dict() == command(f"inspect {both}")
    assert maitre.replay(MONTHS, FRIDAY).to_dict() == command(f"replay {both} --scenario {FRIDAY}")
    assert maitre.check(map(Path, MONTHS), FRIDAY).to_dict() == command(f"check {both} --scenario {FRIDAY}")
    for paths in [MONTHS[0], "missing"], ["missing.csv"]:
        with pytest.raises(maitre.MaitreError, match=r"missing.*cannot be read"):
            maitre.replay(paths)
    with pytest.raises(maitre.MaitreError, match="expected one file"):
        maitre.simulate(FRIDAY, book=MONTHS)


@pytest.mark.parametrize(
    ("file", "arguments", "flags"),
    [
        ("march.csv", {"where": {"Table": [1, "B9"]}}, "--where Table=1 --where Table=B9"),
        ("march.csv", {"source": "booked"}, "--source booked"),
        ("april.csv", {"date": datetime.date(2026, 4, 1)}, "--date 2026-04-01"),
        ("utc-header.csv", {"time_zone": "Europe/Paris"}, "--time-zone Europe/Paris"),
        ("pesos.csv", {"decimal": "."}, "--decimal ."),
    ],
)
def test_reading_arguments_do_what_the_flags_do(command, file, arguments, flags):
    read = maitre.inspect(FILES / file, **arguments).to_dict()
    assert read == command(f"inspect {FILES / file} {flags}")
    assert read != command(f"inspect {FILES / file}")


def test_a_sheet_can_be_named():
    with pytest.raises(maitre.MaitreError, match="Nowhere"):
        maitre.inspect(FILES / "hidden-template.xlsx", sheet="Nowhere")


def test_a_remedy_is_an_argument_that_mends_the_fault():
    lines = ["Date,Time,Guests", "03/04/2026,19:00,2", "05/04/2026,19:00,2", "05/06/2026,19:00,2"]
    with pytest.raises(maitre.MaitreError, match='date_order="dmy"') as raised:
        maitre.inspect(lines)
    assert "--" not in str(raised.value)
    assert maitre.inspect(lines, date_order="dmy").to_dict()["parties"][0]["date"] == "2026-04-03"
    with pytest.raises(maitre.MaitreError, match=r'column=\{"size": "'):
        maitre.inspect(["Date,Time,Zorp", "2026-03-13,19:00,2"])
    with pytest.raises(maitre.MaitreError, match="time_zone="):
        maitre.inspect(FILES / "utc-header.csv")
    with pytest.warns(maitre.MaitreWarning, match="decimal="):
        maitre.inspect(FILES / "pesos.csv")


def test_a_data_frame_is_an_export():
    frame = pandas.DataFrame(
        {
            "Seated": pandas.to_datetime(["2026-03-13 18:00", "2026-03-13 19:30", "2026-03-13 20:00"]),
            "Guests": pandas.array([2, 4, None], dtype="Int64"),
            "Table": [11, float("nan"), 12],
            "Duration": pandas.to_timedelta(["80min", None, "1h"]),
            "Name": ["007", "NA", "None"],
        }
    )
    for given in frame, frame.set_index("Seated"):
        read = maitre.inspect(given).to_dict()
        parties = [[party[key] for key in ("date", "time", "size", "tables", "stay")] for party in read["parties"]]
        assert parties == [["2026-03-13", "18:00", 2, ["11"], 80], ["2026-03-13", "19:30", 4, [], None]]
        assert [row["line"] for row in read["set_aside"]] == [4]
    assert list(maitre.inspect([frame[:1], frame[1:]]).to_pandas().file) == ["data frame 1", "data frame 2"]

    in_utc = frame.assign(Seated=frame.Seated.dt.tz_localize("UTC"))
    assert maitre.inspect(in_utc, time_zone="Europe/Paris").to_dict()["parties"][0]["time"] == "19:00"


def test_a_data_frame_of_history_reads_as_its_file_does():
    frame = pandas.read_csv(HISTORY, skiprows=1, parse_dates=["Visit Date"])
    assert (
        maitre.fit(frame, FRIDAY, runs=2).to_dict()["covers"] == maitre.fit(HISTORY, FRIDAY, runs=2).to_dict()["covers"]
    )


def test_a_data_frame_is_a_guest_file():
    guests = pandas.DataFrame(
        {
            "time": [30, 60.5],
            "size": [2, 2],
            "stay": pandas.to_timedelta(["45min", "90min"]),
            "source": ["booked", None],
            "late": pandas.to_timedelta(["-5min", None]),
        }
    )
    records = maitre.simulate("scenarios/bistro.toml", guests=guests).records()
    assert list(records.arrived) == [25, 60.5]
    assert list(records.left - records.seated) == [45, 90]


@pytest.mark.parametrize("names", [["None", "NA"], ["007", "12"]])
def test_names_stay_text(names):
    classic = Path("scenarios/classic.toml").read_text()
    scenarios = [{**tomllib.loads(classic), "name": name} for name in names]
    assert list(maitre.compare(*scenarios, runs=1).to_pandas().scenario.unique()) == names


def test_an_added_request_is_answered_in_a_sentence():
    assert repr(maitre.replay(["0 2"], add="0 12 N T")).splitlines()[-1].startswith("added: Yes: 12 at ")


def test_a_frame_keeps_its_names_and_sums():
    names, sums = ["Na", "=SUM(1)", "None"], [20.125, 30.375, 1e-7]
    frame = pandas.DataFrame({"time": ["18:00", "19:00", "20:00"], "size": 2, "name": names, "spend": sums})
    result = maitre.inspect(frame, column={"name": "name"})
    assert list(result.to_pandas()["name"]) == names
    assert [party["spend"] for party in result.to_dict()["parties"]] == sums
    with pytest.raises(maitre.MaitreError, match="found int values"):
        maitre.inspect(frame["size"])


def test_an_array_in_a_frame_is_a_list_of_tables():
    arrays = [numpy.array(["11", "12"]), numpy.array([3, 4]), numpy.array([], dtype=str)]
    frame = pandas.DataFrame({"time": ["18:00", "19:00", "20:00"], "size": 6, "tables": arrays})
    parties = maitre.inspect(frame).to_dict()["parties"]
    assert [party["tables"] for party in parties] == [["11", "12"], ["3", "4"], []]


def test_review_gives_the_commands_figures(command):
    orders = [f"scenarios/orders-2025-0{month}.csv" for month in (1, 2, 3)]
    review = maitre.review(orders, change=datetime.date(2025, 2, 17))
    assert review.to_dict() == command(f"review {' '.join(orders)} --change 2025-02-17")
    frame = review.to_pandas()
    assert frame[frame["list"] == "by_week"]["revenue"].sum() == review.to_dict()["sales"]
    assert "revpash" in review.charts()
