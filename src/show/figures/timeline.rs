//! One service on the floor: a row for each table.

use std::collections::BTreeSet;

use crate::engine::{Log, Outcome, Record};
use crate::floor::{Floor, TableIndex};
use crate::scenario::Scenario;
use crate::show::chart::{
    Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PALE, PINK, Panel, Tile,
};
use crate::show::words::counted;
use crate::time::{Millis, Span};

/// Of a longer service, only this much from the first seating is drawn.
const LONGEST: Millis = Millis::minutes(36 * 60);
/// More tables than this do not fit a slide.
const MOST_ROWS: usize = 30;
const TALLEST: u32 = 2400;
/// Half the height of a bar, in rows.
const HALF: f64 = 0.4;
/// How far a bar reaches towards a neighbour that it is joined with, so that the two overlap.
const JOINED_REACH: f64 = 0.52;
/// A wait of fewer minutes rounds to none, and is not written.
const LEAST_WAIT: f64 = 0.5;

pub(super) fn figure(scenario: &Scenario, log: &Log, source: &str) -> Figure {
    let Scenario { floor, service, .. } = scenario;
    let cleared = seated(log).map(|record| record.left + service.reset);
    let end = cleared.max().unwrap_or(service.hours.last_arrival);
    let frame = Frame {
        window: window(log, end),
        tables: shown_tables(floor, log),
    };

    let mut subtitle = format!(
        "{source}. A bar gives the party's size and, in brackets, the minutes that it waited."
    );
    let unused = floor.tables.len() - frame.tables.len();
    if unused > 0 {
        subtitle += &format!(" Not drawn: {}.", counted(unused, "unused table"));
    }
    if frame.window.end < end {
        subtitle += " Only 36 hours are drawn.";
    }
    Figure {
        name: "timeline",
        title: "One service, table by table".to_owned(),
        subtitle,
        panels: vec![panel(scenario, log, &frame)],
    }
}

fn panel(scenario: &Scenario, log: &Log, frame: &Frame) -> Panel {
    let names = frame.tables.iter().rev().map(|&table| {
        let table = scenario.floor.table(table);
        format!("{} ({})", table.id, table.seats)
    });
    let tables = Axis::names("Table (seats)", names);
    let time = Axis::clock("Time", scenario.service.hours, frame.window);
    // A few tables get tall rows, and many get what a label needs.
    let rows = frame.tables.len() as u32;
    let height = (rows * 21).clamp((rows * 70).min(420), TALLEST);

    let marks = Layers::new(scenario, log, frame).into_marks();
    let is_empty = marks.is_empty();
    let panel = Panel::new(height, time, tables, marks);
    if !is_empty {
        panel
    } else if log.records.is_empty() {
        panel.or_note("Nobody came")
    } else {
        panel.or_note("Nobody was seated")
    }
}

fn seated(log: &Log) -> impl Iterator<Item = &Record> {
    let records = log.records.iter();
    records.filter(|record| record.outcome == Outcome::Seated)
}

/// The part that is drawn of a service whose last table is cleared at `end`.
fn window(log: &Log, end: Millis) -> Span {
    let start = match seated(log).map(|record| record.waited.end).min() {
        Some(first_seating) if end > LONGEST => first_seating,
        _ => Millis::ZERO,
    };
    let round_end = end.max(Millis::HOUR).round_up(Millis::minutes(30));
    Span::new(start, round_end.min(start + LONGEST))
}

/// In order. On a large floor, only those with something to draw.
fn shown_tables(floor: &Floor, log: &Log) -> Vec<TableIndex> {
    let mut used: BTreeSet<TableIndex> = log.idles.iter().map(|idle| idle.table).collect();
    for record in &log.records {
        used.extend(floor.members(record.setup));
    }
    for (blocked, _) in floor.blocks() {
        used.extend(floor.members(*blocked));
    }
    if floor.tables.len() > MOST_ROWS && !used.is_empty() {
        used.into_iter().collect()
    } else {
        (0..floor.tables.len() as TableIndex).collect()
    }
}

/// The times and the tables that are drawn.
struct Frame {
    window: Span,
    /// In order, from the top down.
    tables: Vec<TableIndex>,
}

