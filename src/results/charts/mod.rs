//! The charts that several studies draw, and how any chart labels a metric.

pub(crate) mod bars;
pub(crate) mod differences;
pub(crate) mod floor_plan;
pub(crate) mod service;
pub(crate) mod timeline;
pub(crate) mod unserved;

use crate::measure::{Metric, Metrics, Unit};
use crate::show::chart::Axis;
use crate::show::words::{is_money, per_run, scaled};
use crate::time::Span;

/// In minutes after opening.
pub(crate) fn middle(span: Span) -> f64 {
    f64::midpoint(span.start.as_minutes(), span.end.as_minutes())
}

pub(crate) fn wait_axis() -> Axis {
    Axis::amount("Wait (minutes)", "")
}

/// Charts show shares in percent.
pub(crate) fn plotted(metric: Metric, value: f64) -> f64 {
    scaled(metric.unit(), value)
}

/// A metric's figure as charts show it.
pub(crate) fn value(metrics: &Metrics, metric: Metric) -> Option<f64> {
    metrics[metric].value.map(|value| plotted(metric, value))
}

/// What heads a metric's panel.
pub(crate) fn heading(metrics: &Metrics, metric: Metric) -> String {
    let label = metric.label();
    match (metric, metric.unit()) {
        (Metric::LateShare, _) => "Booked parties kept over 10 minutes".to_owned(),
        (Metric::LostShare, _) => "Lost, of the parties that came".to_owned(),
        (_, Unit::Minutes) => format!("{label} (minutes)"),
        (_, Unit::Count | Unit::Money) => format!("{label}{}", per_run(metrics, metric)),
        (_, Unit::Share | Unit::Price) => label.to_owned(),
    }
}

/// What follows a metric's numbers on an axis.
pub(crate) fn sign(metric: Metric) -> &'static str {
    if metric.unit() == Unit::Share {
        "%"
    } else {
        ""
    }
}

/// What goes before a metric's numbers on an axis.
pub(crate) fn currency(metrics: &Metrics, metric: Metric) -> Option<&str> {
    metrics.currency().filter(|_| is_money(metric.unit()))
}

/// For figures such as `metrics`.
pub(crate) fn axis_of(metrics: &Metrics, metric: Metric) -> Axis {
    Axis::amount(&heading(metrics, metric), sign(metric)).in_currency(currency(metrics, metric))
}

/// Why there are no waits to draw in any of `results`.
pub(crate) fn no_waits<'a>(results: impl Iterator<Item = &'a Metrics> + Clone) -> &'static str {
    let has_any = |metric| results.clone().any(|metrics| metrics.or_zero(metric) > 0.0);
    if has_any(Metric::WaitedShare) {
        "At most 1 in 10 waited"
    } else if has_any(Metric::Seated) && has_any(Metric::Lost) {
        "No seated party waited"
    } else if has_any(Metric::Seated) {
        "Nobody waited"
    } else if has_any(Metric::UnservedShare) {
        "Nobody was seated"
    } else {
        "Nobody came"
    }
}

/// Why there are no parties not served to draw in any of `results`.
pub(crate) fn no_losses<'a>(mut results: impl Iterator<Item = &'a Metrics>) -> &'static str {
    if results.any(|metrics| metrics.or_zero(Metric::Seated) > 0.0) {
        "Every party was served"
    } else {
        "Nobody came"
    }
}
