//! The first step of reading a table: from the bytes of a CSV file, a workbook or JSON to sheets of text cells.

mod delimited;
mod grid;
mod json;
mod own;
mod sheet;
#[cfg(feature = "xlsx")]
mod workbook;

pub(super) use delimited::best_separator;
pub(super) use grid::{CellKind, MOST_COLUMNS, Row};
pub(super) use json::LIST_SEPARATOR;
pub(super) use own::OwnTable;
pub(super) use sheet::{Format, IsKnown, Sheet, Widths};

use super::input::{Input, is_json};
use super::model::Origin;
use crate::error::{Diagnostic, Error, Remedy, Result, Setting, quote, unknown};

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
        return Err(Error::new("expected at least one file to read"));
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

#[cfg(feature = "xlsx")]
impl Contents {
    fn sheets_of_workbook(
        &mut self,
        input: &Input,
        wanted: &[String],
        is_known: IsKnown<'_>,
    ) -> Result<Vec<Sheet>> {
        let mut tabs = workbook::read(input)?;
        let has_several = tabs.iter().filter(|tab| tab.is_visible).count() > 1;
        let is_named =
            |tab: &str, name: &str| tab.trim().to_lowercase() == name.trim().to_lowercase();
        if let Some(missing) = wanted
            .iter()
            .find(|name| !tabs.iter().any(|tab| is_named(&tab.name, name)))
        {
            return Err(Error::in_file(
                &input.name,
                unknown("sheet", missing, tabs.iter().map(|tab| &tab.name)),
            ));
        }
        if wanted.is_empty() {
            tabs.retain(|tab| tab.is_visible);
        } else {
            tabs.retain(|tab| wanted.iter().any(|name| is_named(&tab.name, name)));
        }
        let mut sheets = Vec::new();
        for tab in tabs {
            let origin = Origin {
                file: input.name.clone(),
                sheet: has_several.then_some(tab.name),
            };
            sheets.push(Sheet::new(origin, Format::Workbook, tab.grid, is_known));
        }
        if wanted.is_empty() {
            self.keep_like_sheets(&input.name, &mut sheets)?;
        }
        Ok(sheets)
    }

    /// Keeps the sheets that have the best header. Another that has times of day may list parties too, so the user is
    /// asked. One that has none is a summary.
    fn keep_like_sheets(&mut self, file: &str, sheets: &mut Vec<Sheet>) -> Result<()> {
        let holds_data = |sheet: &Sheet| sheet.known_names() >= 2 && sheet.body().next().is_some();
        let merit = |sheet: &&Sheet| (holds_data(sheet), sheet.known_names(), sheet.grid.len());
        let best = sheets
            .iter()
            .rev()
            .max_by_key(merit)
            .ok_or_else(|| Error::in_file(file, "it has no visible sheet"))?;
        let names = best.header_names();
        let others: Vec<Sheet> = sheets
            .extract_if(.., |sheet| sheet.header_names() != names)
            .collect();
        for other in others.iter().filter(|other| holds_data(other)) {
            let name = other.origin.sheet.as_deref().unwrap_or_default();
            let mut remedy = Remedy::new("name each sheet to read,", Setting::Sheet);
            for sheet in sheets.iter().chain([other]) {
                remedy = remedy.value(sheet.origin.sheet.as_deref().unwrap_or_default());
            }
            let fault = |outcome: &str| {
                let problem = format!("the sheet {} has other headers, {outcome}", quote(name));
                Diagnostic::in_file(file, problem).remedy(remedy)
            };
            if other.has_times_of_day() {
                return Err(fault("and may list parties too").into());
            }
            self.warnings.push(fault("and was not read"));
        }
        Ok(())
    }
}
