//! The upper panel of the timeline: what each table was used for.

use std::collections::BTreeSet;

use super::{HALF, ROW_HEIGHT, labelled, seated, sliver};
use crate::engine::{Log, Record};
use crate::floor::{Floor, TableIndex};
use crate::scenario::Scenario;
use crate::show::chart::{
    Axis, BLUE, FAINT, GREEN, GREY, INK, Mark, ORANGE, PALE, Panel, Shape, Tile,
};
use crate::time::Span;

/// On a larger floor, tables with nothing to draw are only counted.
const MOST_ROWS: usize = 150;
/// A few tables get tall rows, up to this height together.
const ROOMY: u32 = 360;
const TALL_ROW: u32 = 60;

/// The times and the tables that are drawn.
pub(super) struct Rows<'a> {
    scenario: &'a Scenario,
    log: &'a Log,
    window: Span,
    /// In order, from the top down.
    tables: Vec<TableIndex>,
    /// Those with a party, a hold or a block at some time.
    used: BTreeSet<TableIndex>,
}

/// The bars, by what they stand for.
#[derive(Default)]
struct Layers {
    walk_ins: Vec<Tile>,
    booked: Vec<Tile>,
    resets: Vec<Tile>,
    joined: Vec<Tile>,
    ties: Vec<Tile>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(scenario: &'a Scenario, log: &'a Log, window: Span) -> Self {
        let floor = &scenario.floor;
        let used = used_tables(floor, log, window);
        let tables = if floor.tables.len() > MOST_ROWS && !used.is_empty() {
            used.iter().copied().collect()
        } else {
            (0..floor.tables.len().min(MOST_ROWS) as TableIndex).collect()
        };
        Self {
            scenario,
            log,
            window,
            tables,
            used,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.tables.len()
    }

    pub(super) fn panel(&self, time: Axis) -> Panel {
        let names = self.tables.iter().rev().map(|&table| {
            let table = self.scenario.floor.table(table);
            format!("{} ({})", table.id, table.seats)
        });
        let tables = Axis::names("Table (seats)", names);
        let rows = self.count().min(MOST_ROWS) as u32;
        let height = (rows * ROW_HEIGHT).max((rows * TALL_ROW).min(ROOMY));
        Panel::new(height, time, tables, self.marks())
    }

    /// In the order of drawing.
    fn marks(&self) -> Vec<Mark> {
        let floor = &self.scenario.floor;
        let mut layers = Layers::default();
        for record in seated(self.log) {
            self.add_party(record, &mut layers);
        }
        let blocks = floor.blocks().iter();
        let blocks = blocks.filter_map(|&(blocked, span)| self.bar(floor.members(blocked), span));
        let holds = self.log.idles.iter();
        let holds = holds.filter_map(|idle| self.bar(&[idle.table], idle.span));
        let unused = self
            .tables
            .iter()
            .filter(|table| !self.used.contains(table));
        let unused = unused.filter_map(|&table| self.bar(&[table], self.window));
        vec![
            Mark::tiles(
                "",
                FAINT,
                unused.map(|bar| bar.saying("not used".to_owned())),
            ),
            Mark::tiles("Blocked", GREY, blocks),
            Mark::tiles("Walk-in", BLUE, layers.walk_ins),
            Mark::tiles("Booked", GREEN, layers.booked),
            Mark::tiles("Clearing", PALE, layers.resets),
            Mark::tiles("Held", ORANGE, holds),
            Mark::new("Joined tables", INK, Shape::Outlines(layers.joined)),
            Mark::tiles("", INK, layers.ties),
        ]
    }

    fn add_party(&self, record: &Record, layers: &mut Layers) {
        let tables = self.scenario.floor.members(record.setup);
        let reset = Span::new(record.left, record.left + self.scenario.service.reset);
        for neighbours in tables.chunk_by(|table, next| table + 1 == *next) {
            layers.resets.extend(self.bar(neighbours, reset));
            let Some(bar) = self.bar(neighbours, record.stay()) else {
                continue;
            };
            if tables.len() > 1 {
                layers.joined.push(bar.clone());
            }
            if record.booked_for.is_some() {
                layers.booked.push(labelled(bar, record));
            } else {
                layers.walk_ins.push(labelled(bar, record));
            }
        }
        layers.ties.extend(self.tie(tables, record.stay()));
    }

    /// Counted from the bottom.
    fn row_of(&self, table: TableIndex) -> f64 {
        let from_top = self.tables.partition_point(|other| *other < table);
        (self.tables.len() - 1 - from_top) as f64
    }

    /// One bar over some neighbours.
    fn bar(&self, neighbours: &[TableIndex], span: Span) -> Option<Tile> {
        let span = span.common(self.window)?;
        let left = span.start.as_minutes();
        let right = (span.end.as_minutes() - sliver(self.window)).max(left);
        let top = self.row_of(*neighbours.first()?) + HALF;
        let bottom = self.row_of(*neighbours.last()?) - HALF;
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
        let right = left + sliver(self.window);
        Some(Tile::between(
            (left, self.row_of(top)),
            (right, self.row_of(bottom)),
        ))
    }
}

fn used_tables(floor: &Floor, log: &Log, window: Span) -> BTreeSet<TableIndex> {
    let mut used: BTreeSet<TableIndex> = log.idles.iter().map(|idle| idle.table).collect();
    for record in seated(log) {
        used.extend(floor.members(record.setup));
    }
    for (blocked, span) in floor.blocks() {
        if span.overlaps(window) {
            used.extend(floor.members(*blocked));
        }
    }
    used
}
