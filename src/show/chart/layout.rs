//! Where the parts of a figure go. Lengths are in pixels.

use super::{Axis, Figure, Mark, Panel, Width};
use crate::error::printable;
use crate::show::words::wrap;

/// The height of a line of labels.
pub(super) const LINE: u32 = 26;
/// The width of a typical character of a label.
pub(super) const CHARACTER: u32 = 10;
pub(super) const RIGHT_MARGIN: u32 = 24;
/// What a legend entry takes beside its name: a swatch, and a gap before the next.
const LEGEND_EXTRA: u32 = 40;
const MOST_TICKS_ACROSS: u32 = 40;

/// The measures of a whole figure.
pub(super) struct Layout {
    pub(super) width: u32,
    pub(super) margin: u32,
    pub(super) title_size: u32,
    /// Wrapped into lines, as is the subtitle.
    pub(super) title: Vec<String>,
    pub(super) subtitle: Vec<String>,
    /// The room for the labels of `y` axes. All panels have the same, so that they line up.
    pub(super) left_of_panels: u32,
}

impl Layout {
    pub(super) fn new(figure: &Figure, width: Width) -> Self {
        let (width, margin, title_size) = match width {
            Width::Wide => (1200, 32, 34),
            Width::Narrow => (500, 4, 27),
        };
        let inner = width - 2 * margin;
        // A bold character is a little over half as wide as it is tall, and prose is narrower than labels.
        let title_characters = inner * 19 / (title_size * 10);
        let subtitle_characters = inner * 11 / (CHARACTER * 10);
        let labels = figure.panels.iter().map(|panel| panel.y.longest_label());
        let longest_label = labels.max().unwrap_or(0) as u32;
        Self {
            width,
            margin,
            title_size,
            title: wrap(&printable(&figure.title), title_characters as usize),
            subtitle: wrap(&printable(&figure.subtitle), subtitle_characters as usize),
            left_of_panels: (longest_label * (CHARACTER + 1) + 14).min(inner / 2),
        }
    }

    pub(super) fn title_line(&self) -> u32 {
        self.title_size + 3
    }

    /// The height of the title and the subtitle.
    pub(super) fn heading(&self) -> u32 {
        let title = self.title.len() as u32 * self.title_line();
        let subtitle = self.subtitle.len() as u32 * LINE;
        self.margin + title + subtitle + 6
    }

    pub(super) fn height(&self, panels: &[Panel]) -> u32 {
        let whole = |panel: &Panel| self.above(panel) + panel.height + below(panel);
        self.heading() + panels.iter().map(whole).sum::<u32>() + self.margin / 2
    }

    /// The height of a panel's label and legend.
    pub(super) fn above(&self, panel: &Panel) -> u32 {
        let last_line = self.legend(panel).last().map_or(0, |entry| entry.line);
        LINE * (last_line + 1) + 22
    }

    /// The marks that have a name and something to show, placed after the panel's label.
    pub(super) fn legend<'a>(&self, panel: &'a Panel) -> Vec<LegendEntry<'a>> {
        let bold_label = text_width(&panel.y.label) * 11 / 10;
        let mut x = bold_label + 30;
        let mut line = 0;
        let mut entries = Vec::new();
        for mark in &panel.marks {
            if mark.name.is_empty() || mark.points().is_empty() {
                continue;
            }
            let length = text_width(&mark.name) + LEGEND_EXTRA;
            if x + length > self.width - 2 * self.margin {
                x = 0;
                line += 1;
            }
            entries.push(LegendEntry { mark, x, line });
            x += length;
        }
        entries
    }
}

pub(super) struct LegendEntry<'a> {
    pub(super) mark: &'a Mark,
    pub(super) x: u32,
    /// From 0.
    pub(super) line: u32,
}

fn text_width(text: &str) -> u32 {
    CHARACTER * text.chars().count() as u32
}

/// The height of a panel's `x` axis.
pub(super) fn below(panel: &Panel) -> u32 {
    if panel.x.label.is_empty() { 32 } else { 60 }
}

/// An `x` axis with as many ticks as fit in `width`.
pub(super) fn fit_across(axis: &Axis, width: u32) -> Axis {
    let gap = if axis.is_named() { 12 } else { 36 };
    let tick_width = axis.longest_label() as u32 * CHARACTER + gap;
    axis.with_room((width / tick_width).min(MOST_TICKS_ACROSS) as usize)
}

/// A `y` axis with as many ticks as fit in `height`.
pub(super) fn fit_upright(axis: &Axis, height: u32) -> Axis {
    let tick_height = if axis.is_named() { 18 } else { 38 };
    axis.with_room((height / tick_height) as usize)
}
