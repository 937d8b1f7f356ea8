//! The charts of `compare`, `sweep`, `optimize` and `fit`.

use plotters::style::RGBColor;

use super::{axis_of, plotted};
use crate::measure::{Metric, Metrics, Unit};
use crate::show::chart::{
    Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PINK, Panel, RED, SKY, Shape,
};
use crate::show::optimization::mix_label;
use crate::show::words::{self, counted, headline, verdict};
use crate::study::{Comparison, Fit, Optimization, Point, Sweep};
use crate::time::{Millis, Span};

const KEY: &str =
    "Lines are 95% intervals: blue is better, red is worse, and grey is no clear difference.";

fn change_label(metric: Metric) -> String {
    let unit = match metric.unit() {
        Unit::Share => "percentage points",
        Unit::Minutes => "minutes",
        Unit::Count | Unit::Money => "a service",
        Unit::Price => "money",
    };
    format!("Change in {} ({unit})", words::phrase(metric))
}

/// A paired difference as a dot on its interval. `place` puts a value on the chart.
fn interval(
    metric: Metric,
    difference: &Metrics,
    colour: Option<RGBColor>,
    place: impl Fn(f64) -> (f64, f64),
) -> Option<Mark> {
    let (estimate, value) = (difference[metric], difference[metric].value?);
    let colour = colour.unwrap_or(match verdict(metric, estimate) {
        "better" => BLUE,
        "worse" => RED,
        _ => GREY,
    });
    let points = [
        estimate.low.unwrap_or(value),
        value,
        estimate.high.unwrap_or(value),
    ]
    .map(|value| place(plotted(metric, value)));
    Some(Mark::new("", colour, Shape::Interval(points)))
}

