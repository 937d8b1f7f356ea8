//! Some runs of a scenario with every seated party, for what no tally keeps: which tables are used, and when.

use crate::engine::{Engine, Record};
use crate::error::Result;
use crate::measure::Metric;
use crate::planning::race::runs_worth;
use crate::run::{Options, Plan};
use crate::scenario::{Profile, Scenario, Service};
use crate::stand::Outcome;
use crate::time::Millis;

/// The runs take about as long as so many walk-in parties.
const PARTIES: f64 = 300_000.0;
pub(super) const QUARTER: Millis = Millis::minutes(15);

/// Those of one service.
pub(super) struct Nights<'a> {
    pub(super) service: &'a Service,
    /// Its services a run.
    pub(super) weight: f64,
    /// By run.
    pub(super) seated: Vec<Vec<Record>>,
}

impl<'a> Nights<'a> {
    /// One for each of its services.
    pub(super) fn of(scenario: &'a Scenario, options: &Options) -> Result<Vec<Self>> {
        let runs = runs_worth(PARTIES, scenario).clamp(40, 1000);
        let plan = Plan::drawn(scenario.clone());
        let weights = plan.weights();
        let mut all = Vec::new();
        for (position, service) in scenario.services().iter().enumerate() {
            let plan = &plan.services[position];
            let mut engine = Engine::new(&plan.service).stopped_by(options.progress.stop());
            let mut seated = Vec::new();
            for run in 0..runs {
                let mut records = plan.log(&mut engine, options.seed, run)?.records;
                records.retain(|record| record.outcome == Outcome::Seated);
                seated.push(records);
            }
            all.push(Self {
                service,
                weight: weights.of(position),
                seated,
            });
        }
        Ok(all)
    }

    pub(super) fn parties(&self) -> impl Iterator<Item = &Record> {
        self.seated.iter().flatten()
    }

    pub(super) fn runs(&self) -> f64 {
        self.seated.len() as f64
    }

    pub(super) fn shift_name(&self) -> Option<String> {
        Some(self.service.shift.as_ref()?.name.clone())
    }

    /// What a party brings, by a metric of [`takings_metric`].
    pub(super) fn takings(&self, record: &Record, metric: Metric) -> f64 {
        let size = record.party.size;
        if metric == Metric::Covers {
            return size.into();
        }
        let profile = self.service.profile(size);
        profile.map_or(0.0, |profile| profile.spend as f64 / Profile::SPEND_UNITS)
    }

    /// The quarters of an hour in which guests arrive. The last may be short.
    pub(super) fn quarters(&self) -> usize {
        let end = self.service.hours.last_arrival.round_up(QUARTER);
        (end.0 / QUARTER.0).max(1) as usize
    }

    /// A party that sits down after the last arrival counts in the last quarter.
    pub(super) fn quarter_of(&self, record: &Record) -> usize {
        let quarter = record.stay().start.0.max(0) / QUARTER.0;
        (quarter as usize).min(self.quarters() - 1)
    }

    /// The mean takings of the parties that sit down in each quarter.
    pub(super) fn by_quarter(&self, metric: Metric) -> Vec<f64> {
        let mut takings = vec![0.0; self.quarters()];
        for record in self.parties() {
            takings[self.quarter_of(record)] += self.takings(record, metric) / self.runs();
        }
        takings
    }
}

/// What a table or an hour is said to earn in a plan that goes `by` some metric. Costs belong to no one table.
pub(super) fn takings_metric(by: Metric) -> Metric {
    if by == Metric::Covers {
        Metric::Covers
    } else {
        Metric::Revenue
    }
}

/// What each table earns in a run. Joined tables share their party evenly.
pub(super) fn takings_by_table(all: &[Nights<'_>], metric: Metric) -> Vec<f64> {
    let mut takings = vec![0.0; all[0].service.floor.tables.len()];
    for nights in all {
        for record in nights.parties() {
            let tables = nights.service.floor.members(record.setup);
            let each = nights.takings(record, metric) / tables.len() as f64;
            for &table in tables {
                takings[usize::from(table)] += each * nights.weight / nights.runs();
            }
        }
    }
    takings
}
