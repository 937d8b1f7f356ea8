//! The result of `replay`.

mod added;
#[cfg(feature = "svg")]
mod report;
mod turnout;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Replay;
use super::assignment::Assignment;
use crate::error::{Diagnostic, file_name};
use crate::floor::Floor;
use crate::numerals::{counted, number};
use crate::read::{ListForm, written_tables};
use crate::results::summary;
use crate::show::csv::CsvTable;
use crate::show::json::{self, Streamed};
use crate::show::page::{KeyFigure, Page, TextTable};
use crate::show::words::{faulty_rows, listed, whole_minutes};
use crate::show::{Report, csv};
use crate::stand::Outcome;
use crate::time::minutes::to_millis;
use crate::tonight::placing::{Obstacle, Placed};
use turnout::Turnout;

/// So many of the parties that have no table get a sentence each.
const MOST_EXPLAINED: usize = 3;
const IMPOSSIBLE: &str = "Impossible";
pub(crate) const FITS_NOWHERE: &str = "it fits none of the tables that it may be given";
pub(crate) const CSV_COLUMNS: [&str; 7] =
    ["line", "date", "time", "size", "tables", "start", "wait"];

/// The table numbers and the wait, or `Impossible`.
pub(crate) fn answer_line(floor: &Floor, assignment: &Assignment) -> String {
    match assignment.wait {
        Some(wait) => format!(
            "{} {}",
            written_tables(floor, &assignment.tables),
            to_millis(wait)
        ),
        None => IMPOSSIBLE.to_owned(),
    }
}

/// How many parties sit on time, wait, and have no table.
fn headline(turnout: &Turnout<'_>, when: &str) -> String {
    let parties = counted(turnout.parties(), "party");
    let mut clauses = vec![format!("{} of {parties} can sit on time", turnout.on_time)];
    if let Some(longest) = turnout.longest_wait {
        let longest = whole_minutes(Some(longest.wait().as_minutes().ceil()));
        clauses.push(format!("{} must wait (up to {longest})", turnout.waiting));
    }
    match turnout.unseated.len() {
        0 => {}
        1 => clauses.push(format!("1 has no table {when}")),
        count => clauses.push(format!("{count} have no table {when}")),
    }
    listed(&clauses) + "."
}

fn key_figures(turnout: &Turnout<'_>) -> Vec<KeyFigure> {
    let count = |label: &str, count: usize| KeyFigure::new(label, number(count as f64, 0));
    vec![
        KeyFigure::new("Covers seated", number(turnout.seated_covers as f64, 0)),
        count("Parties on time", turnout.on_time),
        count("Must wait", turnout.waiting),
        count("No table", turnout.unseated.len()),
    ]
}

impl Replay {
    /// Such as `The party of 4 at 19:00 (line 3)`.
    pub(super) fn subject(&self, placed: &Placed) -> String {
        let request = &placed.request;
        format!(
            "The party of {} at {} ({})",
            request.party.size,
            self.service.hours.clock(request.time),
            self.account.locate(request.place())
        )
    }

    pub(super) fn why_unseated(&self, placed: &Placed) -> String {
        let time = placed.request.time;
        let cause = match placed.obstacle {
            Some(Obstacle::FitsNowhere) => FITS_NOWHERE.to_owned(),
            Some(Obstacle::Rule(breach)) => breach.explain(time, self.service.hours),
            Some(Obstacle::TablesTaken) | None => {
                let closing = self
                    .service
                    .hours
                    .clock(self.form.latest_start(&self.service, time));
                if placed.request.given.tables.is_empty() {
                    format!("none that suits it is free for its stay by {closing}")
                } else {
                    format!("what it was given is not free for its stay by {closing}")
                }
            }
        };
        format!("{} has no table: {cause}.", self.subject(placed))
    }

    fn worth_knowing(&self, turnout: &Turnout<'_>) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.callers().any(|caller| caller.reservation.has_tables()) {
            sentences.push(self.scope.sentences().join(" "));
        } else {
            sentences.extend(self.scope.crew_left_out());
        }
        for placed in turnout.unseated.iter().take(MOST_EXPLAINED) {
            sentences.push(self.why_unseated(placed));
        }
        if let Some(longest) = turnout.longest_wait {
            let start = self.service.hours.clock(longest.reservation.start);
            sentences.push(format!(
                "{} waits longest, until {start}.",
                self.subject(longest)
            ));
        }
        sentences
    }

    fn book_table(&self) -> TextTable {
        let hours = self.service.hours;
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
            let tables = match placed.outcome() {
                Outcome::Seated => assignment.tables.join("+"),
                Outcome::NoTable => IMPOSSIBLE.to_owned(),
                _ => "No table".to_owned(),
            };
            let wait = whole_minutes(assignment.wait);
            rows.push(vec![line, when, assignment.size.to_string(), tables, wait]);
        }
        let when = match self.services[0] {
            (Some(_), _) => "Service and time",
            (None, _) => "Time",
        };
        TextTable::new("The book", ["Line", when, "Size", "Tables", "Wait"], rows)
            .with_words_under(&[when, "Tables"])
    }

    pub(super) fn page(&self) -> Page {
        let title = format!("{}: {}", self.service.name, file_name(&self.account.name()));
        let turnout = self.turnout();
        let mut findings: Vec<String> = self.callers().map(|caller| self.answer(caller)).collect();
        let when = if self.services.len() > 1 {
            "on the night"
        } else {
            "tonight"
        };
        findings.push(headline(&turnout, when));
        let faulty = self.account.faulty_rows();
        if faulty > 0 {
            findings.push(format!("That leaves out {}.", faulty_rows(faulty)));
        }
        let page = Page::new(title, findings.join(" "))
            .with_key_figures(key_figures(&turnout))
            .with_doubts(self.doubts())
            .with_worth_knowing(self.worth_knowing(&turnout))
            .table(self.book_table());
        if self.form == ListForm::Export {
            page.account(&self.account)
        } else {
            page
        }
    }

    pub(crate) fn csv_row(&self, assignment: &Assignment) -> Vec<String> {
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

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let figures = json!({
            "doubts": json::sentences(&self.doubts()),
            "added": self.answers_to_callers(),
        });
        let mut keys = serializer.serialize_map(None)?;
        json::add_keys(&mut keys, &figures)?;
        keys.serialize_entry("assignments", &Streamed(|| self.assignments()))?;
        self.account.add_keys(&mut keys)?;
        let summary = summary::json(&self.summary, self.service.hours);
        json::add_keys(&mut keys, &summary)?;
        keys.end()
    }
}

impl Report for Replay {
    fn text(&self) -> String {
        if self.form == ListForm::Export {
            return self.page().text();
        }
        self.assignments()
            .map(|assignment| answer_line(&self.service.floor, &assignment) + "\n")
            .collect()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let header = CSV_COLUMNS.iter().chain(self.account.origin_columns());
        let rows = self
            .assignments()
            .map(|assignment| self.csv_row(&assignment));
        CsvTable::new(header, rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.service.doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.account.all_warnings();
        warnings.extend(self.breaches());
        warnings
    }
}
