//! Tables, the reset, shifts and hidden demand, from a till and nothing else.

use maitre::{Metric, Reading, Report, Scenario, Services};
use serde_json::json;

use super::rooms::{as_one_service, assert_within, busy, figure, fit_alone, fit_on, parties};
use super::till::{Mess, Till};
use crate::support::{Texts, assert_says, example, input, json, prose, runs};

const ONE_TABLE: Mess = Mess {
    names_one_table: true,
    ..Mess::NONE
};

fn seats(scenario: &Scenario) -> Vec<(String, u16)> {
    let tables = scenario.tables().into_iter();
    tables.map(|table| (table.id, table.seats)).collect()
}

fn hours(scenario: &Scenario) -> Vec<String> {
    let of_shift = |name: &str| {
        let time = |key| scenario.shift(name).unwrap().get(key).unwrap();
        format!(
            "{name} {} {}",
            time("service.opens"),
            time("service.last_arrival")
        )
        .replace('"', "")
    };
    scenario
        .shifts()
        .map(|shift| of_shift(&shift.name))
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_busy_rooms_till_gives_its_tables_reset_covers_and_true_demand() {
    let truth = busy();
    let slips = Mess {
        slips: true,
        bar_tabs: 20,
        ..ONE_TABLE
    };
    for (seed, mess) in [Mess::NONE, ONE_TABLE, slips].into_iter().enumerate() {
        let fit = fit_alone(&Till::of(&truth, 20, mess, seed as u64));
        let fitted = fit.scenario();
        assert_eq!(seats(fitted), seats(&truth));
        assert_eq!(fitted.get("service.reset"), Some(json!(12)));
        assert_within(
            0.04,
            figure(fitted, Metric::Covers),
            figure(&truth, Metric::Covers),
        );
        assert_within(0.10, parties(fitted), parties(&truth));
        assert!(prose(&fit).contains("how long they are assumed to wait"));
        let is_named = fitted.to_toml().contains("had such tables together");
        assert_eq!(is_named, !mess.names_one_table);
    }
}

#[test]
fn a_quiet_room_gets_no_more_demand() {
    let truth = busy().with_demand(0.25).unwrap();
    let fit = fit_alone(&Till::of(&truth, 20, ONE_TABLE, 1));
    assert_eq!(fit.hidden_demand(), 0.0);
    assert_within(0.04, parties(fit.scenario()), parties(&truth));
    assert!(prose(&fit).contains("since the room is seldom full"));
}

#[test]
#[ignore = "slow"]
fn a_room_that_is_always_full_stays_stable_and_says_so() {
    let truth = busy().with_demand(3.0).unwrap();
    let fit = fit_alone(&Till::of(&truth, 12, Mess::NONE, 1));
    assert!(
        prose(&fit).contains("true demand cannot be told"),
        "{}",
        fit.text()
    );
    assert_within(
        0.04,
        figure(fit.scenario(), Metric::Covers),
        figure(&truth, Metric::Covers),
    );
    assert!(parties(fit.scenario()) < parties(&truth));
}

#[test]
#[ignore = "slow"]
fn a_week_gives_its_shifts_and_the_section_that_it_closes() {
    let truth = example("week")
        .with(["kitchen.covers_per_hour=1000", "servers.parties_each=99"])
        .unwrap();
    let till = Till::of(&truth.with_demand(1.5).unwrap(), 12, Mess::NONE, 1);
    let fit = fit_alone(&till);
    let names: Vec<&str> = fit
        .scenario()
        .shifts()
        .map(|shift| shift.name.as_str())
        .collect();
    let wanted = "tue-lunch tue-dinner wed-lunch wed-dinner thu-lunch thu-dinner fri-lunch fri-dinner sat-dinner sun-lunch";
    assert_eq!(names.join(" "), wanted);
    assert!(hours(fit.scenario())[0].starts_with("tue-lunch 12:00 14:"));
    assert_eq!(json(&fit)["sections_left_out"], json!(["bar"]));
    assert_eq!(
        fit.scenario().get("shifts.tue-dinner.closed"),
        Some(json!(["patio"]))
    );
    assert_eq!(fit.scenario().get("shifts.sat-dinner.closed"), None);
    assert_eq!(json(&fit)["verdict"], "agrees", "{}", fit.text());
}

#[test]
fn days_hours_and_dates_narrow_the_week() {
    let till = Till::of(&example("week"), 6, Mess::NONE, 1);
    let narrowed = |choose: fn(&mut Services)| {
        let mut services = Services::default();
        choose(&mut services);
        maitre::fit(
            None,
            &till.inputs(),
            &Reading::default(),
            &services,
            &runs(20),
        )
    };
    let evenings = narrowed(|services| {
        services.days = vec!["fri,sat".into()];
        services.from = Some("18:10".into());
        services.to = Some("9 pm".into());
        services.since = Some("2025-01-11".into());
        services.until = Some("2025-01-31".into());
    });
    let evenings = evenings.unwrap();
    assert_eq!(
        hours(evenings.scenario()),
        ["fri-dinner 18:10 21:00", "sat-dinner 18:10 21:00"]
    );
    assert_eq!(json(&evenings)["services"], 6);
    assert_says(
        narrowed(|services| services.since = Some("March".into())),
        &["--since", "a date such as"],
    );
    assert_says(
        narrowed(|services| services.since = Some("2030-01-01".into())),
        &["none of its"],
    );
    assert_says(
        narrowed(|services| services.to = Some("late".into())),
        &["--to", "a clock time"],
    );
}

#[test]
fn a_file_that_names_no_tables_asks_for_a_floor() {
    let export = [input("Date,Time,Guests\n2026-01-09,19:03,2\n")];
    let fit = maitre::fit(
        None,
        &export,
        &Reading::default(),
        &Services::default(),
        &runs(2),
    );
    assert_says(fit, &["names no tables", "--scenario", "--column tables="]);
}

#[test]
#[ignore = "slow"]
fn a_week_on_a_floor_keeps_its_tables_rules_and_comments() {
    let till = Till::of(&example("week"), 6, Mess::NONE, 1);
    let floor = example("bistro")
        .with(["tables.round.blocked=[[0, 90]]"])
        .unwrap();
    let fit = fit_on(&floor, &till, |services| services.week = true);
    let text = fit.scenario().to_toml();
    assert!(
        text.contains("# A 40-seat bistro") && text.contains("# measured: the first orders"),
        "{text}"
    );
    let saved = Scenario::from_toml("saved", &text).unwrap();
    assert_eq!(saved.shifts().count(), 10);
    assert_eq!(seats(&saved), seats(&floor));
    assert_eq!(
        saved.get("tables.round.blocked"),
        Some(json!([["17:30", "19:00"]]))
    );
    for key in ["service.reset", "bookings.pacing", "parties.0.planned_stay"] {
        assert_eq!(
            saved.shift("sun-lunch").unwrap().get(key),
            floor.get(key),
            "{key}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_owners_week_keeps_its_shifts_and_a_second_fit_changes_nothing_else() {
    let truth = example("week");
    let till = Till::of(&truth, 6, Mess::NONE, 1);
    let fit = fit_on(&truth, &till, |services| {
        services.days = vec!["tue,wed,thu,fri,sat".into()]
    });
    let text = fit.scenario().to_toml();
    let saved = Scenario::from_toml("saved", &text).unwrap();
    assert_eq!(hours(&saved), hours(&truth));
    assert!(text.contains("# the bar takes the overflow"), "{text}");
    for key in ["walk_ins.per_hour", "parties", "servers.count"] {
        assert_eq!(
            saved.shift("brunch").unwrap().get(key),
            truth.shift("brunch").unwrap().get(key)
        );
    }
    assert!(
        fit.warnings()
            .texts()
            .concat()
            .contains("\"brunch\" is on none of the chosen days")
    );

    let found = fit_alone(&till).scenario().to_toml();
    let again = fit_on(&Scenario::from_toml("mine", &found).unwrap(), &till, |_| {});
    assert_eq!(
        hours(again.scenario()),
        hours(&Scenario::from_toml("mine", &found).unwrap())
    );
    assert!(again.scenario().to_toml().lines().count() <= found.lines().count() + 20);
    assert_eq!(
        again.scenario().to_toml().matches("# Fitted from").count(),
        1
    );
}

#[test]
fn the_kitchens_delay_is_not_counted_twice() {
    let truth = busy()
        .with_demand(0.7)
        .unwrap()
        .with(["kitchen.covers_per_hour=24"])
        .unwrap();
    assert!(figure(&truth, Metric::KitchenDelayMean) > 10.0);
    let floor = as_one_service(&truth);
    let fit = fit_on(&floor, &Till::of(&truth, 20, Mess::NONE, 1), |_| {});
    let stay_of_pairs = fit.scenario().get("parties.1.stay.mean").unwrap();
    assert_within(0.05, stay_of_pairs.as_f64().unwrap(), 68.0);
    assert_eq!(json(&fit)["verdict"], "agrees", "{}", fit.text());
}

#[test]
#[ignore = "slow"]
fn the_fit_is_the_same_on_any_number_of_threads() {
    let till = Till::of(&busy(), 3, Mess::NONE, 1);
    let on = |threads| {
        let options = runs(20).threads(Some(threads));
        let fit = maitre::fit(
            None,
            &till.inputs(),
            &Reading::default(),
            &Services::default(),
            &options,
        )
        .unwrap();
        fit.scenario().to_toml() + &fit.json()
    };
    assert_eq!(on(1), on(3));
}
