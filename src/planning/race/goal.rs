//! What makes one scenario better than another.

use std::cmp::Ordering;

use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::measure::{Allowance, Metric, Metrics, Slice, Target, Unit, Verdict};
use crate::scenario::{Scenario, Service};

/// No rule is worth learning for less: a share of a count or an amount, points of a share, or minutes.
const TRIFLING_SHARE: f64 = 0.001;
const TRIFLING_MINUTES: f64 = 0.05;
/// The cost of an objective that is undefined: worse than any other, and still safe to average.
const UNDEFINED_COST: f64 = f64::MAX / 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub(crate) by: Metric,
    pub(crate) targets: Vec<Target>,
    /// The metrics by which a scenario may be no worse than today's. Otherwise it could win by turning guests away.
    pub(crate) guards: Vec<Metric>,
}

/// How a scenario ranks: by how far it misses the guards, then the user's targets, and then by its cost.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    guard_shortfall: f64,
    target_shortfall: f64,
    cost: f64,
}

impl Standing {
    /// The better comes first.
    pub(crate) fn compare(self, other: Self) -> Ordering {
        self.compare_shortfalls(other)
            .then(self.cost.total_cmp(&other.cost))
    }

    fn compare_shortfalls(self, other: Self) -> Ordering {
        self.guard_shortfall
            .total_cmp(&other.guard_shortfall)
            .then(self.target_shortfall.total_cmp(&other.target_shortfall))
    }

    pub(crate) fn breaks_a_guard(self) -> bool {
        self.guard_shortfall > 0.0
    }
}

impl Goal {
    pub(crate) fn new(scenario: &Scenario, by: Option<Metric>, targets: &[String]) -> Result<Self> {
        let by = match by {
            Some(metric) => metric,
            None if has_spend(scenario) => Metric::Revenue,
            None => Metric::Covers,
        };
        let targets = Target::parse_all(targets)?;
        for metric in targets.iter().map(|target| target.metric).chain([by]) {
            if let Some(fault) = Target::why_unmeasured(metric, scenario) {
                return Err(fault.into());
            }
        }
        let guards = guards(scenario, by, &targets);
        Ok(Self {
            by,
            targets,
            guards,
        })
    }

    /// Also guards what a rule could give away for money: the waits of booked parties, and the kitchen's delay.
    /// A target that bounds one takes the place of its guard.
    pub(crate) fn sparing_guests(mut self, scenario: &Scenario) -> Self {
        let has_kitchen = scenario
            .services()
            .iter()
            .any(|service| service.kitchen.is_some());
        for (metric, applies) in [
            (Metric::LateShare, scenario.takes_bookings()),
            (Metric::KitchenDelayP90, has_kitchen),
        ] {
            self.guards.retain(|&guard| guard != metric);
            if applies && self.constrained().all(|other| other != metric) {
                self.guards.push(metric);
            }
        }
        self
    }

    /// The goal of one shift. A bound on a week's count or money says nothing of one shift's, so it becomes a guard.
    pub(crate) fn of_a_shift(&self) -> Self {
        let mut goal = Self {
            by: self.by,
            targets: Vec::new(),
            guards: self.guards.clone(),
        };
        for target in &self.targets {
            if !target.is_of_a_sum() {
                goal.targets.push(*target);
            } else if !goal.guards.contains(&target.metric) {
                goal.guards.push(target.metric);
            }
        }
        goal
    }

    /// The metric of each of the [`constraints`](Self::constraints).
    pub(crate) fn constrained(&self) -> impl Iterator<Item = Metric> {
        let targets = self.targets.iter().map(|target| target.metric);
        targets.chain(self.guards.iter().copied())
    }

    /// The user's targets, and then the guards, given today's figure for each.
    pub(crate) fn constraints(&self, today: impl Fn(Metric) -> f64) -> Vec<Target> {
        let mut constraints = self.targets.clone();
        for &metric in &self.guards {
            constraints.push(Target::no_worse_than(metric, today(metric)));
        }
        constraints
    }

    pub(crate) fn constraints_by(&self, today: &Metrics) -> Vec<Target> {
        self.constraints(|metric| today.or_zero(metric))
    }

    /// Whether one scenario is nearer to the constraints than another, or is as near and better by more than chance and
    /// more than a trifle. Both are measured on the same runs.
    pub(crate) fn clearly_prefers(
        &self,
        one: &Slice,
        other: &Slice,
        constraints: &[Target],
    ) -> bool {
        let [own, others] = [one, other].map(|slice| self.standing(&slice.metrics(), constraints));
        let difference = one.difference(other);
        own.compare_shortfalls(others).is_le()
            && self.gains(&difference, &other.metrics(), constraints)
    }

    /// Whether a change that makes `with` of `without` is worth keeping.
    pub(crate) fn would_miss(&self, with: &Slice, without: &Slice, constraints: &[Target]) -> bool {
        self.gains(&with.difference(without), &without.metrics(), constraints)
    }

