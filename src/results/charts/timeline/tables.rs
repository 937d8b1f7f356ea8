//! The upper panel of the timeline: what each table was used for.

use std::collections::BTreeSet;

use super::{HALF, ROW_HEIGHT, labelled, seated, sliver};
use crate::engine::{Log, Record};
use crate::floor::{Floor, Piece, Setup, TableIndex};
use crate::scenario::Service;
use crate::show::chart::{
    Axis, BLUE, FAINT, GREEN, GREY, INK, Mark, ORANGE, PALE, Panel, Shape, Tile,
};
use crate::show::words::only_if;
use crate::time::Span;

/// On a larger floor, tables with nothing to draw are only counted.
const MOST_ROWS: usize = 150;
/// A few tables get tall rows, up to this height together.
const ROOMY: u32 = 360;
const TALL_ROW: u32 = 60;

/// The times and the tables that are drawn.
pub(super) struct TableRows<'a> {
    service: &'a Service,
    log: &'a Log,
    window: Span,
    /// In order, from the top down. A shared table has a lane for each seat.
    tables: Vec<TableIndex>,
    /// Those with a party, a hold or a block at some time, and all the seats of a shared one.
    used: BTreeSet<TableIndex>,
}

/// The bars, by what they stand for.
#[derive(Default)]
struct Layers {
    /// Unused tables, and the lanes of shared ones.
    backgrounds: Vec<Tile>,
    closed: Vec<Tile>,
    shared: Vec<Tile>,
    walk_ins: Vec<Tile>,
    booked: Vec<Tile>,
    resets: Vec<Tile>,
    joined: Vec<Tile>,
    ties: Vec<Tile>,
}

impl<'a> TableRows<'a> {
    pub(super) fn new(service: &'a Service, log: &'a Log, window: Span) -> Self {
        let floor = &service.floor;
        let used = used_tables(floor, log, window);
        let tables = if floor.tables.len() > MOST_ROWS && !used.is_empty() {
            used.iter().copied().collect()
        } else {
            let first = floor
                .pieces()
                .take_while(|piece| usize::from(piece.tables.start) < MOST_ROWS);
            first.flat_map(|piece| piece.tables).collect()
        };
        Self {
            service,
            log,
            window,
            tables,
            used,
        }
    }

    /// The tables that are drawn.
    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece<'a>> {
        let pieces = self.service.floor.pieces();
        pieces.filter(|piece| self.tables.binary_search(&piece.tables.start).is_ok())
    }

    /// A shared table is named once, at its middle.
    fn name_of(&self, table: TableIndex) -> String {
        let piece = self.service.floor.piece_at(table);
        only_if(
            table == piece.tables.start.midpoint(piece.tables.end - 1),
            format!("{} ({})", piece.id, piece.seats),
        )
    }

    pub(super) fn panel(&self, time: Axis, booked: &'static str) -> Panel {
        let names = self.tables.iter().rev().map(|&table| self.name_of(table));
        let tables = Axis::names("Table (seats)", names);
        let rows = self.tables.len().min(MOST_ROWS) as u32;
        let height = (rows * ROW_HEIGHT).max((rows * TALL_ROW).min(ROOMY));
        Panel::new(height, time, tables, self.marks(booked))
    }

    /// In the order of drawing.
    fn marks(&self, booked: &'static str) -> Vec<Mark> {
        let floor = &self.service.floor;
        let mut layers = Layers::default();
        for piece in self.pieces() {
            self.add_table(&piece, &mut layers);
        }
        for record in seated(self.log) {
            self.add_party(record, &mut layers);
        }
        let blocks = open_blocks(floor);
        let blocks = blocks.filter_map(|&(blocked, span)| self.bar(floor.members(blocked), span));
        let holds = self.log.idles.iter();
        let holds = holds.filter_map(|idle| self.bar(&[idle.table], idle.span));
        vec![
            Mark::tiles("", FAINT, layers.backgrounds),
            Mark::tiles("Closed", INK, layers.closed),
            Mark::tiles("Blocked", GREY, blocks),
            Mark::tiles("Walk-in", BLUE, layers.walk_ins),
            Mark::tiles(booked, GREEN, layers.booked),
            Mark::tiles("Clearing", PALE, layers.resets),
            Mark::tiles("Held", ORANGE, holds),
            Mark::new("Joined tables", INK, Shape::Outlines(layers.joined)),
            Mark::tiles("", INK, layers.ties),
            Mark::new("Shared table", GREY, Shape::Outlines(layers.shared)),
        ]
    }

    fn add_table(&self, piece: &Piece<'_>, layers: &mut Layers) {
        let tables: Vec<TableIndex> = piece.tables.clone().collect();
        let Some(whole) = self.bar(&tables, self.window) else {
            return;
        };
        if piece.is_shared() {
            layers.shared.push(whole.clone());
        }
        if piece.first.is_closed {
            layers.closed.push(whole.saying("closed".to_owned()));
        } else if !self.used.contains(&piece.tables.start) {
            layers.backgrounds.push(whole.saying("not used".to_owned()));
        } else if piece.is_shared() {
            let lanes = tables
                .iter()
                .filter_map(|&seat| self.bar(&[seat], self.window));
            layers.backgrounds.extend(lanes);
        }
    }

    fn add_party(&self, record: &Record, layers: &mut Layers) {
        let tables = self.service.floor.members(record.setup);
        let reset = Span::new(record.left, record.left + self.service.timing.reset);
        for neighbours in tables.chunk_by(|table, next| table + 1 == *next) {
            layers.resets.extend(self.bar(neighbours, reset));
            let Some(bar) = self.bar(neighbours, record.stay()) else {
                continue;
            };
            if tables.len() > 1 && !self.service.floor.table(tables[0]).is_seat() {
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
    for (blocked, span) in open_blocks(floor) {
        if span.overlaps(window) {
            used.extend(floor.members(*blocked));
        }
    }
    let pieces = floor
        .pieces()
        .filter(|piece| used.range(piece.tables.clone()).next().is_some());
    pieces.flat_map(|piece| piece.tables).collect()
}

/// The blocks of the tables that are not closed anyway.
fn open_blocks(floor: &Floor) -> impl Iterator<Item = &(Setup, Span)> {
    let blocks = floor.blocks().iter();
    blocks.filter(|(blocked, _)| floor.first_closed(floor.members(*blocked)).is_none())
}
