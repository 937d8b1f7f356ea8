//! An xlsx workbook as grids of text, with Excel's dates and times spelled out.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{
    DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError,
};

use super::grid::{CellKind, Grid};
use crate::error::{Error, Result};
use crate::read::input::{Input, MOST_BYTES, TOO_LARGE, tidy};
use crate::read::values::spelled;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) struct Tab {
    pub(super) name: String,
    pub(super) is_visible: bool,
    pub(super) grid: Grid,
}

/// Every worksheet, in the workbook's order.
pub(super) fn read(input: &Input) -> Result<Vec<Tab>> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::in_file(
            &input.name,
            format!("not a readable xlsx workbook ({error}); save it again as .xlsx or CSV"),
        )
    };
    let too_large = || {
        Error::in_file(
            &input.name,
            format!("unpacked, the workbook is {TOO_LARGE}"),
        )
    };
    let archive =
        zip::ZipArchive::new(Cursor::new(&input.bytes[..])).map_err(|error| damaged(&error))?;
    // Also a workbook that was zipped as a stream lists its sizes at the end, and no part is unpacked beyond its size.
    let mut unpacked_size = 0_u64;
    for position in 0..archive.len() {
        let part = archive
            .by_index_data(position)
            .map_err(|error| damaged(&error))?;
        unpacked_size = unpacked_size.saturating_add(part.size());
    }
    if unpacked_size > MOST_BYTES {
        return Err(too_large());
    }
    let mut workbook = Xlsx::new(Cursor::new(&input.bytes[..])).map_err(|error| damaged(&error))?;
    let mut tabs = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet {
            let grid = read_sheet(&mut workbook, &sheet.name).map_err(|error| damaged(&error))?;
            if grid.is_overfull() {
                return Err(too_large());
            }
            tabs.push(Tab {
                name: sheet.name,
                is_visible: sheet.visible == SheetVisible::Visible,
                grid,
            });
        }
    }
    Ok(tabs)
}

/// Some programs save 0 as the result of every formula, and leave the working out to a spreadsheet. So zeros are
/// believed only if some formula has another result.
fn read_sheet(workbook: &mut Workbook<'_>, name: &str) -> Result<Grid, XlsxError> {
    let merges = workbook.merge_cells_by_sheet_name(name)?;
    let doubting = read_cells(workbook, name, &merges, false)?;
    if doubting.has_zero_formula && doubting.has_other_formula {
        return Ok(read_cells(workbook, name, &merges, true)?.grid);
    }
    Ok(doubting.grid)
}

#[derive(Default)]
struct Cells {
    grid: Grid,
    has_zero_formula: bool,
    has_other_formula: bool,
}

/// Streams the cells, since one stray cell far away would make a dense range huge.
fn read_cells(
    workbook: &mut Workbook<'_>,
    name: &str,
    merges: &[Dimensions],
    believes_zeros: bool,
) -> Result<Cells, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut cells = Cells::default();
    let mut row = RowBuilder::new(merges);
    while let Some(cell) = reader.next_cell_with_formula_metadata()? {
        let is_formula = cell.formula.is_some();
        if cell.value == DataRef::Empty && !is_formula {
            continue;
        }
        let is_zero = is_zero(&cell.value);
        cells.has_zero_formula |= is_formula && is_zero;
        cells.has_other_formula |= is_formula && !is_zero && cell.value != DataRef::Empty;
        let is_uncomputed =
            is_formula && (cell.value == DataRef::Empty || (is_zero && !believes_zeros));
        if cell.pos.0 != row.number {
            row.finish(&mut cells.grid);
            row.number = cell.pos.0;
            if cells.grid.is_overfull() {
                break;
            }
        }
        row.own.push(OwnCell {
            column: cell.pos.1,
            text: (!is_uncomputed).then(|| spell(&cell.value)),
        });
    }
    row.finish(&mut cells.grid);
    Ok(cells)
}

struct OwnCell {
    column: u32,
    /// `None` for a formula with no result.
    text: Option<String>,
}

/// A cell that is merged downwards.
struct Merge {
    text: String,
    last_row: u32,
}

/// Gathers a row's cells, and fills in those that are merged with one above.
struct RowBuilder {
    /// From 0.
    number: u32,
    own: Vec<OwnCell>,
    /// The last row of each merged range, by its first row and column.
    merge_ends: BTreeMap<(u32, u32), u32>,
    /// By column.
    running: BTreeMap<u32, Merge>,
}

impl RowBuilder {
    fn new(merges: &[Dimensions]) -> Self {
        let merge_ends = merges
            .iter()
            .map(|range| (range.start, range.end.0))
            .collect();
        Self {
            number: 0,
            own: Vec::new(),
            merge_ends,
            running: BTreeMap::new(),
        }
    }

    fn finish(&mut self, grid: &mut Grid) {
        self.running
            .retain(|_, merge| merge.last_row >= self.number);
        let mut copies = self.running.iter().peekable();
        let mut starting = Vec::new();
        for OwnCell { column, text } in self.own.drain(..) {
            while let Some((&copied, merge)) = copies.next_if(|(copied, _)| **copied <= column) {
                grid.push_as(copied as usize, &merge.text, CellKind::Merged);
            }
            let Some(text) = text else {
                grid.push_as(column as usize, "", CellKind::Uncomputed);
                continue;
            };
            grid.push(column as usize, &text);
            if let Some(&last_row) = self.merge_ends.get(&(self.number, column)) {
                let text = text.trim().to_owned();
                starting.push((column, Merge { text, last_row }));
            }
        }
        for (&copied, merge) in copies {
            grid.push_as(copied as usize, &merge.text, CellKind::Merged);
        }
        self.running.extend(starting);
        grid.end_row(self.number as usize + 1, 0);
    }
}

fn is_zero(value: &DataRef<'_>) -> bool {
    match value {
        DataRef::Int(number) => *number == 0,
        DataRef::Float(number) => *number == 0.0,
        DataRef::DateTime(moment) => moment.as_f64() == 0.0,
        _ => false,
    }
}

fn spell(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => spelled(*number),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            tidy(text)
        }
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
        return format!(
            "{}:{:02}:{:02}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        );
    }
    if !(2.0..2e6).contains(&days) {
        return days.to_string();
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
}
