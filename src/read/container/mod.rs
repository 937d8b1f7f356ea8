//! The first step of reading a table: from the bytes of a CSV file, a workbook or JSON to sheets of text cells.

mod delimited;
mod grid;
mod json;
mod own;
mod sheet;
#[cfg(feature = "xlsx")]
mod tabs;
#[cfg(feature = "xlsx")]
mod workbook;

pub(super) use delimited::best_separator;
pub(super) use grid::{CellKind, MOST_COLUMNS, Row, with_plain_figures};
pub(super) use json::LIST_SEPARATOR;
pub(super) use own::OwnTable;
pub(super) use sheet::{Format, IsKnown, Sheet, Widths};

use super::input::{Input, is_json};
use super::model::Origin;
use crate::error::{Diagnostic, Error, Result, Setting};

/// The sheets of some files. A CSV or JSON file is one sheet.
#[derive(Debug, Default)]
pub(super) struct Contents {
    pub(super) sheets: Vec<Sheet>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// `wanted` names the sheets to take from workbooks. If it is empty, they are found by their headers.
pub(super) fn open(
    inputs: &[&Input],
    wanted: &[String],
    is_known: IsKnown<'_>,
) -> Result<Contents> {
    if inputs.is_empty() {
        return Err(Error::bad_value("expected at least one file to read"));
    }
    if !wanted.is_empty() && !inputs.iter().any(|input| input.is_workbook()) {
        return Err(Error::in_setting(
            Setting::Sheet,
            "only a workbook has sheets, and none of the files is one",
        ));
    }
    let mut contents = Contents::default();
    for (position, input) in inputs.iter().enumerate() {
        let sheets = match input.is_workbook() {
            #[cfg(feature = "xlsx")]
            true => contents.sheets_of_workbook(input, wanted, is_known)?,
            _ => vec![from_text(&input.name, &input.text()?, is_known)?],
        };
        contents
            .sheets
            .extend(sheets.into_iter().map(|sheet| Sheet {
                input: position,
                ..sheet
            }));
    }
    Ok(contents)
}

fn from_text(file: &str, text: &str, is_known: IsKnown<'_>) -> Result<Sheet> {
    if is_markup(text) {
        return Err(Error::in_file(
            file,
            "this is a web page or XML, whatever its name; open it in a spreadsheet and save it as .xlsx or CSV",
        ));
    }
    let origin = Origin::of_file(file);
    let (format, grid) = if is_json(text.as_bytes()) {
        (Format::Json, json::read(file, text, is_known)?)
    } else {
        (Format::Delimited, delimited::read(file, text, is_known)?)
    };
    Ok(Sheet::new(origin, format, grid, is_known))
}

/// Some systems' "Excel export" is HTML or XML with the name of a workbook.
pub(super) fn is_markup(text: &str) -> bool {
    let start: String = text
        .trim_start()
        .chars()
        .take(16)
        .collect::<String>()
        .to_ascii_lowercase();
    let openings = [
        "<!",
        "<?xml",
        "<html",
        "<head",
        "<meta",
        "<body",
        "<table",
        "<div",
        "<style",
        "mime-version:",
    ];
    openings.iter().any(|opening| start.starts_with(opening))
}
