//! A sweep of one key whose values are words: a bar for each.

use super::varied::Varied;
use super::{bounds, colour_of, shown};
use crate::measure::{Metric, Metrics};
use crate::show::chart::{Axis, INK, Mark, Panel, Point, Shape, Tile};
use crate::show::figures::unserved::{self, Unserved};
use crate::show::figures::{currency, heading, plotted, sign, value};
use crate::show::words::figure;
use crate::study::Sweep;

const ROW_HEIGHT: u32 = 32;
/// Half the height of a bar and of its interval, in rows.
const HALF_BAR: f64 = 0.34;
const HALF_INTERVAL: f64 = 0.04;

pub(super) fn panels(sweep: &Sweep, varied: &Varied) -> Vec<Panel> {
    let ranks = varied.ranks();
    let mut points: Vec<_> = sweep.points.iter().collect();
    points.sort_by_key(|point| ranks[point.at[0]]);
    let rows: Vec<&Metrics> = points.iter().rev().map(|point| &point.metrics).collect();

    let mut panels = Vec::new();
    for metric in shown(sweep) {
        let mut marks = bars(metric, &rows);
        marks.push(intervals(metric, &rows));
        for x in bounds(sweep, metric) {
            let ends = vec![(x, -0.5), (x, rows.len() as f64 - 0.5)];
            marks.push(Mark::new("Target", INK, Shape::Dashes(ends)));
        }
        let x = Axis::amount("", sign(metric)).in_currency(currency(rows[0], metric));
        let y = Axis::names(&heading(rows[0], metric), varied.texts().rev());
        let figures = rows.iter().map(|metrics| figure(metrics, metric)).collect();
        let height = ROW_HEIGHT * rows.len() as u32;
        panels.push(Panel::new(height, x, y, marks).with_row_figures(figures));
    }
    panels
}

/// A tile from corners that are each a row and an amount.
fn lying(corner: Point, opposite: Point) -> Tile {
    Tile::between((corner.1, corner.0), (opposite.1, opposite.0))
}

/// `rows` are from the bottom up.
fn bars(metric: Metric, rows: &[&Metrics]) -> Vec<Mark> {
    let place = |row: usize| row as f64 - HALF_BAR..row as f64 + HALF_BAR;
    if metric == Metric::UnservedShare {
        let mut bars = Vec::new();
        for (row, metrics) in rows.iter().enumerate() {
            let place = place(row);
            bars.push(Unserved { place, metrics });
        }
        return unserved::stacked(&bars, lying);
    }
    let mut tiles = Vec::new();
    for (row, metrics) in rows.iter().enumerate() {
        if let Some(length) = value(metrics, metric) {
            tiles.push(lying((place(row).start, 0.0), (place(row).end, length)));
        }
    }
    vec![Mark::tiles("", colour_of(metric), tiles)]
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
