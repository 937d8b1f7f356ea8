//! Figures as a manager reads them.

use crate::measure::{Metric, Metrics, Unit};
pub(super) use crate::numerals::{counted, number};
use crate::stats::Estimate;

/// A value in its unit, without the unit's sign: shares are in percent.
fn bare(unit: Unit, value: f64) -> String {
    match unit {
        Unit::Share => number(100.0 * value, 1),
        Unit::Price => number(value, 2),
        Unit::Money => number(value, usize::from(value != 0.0 && value.abs() < 10.0)),
        Unit::Count | Unit::Minutes => number(value, 1),
    }
}

/// A dash stands for what is undefined.
pub(super) fn amount(unit: Unit, value: Option<f64>) -> String {
    let sign = match unit {
        Unit::Share => "%",
        Unit::Minutes => " min",
        Unit::Count | Unit::Money | Unit::Price => "",
    };
    value.map_or("-".to_owned(), |value| bare(unit, value) + sign)
}

pub(super) fn figure(metrics: &Metrics, metric: Metric) -> String {
    amount(metric.unit(), metrics[metric].value)
}

/// A difference with its sign. Shares differ by percentage points.
pub(super) fn change(metric: Metric, value: Option<f64>) -> String {
    let text = amount(metric.unit(), value).replace('%', " pts");
    if value.is_some_and(|value| value > 0.0) {
        format!("+{text}")
    } else {
        text
    }
}

/// Empty where there is no interval.
pub(super) fn interval(unit: Unit, estimate: Estimate) -> String {
    estimate
        .low
        .zip(estimate.high)
        .map_or(String::new(), |(low, high)| {
            format!("{} to {}", bare(unit, low), bare(unit, high))
        })
}

/// The metric as it reads inside a sentence.
pub(super) fn phrase(metric: Metric) -> String {
    match metric {
        Metric::WaitP90 => "90th-percentile wait".to_owned(),
        _ => metric.label().to_lowercase(),
    }
}

/// What a paired difference says.
pub(super) fn verdict(metric: Metric, difference: Estimate) -> &'static str {
    match difference.value {
        Some(value) if difference.is_clear() && (value < 0.0) == metric.less_is_better() => {
            "better"
        }
        Some(_) if difference.is_clear() => "worse",
        _ => "no clear difference",
    }
}

/// The figures that any study leads with. Lost parties always stand beside waits.
pub(super) fn headline(metrics: &Metrics) -> Vec<Metric> {
    let earns = metrics[Metric::Revenue]
        .value
        .is_some_and(|revenue| revenue > 0.0);
    let all = [
        Metric::Covers,
        Metric::Revenue,
        Metric::WaitMean,
        Metric::WaitP90,
        Metric::LostShare,
    ];
    all.into_iter()
        .filter(|metric| earns || *metric != Metric::Revenue)
        .collect()
}

/// `a, b and c`.
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Breaks text into lines of at most `width` characters.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + word.chars().count() < width)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
