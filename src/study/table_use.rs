//! How much each table is used. Only the floor plan shows it, so runs are played again and no study tallies it.

use super::replay::Replay;
use super::simulate::Simulation;
use crate::engine::{Engine, Log, Outcome};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// So many runs put a share within a point or two.
const MOST_RUNS: u64 = 200;
/// Fewer runs are played if they would have more parties than this.
const MOST_PARTIES: f64 = 100_000.0;

/// Time from opening to the last arrival, as in [`Metric::TableOccupancy`](crate::Metric::TableOccupancy).
pub(crate) struct TableUse {
    /// In minutes, by position on the floor.
    in_use: Vec<f64>,
    open: Vec<f64>,
    /// The runs that it is from.
    pub(crate) runs: u64,
}

impl TableUse {
    fn new(scenario: &Scenario, runs: u64) -> Self {
        let none = vec![0.0; scenario.floor.tables.len()];
        Self {
            in_use: none.clone(),
            open: none,
            runs,
        }
    }

    fn add(&mut self, service: &Scenario, log: &Log, weight: f64) {
        let window = Span::new(Millis::ZERO, service.service.hours.last_arrival);
        let counted = |span: Span| {
            span.common(window)
                .map_or(0.0, |span| weight * (span.end - span.start).as_minutes())
        };
        for (table, open) in service.floor.tables.iter().zip(&mut self.open) {
            if !table.is_closed {
                *open += counted(window) - table.blocked.iter().copied().map(counted).sum::<f64>();
            }
        }
        for record in log
            .records
            .iter()
            .filter(|record| record.outcome == Outcome::Seated)
        {
            for &table in service.floor.members(record.setup) {
                self.in_use[usize::from(table)] += counted(record.stay());
            }
        }
    }

    /// For each whole table, the share of its open time in which it has guests. One that is never open has none.
    pub(crate) fn shares(&self, scenario: &Scenario) -> Vec<Option<f64>> {
        let mut shares = Vec::new();
        for piece in scenario.floor.pieces() {
            let seats = usize::from(piece.tables.start)..usize::from(piece.tables.end);
            let in_use: f64 = self.in_use[seats.clone()].iter().sum();
            let open: f64 = self.open[seats].iter().sum();
            shares.push((open > 0.0).then(|| (in_use / open).min(1.0)));
        }
        shares
    }
}

impl Simulation {
    pub(crate) fn table_use(&self) -> Result<TableUse> {
        let affordable = (MOST_PARTIES / self.plan.size()) as u64;
        let runs = affordable.clamp(1, MOST_RUNS).min(self.runs);
        let mut table_use = TableUse::new(&self.plan.scenario, runs);
        let weights = self.plan.weights();
        for (position, plan) in self.plan.services().iter().enumerate() {
            let mut engine = Engine::new(&plan.scenario);
            for run in 0..runs {
                let log = plan.log(&mut engine, self.seed, run)?;
                table_use.add(&plan.scenario, &log, weights.of(position));
            }
        }
        Ok(table_use)
    }
}

impl Replay {
    pub(crate) fn table_use(&self) -> Result<TableUse> {
        let mut table_use = TableUse::new(&self.scenario, self.services.len() as u64);
        for service in 0..self.services.len() {
            table_use.add(&self.scenario, &self.log(service)?, 1.0);
        }
        Ok(table_use)
    }
}
