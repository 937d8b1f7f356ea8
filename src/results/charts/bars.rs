//! A panel with a lying bar for each of some results.

use plotters::style::RGBColor;

use super::{currency, heading, plotted, sign, unserved, value};
use crate::measure::{Metric, Metrics};
use crate::results::NamedMetrics;
use crate::show::chart::{
    Axis, BLUE, GREEN, INK, Mark, ORANGE, Panel, Point, RED, SKY, Shape, Tile,
};
use crate::show::words::figure;

/// Half the height of a bar and of its interval, in rows.
const HALF_BAR: f64 = 0.34;
const HALF_INTERVAL: f64 = 0.04;

/// A row for each of one or more results, from the top down, with a dashed line at each of `targets`.
pub(crate) fn panel(
    metric: Metric,
    results: &[NamedMetrics<'_>],
    row_height: u32,
    targets: &[f64],
) -> Panel {
    let (names, rows): (Vec<String>, Vec<&Metrics>) = results.iter().rev().cloned().unzip();
    let mut marks = bars(metric, &rows);
    marks.push(intervals(metric, &rows));
    for &x in targets {
        let ends = vec![(x, -0.5), (x, rows.len() as f64 - 0.5)];
        marks.push(Mark::new("Target", INK, Shape::Dashes(ends)));
    }
    let x = Axis::amount("", sign(metric)).in_currency(currency(rows[0], metric));
    let y = Axis::names(&heading(rows[0], metric), names);
    let figures = rows.iter().map(|metrics| figure(metrics, metric)).collect();
    Panel::new(row_height * rows.len() as u32, x, y, marks).with_row_figures(figures)
}

pub(crate) fn colour_of(metric: Metric) -> RGBColor {
    match metric {
        Metric::WaitMean => BLUE,
        Metric::KitchenUse | Metric::ServerUse => SKY,
        Metric::KitchenDelayMean | Metric::KitchenDelayP90 => ORANGE,
        _ if metric.is_wait() => ORANGE,
        _ if metric.less_is_better() => RED,
        _ => GREEN,
    }
}

/// A tile from corners that are each a row and an amount.
fn lying(corner: Point, opposite: Point) -> Tile {
    Tile::between((corner.1, corner.0), (opposite.1, opposite.0))
}

/// The bar of a row, which is counted from the bottom.
pub(crate) fn from_zero(row: usize, length: f64) -> Tile {
    let row = row as f64;
    Tile::between((0.0, row - HALF_BAR), (length, row + HALF_BAR))
}

/// `rows` are from the bottom up.
fn bars(metric: Metric, rows: &[&Metrics]) -> Vec<Mark> {
    if metric == Metric::UnservedShare {
        let places = (0_u32..).map(|row| f64::from(row) - HALF_BAR..f64::from(row) + HALF_BAR);
        return unserved::stacked(places.zip(rows.iter().copied()), lying);
    }
    let mut tiles = Vec::new();
    let mut losses = Vec::new();
    for (row, metrics) in rows.iter().enumerate() {
        if let Some(length) = value(metrics, metric) {
            let side = if length < 0.0 {
                &mut losses
            } else {
                &mut tiles
            };
            side.push(from_zero(row, length));
        }
    }
    vec![
        Mark::tiles("", colour_of(metric), tiles),
        Mark::tiles("", RED, losses),
    ]
}

fn intervals(metric: Metric, rows: &[&Metrics]) -> Mark {
    let mut tiles = Vec::new();
    for (row, metrics) in rows.iter().enumerate() {
        if let (Some(low), Some(high)) = (metrics[metric].low, metrics[metric].high) {
            tiles.push(lying(
                (row as f64 - HALF_INTERVAL, plotted(metric, low)),
                (row as f64 + HALF_INTERVAL, plotted(metric, high)),
            ));
        }
    }
    Mark::tiles("", INK, tiles)
}
