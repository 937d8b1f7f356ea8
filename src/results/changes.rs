//! Figures and their changes in a manager's words, for headlines and key figures.

use super::selection;
use crate::error::Diagnostic;
use crate::measure::{GrowingQueue, Metric, Metrics, Unit};
use crate::numerals::number;
use crate::scenario::Scenario;
use crate::show::page::KeyFigure;
use crate::show::words::{self, amount_among, change, listed, per_run, phrase};

/// In minutes.
const A_FEW_SECONDS: f64 = 0.1;

/// A metric as the subject of a sentence, with the form of the verb that goes with it.
pub(crate) fn subject_and_verb(metric: Metric, singular: &str, plural: &str) -> String {
    let phrase = phrase(metric);
    match metric.unit() {
        Unit::Count => format!("{phrase} {plural}"),
        Unit::Money | Unit::Price => format!("{phrase} {singular}"),
        Unit::Share | Unit::Minutes => format!("the {phrase} {singular}"),
    }
}

/// Such as `revenue rises by 103 a service`, of a paired difference.
pub(crate) fn moves(metric: Metric, difference: &Metrics) -> String {
    moves_by(metric, difference.or_zero(metric), difference) + &per_run(difference, metric)
}

/// Such as `revenue rises by €103`, in the currency of `metrics`.
pub(crate) fn moves_by(metric: Metric, value: f64, metrics: &Metrics) -> String {
    let direction = if value > 0.0 {
        subject_and_verb(metric, "rises", "rise")
    } else {
        subject_and_verb(metric, "falls", "fall")
    };
    let size = match metric.unit() {
        Unit::Share => format!("{} points", words::bare(Unit::Share, value.abs())),
        Unit::Minutes if value.abs() < A_FEW_SECONDS => "a few seconds".to_owned(),
        _ => amount_among(metrics, metric, Some(value.abs())),
    };
    format!("{direction} by {size}")
}

pub(crate) fn all_moves(metrics: &[Metric], difference: &Metrics) -> String {
    let each: Vec<String> = metrics
        .iter()
        .map(|&metric| moves(metric, difference))
        .collect();
    listed(&each)
}

/// The metrics of a report's tiles. The 90th percentile takes more explaining than a tile has room for.
fn tiles(shown: Vec<Metric>) -> impl Iterator<Item = Metric> {
    let left_out = [Metric::WaitP90, Metric::KitchenDelayP90];
    shown
        .into_iter()
        .filter(move |metric| !left_out.contains(metric))
}

fn tile_label(metrics: &Metrics, metric: Metric) -> String {
    format!("{}{}", metric.label(), per_run(metrics, metric))
}

pub(crate) fn key_figures(metrics: &Metrics) -> Vec<KeyFigure> {
    let figure = |metric| match metrics[metric].value {
        Some(covers) if metric == Metric::Covers => number(covers, 0),
        _ => words::figure(metrics, metric),
    };
    let tile = |metric| KeyFigure::new(tile_label(metrics, metric), figure(metric));
    tiles(selection::headline(metrics)).map(tile).collect()
}

pub(crate) fn key_changes(shown: Vec<Metric>, difference: &Metrics) -> Vec<KeyFigure> {
    let figure = |metric: Metric| match difference[metric].value {
        Some(minutes) if metric.unit() == Unit::Minutes && minutes.abs() < A_FEW_SECONDS => {
            "about the same".to_owned()
        }
        _ => change(difference, metric),
    };
    let tile = |metric| KeyFigure::new(tile_label(difference, metric), figure(metric));
    tiles(shown).map(tile).collect()
}

/// A warning that the waits of some cases mean little. `place` is such as `with 2 times today's demand`.
pub(crate) fn never_settles(place: &str, queues: &[GrowingQueue]) -> Option<Diagnostic> {
    let parties = queues.iter().map(|queue| queue.parties);
    let fewest = parties.min_by(f64::total_cmp)?;
    let waiting = match queues {
        [_] => number(fewest, 0),
        _ => format!("at least {}", number(fewest.floor(), 0)),
    };
    Some(Diagnostic::new(format!(
        "the queue never settles {place}: {waiting} parties are still waiting at the last arrival, \
         so the waits depend on how long the service runs"
    )))
}

/// A warning for a scenario that is saved, if it was made from `today` with some what-if in it.
pub(crate) fn unlike_its_file(today: &Scenario) -> Option<Diagnostic> {
    const WARNING: &str = "the saved scenario also has the settings and demand of this search, which differ from those of its file";
    today
        .differs_from_its_file()
        .then(|| Diagnostic::new(WARNING))
}
