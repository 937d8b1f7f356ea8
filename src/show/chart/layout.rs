//! Where the parts of a figure go. Lengths are in pixels.

use super::text::{length, lines, shortened};
use super::{Arrangement, Axis, Figure, Mark, Panel, Width};

/// The height of a line of labels.
pub(super) const LINE: u32 = 26;
/// The width of a typical character of a label.
pub(super) const CHARACTER: u32 = 10;
const BOLD_CHARACTER: u32 = 12;
/// The height of the ticks' labels under a panel.
pub(super) const TICKS: u32 = 32;
/// Between panels that stand side by side.
pub(super) const GUTTER: u32 = 48;
const ROW_GAP: u32 = 8;
/// Room for half of the last label of an `x` axis.
const RIGHT_MARGIN: u32 = 28;
/// What a legend entry takes beside its name: a swatch, and a gap before the next.
const LEGEND_EXTRA: u32 = 40;
const MOST_TICKS_ACROSS: u32 = 40;
/// A name that would have to be shorter than this is left out instead.
const SHORTEST_NAME: u32 = 6;

/// The measures of a whole figure.
pub(super) struct FigureLayout {
    pub(super) width: u32,
    pub(super) margin: u32,
    pub(super) title_size: u32,
    /// Wrapped into lines, as is the subtitle.
    pub(super) title: Vec<String>,
    pub(super) subtitle: Vec<String>,
    /// How many panels stand side by side.
    pub(super) columns: usize,
    /// With its labels.
    pub(super) panel_width: u32,
    /// The room on each side of the plotting areas. All panels have the same, so that they line up.
    pub(super) left: u32,
    pub(super) right: u32,
}

impl FigureLayout {
    pub(super) fn new(figure: &Figure, width: Width) -> Self {
        let (pixels, margin, title_size) = match width {
            Width::Wide => (1200, 32, 34),
            Width::Narrow => (500, 4, 27),
        };
        let inner = pixels - 2 * margin;
        // A bold character is a little over half as wide as it is tall, and prose is narrower than labels.
        let title_characters = inner * 18 / (title_size * 10);
        let subtitle_characters = inner * 11 / (CHARACTER * 10);

        let labels = figure.panels.iter().map(|panel| panel.y.longest_label());
        let wanted_left = labels.max().unwrap_or(0) as u32 * (CHARACTER + 1) + 14;
        let has_room_for_pairs = width == Width::Wide && wanted_left <= inner / 5;
        let (columns, panel_width) = match figure.arrangement {
            Arrangement::InPairs if has_room_for_pairs => (2, (inner - GUTTER) / 2),
            Arrangement::InPairs | Arrangement::Stacked => (1, inner),
        };
        let row_figures = figure.panels.iter().flat_map(|panel| &panel.row_figures);
        let longest_figure = row_figures.map(|text| length(text)).max().unwrap_or(0);
        Self {
            width: pixels,
            margin,
            title_size,
            title: lines(&figure.title, title_characters),
            subtitle: lines(&figure.subtitle, subtitle_characters),
            columns,
            panel_width,
            left: wanted_left.min(panel_width * 9 / 20),
            right: (longest_figure * CHARACTER + 14).clamp(RIGHT_MARGIN, panel_width / 4),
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
        let rows = panels.chunks(self.columns);
        let body: u32 = rows.map(|row| self.above(row) + self.body(row)).sum();
        self.heading() + body + self.margin / 2
    }

    /// The height of the labels and legends of panels that stand side by side.
    pub(super) fn above(&self, row: &[Panel]) -> u32 {
        let lines = row.iter().map(|panel| match self.legend(panel).last() {
            Some(entry) => entry.line + 1,
            None => self.label(panel).len() as u32,
        });
        LINE * lines.max().unwrap_or(1) + 24
    }

    /// The height of their plotting areas and `x` axes.
    pub(super) fn body(&self, row: &[Panel]) -> u32 {
        let heights = row
            .iter()
            .map(|panel| panel.height + TICKS + LINE * self.x_label(panel).len() as u32);
        heights.max().unwrap_or(0) + ROW_GAP
    }

    pub(super) fn plot_width(&self) -> u32 {
        self.panel_width - self.left - self.right
    }

    /// What heads a panel.
    pub(super) fn label(&self, panel: &Panel) -> Vec<String> {
        lines(
            &panel.y.label,
            self.panel_width * 11 / (BOLD_CHARACTER * 10),
        )
    }

    pub(super) fn x_label(&self, panel: &Panel) -> Vec<String> {
        lines(&panel.x.label, self.plot_width() * 11 / (CHARACTER * 10))
    }

    /// The marks that have a name and something to show: after the panel's label if all fit there, or else under it.
    pub(super) fn legend<'a>(&self, panel: &'a Panel) -> Vec<LegendEntry<'a>> {
        let most = (self.panel_width - LEGEND_EXTRA) / CHARACTER;
        let mut entries = Vec::new();
        for mark in &panel.marks {
            if !mark.name.is_empty() && !mark.points().is_empty() {
                entries.push(LegendEntry {
                    mark,
                    name: shortened(&mark.name, most),
                    x: 0,
                    line: 0,
                });
            }
        }
        let mut x = length(&panel.y.label) * (BOLD_CHARACTER - 1) + 30;
        let mut line = 0;
        if x + entries.iter().map(LegendEntry::width).sum::<u32>() > self.panel_width {
            x = 0;
            line = self.label(panel).len() as u32;
        }
        for entry in &mut entries {
            if x + entry.width() > self.panel_width {
                x = 0;
                line += 1;
            }
            entry.x = x;
            entry.line = line;
            x += entry.width();
        }
        entries
    }

    /// The pixels to a unit at which all of a map fits.
    fn scale(&self, map: &Panel) -> f64 {
        let across = f64::from(self.plot_width()) / map.x.length();
        across.min(f64::from(map.height) / map.y.length())
    }

    /// A panel's `x` axis with as many ticks as fit.
    pub(super) fn across(&self, panel: &Panel) -> Axis {
        let width = self.plot_width();
        if panel.is_map {
            return panel.x.with_length(f64::from(width) / self.scale(panel));
        }
        let column = width / panel.x.names_count().max(1) as u32;
        let fitting = (column / CHARACTER).saturating_sub(1);
        let axis = panel.x.with_names_within(fitting.max(SHORTEST_NAME));
        let gap = if axis.has_round_ticks() { 36 } else { 10 };
        let tick_width = axis.longest_label() as u32 * CHARACTER + gap;
        axis.with_room((width / tick_width).min(MOST_TICKS_ACROSS) as usize)
    }

    /// A panel's `y` axis with as many ticks as fit.
    pub(super) fn upright(&self, panel: &Panel) -> Axis {
        if panel.is_map {
            return panel
                .y
                .with_length(f64::from(panel.height) / self.scale(panel));
        }
        let axis = panel.y.with_names_within((self.left - 14) / CHARACTER);
        let tick_height = if axis.is_named() { 18 } else { 28 };
        axis.with_room((panel.height / tick_height) as usize)
    }
}

pub(super) struct LegendEntry<'a> {
    pub(super) mark: &'a Mark,
    pub(super) name: String,
    pub(super) x: u32,
    /// From 0.
    pub(super) line: u32,
}

impl LegendEntry<'_> {
    fn width(&self) -> u32 {
        length(&self.name) * (CHARACTER - 1) + LEGEND_EXTRA + 4
    }
}
