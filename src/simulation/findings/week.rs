//! The shifts that stand out in a simulated week.

use super::unserved;
use crate::measure::{Metric, Metrics};
use crate::simulation::Simulation;

/// The shift that has the greatest part of what goes wrong in a week.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorstShift<'a> {
    pub(crate) name: &'a str,
    pub(crate) alone: &'a Simulation,
    /// Revenue lost, or else the parties not served, or else the waiting.
    pub(crate) by: Metric,
    /// Its part of the week's, counting all its services.
    pub(crate) share: f64,
}

/// The total of one service that lies behind a metric.
fn harm(metrics: &Metrics, by: Metric) -> f64 {
    match by {
        Metric::UnservedShare => unserved(metrics),
        Metric::WaitMean => metrics.or_zero(by) * metrics.or_zero(Metric::Seated),
        _ => metrics.or_zero(by),
    }
}

impl Simulation {
    /// There is none where nothing goes wrong, or where there is no other shift.
    pub(crate) fn worst_shift(&self) -> Option<WorstShift<'_>> {
        let harms = [Metric::LostRevenue, Metric::UnservedShare, Metric::WaitMean];
        let by = harms
            .into_iter()
            .find(|&by| harm(self.metrics(), by) > 0.0)?;
        let shifts = self.plan.scenario.shifts().zip(&self.shifts);
        let parts = shifts.map(|(shift, alone)| WorstShift {
            name: &shift.name,
            alone,
            by,
            share: shift.weight * harm(alone.metrics(), by) / harm(self.metrics(), by),
        });
        let worst = parts.max_by(|a, b| a.share.total_cmp(&b.share));
        worst.filter(|_| self.shifts.len() > 1)
    }

    /// The shift whose queue is the week's growing one, or else the simulation itself.
    pub(crate) fn least_settled(&self) -> &Self {
        let queue = self.summary.growing_queue;
        let mut shifts = self.shifts.iter();
        shifts
            .find(|shift| shift.summary.growing_queue == queue)
            .unwrap_or(self)
    }
}
