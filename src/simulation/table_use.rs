//! How much each table is used in a simulation, from its first runs played again.

use super::Simulation;
use crate::engine::Engine;
use crate::error::Result;
use crate::results::table_use::TableUse;

/// So many runs put a share within a point or two.
const MOST_RUNS: u64 = 200;

/// Fewer runs are played if they would have more parties than this.
const MOST_PARTIES: f64 = 100_000.0;

impl Simulation {
    pub(super) fn table_use(&self) -> Result<TableUse> {
        let affordable = (MOST_PARTIES / self.plan.size()) as u64;
        let runs = affordable.clamp(1, MOST_RUNS).min(self.runs);
        let mut table_use = TableUse::new(&self.plan.scenario.floor, runs);
        let weights = self.plan.weights();
        for (position, plan) in self.plan.services.iter().enumerate() {
            let mut engine = Engine::new(&plan.service);
            for run in 0..runs {
                let log = plan.log(&mut engine, self.seed, run)?;
                table_use.add(plan.night(self.seed, run), &log, weights.of(position));
            }
        }
        Ok(table_use)
    }
}