impl Frame {
    /// Counted from the bottom.
    fn row_of(&self, table: TableIndex) -> f64 {
        let from_top = self.tables.partition_point(|other| *other < table);
        (self.tables.len() - 1 - from_top) as f64
    }

    /// The minutes left out after each bar, so that back-to-back parties stay apart.
    fn sliver(&self) -> f64 {
        (self.window.end - self.window.start).as_minutes() / 500.0
    }

    /// Each table has its own bar, which reaches over to a neighbour that it is `joined` with.
    fn bar(&self, table: TableIndex, span: Span, joined: &[TableIndex]) -> Option<Tile> {
        let span = span.common(self.window)?;
        let reach = |neighbour: Option<TableIndex>| match neighbour {
            Some(neighbour) if joined.contains(&neighbour) => JOINED_REACH,
            _ => HALF,
        };
        let left = span.start.as_minutes();
        let right = (span.end.as_minutes() - self.sliver()).max(left);
        let top = self.row_of(table) + reach(table.checked_sub(1));
        let bottom = self.row_of(table) - reach(Some(table + 1));
        Some(Tile::between((left, top), (right, bottom)))
    }

    /// A thin upright that ties together a party's tables, if they are not all neighbours.
    fn tie(&self, tables: &[TableIndex], stay: Span) -> Option<Tile> {
        let &[top, .., bottom] = tables else {
            return None;
        };
        if usize::from(bottom - top) < tables.len() {
            return None;
        }
        let left = stay.common(self.window)?.start.as_minutes();
        let right = left + self.sliver();
        Some(Tile::between(
            (left, self.row_of(top)),
            (right, self.row_of(bottom)),
        ))
    }
}

/// The bars, by what they stand for.
#[derive(Default)]
struct Layers {
    blocks: Vec<Tile>,
    walk_ins: Vec<Tile>,
    booked: Vec<Tile>,
    joined: Vec<Tile>,
    resets: Vec<Tile>,
    holds: Vec<Tile>,
    ties: Vec<Tile>,
}

impl Layers {
    fn new(scenario: &Scenario, log: &Log, frame: &Frame) -> Self {
        let mut layers = Self::default();
        for record in seated(log) {
            layers.add_party(scenario, record, frame);
        }
        for &(blocked, span) in scenario.floor.blocks() {
            let table = scenario.floor.first_member(blocked);
            layers.blocks.extend(frame.bar(table, span, &[]));
        }
        for idle in &log.idles {
            layers.holds.extend(frame.bar(idle.table, idle.span, &[]));
        }
        layers
    }

    fn add_party(&mut self, scenario: &Scenario, record: &Record, frame: &Frame) {
        let tables = scenario.floor.members(record.setup);
        let bars = if tables.len() > 1 {
            &mut self.joined
        } else if record.booked_for.is_some() {
            &mut self.booked
        } else {
            &mut self.walk_ins
        };
        let reset = Span::new(record.left, record.left + scenario.service.reset);
        for (position, &table) in tables.iter().enumerate() {
            let is_middle = position == (tables.len() - 1) / 2;
            match frame.bar(table, record.stay(), tables) {
                Some(bar) if is_middle => bars.push(bar.saying(party_text(record))),
                bar => bars.extend(bar),
            }
            self.resets.extend(frame.bar(table, reset, tables));
        }
        self.ties.extend(frame.tie(tables, record.stay()));
    }

    /// In the order of drawing, without the empty ones.
    fn into_marks(self) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut add = |name, colour, tiles: Vec<Tile>| {
            if !tiles.is_empty() {
                marks.push(Mark::tiles(name, colour, tiles));
            }
        };
        add("Blocked", GREY, self.blocks);
        add("Walk-in", BLUE, self.walk_ins);
        add("Booked", GREEN, self.booked);
        add("Joined", ORANGE, self.joined);
        add("Reset", PALE, self.resets);
        add("Held", PINK, self.holds);
        add("", INK, self.ties);
        marks
    }
}

fn party_text(record: &Record) -> String {
    let size = record.party.size;
    let wait = record.wait().as_minutes();
    if wait >= LEAST_WAIT {
        format!("{size} ({wait:.0}′)")
    } else {
        size.to_string()
    }
}
