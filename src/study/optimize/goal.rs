//! What makes one mix better than another.

use std::cmp::Ordering;

use super::search::Search;
use crate::error::{Fault, Remedy, Result, Setting};
use crate::measure::{Metric, Metrics};
use crate::scenario::Scenario;
use crate::study::target::Target;

/// The cost of an objective that is undefined: worse than any other, and still safe to average.
const UNDEFINED_COST: f64 = f64::MAX / 2.0;

pub(super) struct Goal {
    pub(super) by: Metric,
    targets: Vec<Target>,
    /// Whether a mix may lose no more parties than today's floor. Otherwise it could cut waits by driving them away.
    pub(super) guards_losses: bool,
}

/// How a mix ranks: by how far it misses the constraints in all, and then by its cost.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) shortfall: f64,
    pub(super) cost: f64,
}

impl Standing {
    /// The better comes first.
    pub(super) fn compare(self, other: Self) -> Ordering {
        let by_shortfall = self.shortfall.total_cmp(&other.shortfall);
        by_shortfall.then(self.cost.total_cmp(&other.cost))
    }
}

impl Goal {
    pub(super) fn new(scenario: &Scenario, search: &Search) -> Result<Self> {
        let by = match search.by {
            Some(metric) => metric,
            None if has_spend(scenario) => Metric::Revenue,
            None => Metric::Covers,
        };
        let targets = Target::parse_all(&search.targets)?;
        let bounds_losses = targets.iter().any(|target| {
            target.is_ceiling && matches!(target.metric, Metric::LostShare | Metric::Lost)
        });
        Ok(Self {
            by,
            targets,
            guards_losses: by.is_wait() && !bounds_losses,
        })
    }

    /// The user's targets, and last the guard on losses if there is one.
    pub(super) fn constraints(&self, lost_today: f64) -> Vec<Target> {
        let mut constraints = self.targets.clone();
        if self.guards_losses {
            constraints.push(Target::ceiling(Metric::LostShare, lost_today));
        }
        constraints
    }

    /// The objective as something to minimise.
    pub(super) fn cost(&self, value: Option<f64>) -> f64 {
        match value {
            None => UNDEFINED_COST,
            Some(value) if self.by.less_is_better() => value,
            Some(value) => -value,
        }
    }

    pub(super) fn standing(&self, metrics: &Metrics, constraints: &[Target]) -> Standing {
        let shortfalls = constraints
            .iter()
            .map(|target| target.shortfall(metrics[target.metric].value.unwrap_or(0.0)));
        Standing {
            shortfall: shortfalls.sum(),
            cost: self.cost(metrics[self.by].value),
        }
    }

    /// Why no mix could do better than another in this scenario, if that is so.
    pub(super) fn why_all_tie(&self, scenario: &Scenario) -> Option<Fault> {
        let aim_at =
            |action: &str, metric: Metric| Remedy::new(action, Setting::By).value(metric.name());
        if scenario.expected_parties() == 0.0 {
            Some(Fault::new(
                "nobody arrives in this scenario, so all mixes tie",
            ))
        } else if !has_spend(scenario) && matches!(self.by, Metric::Revenue | Metric::Revpash) {
            let fault = Fault::new("no [[parties]] row has a spend, so all mixes tie");
            Some(fault.remedy(aim_at("count guests instead", Metric::Covers)))
        } else if !can_lose_parties(scenario) && !self.by.is_wait() {
            let fault = Fault::new(
                "no party can be lost in this scenario, so all mixes that can seat every size tie",
            );
            let action = "set walk_ins.patience or service.last_seating, or aim at short waits";
            Some(fault.remedy(aim_at(action, Metric::WaitMean)))
        } else {
            None
        }
    }
}

fn has_spend(scenario: &Scenario) -> bool {
    let mut profiles = scenario.demand.profiles.iter().flatten();
    profiles.any(|profile| profile.spend > 0)
}

fn can_lose_parties(scenario: &Scenario) -> bool {
    let demand = &scenario.demand;
    let requests = demand
        .requests
        .per_hour
        .total(scenario.service.hours.last_arrival);
    demand.walk_ins.patience.is_some()
        || demand.walk_ins.max_waiting.is_some()
        || scenario.service.last_seating.is_some()
        || requests > 0.0
}
