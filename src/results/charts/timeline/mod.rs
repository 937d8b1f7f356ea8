//! One service on the floor: a row for each table, and under them the parties that were not served.

mod tables;
mod unserved;

use crate::engine::{Log, Record};
use crate::numerals::counted;
use crate::scenario::Service;
use crate::show::chart::{Arrangement, Axis, Figure, Tile};
use crate::stand::Outcome;
use crate::time::{Millis, Span};
use tables::TableRows;
use unserved::Lanes;
/// Of a longer service, only this much from the first seating is drawn.
const LONGEST: Millis = Millis::minutes(36 * 60);
const ROW_HEIGHT: u32 = 24;
/// Half the height of a bar, in rows.
const HALF: f64 = 0.42;
/// A wait of fewer minutes rounds to none, and is not written.
const LEAST_WAIT: f64 = 0.5;

/// `booked` is the legend's word for the parties that went through the book.
pub(crate) fn figure(service: &Service, log: &Log, source: &str, booked: &'static str) -> Figure {
    let floor = &service.floor;
    let cleared = seated(log).map(|record| record.left + service.timing.reset);
    let gone = not_served(log).map(|record| record.waited.end + Millis::minutes(10));
    let end = cleared
        .chain(gone)
        .max()
        .unwrap_or(service.hours.last_arrival);
    let window = window(log, end);
    let rows = TableRows::new(service, log, window);
    let lanes = Lanes::new(log, window);

    let mut subtitle =
        format!("{source}. A bar gives the party's size and, if it fits, its wait in minutes.");
    if log.records.is_empty() {
        subtitle += " Nobody came.";
    } else if seated(log).next().is_some() && not_served(log).next().is_none() {
        subtitle += " Every party was served.";
    }
    let left_out = floor.pieces().count() - rows.pieces().count();
    if left_out > 0 {
        subtitle += &format!(" Not drawn: {}.", counted(left_out, "unused table"));
    }
    if window.end < end {
        subtitle += " Only 36 hours are drawn.";
    }
    let time = |label| Axis::clock(label, service.hours, window);
    let panels = if lanes.is_empty() {
        vec![rows.panel(time("Time"), booked)]
    } else {
        vec![rows.panel(time(""), booked), lanes.panel(time("Time"))]
    };
    Figure {
        name: "timeline",
        title: "One service, table by table".to_owned(),
        subtitle,
        arrangement: Arrangement::Stacked,
        panels,
    }
}

fn seated(log: &Log) -> impl Iterator<Item = &Record> {
    let records = log.records.iter();
    records.filter(|record| record.outcome == Outcome::Seated)
}

/// The lost and the declined.
fn not_served(log: &Log) -> impl Iterator<Item = &Record> {
    let records = log.records.iter();
    records.filter(|record| !matches!(record.outcome, Outcome::Seated | Outcome::NoShow))
}

/// The part that is drawn of a service that is over at `end`.
fn window(log: &Log, end: Millis) -> Span {
    let start = match seated(log).map(|record| record.waited.end).min() {
        Some(first_seating) if end > LONGEST => first_seating,
        _ => Millis::ZERO,
    };
    let round_end = end.max(Millis::HOUR).round_up(Millis::minutes(30));
    Span::new(start, round_end.min(start + LONGEST))
}

/// The minutes left out after each bar, so that back-to-back parties stay apart.
fn sliver(window: Span) -> f64 {
    window.length().as_minutes() / 500.0
}

/// The party's size, with its wait where there is room.
fn labelled(mut bar: Tile, record: &Record) -> Tile {
    let size = record.party.size;
    let wait = record.wait().as_minutes();
    if wait >= LEAST_WAIT {
        bar = bar.saying(format!("{size} ({wait:.0}′)"));
    }
    bar.saying(size.to_string())
}
