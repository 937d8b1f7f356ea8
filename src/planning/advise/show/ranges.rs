//! A gain that was measured over many restaurants, to the two figures that it deserves.

use crate::measure::{Metric, Metrics, Unit};
use crate::planning::advise::ideas::Idea;
use crate::planning::advise::{Advice, TestedIdea};
use crate::show::words::{per_run, spelled};
use crate::stats::Estimate;

const LARGE_PARTY: f64 = 6.0;

pub(super) fn two_figures(value: f64) -> f64 {
    if value == 0.0 {
        return 0.0;
    }
    let unit = 10_f64.powf(value.abs().log10().floor() - 1.0);
    (value / unit).round() * unit
}

/// A tenth of a minute or of a point is fine enough.
fn rounded(range: &Metrics) -> Metrics {
    range.with_each(|metric| {
        let finest = if metric.unit() == Unit::Share {
            0.001
        } else {
            0.1
        };
        let round = |value: f64| two_figures((value / finest).round() * finest);
        let Estimate { value, low, high } = range[metric];
        Estimate {
            value: value.map(round),
            low: low.map(round),
            high: high.map(round),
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

    /// Such as `It rests on about nine more parties a week, who now find no table.`
    pub(super) fn what_it_rests_on(&self, idea: &Idea, range: &Metrics) -> Option<String> {
        let fate = match idea {
            Idea::Servers { .. } | Idea::Kitchen { .. } => "give up waiting",
            Idea::Tables(_) | Idea::Rules(_) | Idea::Reset(_) => "find no table",
        };
        let [parties, covers] =
            [Metric::Seated, Metric::Covers].map(|metric| range.or_zero(metric));
        let period = per_run(range, Metric::Seated);
        let so_many = |count: f64| spelled(count.round() as usize);
        // More guests in hardly more parties means that larger parties get the tables.
        if parties >= 1.5 && LARGE_PARTY * parties > covers {
            Some(format!(
                "It rests on about {} more parties{period}, who now {fate}.",
                so_many(parties)
            ))
        } else {
            (covers >= 1.5).then(|| {
                format!(
                    "It rests on about {} more guests{period}, in parties that now {fate}.",
                    so_many(covers)
                )
            })
        }
    }
}
