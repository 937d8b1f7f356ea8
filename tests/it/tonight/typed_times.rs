//! Every command reads a typed time in the same way.

use maitre::front::typed_clock;
use maitre::{Reading, Services, Starter};

use crate::support::{assert_says, example, input, room, runs};

#[test]
fn a_typed_time_is_the_reading_that_suits_the_service() {
    for (opens, last_arrival, text, right) in [
        ("17:30", "21:30", "8", "20:00"),
        ("17:30", "21:30", "22", "22:00"),
        ("17:30", "21:30", "22.30", "22:30"),
        ("17:30", "21:30", "2230", "22:30"),
        ("17:30", "21:30", " 7:30 ", "19:30"),
        ("17:30", "21:30", "07:30", "19:30"),
        ("17:30", "21:30", "7pm", "19:00"),
        ("17:30", "21:30", "730 P.M.", "19:30"),
        ("17:30", "21:30", "19h30", "19:30"),
        ("17:30", "21:30", "7 am", "07:00"),
        ("17:30", "21:30", "3", "15:00"),
        ("17:30", "21:30", "12", "00:00"),
        ("17:30", "21:30", "24", "00:00"),
        ("11:30", "14:30", "1", "13:00"),
        ("11:30", "14:30", "noon", "12:00"),
        ("07:00", "11:00", "8", "08:00"),
        ("20:00", "02:00", "1", "01:00"),
        ("11:00", "22:00", "10:30", "22:30"),
        ("11:00", "23:00", "1:00", "13:00"),
        ("11:00", "23:00", "01:00", "01:00"),
        ("5", "10", "8", "20:00"),
    ] {
        let clock = typed_clock(text, Some(opens), Some(last_arrival)).unwrap();
        assert_eq!(clock, right, "{text} in {opens}-{last_arrival}");
    }
}

#[test]
fn typed_hours_are_the_same_in_a_field_and_in_a_starter() {
    for (opens, end, right) in [
        ("11:30", "2:30", ["11:30", "14:30"]),
        ("18:00", "2:30", ["18:00", "02:30"]),
        ("11:30", "02:30", ["11:30", "02:30"]),
        ("5", "10", ["17:00", "22:00"]),
        ("17", "2230", ["17:00", "22:30"]),
        ("6", "12", ["18:00", "00:00"]),
        ("6:30", "14:00", ["06:30", "14:00"]),
        ("06:00", "11", ["06:00", "11:00"]),
        ("11", "11", ["11:00", "23:00"]),
        ("8", "9", ["08:00", "21:00"]),
        ("11:00", "12:00", ["11:00", "12:00"]),
        ("12", "3", ["12:00", "15:00"]),
    ] {
        assert_eq!(typed_clock(opens, None, Some(end)).unwrap(), right[0]);
        assert_eq!(typed_clock(end, Some(opens), None).unwrap(), right[1]);
        let mut starter = Starter::default();
        (starter.opens, starter.last_arrival) = (opens.to_owned(), end.to_owned());
        let scenario = starter.scenario().unwrap();
        let hours = ["service.opens", "service.last_arrival"].map(|key| scenario.get(key).unwrap());
        assert_eq!(hours, right);
    }
    assert_eq!(typed_clock("5:30", None, None).unwrap(), "17:30");
    assert_eq!(typed_clock("9", None, None).unwrap(), "09:00");
}

#[test]
fn what_is_no_clock_time_is_refused() {
    for text in [
        "", "90", "25", "1960", "7.5", "-8", "12345", "pm", "é1é", "1e1",
    ] {
        assert_says(typed_clock(text, None, None), &["a clock time such as"]);
    }
    assert_says(example("bistro").minutes_at("90"), &["--now", "clock time"]);
}

#[test]
fn a_bare_number_is_minutes_only_in_a_request_list() {
    let scenario = room("{ ids = '1-3', seats = 2 }", &[]);
    let added_at = |list: &str, request| {
        let replay = maitre::replay(&scenario, &input(list), &Reading::default(), &[request]);
        replay.map(|replay| replay.assignments().last().unwrap().time)
    };
    let dated = "Date,Time,Guests\n2026-03-13,19:00,2\n";
    assert_eq!(added_at(dated, "8 2").unwrap(), 120.0);
    assert_eq!(added_at("time,size\n19:00,2\n", "8 2").unwrap(), 120.0);
    assert_says(added_at(dated, "90 2"), &["--add", "a clock time"]);
    assert_eq!(added_at("60 2", "8 2").unwrap(), 8.0);
    assert_eq!(added_at("60 2", "1930 2").unwrap(), 90.0);
    assert_eq!(scenario.minutes_at("8").unwrap(), 120.0);
    assert_eq!(scenario.minutes_at("22").unwrap(), 240.0);
}

#[test]
fn the_hours_of_a_fit_are_typed_times() {
    let mut services = Services::default();
    (services.from, services.to) = (Some("7".to_owned()), Some("9.30".to_owned()));
    let history = maitre::Input::open("scenarios/history.csv").unwrap();
    let reading = Reading::default();
    let fit = maitre::fit(&example("bistro"), &history, &reading, &services, &runs(2)).unwrap();
    let hours =
        ["service.opens", "service.last_arrival"].map(|key| fit.scenario().get(key).unwrap());
    assert_eq!(hours, ["19:00", "21:30"]);
}
