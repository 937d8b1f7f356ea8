//! A sweep of one number: a curve for each figure.

use plotters::style::RGBColor;

use super::varied::Varied;
use super::{bounds, shown};
use crate::measure::{Metric, Metrics};
use crate::planning::sweep::Sweep;
use crate::results::charts::bars::colour_of;
use crate::results::charts::unserved::{DECLINED, DECLINED_COLOUR, LOST, LOST_COLOUR, Parts};
use crate::results::charts::{axis_of, no_losses, no_waits, plotted, value, wait_axis};
use crate::show::chart::{Axis, GREY, INK, Mark, Panel, Shape, Spread};

const HEIGHT: u32 = 190;

pub(super) fn panels(sweep: &Sweep, varied: &Varied) -> Vec<Panel> {
    let curves = Curves::new(sweep, varied);
    let mut panels = Vec::new();
    for metric in shown(sweep) {
        match metric {
            Metric::WaitMean => panels.push(curves.waits()),
            // It shares the panel of the mean.
            Metric::WaitP90 => {}
            Metric::UnservedShare => panels.push(curves.unserved()),
            _ => {
                let marks = curves.curve(metric, "", colour_of(metric));
                panels.push(
                    curves
                        .panel(axis_of(curves.stops[0].metrics, metric), marks)
                        .or_note("None"),
                );
            }
        }
    }
    panels
}

/// The figures at one value.
struct Stop<'a> {
    x: f64,
    metrics: &'a Metrics,
}

struct Curves<'a> {
    sweep: &'a Sweep,
    x: Axis,
    /// From left to right; never empty.
    stops: Vec<Stop<'a>>,
}

impl<'a> Curves<'a> {
    fn new(sweep: &'a Sweep, varied: &Varied) -> Self {
        let ranks = varied.ranks();
        let mut stops = Vec::new();
        for point in &sweep.points {
            stops.push(Stop {
                x: varied.values[ranks[point.at[0]]].at,
                metrics: &point.metrics,
            });
        }
        stops.sort_by(|a, b| a.x.total_cmp(&b.x));
        let x = varied.axis();
        Self { sweep, x, stops }
    }

    fn results(&self) -> impl Iterator<Item = &Metrics> + Clone {
        self.stops.iter().map(|stop| stop.metrics)
    }

    fn panel(&self, y: Axis, marks: Vec<Mark>) -> Panel {
        Panel::new(HEIGHT, self.x.clone(), y, marks)
    }

    fn waits(&self) -> Panel {
        let curve = |metric, name| self.curve(metric, name, colour_of(metric));
        let mut marks = curve(Metric::WaitMean, "Mean");
        marks.extend(curve(Metric::WaitP90, "9 in 10 within"));
        self.panel(wait_axis(), marks)
            .or_note(no_waits(self.results()))
    }

    fn unserved(&self) -> Panel {
        let metric = Metric::UnservedShare;
        let declines = |metrics: &Metrics| metrics.or_zero(Metric::Declined) > 0.0;
        let mut marks = Vec::new();
        if self.results().any(declines) {
            let lost = self.line(|metrics| Some(Parts::of(metrics)?.lost));
            let declined = self.line(|metrics| Some(Parts::of(metrics)?.declined));
            marks.extend(self.curve(metric, "All", GREY));
            marks.push(Mark::new(LOST, LOST_COLOUR, lost));
            marks.push(Mark::new(DECLINED, DECLINED_COLOUR, declined));
        } else {
            marks.extend(self.curve(metric, "", LOST_COLOUR));
        }
        self.panel(axis_of(self.stops[0].metrics, metric), marks)
            .or_note(no_losses(self.results()))
    }

    fn line(&self, height: impl Fn(&Metrics) -> Option<f64>) -> Shape {
        let points = self
            .stops
            .iter()
            .filter_map(|stop| Some((stop.x, height(stop.metrics)?)));
        Shape::Line(points.collect())
    }

    fn band(&self, metric: Metric) -> Shape {
        let mut band = Vec::new();
        for stop in &self.stops {
            let estimate = stop.metrics[metric];
            if let (Some(low), Some(high)) = (estimate.low, estimate.high) {
                band.push(Spread {
                    x: stop.x,
                    low: plotted(metric, low),
                    high: plotted(metric, high),
                });
            }
        }
        Shape::Band(band)
    }

    /// A metric's band, its line and its targets.
    fn curve(&self, metric: Metric, name: &str, colour: RGBColor) -> Vec<Mark> {
        let mut marks = vec![
            Mark::new("", colour, self.band(metric)),
            Mark::new(name, colour, self.line(|metrics| value(metrics, metric))),
        ];
        let left = self.stops[0].x;
        let right = self.stops[self.stops.len() - 1].x;
        // Among several curves, the colour says whose target it is.
        let target_colour = if name.is_empty() { INK } else { colour };
        for y in bounds(self.sweep, metric) {
            let ends = vec![(left, y), (right, y)];
            marks.push(Mark::new("Target", target_colour, Shape::Dashes(ends)));
        }
        marks
    }
}
