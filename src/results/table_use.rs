//! How much each table is used. Only the floor plan shows it, so runs are played again and no study tallies it.

use crate::engine::Log;
use crate::floor::Floor;
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::time::Span;

/// Time from opening to the last arrival, as in [`Metric::TableOccupancy`](crate::Metric::TableOccupancy).
pub(crate) struct TableUse {
    /// In minutes, by position on the floor.
    in_use: Vec<f64>,
    open: Vec<f64>,
    /// The runs that it is from.
    pub(crate) runs: u64,
}

impl TableUse {
    pub(crate) fn new(floor: &Floor, runs: u64) -> Self {
        let none = vec![0.0; floor.tables.len()];
        Self {
            in_use: none.clone(),
            open: none,
            runs,
        }
    }

    pub(crate) fn add(&mut self, service: &Service, log: &Log, weight: f64) {
        let window = service.hours.arrivals();
        let counted = |span: Span| {
            span.common(window)
                .map_or(0.0, |span| weight * span.length().as_minutes())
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
    pub(crate) fn shares(&self, floor: &Floor) -> Vec<Option<f64>> {
        let mut shares = Vec::new();
        for piece in floor.pieces() {
            let seats = usize::from(piece.tables.start)..usize::from(piece.tables.end);
            let in_use: f64 = self.in_use[seats.clone()].iter().sum();
            let open: f64 = self.open[seats].iter().sum();
            shares.push((open > 0.0).then(|| (in_use / open).min(1.0)));
        }
        shares
    }
}
