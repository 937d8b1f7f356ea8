//! Heat maps of the week, by day and hour.

use super::{Bands, figure};
use crate::history::review::Review;
use crate::history::review::figures::hours::HourFigures;
use crate::history::review::figures::week_hour::{WeekHour, clock_hour};
use crate::numerals::number;
use crate::show::chart::{Axis, Figure, Mark, Panel, SHADES, Tile};
use crate::show::words::capitalised;
use crate::time::short_day_name;

const ROW_HEIGHT: u32 = 32;
/// Half a cell's width and height, less the gap between cells.
const HALF_WIDTH: f64 = 0.485;
const HALF_HEIGHT: f64 = 0.47;

/// Without the hours that have only a straggler.
fn shown(review: &Review) -> impl Iterator<Item = &HourFigures> {
    const STRAGGLERS: f64 = 0.03;
    let crowd = |hour: &HourFigures| hour.guests.unwrap_or(hour.arrivals);
    let most = review.figures.hours.iter().map(crowd).fold(0.0, f64::max);
    review
        .figures
        .hours
        .iter()
        .filter(move |hour| hour.is_open || crowd(hour) >= STRAGGLERS * most)
}

/// `None` if no hour has the figure.
fn panel(
    review: &Review,
    label: &str,
    figure: impl Fn(&HourFigures) -> Option<f64>,
) -> Option<Panel> {
    let cells: Vec<(WeekHour, f64)> = shown(review)
        .filter_map(|hour| Some((hour.when, figure(hour)?)))
        .collect();
    let most = cells.iter().map(|&(_, value)| value).reduce(f64::max)?;
    let bands = Bands::up_to(most);
    let hours = || shown(review).map(|hour| hour.when.hour);
    let (first, last) = hours().min().zip(hours().max())?;
    let mut days = Vec::from_iter(shown(review).map(|hour| hour.when.weekday()));
    days.dedup();
    // The first row is drawn at the bottom.
    days.reverse();

    let mut tiles = vec![Vec::new(); SHADES.len()];
    for (when, value) in cells {
        let x = (when.hour - first) as f64;
        let y = days.iter().position(|&day| day == when.weekday())? as f64;
        let tile = Tile::between(
            (x - HALF_WIDTH, y - HALF_HEIGHT),
            (x + HALF_WIDTH, y + HALF_HEIGHT),
        );
        let tile = tile
            .saying(number(value, usize::from(most < 10.0)))
            .saying(number(value, 0));
        tiles[bands.shade_of(value)].push(tile);
    }
    let mut marks = Vec::new();
    for ((name, colour), tiles) in bands.names().iter().zip(SHADES).zip(tiles) {
        marks.push(Mark::tiles(name, colour, tiles));
    }
    let x = Axis::names(
        "",
        (first..=last).map(|hour| format!("{:02}", clock_hour(hour))),
    );
    let y = Axis::names(
        label,
        days.iter().map(|&day| capitalised(short_day_name(day))),
    );
    Some(Panel::new(ROW_HEIGHT * days.len() as u32, x, y, marks))
}

fn subtitle(review: &Review, about: &str) -> String {
    format!(
        "{}. {about} Each column is the hour that begins then.",
        review.title()
    )
}

fn in_percent(share: Option<f64>) -> Option<f64> {
    share.map(|share| 100.0 * share)
}

pub(super) fn revpash(review: &Review) -> Option<Figure> {
    let about = "Tables that were shut are not available, and functions do not count.";
    let panel = panel(review, "Revenue for each available seat and hour", |hour| {
        hour.revpash
    });
    figure(
        "revpash",
        "When the room earns",
        subtitle(review, about),
        panel,
    )
}

pub(super) fn occupancy(review: &Review) -> Option<Figure> {
    let guests = panel(review, "Guests at tables", |hour| hour.guests);
    let panels = [
        guests.or_else(|| panel(review, "Guests who come", |hour| Some(hour.arrivals))),
        panel(review, "Available seats in use (%)", |hour| {
            in_percent(hour.seat_occupancy)
        }),
        panel(review, "Open tables in use (%)", |hour| {
            in_percent(hour.table_occupancy)
        }),
    ];
    let about = "Means of all sections together.";
    figure(
        "occupancy",
        "When the guests are there",
        subtitle(review, about),
        panels.into_iter().flatten(),
    )
}

pub(super) fn full(review: &Review) -> Option<Figure> {
    const WORTH_DRAWING: f64 = 0.1;
    let fullness = review.figures.fullness.as_ref().filter(|fullness| {
        fullness
            .by_hour
            .values()
            .any(|&share| share >= WORTH_DRAWING)
    })?;
    let label = "Services with a full room in that hour (%)";
    let panel = panel(review, label, |hour| {
        in_percent(fullness.by_hour.get(&hour.when).copied())
    });
    let about = "Full means that 9 in 10 open tables were taken or just left.";
    figure(
        "full",
        "When the dining room was full",
        subtitle(review, about),
        panel,
    )
}

pub(super) fn servers(review: &Review) -> Option<Figure> {
    let about = "A server counts from the first order of a service until the last payment.";
    let panel = panel(review, "Servers in the dining room", |hour| hour.servers);
    figure(
        "servers",
        "How many servers worked",
        subtitle(review, about),
        panel,
    )
}
