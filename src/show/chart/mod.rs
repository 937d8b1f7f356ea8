//! Charts in one style. A [`Figure`] says what to show, plotters draws it as SVG, and the PNG is that SVG rasterised
//! with a built-in font.

mod axis;
mod draw;
mod layout;
mod marks;
#[cfg(feature = "charts")]
mod png;
mod text;

pub(crate) use axis::{Axis, Tick};
pub(crate) use marks::{Mark, Point, Shape, Spread, Tile};

use plotters::style::RGBColor;

use super::signature;
use crate::error::{Error, Result};

// The Okabe-Ito palette, which stays distinct under every common colour blindness.
pub(crate) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(crate) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(crate) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(crate) const RED: RGBColor = RGBColor(213, 94, 0);
pub(crate) const GREEN: RGBColor = RGBColor(0, 158, 115);
pub(crate) const PINK: RGBColor = RGBColor(204, 121, 167);
pub(crate) const INK: RGBColor = RGBColor(28, 28, 28);
pub(crate) const GREY: RGBColor = RGBColor(96, 96, 96);
pub(crate) const PALE: RGBColor = RGBColor(200, 200, 200);
pub(crate) const FAINT: RGBColor = RGBColor(243, 243, 243);

/// One hue from light to dark, so that the order also shows in grey.
pub(crate) const SHADES: [RGBColor; 5] = [
    RGBColor(226, 238, 247),
    RGBColor(181, 213, 236),
    RGBColor(120, 178, 219),
    BLUE,
    RGBColor(0, 62, 105),
];

/// A finished chart.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chart {
    name: String,
    /// For those who cannot see it.
    description: String,
    svg: String,
}

impl Chart {
    /// A file name without its ending, such as `wait-by-time`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same chart of one shift, such as `lunch-wait-by-time`.
    pub(crate) fn of_shift(self, file_name: &str) -> Self {
        Self {
            name: format!("{file_name}-{}", self.name),
            ..self
        }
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
pub(crate) enum Width {
    /// For a slide or a desk.
    Wide,
    /// For a phone.
    Narrow,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    x: Axis,
    y: Axis,
    marks: Vec<Mark>,
    /// Of the plotting area, in pixels.
    height: u32,
    /// Written across a panel that has nothing to show.
    note: Option<&'static str>,
    /// Written to the right of each named row, from the bottom up.
    row_figures: Vec<String>,
    /// Whether it is drawn to one scale both ways, and with no axes.
    is_map: bool,
    /// Whether a report folds it away.
    is_minor: bool,
}

impl Panel {
    /// The axes grow to hold the marks. The `y` axis's label heads the panel.
    pub(crate) fn new(height: u32, x: Axis, y: Axis, marks: Vec<Mark>) -> Self {
        let (xs, ys): (Vec<f64>, Vec<f64>) = marks.iter().flat_map(Mark::points).unzip();
        Self {
            x: x.holding(&xs),
            y: y.holding(&ys),
            marks,
            height,
            note: None,
            row_figures: Vec::new(),
            is_map: false,
            is_minor: false,
        }
    }

    pub(crate) fn map(height: u32, label: &str, marks: Vec<Mark>) -> Self {
        Self {
            is_map: true,
            ..Self::new(height, Axis::unmarked(""), Axis::unmarked(label), marks)
        }
    }

    pub(crate) fn minor_if(self, is_minor: bool) -> Self {
        Self { is_minor, ..self }
    }

    pub(crate) fn with_row_figures(self, row_figures: Vec<String>) -> Self {
        Self {
            row_figures,
            ..self
        }
    }

    /// Says `note` if every mark lies at zero.
    pub(crate) fn or_note(self, note: &'static str) -> Self {
        let mut points = self.marks.iter().flat_map(Mark::points);
        if points.all(|(_, y)| y == 0.0) {
            self.saying(note)
        } else {
            self
        }
    }

    /// Says `note` in place of the marks.
    pub(crate) fn saying(self, note: &'static str) -> Self {
        Self {
            y: self.y.without_numbers(),
            marks: Vec::new(),
            note: Some(note),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Arrangement {
    /// One above the other, for panels that are read against one `x` axis.
    Stacked,
    /// Two by two, where there is room.
    InPairs,
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) arrangement: Arrangement,
    /// In reading order.
    pub(crate) panels: Vec<Panel>,
}

impl Figure {
    /// Whether every panel has only a note.
    pub(crate) fn is_blank(&self) -> bool {
        self.panels.iter().all(|panel| panel.note.is_some())
    }

    /// The figure with only its major panels, and with only its minor ones.
    pub(crate) fn by_weight(&self) -> (Self, Self) {
        let (minor, major) = self
            .panels
            .iter()
            .cloned()
            .partition(|panel| panel.is_minor);
        let with = |panels| Self {
            panels,
            ..self.clone()
        };
        (with(major), with(minor))
    }

    pub(crate) fn svg(&self, width: Width) -> Result<String> {
        draw::svg(self, width)
            .map_err(|error| Error::new(format!("could not draw the chart {}: {error}", self.name)))
    }

    pub(crate) fn chart(&self) -> Result<Chart> {
        Ok(Chart {
            name: self.name.to_owned(),
            description: format!("{}. {}", self.title, self.subtitle),
            svg: signature::signed_svg(&self.svg(Width::Wide)?),
        })
    }
}
