//! What a sweep shows, in whatever order its values were given.

use super::{Point, Sweep};
use crate::measure::{Metric, Verdict};
use crate::results::selection::yardstick;
use crate::results::shifts::Miss;

/// Of more steps than this, only those to and from the best point are told.
const MOST_STEPS: usize = 4;

/// The headline of a sweep.
#[derive(Clone, Debug)]
pub(crate) enum SweepFinding<'a> {
    /// There is a target.
    Target(Reach<'a>),
    /// There is one point, or one value given again and again.
    Single(&'a Point),
    /// Only demand varies. More of it is no choice, so no point is the best.
    Demand { least: &'a Point, most: &'a Point },
    /// The points of one demand differ clearly by this metric.
    Ranked {
        by: Metric,
        best: &'a Point,
        worst: &'a Point,
    },
    /// No two points of one demand differ clearly in what they earn, whom they serve or how long those wait.
    Alike,
}

/// Where a sweep meets its targets.
#[derive(Clone, Debug)]
pub(crate) enum Reach<'a> {
    Nowhere {
        nearest: &'a Point,
    },
    Everywhere,
    /// At every value of its one key up to `met`, and at none from `missed` up.
    UpTo {
        met: &'a Point,
        missed: &'a Point,
    },
    /// At every value of its one key from `met` up, and at none up to `missed`.
    From {
        met: &'a Point,
        missed: &'a Point,
    },
    InPlaces {
        met: Vec<&'a Point>,
    },
}

/// What a reader who takes the headline's choice should know.
#[derive(Clone, Debug)]
pub(crate) enum Drawback<'a> {
    /// The point that the headline favours is clearly worse by a metric than another, which is the best by it.
    Price {
        metric: Metric,
        chosen: &'a Point,
        other: &'a Point,
        /// Whether it also clearly declines more bookings.
        declines_more: bool,
    },
    /// Chance could put these points on either side of a target.
    CloseCalls(Vec<&'a Point>),
}

/// From one value of a sweep's one key to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<'a> {
    pub(crate) from: &'a Point,
    pub(crate) to: &'a Point,
}

impl Step<'_> {
    /// By how much a metric rises, if it clearly changes.
    pub(super) fn change(self, metric: Metric) -> Option<f64> {
        let is_clear = self.to.against(self.from, metric) != Verdict::Unclear;
        is_clear.then(|| self.to.metrics.or_zero(metric) - self.from.metrics.or_zero(metric))
    }
}

