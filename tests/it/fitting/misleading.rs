//! Invented histories that say something other than they seem to: functions, parts of weeks, counts and spends that
//! nobody gave, and weekdays that differ.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday, date};
use maitre::{Fit, Options, Reading, Report, Scenario, Services, Starter};

use crate::support::{Texts, input, json, prose, room, runs};

const HEADER: &str = "Opened,Paid,Table,Guests,Total,Section\n";
const MONDAY: Date = date(2026, 3, 2);

fn order(day: Date, minute: i64, table: &str, guests: usize, bill: usize) -> String {
    let opened = day.at(18, 0, 0, 0) + minute.minutes();
    let paid = opened + 65.minutes();
    format!("{opened},{paid},{table},{guests},{bill},Main\n")
}

/// `turns` parties of 2 to 4 at each of four tables.
fn night(day: Date, turns: i64) -> String {
    let mut orders = String::new();
    for turn in 0..turns {
        for table in 1..=4 {
            let guests = 2 + (table + turn + i64::from(day.day_of_year())) as usize % 3;
            let minute = 80 * turn + 7 * table;
            orders += &order(day, minute, &table.to_string(), guests, 30 * guests);
        }
    }
    orders
}

fn days(count: usize) -> impl Iterator<Item = Date> {
    MONDAY.series(1.day()).take(count)
}

/// Four weeks, and what `more` adds to the day of each number.
fn month(more: impl Fn(Date, usize) -> String) -> String {
    let nights = days(28).zip(0..);
    nights
        .map(|(day, number)| night(day, 2) + &more(day, number))
        .collect()
}

fn fit_with(floor: Option<&Scenario>, export: &str, services: &Services) -> Fit {
    let (exports, reading) = ([&input(export)], Reading::default());
    match floor {
        Some(floor) => maitre::fit(floor, exports, &reading, services, &runs(50)),
        None => maitre::fit(None, exports, &reading, services, &runs(50)),
    }
    .unwrap()
}

fn fit(floor: Option<&Scenario>, orders: &str) -> Fit {
    fit_with(floor, &format!("{HEADER}{orders}"), &Services::default())
}

fn seats(fit: &Fit) -> Vec<u16> {
    Vec::from_iter(fit.scenario().tables().iter().map(|table| table.seats))
}

fn functions(fit: &Fit) -> usize {
    json(fit)["set_aside"].as_array().unwrap().len()
}

