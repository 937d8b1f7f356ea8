//! Metrics and their figures as a manager reads them.

use super::{listed, trimmed, with_currency};
use crate::measure::{Metric, Metrics, Target, Unit, Verdict};
use crate::numerals::number;

/// A small figure gets up to this many decimals, so that it does not read as none.
const MOST_DECIMALS: usize = 3;
/// From this amount up, money has no decimals.
const WHOLE_MONEY: f64 = 10.0;

/// A value in its unit, without the unit's sign: shares are in percent.
pub(crate) fn bare(unit: Unit, value: f64) -> String {
    let shown = scaled(unit, value);
    let usual = match unit {
        Unit::Price => 2,
        Unit::Money if value == 0.0 || value.abs() >= WHOLE_MONEY => 0,
        Unit::Money | Unit::Share | Unit::Count | Unit::Minutes => 1,
    };
    let reads_as = |decimals: usize| number(shown, decimals);
    let is_visible = |text: &String| text.contains(|digit| ('1'..='9').contains(&digit));
    let mut candidates = (usual..=MOST_DECIMALS).map(reads_as);
    let text = candidates
        .find(is_visible)
        .unwrap_or_else(|| reads_as(usual));
    // Nor may nearly all read as all.
    if unit == Unit::Share && text == "100.0" && value < 1.0 {
        return "99.9".to_owned();
    }
    text
}

/// A bound as it was given, with all its digits and no more.
fn exact(unit: Unit, value: f64, currency: Option<&str>) -> String {
    const DIGITS: usize = 9;
    let digits = trimmed(scaled(unit, value), DIGITS);
    priced(unit, currency, &digits) + sign(unit, "%")
}

pub(crate) fn is_money(unit: Unit) -> bool {
    matches!(unit, Unit::Money | Unit::Price)
}

/// A number with its currency, if it is money.
fn priced(unit: Unit, currency: Option<&str>, number: &str) -> String {
    with_currency(currency.filter(|_| is_money(unit)), number)
}

/// Where a currency is shown, a small amount has its cents, since `€9.6` is no way to write one.
fn unit_among(metrics: &Metrics, metric: Metric, value: Option<f64>) -> Unit {
    let is_small = value.is_some_and(|value| value != 0.0 && value.abs() < WHOLE_MONEY);
    match metric.unit() {
        Unit::Money if is_small && metrics.currency().is_some() => Unit::Price,
        unit => unit,
    }
}

/// What one run of some figures is: `service` or `week`.
pub(crate) fn run_of(metrics: &Metrics) -> &'static str {
    if metrics.is_of_a_week() {
        "week"
    } else {
        "service"
    }
}

/// What a search counts its effort in: `run` or `week`.
pub(crate) fn effort_unit(metrics: &Metrics) -> &'static str {
    if metrics.is_of_a_week() {
        "week"
    } else {
        "run"
    }
}

/// What follows a figure that is of one run, such as ` a week`.
pub(crate) fn per_run(metrics: &Metrics, metric: Metric) -> String {
    match metric.unit() {
        Unit::Count | Unit::Money => format!(" a {}", run_of(metrics)),
        Unit::Price | Unit::Share | Unit::Minutes => String::new(),
    }
}

