//! The charts of paired differences, each a dot on its interval.

use plotters::style::RGBColor;

use super::{currency, heading, plotted};
use crate::measure::{Metric, Metrics, Verdict};
use crate::results::NamedMetrics;
use crate::results::selection::{any_declined, beside, headline_of, with_also};
use crate::results::shifts::ShiftFigures;
use crate::show::chart::{
    Arrangement, Axis, BLUE, Figure, GREY, INK, Mark, Panel, Point, RED, Shape,
};
use crate::show::words;
use crate::stats::Estimate;

const KEY: &str = "Lines are 95% intervals: blue is better, red is worse, and grey is no clear difference, \
     or a shorter wait for fewer guests.";
const ROW_HEIGHT: u32 = 30;

/// A panel for each metric `shown`, and in it a row for each named difference. There is at least one.
pub(crate) fn figure(
    name: &'static str,
    title: &str,
    source: &str,
    shown: &[Metric],
    rows: &[NamedMetrics<'_>],
) -> Figure {
    Figure {
        name,
        title: title.to_owned(),
        subtitle: format!("{source} {KEY}"),
        arrangement: Arrangement::InPairs,
        panels: shown.iter().map(|&metric| by_name(metric, rows)).collect(),
    }
}

/// A single service has none.
pub(crate) fn by_shift(by: Metric, shifts: &[ShiftFigures], source: &str) -> Option<Figure> {
    let mut rows = Vec::new();
    for shift in shifts {
        rows.extend(shift.difference.iter().map(|own| (shift.name.clone(), own)));
    }
    let title = "Which shifts gain or lose";
    let shown = with_also(vec![by], beside(by));
    (!rows.is_empty()).then(|| figure("differences-by-shift", title, source, &shown, &rows))
}

/// The figures that any study leads with, and the declined if there are any.
pub(crate) fn shown_of(results: &[&Metrics]) -> Vec<Metric> {
    let mut shown = headline_of(results.iter().copied());
    shown.extend(any_declined(results.iter().copied()).then_some(Metric::Declined));
    shown
}

/// A row for each name, from the top down.
fn by_name(metric: Metric, rows: &[NamedMetrics<'_>]) -> Panel {
    let mut figures = Vec::new();
    let mut marks = vec![zero_line((0.0, -0.5), (0.0, rows.len() as f64 - 0.5))];
    for (position, (_, difference)) in rows.iter().rev().enumerate() {
        let estimate = difference[metric];
        figures.push(words::change(difference, metric));
        if let Some(shape) = interval(metric, estimate, |value| (value, position as f64)) {
            marks.push(Mark::new("", colour_of(metric, difference), shape));
        }
    }
    let names = rows.iter().rev().map(|(name, _)| name.clone());
    let (_, terms) = rows[0];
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