/// A row for each name, from the top down.
fn differences(metric: Metric, rows: &[(String, &Metrics)], row_height: u32) -> Panel {
    let mut marks = vec![Mark::new(
        "",
        INK,
        Shape::Dashes(vec![(0.0, -0.5), (0.0, rows.len() as f64 - 0.5)]),
    )];
    marks.extend(
        rows.iter()
            .rev()
            .zip(0..)
            .filter_map(|((_, difference), row)| {
                interval(metric, difference, None, |value| (value, f64::from(row)))
            }),
    );
    let names = Axis::names(
        &change_label(metric),
        rows.iter().rev().map(|(name, _)| name.clone()),
    );
    Panel::new(
        row_height * rows.len() as u32 + 14,
        Axis::amount("", ""),
        names,
        marks,
    )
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
        .map(|other| (other.case.name.clone(), &other.difference))
        .collect();
    let sizes: std::collections::BTreeSet<u16> = alternatives
        .iter()
        .flat_map(|other| other.by_size.iter().map(|(size, _)| *size))
        .collect();
    let by_size = |metric: Metric, label: &str| {
        let mut marks = vec![Mark::new(
            "",
            INK,
            Shape::Dashes(vec![(-0.5, 0.0), (sizes.len().max(1) as f64 - 0.5, 0.0)]),
        )];
        for ((other, colour), position) in alternatives
            .iter()
            .zip([BLUE, ORANGE, GREEN, PINK, SKY].into_iter().cycle())
            .zip(0..)
        {
            let (shift, several) = (
                0.6 * ((f64::from(position) + 0.5) / alternatives.len() as f64 - 0.5),
                alternatives.len() > 1,
            );
            let dots = other.by_size.iter().filter_map(|(size, difference)| {
                interval(metric, difference, several.then_some(colour), |value| {
                    (sizes.range(..size).count() as f64 + shift, value)
                })
            });
            marks.extend(dots.enumerate().map(|(dot, mark)| Mark {
                name: if dot == 0 && several {
                    other.case.name.clone()
                } else {
                    String::new()
                },
                ..mark
            }));
        }
        Panel::new(
            180,
            Axis::names(label, sizes.iter().map(u16::to_string)),
            Axis::amount(&change_label(metric), ""),
            marks,
        )
        .or_note("No difference")
    };
    let source = format!(
        "Against {}, over {}.",
        baseline.name,
        counted(*runs, "service")
    );
    vec![
        Figure {
            name: "differences",
            title: "What would change".to_owned(),
            subtitle: format!("{source} {KEY}"),
            panels: headline(&baseline.metrics)
                .into_iter()
                .map(|metric| differences(metric, &rows, 26))
                .collect(),
        },
        Figure {
            name: "differences-by-size",
            title: "Which party sizes gain or lose".to_owned(),
            subtitle: format!("{source} Below zero is better; lines are 95% intervals."),
            panels: vec![
                by_size(Metric::WaitMean, ""),
                by_size(Metric::LostShare, "Party size (guests)"),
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
        .map(|floor| (mix_label(&floor.mix), &floor.difference))
        .collect();
    let metrics = [
        *by,
        if *by == Metric::LostShare {
            Metric::WaitMean
        } else {
            Metric::LostShare
        },
    ];
    vec![Figure {
        name: "finalists",
        title: "The best mixes against today's floor".to_owned(),
        subtitle: format!(
            "{} has {} (tables x seats). Measured on {}. {KEY}",
            current.scenario.name,
            mix_label(&current.mix),
            counted(*final_runs, "fresh service")
        ),
        panels: metrics
            .map(|metric| differences(metric, &rows, 34))
            .to_vec(),
    }]
}

/// A sweep of more than two keys has no chart.
pub(in crate::show) fn sweep(sweep: &Sweep) -> Vec<Figure> {
    let subtitle = format!(
        "{}, {} at each point.",
        sweep.scenario.name,
        counted(sweep.runs, "service")
    );
    match &sweep.axes[..] {
        [_] => vec![capacity_curve(
            sweep,
            subtitle + " Bands are 95% intervals.",
        )],
        [_, _] => vec![heat_map(sweep, subtitle)],
        _ => Vec::new(),
    }
}

fn key_label(key: &str) -> &str {
    if key == "demand" {
        "Demand (times today's)"
    } else {
        key
    }
}

fn capacity_curve(sweep: &Sweep, subtitle: String) -> Figure {
    let axis = &sweep.axes[0];
    let numbers: Option<Vec<f64>> = axis.values.iter().map(|value| value.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| {
        numbers.len() > 1
            && numbers.is_sorted()
            && numbers
                .iter()
                .any(|number: &f64| number.fract() != 0.0 || numbers.len() > 12)
    });
    let x_of = |point: &Point| {
        numbers
            .as_ref()
            .map_or(point.at[0] as f64, |numbers| numbers[point.at[0]])
    };
    let x_axis = |label: &str| {
        numbers.as_ref().map_or_else(
            || Axis::names(label, axis.values.clone()),
            |numbers| Axis::between(label, numbers[0]..numbers[0]),
        )
    };
    let curve = |name: &str, colour, metric: Metric| {
        let estimates = || {
            sweep
                .points
                .iter()
                .map(|point| (x_of(point), point.metrics[metric]))
        };
        let band = estimates().filter_map(|(x, estimate)| {
            Some((
                x,
                plotted(metric, estimate.low?),
                plotted(metric, estimate.high?),
            ))
        });
        let line =
            estimates().filter_map(|(x, estimate)| Some((x, plotted(metric, estimate.value?))));
        let bounds = sweep
            .targets
            .iter()
            .filter(|target| target.metric == metric)
            .map(|target| {
                let ends = [&sweep.points[0], &sweep.points[sweep.points.len() - 1]]
                    .map(|point| (x_of(point), plotted(metric, target.bound)));
                Mark::new("Target", INK, Shape::Dashes(ends.to_vec()))
            });
        [
            Mark::new("", colour, Shape::Band(band.collect())),
            Mark::new(name, colour, Shape::Line(line.collect())),
        ]
        .into_iter()
        .chain(bounds)
        .collect::<Vec<_>>()
    };
    let waits = [
        curve("Mean", BLUE, Metric::WaitMean),
        curve("90th percentile", ORANGE, Metric::WaitP90),
    ]
    .concat();
    let drawn = [Metric::WaitMean, Metric::WaitP90, Metric::LostShare];
    let last = sweep
        .targets
        .iter()
        .map(|target| target.metric)
        .find(|metric| !drawn.contains(metric))
        .unwrap_or(Metric::Covers);
    let panels = vec![
        Panel::new(210, x_axis(""), Axis::amount("Wait (minutes)", ""), waits)
            .or_note("Nobody waited"),
        Panel::new(
            115,
            x_axis(""),
            axis_of(Metric::LostShare),
            curve("", RED, Metric::LostShare),
        )
        .or_note("Nobody was lost"),
        Panel::new(
            115,
            x_axis(key_label(&axis.key)),
            axis_of(last),
            curve("", GREEN, last),
        ),
    ];
    Figure {
        name: "capacity",
        title: "Capacity curve".to_owned(),
        subtitle,
        panels,
    }
}

fn heat_map(sweep: &Sweep, mut subtitle: String) -> Figure {
    let (across, up) = (&sweep.axes[0], &sweep.axes[1]);
    let map = |metric: Metric, RGBColor(red, green, blue)| {
        let value = |point: &Point| point.metrics[metric].value;
        let highest = sweep
            .points
            .iter()
            .filter_map(value)
            .fold(f64::MIN_POSITIVE, f64::max);
        let cell = |point: &Point| {
            let (value, x, y) = (value(point)?, point.at[0] as f64, point.at[1] as f64);
            let shade = |full: u8| (246.0 - (246.0 - f64::from(full)) * value / highest) as u8;
            let text = words::number(
                plotted(metric, value),
                usize::from(plotted(metric, highest) < 100.0),
            ) + if point.meets_target { "" } else { "*" };
            Some(Mark::new(
                "",
                RGBColor(shade(red), shade(green), shade(blue)),
                Shape::Boxes(vec![([(x - 0.49, y - 0.48), (x + 0.49, y + 0.48)], text)]),
            ))
        };
        let unit = match metric.unit() {
            Unit::Share => " (%)",
            Unit::Minutes => " (minutes)",
            Unit::Count | Unit::Money | Unit::Price => "",
        };
        let y = Axis::names(&format!("{}{unit}", metric.label()), up.values.clone());
        Panel::new(
            (up.values.len() as u32 * 34).clamp(140, 500),
            Axis::names(key_label(&across.key), across.values.clone()),
            y,
            sweep.points.iter().filter_map(cell).collect(),
        )
    };
    subtitle += &format!(" Each row is a value of {}. Darker is higher.", up.key);
    subtitle += if sweep.targets.is_empty() {
        ""
    } else {
        " A * misses the target."
    };
    let first = sweep
        .targets
        .iter()
        .map(|target| target.metric)
        .find(|metric| *metric != Metric::LostShare)
        .unwrap_or(Metric::WaitP90);
    Figure {
        name: "heat-map",
        title: "Capacity map".to_owned(),
        subtitle,
        panels: vec![map(first, BLUE), map(Metric::LostShare, RED)],
    }
}

pub(in crate::show) fn fit(fit: &Fit) -> Vec<Figure> {
    let middle = |span: Span| f64::midpoint(span.start.as_minutes(), span.end.as_minutes());
    let (history, model) = fit
        .occupancy()
        .map(|(span, history, model)| ((middle(span), history), (middle(span), model)))
        .unzip();
    let marks = vec![
        Mark::new("History", INK, Shape::Line(history)),
        Mark::new("Model", ORANGE, Shape::Line(model)),
    ];
    let time = Axis::clock(
        "Time",
        fit.scenario().service.hours,
        Span::new(
            Millis::ZERO,
            fit.occupancy()
                .last()
                .map_or(Millis::HOUR, |(span, ..)| span.end),
        ),
    );
    vec![Figure {
        name: "history-and-model",
        title: "History beside the model".to_owned(),
        subtitle: format!(
            "{}: {} of history, {} simulated.",
            fit.scenario().name,
            counted(fit.services, "service"),
            words::number(fit.model.runs as f64, 0)
        ),
        panels: vec![Panel::new(
            420,
            time,
            Axis::amount("Guests at tables (mean)", ""),
            marks,
        )],
    }]
}