impl Sweep {
    /// What each further server or the like buys, where there are costs and one number varies.
    pub(crate) fn steps(&self) -> Vec<Step<'_>> {
        let line = self
            .along_one_number()
            .filter(|_| self.yardstick() == Metric::Profit);
        let (Some(line), SweepFinding::Ranked { best, .. }) = (line, self.finding()) else {
            return Vec::new();
        };
        let mut steps = Vec::new();
        for (&from, &to) in line.iter().zip(&line[1..]) {
            steps.push(Step { from, to });
        }
        if steps.len() > MOST_STEPS {
            steps.retain(|step| step.from.at == best.at || step.to.at == best.at);
        }
        steps
    }

    pub(crate) fn yardstick(&self) -> Metric {
        yardstick(self.metrics())
    }

    pub(crate) fn finding(&self) -> SweepFinding<'_> {
        if !self.targets.is_empty() {
            return SweepFinding::Target(self.reach());
        }
        let first = &self.points[0];
        if self.axes.iter().all(|axis| axis.has_one_value()) {
            return SweepFinding::Single(first);
        }
        if let Some(line) = self.along_one_number()
            && self.varies_demand()
        {
            return SweepFinding::Demand {
                least: line[0],
                most: line[line.len() - 1],
            };
        }
        // A choice that makes no difference on a usual night may make one on the busiest.
        self.ranking_beside(self.at_usual_demand())
            .or_else(|| self.ranking_beside(ranked(&self.points, Metric::Arrived)[0]))
            .unwrap_or(SweepFinding::Alike)
    }

    /// The best and the worst of the points with the demand of `point`, if they clearly differ.
    fn ranking_beside<'a>(&'a self, point: &'a Point) -> Option<SweepFinding<'a>> {
        for by in [
            self.yardstick(),
            Metric::WaitMean,
            Metric::LateShare,
            Metric::KitchenDelayP90,
        ] {
            if let [best, .., worst] = ranked(self.peers_of(point), by)[..]
                && best.against(worst, by) == Verdict::Better
            {
                return Some(SweepFinding::Ranked { by, best, worst });
            }
        }
        None
    }

    pub(crate) fn drawbacks(&self) -> Vec<Drawback<'_>> {
        let mut drawbacks = Vec::new();
        if let Some(chosen) = self.chosen() {
            let price = |metric: Metric| {
                let other = *ranked(self.peers_of(chosen), metric).first()?;
                let is_worse = chosen.against(other, metric) == Verdict::Worse;
                is_worse.then_some(Drawback::Price {
                    metric,
                    chosen,
                    other,
                    declines_more: chosen.against(other, Metric::Declined) == Verdict::Worse,
                })
            };
            drawbacks.extend(price(self.yardstick()));
            // One price in waiting is enough, and a broken promise is the dearer.
            drawbacks.extend(price(Metric::LateShare).or_else(|| price(Metric::WaitMean)));
            if chosen.metrics.kitchen_is_behind() && !self.has_target_for_the_kitchen() {
                drawbacks.extend(price(Metric::KitchenDelayP90));
            }
        }
        let close: Vec<&Point> = self
            .points
            .iter()
            .filter(|point| self.is_close(point))
            .collect();
        if !close.is_empty() {
            drawbacks.push(Drawback::CloseCalls(close));
        }
        drawbacks
    }

    /// Whoever sets one has said what delay is bearable.
    fn has_target_for_the_kitchen(&self) -> bool {
        let delays = [Metric::KitchenDelayMean, Metric::KitchenDelayP90];
        self.targets
            .iter()
            .any(|target| delays.contains(&target.metric))
    }

    /// The best point that meets the targets. Without a target, the best of all.
    pub(crate) fn chosen(&self) -> Option<&Point> {
        match self.finding() {
            SweepFinding::Ranked { best, .. } => Some(best),
            SweepFinding::Target(_) => self.best_that_meets(),
            SweepFinding::Single(_) | SweepFinding::Demand { .. } | SweepFinding::Alike => None,
        }
    }

    /// Another demand is no choice of the house, so a point is held only against those with its own.
    pub(super) fn peers_of<'a>(&'a self, point: &'a Point) -> impl Iterator<Item = &'a Point> {
        self.points
            .iter()
            .filter(move |other| self.same_demand(other, point))
    }

    /// Where demand varies, it is the most that can be taken within the targets.
    fn best_that_meets(&self) -> Option<&Point> {
        let met = self.points.iter().filter(|point| point.meets_target);
        ranked(met, self.yardstick()).first().copied()
    }

    /// Whether the point might meet all targets, and might also miss one.
    fn is_close(&self, point: &Point) -> bool {
        let targets = || self.targets.iter();
        let metrics = &point.metrics;
        targets().any(|target| target.is_close(metrics))
            && targets().all(|target| target.is_met(metrics) || target.is_close(metrics))
    }

    fn reach(&self) -> Reach<'_> {
        if !self.points.iter().any(|point| point.meets_target) {
            return Reach::Nowhere {
                nearest: self.nearest_to_targets(),
            };
        }
        let line = self.along_one_number();
        let in_order = line.clone().unwrap_or_else(|| self.points.iter().collect());
        let turns: Vec<&[&Point]> = in_order
            .windows(2)
            .filter(|pair| pair[0].meets_target != pair[1].meets_target)
            .collect();
        match turns[..] {
            [] => Reach::Everywhere,
            [&[met, missed]] if line.is_some() && met.meets_target => Reach::UpTo { met, missed },
            [&[missed, met]] if line.is_some() => Reach::From { met, missed },
            _ => {
                let met = in_order.into_iter().filter(|point| point.meets_target);
                Reach::InPlaces { met: met.collect() }
            }
        }
    }

    fn nearest_to_targets(&self) -> &Point {
        let shortfall = |point: &Point| -> f64 {
            let targets = self.targets.iter();
            targets
                .map(|target| target.shortfall_of(&point.metrics))
                .sum()
        };
        let points = self.points.iter();
        points
            .min_by(|a, b| shortfall(a).total_cmp(&shortfall(b)))
            .expect("a sweep has points")
    }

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

/// The points at which a metric is defined, the best first. Of equals, the one with the shorter wait is the better.
fn ranked<'a>(points: impl IntoIterator<Item = &'a Point>, by: Metric) -> Vec<&'a Point> {
    let cost = |point: &Point| {
        let value = point.metrics.or_zero(by);
        if by.less_is_better() { value } else { -value }
    };
    let wait = |point: &Point| point.metrics.or_zero(Metric::WaitMean);
    let mut points: Vec<&Point> = points.into_iter().collect();
    points.retain(|point| point.metrics[by].value.is_some());
    points.sort_by(|a, b| {
        cost(a)
            .total_cmp(&cost(b))
            .then(wait(a).total_cmp(&wait(b)))
    });
    points
}

/// A point at which some shifts clearly do better than at the week's choice.
#[derive(Clone, Debug)]
pub(crate) struct OwnBest<'a> {
    pub(crate) point: &'a Point,
    /// Their positions in the week.
    pub(crate) shifts: Vec<usize>,
}
