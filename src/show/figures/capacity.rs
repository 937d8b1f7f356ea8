//! The charts of `sweep`: a curve for one key, and a map for two.

use plotters::style::RGBColor;

use super::{axis_of, plotted, wait_axis};
use crate::measure::{Metric, Unit};
use crate::show::chart::{
    Axis, BLUE, Figure, GREEN, INK, Mark, ORANGE, Panel, RED, Shape, Spread, Tile,
};
use crate::show::words::{counted, number};
use crate::study::Sweep;

/// Up to this many whole numbers are drawn as names, so that each has its tick.
const MOST_NAMED: usize = 12;
/// Each channel of a map's cell whose value is zero.
const PALEST: f64 = 246.0;

/// A sweep of more than two keys has no chart.
pub(in crate::show) fn sweep(sweep: &Sweep) -> Vec<Figure> {
    let services = counted(sweep.runs, "service");
    let source = format!("{}, {services} at each point.", sweep.scenario.name);
    match sweep.axes.len() {
        1 => vec![capacity_curve(sweep, &source)],
        2 => vec![heat_map(sweep, &source)],
        _ => Vec::new(),
    }
}

fn key_label(key: &str) -> &str {
    match key {
        "demand" => "Demand (times today's)",
        _ => key,
    }
}

/// The first metric with a target that is not `drawn` anyway.
fn other_target(sweep: &Sweep, drawn: &[Metric]) -> Option<Metric> {
    let mut metrics = sweep.targets.iter().map(|target| target.metric);
    metrics.find(|metric| !drawn.contains(metric))
}

fn capacity_curve(sweep: &Sweep, source: &str) -> Figure {
    let varied = &sweep.axes[0];
    let scale = to_scale(&varied.values);
    let x_axis = |label: &str| match &scale {
        Some(numbers) => Axis::between(label, numbers[0]..numbers[0]),
        None => Axis::names(label, varied.values.clone()),
    };
    let positions = || (0..varied.values.len()).map(|at| at as f64).collect();
    let xs: Vec<f64> = scale.clone().unwrap_or_else(positions);

    let mut waits = curve(sweep, &xs, Metric::WaitMean, "Mean", BLUE);
    waits.extend(curve(
        sweep,
        &xs,
        Metric::WaitP90,
        "90th percentile",
        ORANGE,
    ));
    let lost = curve(sweep, &xs, Metric::LostShare, "", RED);
    let drawn = [Metric::WaitMean, Metric::WaitP90, Metric::LostShare];
    let last = other_target(sweep, &drawn).unwrap_or(Metric::Covers);
    let last_curve = curve(sweep, &xs, last, "", GREEN);
    Figure {
        name: "capacity",
        title: "Capacity curve".to_owned(),
        subtitle: format!("{source} Bands are 95% intervals."),
        panels: vec![
            Panel::new(210, x_axis(""), wait_axis(), waits).or_note("Nobody waited"),
            Panel::new(115, x_axis(""), axis_of(Metric::LostShare), lost)
                .or_note("Nobody was lost"),
            Panel::new(
                115,
                x_axis(key_label(&varied.key)),
                axis_of(last),
                last_curve,
            ),
        ],
    }
}

/// The values as numbers, if they are better drawn to scale than as names.
fn to_scale(values: &[String]) -> Option<Vec<f64>> {
    let parsed = values.iter().map(|value| value.parse().ok());
    let numbers: Vec<f64> = parsed.collect::<Option<_>>()?;
    let is_rising = numbers.len() > 1 && numbers.is_sorted();
    let has_fractions = numbers.iter().any(|number| number.fract() != 0.0);
    (is_rising && (has_fractions || numbers.len() > MOST_NAMED)).then_some(numbers)
}

/// A metric's band, its line and its targets. `xs` places each value of the key.
fn curve(sweep: &Sweep, xs: &[f64], metric: Metric, name: &str, colour: RGBColor) -> Vec<Mark> {
    let mut band = Vec::new();
    let mut line = Vec::new();
    for point in &sweep.points {
        let x = xs[point.at[0]];
        let estimate = point.metrics[metric];
        if let (Some(low), Some(high)) = (estimate.low, estimate.high) {
            band.push(Spread {
                x,
                low: plotted(metric, low),
                high: plotted(metric, high),
            });
        }
        if let Some(value) = estimate.value {
            line.push((x, plotted(metric, value)));
        }
    }
    let mut marks = vec![
        Mark::new("", colour, Shape::Band(band)),
        Mark::new(name, colour, Shape::Line(line)),
    ];
    for target in &sweep.targets {
        if target.metric == metric {
            let y = plotted(metric, target.bound);
            let ends = vec![(xs[0], y), (xs[xs.len() - 1], y)];
            marks.push(Mark::new("Target", INK, Shape::Dashes(ends)));
        }
    }
    marks
}

fn heat_map(sweep: &Sweep, source: &str) -> Figure {
    let key = &sweep.axes[1].key;
    let mut subtitle = format!("{source} Each row is a value of {key}. Darker is higher.");
    if !sweep.targets.is_empty() {
        subtitle += " A * misses the target.";
    }
    let first = other_target(sweep, &[Metric::LostShare]).unwrap_or(Metric::WaitP90);
    Figure {
        name: "heat-map",
        title: "Capacity map".to_owned(),
        subtitle,
        panels: vec![map(sweep, first, BLUE), map(sweep, Metric::LostShare, RED)],
    }
}

/// A cell for each point. The highest has the full `colour`.
fn map(sweep: &Sweep, metric: Metric, colour: RGBColor) -> Panel {
    let values = sweep
        .points
        .iter()
        .filter_map(|point| point.metrics[metric].value);
    let highest = values.fold(f64::MIN_POSITIVE, f64::max);
    let decimals = if plotted(metric, highest) < 100.0 {
        1
    } else {
        0
    };
    let mut cells = Vec::new();
    for point in &sweep.points {
        let Some(value) = point.metrics[metric].value else {
            continue;
        };
        let mut text = number(plotted(metric, value), decimals);
        if !point.meets_target {
            text += "*";
        }
        let x = point.at[0] as f64;
        let y = point.at[1] as f64;
        let tile = Tile::between((x - 0.49, y - 0.48), (x + 0.49, y + 0.48));
        cells.push(Mark::tiles(
            "",
            shade(colour, value, highest),
            [tile.saying(text)],
        ));
    }
    let unit = match metric.unit() {
        Unit::Share => " (%)",
        Unit::Minutes => " (minutes)",
        Unit::Count | Unit::Money | Unit::Price => "",
    };
    let across = &sweep.axes[0];
    let up = &sweep.axes[1];
    let x = Axis::names(key_label(&across.key), across.values.clone());
    let y = Axis::names(&format!("{}{unit}", metric.label()), up.values.clone());
    let height = (up.values.len() as u32 * 34).clamp(140, 500);
    Panel::new(height, x, y, cells)
}

fn shade(RGBColor(red, green, blue): RGBColor, value: f64, highest: f64) -> RGBColor {
    let channel = |full: u8| (PALEST - (PALEST - f64::from(full)) * value / highest) as u8;
    RGBColor(channel(red), channel(green), channel(blue))
}