fn sign(unit: Unit, share_sign: &'static str) -> &'static str {
    match unit {
        Unit::Share => share_sign,
        Unit::Minutes => " min",
        Unit::Count | Unit::Money | Unit::Price => "",
    }
}

fn with_sign(unit: Unit, value: Option<f64>, share_sign: &'static str) -> String {
    match value {
        Some(value) => bare(unit, value) + sign(unit, share_sign),
        None => "-".to_owned(),
    }
}

/// A dash stands for what is undefined.
pub(crate) fn amount(unit: Unit, value: Option<f64>) -> String {
    with_sign(unit, value, "%")
}

/// A value as it is shown: shares are in percent.
pub(crate) fn scaled(unit: Unit, value: f64) -> f64 {
    if unit == Unit::Share {
        100.0 * value
    } else {
        value
    }
}

pub(crate) fn figure(metrics: &Metrics, metric: Metric) -> String {
    amount_among(metrics, metric, metrics[metric].value)
}

/// Any value of a metric, in the currency of `metrics`.
pub(crate) fn amount_among(metrics: &Metrics, metric: Metric, value: Option<f64>) -> String {
    let unit = unit_among(metrics, metric, value);
    priced(unit, value.and(metrics.currency()), &amount(unit, value))
}

/// A difference with its sign. Shares differ by percentage points.
pub(crate) fn change(difference: &Metrics, metric: Metric) -> String {
    let value = difference[metric].value;
    let unit = unit_among(difference, metric, value);
    let text = priced(
        unit,
        value.and(difference.currency()),
        &with_sign(unit, value, " pts"),
    );
    if value.is_some_and(|value| value > 0.0) {
        format!("+{text}")
    } else {
        text
    }
}

/// Empty where there is no interval.
pub(crate) fn interval(metrics: &Metrics, metric: Metric) -> String {
    let estimate = metrics[metric];
    let end = |value| {
        let unit = unit_among(metrics, metric, Some(value));
        priced(unit, metrics.currency(), &bare(unit, value))
    };
    match (estimate.low, estimate.high) {
        (Some(low), Some(high)) => format!("{} to {}", end(low), end(high)),
        _ => String::new(),
    }
}

/// The metric as it reads inside a sentence.
pub(crate) fn phrase(metric: Metric) -> String {
    match metric {
        Metric::WaitP90 => "90th-percentile wait".to_owned(),
        Metric::KitchenDelayP90 => "90th-percentile kitchen delay".to_owned(),
        Metric::KitchenUse => "share of the time that the kitchen works".to_owned(),
        Metric::ServerUse => "share of the servers' capacity in use".to_owned(),
        Metric::UnservedShare => "share of parties not served".to_owned(),
        Metric::LateShare => "share of booked parties kept waiting over 10 min".to_owned(),
        Metric::WaitedShare => "share of parties that wait".to_owned(),
        Metric::SeatOccupancy | Metric::TableOccupancy | Metric::HeldShare => {
            format!("share of {}", metric.label().to_lowercase())
        }
        _ => metric.label().to_lowercase(),
    }
}

/// What a paired difference says of one metric, in the light of the others.
pub(crate) fn verdict(metric: Metric, difference: &Metrics) -> &'static str {
    match Verdict::among(metric, difference) {
        _ if difference[metric].value.is_none() => "",
        Verdict::Better => "better",
        Verdict::Worse => "worse",
        Verdict::Unclear => "no clear difference",
        Verdict::ShorterForFewer => "but fewer sit",
    }
}

/// Such as `mean wait at most 5 min and covers over 90`.
pub(crate) fn aims(targets: &[Target], currency: Option<&str>) -> String {
    let mut aims = Vec::new();
    for target in targets {
        let side = match (target.is_ceiling, target.is_strict) {
            (true, false) => "at most",
            (true, true) => "under",
            (false, false) => "at least",
            (false, true) => "over",
        };
        let bound = exact(target.metric.unit(), target.bound, currency);
        aims.push(format!("{} {side} {bound}", phrase(target.metric)));
    }
    listed(&aims)
}

/// For under a table of some metrics: what those of its heads mean that could be misread.
pub(crate) fn glossary(shown: &[Metric]) -> String {
    let mut sentences = Vec::new();
    if shown.contains(&Metric::Declined) {
        sentences.push("Parties not served are those lost at the door and the bookings declined.");
    }
    if shown.contains(&Metric::LateShare) {
        sentences.push("A booked party counts as kept waiting if it waits over 10 min or is lost.");
    }
    if shown.contains(&Metric::KitchenDelayP90) {
        sentences.push(
            "The time for 9 in 10 orders is how long they wait until the kitchen starts on them.",
        );
    }
    if shown.contains(&Metric::Profit) {
        sentences.push(
            "Profit is revenue less food, drink and the servers' pay, as far as those are given.",
        );
    }
    sentences.join(" ")
}

/// For a table's column about a target.
pub(crate) fn met_or_missed(meets_target: bool) -> String {
    if meets_target { "met" } else { "missed" }.to_owned()
}
