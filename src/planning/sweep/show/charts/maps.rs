//! A sweep of two keys: a map for each figure, with a cell for each point.

use plotters::style::RGBColor;

use super::varied::Varied;
use super::{bounds, shown};
use crate::measure::Metric;
use crate::numerals::number;
use crate::planning::sweep::{Point, Sweep};
use crate::results::charts::bars::colour_of;
use crate::results::charts::{currency, heading, sign, value};
use crate::results::selection::{any_declined, with_also};
use crate::show::chart::{Arrangement, Axis, Figure, INK, Mark, Panel, Shape, Tile};
use crate::show::words::with_currency;

/// How much of its colour the lowest cell has. The highest has all of it.
const PALEST: f64 = 0.08;
/// Maps with more columns than this need the whole width.
const MOST_COLUMNS_IN_PAIRS: usize = 6;
/// Figures in more cells than this would hide the pattern.
const MOST_LABELLED: usize = 250;
const ROW_HEIGHT: u32 = 36;
const TALLEST: u32 = 500;
/// How far a cell reaches from its middle, in columns and rows.
const HALF_WIDTH: f64 = 0.475;
const HALF_HEIGHT: f64 = 0.44;

pub(super) fn figure(sweep: &Sweep, source: &str) -> Figure {
    let grid = Grid::new(sweep);
    let mut subtitle = format!(
        "{source} Rows: {}. Each map is shaded from its own lowest figure to its highest.",
        grid.up.name
    );
    if !sweep.points.iter().any(|point| point.meets_target) {
        subtitle += " No point meets the target.";
    } else if !sweep.targets.is_empty() {
        subtitle += " An outlined cell meets the target.";
    }
    let mut metrics = shown(sweep);
    // One map of waits is enough, unless the other has a target.
    metrics.retain(|&metric| metric != Metric::WaitMean || !bounds(sweep, metric).is_empty());
    let declined = any_declined(sweep.metrics()).then_some(Metric::Declined);
    let metrics = with_also(metrics, declined);
    let arrangement = if grid.across.values.len() <= MOST_COLUMNS_IN_PAIRS {
        Arrangement::InPairs
    } else {
        Arrangement::Stacked
    };
    Figure {
        name: "heat-map",
        title: format!("{} × {}", grid.across.name, grid.up.name),
        subtitle,
        arrangement,
        panels: metrics.into_iter().map(|metric| grid.map(metric)).collect(),
    }
}

struct Cell<'a> {
    point: &'a Point,
    figure: f64,
}

struct Grid<'a> {
    sweep: &'a Sweep,
    across: Varied,
    up: Varied,
}

impl<'a> Grid<'a> {
    fn new(sweep: &'a Sweep) -> Self {
        let mut across = Varied::new(sweep, 0);
        let mut up = Varied::new(sweep, 1);
        // Words have more room beside rows than under columns.
        if up.is_to_scale && !across.is_to_scale {
            std::mem::swap(&mut across, &mut up);
        }
        Self { sweep, across, up }
    }

    fn tile(&self, point: &Point) -> Tile {
        let x = self.across.rank_of(point) as f64;
        let y = self.up.rank_of(point) as f64;
        Tile::between(
            (x - HALF_WIDTH, y - HALF_HEIGHT),
            (x + HALF_WIDTH, y + HALF_HEIGHT),
        )
    }

    fn map(&self, metric: Metric) -> Panel {
        let mut marks = self.cells(metric);
        if !self.sweep.targets.is_empty() {
            let met = self.sweep.points.iter().filter(|point| point.meets_target);
            let outlines = Shape::Outlines(met.map(|point| self.tile(point)).collect());
            marks.push(Mark::new("", INK, outlines));
        }
        let across = &self.across;
        let up = &self.up;
        let x = Axis::names(&across.name, across.texts());
        let y = Axis::names(&heading(&self.sweep.points[0].metrics, metric), up.texts());
        let height = (up.values.len() as u32 * ROW_HEIGHT).min(TALLEST);
        let is_empty = self
            .sweep
            .metrics()
            .all(|metrics| metrics[metric].value.is_none());
        let panel = Panel::new(height, x, y, marks);
        if is_empty {
            panel.saying("Nobody to measure")
        } else {
            panel
        }
    }

    /// The lowest and the highest are named in the legend, which is then the key to the shades.
    fn cells(&self, metric: Metric) -> Vec<Mark> {
        let mut cells = Vec::new();
        for point in &self.sweep.points {
            cells.extend(value(&point.metrics, metric).map(|figure| Cell { point, figure }));
        }
        cells.sort_by(|a, b| a.figure.total_cmp(&b.figure));
        let lowest = cells.first().map_or(0.0, |cell| cell.figure);
        let highest = cells.last().map_or(0.0, |cell| cell.figure);
        let decimals = usize::from(highest.max(-lowest) < 100.0);
        let currency = currency(&self.sweep.points[0].metrics, metric);
        let text = |figure| with_currency(currency, &number(figure, decimals)) + sign(metric);
        // Figures that read the same must not look different.
        let is_level = text(lowest) == text(highest);

        let mut marks = Vec::new();
        for (rank, Cell { point, figure }) in cells.iter().enumerate() {
            let is_named = rank == 0 || (rank + 1 == cells.len() && !is_level);
            let name = if is_named {
                text(*figure)
            } else {
                String::new()
            };
            let depth = if is_level {
                0.0
            } else {
                (figure - lowest) / (highest - lowest)
            };
            let mut tile = self.tile(point);
            if cells.len() <= MOST_LABELLED {
                tile = tile.saying(text(*figure)).saying(number(*figure, 0));
            }
            marks.push(Mark::tiles(&name, shade(colour_of(metric), depth), [tile]));
        }
        marks
    }
}

/// `depth` is from 0 to 1.
fn shade(RGBColor(red, green, blue): RGBColor, depth: f64) -> RGBColor {
    let strength = PALEST + (1.0 - PALEST) * depth;
    let channel = |full: u8| u8::MAX - (f64::from(u8::MAX - full) * strength).round() as u8;
    RGBColor(channel(red), channel(green), channel(blue))
}
