//! Which metrics a result shows.

use crate::measure::{Metric, Metrics, Verdict};

/// A kitchen is behind if one order in ten waits this many minutes to be begun.
const LONG_KITCHEN_DELAY: f64 = 5.0;

/// The figures that any study leads with. Those not served always stand beside waits.
pub(crate) fn headline(metrics: &Metrics) -> Vec<Metric> {
    headline_of([metrics])
}

/// The same for several results side by side: a figure is shown if any has it.
pub(crate) fn headline_of<'a>(results: impl IntoIterator<Item = &'a Metrics>) -> Vec<Metric> {
    let results: Vec<&Metrics> = results.into_iter().collect();
    let mut shown = vec![Metric::Covers];
    if results.iter().any(|metrics| metrics.has_spend()) {
        shown.push(Metric::Revenue);
    }
    if results.iter().any(|metrics| metrics.shows_profit()) {
        shown.push(Metric::Profit);
    }
    shown.extend([Metric::WaitMean, Metric::WaitP90, Metric::UnservedShare]);
    if results.iter().any(|metrics| metrics.has_bookings()) {
        shown.push(Metric::LateShare);
    }
    if any_has(&results, Metric::KitchenDelayP90) {
        shown.push(Metric::KitchenDelayP90);
    }
    shown
}

fn any_has(results: &[&Metrics], metric: Metric) -> bool {
    results
        .iter()
        .any(|metrics| metrics[metric].value.is_some())
}

/// How busy the kitchen and the servers are, as far as any result has them. Neither more nor less is better.
pub(crate) fn crew_use<'a>(results: impl IntoIterator<Item = &'a Metrics>) -> Vec<Metric> {
    let results: Vec<&Metrics> = results.into_iter().collect();
    let mut shown = vec![Metric::KitchenUse, Metric::ServerUse];
    shown.retain(|&metric| any_has(&results, metric));
    shown
}

/// The columns of a table with a row for each result. With bookings, declines stand beside the lost, and take the
/// room of the 90th percentile.
pub(crate) fn columns<'a>(
    results: impl IntoIterator<Item = &'a Metrics>,
    asked_for: impl IntoIterator<Item = Metric>,
) -> Vec<Metric> {
    let usual = headline_of(results);
    let has_bookings = usual.contains(&Metric::LateShare);
    let mut columns = Vec::new();
    // Profit and the kitchen take the room of the figures that say least.
    let is_crowded = usual.contains(&Metric::Profit) || usual.contains(&Metric::KitchenDelayP90);
    for &metric in &usual {
        match metric {
            Metric::Revenue if usual.contains(&Metric::Profit) => {}
            Metric::WaitP90 if is_crowded => {}
            Metric::WaitP90 if has_bookings => columns.extend([Metric::Lost, Metric::Declined]),
            _ => columns.push(metric),
        }
    }
    with_also(columns, asked_for)
}

/// Followed by those of `more` that it lacks.
pub(crate) fn with_also(
    mut shown: Vec<Metric>,
    more: impl IntoIterator<Item = Metric>,
) -> Vec<Metric> {
    for metric in more {
        if !shown.contains(&metric) {
            shown.push(metric);
        }
    }
    shown
}

pub(crate) fn any_declined<'a>(mut results: impl Iterator<Item = &'a Metrics>) -> bool {
    results.any(|metrics| metrics.or_zero(Metric::Declined) > 0.0)
}

/// Those of some `metrics` that clearly change.
pub(crate) fn changed(metrics: &[Metric], difference: &Metrics) -> Vec<Metric> {
    let is_clear = |&metric: &Metric| difference[metric].is_clear();
    metrics.iter().copied().filter(is_clear).collect()
}

/// Those of some `metrics` that get clearly worse.
pub(crate) fn worsened(metrics: &[Metric], difference: &Metrics) -> Vec<Metric> {
    let is_worse = |&metric: &Metric| Verdict::of(metric, difference[metric]) == Verdict::Worse;
    metrics.iter().copied().filter(is_worse).collect()
}

/// With bookings, those not served are also shown in their two parts.
pub(crate) fn with_parts(shown: &[Metric]) -> Vec<Metric> {
    let mut rows = Vec::new();
    for &metric in shown {
        if metric == Metric::UnservedShare && shown.contains(&Metric::LateShare) {
            rows.extend([Metric::Lost, Metric::Declined]);
        }
        rows.push(metric);
    }
    rows
}

/// The few figures that tell one shift from another.
pub(crate) fn telling(week: &Metrics) -> Vec<Metric> {
    let mut shown = headline(week);
    shown.retain(|metric| ![Metric::WaitP90, Metric::LateShare].contains(metric));
    if shown.contains(&Metric::Profit) {
        shown.retain(|&metric| metric != Metric::Revenue);
    }
    shown
}

/// What a change is seen in, beside the metric that it is judged `by`.
pub(crate) fn beside(by: Metric) -> Vec<Metric> {
    let mut shown = vec![Metric::Covers, Metric::WaitMean, Metric::UnservedShare];
    shown.retain(|&metric| metric != by);
    shown
}

/// What results are ranked by where the user names nothing: profit if there are costs, else revenue if anyone
/// spends, and otherwise guests.
pub(crate) fn yardstick<'a>(results: impl IntoIterator<Item = &'a Metrics>) -> Metric {
    let results: Vec<&Metrics> = results.into_iter().collect();
    if results.iter().any(|metrics| metrics.shows_profit()) {
        Metric::Profit
    } else if results.iter().any(|metrics| metrics.has_spend()) {
        Metric::Revenue
    } else {
        Metric::Covers
    }
}

impl Metrics {
    /// Where nobody spends, profit is only the wages, and would rank the fewest servers first.
    fn shows_profit(&self) -> bool {
        self.has_costs() && self.has_spend()
    }

    pub(crate) fn kitchen_is_behind(&self) -> bool {
        self.or_zero(Metric::KitchenDelayP90) >= LONG_KITCHEN_DELAY
    }
}
