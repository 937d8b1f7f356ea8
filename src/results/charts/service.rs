//! The charts of waits and occupancy.

use std::ops::Range;

use plotters::style::RGBColor;

use super::{axis_of, middle, no_losses, no_waits, unserved, value, wait_axis};
use crate::guests::SourceKind;
use crate::measure::{Metric, Metrics, PeriodFigures, SourceFigures, Summary};
use crate::results::NamedMetrics;
use crate::show::chart::{
    Arrangement, Axis, BLUE, Figure, GREEN, Mark, ORANGE, Panel, SKY, Shape, Tile,
};
use crate::show::words::figure;
use crate::stats::grown_to;
use crate::time::{Hours, Millis, Span};

/// The heights of an upper and a lower panel, in pixels.
const TALL: u32 = 250;
const LOW: u32 = 145;
/// The share of its period that a bar leaves empty on each side.
const PERIOD_GAP: f64 = 0.06;
/// How far a group's bars reach from the middle of its column.
const GROUP_REACH: f64 = 0.34;
/// The most bars in the distribution of waits.
const MOST_BARS: f64 = 40.0;

/// `source` names the scenario and its runs.
pub(crate) fn all(summary: &Summary, hours: Hours, source: &str) -> Vec<Figure> {
    let mut figures = vec![by_time(summary, hours, source)];
    figures.extend(of_parties(summary, source));
    figures.push(occupancy(summary, hours, source));
    figures
}

/// Those that do not go by the clock, which a week has too.
pub(crate) fn of_parties(summary: &Summary, source: &str) -> Vec<Figure> {
    let mut figures = vec![distribution(summary, source), by_size(summary, source)];
    if summary.by_source.len() > 1 {
        figures.push(by_source(summary, source));
    }
    figures
}

fn has_any(summary: &Summary, metric: Metric) -> bool {
    summary.metrics[metric].value > Some(0.0)
}

fn why_no_waits(summary: &Summary) -> &'static str {
    no_waits([&summary.metrics].into_iter())
}

fn waits_subtitle(source: &str) -> String {
    format!("{source}. Waits are of seated parties.")
}

fn wait_panel(summary: &Summary, x: Axis, marks: Vec<Mark>) -> Panel {
    Panel::new(TALL, x, wait_axis(), marks).or_note(why_no_waits(summary))
}

fn unserved_panel<'a>(
    summary: &Summary,
    x: Axis,
    bars: impl Iterator<Item = (Range<f64>, &'a Metrics)>,
) -> Panel {
    let y = axis_of(&summary.metrics, Metric::UnservedShare);
    let marks = unserved::stacked(bars, Tile::between);
    Panel::new(LOW, x, y, marks).or_note(no_losses([&summary.metrics].into_iter()))
}

fn time_axis(label: &str, hours: Hours, periods: &[&PeriodFigures]) -> Axis {
    let end = periods.last().map_or(Millis::HOUR, |last| last.span.end);
    Axis::clock(label, hours, Span::new(Millis::ZERO, end))
}

fn period_line(periods: &[&PeriodFigures], metric: Metric, name: &str, colour: RGBColor) -> Mark {
    let points = periods
        .iter()
        .filter_map(|period| Some((middle(period.span), value(&period.metrics, metric)?)));
    Mark::new(name, colour, Shape::Line(points.collect()))
}

/// Where a period's bar stands.
fn period_place(period: &PeriodFigures) -> Range<f64> {
    let start = period.span.start.as_minutes();
    let end = period.span.end.as_minutes();
    let gap = PERIOD_GAP * (end - start);
    start + gap..end - gap
}

pub(crate) fn by_time(summary: &Summary, hours: Hours, source: &str) -> Figure {
    let periods: Vec<_> = summary.by_time.iter().collect();
    let waits = vec![
        period_line(&periods, Metric::WaitP90, "9 in 10 within", ORANGE),
        period_line(&periods, Metric::WaitP50, "Half within", BLUE),
    ];
    let unserved = periods
        .iter()
        .map(|period| (period_place(period), &period.metrics));
    let label = if has_any(summary, Metric::Declined) {
        "Arrival time, or the time that a declined party asked for"
    } else {
        "Arrival time"
    };
    Figure {
        name: "wait-by-time",
        title: "Waits and parties not served, through the service".to_owned(),
        subtitle: waits_subtitle(source),
        arrangement: Arrangement::Stacked,
        panels: vec![
            wait_panel(summary, time_axis("", hours, &periods), waits),
            unserved_panel(summary, time_axis(label, hours, &periods), unserved),
        ],
    }
}

fn distribution(summary: &Summary, source: &str) -> Figure {
    let seated: u64 = summary.by_source.iter().map(|of| of.waits.total()).sum();
    let mut subtitle = format!("{source}.");
    if seated > 0 {
        subtitle += &format!(
            " {} of seated parties waited; the rest sat at once and are not drawn. \
             {} of all parties were not served.",
            figure(&summary.metrics, Metric::WaitedShare),
            figure(&summary.metrics, Metric::UnservedShare)
        );
    }
    let x = Axis::between("Wait (minutes)", 0.0..10.0);
    let y = Axis::amount("Share of seated parties", "%");
    let panel = Panel::new(320, x, y, stacked_waits(summary, seated));
    Figure {
        name: "wait-distribution",
        title: "How long parties wait".to_owned(),
        subtitle,
        arrangement: Arrangement::Stacked,
        panels: vec![panel.or_note(why_no_waits(summary))],
    }
}

