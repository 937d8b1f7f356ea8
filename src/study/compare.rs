//! Scenarios side by side on the same guests.

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::measure::Metrics;
use crate::run::Options;
use crate::run::Plan;
use crate::run::{Job, Wins};
use crate::scenario::Scenario;

#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// Distinct within a comparison.
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
    pub(crate) metrics: Metrics,
}

#[derive(Clone, Debug)]
pub(crate) struct Alternative {
    pub(crate) case: Case,
    /// It minus the baseline, paired.
    pub(crate) difference: Metrics,
    pub(crate) by_size: Vec<(u16, Metrics)>,
    pub(crate) wins: Wins,
}

/// The result of [`compare`].
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) seed: u64,
    pub(crate) runs: u64,
    pub(crate) baseline: Case,
    pub(crate) alternatives: Vec<Alternative>,
    pub(crate) warnings: Vec<String>,
}

impl Comparison {
    /// For each alternative in order: it minus the baseline, paired.
    pub fn differences(&self) -> impl Iterator<Item = &Metrics> {
        self.alternatives
            .iter()
            .map(|alternative| &alternative.difference)
    }
}

/// Lets every scenario meet the same guests, and measures how each alternative differs from the baseline.
pub fn compare(
    baseline: &Scenario,
    alternatives: &[Scenario],
    options: &Options,
) -> Result<Comparison> {
    if alternatives.is_empty() {
        return Err(Error::new(
            "a comparison needs at least one scenario beside the baseline",
        ));
    }
    let scenarios: Vec<&Scenario> = [baseline].into_iter().chain(alternatives).collect();
    let job = Job::new(
        scenarios
            .iter()
            .map(|&scenario| Plan::drawn(scenario.clone()))
            .collect(),
        options.seed,
        0..options.runs,
        false,
    );
    let tally = options.install(|| {
        options.progress.start(job.size());
        options.tally_one(&job)
    })?;
    let (names, base) = (distinct_names(&scenarios), job.breakdown(&tally, 0));
    let case = |position: usize| Case {
        name: names[position].clone(),
        scenario: scenarios[position].clone(),
        metrics: job.breakdown(&tally, position).overall().metrics(),
    };
    let alternative = |position: usize| {
        let other = job.breakdown(&tally, position);
        let sizes: BTreeSet<u16> = base.sizes().into_iter().chain(other.sizes()).collect();
        let by_size = sizes
            .into_iter()
            .map(|size| (size, other.of_size(size).difference(&base.of_size(size))))
            .collect();
        Alternative {
            case: case(position),
            difference: other.overall().difference(&base.overall()),
            by_size,
            wins: tally.wins(position),
        }
    };
    let warn = |(other, name): (&Scenario, &String)| {
        let part = demand_difference(baseline, other)?;
        Some(format!(
            "the demand differs between {} and {name} ({part}), so they do not meet the same guests",
            names[0]
        ))
    };
    Ok(Comparison {
        seed: options.seed,
        runs: options.runs,
        baseline: case(0),
        alternatives: (1..scenarios.len()).map(alternative).collect(),
        warnings: alternatives
            .iter()
            .zip(&names[1..])
            .filter_map(warn)
            .collect(),
    })
}

/// An alternative is often a copy of the baseline that kept its name.
fn distinct_names(scenarios: &[&Scenario]) -> Vec<String> {
    let all_differ =
        |names: &Vec<String>| names.iter().collect::<BTreeSet<_>>().len() == names.len();
    let by = |name: fn(&Scenario) -> &str| {
        scenarios
            .iter()
            .map(|scenario| crate::error::printable(name(scenario)))
            .collect()
    };
    let numbered = || {
        scenarios
            .iter()
            .zip(1..)
            .map(|(scenario, number)| format!("{} ({number})", scenario.name))
            .collect()
    };
    [
        by(Scenario::name),
        by(Scenario::file_name),
        by(|scenario| &scenario.file),
    ]
    .into_iter()
    .find(all_differ)
    .unwrap_or_else(numbered)
}

/// The first part of the demand in which two scenarios differ.
fn demand_difference(a: &Scenario, b: &Scenario) -> Option<&'static str> {
    let rates = |s: &Scenario| {
        [&s.demand.walk_ins.per_hour, &s.demand.requests.per_hour].map(|rates| {
            rates
                .stretches(s.service.hours.last_arrival)
                .collect::<Vec<_>>()
        })
    };
    let stays = |s: &Scenario| {
        s.demand.sizes.described(|size| {
            s.profile(size)
                .map(|profile| (profile.stay.clone(), profile.extra_stay))
        })
    };
    let wishes = |s: &Scenario| {
        (
            s.demand
                .sections
                .described(|name| s.floor.sections.word(name).to_lowercase()),
            s.demand
                .kinds
                .described(|name| s.floor.kinds.word(name).to_lowercase()),
        )
    };
    let conduct = |s: &Scenario| {
        (
            s.demand.walk_ins.patience.clone(),
            s.demand.requests.patience.clone(),
            s.demand.requests.late.clone(),
            s.demand.requests.no_show,
        )
    };
    let parts = [
        (
            rates(a) != rates(b) || a.demand.walk_ins.night_cv != b.demand.walk_ins.night_cv,
            "arrival rates",
        ),
        (a.demand.sizes != b.demand.sizes, "party sizes"),
        (stays(a) != stays(b), "stays"),
        (wishes(a) != wishes(b), "preferences"),
        (conduct(a) != conduct(b), "patience, lateness or no-shows"),
    ];
    parts
        .into_iter()
        .find(|(differs, _)| *differs)
        .map(|(_, part)| part)
}
