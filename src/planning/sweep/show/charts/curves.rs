//! A sweep of one number: a curve for each figure.

use plotters::style::RGBColor;

use super::varied::Varied;
use super::{bounds, shown};
use crate::measure::{Metric, Metrics};
use crate::planning::sweep::Sweep;
use crate::results::charts::bars::colour_of;
use crate::results::charts::unserved::{
    DECLINED, DECLINED_COLOUR, LOST, LOST_COLOUR, UnservedParts,
};
use crate::results::charts::{axis_of, no_losses, no_waits, plotted, value, wait_axis};
use crate::results::selection::any_declined;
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
                let y = axis_of(curves.values[0].metrics, metric);
                panels.push(curves.panel(y, marks).or_note("None"));
            }
        }
    }
    panels
}

/// The figures at one value.
struct AtValue<'a> {
    x: f64,
    metrics: &'a Metrics,
}

struct Curves<'a> {
    sweep: &'a Sweep,
    x: Axis,
    /// From left to right; never empty.
    values: Vec<AtValue<'a>>,
}

impl<'a> Curves<'a> {
    fn new(sweep: &'a Sweep, varied: &Varied) -> Self {
        let mut values = Vec::new();
        for point in &sweep.points {
            values.push(AtValue {
                x: varied.values[varied.rank_of(point)].at,
                metrics: &point.metrics,
            });
        }
        values.sort_by(|a, b| a.x.total_cmp(&b.x));
        let x = varied.axis();
        Self { sweep, x, values }
    }

    fn results(&self) -> impl Iterator<Item = &Metrics> + Clone {
        self.values.iter().map(|own| own.metrics)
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

        let mut marks = Vec::new();
        if any_declined(self.results()) {
            let lost = self.line(|metrics| Some(UnservedParts::of(metrics)?.lost));
            let declined = self.line(|metrics| Some(UnservedParts::of(metrics)?.declined));
            marks.extend(self.curve(metric, "All", GREY));
            marks.push(Mark::new(LOST, LOST_COLOUR, lost));
            marks.push(Mark::new(DECLINED, DECLINED_COLOUR, declined));
        } else {
            marks.extend(self.curve(metric, "", LOST_COLOUR));
        }
        self.panel(axis_of(self.values[0].metrics, metric), marks)
            .or_note(no_losses(self.results()))
    }

    fn line(&self, height: impl Fn(&Metrics) -> Option<f64>) -> Shape {
        let points = self
            .values
            .iter()
            .filter_map(|own| Some((own.x, height(own.metrics)?)));
        Shape::Line(points.collect())
    }

    fn band(&self, metric: Metric) -> Shape {
        let mut band = Vec::new();
        for own in &self.values {
            let estimate = own.metrics[metric];
            if let (Some(low), Some(high)) = (estimate.low, estimate.high) {
                band.push(Spread {
                    x: own.x,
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
        let left = self.values[0].x;
        let right = self.values[self.values.len() - 1].x;
        // Among several curves, the colour says whose target it is.
        let target_colour = if name.is_empty() { INK } else { colour };
        for y in bounds(self.sweep, metric) {
            let ends = vec![(left, y), (right, y)];
            marks.push(Mark::new("Target", target_colour, Shape::Dashes(ends)));
        }
        marks
    }
}
