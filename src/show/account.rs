//! How the rows of some files were read, as every command that reads them shows it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::page::{Page, TextTable};
use super::words::{counted, listed, number};
use crate::error::{Fault, quote};
use crate::guests::Place;
use crate::history::{Account, Group, Overview};

/// Faulty rows, reasons for setting rows aside, sites and sections are listed up to this many.
const MOST_LISTED: usize = 20;
/// Shown for each reason that rows were set aside.
const MOST_LINES: usize = 6;

/// The file and sheet of a row, for JSON. Where there is only one, the line says enough and these are left out.
#[derive(Serialize)]
pub(super) struct Whereabouts<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sheet: Option<&'a str>,
}

#[derive(Serialize)]
pub(super) struct SetAsideJson<'a> {
    line: usize,
    reason: String,
    #[serde(flatten)]
    whereabouts: Whereabouts<'a>,
}

impl Account {
    pub(super) fn whereabouts(&self, place: Place) -> Whereabouts<'_> {
        let origin = self
            .origins
            .get(place.origin)
            .filter(|_| self.has_several_origins() && place.line > 0);
        Whereabouts {
            file: origin.map(|origin| &*origin.file),
            sheet: origin.and_then(|origin| origin.sheet.as_deref()),
        }
    }

    /// The last columns of a CSV table about rows of several files.
    pub(super) fn origin_columns(&self) -> &'static [&'static str] {
        if self.has_several_origins() {
            &["file", "sheet"]
        } else {
            &[]
        }
    }

    /// The cells under [`origin_columns`](Self::origin_columns).
    pub(super) fn origin_cells(&self, place: Place) -> impl Iterator<Item = String> {
        let Whereabouts { file, sheet } = self.whereabouts(place);
        [file, sheet]
            .into_iter()
            .take(self.origin_columns().len())
            .map(|name| name.unwrap_or_default().to_owned())
    }

    /// A row's line in a table that is headed "Line".
    pub(super) fn line_label(&self, place: Place) -> String {
        if self.has_several_origins() {
            self.locate(place)
        } else {
            place.line.to_string()
        }
    }

    pub(super) fn set_aside_json(&self) -> Vec<SetAsideJson<'_>> {
        let mut rows = Vec::with_capacity(self.set_aside.len());
        for row in &self.set_aside {
            rows.push(SetAsideJson {
                line: row.place.line,
                reason: self.explain(&row.reason),
                whereabouts: self.whereabouts(row.place),
            });
        }
        rows
    }

    /// Its warnings, and then the rows that someone should mend.
    pub(super) fn warnings_and_faults(&self) -> Vec<Fault> {
        let mut warnings = self.warnings.clone();
        let mut faulty = self
            .set_aside
            .iter()
            .filter(|row| row.reason.rule().is_some());
        for row in faulty.by_ref().take(MOST_LISTED) {
            warnings.push(self.fault_at(
                row.place,
                format!("set aside: {}", self.explain(&row.reason)),
            ));
        }
        if let more @ 1.. = faulty.count() {
            warnings.push(self.fault(format!("and {more} more set aside")));
        }
        warnings
    }

    /// The reasons for setting rows aside, each with its rows. Those that someone should mend come first.
    fn reasons(&self) -> Vec<(String, Vec<Place>)> {
        let mut places: BTreeMap<_, Vec<Place>> = BTreeMap::new();
        for row in &self.set_aside {
            places
                .entry((row.reason.rule().is_none(), row.reason.kind()))
                .or_default()
                .push(row.place);
        }
        let mut reasons: Vec<_> = places.into_iter().collect();
        reasons.sort_by_key(|((is_routine, _), places)| (*is_routine, places[0]));
        reasons
            .into_iter()
            .map(|((_, kind), places)| (kind.into_owned(), places))
            .collect()
    }
}

impl Page {
    /// Says how the rows add up, and lists the first of those set aside.
    pub(super) fn account(self, account: &Account) -> Self {
        let reasons = account.reasons();
        let most_lines = if account.has_several_origins() {
            1
        } else {
            MOST_LINES
        };
        let is_cut = reasons.len() > MOST_LISTED
            || reasons.iter().any(|(_, places)| places.len() > most_lines);
        let mut rows = Vec::new();
        for (reason, places) in reasons.into_iter().take(MOST_LISTED) {
            let mut lines: Vec<String> = places
                .iter()
                .take(most_lines)
                .map(|&place| account.line_label(place))
                .collect();
            if places.len() > most_lines {
                lines.push("...".to_owned());
            }
            rows.push(vec![
                reason,
                number(places.len() as f64, 0),
                lines.join(", "),
            ]);
        }
        let (used, aside) = (
            number(account.used() as f64, 0),
            number(account.set_aside.len() as f64, 0),
        );
        let more = if is_cut {
            " The JSON lists every line."
        } else {
            ""
        };
        self.say(format!(
            "Read {}: {used} used, {aside} set aside.{more}",
            counted(account.rows, "row")
        ))
        .table(TextTable::new(
            "Rows set aside",
            ["Set aside because", "Rows", "Lines"],
            rows,
        ))
    }

    /// The dates, the columns that were read, and the sites and sections.
    pub(super) fn overview(self, overview: &Overview) -> Self {
        let read = overview.columns.iter().filter_map(|column| {
            Some(format!(
                "{} as {}",
                quote(&column.header),
                column.field?.name()
            ))
        });
        let unread = match overview
            .columns
            .iter()
            .filter(|column| column.field.is_none())
            .count()
        {
            0 => String::new(),
            count => format!(", and left {} unread", counted(count, "column")),
        };
        self.say(format!(
            "Read {}{unread}. {}",
            listed(&read.collect::<Vec<_>>()),
            dates(&overview.dates)
        ))
        .table(groups("Site", &overview.sites))
        .table(groups("Section", &overview.sections))
    }
}

pub(super) fn dates(dates: &[Group]) -> String {
    match dates {
        [] => "There are no dates, so all parties are of one service.".to_owned(),
        [only] => format!("All are of one service, on {}.", only.name),
        [first, .., last] => {
            format!(
                "There are {}, from {} to {}.",
                counted(dates.len(), "service"),
                first.name,
                last.name
            )
        }
    }
}

/// A row for each of the first groups.
pub(super) fn groups(what: &str, groups: &[Group]) -> TextTable {
    let mut rows = Vec::new();
    for group in groups.iter().take(MOST_LISTED) {
        let stay = group
            .stay_median
            .map_or(String::new(), |stay| format!("{} min", number(stay, 0)));
        rows.push(vec![
            group.name.clone(),
            number(group.parties as f64, 0),
            number(group.covers as f64, 0),
            stay,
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
