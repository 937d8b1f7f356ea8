//! A bound on a metric, such as `wait_p90<=20`.

use std::fmt;

use crate::error::{Error, Result, expected};
use crate::measure::{Metric, Metrics, Unit};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) metric: Metric,
    pub(crate) bound: f64,
    pub(crate) is_ceiling: bool,
    is_strict: bool,
}

impl Target {
    pub(super) fn ceiling(metric: Metric, bound: f64) -> Self {
        Self {
            metric,
            bound,
            is_ceiling: true,
            is_strict: false,
        }
    }

    pub(super) fn parse_all(rules: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        rules
            .iter()
            .map(|rule| Self::parse(rule.as_ref()))
            .collect()
    }

    fn parse(rule: &str) -> Result<Self> {
        let malformed = || {
            Error::new(expected(
                "a target such as \"wait_p90<=20\" or \"lost_share<=5%\", in quotes",
                rule,
            ))
        };
        let (name, rest) = rule.split_at(rule.find(['<', '>']).ok_or_else(malformed)?);
        let (metric, number): (Metric, &str) = (
            name.parse()?,
            rest[1..].strip_prefix('=').unwrap_or(&rest[1..]).trim(),
        );
        let (digits, scale) = number
            .strip_suffix('%')
            .filter(|_| metric.unit() == Unit::Share)
            .map_or((number, 1.0), |digits| (digits, 100.0));
        let bound = digits
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|bound| bound.is_finite())
            .ok_or_else(malformed)?
            / scale;
        if metric.unit() == Unit::Share && bound > 1.0 {
            return Err(Error::new(expected(
                &format!("a share from 0 to 1, or a percentage such as {digits}%"),
                rule,
            )));
        }
        Ok(Self {
            metric,
            bound,
            is_ceiling: rest.starts_with('<'),
            is_strict: !rest[1..].starts_with('='),
        })
    }

    /// How far `value` lies on the wrong side of the bound; negative on the right side.
    pub(super) fn excess(self, value: f64) -> f64 {
        if self.is_ceiling {
            value - self.bound
        } else {
            self.bound - value
        }
    }

    /// Where nobody sits or comes, waits and shares are undefined, and count as 0.
    pub(crate) fn is_met(self, metrics: &Metrics) -> bool {
        let excess = self.excess(metrics[self.metric].value.unwrap_or(0.0));
        excess < 0.0 || (excess == 0.0 && !self.is_strict)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, or_equal) = (
            if self.is_ceiling { "<" } else { ">" },
            if self.is_strict { "" } else { "=" },
        );
        write!(f, "{}{sign}{or_equal}{}", self.metric.name(), self.bound)
    }
}
