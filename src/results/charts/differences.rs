//! The charts of paired differences, each a dot on its interval.

use plotters::style::RGBColor;

use super::{currency, heading, plotted};
use crate::measure::{Metric, Metrics, Verdict};
use crate::results::selection::{beside, headline_of};
use crate::results::shifts::ShiftFigures;
use crate::show::chart::{
    Arrangement, Axis, BLUE, Figure, GREY, INK, Mark, Panel, Point, RED, Shape,
};
use crate::show::words;
use crate::stats::Estimate;

pub(crate) const KEY: &str = "Lines are 95% intervals: blue is better, red is worse, and grey is no clear difference, \
     or a shorter wait for fewer guests.";
const ROW_HEIGHT: u32 = 30;

pub(crate) struct NamedDifference<'a> {
    pub(crate) name: String,
    pub(crate) difference: &'a Metrics,
}

/// A single service has none.
pub(crate) fn by_shift(by: Metric, shifts: &[ShiftFigures], source: &str) -> Option<Figure> {
    let mut rows = Vec::new();
    for shift in shifts {
        rows.extend(shift.difference.iter().map(|difference| NamedDifference {
            name: shift.name.clone(),
            difference,
        }));
    }
    let mut shown = beside(by);
    shown.insert(0, by);
    (!rows.is_empty()).then(|| Figure {
        name: "differences-by-shift",
        title: "Which shifts gain or lose".to_owned(),
        subtitle: format!("{source} {KEY}"),
        arrangement: Arrangement::InPairs,
        panels: panels_by_name(&shown, &rows),
    })
}

/// The figures that any study leads with, and the declined if there are any.
pub(crate) fn shown_of(results: &[&Metrics]) -> Vec<Metric> {
    let mut shown = headline_of(results.iter().copied());
    let declines = |metrics: &&Metrics| metrics.or_zero(Metric::Declined) > 0.0;
    if results.iter().any(declines) {
        shown.push(Metric::Declined);
    }
    shown
}

pub(crate) fn panels_by_name(shown: &[Metric], rows: &[NamedDifference<'_>]) -> Vec<Panel> {
    shown.iter().map(|&metric| by_name(metric, rows)).collect()
}

/// A row for each name, from the top down.
fn by_name(metric: Metric, rows: &[NamedDifference<'_>]) -> Panel {
    let mut figures = Vec::new();
    let mut marks = vec![zero_line((0.0, -0.5), (0.0, rows.len() as f64 - 0.5))];
    for (position, row) in rows.iter().rev().enumerate() {
        let estimate = row.difference[metric];
        figures.push(words::change(row.difference, metric));
        if let Some(shape) = interval(metric, estimate, |value| (value, position as f64)) {
            marks.push(Mark::new("", colour_of(metric, row.difference), shape));
        }
    }
    let names = rows.iter().rev().map(|row| row.name.clone());
    let terms = rows[0].difference;
    let names = Axis::names(&heading(terms, metric), names);
    let x = Axis::change("").in_currency(currency(terms, metric));
    let height = ROW_HEIGHT * rows.len() as u32 + 14;
    Panel::new(height, x, names, marks).with_row_figures(figures)
}

pub(crate) fn zero_line(from: Point, to: Point) -> Mark {
    Mark::new("", INK, Shape::Dashes(vec![from, to]))
}

/// As [`KEY`] says.
pub(crate) fn colour_of(metric: Metric, difference: &Metrics) -> RGBColor {
    match Verdict::among(metric, difference) {
        Verdict::Better => BLUE,
        Verdict::Worse => RED,
        Verdict::Unclear | Verdict::ShorterForFewer => GREY,
    }
}

/// `place` puts a value on the chart.
pub(crate) fn interval(
    metric: Metric,
    estimate: Estimate,
    place: impl Fn(f64) -> Point,
) -> Option<Shape> {
    let value = estimate.value?;
    let point = |value| place(plotted(metric, value));
    Some(Shape::Interval {
        low: point(estimate.low.unwrap_or(value)),
        estimate: point(value),
        high: point(estimate.high.unwrap_or(value)),
    })
}
