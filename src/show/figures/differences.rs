//! The charts of `compare` and `optimize`: paired differences, each a dot on its interval.

use std::collections::BTreeSet;

use plotters::style::RGBColor;

use super::plotted;
use crate::measure::{Metric, Metrics, Unit};
use crate::show::chart::{
    Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PINK, Panel, Point, RED, SKY, Shape,
};
use crate::show::optimization::mix_label;
use crate::show::words::{self, counted, headline};
use crate::stats::Estimate;
use crate::study::{Alternative, Comparison, Optimization, Verdict};

const KEY: &str =
    "Lines are 95% intervals: blue is better, red is worse, and grey is no clear difference.";
const ALTERNATIVE_COLOURS: [RGBColor; 5] = [BLUE, ORANGE, GREEN, PINK, SKY];
/// The share of a party size's column over which the alternatives are spread.
const SPREAD: f64 = 0.6;

struct NamedDifference<'a> {
    name: String,
    difference: &'a Metrics,
}

pub(in crate::show) fn comparison(comparison: &Comparison) -> Vec<Figure> {
    let Comparison {
        baseline,
        alternatives,
        runs,
        ..
    } = comparison;
    let rows: Vec<_> = alternatives
        .iter()
        .map(|other| NamedDifference {
            name: other.case.name.clone(),
            difference: &other.difference,
        })
        .collect();
    let services = counted(*runs, "service");
    let source = format!("Against {}, over {services}.", baseline.name);
    vec![
        Figure {
            name: "differences",
            title: "What would change".to_owned(),
            subtitle: format!("{source} {KEY}"),
            panels: headline(&baseline.metrics)
                .into_iter()
                .map(|metric| by_name(metric, &rows, 26))
                .collect(),
        },
        Figure {
            name: "differences-by-size",
            title: "Which party sizes gain or lose".to_owned(),
            subtitle: format!("{source} Below zero is better; lines are 95% intervals."),
            panels: vec![
                by_size(Metric::WaitMean, alternatives, ""),
                by_size(Metric::LostShare, alternatives, "Party size (guests)"),
            ],
        },
    ]
}

pub(in crate::show) fn optimization(optimization: &Optimization) -> Vec<Figure> {
    let Optimization {
        best,
        current,
        by,
        final_runs,
        ..
    } = optimization;
    let rows: Vec<_> = best
        .iter()
        .map(|floor| NamedDifference {
            name: mix_label(&floor.mix),
            difference: &floor.difference,
        })
        .collect();
    let second = match by {
        Metric::LostShare => Metric::WaitMean,
        _ => Metric::LostShare,
    };
    vec![Figure {
        name: "finalists",
        title: "The best mixes against today's floor".to_owned(),
        subtitle: format!(
            "{} has {} (tables x seats). Measured on {}. {KEY}",
            current.scenario.name,
            mix_label(&current.mix),
            counted(*final_runs, "fresh service")
        ),
        panels: vec![by_name(*by, &rows, 34), by_name(second, &rows, 34)],
    }]
}

/// A row for each name, from the top down.
fn by_name(metric: Metric, rows: &[NamedDifference<'_>], row_height: u32) -> Panel {
    let mut marks = vec![zero_line((0.0, -0.5), (0.0, rows.len() as f64 - 0.5))];
    for (position, row) in rows.iter().rev().enumerate() {
        let estimate = row.difference[metric];
        if let Some(shape) = interval(metric, estimate, |value| (value, position as f64)) {
            marks.push(Mark::new("", colour_of(metric, estimate), shape));
        }
    }
    let names = rows.iter().rev().map(|row| row.name.clone());
    let names = Axis::names(&change_label(metric), names);
    let height = row_height * rows.len() as u32 + 14;
    Panel::new(height, Axis::amount("", ""), names, marks)
}

/// A column for each party size. Several alternatives are told apart by colour, which otherwise says better or worse.
fn by_size(metric: Metric, alternatives: &[Alternative], label: &str) -> Panel {
    let sizes: BTreeSet<u16> = alternatives
        .iter()
        .flat_map(|other| other.by_size.keys().copied())
        .collect();
    let right = sizes.len().max(1) as f64 - 0.5;
    let mut marks = vec![zero_line((-0.5, 0.0), (right, 0.0))];
    for (position, other) in alternatives.iter().enumerate() {
        let shift = SPREAD * ((position as f64 + 0.5) / alternatives.len() as f64 - 0.5);
        let own_colour = ALTERNATIVE_COLOURS[position % ALTERNATIVE_COLOURS.len()];
        let mut legend_name = other.case.name.as_str();
        for (size, difference) in &other.by_size {
            let x = sizes.range(..size).count() as f64 + shift;
            let estimate = difference[metric];
            let Some(shape) = interval(metric, estimate, |value| (x, value)) else {
                continue;
            };
            if alternatives.len() == 1 {
                marks.push(Mark::new("", colour_of(metric, estimate), shape));
            } else {
                marks.push(Mark::new(legend_name, own_colour, shape));
                legend_name = "";
            }
        }
    }
    let x = Axis::names(label, sizes.iter().map(u16::to_string));
    let y = Axis::amount(&change_label(metric), "");
    Panel::new(180, x, y, marks).or_note("No difference")
}

fn change_label(metric: Metric) -> String {
    let unit = match metric.unit() {
        Unit::Share => "percentage points",
        Unit::Minutes => "minutes",
        Unit::Count | Unit::Money => "a service",
        Unit::Price => "money",
    };
    format!("Change in {} ({unit})", words::phrase(metric))
}

fn zero_line(from: Point, to: Point) -> Mark {
    Mark::new("", INK, Shape::Dashes(vec![from, to]))
}

/// As [`KEY`] says.
fn colour_of(metric: Metric, difference: Estimate) -> RGBColor {
    match Verdict::of(metric, difference) {
        Verdict::Better => BLUE,
        Verdict::Worse => RED,
        Verdict::Unclear | Verdict::ShorterForFewer => GREY,
    }
}

/// `place` puts a value on the chart.
fn interval(metric: Metric, estimate: Estimate, place: impl Fn(f64) -> Point) -> Option<Shape> {
    let value = estimate.value?;
    let point = |value| place(plotted(metric, value));
    Some(Shape::Interval {
        low: point(estimate.low.unwrap_or(value)),
        estimate: point(value),
        high: point(estimate.high.unwrap_or(value)),
    })
}
