//! The engine against exact results.

use maitre::{Metric, simulate};

use crate::support::{example, input, json, number, records, room, runs};
use crate::theory::{base, never_full, results};

#[test]
fn simulated_figures_lie_within_four_standard_errors_of_the_formulas() {
    let results = results(1);
    for (name, exact, [value, low, high]) in &results {
        assert!(
            (value - exact).abs() <= high - low,
            "{name}: {value} against {exact}"
        );
        assert!(
            high - low < 0.1 * exact,
            "{name}: too vague to show anything"
        );
    }
    let published = [
        0.121661, 0.409180, 12.2754, 0.077072, 0.050504, 6.58967, 139.2, 0.190954, 0.505945,
        8.4725, 26.8682, 21.3696,
    ];
    let formulas = results[..9]
        .iter()
        .map(|result| result.1)
        .chain([60.0, 120.0, 180.0].map(never_full));
    formulas.zip(published).for_each(|(formula, published)| {
        assert!(
            (formula / published - 1.0).abs() < 2e-5,
            "{formula} against {published}"
        )
    });
}

#[test]
fn the_area_under_the_waitlist_is_the_sum_of_all_waits() {
    // With last seating at the last arrival, the periods cover every wait.
    let scenario = example("friday")
        .with(["service.last_seating=22:00"])
        .unwrap()
        .with_demand(1.5)
        .unwrap();
    let simulation = simulate(&scenario, &runs(1)).unwrap();
    let area: f64 = json(&simulation)["by_time"]
        .as_array()
        .unwrap()
        .iter()
        .map(|period| 15.0 * 60_000.0 * period["waiting"].as_f64().unwrap())
        .sum();
    let waits: f64 = records(&simulation)
        .iter()
        .map(|record| (60_000.0 * number(record, "wait")).round())
        .sum();
    assert!(
        waits > 0.0 && area.round() == waits,
        "{area} against {waits}"
    );
}

#[test]
fn no_shows_are_binomial() {
    let (scenario, nights) = (
        room("{ ids = '1-10', seats = 2 }", &["bookings.no_show=0.2"]),
        5000,
    );
    let simulation = maitre::simulate_book(
        &scenario,
        &input("19:00 2\n".repeat(10)),
        &Default::default(),
        &runs(nights),
    )
    .unwrap();
    let mut seen = [0.0; 11];
    records(&simulation).chunks(10).for_each(|night| {
        seen[night
            .iter()
            .filter(|record| record["outcome"] == "no-show")
            .count()] += 1.0
    });
    let mut chance = 0.8_f64.powi(10);
    for (seen, absent) in seen.into_iter().zip((0..).map(f64::from)) {
        let expected = nights as f64 * chance;
        assert!(
            (seen - expected).abs() <= 4.0 * expected.sqrt() + 1.0,
            "{absent} absent: {seen} against {expected}"
        );
        chance *= (10.0 - absent) / (absent + 1.0) * 0.25;
    }
}

#[test]
#[ignore = "slow"]
fn intervals_cover_the_true_value_about_95_times_in_100() {
    let scenario = base(300, &["walk_ins.per_hour=11", "walk_ins.patience=45"]);
    let truth = simulate(&scenario, &runs(60_000).seed(0))
        .unwrap()
        .metrics()
        .clone();
    let samples: Vec<_> = (1..=300)
        .map(|seed| {
            simulate(&scenario, &runs(64).seed(seed))
                .unwrap()
                .metrics()
                .clone()
        })
        .collect();
    for metric in [
        Metric::Arrived,
        Metric::WaitMean,
        Metric::WaitP90,
        Metric::TableOccupancy,
    ] {
        let truth = if metric == Metric::Arrived {
            Some(55.0)
        } else {
            truth[metric].value
        };
        let covered = samples
            .iter()
            .filter(|sample| sample[metric].low <= truth && truth <= sample[metric].high)
            .count();
        assert!(
            (270..=297).contains(&covered),
            "{metric:?}: {covered} of 300"
        );
    }
}