fn weights(fit: &Fit) -> BTreeMap<String, f64> {
    let shifts = fit.scenario().shifts();
    shifts
        .map(|shift| (shift.name.clone(), shift.weight))
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_function_is_no_table() {
    // The id, the guests, and on how many nights.
    for (id, guests, nights) in [
        ("G1", 60, 1),
        ("G1", 18, 1),
        ("G1", 26, 5),
        ("G1", 45, 28),
        ("Banquet", 16, 5),
        ("2", 28, 3),
    ] {
        let function = |day, number| {
            order(day, 30, id, guests, 30 * guests).repeat(usize::from(number < nights))
        };
        let fit = fit(None, &month(function));
        assert_eq!(seats(&fit), [4; 4], "{id} {guests}");
        assert_eq!(functions(&fit), nights, "{id} {guests}");
        assert!(prose(&fit).contains("a function"));
    }
}

#[test]
fn a_function_whose_guests_each_pay_is_no_counter() {
    let tabs = |day, number| {
        let guests = 0..if number == 9 { 40 } else { 0 };
        guests.map(|guest| order(day, guest, "G1", 1, 30)).collect()
    };
    assert_eq!(seats(&fit(None, &month(tabs))), [4; 4]);
}

#[test]
fn the_small_functions_of_a_function_room_make_no_table() {
    let sizes = [24, 10, 28, 36, 12, 22, 26, 20];
    let function = |day, number: usize| {
        let guests = sizes.get(number);
        guests.map_or(String::new(), |&guests| {
            order(day, 30, "G1", guests, 30 * guests)
        })
    };
    assert_eq!(seats(&fit(None, &month(function))), [4; 4]);
}

#[test]
fn a_large_table_stays() {
    for (largest, every) in [(16, 7), (24, 1)] {
        let large = |day, number: usize| {
            let guests = largest - 2 * (number % 2);
            order(day, 30, "9", guests, 30 * guests)
                .repeat(usize::from(number.is_multiple_of(every)))
        };
        let fit = fit(None, &month(large));
        assert_eq!(seats(&fit), [4, 4, 4, 4, largest as u16]);
        assert_eq!(functions(&fit), 0);
    }
}

#[test]
fn a_floor_file_may_have_a_table_of_any_size() {
    let floor = room(
        "{ ids = '1-4', seats = 4 }, { ids = 'G1', seats = 40 }",
        &[],
    );
    let orders = month(|_, _| String::new()) + &order(MONDAY, 30, "G1", 40, 1200);
    assert_eq!(functions(&fit(Some(&floor), &orders)), 0);
}

#[test]
fn a_day_outside_the_dates_was_not_closed() {
    // From a Wednesday to a Wednesday, with one Tuesday shut.
    let is_open = |day: &Date| {
        matches!(day.weekday(), Weekday::Tuesday | Weekday::Wednesday) && *day != date(2026, 3, 31)
    };
    let orders: String = days(59).filter(is_open).map(|day| night(day, 1)).collect();
    let mut services = Services::default();
    services.since = Some("2026-03-04".to_owned());
    let found = weights(&fit_with(None, &format!("{HEADER}{orders}"), &services));
    assert_eq!((found["tue-dinner"], found["wed-dinner"]), (0.88, 1.0));

    // A month is missing between two exports that end and begin in mid-week.
    let apart = days(80).filter(|day| !(date(2026, 3, 19)..date(2026, 4, 25)).contains(day));
    let fit = fit(None, &apart.map(|day| night(day, 1)).collect::<String>());
    assert_eq!(Vec::from_iter(weights(&fit).into_values()), [1.0; 7]);
    assert_eq!(fit.warnings().texts(), [""; 0]);
}

#[test]
fn seats_in_place_of_guests_are_doubted() {
    let history = |empty_seats: usize| {
        let mut orders = String::new();
        for (day, number) in days(28).zip(0..) {
            for (table, seats) in [("1", 2), ("2", 4), ("3", 6)] {
                let paying = if seats > 2 {
                    seats - number % (empty_seats + 1)
                } else {
                    seats
                };
                orders += &order(day, 10, table, seats, 30 * paying);
            }
        }
        prose(&fit(None, &orders))
    };
    assert!(history(2).contains("the till fills in the table's seats"));
    assert!(!history(0).contains("the till fills in"));
}

#[test]
fn a_spend_that_init_assumed_promises_no_revenue() {
    let mut starter = Starter::default();
    (starter.tables, starter.covers) = ("4x4".to_owned(), Some(4.0));
    let made = starter.scenario().unwrap();
    let stored = |text: &str| Scenario::from_toml("floor", text).unwrap();
    let text = made.to_toml();
    let orders = month(|_, _| String::new());
    let no_bills = format!("{}{orders}", HEADER.replace("Total", "Unused"));
    let spend = |floor: &Scenario, export: &str| {
        let fit = fit_with(Some(floor), export, &Services::default());
        fit.scenario().get("parties.1.spend")
    };
    assert_eq!(spend(&made, &no_bills), None);
    assert_eq!(spend(&stored(&text), &no_bills), None);
    assert_eq!(spend(&made, &format!("{HEADER}{orders}")), Some(30.into()));
    let corrected = stored(&text.replace("spend = 30", "spend = 45"));
    assert_eq!(spend(&corrected, &no_bills), Some(45.into()));
    let confirmed = stored(&text.replace("# assumed: for each guest", ""));
    assert_eq!(spend(&confirmed, &no_bills), Some(30.into()));

    let by = |floor| json(&maitre::advise(floor, &Options::default()).unwrap())["by"].take();
    assert_eq!([by(&made), by(&corrected)], ["covers", "revenue"]);
}

#[test]
fn weekdays_that_clearly_differ_are_a_week() {
    let floor = room("{ ids = '1-4', seats = 4 }", &[]);
    let turns = |day: Date| {
        if day.weekday() == Weekday::Saturday {
            3
        } else {
            1
        }
    };
    let orders: String = days(42).map(|day| night(day, turns(day))).collect();
    let week = fit(Some(&floor), &orders);
    assert_eq!(weights(&week).len(), 7);
    let covers = |position: usize| {
        json(&week)["shifts"][position]["covers"]["model"]
            .as_f64()
            .unwrap()
    };
    assert!(covers(5) > 2.0 * covers(0), "{}", week.text());
    assert_eq!(json(&week)["shifts"][0]["last_arrival"], "02:00");

    let mut services = Services::default();
    services.days = vec!["fri,sat".to_owned()];
    assert!(
        weights(&fit_with(
            Some(&floor),
            &format!("{HEADER}{orders}"),
            &services
        ))
        .is_empty()
    );
    assert!(weights(&fit(Some(&floor), &month(|_, _| String::new()))).is_empty());
}

#[test]
fn a_line_break_in_a_section_is_a_space() {
    let orders = month(|_, _| String::new()).replace("Main", "\"Main\r\nRoom\"");
    assert_eq!(
        fit(None, &orders).scenario().tables()[0].section,
        "Main Room"
    );
}

#[test]
fn a_fortnightly_shift_weighs_the_same_whichever_days_are_fitted() {
    let is_open = |day: &Date| match day.weekday() {
        Weekday::Thursday => true,
        Weekday::Sunday => day.day_of_year() / 7 % 2 == 0,
        _ => false,
    };
    let orders: String = days(84).filter(is_open).map(|day| night(day, 1)).collect();
    let history = format!("{HEADER}{orders}");
    let mut services = Services::default();
    services.days = vec!["sun".to_owned()];
    let alone = weights(&fit_with(None, &history, &services))["sun-dinner"];
    assert_eq!(alone, weights(&fit(None, &orders))["sun-dinner"]);
    assert!(alone < 0.6, "{alone}");
}

#[test]
fn bookings_that_no_table_could_seat_are_no_sign_of_a_full_room() {
    let mut book = "Date,Time,Guests,Status\n".to_owned();
    for day in (0..30).map(|days| MONDAY + days.days()) {
        for (hour, guests) in [(18, 2), (19, 4), (19, 2), (20, 3), (20, 6), (21, 2)] {
            book += &format!("{day},{hour}:00,{guests},confirmed\n");
        }
    }
    let floor = room("{ ids = '1-20', seats = 4 }", &[]);
    let (reading, all) = (Reading::default(), Services::default());
    let fit = maitre::fit(&floor, &input(book), &reading, &all, &runs(20)).unwrap();
    assert_eq!(fit.hidden_demand(), 0.0, "{}", fit.text());
}

#[test]
fn a_table_s_idle_time_in_a_room_that_never_fills_is_no_reset() {
    let fitted = |spare_tables: usize| {
        let mut till = HEADER.to_owned();
        for day in (0..14).map(|days| MONDAY + days.days()) {
            for table in 1..=7 {
                for minute in [0, 85, 170] {
                    till += &order(day, minute, &table.to_string(), 2, 50);
                }
            }
            for table in (8..).take(spare_tables) {
                till += &order(day, 230, &table.to_string(), 2, 50);
            }
        }
        let (reading, all) = (Reading::default(), Services::default());
        let fit = maitre::fit(None, &input(till), &reading, &all, &runs(20)).unwrap();
        json(&fit)["measured_reset"].as_f64()
    };
    assert_eq!([fitted(0), fitted(3)], [Some(20.0), None]);
}
