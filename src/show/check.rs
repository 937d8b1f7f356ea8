//! The result of `check`.

use std::io::{self, Write};

use serde::Serialize;

use super::account::AccountJson;
use super::page::Card;
use super::scope::ScopeJson;
use super::words::counted;
use super::{Report, csv, json};
use crate::error::Fault;
use crate::history::Account;
use crate::study::{Check, Problem};

/// The text names this many of the rows that were set aside.
const MOST_SET_ASIDE: usize = 10;

#[derive(Serialize)]
struct CheckJson<'a> {
    bookings: usize,
    covers: u64,
    problems: &'a [Problem],
    #[serde(flatten)]
    scope: ScopeJson,
    #[serde(flatten)]
    account: AccountJson<'a>,
}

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
    let mut items = Vec::new();
    for row in rows.iter().take(MOST_SET_ASIDE) {
        let place = account.locate(row.place);
        items.push(format!("{place}: {}", account.explain(&row.reason)));
    }
    if rows.len() > MOST_SET_ASIDE {
        items.push("and more that the JSON lists".to_owned());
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
    pub fn faults(&self) -> Vec<Fault> {
        let as_fault = |problem: &Problem| {
            self.origins[problem.origin]
                .fault(&problem.message)
                .on_line(problem.line)
        };
        self.problems().iter().map(as_fault).collect()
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
            text += &Card::of_doubts(self.model_doubts()).text();
        }
        text + &routine_rows(&self.account)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = CheckJson {
            bookings: self.bookings,
            covers: self.covers,
            problems: self.problems(),
            scope: self.scope.json(),
            account: self.account.json(),
        };
        json::write_with_doubts(out, &document, self.model_doubts())
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = ["line", "rule", "message"]
            .iter()
            .chain(self.account.origin_columns());
        let rows = self.problems().iter().map(|problem| {
            let mut row = vec![
                problem.line.to_string(),
                problem.rule.to_owned(),
                problem.message.clone(),
            ];
            row.extend(
                self.account
                    .origin_cells(problem.file.as_deref(), problem.sheet.as_deref()),
            );
            row
        });
        csv::write_table(out, header, rows)
    }

    fn model_doubts(&self) -> Vec<String> {
        self.scope.doubts.clone()
    }

    fn cautions(&self) -> Vec<Fault> {
        self.account.warnings.clone()
    }
}
