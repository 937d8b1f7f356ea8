//! Which sheets of a workbook are read.

use super::sheet::{Format, IsKnown, Sheet};
use super::{Contents, workbook};
use crate::error::{Diagnostic, Error, Remedy, Result, Setting, quote, unknown};
use crate::read::input::Input;
use crate::read::model::Origin;

impl Contents {
    pub(super) fn sheets_of_workbook(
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
