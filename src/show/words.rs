//! Figures as a manager reads them.

use unicode_width::UnicodeWidthStr;

use crate::measure::{Metric, Metrics, Unit};
pub(super) use crate::numerals::{counted, number};
use crate::stats::Estimate;
use crate::study::{Target, Verdict};

/// A value in its unit, without the unit's sign: shares are in percent.
fn bare(unit: Unit, value: f64) -> String {
    match unit {
        Unit::Share => number(100.0 * value, 1),
        Unit::Price => number(value, 2),
        Unit::Money if value != 0.0 && value.abs() < 10.0 => number(value, 1),
        Unit::Money => number(value, 0),
        Unit::Count | Unit::Minutes => number(value, 1),
    }
}

fn with_sign(unit: Unit, value: Option<f64>, share_sign: &str) -> String {
    let Some(value) = value else {
        return "-".to_owned();
    };
    let sign = match unit {
        Unit::Share => share_sign,
        Unit::Minutes => " min",
        Unit::Count | Unit::Money | Unit::Price => "",
    };
    bare(unit, value) + sign
}

/// A dash stands for what is undefined.
pub(super) fn amount(unit: Unit, value: Option<f64>) -> String {
    with_sign(unit, value, "%")
}

/// Empty for what is undefined.
pub(super) fn whole_minutes(minutes: Option<f64>) -> String {
    match minutes {
        Some(minutes) => format!("{} min", number(minutes, 0)),
        None => String::new(),
    }
}

pub(super) fn figure(metrics: &Metrics, metric: Metric) -> String {
    amount(metric.unit(), metrics[metric].value)
}

/// A difference with its sign. Shares differ by percentage points.
pub(super) fn change(metric: Metric, value: Option<f64>) -> String {
    let text = with_sign(metric.unit(), value, " pts");
    if value.is_some_and(|value| value > 0.0) {
        format!("+{text}")
    } else {
        text
    }
}

/// Empty where there is no interval.
pub(super) fn interval(unit: Unit, estimate: Estimate) -> String {
    match (estimate.low, estimate.high) {
        (Some(low), Some(high)) => format!("{} to {}", bare(unit, low), bare(unit, high)),
        _ => String::new(),
    }
}

/// The metric as it reads inside a sentence.
pub(super) fn phrase(metric: Metric) -> String {
    match metric {
        Metric::WaitP90 => "90th-percentile wait".to_owned(),
        Metric::UnservedShare => "share of parties not served".to_owned(),
        Metric::LateShare => "share of booked parties kept over 10 min".to_owned(),
        _ => metric.label().to_lowercase(),
    }
}

/// What a paired difference says.
pub(super) fn verdict(metric: Metric, difference: Estimate) -> &'static str {
    match Verdict::of(metric, difference) {
        Verdict::Better => "better",
        Verdict::Worse => "worse",
        Verdict::Unclear => "no clear difference",
    }
}

/// Such as `mean wait at most 5.0 min and covers at least 90.0`.
pub(super) fn aims(targets: &[Target]) -> String {
    let mut aims = Vec::new();
    for target in targets {
        let side = if target.is_ceiling { "most" } else { "least" };
        let bound = amount(target.metric.unit(), Some(target.bound));
        aims.push(format!("{} at {side} {bound}", phrase(target.metric)));
    }
    listed(&aims)
}

/// For a table's column about a target.
pub(super) fn met_or_missed(meets_target: bool) -> String {
    if meets_target { "met" } else { "missed" }.to_owned()
}

/// The figures that any study leads with. Those not served always stand beside waits.
pub(super) fn headline(metrics: &Metrics) -> Vec<Metric> {
    headline_of([metrics])
}

/// The same for several results side by side: a figure is shown if any has it.
pub(super) fn headline_of<'a>(results: impl IntoIterator<Item = &'a Metrics>) -> Vec<Metric> {
    let results: Vec<&Metrics> = results.into_iter().collect();
    let mut shown = vec![Metric::Covers];
    if results.iter().any(|metrics| metrics.has_spend()) {
        shown.push(Metric::Revenue);
    }
    shown.extend([Metric::WaitMean, Metric::WaitP90, Metric::UnservedShare]);
    if results.iter().any(|metrics| metrics.has_bookings()) {
        shown.push(Metric::LateShare);
    }
    shown
}

/// With a capital, to begin a sentence.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// `a, b and c`.
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Breaks text into lines of at most `width` columns. A longer word gets a line to itself.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
