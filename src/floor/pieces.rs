//! The tables as they stand in the room. To the engine, each seat of a shared table is a [`Table`] of its own.

use std::ops::Range;

use super::{Floor, Mix, Setup, Table, TableIndex, TableRow};

/// A table at which strangers sit side by side.
#[derive(Clone, Debug)]
pub(crate) struct SharedTable {
    pub(crate) id: String,
    /// Its seats, from the first.
    pub(crate) seats: Range<TableIndex>,
}

/// One piece of furniture: an ordinary table, or a shared one with all its seats.
#[derive(Clone, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) id: &'a str,
    pub(crate) seats: u16,
    /// Its places in [`Floor::tables`].
    pub(crate) tables: Range<TableIndex>,
    /// The table itself or its first seat, which has all that the seats have in common.
    pub(crate) first: &'a Table,
}

impl Piece<'_> {
    pub(crate) fn is_shared(&self) -> bool {
        self.first.is_seat()
    }
}

impl Floor {
    /// The shared table that this is a seat of, if it is one.
    pub(crate) fn shared_at(&self, table: TableIndex) -> Option<&SharedTable> {
        Some(&self.shared[usize::from(self.table(table).seat_of?)])
    }

    /// The shared table of which `tables`, in floor order, are all the seats.
    fn whole_shared(&self, tables: &[TableIndex]) -> Option<&SharedTable> {
        let shared = self.shared_at(*tables.first()?)?;
        shared
            .seats
            .clone()
            .eq(tables.iter().copied())
            .then_some(shared)
    }

    /// The shared table at which a party of `size` that names `tables` may have any place.
    pub(crate) fn anywhere_at(&self, tables: &[TableIndex], size: u16) -> Option<&SharedTable> {
        self.whole_shared(tables)
            .filter(|shared| usize::from(size) < shared.seats.len())
    }

    /// The first of `tables` that is closed.
    pub(crate) fn first_closed(&self, tables: &[TableIndex]) -> Option<Piece<'_>> {
        let closed = tables.iter().find(|&&table| self.table(table).is_closed)?;
        Some(self.piece_at(*closed))
    }

    /// The least `max_party` of `tables`.
    pub(crate) fn max_party(&self, tables: &[TableIndex]) -> Option<u16> {
        tables
            .iter()
            .filter_map(|&table| self.table(table).max_party)
            .min()
    }

    pub(crate) fn piece_at(&self, table: TableIndex) -> Piece<'_> {
        match self.shared_at(table) {
            Some(shared) => Piece {
                id: &shared.id,
                seats: shared.seats.len() as u16,
                tables: shared.seats.clone(),
                first: self.table(shared.seats.start),
            },
            None => Piece {
                id: &self.table(table).id,
                seats: self.table(table).seats,
                tables: table..table + 1,
                first: self.table(table),
            },
        }
    }

    /// In the order written, closed ones too.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        self.rows.iter().flat_map(|row| self.pieces_in(row))
    }

    pub(crate) fn pieces_in<'a>(
        &'a self,
        row: &TableRow,
    ) -> impl Iterator<Item = Piece<'a>> + use<'a> {
        row.tables.clone().filter_map(|table| {
            let piece = self.piece_at(table);
            (piece.tables.start == table).then_some(piece)
        })
    }

    /// Of closed tables too.
    pub(crate) fn seats(&self) -> u32 {
        self.pieces().map(|piece| u32::from(piece.seats)).sum()
    }

    pub(crate) fn seats_at(&self, tables: &[TableIndex]) -> u32 {
        tables
            .iter()
            .map(|&table| u32::from(self.table(table).seats))
            .sum()
    }

    /// Of closed tables too. A shared table is one table.
    pub(crate) fn mix(&self) -> Mix {
        let mut mix = Mix::new();
        for piece in self.pieces() {
            *mix.entry(piece.seats).or_default() += 1;
        }
        mix
    }

    /// `names` is what every result calls `tables`: their ids in rank order, with adjacent seats as one item, such as
    /// `Bar:3-5`.
    pub(crate) fn names(&self, tables: &[TableIndex]) -> Vec<String> {
        let mut tables = tables.to_vec();
        tables.sort_unstable_by_key(|&table| self.rank(table));
        let are_adjacent_seats = |&seat: &TableIndex, &next: &TableIndex| {
            let seat_of = self.table(seat).seat_of;
            seat_of.is_some() && seat_of == self.table(next).seat_of && seat + 1 == next
        };
        let mut names = Vec::new();
        for run in tables.chunk_by(are_adjacent_seats) {
            let first = &self.table(run[0]).id;
            names.push(match *run {
                [_, .., last] => format!("{first}-{}", last - self.piece_at(last).tables.start + 1),
                _ => first.clone(),
            });
        }
        names
    }

    /// Such as `11+12` or `Bar:3-5`.
    pub(crate) fn label(&self, setup: Setup) -> String {
        self.names(self.members(setup)).join("+")
    }

    /// The table with this id, or all the seats of the shared one.
    pub(crate) fn find_piece(&self, id: &str) -> Option<Piece<'_>> {
        let first = match self.shared_ids.find(id) {
            Some(shared) => self.shared[usize::from(shared)].seats.start,
            None => self
                .find(id)
                .filter(|&table| !self.table(table).is_seat())?,
        };
        Some(self.piece_at(first))
    }

    /// Reads one of [`names`](Self::names) back. The id of a shared table stands for all its seats.
    pub(crate) fn find_named(&self, name: &str) -> Option<Range<TableIndex>> {
        if let Some(table) = self.find(name) {
            return Some(table..table + 1);
        }
        if self.shared.is_empty() {
            return None;
        }
        if let Some(piece) = self.find_piece(name) {
            return Some(piece.tables);
        }
        let (id, seats) = name.rsplit_once(':')?;
        let piece = self.find_piece(id).filter(Piece::is_shared)?;
        let (first, last) = seats.split_once(['-', '–']).unwrap_or((seats, seats));
        let first: u16 = first.trim().parse().ok()?;
        let last: u16 = last.trim().parse().ok()?;
        let start = piece.tables.start;
        (1 <= first && first <= last && last <= piece.seats)
            .then(|| start + first - 1..start + last)
    }
}
