//! The model is of the restaurant as it is now.

use jiff::civil::{Date, date};
use maitre::{Fit, Metric, Report, Scenario};
use serde_json::json;

use super::rooms::{assert_within, busy, figure, fit_alone, fit_with, parties};
use super::till::{Mess, Till};
use crate::support::{json, prose};

const MARCH: Date = date(2025, 3, 3);

fn room(settings: &[&str]) -> Scenario {
    let weekends = busy().with(["shifts.0.days=['fri', 'sat']"]).unwrap();
    weekends.with(settings).unwrap()
}

/// Sixteen weeks of one restaurant, which becomes another on a date.
fn changing(before: &Scenario, on: Date, after: &Scenario) -> Till {
    let mut till = Till::of(before, 16, Mess::NONE, 1);
    till.orders.retain(|&day, _| day < on);
    let mut later = Till::of(after, 16, Mess::NONE, 2);
    till.orders.extend(later.orders.split_off(&on));
    till
}

fn kinds(fit: &Fit) -> Vec<String> {
    let changes = json(fit)["changes"].take();
    let changes = changes.as_array().unwrap().iter();
    Vec::from_iter(changes.map(|change| change["kind"].as_str().unwrap().to_owned()))
}

fn seats(scenario: &Scenario) -> Vec<(String, u16)> {
    let tables = scenario.tables().into_iter();
    let mut seats = Vec::from_iter(tables.map(|table| (table.id, table.seats)));
    seats.sort();
    seats
}

fn in_seasons(seasons: [f64; 12], weeks: i64) -> Till {
    let mess = Mess {
        seasons,
        ..Mess::NONE
    };
    Till::of(
        &room(&["walk_ins.night_cv=0.05"]).with_demand(0.6).unwrap(),
        weeks,
        mess,
        1,
    )
}

#[test]
#[ignore = "slow"]
fn new_ids_and_other_seats_give_the_latest_floor() {
    for change in [
        "tables.0.ids='1-9'",
        "tables.1.ids='11-14'",
        "tables.2.seats=2",
    ] {
        let after = room(&[change]);
        let fit = fit_alone(&changing(&room(&[]), MARCH, &after));
        assert_eq!(seats(fit.scenario()), seats(&after), "{change}");
        assert!(
            prose(&fit).contains("The floor changed on 2025-03-0"),
            "{}",
            fit.text()
        );
    }
}

#[test]
fn a_floor_that_has_only_just_changed_is_a_doubt() {
    let after = room(&["tables.0.ids='31-36'", "tables.1.ids='41-47'"]);
    let fit = fit_alone(&changing(&room(&[]), date(2025, 4, 14), &after));
    assert!(!fit.agrees());
    assert!(
        prose(&fit).contains("changed on 2025-04-18, and too few services"),
        "{}",
        fit.text()
    );
}

#[test]
#[ignore = "slow"]
fn new_hours_and_a_day_that_ended_are_followed() {
    let later =
        room(&["walk_ins.per_hour={ '17:00' = 0, '18:00' = 16, '19:00' = 21, '21:00' = 10 }"]);
    let fit = fit_alone(&changing(&room(&[]), MARCH, &later));
    let friday = fit.scenario().shift("fri-dinner").unwrap();
    assert_eq!(
        friday.get("service.opens"),
        Some(json!("18:00")),
        "{}",
        fit.text()
    );

    let fridays = room(&["shifts.0.days=['fri']"]);
    let fit = fit_alone(&changing(&room(&[]), MARCH, &fridays));
    assert_eq!(fit.scenario().shifts().count(), 1);
    assert!(
        prose(&fit).contains("orders stopped at some times on Saturdays"),
        "{}",
        fit.text()
    );
}

#[test]
fn earlier_bills_are_brought_to_the_latest_prices() {
    let mut till = Till::of(&room(&[]), 16, Mess::NONE, 1);
    for (_, orders) in till.orders.range_mut(MARCH..) {
        for order in orders {
            order.amounts[0] = order.amounts[0] * 5 / 4;
        }
    }
    let fit = fit_alone(&till);
    assert_eq!(kinds(&fit), ["prices"], "{}", fit.text());
    assert_eq!(json(&fit)["services"], 32);
    let spend = fit
        .scenario()
        .shift("fri-dinner")
        .unwrap()
        .get("parties.1.spend");
    assert_within(0.03, spend.unwrap().as_f64().unwrap(), 42.0 * 1.25);
}

#[test]
#[ignore = "slow"]
fn a_step_or_a_slope_gives_the_latest_demand() {
    let quiet = room(&[]).with_demand(0.4).unwrap();
    let till = changing(&room(&[]), MARCH, &quiet);
    let fit = fit_alone(&till);
    // Chance may make the first night after a change look like those before it.
    assert!(prose(&fit).contains("% on 2025-03-0"), "{}", fit.text());
    assert_within(0.1, parties(fit.scenario()), parties(&quiet));
    let later = fit_with(&till, |services| services.since = Some("2025-03-20".into()));
    assert_eq!(json(&later.unwrap())["services"], 12);

    let falling = [1.1, 1.0, 0.9, 0.8, 0.7, 0.6, 0.52, 0.5, 0.5, 0.5, 0.5, 0.5];
    let fit = fit_alone(&in_seasons(falling, 28));
    assert!(
        prose(&fit).contains("in the course of the history"),
        "{}",
        fit.text()
    );
    let truth = room(&[]).with_demand(0.6 * 0.52).unwrap();
    assert_within(0.1, parties(fit.scenario()), parties(&truth));
}

#[test]
#[ignore = "slow"]
fn a_year_has_seasons_and_of_several_the_last_is_used() {
    let seasons = [0.7, 0.7, 0.8, 0.8, 0.9, 0.9, 1.0, 1.0, 1.1, 1.1, 1.3, 1.6];
    let fit = fit_alone(&in_seasons(seasons, 51));
    assert_eq!(kinds(&fit), [""; 0], "{}", fit.text());
    assert!(!prose(&fit).contains("so few nights"));
    let in_history = json(&fit)["covers"].as_f64().unwrap() / 51.0;
    assert_within(0.04, figure(fit.scenario(), Metric::Covers), in_history);

    let fit = fit_alone(&in_seasons(seasons, 80));
    assert_eq!(kinds(&fit), ["year"]);
    assert_eq!(json(&fit)["services"], 104);
}

#[test]
#[ignore = "slow"]
fn a_side_room_that_is_shut_on_some_nights_is_no_change() {
    let mess = Mess {
        side_rooms: &["14-17"],
        slips: true,
        ..Mess::NONE
    };
    for seed in 0..4 {
        let fit = fit_alone(&Till::of(&room(&[]), 14, mess, seed));
        assert_eq!(kinds(&fit), [""; 0], "{}", fit.text());
    }
}
