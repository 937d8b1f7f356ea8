//! A table of text cells, from CSV, TSV or a workbook.

use super::input::Input;
use crate::error::{Error, Result};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// Titles and notes may take this many rows above the header.
const MOST_TITLE_ROWS: usize = 30;

/// How many of a row's cells are known column names.
pub(super) type HeaderScore<'a> = &'a dyn Fn(Row<'_>) -> usize;

/// The rows that hold anything, with their cells trimmed and packed into one string.
#[derive(Debug, Default)]
pub(super) struct Grid {
    text: String,
    /// Where each cell starts and ends.
    cells: Vec<(u32, u32)>,
    /// Each row's line, and where its cells end.
    rows: Vec<(usize, usize)>,
    /// Whether a stray separator can shift a row's cells.
    pub(super) is_delimited: bool,
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    text: &'a str,
    cells: &'a [(u32, u32)],
}

impl<'a> Row<'a> {
    pub(super) fn width(self) -> usize {
        self.cells.len()
    }

    /// Empty for a missing column, and for the ways in which programs write "nothing".
    pub(super) fn cell(self, column: Option<usize>) -> &'a str {
        let cell = column
            .and_then(|column| self.cells.get(column))
            .map_or("", |&(start, end)| &self.text[start as usize..end as usize]);
        let is_nothing = ["-", "--", "–", "—", "null", "n/a", "na", "#n/a", "nan", "none", "\\n"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(cell));
        if is_nothing { "" } else { cell }
    }

    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.cell(Some(column)))
    }
}

impl Grid {
    /// Takes the separator, or the sheet, that gives the best header.
    pub(super) fn read(input: &Input, score: HeaderScore<'_>) -> Result<Self> {
        if input.is_workbook() {
            #[cfg(feature = "xlsx")]
            return super::workbook::read(input, score);
        }
        Self::from_text(&input.name, &input.text()?, score)
    }

    pub(super) fn from_text(file: &str, text: &str, score: HeaderScore<'_>) -> Result<Self> {
        let (grid, runaway) = Self::split(text, Self::best_separator(text, score).0, usize::MAX);
        runaway.map_or(Ok(grid), |line| {
            Err(Error::at(file, line, "a quotation mark is opened and not closed, so later rows would be lost"))
        })
    }

    /// The separator, and the score of the header that it gives.
    pub(super) fn best_separator(text: &str, score: HeaderScore<'_>) -> (u8, usize) {
        let scored =
            SEPARATORS.map(|separator| (separator, Self::split(text, separator, MOST_TITLE_ROWS).0.header(score).1));
        scored.into_iter().rev().max_by_key(|(_, score)| *score).unwrap_or_default()
    }

    /// Also returns the line of a quotation that swallowed other rows.
    fn split(text: &str, separator: u8, most_rows: usize) -> (Self, Option<usize>) {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut grid, mut record) = (Self { is_delimited: true, ..Self::default() }, csv::StringRecord::new());
        let (mut offset, mut line, mut widest) = (0, 1, 0);
        while grid.rows.len() < most_rows && reader.read_record(&mut record).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let raw = &text[offset..end];
            let first_line = line + raw.bytes().take_while(|byte| *byte == b'\n').count();
            (offset, line) = (end, line + raw.bytes().filter(|byte| *byte == b'\n').count());
            let is_row =
                |part: &str| widest > 3 && part.bytes().filter(|byte| *byte == separator).count() + 1 >= widest;
            let unclosed = raw.trim().contains('\n') && raw.matches('"').count() % 2 == 1;
            if unclosed || record.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
                return (grid, Some(first_line));
            }
            widest = widest.max(record.len());
            // A space after the separator hides a cell's quotes from the CSV reader.
            record.iter().map(str::trim).for_each(|cell| {
                grid.push_cell(cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell))
            });
            grid.end_row(first_line);
        }
        (grid, None)
    }

    pub(super) fn push_cell(&mut self, cell: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(cell.trim());
        self.cells.push((start, self.text.len() as u32));
    }

    /// Keeps the cells pushed since the last row, unless all are empty.
    pub(super) fn end_row(&mut self, line: usize) {
        let first = self.rows.last().map_or(0, |(_, end)| *end);
        if self.cells[first..].iter().all(|(start, end)| start == end) {
            self.cells.truncate(first);
        } else {
            self.rows.push((line, self.cells.len()));
        }
    }

    pub(super) fn rows_from(&self, first: usize) -> impl Iterator<Item = Row<'_>> + Clone {
        (first..self.rows.len()).map(|row| {
            let start = row.checked_sub(1).map_or(0, |above| self.rows[above].1);
            Row { line: self.rows[row].0, text: &self.text, cells: &self.cells[start..self.rows[row].1] }
        })
    }

    /// The position and score of the first row that is most like a header.
    pub(super) fn header(&self, score: HeaderScore<'_>) -> (usize, usize) {
        let scores = self.rows_from(0).take(MOST_TITLE_ROWS).map(score).enumerate();
        scores.min_by_key(|(_, score)| std::cmp::Reverse(*score)).unwrap_or_default()
    }

    /// A test for rows that a stray separator has shifted: they are wider than the header and than most rows.
    pub(super) fn shift_test<'a>(
        &self,
        header: Row<'_>,
        body: impl Iterator<Item = Row<'a>>,
    ) -> impl Fn(Row<'_>) -> Result<(), String> {
        let mut widths: Vec<usize> = body.take(101).map(Row::width).collect();
        widths.sort_unstable();
        let (named, usual, can_shift) =
            (header.width(), widths.get(widths.len() / 2).copied().unwrap_or(0), self.is_delimited);
        move |row| {
            let is_shifted = row.width() > named.max(usual) || row.cells().skip(named).any(|cell| !cell.is_empty());
            if can_shift && is_shifted {
                return Err(format!(
                    "expected {named} cells as in the header, found {}; put quotes around a cell that holds the separator",
                    row.width()
                ));
            }
            Ok(())
        }
    }
}

/// Whether a row sums up those above it.
pub(super) fn is_totals(row: Row<'_>) -> bool {
    const WORDS: [&str; 11] =
        ["total", "totals", "grand", "subtotal", "sum", "summe", "gesamt", "gesamtsumme", "totaux", "totales", "suma"];
    let first = row.cells().find(|cell| !cell.is_empty()).and_then(|cell| cell.split([' ', ':']).next());
    first.is_some_and(|first| WORDS.iter().any(|word| word.eq_ignore_ascii_case(first)))
}
