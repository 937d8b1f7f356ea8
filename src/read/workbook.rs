//! An xlsx workbook as a grid of text, with Excel's dates and times spelled out.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, Xlsx, XlsxError};

use super::grid::{Grid, HeaderScore};
use super::input::{Input, MOST_BYTES, TOO_LARGE, tidy};
use crate::error::{Error, Result, quote};

/// Cells further right than this belong to no table of bookings.
const MOST_COLUMNS: u32 = 512;

pub(super) fn read(input: &Input, score: HeaderScore<'_>) -> Result<Grid> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::in_file(&input.name, format!("not a readable xlsx workbook ({error}); save it again as .xlsx or CSV"))
    };
    let archive = zip::ZipArchive::new(Cursor::new(&input.bytes[..])).map_err(|error| damaged(&error))?;
    if archive.decompressed_size().is_some_and(|size| size > MOST_BYTES.into()) {
        return Err(Error::in_file(&input.name, format!("unpacked, the workbook is {TOO_LARGE}")));
    }
    let mut workbook = Xlsx::new(Cursor::new(&input.bytes[..])).map_err(|error| damaged(&error))?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        match read_sheet(&mut workbook, &name) {
            Ok(grid) => sheets.push((grid.header(score).1, name, grid)),
            Err(XlsxError::NotAWorksheet(_)) => {}
            Err(error) => return Err(damaged(&error)),
        }
    }
    sheets.sort_by_key(|(score, ..)| std::cmp::Reverse(*score));
    let mut sheets = sheets.into_iter();
    let (_, name, mut grid) = sheets.next().unwrap_or_default();
    let unread = |(_, other, _): (usize, String, Grid)| {
        format!("{}: only the sheet {} was read, not {}", input.name, quote(&name), quote(&other))
    };
    grid.warnings.extend(sheets.filter(|(score, ..)| *score >= 2).map(unread));
    Ok(grid)
}

/// Streams the cells, since one stray cell far down would make a dense range huge.
fn read_sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Grid, XlsxError> {
    let (mut cells, mut grid) = (workbook.worksheet_cells_reader(name)?, Grid::default());
    let (mut current_row, mut next_column) = (0, 0);
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = cell.get_position();
        if row != current_row {
            grid.end_row(current_row as usize + 1);
            (current_row, next_column) = (row, 0);
        }
        if (next_column..MOST_COLUMNS).contains(&column) {
            (next_column..column).for_each(|_| grid.push_cell(""));
            grid.push_cell(&spell(cell.get_value()));
            next_column = column + 1;
        }
    }
    grid.end_row(current_row as usize + 1);
    Ok(grid)
}

fn spell(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        // A further zero keeps 1.234 from looking like thousands.
        DataRef::Float(number)
            if number.to_string().split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) =>
        {
            format!("{number}0")
        }
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => tidy(text),
        DataRef::SharedString(text) => tidy(text),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(moment) => spell_moment(moment),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

/// Under two days it is a time or a length, such as 24:30.
fn spell_moment(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if (0.0..2.0).contains(&days) {
        let seconds = (days * 86_400.0).round() as u32;
        return format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    if !(2.0..2e6).contains(&days) {
        return days.to_string();
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
}
