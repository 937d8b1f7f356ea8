//! The result of `replay`.

use std::io::{self, Write};

use serde::Serialize;

use super::account::AccountJson;
use super::json::Streamed;
use super::page::{Page, TextTable};
use super::summary::{self, SummaryJson};
use super::words::{counted, whole_minutes};
use super::{Report, csv, json};
use crate::error::{Fault, file_name};
use crate::study::minutes::to_millis;
use crate::study::{Assignment, Replay};
use crate::time::{Hours, Millis};

const IMPOSSIBLE: &str = "Impossible";
const CSV_COLUMNS: [&str; 7] = ["line", "date", "time", "size", "tables", "start", "wait"];

#[derive(Serialize)]
struct ReplayJson<'a, A> {
    assignments: A,
    #[serde(flatten)]
    account: AccountJson<'a>,
    #[serde(flatten)]
    summary: SummaryJson<'a>,
}

/// The table numbers and the wait, or `Impossible`.
pub(crate) fn answer_line(assignment: &Assignment) -> String {
    match assignment.wait {
        Some(wait) => format!("{} {}", assignment.tables.join(" "), to_millis(wait)),
        None => IMPOSSIBLE.to_owned(),
    }
}

/// What to tell a caller who asks for a table.
fn answer_sentence(assignment: &Assignment, hours: Hours) -> String {
    let size = assignment.size;
    let Some(start) = assignment.start.map(to_millis) else {
        return format!("No: nothing on this floor can seat that party of {size}.");
    };
    let noun = if assignment.tables.len() > 1 {
        "tables"
    } else {
        "table"
    };
    let tables = format!("{noun} {}", assignment.tables.join("+"));
    let time = to_millis(assignment.time);
    let wanted = hours.clock(time);
    if start == time {
        return format!("Yes: {size} at {wanted} can have {tables}.");
    }
    let mut next = hours.clock(start.round_up(Millis::MINUTE));
    if start > hours.last_arrival {
        next += ", which is after the last arrival";
    }
    format!("Not at {wanted}. The next time for {size} is {next}, on {tables}.")
}

impl Replay {
    /// The answer to each added request, as a sentence.
    pub fn added(&self) -> Vec<String> {
        self.assignments()
            .filter(|assignment| assignment.line.is_none())
            .map(|assignment| answer_sentence(&assignment, self.scenario.service.hours))
            .collect()
    }

    /// How many parties sit on time, wait, and cannot be seated.
    fn tally_sentence(&self) -> String {
        let mut on_time = 0_usize;
        let mut waiting = 0;
        let mut unseatable = 0;
        let mut longest: f64 = 0.0;
        for assignment in self.assignments() {
            match assignment.wait {
                None => unseatable += 1,
                Some(wait) if wait > 0.0 => {
                    waiting += 1;
                    longest = longest.max(wait);
                }
                Some(_) => on_time += 1,
            }
        }
        let parties = counted(on_time + waiting + unseatable, "party");
        let mut sentence = format!("{on_time} of {parties} can sit on time");
        if waiting > 0 {
            let longest = whole_minutes(Some(longest));
            sentence += &format!(", {waiting} must wait (up to {longest})");
        }
        if unseatable > 0 {
            sentence += &format!(", and {unseatable} can never be seated");
        }
        sentence + "."
    }

    fn book_table(&self) -> TextTable {
        let hours = self.scenario.service.hours;
        let mut rows = Vec::new();
        for (assignment, (_, placed)) in self.assignments().zip(self.placed()) {
            let line = match assignment.line {
                Some(_) => self.account.line_label(placed.request.place()),
                None => "added".to_owned(),
            };
            let clock = hours.clock(placed.request.time);
            let when = match &assignment.date {
                Some(date) => format!("{date} {clock}"),
                None => clock,
            };
            let tables = if assignment.tables.is_empty() {
                IMPOSSIBLE.to_owned()
            } else {
                assignment.tables.join("+")
            };
            let wait = whole_minutes(assignment.wait);
            rows.push(vec![line, when, assignment.size.to_string(), tables, wait]);
        }
        let when = match self.services[0] {
            (Some(_), _) => "Service and time",
            (None, _) => "Time",
        };
        TextTable::new("The book", ["Line", when, "Size", "Tables", "Wait"], rows)
    }

    pub(super) fn page(&self) -> Page {
        let title = format!(
            "{}: {}",
            self.scenario.name,
            file_name(&self.account.name())
        );
        let mut findings = self.added();
        findings.push(self.tally_sentence());
        let page = Page::new(title, findings.join(" ")).table(self.book_table());
        if self.is_export() {
            page.account(&self.account)
        } else {
            page
        }
    }

    fn csv_row(&self, assignment: &Assignment) -> Vec<String> {
        let mut row = vec![
            csv::cell(assignment.line),
            csv::cell(assignment.date.as_ref()),
            csv::minutes(Some(assignment.time)),
            assignment.size.to_string(),
            assignment.tables.join("+"),
            csv::minutes(assignment.start),
            csv::minutes(assignment.wait),
        ];
        row.extend(
            self.account
                .origin_cells(assignment.file.as_deref(), assignment.sheet.as_deref()),
        );
        row
    }
}

impl Report for Replay {
    fn text(&self) -> String {
        if self.is_export() {
            return self.page().text();
        }
        self.assignments()
            .map(|assignment| answer_line(&assignment) + "\n")
            .collect()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = ReplayJson {
            assignments: Streamed(|| self.assignments()),
            account: self.account.json(),
            summary: summary::json(&self.summary, self.scenario.service.hours),
        };
        json::write(out, &document)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = CSV_COLUMNS.iter().chain(self.account.origin_columns());
        let rows = self
            .assignments()
            .map(|assignment| self.csv_row(&assignment));
        csv::write_table(out, header, rows)
    }

    fn cautions(&self) -> Vec<Fault> {
        self.account.warnings_and_faults()
    }
}
