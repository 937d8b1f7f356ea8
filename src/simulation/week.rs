//! A week, shift by shift, so that the memory that it takes is that of one shift's tallies.

use super::Simulation;
use crate::error::Result;
use crate::measure::{Breakdown, ServiceRuns, Summary, Totalled};
use crate::read::Account;
use crate::run::{Job, Options, Plan};

/// The summary of the `week`, and each shift as if it had been simulated alone. It runs on the caller's threads.
pub(super) fn simulate(
    week: &Job,
    runs: u64,
    options: &Options,
) -> Result<(Summary, Vec<Simulation>)> {
    let plan = &week.plans[0];
    let weights = plan.weights();
    let mut totalled = Totalled::new(&plan.first().service, Some(&weights));
    let mut shifts = Vec::new();
    let mut add = |shift: ServiceRuns<'_>| {
        totalled.add(&shift);
        shifts.push(Simulation {
            plan: Plan::drawn(plan.scenario.narrowed_to(shift.service)),
            seed: options.seed,
            runs,
            summary: Breakdown::of_service(shift).summary(),
            account: Account::default(),
            shifts: Vec::new(),
        });
    };
    if options.sends_jobs() {
        // One job travels more cheaply than many.
        let tally = options.tally_one(week)?;
        week.service_runs(&tally, 0).into_iter().for_each(add);
    } else {
        let options = options.counting_one_in(plan.services.len() as u64);
        for service in plan.scenario.services() {
            let alone = vec![Plan::new(
                plan.scenario.narrowed_to(service),
                &plan.first().roster,
            )];
            let job = Job::new(alone, options.seed, 0..runs, true);
            add(job.service_runs(&options.tally_one(&job)?, 0)[0]);
        }
    }
    Ok((totalled.summary(), shifts))
}
