//! One table of a file: its rows, and which of them is the header.

use super::grid::{Grid, Row};
use crate::error::Diagnostic;
use crate::read::model::Origin;
use crate::read::values::{Stamp, plain};

/// Titles and notes may take this many rows above the header.
pub(super) const MOST_TITLE_ROWS: usize = 30;

/// Whether a cell is a column name that the caller knows.
pub(crate) type IsKnown<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// CSV or TSV, in which a stray separator shifts a row's cells.
    Delimited,
    Workbook,
    Json,
}

/// The row that is most like a header.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeaderRow {
    position: usize,
    /// How many of its cells are known names.
    pub(crate) known: usize,
    /// How many cells it has.
    pub(crate) names: usize,
}

impl HeaderRow {
    /// The first row with the most known names. Failing that, the widest row of words above the data.
    pub(super) fn find(grid: &Grid, is_known: IsKnown<'_>) -> Option<Self> {
        let mut best: Option<Self> = None;
        let mut is_above_data = true;
        for (position, row) in grid.rows_from(0).take(MOST_TITLE_ROWS).enumerate() {
            let names = row.texts().count();
            let stamps = row
                .texts()
                .filter(|cell| Stamp::parse(cell).is_some())
                .count();
            let numbers = row
                .texts()
                .filter(|cell| !cell.contains(char::is_alphabetic) && *cell != "#")
                .count();
            // A row of data can hold words such as "Seated" too, but beside its times.
            let known = row
                .texts()
                .filter(|cell| is_known(cell))
                .count()
                .saturating_sub(2 * stamps);
            let is_words = stamps == 0 && 2 * numbers < names;
            is_above_data &= is_words || names < 3;
            let is_better = if known >= 2 {
                best.is_none_or(|best| known > best.known)
            } else {
                is_words
                    && is_above_data
                    && names >= 2
                    && best.is_none_or(|best| best.known < 2 && names > best.names)
            };
            if is_better {
                best = Some(Self {
                    position,
                    known,
                    names,
                });
            }
        }
        best
    }
}

#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) origin: Origin,
    /// The position of its file among those given.
    pub(crate) input: usize,
    pub(crate) format: Format,
    pub(super) grid: Grid,
    pub(super) header_row: Option<HeaderRow>,
}

impl Sheet {
    pub(super) fn new(origin: Origin, format: Format, grid: Grid, is_known: IsKnown<'_>) -> Self {
        let header_row = HeaderRow::find(&grid, is_known);
        Self {
            origin,
            input: 0,
            format,
            grid,
            header_row,
        }
    }

    /// How many cells of its header are known names.
    pub(crate) fn known_names(&self) -> usize {
        self.header_row.map_or(0, |header| header.known)
    }

    pub(crate) fn header(&self) -> Option<Row<'_>> {
        self.grid.rows_from(self.header_row?.position).next()
    }

    /// The rows above the header.
    pub(crate) fn titles(&self) -> impl Iterator<Item = Row<'_>> {
        self.grid
            .rows_from(0)
            .take(self.header_row.map_or(0, |header| header.position))
    }

    /// The rows below the header.
    pub(crate) fn body(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.grid
            .rows_from(self.header_row.map_or(0, |header| header.position + 1))
    }

    /// The header's names in no particular order, by which sheets are told to be of one kind.
    pub(super) fn header_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .header()
            .iter()
            .flat_map(|header| header.texts())
            .map(plain)
            .collect();
        names.sort_unstable();
        names
    }

    /// Whether a cell of its first rows has a time such as 19:30. A spreadsheet writes a bare date as midnight.
    pub(super) fn has_times_of_day(&self) -> bool {
        let mut cells = self.body().take(MOST_TITLE_ROWS).flat_map(Row::texts);
        cells.any(|cell| {
            let clock = Stamp::parse(cell).and_then(|stamp| stamp.clock);
            Stamp::is_spelled_out(cell) && clock.is_some_and(|clock| clock.0 > 0)
        })
    }

    /// A fault of the whole sheet.
    pub(crate) fn fault(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.origin.fault(message)
    }

    pub(crate) fn fault_at(&self, line: usize, message: impl std::fmt::Display) -> Diagnostic {
        self.fault(message).on_line(line)
    }

    /// What tells a row that a stray separator has shifted.
    pub(crate) fn widths(&self) -> Widths {
        let mut widths: Vec<usize> = self.body().take(101).map(|row| row.width).collect();
        widths.sort_unstable();
        Widths {
            can_shift: self.format == Format::Delimited,
            named: self.header().map_or(0, |header| header.width),
            usual: widths.get(widths.len() / 2).copied().unwrap_or(0),
        }
    }
}

/// How many cells the rows of a sheet should have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Widths {
    can_shift: bool,
    named: usize,
    usual: usize,
}

impl Widths {
    /// Refuses a row that is wider than the header and than most rows, or has text beyond the header.
    pub(crate) fn refuse_wide(self, row: Row<'_>) -> Result<(), String> {
        let has_stray_text = || row.filled().any(|(column, _)| column >= self.named);
        if self.can_shift && row.width > self.named && (row.width > self.usual || has_stray_text())
        {
            return Err(format!(
                "{}; put quotes around a cell that holds the separator",
                self.complaint(row)
            ));
        }
        Ok(())
    }

    /// Whether a row has fewer cells than the header, which may mean that one in the middle is missing.
    pub(crate) fn is_narrow(self, row: Row<'_>) -> bool {
        self.can_shift && row.width < self.named
    }

    pub(crate) fn complaint(self, row: Row<'_>) -> String {
        format!(
            "expected {} cells as in the header, found {}",
            self.named, row.width
        )
    }
}
