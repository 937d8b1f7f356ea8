//! CSV and its kin, with whichever separator gives the best header.

use super::grid::Grid;
use super::sheet::{HeaderRow, IsKnown, MOST_TITLE_ROWS};
use crate::error::{Error, Result};
use crate::read::values::Stamp;

const SEPARATORS: [u8; 4] = *b",;\t|";

pub(super) fn read(file: &str, text: &str, is_known: IsKnown<'_>) -> Result<Grid> {
    let (separator, _) = best_separator(text, is_known);
    let split = split(text, separator, usize::MAX);
    match split.runaway_quote {
        Some(line) => Err(Error::at(
            file,
            line,
            "a quotation mark is opened and not closed, so later rows would be lost",
        )),
        None => Ok(split.grid),
    }
}

/// The separator that gives the best header, and that header.
pub(crate) fn best_separator(text: &str, is_known: IsKnown<'_>) -> (u8, HeaderRow) {
    let mut best = (SEPARATORS[0], HeaderRow::default());
    for separator in SEPARATORS {
        let top = split(text, separator, MOST_TITLE_ROWS).grid;
        if let Some(header) = HeaderRow::find(&top, is_known)
            && (header.known, header.names) > (best.1.known, best.1.names)
        {
            best = (separator, header);
        }
    }
    best
}

struct Split {
    grid: Grid,
    /// The line of a quotation that swallowed other rows. The grid ends above it.
    runaway_quote: Option<usize>,
}

fn split(text: &str, separator: u8, most_rows: usize) -> Split {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut grid = Grid::default();
    let mut record = csv::StringRecord::new();
    let mut offset = 0;
    let mut next_line = 1;
    let mut widest = 0;
    while grid.len() < most_rows && reader.read_record(&mut record).unwrap_or(false) {
        let raw = &text[offset..reader.position().byte() as usize];
        let line = next_line + raw.bytes().take_while(|byte| *byte == b'\n').count();
        offset += raw.len();
        next_line += raw.bytes().filter(|byte| *byte == b'\n').count();

        if raw.trim().contains('\n') {
            let is_unclosed = raw.matches('"').count() % 2 == 1;
            let mut inner_lines = record.iter().flat_map(|cell| cell.lines().skip(1));
            if is_unclosed || inner_lines.any(|inner| is_row(inner, separator, widest)) {
                return Split {
                    grid,
                    runaway_quote: Some(line),
                };
            }
        }
        widest = widest.max(record.len());
        for (column, cell) in record.iter().enumerate() {
            // A space after the separator hides a cell's quotes from the CSV reader.
            let hidden = cell.strip_prefix([' ', '\t']).map(str::trim);
            let inside = hidden.and_then(|cell| cell.strip_prefix('"')?.strip_suffix('"'));
            grid.push(column, inside.unwrap_or(cell));
        }
        grid.end_row(line, record.len());
    }
    Split {
        grid,
        runaway_quote: None,
    }
}

/// Whether a line inside a cell is really a row: it has a row's cells, with a time and a count among them.
/// A note that lists some allergies has only the commas.
fn is_row(line: &str, separator: u8, width: usize) -> bool {
    let cells = line.split(char::from(separator)).map(str::trim);
    width >= 3
        && cells.clone().count() >= width
        && cells.clone().any(|cell| Stamp::parse(cell).is_some())
        && cells.clone().any(|cell| cell.parse::<u16>().is_ok())
}
