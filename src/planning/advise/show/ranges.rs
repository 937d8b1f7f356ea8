//! A gain that was measured over many restaurants, to the two figures that it deserves.

use crate::measure::{Metric, Metrics};
use crate::planning::advise::{Advice, TestedIdea};
use crate::show::words::{amount_among, per_run, spelled};
use crate::stats::Estimate;

pub(super) fn two_figures(value: f64) -> f64 {
    if value == 0.0 {
        return 0.0;
    }
    let unit = 10_f64.powf(value.abs().log10().floor() - 1.0);
    (value / unit).round() * unit
}

fn rounded(range: &Metrics) -> Metrics {
    range.with_each(|metric| {
        let Estimate { value, low, high } = range[metric];
        Estimate {
            value: value.map(two_figures),
            low: low.map(two_figures),
            high: high.map(two_figures),
        }
    })
}

impl TestedIdea {
    /// Its range if it has one, and otherwise its difference in the one model.
    pub(super) fn shown(&self) -> Metrics {
        self.spread
            .as_ref()
            .map_or_else(|| self.difference.clone(), |spread| rounded(&spread.range))
    }
}

impl Advice {
    /// The same for the whole plan.
    pub(super) fn shown_together(&self) -> Metrics {
        self.spread
            .as_ref()
            .map_or_else(|| self.together.clone(), |spread| rounded(&spread.range))
    }

    pub(super) fn interval_name(&self) -> &'static str {
        if self.fit.is_some() {
            "Range"
        } else {
            "95% interval"
        }
    }

    /// Such as `That is about nine more parties a week, who now find no table.`
    pub(super) fn what_it_rests_on(&self, range: &Metrics) -> Option<String> {
        let [parties, covers] =
            [Metric::Seated, Metric::Covers].map(|metric| range.or_zero(metric));
        let period = per_run(range, Metric::Seated);
        match parties {
            0.95.. => Some(format!(
                "That is about {} more {}{period}, who now find no table.",
                spelled(parties.round() as usize),
                if parties < 1.5 { "party" } else { "parties" }
            )),
            _ if covers > 0.0 => Some(format!(
                "That is about {} more guests{period}, in parties that now find no table.",
                amount_among(range, Metric::Covers, Some(covers))
            )),
            _ => None,
        }
    }
}
