//! A bound on a metric, such as `wait_p90<=20`.

use std::fmt;

use super::metric::{Metric, Unit};
use super::metrics::Metrics;
use crate::error::{Diagnostic, Error, Result, Setting};
use crate::scenario::Scenario;

/// A shortfall is relative to at least this, since a bound may be zero.
const SMALLEST_SCALE: f64 = 0.01;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) metric: Metric,
    pub(crate) bound: f64,
    pub(crate) is_ceiling: bool,
    pub(crate) is_strict: bool,
}

/// Which of the guests who go without a target puts a bound on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowance {
    /// All of them.
    Unserved,
    Lost,
    Declined,
}

impl Target {
    pub(crate) fn no_worse_than(metric: Metric, bound: f64) -> Self {
        Self {
            metric,
            bound,
            is_ceiling: metric.less_is_better(),
            is_strict: false,
        }
    }

    /// Why a metric has no figure in a scenario, if it is of a kitchen or servers that the scenario lacks.
    pub(crate) fn why_unmeasured(metric: Metric, scenario: &Scenario) -> Option<Diagnostic> {
        let mut services = scenario.services().iter();
        let section = match metric {
            Metric::KitchenDelayMean | Metric::KitchenDelayP90 | Metric::KitchenUse => services
                .all(|service| service.kitchen.is_none())
                .then_some("kitchen"),
            Metric::ServerUse => services
                .all(|service| service.servers.is_none())
                .then_some("servers"),
            _ => None,
        }?;
        Some(Diagnostic::in_scenario(
            scenario.file(),
            format!(
                "it has no [{section}], so there is no {} to judge by",
                metric.name()
            ),
        ))
    }

    pub(crate) fn parse_all(rules: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        rules
            .iter()
            .map(|rule| Self::parse(rule.as_ref()))
            .collect()
    }

    fn parse(rule: &str) -> Result<Self> {
        let fault = |wanted: &str| Error::expected(Setting::Target, wanted, rule);
        let malformed =
            || fault("a target such as \"wait_p90<=20\" or \"unserved_share<=5%\", in quotes");

        let (name, after_sign) = rule.split_once(['<', '>']).ok_or_else(malformed)?;
        let metric: Metric = name.parse()?;
        let is_share = metric.unit() == Unit::Share;
        let number = after_sign.strip_prefix('=').unwrap_or(after_sign).trim();
        let (digits, scale) = match number.strip_suffix('%') {
            Some(digits) if is_share => (digits, 100.0),
            _ => (number, 1.0),
        };
        let bound = match digits.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => number / scale,
            _ => return Err(malformed()),
        };
        if is_share && bound > 1.0 {
            let wanted = format!("a share from 0 to 1, or a percentage such as {digits}%");
            return Err(fault(&wanted));
        }
        Ok(Self {
            metric,
            bound,
            is_ceiling: rule[name.len()..].starts_with('<'),
            is_strict: !after_sign.starts_with('='),
        })
    }

    /// How far `value` lies on the wrong side of the bound; negative on the right side.
    fn excess(self, value: f64) -> f64 {
        if self.is_ceiling {
            value - self.bound
        } else {
            self.bound - value
        }
    }

    /// By how much `value` misses the target, relative to its bound.
    pub(crate) fn shortfall(self, value: f64) -> f64 {
        self.excess(value).max(0.0) / self.bound.abs().max(SMALLEST_SCALE)
    }

    /// The same of some figures.
    pub(crate) fn shortfall_of(self, metrics: &Metrics) -> f64 {
        self.figure(metrics)
            .map_or(f64::INFINITY, |value| self.shortfall(value))
    }

    /// An undefined wait or share counts as 0, unless that is because everyone was turned away.
    fn figure(self, metrics: &Metrics) -> Option<f64> {
        let serves_nobody = metrics[Metric::UnservedShare].value == Some(1.0);
        metrics[self.metric]
            .value
            .or((!serves_nobody).then_some(0.0))
    }

    fn allows(self, value: f64) -> bool {
        let excess = self.excess(value);
        excess < 0.0 || (excess == 0.0 && !self.is_strict)
    }

    pub(crate) fn is_met(self, metrics: &Metrics) -> bool {
        self.figure(metrics).is_some_and(|value| self.allows(value))
    }

    /// Whether the figure's interval lies on both sides of the bound.
    pub(crate) fn is_close(self, metrics: &Metrics) -> bool {
        let estimate = metrics[self.metric];
        let ends = estimate.low.zip(estimate.high);
        ends.is_some_and(|(low, high)| self.allows(low) != self.allows(high))
    }

    /// Whether it bounds a count or money, so that a week's bound says nothing of one shift's.
    pub(crate) fn is_of_a_sum(self) -> bool {
        matches!(self.metric.unit(), Unit::Count | Unit::Money)
    }

    /// What it says of how many guests may go without, if anything.
    pub(crate) fn allowance(self) -> Option<Allowance> {
        if self.is_ceiling != self.metric.less_is_better() {
            return None;
        }
        match self.metric {
            Metric::Covers | Metric::UnservedShare | Metric::LostRevenue => {
                Some(Allowance::Unserved)
            }
            Metric::Lost | Metric::LostShare => Some(Allowance::Lost),
            Metric::Declined => Some(Allowance::Declined),
            _ => None,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_ceiling { "<" } else { ">" };
        let or_equal = if self.is_strict { "" } else { "=" };
        write!(f, "{}{sign}{or_equal}{}", self.metric.name(), self.bound)
    }
}
