//! What a column holds, judged from its values alone.

use rustc_hash::FxHashSet;

use crate::read::container::{CellKind, LIST_SEPARATOR, Row};
use crate::read::values::{
    Stamp, Unit, guest_count, length, longest_length, money, number, whole, yes_or_no,
};
use crate::stats::median;
use crate::time::Millis;

/// A column is judged by at most this many cells, and at least half as many.
const MOST_CELLS: usize = 256;
/// A column with no more different values than this is a list of kinds, such as statuses or sections.
const MOST_KINDS: usize = 60;

#[derive(Debug, Default)]
pub(crate) struct CellSample<'a> {
    /// The cells that have text.
    pub(in crate::read::export) filled: usize,
    /// Some of them, from all through the column.
    cells: Vec<&'a str>,
    /// One cell in 2 to this power is kept.
    thinning: u32,
    /// Every different value, until there are too many.
    kinds: FxHashSet<&'a str>,
    /// The line of the first formula that has no saved result.
    pub(super) uncomputed: Option<usize>,
}

impl<'a> CellSample<'a> {
    pub(super) fn add(&mut self, row: Row<'a>, column: usize) {
        let cell = row.cell(column);
        if cell.is_empty() {
            if self.uncomputed.is_none() && row.kind(column) == Some(CellKind::Uncomputed) {
                self.uncomputed = Some(row.line);
            }
            return;
        }
        if self.kinds.len() <= MOST_KINDS {
            self.kinds.insert(cell);
        }
        if self.filled.is_multiple_of(1 << self.thinning) {
            self.cells.push(cell);
        }
        if self.cells.len() == MOST_CELLS {
            self.cells = self.cells.iter().copied().step_by(2).collect();
            self.thinning += 1;
        }
        self.filled += 1;
    }

    pub(in crate::read::export) fn is_empty(&self) -> bool {
        self.filled == 0
    }

    pub(in crate::read::export) fn cells(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().copied()
    }

    /// Whether it has cells, and at least half of them pass `test`.
    pub(super) fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.is_empty() && 2 * self.cells().filter(|cell| test(cell)).count() >= self.cells.len()
    }

    /// How many different values it has, if they are few.
    pub(super) fn kind_count(&self) -> Option<usize> {
        Some(self.kinds.len()).filter(|count| *count <= MOST_KINDS)
    }

    /// Whether its values are few, and each has many rows, as sites do and orders do not.
    pub(in crate::read::export) fn has_a_few_common_values(&self) -> bool {
        const MANY_ROWS: usize = 20;
        self.kind_count()
            .is_some_and(|count| self.filled >= MANY_ROWS * count)
    }

    /// Whether it has few different values, and one of them passes `test`. This sees even the rarest.
    pub(in crate::read::export) fn has_kind(&self, test: impl Fn(&str) -> bool) -> bool {
        self.kind_count().is_some() && self.kinds.iter().any(|kind| test(kind))
    }

    pub(in crate::read::export) fn stamps(&self) -> impl Iterator<Item = Stamp> + Clone {
        self.cells().filter_map(Stamp::parse)
    }

    pub(in crate::read::export) fn has_dates(&self) -> bool {
        self.mostly(|cell| Stamp::day_in(cell).is_some())
    }

    /// A spreadsheet writes a bare date as midnight, so that is no time of day.
    pub(in crate::read::export) fn has_clocks(&self) -> bool {
        let tells_time = |stamp: Stamp| {
            stamp
                .clock
                .is_some_and(|clock| stamp.day.is_none() || clock > Millis::ZERO)
        };
        self.has_clocks_or_midnights() && self.stamps().any(tells_time)
    }

    pub(super) fn has_clocks_or_midnights(&self) -> bool {
        self.mostly(|cell| Stamp::parse(cell).is_some_and(|stamp| stamp.clock.is_some()))
    }

    /// Whether it holds nothing but digits and decimal marks, which may or may not be times.
    pub(in crate::read::export) fn has_numbers(&self) -> bool {
        self.mostly(|cell| number(cell, Some('.'), "").is_ok())
    }

    /// Dates and times that cannot be taken for money or ids.
    pub(super) fn has_plain_stamps(&self) -> bool {
        let is_long_number = |cell: &str| whole(cell).is_some() && cell.len() >= 8;
        self.mostly(|cell| Stamp::parse(cell).is_some())
            && (!self.has_numbers() || self.mostly(is_long_number))
    }

    /// Numbers are flags only if all are 0 or 1. Others are counts or amounts that are often nil.
    pub(super) fn has_flags(&self) -> bool {
        self.has_only_flags()
            || (!self.has_numbers() && self.mostly(|cell| yes_or_no(cell).is_some()))
    }

    /// Whether every cell is a yes or a no, as no count of guests or table would be for long.
    pub(super) fn has_only_flags(&self) -> bool {
        !self.is_empty()
            && self.kind_count().is_some()
            && !self.has_kind(|cell| yes_or_no(cell).is_none())
    }

    pub(super) fn has_counts(&self) -> bool {
        self.mostly(|cell| guest_count(cell).is_some())
    }

    pub(super) fn has_lengths(&self) -> bool {
        self.mostly(|cell| length(cell, Unit::Seconds).is_some())
    }

    pub(super) fn has_quotes(&self) -> bool {
        self.mostly(|cell| longest_length(cell, Unit::Minutes).is_some())
    }

    pub(super) fn has_money(&self) -> bool {
        let is_sum = |part: &str| !part.contains([':', '/']) && money(part, Some('.')).is_some();
        self.mostly(|cell| cell.split(LIST_SEPARATOR).all(is_sum))
    }

    /// Whether it holds sums with their pennies, as no id or name does.
    pub(super) fn has_money_marks(&self) -> bool {
        self.has_money() && self.mostly(|cell| cell.contains(['.', ',']) && !cell.ends_with(".0"))
    }

    pub(super) fn has_digits(&self) -> bool {
        self.mostly(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    }

    pub(super) fn has_ids(&self) -> bool {
        self.mostly(|cell| cell.len() <= 64 && !cell.contains(':') && cell.split(' ').count() <= 2)
    }

    /// Whether it holds long numbers whose last digits a spreadsheet has lost, so that different ids look alike.
    pub(in crate::read::export) fn has_spoiled_ids(&self) -> bool {
        let is_scientific =
            |cell: &str| cell.to_ascii_uppercase().contains("E+") && whole(cell).is_none();
        let is_cut = |cell: &str| cell.len() > 15 && cell.bytes().skip(15).all(|byte| byte == b'0');
        self.cells().any(is_scientific) || (!self.is_empty() && self.cells().all(is_cut))
    }

    /// The middle of its lengths, in minutes, with bare numbers taken as minutes.
    pub(in crate::read::export) fn median_length(&self) -> Option<f64> {
        let mut lengths: Vec<Millis> = self
            .cells()
            .filter_map(|cell| length(cell, Unit::Minutes))
            .collect();
        lengths.retain(|length| *length > Millis::ZERO);
        median(&mut lengths).map(Millis::as_minutes)
    }
}
