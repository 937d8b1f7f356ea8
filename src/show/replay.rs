//! The result of `replay`.

use jiff::civil::Date;
use serde_json::json;

use super::page::{Page, TextTable};
use super::words::{counted, number};
use super::{Report, csv, json, summary};
use crate::floor::Floor;
use crate::study::{Placed, Replay};
use crate::time::Millis;

/// The table numbers and the wait, or `Impossible`.
pub(crate) fn answer_line(floor: &Floor, placed: &Placed) -> String {
    match floor.members(placed.reservation.setup) {
        [] => "Impossible".to_owned(),
        tables => format!("{} {}", floor.ids(tables).join(" "), placed.wait()),
    }
}

impl Replay {
    /// The answer to each added request, as a sentence.
    pub fn added(&self) -> Vec<String> {
        let (floor, hours) = (&self.scenario.floor, self.scenario.service.hours);
        let sentence = |(_, placed): (_, &Placed)| {
            let (size, wanted, start) = (
                placed.request.party.size,
                hours.clock(placed.request.time),
                placed.reservation.start,
            );
            let tables = format!(
                "{} {}",
                if placed.reservation.setup.count() > 1 {
                    "tables"
                } else {
                    "table"
                },
                floor.label(placed.reservation.setup)
            );
            let late = if start > hours.last_arrival {
                ", which is after the last arrival"
            } else {
                ""
            };
            match placed.wait() {
                _ if !placed.reservation.has_tables() => {
                    format!("No: nothing on this floor can seat that party of {size}.")
                }
                Millis::ZERO => format!("Yes: {size} at {wanted} can have {tables}."),
                _ => format!(
                    "Not at {wanted}. The next time for {size} is {}{late}, on {tables}.",
                    hours.clock(start.round_up(Millis::MINUTE))
                ),
            }
        };
        self.placed()
            .filter(|(_, placed)| placed.is_added())
            .map(sentence)
            .collect()
    }

    pub(super) fn page(&self) -> Page {
        let count =
            |test: fn(&Placed) -> bool| self.placed().filter(|(_, placed)| test(placed)).count();
        let (unseatable, waiting) = (
            count(|placed| !placed.reservation.has_tables()),
            count(|placed| placed.wait() > Millis::ZERO),
        );
        let (all, longest) = (
            count(|_| true),
            self.placed()
                .map(|(_, placed)| placed.wait())
                .max()
                .unwrap_or_default(),
        );
        let waits = if waiting > 0 {
            format!(
                ", {waiting} must wait (up to {} min)",
                number(longest.as_minutes(), 0)
            )
        } else {
            String::new()
        };
        let nowhere = if unseatable > 0 {
            format!(", and {unseatable} can never be seated")
        } else {
            String::new()
        };
        let tally = format!(
            "{} of {} can sit on time{waits}{nowhere}.",
            all - waiting - unseatable,
            counted(all, "party")
        );
        let (floor, hours) = (&self.scenario.floor, self.scenario.service.hours);
        let row = |(date, placed): (Option<Date>, &Placed)| {
            let (request, seated) = (&placed.request, placed.reservation.has_tables());
            vec![
                if placed.is_added() {
                    "added".to_owned()
                } else {
                    self.account.line_label(request.place())
                },
                format!("{} {}", csv::cell(date), hours.clock(request.time))
                    .trim()
                    .to_owned(),
                request.party.size.to_string(),
                if seated {
                    floor.label(placed.reservation.setup)
                } else {
                    "Impossible".to_owned()
                },
                csv::cell(seated.then(|| format!("{} min", number(placed.wait().as_minutes(), 0)))),
            ]
        };
        let title = format!(
            "{}: {}",
            self.scenario.name,
            crate::error::file_name(&self.account.name())
        );
        let page = Page::new(title, [self.added(), vec![tally]].concat().join(" "));
        let page = page.table(TextTable::new(
            "The book",
            [
                "Line",
                if self.services[0].0.is_some() {
                    "Service and time"
                } else {
                    "Time"
                },
                "Size",
                "Tables",
                "Wait",
            ],
            self.placed().map(row),
        ));
        if self.is_export {
            page.account(&self.account)
        } else {
            page
        }
    }

    /// Whether the list was an export, whose [text](Report::text) is a table that includes [`added`](Self::added).
    /// For any other list the text is exactly a line for each request.
    pub fn is_export(&self) -> bool {
        self.is_export
    }
}

impl Report for Replay {
    fn text(&self) -> String {
        if self.is_export {
            self.page().text()
        } else {
            self.placed()
                .map(|(_, placed)| answer_line(&self.scenario.floor, placed) + "\n")
                .collect()
        }
    }

    fn json(&self) -> String {
        let floor = &self.scenario.floor;
        let assignment = |(date, placed): (Option<Date>, &Placed)| {
            let minutes = |time: Millis| {
                placed
                    .reservation
                    .has_tables()
                    .then(|| json::number(time.as_minutes()))
            };
            let mut assignment = json!({
                "line": (!placed.is_added()).then_some(placed.request.line),
                "date": date.map(|date| date.to_string()),
                "time": json::number(placed.request.time.as_minutes()),
                "size": placed.request.party.size,
                "tables": floor.ids(floor.members(placed.reservation.setup)),
                "start": minutes(placed.reservation.start),
                "wait": minutes(placed.wait()),
            });
            json::merge(
                &mut assignment,
                json!(self.account.whereabouts(placed.request.place())),
            );
            assignment
        };
        let book = json!({ "assignments": self.placed().map(assignment).collect::<Vec<_>>(), "rows": self.account.rows, "set_aside": self.account.set_aside_json() });
        json::document([
            book,
            summary::json(&self.summary, self.scenario.service.hours),
        ])
    }

    fn csv(&self) -> String {
        let row = |(date, placed): (Option<Date>, &Placed)| {
            let (request, when_seated) = (&placed.request, |time: Millis| {
                csv::cell(placed.reservation.has_tables().then_some(time))
            });
            let asked = [
                csv::cell((!placed.is_added()).then_some(request.line)),
                csv::cell(date),
                request.time.to_string(),
                request.party.size.to_string(),
            ];
            [
                &asked[..],
                &[
                    self.scenario.floor.label(placed.reservation.setup),
                    when_seated(placed.reservation.start),
                    when_seated(placed.wait()),
                ],
                &self
                    .account
                    .origin_cells(request.place())
                    .collect::<Vec<_>>(),
            ]
            .concat()
        };
        csv::table(
            ["line", "date", "time", "size", "tables", "start", "wait"]
                .iter()
                .chain(self.account.origin_columns()),
            self.placed().map(row),
        )
    }

    fn cautions(&self) -> Vec<crate::Fault> {
        self.account.warnings_and_faults()
    }
}
