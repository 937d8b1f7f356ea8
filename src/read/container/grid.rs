//! Rows of text cells, stored so that an empty cell costs nothing.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::read::values::Stamp;

/// No table of bookings has more. One more is kept, which shows that a header is too wide.
pub(crate) const MOST_COLUMNS: usize = 1024;
/// The ways in which programs write "nothing".
const NULLS: [&str; 14] = [
    "-",
    "--",
    "–",
    "—",
    "null",
    "n/a",
    "na",
    "#n/a",
    "nan",
    "nat",
    "<na>",
    "none",
    "\\n",
    "undefined",
];

/// What stood in a cell that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Text,
    /// A word for nothing, such as `NULL`. It reads as empty.
    Null,
    /// A copy of the cell above, with which a workbook merges it.
    Merged,
    /// A formula whose result was never saved. Its text is empty.
    Uncomputed,
}

#[derive(Clone, Debug)]
struct Cell {
    text: Range<u32>,
    column: u16,
    kind: CellKind,
}

#[derive(Clone, Debug)]
struct RowEntry {
    line: usize,
    cells: Range<u32>,
    width: u32,
}

/// The rows that hold anything.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    text: String,
    cells: Vec<Cell>,
    rows: Vec<RowEntry>,
    /// Where the cells of the unfinished row begin.
    row_start: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    /// Its cells, empty ones included.
    pub(crate) width: usize,
    text: &'a str,
    cells: &'a [Cell],
}

impl<'a> Row<'a> {
    fn find(self, column: usize) -> Option<&'a Cell> {
        let position = self
            .cells
            .binary_search_by_key(&column, |cell| cell.column.into())
            .ok()?;
        Some(&self.cells[position])
    }

    fn text_of(self, cell: &Cell) -> &'a str {
        if cell.kind == CellKind::Null {
            ""
        } else {
            self.written_in(cell)
        }
    }

    fn written_in(self, cell: &Cell) -> &'a str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }

    /// The cell's text even if it is a word for nothing, since Na and Nat are names too.
    pub(crate) fn as_written(self, column: usize) -> &'a str {
        self.find(column).map_or("", |cell| self.written_in(cell))
    }

    /// The cell's text, trimmed.
    pub(crate) fn cell(self, column: usize) -> &'a str {
        self.find(column).map_or("", |cell| self.text_of(cell))
    }

    /// `None` for an empty cell.
    pub(crate) fn kind(self, column: usize) -> Option<CellKind> {
        self.find(column).map(|cell| cell.kind)
    }

    /// The cells that have text, each after its column.
    pub(crate) fn filled(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let cells = self
            .cells
            .iter()
            .filter(|cell| !cell.text.is_empty() && cell.kind != CellKind::Null);
        cells.map(move |cell| (cell.column.into(), self.text_of(cell)))
    }

    pub(crate) fn texts(self) -> impl Iterator<Item = &'a str> + Clone {
        self.filled().map(|(_, text)| text)
    }

    /// Whether it is a row of totals, before anything is known of its columns. One of the "Grand Cafe" has a time.
    pub(crate) fn looks_like_totals(self) -> bool {
        self.opens_with_total() && !self.texts().any(Stamp::is_spelled_out)
    }

    /// Whether it opens with a word such as "Total".
    pub(crate) fn opens_with_total(self) -> bool {
        const WORDS: &str = "total totals grand subtotal sum summe gesamt gesamtsumme totaux totales suma totale totaal \
                             totais soma";
        let first_word = self
            .texts()
            .next()
            .and_then(|cell| cell.split([' ', ':']).next());
        first_word.is_some_and(|first| {
            first.starts_with(char::is_alphabetic)
                && WORDS
                    .split(' ')
                    .any(|word| word.eq_ignore_ascii_case(first))
        })
    }
}

/// A Japanese or Chinese keyboard types an amount, a time or a date in full width. A name or a note stays as it is.
pub(in crate::read) fn with_plain_figures(text: &str) -> Cow<'_, str> {
    let is_a_full_width_figure = !text.is_ascii()
        && text.contains(|c| matches!(c, '０'..='９'))
        && !text.contains(char::is_alphabetic);
    if is_a_full_width_figure {
        text.nfkc().collect()
    } else {
        text.into()
    }
}

impl Grid {
    /// Adds a cell to the unfinished row. Columns must come from left to right.
    pub(super) fn push(&mut self, column: usize, text: &str) {
        let text = text.trim();
        if NULLS.iter().any(|null| null.eq_ignore_ascii_case(text)) {
            self.push_as(column, text, CellKind::Null);
        } else if !text.is_empty() {
            self.push_as(column, text, CellKind::Text);
        }
    }

    pub(super) fn push_as(&mut self, column: usize, text: &str, kind: CellKind) {
        let last = self.cells[self.row_start as usize..].last();
        if column > MOST_COLUMNS || last.is_some_and(|last| usize::from(last.column) >= column) {
            return;
        }
        let start = self.text.len() as u32;
        self.text.push_str(&with_plain_figures(text));
        self.cells.push(Cell {
            text: start..self.text.len() as u32,
            column: column as u16,
            kind,
        });
    }

    /// Finishes a row of `width` cells, and keeps it if it has anything of its own.
    pub(super) fn end_row(&mut self, line: usize, width: usize) {
        let cells = self.row_start..self.cells.len() as u32;
        if self.cells[cells.start as usize..]
            .iter()
            .all(|cell| cell.kind == CellKind::Merged)
        {
            self.cells.truncate(cells.start as usize);
        } else {
            self.row_start = cells.end;
            self.rows.push(RowEntry {
                line,
                cells,
                width: width as u32,
            });
        }
    }

    /// Makes the last row the first, for a header that is known only at the end.
    pub(super) fn lift_last_row(&mut self) {
        if !self.rows.is_empty() {
            self.rows.rotate_right(1);
        }
    }

    /// Whether its text has outgrown what a cell can point to.
    pub(super) fn is_overfull(&self) -> bool {
        self.text.len() > (u32::MAX / 2) as usize
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn rows_from(&self, first: usize) -> impl Iterator<Item = Row<'_>> + Clone {
        self.rows
            .get(first..)
            .unwrap_or_default()
            .iter()
            .map(|entry| Row {
                line: entry.line,
                width: entry.width as usize,
                text: &self.text,
                cells: &self.cells[entry.cells.start as usize..entry.cells.end as usize],
            })
    }
}
