//! `--change` on invented histories whose weeks vary as real ones do.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use maitre::{Illustrated, Input, Period, Reading, Review};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::assert_near;
use crate::support::{input, json, prose};

const FIRST_MONDAY: Date = date(2024, 1, 1);
const MEASURES: [&str; 3] = ["covers", "revenue", "stay_mean"];

fn week(number: i64) -> Date {
    FIRST_MONDAY + number.weeks()
}

/// What a day is like, as factors of the usual.
#[derive(Clone, Copy)]
struct Day {
    demand: f64,
    stays: f64,
}

const USUAL: Day = Day {
    demand: 1.0,
    stays: 1.0,
};

/// About 15 parties a day, with a season of 20% either way, and luck in each week and each day.
fn orders(site: &str, weeks: i64, seed: u64, day_like: impl Fn(Date) -> Day) -> Input {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut text = "Location,Order Id,Opened,Guests,Amount,Paid\n".to_owned();
    for number in 0..weeks {
        let season = 1.0 + 0.2 * (std::f64::consts::TAU * number as f64 / 52.0).sin();
        let luck = rng.random_range(0.94..1.06);
        for (day, weekday) in week(number)
            .series(1.day())
            .zip([0.6, 0.7, 0.9, 1.0, 1.4, 1.6, 0.8])
        {
            let Day { demand, stays } = day_like(day);
            for order in
                0..(15.0_f64 * season * luck * weekday * demand * rng.random_range(0.85..1.15))
                    .round() as i64
            {
                let opened = day.at(17, 0, 0, 0) + (5 * order).minutes();
                let paid = opened + ((stays * rng.random_range(60.0..110.0)) as i64).minutes();
                let guests = rng.random_range(2..5);
                text += &format!(
                    "{site},{},{opened},{guests},{}.00,{paid}\n",
                    order + 1,
                    guests * rng.random_range(30..50)
                );
            }
        }
    }
    input(text)
}

fn judged(exports: &[Input], site: Option<&str>, date: Date) -> Review {
    let (mut reading, mut period) = (Reading::default(), Period::default());
    reading.site = site.map(String::from);
    period.change = Some(date.to_string());
    maitre::review(exports, &reading, None, &period).unwrap()
}

fn holds(effect: &Value, truth: f64) -> bool {
    (effect["low"].as_f64().unwrap()..=effect["high"].as_f64().unwrap()).contains(&truth)
}

#[test]
#[ignore = "slow"]
fn where_nothing_changed_a_change_is_seldom_found_whatever_the_season() {
    let mut found = 0;
    for seed in 0..4 {
        let history = [orders("Quay", 44, seed, |_| USUAL)];
        for number in (3..43).step_by(4) {
            let change =
                &json(&judged(&history, None, week(number) + (seed as i64).days()))["change"];
            found += usize::from(!MEASURES.iter().all(|measure| holds(&change[measure], 0.0)));
        }
    }
    assert!(found <= 5, "{found} of 40");
}

#[test]
fn shorter_stays_are_found_and_nothing_else_is() {
    let cut = |day| Day {
        stays: if day >= week(20) { 0.85 } else { 1.0 },
        ..USUAL
    };
    let review = judged(&[orders("Quay", 40, 1, cut)], None, week(20));
    let change = &json(&review)["change"];
    assert_eq!(change["weeks"], 8);
    assert_near(&change["stay_mean"]["value"], -0.15, 0.02);
    assert!(holds(&change["stay_mean"], -0.15) && !holds(&change["stay_mean"], -0.08));
    assert!(holds(&change["covers"], 0.0));
    assert!(
        prose(&review).contains("From 20 May 2024, the mean stay fell by 15%"),
        "{}",
        prose(&review)
    );
    assert_eq!(review.charts().unwrap()[0].name(), "change");
}

#[test]
fn last_year_and_other_sites_take_the_season_out() {
    // The season falls by a fifth over these weeks, which hides a rise of a quarter.
    let busier = |from: i64| {
        move |day| Day {
            demand: if day >= week(from) { 1.25 } else { 1.0 },
            ..USUAL
        }
    };
    let two_years = [orders("Quay", 100, 2, busier(78))];
    let two_sites = [
        orders("Quay", 50, 3, busier(26)),
        orders("Mill", 50, 4, |_| USUAL),
    ];
    for (review, control) in [
        (judged(&two_years, None, week(78)), "last_year"),
        (judged(&two_sites, Some("Quay"), week(26)), "other_sites"),
    ] {
        let change = &json(&review)["change"];
        assert_eq!(change["control"], control);
        assert_near(&change["covers"]["raw"], 0.04, 0.08);
        assert!(
            holds(&change["covers"], 0.25) && !holds(&change["covers"], 0.0),
            "{change}"
        );
    }
}

#[test]
fn weeks_in_which_it_was_shut_for_the_change_are_passed_over() {
    let refit = |day| Day {
        demand: f64::from(!(week(18)..week(20)).contains(&day)),
        ..USUAL
    };
    let change = &json(&judged(&[orders("Quay", 40, 5, refit)], None, week(20)))["change"];
    assert_eq!([&change["days_before"], &change["days_after"]], [56, 56]);
    assert!(holds(&change["covers"], 0.0));
}

#[test]
fn a_short_history_says_how_many_more_weeks_it_would_take() {
    let history = [orders("Quay", 7, 6, |_| USUAL)];
    let review = judged(&history, None, week(4));
    assert!(json(&review)["change"]["covers"]["low"].is_null());
    assert!(prose(&review).contains("that takes 5 more weeks"));
    assert!(prose(&judged(&history, None, week(0))).contains("no whole week before it"));
    assert!(prose(&judged(&history, None, week(9))).contains("no whole week after it"));
}