/// A layer of bars for each source, each standing on the one before.
fn stacked_waits(summary: &Summary, seated: u64) -> Vec<Mark> {
    let longest_of_each = summary
        .by_source
        .iter()
        .filter_map(|of| of.waits.quantile(100));
    let longest = longest_of_each.fold(0.0, f64::max);
    let width = bar_width(longest);
    let mut tops = vec![0.0; (longest / width) as usize + 2];
    let mut layers = Vec::new();
    for figures in &summary.by_source {
        let bottoms = tops.clone();
        for bin in figures.waits.bins() {
            // A fine bin goes by its end, so that a wait of exactly 30 counts from 30.
            let position = ((bin.start + bin.width - 1e-9) / width) as usize;
            *grown_to(&mut tops, position) += 100.0 * bin.count as f64 / seated as f64;
        }
        let mut bars = Vec::new();
        for (position, (&bottom, &top)) in bottoms.iter().zip(&tops).enumerate() {
            if top > bottom {
                let left = (position as f64 + 0.04) * width;
                let right = (position as f64 + 0.96) * width;
                bars.push(Tile::between((left, bottom), (right, top)));
            }
        }
        layers.push(layer(summary, figures, bars));
    }
    layers
}

fn source_name(source: SourceKind) -> &'static str {
    match source {
        SourceKind::WalkIn => "Walk-in",
        SourceKind::Booked => "Booked",
    }
}

/// A lone source needs no name in the legend.
fn layer(summary: &Summary, figures: &SourceFigures, bars: Vec<Tile>) -> Mark {
    let name = source_name(figures.source);
    let is_booked = figures.source == SourceKind::Booked;
    let colour = if is_booked { GREEN } else { BLUE };
    let is_alone = summary.by_source.len() == 1;
    Mark::tiles(if is_alone { "" } else { name }, colour, bars)
}

/// The least of 1, 2, 5, 10, 20 and so on, in minutes, that needs few enough bars to reach `longest`.
fn bar_width(longest: f64) -> f64 {
    let powers = (0..).map(|power| 10_f64.powi(power));
    let mut widths = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    let width = widths.find(|width| longest / width <= MOST_BARS);
    width.unwrap_or(1.0)
}

fn by_size(summary: &Summary, source: &str) -> Figure {
    let sizes = summary.by_size.iter();
    let groups = Vec::from_iter(sizes.map(|(size, metrics)| (size.to_string(), metrics)));
    Figure {
        name: "wait-by-size",
        title: "Waits and parties not served, by party size".to_owned(),
        subtitle: waits_subtitle(source),
        arrangement: Arrangement::Stacked,
        panels: group_panels(summary, &groups, "Party size (guests)"),
    }
}

fn by_source(summary: &Summary, source: &str) -> Figure {
    let sources = summary.by_source.iter();
    let groups = sources.map(|own| (source_name(own.source).to_owned(), &own.metrics));
    Figure {
        name: "wait-by-source",
        title: "Walk-ins beside booked parties".to_owned(),
        subtitle: waits_subtitle(source),
        arrangement: Arrangement::Stacked,
        panels: group_panels(summary, &Vec::from_iter(groups), ""),
    }
}

/// A column for each group of parties.
fn group_panels(summary: &Summary, groups: &[NamedMetrics<'_>], label: &str) -> Vec<Panel> {
    let names = |label| Axis::names(label, groups.iter().map(|(name, _)| name.clone()));
    let means = group_bars(groups, Metric::WaitMean, -GROUP_REACH, 0.0);
    let long_waits = group_bars(groups, Metric::WaitP90, 0.0, GROUP_REACH);
    let place = |column: usize| column as f64 - GROUP_REACH..column as f64 + GROUP_REACH;
    let columns = groups.iter().enumerate();
    let unserved = columns.map(|(column, &(_, metrics))| (place(column), metrics));
    let waits = vec![
        Mark::tiles("Mean", BLUE, means),
        Mark::tiles("9 in 10 within", ORANGE, long_waits),
    ];
    vec![
        wait_panel(summary, names(""), waits),
        unserved_panel(summary, names(label), unserved),
    ]
}

/// `left` and `right` are from the middle of each group's column.
fn group_bars(groups: &[NamedMetrics<'_>], metric: Metric, left: f64, right: f64) -> Vec<Tile> {
    let mut bars = Vec::new();
    for (column, (_, metrics)) in groups.iter().enumerate() {
        if let Some(top) = value(metrics, metric) {
            bars.push(Tile::bar(column as f64 + left, column as f64 + right, top));
        }
    }
    bars
}

pub(crate) fn occupancy(summary: &Summary, hours: Hours, source: &str) -> Figure {
    let periods: Vec<_> = summary.by_time.iter().chain(&summary.emptying).collect();
    let mut lines = vec![
        period_line(&periods, Metric::TableOccupancy, "Tables", BLUE),
        period_line(&periods, Metric::SeatOccupancy, "Seats", SKY),
    ];
    if has_any(summary, Metric::HeldShare) {
        let held = period_line(&periods, Metric::HeldShare, "Tables held empty", ORANGE);
        lines.push(held);
    }
    let bars = periods.iter().map(|period| {
        let place = period_place(period);
        Tile::bar(place.start, place.end, period.waiting)
    });
    let bars = vec![Mark::tiles("", ORANGE, bars)];
    let time = |label| time_axis(label, hours, &periods);
    let in_use = Axis::amount("In use", "%");
    let waiting = Axis::amount("Parties waiting (mean)", "");
    Figure {
        name: "occupancy",
        title: "Occupancy and waitlist through the service".to_owned(),
        subtitle: format!("{source}."),
        arrangement: Arrangement::Stacked,
        panels: vec![
            Panel::new(TALL, time(""), in_use, lines).or_note("No table was in use"),
            Panel::new(LOW, time("Time"), waiting, bars).or_note("Nobody waited"),
        ],
    }
}
