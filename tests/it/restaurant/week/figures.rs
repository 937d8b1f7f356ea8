//! A week's figures follow from those of its shifts.

use maitre::{
    Cluster, Job, JobTally, Metric, Options, Outcome, Record, Report, compare, simulate, sweep,
};

use super::{assert_close, value, week, with_shifts};
use crate::support::{Texts, json, records, runs};

#[test]
fn a_week_is_the_weighted_sum_of_its_shifts() {
    let result = simulate(&week(), &runs(60)).unwrap();
    assert_eq!(result.warnings().texts(), Vec::<String>::new());
    let shifts = result.shifts();
    assert_eq!([shifts[0].weight, shifts[1].weight], [2.0, 0.6]);
    let of_week = |metric| value(result.metrics(), metric);
    for metric in [
        Metric::Arrived,
        Metric::Lost,
        Metric::Covers,
        Metric::Revenue,
        Metric::Profit,
    ] {
        let weighted = shifts
            .iter()
            .map(|shift| shift.weight * value(&shift.metrics, metric));
        assert_close(of_week(metric), weighted.sum());
    }

    // In tenths of a service, each record stands for a whole number of parties.
    let all: Vec<Record> = result.records().map(Result::unwrap).collect();
    let mut pooled = Vec::new();
    for record in &all {
        let tenths = if record.shift.as_deref() == Some("lunch") {
            20
        } else {
            6
        };
        pooled.extend(std::iter::repeat_n(record, tenths));
    }
    let seated = pooled
        .iter()
        .filter(|record| record.outcome == Outcome::Seated);
    let mut waits: Vec<f64> = seated.filter_map(|record| record.wait).collect();
    waits.sort_by(f64::total_cmp);
    let spend: f64 = pooled.iter().filter_map(|record| record.spend).sum();
    assert_close(of_week(Metric::Revenue), spend / 10.0 / 60.0);
    assert_close(
        of_week(Metric::LostShare),
        1.0 - waits.len() as f64 / pooled.len() as f64,
    );
    assert_close(
        of_week(Metric::WaitMean),
        waits.iter().sum::<f64>() / waits.len() as f64,
    );
    let p90 = waits[waits.len() * 9 / 10];
    assert!(p90 > 5.0 && (of_week(Metric::WaitP90) - p90).abs() <= 0.01 * p90 + 0.1);
}

#[test]
fn a_shift_alone_has_the_figures_and_records_that_it_has_in_the_week() {
    let whole = simulate(&week(), &runs(20)).unwrap();
    let mut rows = Vec::new();
    for shift in json(&whole)["shifts"].as_array().unwrap() {
        let picked = week().shift(shift["name"].as_str().unwrap()).unwrap();
        let alone = simulate(&picked, &runs(20)).unwrap();
        let document = json(&alone);
        assert_eq!(document["shifts"], serde_json::json!([]));
        for key in [
            "metrics",
            "outcomes",
            "by_size",
            "by_time",
            "by_section",
            "quotes",
        ] {
            assert!(
                !shift[key].is_null() && shift[key] == document[key],
                "{key}"
            );
        }
        rows.extend(records(&alone));
    }
    rows.sort_by_key(|row| row["run"].parse::<u64>().unwrap());
    assert_eq!(rows, records(&whole));
    for row in rows.iter().filter(|row| row["outcome"] == "seated") {
        let is_inside = row["tables"].parse::<u8>().unwrap() <= 4;
        assert_eq!(
            row["seated_section"],
            if is_inside { "main" } else { "patio" }
        );
        assert_eq!(row["kitchen_delay"].is_empty(), row["shift"] == "lunch");
        assert!(["1", "2", "3"].contains(&row["server"].as_str()));
    }
}

#[test]
fn guests_go_by_the_name_of_a_shift_and_not_its_place() {
    let figures = |shifts| {
        simulate(&with_shifts(shifts).unwrap(), &runs(5))
            .unwrap()
            .shifts()
    };
    let forward = figures("shifts = [{ name = 'a' }, { name = 'b' }]");
    let backward = figures("shifts = [{ name = 'b' }, { name = 'c' }, { name = 'a' }]");
    assert_ne!(forward[0].metrics, forward[1].metrics);
    assert_eq!([&forward[0], &forward[1]], [&backward[2], &backward[0]]);
}

struct OverTheWire;

impl Cluster for OverTheWire {
    fn run(&self, jobs: &[Job]) -> maitre::Result<Vec<JobTally>> {
        let run = |part: &Job| {
            let tally = Job::from_bytes(&part.to_bytes())?.run(&Options::default())?;
            JobTally::from_bytes(&tally.to_bytes())
        };
        let in_halves = |job: &Job| {
            let halves = job.split(2);
            run(&halves[1])?.merge(run(&halves[0])?)
        };
        jobs.iter().map(in_halves).collect()
    }
}

#[test]
fn threads_and_clusters_change_nothing() {
    for scenario in [week(), week().shift("dinner").unwrap()] {
        let other = scenario.with(["service.reset=0"]).unwrap();
        let studies = |options: Options| {
            [
                simulate(&scenario, &options).unwrap().json(),
                compare(&scenario, std::slice::from_ref(&other), &options)
                    .unwrap()
                    .json(),
                sweep(&scenario, &["demand=1,2"], &[], &options)
                    .unwrap()
                    .json(),
            ]
        };
        let alone = studies(runs(9).threads(Some(1)));
        assert_eq!(alone, studies(runs(9).threads(Some(3))));
        assert_eq!(alone, studies(runs(9).cluster(OverTheWire)));
    }
}

#[test]
fn a_block_outside_a_shift_leaves_it_alone() {
    let before = simulate(&week(), &runs(3)).unwrap().shifts();
    for (block, unchanged) in [
        ("'11:00', '15:00'", 1),
        ("'18:00', '03:00'", 0),
        ("'05:00', '09:00'", 1),
    ] {
        let blocked = week().with([format!("tables.0.blocked=[[{block}]]")]);
        let after = simulate(&blocked.unwrap(), &runs(3)).unwrap().shifts();
        assert_eq!(before[unchanged], after[unchanged], "{block}");
    }
}
