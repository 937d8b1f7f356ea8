//! `fit` recovers a scenario from a year of its own history, and `init` starts one from nothing.

use jiff::ToSpan;
use maitre::{Metric, Services, Starter, simulate};

use crate::support::{input, json, number, records, room, runs};

/// The first number after `key`, from where `after` stands in `toml`.
fn value(toml: &str, after: &str, key: &str) -> f64 {
    let rest = toml
        .split_once(after)
        .unwrap()
        .1
        .split_once(&format!("{key} = "))
        .unwrap()
        .1;
    rest.split([' ', ',', '\n'])
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
#[ignore = "slow"]
fn a_year_of_history_gives_back_its_rates_stays_and_spend() {
    let truth = [
        "parties=[{ size = 2, share = 70, stay = { mean = 60, sd = 18 }, spend = 40 }, { size = 5, share = 30, stay = { mean = 95, sd = 30 }, spend = 32.5 }]",
        "walk_ins={ per_hour = { '18:00' = 4, '20:00' = 12, '23:00' = 2 }, night_cv = 0.2 }",
        "bookings={ per_hour = { '19:00' = 6, '21:00' = 0 }, no_show = 0.1, late = { dist = 'normal', mean = 12, sd = 4 }, grace = 60 }",
    ];
    let floor = room("{ ids = '1-80', seats = 6 }", &[]);
    let history = simulate(&floor.with(truth).unwrap(), &runs(365)).unwrap();
    let mut export = "Visit Date,Seated,Finished,Guests,Status,Source,Spend\n".to_owned();
    for record in records(&history) {
        let opening =
            jiff::civil::date(2025, 1, 1).at(18, 0, 0, 0) + (number(&record, "run") as i64).days();
        let at = |column: &str| {
            record[column]
                .parse()
                .map_or(String::new(), |minutes: f64| {
                    (opening + ((minutes * 60.0) as i64).seconds()).to_string()
                })
        };
        let (time, size) = (
            at(if record["source"] == "booked" {
                "booked_for"
            } else {
                "arrived"
            }),
            number(&record, "size"),
        );
        let spend = size * if size == 2.0 { 40.0 } else { 32.5 };
        export += &format!(
            "{time},{},{},{size},{},{},{spend:.2}\n",
            at("seated"),
            at("left"),
            record["outcome"],
            record["source"]
        );
    }
    let fit_days = |days: &[&str]| {
        let mut services = Services::default();
        services.days = days.iter().map(|day| day.to_string()).collect();
        maitre::fit(
            &floor,
            &input(&export),
            &Default::default(),
            &services,
            &runs(500),
        )
        .unwrap()
    };
    let (fit, rate_error) = (fit_days(&[]), |rate: f64| {
        ((2.0 * rate + (0.2 * rate).powi(2)) / 365.0).sqrt()
    });
    let toml = fit.scenario().to_toml();
    // Where to look, the true value, and its standard error.
    let expected = [
        ("[walk_ins]", "\"18:00\"", 4.0, rate_error(4.0)),
        ("[walk_ins]", "\"20:00\"", 12.0, rate_error(12.0)),
        ("[walk_ins]", "\"23:00\"", 2.0, rate_error(2.0)),
        ("[walk_ins]", "night_cv", 0.2, 0.01),
        ("[bookings]", "\"19:00\"", 6.0, rate_error(6.0)),
        ("[bookings]", "no_show", 0.1, 0.005),
        ("late =", "mean", 12.0, 0.07),
        ("size = 2\n", "share", 70.0, 0.31),
        ("size = 2\n", "mean", 60.0, 0.15),
        ("size = 2\n", "sd", 18.0, 0.15),
        ("size = 5\n", "mean", 95.0, 0.37),
        ("size = 2\n", "spend", 40.0, 0.0),
        ("size = 5\n", "spend", 32.5, 0.0),
    ];
    for (after, key, truth, error) in expected {
        assert!(
            (value(&toml, after, key) - truth).abs() <= 4.0 * error,
            "{after} {key}\n{toml}"
        );
    }
    let covers = json(&fit)["covers_a_service"].take();
    assert!(
        (covers["model"].as_f64().unwrap() / covers["history"].as_f64().unwrap() - 1.0).abs()
            < 0.04
    );
    assert_eq!(json(&fit_days(&["fri,Saturday"]))["services"], 104);
}

#[test]
fn a_starter_brings_the_covers_that_were_asked_for() {
    let mut starter = Starter::default();
    (starter.tables, starter.covers) = ("60x2,40x4".to_owned(), Some(180.0));
    let covers = simulate(&starter.scenario().unwrap(), &runs(2000))
        .unwrap()
        .metrics()[Metric::Covers];
    assert!(
        (covers.value.unwrap() - 180.0).abs() < covers.high.unwrap() - covers.low.unwrap(),
        "{covers:?}"
    );
}
