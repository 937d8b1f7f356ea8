//! How the rows of some files were read, as every command that reads them shows it.

use std::collections::BTreeMap;

use serde::Serializer;
use serde::ser::SerializeMap;
use serde_json::{Value, json};

use super::whereabouts::Whereabouts;
use crate::error::{Code, Diagnostic, quote};
use crate::guests::Place;
use crate::numerals::{counted, number};
use crate::read::{Account, Group, Overview, SetAside};
use crate::show::csv;
use crate::show::json::{self, Streamed};
use crate::show::page::{Page, TextTable};
use crate::show::words::{listed, so_many, whole_minutes};

/// Faulty rows, reasons for setting rows aside, sites and sections are listed up to this many.
const MOST_LISTED: usize = 20;
/// Shown for each reason that rows were set aside.
const MOST_LINES: usize = 6;

impl Account {
    /// Adds `rows`, and `set_aside` with the reason for each, to a result's JSON.
    pub(crate) fn add_keys<M: SerializeMap>(&self, keys: &mut M) -> Result<(), M::Error> {
        let row = |row: &SetAside| {
            let Whereabouts { file, sheet } = Whereabouts::of(self, row.place);
            let reason = self.explain(&row.reason);
            json!({ "line": row.place.line, "reason": reason, "file": file, "sheet": sheet })
        };
        let is_of_a_file = !self.origins.is_empty();
        keys.serialize_entry("rows", &is_of_a_file.then_some(self.rows))?;
        keys.serialize_entry("set_aside", &Streamed(|| self.set_aside.iter().map(row)))
    }

    /// A result's `figures`, and then those keys.
    pub(crate) fn serialize_after<S: Serializer>(
        &self,
        figures: &Value,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        json::add_keys(&mut keys, figures)?;
        self.add_keys(&mut keys)?;
        keys.end()
    }

    /// The last columns of a CSV table about rows of several files.
    pub(crate) fn origin_columns(&self) -> &'static [&'static str] {
        if self.has_several_origins() {
            &["file", "sheet"]
        } else {
            &[]
        }
    }

    /// The cells under [`origin_columns`](Self::origin_columns).
    pub(crate) fn origin_cells(&self, file: Option<&str>, sheet: Option<&str>) -> Vec<String> {
        if self.has_several_origins() {
            vec![csv::cell(file), csv::cell(sheet)]
        } else {
            Vec::new()
        }
    }

    /// A row's line in a table that is headed "Line".
    pub(crate) fn line_label(&self, place: Place) -> String {
        if self.has_several_origins() {
            self.locate(place)
        } else {
            place.line.to_string()
        }
    }

    /// Its warnings, and then the rows that someone should mend.
    pub(crate) fn all_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.warnings.clone();
        let mut faulty = self
            .set_aside
            .iter()
            .filter(|row| row.reason.rule().is_some());
        for row in faulty.by_ref().take(MOST_LISTED) {
            let message = format!("set aside: {}", self.explain(&row.reason));
            warnings.push(self.fault_at(row.place, message).about(Code::SetAside));
        }
        let more = faulty.count();
        if more > 0 {
            let message = format!("and {more} more set aside");
            warnings.push(self.fault(message).about(Code::SetAside));
        }
        warnings
    }

    /// The rows that were set aside for each reason. Those that someone should mend come first.
    fn piles(&self) -> Vec<(String, Vec<Place>)> {
        let mut by_reason: BTreeMap<_, Vec<Place>> = BTreeMap::new();
        for row in &self.set_aside {
            let is_routine = row.reason.rule().is_none();
            let key = (is_routine, row.reason.kind());
            by_reason.entry(key).or_default().push(row.place);
        }
        let mut piles = Vec::from_iter(by_reason);
        piles.sort_by_key(|((is_routine, _), places)| (*is_routine, places[0]));
        let piles = piles.into_iter();
        piles
            .map(|((_, reason), places)| (reason.into_owned(), places))
            .collect()
    }
}

impl Page {
    /// Says how the rows add up, and lists the first of those set aside.
    pub(crate) fn account(self, account: &Account) -> Self {
        let piles = account.piles();
        let most_lines = if account.has_several_origins() {
            1
        } else {
            MOST_LINES
        };
        let mut is_cut = piles.len() > MOST_LISTED;
        let mut rows = Vec::new();
        for (reason, places) in piles.into_iter().take(MOST_LISTED) {
            let shown = places.iter().take(most_lines);
            let mut lines: Vec<String> = shown.map(|&place| account.line_label(place)).collect();
            if places.len() > most_lines {
                lines.push("...".to_owned());
                is_cut = true;
            }
            let count = number(places.len() as f64, 0);
            rows.push(vec![reason, count, lines.join(", ")]);
        }
        let mut sentence = format!(
            "Of {}, {} used and {} set aside.",
            counted(account.rows, "row"),
            so_many(account.used(), "was", "were"),
            so_many(account.set_aside.len(), "was", "were")
        );
        if is_cut {
            sentence += " The JSON lists every line.";
        }
        let header = ["Set aside because", "Rows", "Lines"];
        let table = TextTable::new("Rows set aside", header, rows).with_words_under(&["Lines"]);
        self.noting(|page| page.say(sentence).table(table))
    }

    /// The dates, the columns that were read, and the sites and sections.
    pub(crate) fn overview(self, overview: &Overview) -> Self {
        self.columns(overview).noting(|page| {
            page.table(groups("Site", &overview.sites))
                .table(groups("Section", &overview.sections))
        })
    }

    /// The columns that were read, and the dates.
    pub(crate) fn columns(self, overview: &Overview) -> Self {
        let mut read = Vec::new();
        for column in &overview.columns {
            if let Some(field) = column.field {
                read.push(format!("{} as {}", quote(&column.header), field.name()));
            }
        }
        let unread = match overview.columns.len() - read.len() {
            0 => String::new(),
            count => format!(", and left {} unread", counted(count, "column")),
        };
        let dates = dates(&overview.dates);
        self.noting(|page| page.say(format!("Read {}{unread}. {dates}", listed(&read))))
    }
}

pub(crate) fn dates(dates: &[Group]) -> String {
    match dates {
        [] => "There are no dates, so all parties are of one service.".to_owned(),
        [only] => format!("All are of one service, on {}.", only.name),
        [first, .., last] => {
            format!(
                "There are {}, from {} to {}.",
                counted(dates.len(), "date"),
                first.name,
                last.name
            )
        }
    }
}

/// A row for each of the first groups.
pub(crate) fn groups(what: &str, groups: &[Group]) -> TextTable {
    let mut rows = Vec::new();
    for group in groups.iter().take(MOST_LISTED) {
        rows.push(vec![
            group.name.clone(),
            number(group.parties as f64, 0),
            number(group.covers as f64, 0),
            whole_minutes(group.stay_median),
        ]);
    }
    if groups.len() > MOST_LISTED {
        rows.push(vec![format!("and {} more", groups.len() - MOST_LISTED)]);
    }
    TextTable::new(
        &format!("{what}s"),
        [what, "Parties", "Covers", "Median stay"],
        rows,
    )
}
