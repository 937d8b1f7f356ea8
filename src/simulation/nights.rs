//! Which runs of a service go smoothly, and which go badly.

use crate::engine::{Engine, Log};
use crate::error::Result;
use crate::run::{Options, ServicePlan};
use crate::scenario::Scenario;
use crate::stand::Outcome;

/// How hard a night was. It is ordered by the first of these that differs.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Hardship {
    parties_not_served: usize,
    waited_millis: i128,
    parties: usize,
}

impl Hardship {
    fn of(log: &Log) -> Self {
        let mut hardship = Self::default();
        for record in &log.records {
            match record.outcome {
                Outcome::NoShow => continue,
                Outcome::Seated => hardship.waited_millis += i128::from(record.wait().0),
                _ => hardship.parties_not_served += 1,
            }
            hardship.parties += 1;
        }
        hardship
    }
}

/// The numbers of the runs of [one service](Scenario::one_service), from the easiest to the hardest: by the parties
/// not served, then by the time that the others waited, and then by how many came.
///
/// The middle one is a typical night to open as an [`Evening`](crate::Evening). The runs are played on the calling thread.
pub fn rank_runs(scenario: &Scenario, options: &Options) -> Result<Vec<u64>> {
    let plan = ServicePlan::drawn(scenario.sole_service()?);
    let mut engine = Engine::new(&plan.service).stopped_by(options.progress.stop());
    options.progress.start(options.runs);
    let mut nights = Vec::new();
    for run in 0..options.runs {
        let log = plan.log(&mut engine, options.seed, run)?;
        nights.push((Hardship::of(&log), run));
        options.progress.advance(1)?;
    }
    nights.sort();
    Ok(nights.into_iter().map(|(_, run)| run).collect())
}
