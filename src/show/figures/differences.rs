//! The charts of paired differences, each a dot on its interval.

use std::collections::BTreeSet;

use plotters::style::RGBColor;

use super::{currency, heading, plotted};
use crate::measure::{Metric, Metrics, Unit};
use crate::show::chart::{
    Arrangement, Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PINK, Panel, Point, RED, SKY,
    Shape,
};
use crate::show::selection::{beside, headline_of};
use crate::show::words::{self, counted, mix_label};
use crate::stats::Estimate;
use crate::study::{Advice, Alternative, Comparison, Optimization, ShiftFigures, Tuned, Verdict};

const KEY: &str = "Lines are 95% intervals: blue is better, red is worse, and grey is no clear difference, \
     or a shorter wait for fewer guests.";
const ALTERNATIVE_COLOURS: [RGBColor; 8] = [BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY, INK];
/// The share of a party size's column over which the alternatives are spread.
const SPREAD: f64 = 0.6;
const ROW_HEIGHT: u32 = 30;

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
    let services = counted(*runs, comparison.run());
    let source = format!("Against {}, over {services}.", baseline.name);
    let mut results = vec![&baseline.metrics];
    results.extend(alternatives.iter().map(|other| &other.case.metrics));
    let mut figures = vec![
        Figure {
            name: "differences",
            title: "What would change".to_owned(),
            subtitle: format!("{source} {KEY}"),
            arrangement: Arrangement::InPairs,
            panels: panels_by_name(&shown_of(&results), &rows),
        },
        Figure {
            name: "differences-by-size",
            title: "Which party sizes gain or lose".to_owned(),
            subtitle: format!("{source} Below zero is better; lines are 95% intervals."),
            arrangement: Arrangement::Stacked,
            panels: vec![
                by_size(Metric::WaitMean, alternatives, ""),
                by_size(Metric::UnservedShare, alternatives, "Party size (guests)"),
            ],
        },
    ];
    // The shifts of several alternatives are left to their tables.
    if let [only] = &alternatives[..] {
        figures.splice(
            1..1,
            by_shift(comparison.yardstick(), &only.case.shifts, &source),
        );
    }
    figures
}

/// There are none if nothing is to change.
pub(in crate::show) fn tuned(tuned: &Tuned) -> Vec<Figure> {
    if tuned.findings.is_empty() {
        return Vec::new();
    }
    let mut outcome = tuned.outcome.clone();
    "today's rules".clone_into(&mut outcome.baseline.name);
    "New rules".clone_into(&mut outcome.alternatives[0].case.name);
    comparison(&outcome)
}

pub(in crate::show) fn advice(advice: &Advice) -> Vec<Figure> {
    let mut rows = Vec::new();
    for trial in advice.trials() {
        rows.push(NamedDifference {
            name: trial.idea.label().to_owned(),
            difference: &trial.difference,
        });
    }
    if advice.steps.len() > 1 {
        let name = "The whole plan".to_owned();
        rows.insert(
            0,
            NamedDifference {
                name,
                difference: advice.together(),
            },
        );
    }
    let mut shown = beside(advice.by);
    shown.insert(0, advice.by);
    Vec::from_iter((!rows.is_empty()).then(|| Figure {
        name: "actions",
        title: "What each change would do".to_owned(),
        subtitle: format!("Each against today. {KEY}"),
        arrangement: Arrangement::InPairs,
        panels: panels_by_name(&shown, &rows),
    }))
}

/// A single service has none.
fn by_shift(by: Metric, shifts: &[ShiftFigures], source: &str) -> Option<Figure> {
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

pub(in crate::show) fn optimization(optimization: &Optimization) -> Vec<Figure> {
    let Optimization {
        best, current, by, ..
    } = optimization;
    let rows: Vec<_> = best
        .iter()
        .map(|floor| NamedDifference {
            name: mix_label(&floor.mix) + if floor.meets_target { "" } else { " *" },
            difference: &floor.difference,
        })
        .collect();
    let mut results = vec![&current.metrics];
    results.extend(best.iter().map(|floor| &floor.metrics));
    let mut shown = vec![*by];
    for metric in shown_of(&results) {
        if metric != *by && metric != Metric::WaitP90 {
            shown.push(metric);
        }
    }
    let footnote = if best.iter().all(|floor| floor.meets_target) {
        ""
    } else {
        " A mix with a * falls short of what is required."
    };
    let mut figures = vec![Figure {
        name: "finalists",
        title: format!("The best mixes against {}", optimization.baseline()),
        subtitle: format!(
            "That is {} (tables x seats). Measured on {}. {KEY}{footnote}",
            mix_label(&current.mix),
            optimization.fresh_runs()
        ),
        arrangement: Arrangement::InPairs,
        panels: panels_by_name(&shown, &rows),
    }];
    if !optimization.today_wins() {
        let source = format!(
            "{} against {}.",
            mix_label(&best[0].mix),
            optimization.baseline()
        );
        figures.extend(by_shift(*by, &best[0].shifts, &source));
    }
    figures
}

/// The figures that any study leads with, and the declined if there are any.
fn shown_of(results: &[&Metrics]) -> Vec<Metric> {
    let mut shown = headline_of(results.iter().copied());
    let declines = |metrics: &&Metrics| metrics.or_zero(Metric::Declined) > 0.0;
    if results.iter().any(declines) {
        shown.push(Metric::Declined);
    }
    shown
}

fn panels_by_name(shown: &[Metric], rows: &[NamedDifference<'_>]) -> Vec<Panel> {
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
                marks.push(Mark::new("", colour_of(metric, difference), shape));
            } else {
                marks.push(Mark::new(legend_name, own_colour, shape));
                legend_name = "";
            }
        }
    }
    let x = Axis::names(label, sizes.iter().map(u16::to_string));
    let y = Axis::change(&change_label(metric));
    let has_only_zero_line = marks.len() == 1;
    let note = if has_only_zero_line {
        "Nothing to compare"
    } else {
        "No difference"
    };
    Panel::new(180, x, y, marks).or_note(note)
}

/// Of a wait or a share.
fn change_label(metric: Metric) -> String {
    let unit = if metric.unit() == Unit::Share {
        "percentage points"
    } else {
        "minutes"
    };
    format!("Change in {} ({unit})", words::phrase(metric))
}

fn zero_line(from: Point, to: Point) -> Mark {
    Mark::new("", INK, Shape::Dashes(vec![from, to]))
}

/// As [`KEY`] says.
fn colour_of(metric: Metric, difference: &Metrics) -> RGBColor {
    match Verdict::among(metric, difference) {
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