    /// Whether a paired difference clearly betters the objective, or some constraint that was missed `before`.
    fn gains(&self, difference: &Metrics, before: &Metrics, constraints: &[Target]) -> bool {
        let mends = |target: &Target| {
            let change = difference[target.metric];
            let is_towards_it = (change.value < Some(0.0)) == target.is_ceiling;
            !target.is_met(before) && change.is_clear() && is_towards_it
        };
        let trifle = match self.by.unit() {
            Unit::Minutes => TRIFLING_MINUTES,
            Unit::Share => TRIFLING_SHARE,
            Unit::Count | Unit::Money | Unit::Price => {
                TRIFLING_SHARE * before.or_zero(self.by).abs()
            }
        };
        let is_better = Verdict::of(self.by, difference[self.by]) == Verdict::Better;
        (is_better && difference.or_zero(self.by).abs() > trifle) || constraints.iter().any(mends)
    }

    /// The objective as something to minimise.
    pub(crate) fn cost(&self, value: Option<f64>) -> f64 {
        match value {
            None => UNDEFINED_COST,
            Some(value) if self.by.less_is_better() => value,
            Some(value) => -value,
        }
    }

    /// There is a shortfall for each of the [`constraints`](Self::constraints).
    pub(super) fn standing_of(&self, shortfalls: &[f64], cost: f64) -> Standing {
        let (of_targets, of_guards) = shortfalls.split_at(self.targets.len().min(shortfalls.len()));
        Standing {
            guard_shortfall: of_guards.iter().sum(),
            target_shortfall: of_targets.iter().sum(),
            cost,
        }
    }

    pub(crate) fn standing(&self, metrics: &Metrics, constraints: &[Target]) -> Standing {
        let shortfalls: Vec<f64> = constraints
            .iter()
            .map(|target| target.shortfall_of(metrics))
            .collect();
        self.standing_of(&shortfalls, self.cost(metrics[self.by].value))
    }

    /// Why no mix could do better than another in this scenario, if that is so.
    pub(crate) fn why_all_tie(&self, scenario: &Scenario) -> Option<Diagnostic> {
        let aim_at =
            |action: &str, metric: Metric| Remedy::new(action, Setting::By).value(metric.name());
        if scenario.expected_parties() == 0.0 {
            Some(Diagnostic::new(
                "nobody arrives in this scenario, so all mixes tie",
            ))
        } else if !has_spend(scenario) && matches!(self.by.unit(), Unit::Money | Unit::Price) {
            let fault = Diagnostic::new("no [[parties]] row has a spend, so all mixes tie");
            Some(fault.remedy(aim_at("count guests instead", Metric::Covers)))
        } else if !scenario.takes_bookings()
            && matches!(self.by, Metric::Declined | Metric::LateShare)
        {
            let fault = Diagnostic::new("nobody books in this scenario, so all mixes tie");
            Some(fault.remedy(aim_at("aim at short waits instead", Metric::WaitMean)))
        } else if !scenario.services().iter().any(can_lose_parties) && !self.by.is_wait() {
            let fault = Diagnostic::new(
                "no party can be lost in this scenario, so all mixes that can seat every size tie",
            );
            let action = "set walk_ins.patience or service.last_seating, or aim at short waits";
            Some(fault.remedy(aim_at(action, Metric::WaitMean)))
        } else {
            None
        }
    }
}

/// Where a target bounds only one way of going without, the other way is guarded.
fn guards(scenario: &Scenario, by: Metric, targets: &[Target]) -> Vec<Metric> {
    let rewards_serving = by == Metric::Covers || matches!(by.unit(), Unit::Money | Unit::Price);
    let bounds = |whom: Allowance| {
        targets
            .iter()
            .any(|target| target.allowance() == Some(whom))
    };
    if rewards_serving || bounds(Allowance::Unserved) {
        return Vec::new();
    }
    match (bounds(Allowance::Lost), bounds(Allowance::Declined)) {
        (true, true) => Vec::new(),
        (true, false) if !scenario.takes_bookings() => Vec::new(),
        (true, false) => vec![Metric::Declined],
        (false, true) => vec![Metric::Lost],
        (false, false) if by.is_wait() => vec![Metric::Covers, Metric::UnservedShare],
        (false, false) => vec![Metric::Covers],
    }
}

fn has_spend(scenario: &Scenario) -> bool {
    let services = scenario.services().iter();
    let mut profiles = services.flat_map(|service| service.demand.profiles.iter().flatten());
    profiles.any(|profile| profile.spend > 0)
}

fn can_lose_parties(service: &Service) -> bool {
    let walk_ins = &service.walk_ins;
    walk_ins.patience.is_some()
        || walk_ins.max_waiting.is_some()
        || service.timing.last_seating.is_some()
        || service.takes_bookings()
}
