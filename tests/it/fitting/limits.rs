//! What holds a room back beside its tables, and what the owner can tell the fit.

use maitre::{Fit, Metric, Scenario};
use serde_json::{Value, json};

use super::rooms::{assert_within, busy, figure, fit_alone, fit_with, of_large_tables, parties};
use super::till::{Mess, Till};
use crate::support::{assert_says, prose};

const MOSTLY_BOOKED: [&str; 2] = [
    "walk_ins.per_hour=3",
    "bookings={ per_hour = 13, flexibility = 45, late = { dist = 'normal', mean = 3, sd = 8 } }",
];

fn fit_of(truth: &Scenario, seed: u64) -> Fit {
    fit_alone(&Till::of(truth, 16, Mess::NONE, seed))
}

fn on_friday(fit: &Fit, key: &str) -> Option<Value> {
    fit.scenario().shift("fri-dinner").unwrap().get(key)
}

fn number_on_friday(fit: &Fit, key: &str) -> f64 {
    on_friday(fit, key).unwrap().as_f64().unwrap()
}

#[test]
#[ignore = "slow"]
fn servers_and_a_kitchen_that_hold_parties_up_are_found() {
    let fit = fit_of(
        &of_large_tables(&["servers={ count = 3, parties_each = 4 }"]),
        1,
    );
    assert!(
        prose(&fit).contains("levels off at about 12 parties at once"),
        "{}",
        prose(&fit)
    );
    let at_once =
        number_on_friday(&fit, "servers.count") * number_on_friday(&fit, "servers.parties_each");
    assert_eq!(at_once, 12.0);

    let fit = fit_of(
        &of_large_tables(&["kitchen={ covers_per_hour = 26, max_delay = 15 }"]),
        1,
    );
    assert_within(
        0.08,
        number_on_friday(&fit, "kitchen.covers_per_hour"),
        26.0,
    );
}

#[test]
#[ignore = "slow"]
fn a_room_that_only_its_tables_limit_gets_no_other_limit() {
    for seed in 1..=3 {
        let fit = fit_of(&of_large_tables(&[]), seed);
        assert!(!prose(&fit).contains("not the only limit"), "{seed}");
        assert_eq!(on_friday(&fit, "kitchen"), None);
        let at_once = number_on_friday(&fit, "servers.count")
            * number_on_friday(&fit, "servers.parties_each");
        assert!(at_once >= 16.0, "{seed}");
    }
}

#[test]
#[ignore = "slow"]
fn a_book_is_not_taken_for_a_limit() {
    for seed in 1..=2 {
        let fit = fit_of(&of_large_tables(&MOSTLY_BOOKED), seed);
        assert!(!prose(&fit).contains("The model has that limit"), "{seed}");
    }
}

#[test]
#[ignore = "slow"]
fn a_room_that_functions_take_is_sometimes_closed_and_hides_demand() {
    let tables = "tables=[{ ids = '1-6', seats = 2 }, { ids = '11-17', seats = 4, join = { max = 2 } }, \
                  { ids = '21-22', seats = 6 }, { ids = '31-35', seats = 4 }]";
    let truth = busy().with([tables]).unwrap().with_demand(1.1).unwrap();
    let mess = Mess {
        side_rooms: &["31-35"],
        ..Mess::NONE
    };
    let fit = fit_alone(&Till::of(&truth, 32, mess, 1));
    let written: Value = serde_json::from_str(&fit.scenario().to_json()).unwrap();
    let mut shares = 0.0;
    for shift in written["shifts"].as_array().unwrap() {
        let group = &shift["sometimes_closed"][0];
        assert_eq!(group["tables"], "31-35");
        shares += group["share"].as_f64().unwrap();
    }
    assert_within(0.25, shares / 7.0, 0.4);
    assert_within(0.06, parties(fit.scenario()), parties(&truth));
}

#[test]
#[ignore = "slow"]
fn what_the_owner_says_goes_into_a_model_that_still_fits() {
    let till = Till::of(&of_large_tables(&MOSTLY_BOOKED), 16, Mess::NONE, 2);
    let told = fit_with(&till, |services| {
        services.booked = Some(0.8);
        services.patience = Some(10.0);
    })
    .unwrap();
    assert_eq!(on_friday(&told, "walk_ins.patience.mean"), Some(json!(10)));
    assert!(on_friday(&told, "bookings.patience").is_some());
    assert!(figure(told.scenario(), Metric::Declined) > 0.0);
    let covers = |fit: &Fit| figure(fit.scenario(), Metric::Covers);
    assert_within(0.02, covers(&told), covers(&fit_alone(&till)));

    assert_says(
        fit_with(&till, |services| services.booked = Some(80.0)),
        &["from 0 to 1"],
    );
    assert_says(
        fit_with(&till, |services| services.limit = Some("bar".into())),
        &["tables, servers or kitchen"],
    );
}
