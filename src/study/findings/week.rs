//! What the shifts say that the week's figures hide.

use super::Balance;
use super::service::unserved;
use crate::measure::{Metric, Metrics};
use crate::study::{
    Alternative, Comparison, Optimization, Point, ShiftFigures, Simulation, Sweep, Target, Verdict,
};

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

/// The shifts that clearly go another way than their week.
#[derive(Clone, Debug)]
pub(crate) struct Dissent<'a> {
    pub(crate) by: Metric,
    pub(crate) better: Vec<&'a ShiftFigures>,
    pub(crate) worse: Vec<&'a ShiftFigures>,
}

impl<'a> Dissent<'a> {
    /// Where the week shows no clear difference, shifts dissent only if they pull both ways.
    fn of(by: Metric, week: &Metrics, shifts: &'a [ShiftFigures]) -> Option<Self> {
        let with = |verdict: Verdict| -> Vec<&ShiftFigures> {
            let has_it = |difference: &Metrics| Verdict::of(by, difference[by]) == verdict;
            shifts
                .iter()
                .filter(|shift| shift.difference.as_ref().is_some_and(has_it))
                .collect()
        };
        let mut better = with(Verdict::Better);
        let mut worse = with(Verdict::Worse);
        match Verdict::of(by, week[by]) {
            Verdict::Better => better.clear(),
            Verdict::Worse => worse.clear(),
            _ if better.is_empty() || worse.is_empty() => return None,
            _ => {}
        }
        (better.len() + worse.len() > 0).then_some(Self { by, better, worse })
    }
}

impl Comparison {
    /// By the yardstick, or else by what the verdict rests on.
    pub(crate) fn dissent<'a>(&self, other: &'a Alternative) -> Option<Dissent<'a>> {
        let by = |metric| Dissent::of(metric, &other.difference, &other.case.shifts);
        by(self.yardstick()).or_else(|| match self.balance_of(other) {
            Balance::Better { gains } => by(gains[0]),
            Balance::Worse { costs } => by(costs[0]),
            Balance::TradeOff { .. } | Balance::Level | Balance::Untested => None,
        })
    }
}

/// A target that the week meets, and the shifts that do not.
#[derive(Clone, Debug)]
pub(crate) struct Miss<'a> {
    pub(crate) target: Target,
    pub(crate) shifts: Vec<&'a ShiftFigures>,
}

impl<'a> Miss<'a> {
    pub(crate) fn all_of(
        targets: &[Target],
        week: &Metrics,
        shifts: &'a [ShiftFigures],
    ) -> Vec<Self> {
        let mut misses = Vec::new();
        for &target in targets {
            let shifts: Vec<_> = shifts
                .iter()
                .filter(|shift| !target.is_met(&shift.metrics))
                .collect();
            if !target.is_of_a_sum() && target.is_met(week) && !shifts.is_empty() {
                misses.push(Self { target, shifts });
            }
        }
        misses
    }
}

/// A point at which some shifts clearly do better than at the week's choice.
#[derive(Clone, Debug)]
pub(crate) struct OwnBest<'a> {
    pub(crate) point: &'a Point,
    /// Their positions in the week.
    pub(crate) shifts: Vec<usize>,
}

impl Sweep {
    /// By the yardstick, among the points with the demand of `chosen` that meet the targets.
    pub(crate) fn own_bests<'a>(&'a self, chosen: &'a Point) -> Vec<OwnBest<'a>> {
        let by = self.yardstick();
        let of_week = |point: &Point| point.metrics.or_zero(by);
        let mut bests: Vec<OwnBest<'_>> = Vec::new();
        for shift in 0..chosen.shifts.len() {
            let figure = |point: &Point| point.shifts[shift].metrics.or_zero(by);
            let meets_targets = |point: &Point| {
                Miss::all_of(&self.targets, &point.metrics, &point.shifts[shift..=shift]).is_empty()
            };
            let best = self
                .peers_of(chosen)
                .filter(|point| point.shift_against(chosen, shift, by) == Verdict::Better)
                .filter(|point| point.meets_target && meets_targets(point))
                // Of points that are all one to this shift, it is the best for the week.
                .max_by(|a, b| {
                    figure(a)
                        .total_cmp(&figure(b))
                        .then(of_week(a).total_cmp(&of_week(b)))
                });
            let Some(point) = best else {
                continue;
            };
            match bests.iter_mut().find(|known| known.point.at == point.at) {
                Some(known) => known.shifts.push(shift),
                None => bests.push(OwnBest {
                    point,
                    shifts: vec![shift],
                }),
            }
        }
        bests
    }
}

/// What a mix of its own for each shift would do, beside the best mix for the week.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OwnMixes<'a> {
    /// The week's mix is the best for every shift.
    AreTheSame,
    NoClearGain,
    /// With the paired difference of the week.
    Gain(&'a Metrics),
}

impl Optimization {
    pub(crate) fn dissent(&self) -> Option<Dissent<'_>> {
        Dissent::of(self.by, &self.best[0].difference, &self.best[0].shifts)
    }

    /// Only a week of several shifts has any.
    pub(crate) fn own_mixes(&self) -> Option<OwnMixes<'_>> {
        let gain = self.gain_by_shift().filter(|_| self.by_shift().len() > 1)?;
        Some(if Verdict::among(self.by, gain) == Verdict::Better {
            OwnMixes::Gain(gain)
        } else if self
            .by_shift()
            .iter()
            .all(|own| own.mix == self.best[0].mix)
        {
            OwnMixes::AreTheSame
        } else {
            OwnMixes::NoClearGain
        })
    }
}
