//! The result of `check`.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Check, Problem};
use crate::error::Diagnostic;
use crate::numerals::counted;
use crate::read::Account;
use crate::show::csv::CsvTable;
use crate::show::page::{Card, Page};
use crate::show::{Report, json};

/// More rows that were set aside than this are counted by their reasons.
const MOST_SET_ASIDE: usize = 10;

/// The rows that were set aside through no one's fault.
fn routine_rows(account: &Account) -> String {
    let rows: Vec<_> = account
        .set_aside
        .iter()
        .filter(|row| row.reason.rule().is_none())
        .collect();
    if rows.is_empty() {
        return String::new();
    }
    if rows.len() > MOST_SET_ASIDE {
        let page = Page::new(String::new(), String::new()).account(account);
        return page.text().trim_start().to_owned();
    }
    let mut items = Vec::new();
    for row in &rows {
        let place = account.locate(row.place);
        items.push(format!("{place}: {}", account.explain(&row.reason)));
    }
    let verb = if rows.len() == 1 { "was" } else { "were" };
    format!(
        "{} {verb} set aside: {}.\n",
        counted(rows.len(), "row"),
        items.join(", ")
    )
}

impl Check {
    /// The [problems](Self::problems), each with its file and line.
    pub fn faults(&self) -> Vec<Diagnostic> {
        let as_fault = |problem: &Problem| {
            self.origins[problem.origin]
                .fault(&problem.message)
                .on_line(problem.line)
        };
        self.problems().iter().map(as_fault).collect()
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let figures = json!({
            "doubts": json::sentences(&self.doubts()),
            "bookings": self.bookings,
            "covers": self.covers,
            "tested": self.scope.tested,
            "not_tested": self.scope.untested,
        });
        let mut keys = serializer.serialize_map(None)?;
        json::add_keys(&mut keys, &figures)?;
        keys.serialize_entry("problems", self.problems())?;
        self.account.add_keys(&mut keys)?;
        keys.end()
    }
}

impl Report for Check {
    fn text(&self) -> String {
        let mut text = String::new();
        for (problem, fault) in self.problems().iter().zip(self.faults()) {
            text += &format!("{fault} [{}]\n", problem.rule);
        }
        let found = match self.problems().len() {
            0 => "No problems".to_owned(),
            count => counted(count, "problem"),
        };
        let bookings = counted(self.bookings, "booking");
        let covers = counted(self.covers, "cover");
        text += &format!("{found} in {bookings} with {covers}.\n");
        if self.passed() {
            for sentence in self.scope.sentences() {
                text += &format!("{sentence}\n");
            }
        }
        if !self.scope.doubts.is_empty() {
            text += &Card::of_doubts(self.doubts()).text();
        }
        text + &routine_rows(&self.account)
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let mut keys = vec!["line", "rule", "message"];
        keys.extend(self.account.origin_columns());
        CsvTable::of_keys(keys, self.problems())
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.scope.doubts.clone()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.account.warnings.clone()
    }
}
