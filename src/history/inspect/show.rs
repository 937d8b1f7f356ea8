//! The result of `inspect`.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::error::{Diagnostic, Severity, file_name, in_brief, quote, quote_all};
use crate::guests::SourceKind;
use crate::numerals::{counted, number};
use crate::read::{Inspection, Overview, Status};
use crate::results::account::{dates, groups};
use crate::show::csv::CsvTable;
use crate::show::page::{Block, Card, Entry, Page, TextTable};
use crate::show::words::{listed, whole_minutes};
use crate::show::{Report, json};

/// With more dates than this, the text gives only their range.
const MOST_DATES: usize = 14;
/// The text shows this many parties, so that a misread cell is seen at a glance.
const PARTIES_SHOWN: usize = 5;
const MOST_SHEETS: usize = 31;

const CSV_COLUMNS: [&str; 15] = [
    "file", "line", "date", "time", "size", "status", "source", "section", "tables", "stay",
    "spend", "site", "sheet", "name", "note",
];

impl Inspection {
    fn finding(&self) -> String {
        let rows = counted(self.rows(), "row");
        if self.parties.is_empty() {
            return format!("There is no party in {rows}.");
        }
        let live = self
            .parties
            .iter()
            .filter(|party| party.status == Status::Live);
        let covers: u64 = live.map(|party| u64::from(party.size)).sum();
        let mut statuses = Vec::new();
        for status in Status::ALL {
            let count = self
                .parties
                .iter()
                .filter(|party| party.status == status)
                .count();
            let shown = number(count as f64, 0);
            match status {
                Status::Live => statuses.push(format!(
                    "{shown} seated or expected ({})",
                    counted(covers, "cover")
                )),
                _ if count == 0 => {}
                Status::Cancelled => statuses.push(format!("{shown} cancelled")),
                Status::NoShow => statuses.push(counted(count, "no-show")),
                Status::GaveUp => statuses.push(format!("{shown} that gave up")),
            }
        }
        let verb = if self.parties.len() == 1 { "is" } else { "are" };
        let parties = counted(self.parties.len(), "party");
        format!(
            "There {verb} {parties} in {rows}: {}. {} {}",
            listed(&statuses),
            self.sources(),
            dates(&self.overview.dates)
        )
    }

    fn sources(&self) -> String {
        let count = |source| {
            self.parties
                .iter()
                .filter(|party| party.source == source)
                .count()
        };
        let booked = count(Some(SourceKind::Booked));
        let walk_ins = count(Some(SourceKind::WalkIn));
        let unsaid = count(None);
        let known = format!(
            "{} booked and {} walked in",
            number(booked as f64, 0),
            number(walk_ins as f64, 0)
        );
        match unsaid {
            0 if booked == 0 => "All walked in.".to_owned(),
            0 if walk_ins == 0 => "All booked.".to_owned(),
            0 => format!("Of them, {known}."),
            _ if unsaid == self.parties.len() => {
                "Nothing says who booked and who walked in.".to_owned()
            }
            _ => format!(
                "Of them, {known}; of {} nothing is said.",
                number(unsaid as f64, 0)
            ),
        }
    }

    fn sheets(&self) -> String {
        let sheets: Vec<&String> = self
            .account
            .origins
            .iter()
            .filter_map(|origin| origin.sheet.as_ref())
            .collect();
        if sheets.is_empty() {
            return String::new();
        }
        format!(
            "Read {}: {}.",
            counted(sheets.len(), "sheet"),
            quote_all(sheets, MOST_SHEETS)
        )
    }

    fn first_parties(&self) -> TextTable {
        let mut rows = Vec::new();
        for party in self.parties.iter().take(PARTIES_SHOWN) {
            let when = [&party.date, &party.time]
                .into_iter()
                .flatten()
                .cloned()
                .collect::<Vec<_>>();
            rows.push(vec![
                party.line.to_string(),
                when.join(" "),
                party.size.to_string(),
                party.status.name().to_owned(),
                party.tables.join("+"),
                whole_minutes(party.stay),
                party.spend.map_or(String::new(), |spend| number(spend, 2)),
            ]);
        }
        TextTable::new(
            "The first parties",
            [
                "Line",
                "Service and time",
                "Size",
                "Status",
                "Tables",
                "Stay",
                "Spend",
            ],
            rows,
        )
        .with_words_under(&["Service and time", "Status", "Tables"])
    }

    /// What its [text](Report::text) says, but for the columns, which are in the [overview](Self::overview).
    pub fn page(&self) -> Page {
        self.with_parties(self.heading())
    }

    fn heading(&self) -> Page {
        Page::new(file_name(&self.account.name()).to_owned(), self.finding()).say(self.sheets())
    }

    fn with_columns(&self, page: Page) -> Page {
        let mut read = Vec::new();
        let mut unread = Vec::new();
        for column in &self.overview.columns {
            match column.field {
                Some(field) => read.push(vec![column.header.clone(), field.name().to_owned()]),
                None => unread.push(quote(&column.header)),
            }
        }
        let page = page.table(
            TextTable::new("Columns", ["Column", "Read as"], read).with_words_under(&["Read as"]),
        );
        if unread.is_empty() {
            page
        } else {
            page.say(format!("Not read: {}.", listed(&unread)))
        }
    }

    fn with_parties(&self, mut page: Page) -> Page {
        let Overview {
            dates,
            sites,
            sections,
            ..
        } = &self.overview;
        page = page.table(self.first_parties());
        if (2..=MOST_DATES).contains(&dates.len()) {
            page = page.table(groups("Date", dates));
        }
        page.table(groups("Site", sites))
            .table(groups("Section", sections))
            .account(&self.account)
    }
}

impl Serialize for Inspection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let figures = json!({
            "rows": self.rows(),
            "warnings": json::sentences(&self.warnings()),
        });
        let mut keys = serializer.serialize_map(None)?;
        json::add_keys(&mut keys, &figures)?;
        json::add_keys(&mut keys, &json!(self.overview))?;
        keys.serialize_entry("set_aside", &self.set_aside())?;
        keys.serialize_entry("parties", &self.parties)?;
        keys.end()
    }
}

impl Report for Inspection {
    fn text(&self) -> String {
        let mut page = self.with_parties(self.with_columns(self.heading()));
        // Other commands send the user here for the notes that they leave out.
        let warnings = self.warnings();
        if in_brief(warnings.clone()) != warnings {
            let notes = warnings
                .iter()
                .filter(|warning| warning.severity == Severity::Note);
            let notes = notes.map(|note| Entry::plain(note.to_string()));
            page.notes
                .push(Block::Card(Card::new("Notes on the reading", notes)));
        }
        page.text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        CsvTable::of_keys(CSV_COLUMNS.to_vec(), &self.parties)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.account.all_warnings()
    }
}
