//! Charts in one style. A [`Figure`] says what to show, plotters draws it as SVG, and the PNG is that SVG rasterised
//! with a built-in font.

mod axis;
mod draw;
#[cfg(feature = "charts")]
mod png;

pub(super) use axis::Axis;
use plotters::style::RGBColor;

use crate::error::{Error, Result};

// The Okabe-Ito palette, which stays distinct under every common colour blindness.
pub(super) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(super) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(super) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(super) const RED: RGBColor = RGBColor(213, 94, 0);
pub(super) const GREEN: RGBColor = RGBColor(0, 158, 115);
pub(super) const PINK: RGBColor = RGBColor(204, 121, 167);
pub(super) const INK: RGBColor = RGBColor(28, 28, 28);
pub(super) const GREY: RGBColor = RGBColor(96, 96, 96);
pub(super) const PALE: RGBColor = RGBColor(200, 200, 200);

/// A finished chart.
#[derive(Clone, Debug)]
pub struct Chart {
    name: &'static str,
    svg: String,
}

impl Chart {
    /// A file name without its ending, such as `wait-by-time`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The chart as an SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The chart as a PNG file, 1,800 pixels wide. It needs no fonts on the machine.
    #[cfg(feature = "charts")]
    pub fn png(&self) -> Result<Vec<u8>> {
        png::rasterise(&self.svg).map_err(|error| {
            Error::new(format!(
                "could not make a PNG of the chart {}: {error}",
                self.name
            ))
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    /// For a slide or a desk.
    Wide,
    /// For a phone.
    Narrow,
}

pub(super) type Point = (f64, f64);

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Line(Vec<Point>),
    Dashes(Vec<Point>),
    /// A pale area between a lower and an upper edge.
    Band(Vec<(f64, f64, f64)>),
    /// Opposite corners, and a text that is drawn where it fits.
    Boxes(Vec<([Point; 2], String)>),
    /// The ends of an interval, with a dot for its estimate.
    Interval([Point; 3]),
}

#[derive(Clone, Debug)]
pub(super) struct Mark {
    /// Its entry in the legend; empty for none.
    pub(super) name: String,
    pub(super) colour: RGBColor,
    pub(super) shape: Shape,
}

impl Mark {
    pub(super) fn new(name: &str, colour: RGBColor, shape: Shape) -> Self {
        Self {
            name: name.to_owned(),
            colour,
            shape,
        }
    }

    /// Upright bars, each from its left to its right edge.
    pub(super) fn bars(
        name: &str,
        colour: RGBColor,
        bars: impl IntoIterator<Item = (f64, f64, f64)>,
    ) -> Self {
        Self::new(
            name,
            colour,
            Shape::Boxes(
                bars.into_iter()
                    .map(|(left, right, top)| ([(left, 0.0), (right, top)], String::new()))
                    .collect(),
            ),
        )
    }

    fn points(&self) -> Vec<Point> {
        match &self.shape {
            Shape::Line(points) | Shape::Dashes(points) => points.clone(),
            Shape::Band(edges) => edges
                .iter()
                .flat_map(|&(x, low, high)| [(x, low), (x, high)])
                .collect(),
            Shape::Boxes(boxes) => boxes.iter().flat_map(|(corners, _)| *corners).collect(),
            Shape::Interval(points) => points.to_vec(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Panel {
    x: Axis,
    y: Axis,
    marks: Vec<Mark>,
    /// Of the plotting area, in pixels.
    height: u32,
    /// Written across a panel that has nothing to show.
    if_empty: &'static str,
}

impl Panel {
    /// The axes grow to hold the marks. The `y` axis's label heads the panel.
    pub(super) fn new(height: u32, x: Axis, y: Axis, marks: Vec<Mark>) -> Self {
        let (xs, ys): (Vec<f64>, Vec<f64>) = marks.iter().flat_map(Mark::points).unzip();
        Self {
            x: x.holding(&xs),
            y: y.holding(&ys),
            marks,
            height,
            if_empty: "",
        }
    }

    /// Says `note` if every mark lies at zero.
    pub(super) fn or_note(self, note: &'static str) -> Self {
        let is_empty = self
            .marks
            .iter()
            .flat_map(Mark::points)
            .all(|(_, y)| y == 0.0);
        Self {
            if_empty: if is_empty { note } else { "" },
            ..self
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub(super) name: &'static str,
    pub(super) title: String,
    pub(super) subtitle: String,
    /// From top to bottom.
    pub(super) panels: Vec<Panel>,
}

impl Figure {
    pub(super) fn svg(&self, width: Width) -> Result<String> {
        draw::svg(self, width)
            .map_err(|error| Error::new(format!("could not draw the chart {}: {error}", self.name)))
    }

    pub(super) fn chart(&self) -> Result<Chart> {
        Ok(Chart {
            name: self.name,
            svg: self.svg(Width::Wide)?,
        })
    }
}
