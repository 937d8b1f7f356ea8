//! The results of `check` and `stress`.

use serde_json::{Map, json};

use super::page::{Page, TextTable};
use super::parties::guest_file;
use super::words::{amount, counted, listed, number};
use super::{Report, csv, json};
use crate::audit::Problem;
use crate::engine::Outcome;
use crate::error::Fault;
use crate::guests::Place;
use crate::measure::Unit;
use crate::study::{Check, Stress};

/// The text names this many of the rows that were set aside.
const MOST_SET_ASIDE: usize = 10;

impl Check {
    /// The rows that were set aside through no one's fault.
    fn routine_rows(&self) -> String {
        let rows: Vec<_> = self
            .account
            .set_aside
            .iter()
            .filter(|row| row.reason.rule().is_none())
            .collect();
        if rows.is_empty() {
            return String::new();
        }
        let mut lines = Vec::new();
        for row in rows.iter().take(MOST_SET_ASIDE) {
            lines.push(format!(
                "{}: {}",
                self.account.locate(row.place),
                self.account.explain(&row.reason)
            ));
        }
        let more = if rows.len() > lines.len() {
            ", and more that the JSON lists"
        } else {
            ""
        };
        format!(
            "{} set aside: {}{more}.\n",
            counted(rows.len(), "row"),
            lines.join(", ")
        )
    }
}

impl Report for Check {
    fn text(&self) -> String {
        let mut text = String::new();
        for problem in &self.problems {
            let fault = self.origins[problem.origin]
                .fault(&problem.message)
                .on_line(problem.line);
            text += &format!("{fault} [{}]\n", problem.rule);
        }
        let found = if self.passed() {
            "No problems".to_owned()
        } else {
            counted(self.problems.len(), "problem")
        };
        text += &format!(
            "{found} in {} with {}.\n",
            counted(self.bookings, "booking"),
            counted(self.covers, "cover")
        );
        text + &self.routine_rows()
    }

    fn json(&self) -> String {
        let Self {
            bookings,
            covers,
            account,
            ..
        } = self;
        let mut problems = Vec::new();
        for Problem {
            origin,
            line,
            rule,
            message,
        } in self.problems.iter().cloned()
        {
            let mut problem = json!({ "line": line, "rule": rule, "message": message });
            json::merge(
                &mut problem,
                json!(account.whereabouts(Place { origin, line })),
            );
            problems.push(problem);
        }
        json::document([
            json!({ "bookings": bookings, "covers": covers, "problems": problems, "rows": account.rows, "set_aside": account.set_aside_json() }),
        ])
    }

    fn csv(&self) -> String {
        let row = |Problem {
                       origin,
                       line,
                       rule,
                       message,
                   }| {
            let cells = [usize::to_string(&line), String::from(rule), message];
            cells
                .into_iter()
                .chain(self.account.origin_cells(Place { origin, line }))
                .collect()
        };
        csv::table(
            ["line", "rule", "message"]
                .iter()
                .chain(self.account.origin_columns()),
            self.problems.iter().cloned().map(row),
        )
    }

    fn cautions(&self) -> Vec<Fault> {
        self.account.warnings.clone()
    }
}

impl Stress {
    /// A scenario and a guest file that reproduce the first violation, if there was one.
    pub fn reproduction(&self) -> Option<(String, String)> {
        self.failure.as_ref().map(|failure| {
            (
                failure.scenario.to_toml(),
                guest_file(&failure.scenario.floor, &failure.guests),
            )
        })
    }

    /// All cases and all parties.
    fn totals(&self) -> (u64, u64) {
        self.patterns
            .iter()
            .fold((0, 0), |(cases, parties), pattern| {
                (cases + pattern.cases, parties + pattern.parties)
            })
    }
}

impl Report for Stress {
    fn text(&self) -> String {
        let (cases, parties) = self.totals();
        let finding = match &self.failure {
            None => "No violations: the auditor passed every case, in the engine and in the book."
                .to_owned(),
            Some(failure) => {
                let first = &failure.problems[0];
                format!(
                    "{}. The first is in case {}, party {}: {} [{}].",
                    counted(self.violations, "violation"),
                    failure.case,
                    first.line,
                    first.message,
                    first.rule
                )
            }
        };
        let rows = self.by_pattern().map(|(name, seen)| {
            let waits = [seen.worst_wait, seen.worst_book_wait]
                .map(|wait| amount(Unit::Minutes, Some(wait.as_minutes())));
            [
                &[
                    name.to_owned(),
                    number(seen.cases as f64, 0),
                    number(seen.parties as f64, 0),
                ][..],
                &waits,
            ]
            .concat()
        });
        let counts = |counts: &mut dyn Iterator<Item = (&str, u64)>| {
            listed(
                &counts
                    .map(|(name, count)| format!("{name} {}", number(count as f64, 0)))
                    .collect::<Vec<_>>(),
            )
        };
        Page::new(
            format!(
                "Stress: {}, {}, seed {}",
                counted(cases, "case"),
                counted(parties, "party"),
                self.seed
            ),
            finding,
        )
        .table(TextTable::new(
            "",
            [
                "Arrivals",
                "Cases",
                "Parties",
                "Worst wait",
                "Worst in the book",
            ],
            rows,
        ))
        .say(format!("Cases with: {}.", counts(&mut self.by_feature())))
        .say(format!(
            "Outcomes: {}.",
            counts(
                &mut Outcome::ALL
                    .map(Outcome::name)
                    .into_iter()
                    .zip(self.outcomes)
            )
        ))
        .text()
    }

    fn json(&self) -> String {
        let (cases, parties) = self.totals();
        let patterns = self.by_pattern().map(|(name, seen)| {
            json!({ "name": name, "cases": seen.cases, "parties": seen.parties, "worst_wait": seen.worst_wait.as_minutes(), "worst_book_wait": seen.worst_book_wait.as_minutes() })
        });
        json::document([json!({
            "seed": self.seed,
            "runs": cases,
            "cases": cases,
            "parties": parties,
            "violations": self.violations,
            "patterns": patterns.collect::<Vec<_>>(),
            "cases_with": self.by_feature().map(|(name, count)| (name.replace(' ', "_"), json!(count))).collect::<Map<_, _>>(),
        })])
    }

    fn csv(&self) -> String {
        let rows = self.by_pattern().map(|(name, seen)| {
            vec![
                name.to_owned(),
                seen.cases.to_string(),
                seen.parties.to_string(),
                seen.worst_wait.to_string(),
                seen.worst_book_wait.to_string(),
            ]
        });
        csv::table(
            [
                "pattern",
                "cases",
                "parties",
                "worst_wait",
                "worst_book_wait",
            ],
            rows,
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::Log;
    use crate::study::stress_with;
    use crate::time::Millis;
    use crate::{Input, Options, Report, Scenario, simulate_guests};

    #[test]
    fn a_violation_is_saved_small_and_can_be_run_again() {
        let overstay = |log: &mut Log| {
            log.records
                .iter_mut()
                .filter(|record| !record.setup.is_none())
                .for_each(|record| record.left = record.left + Millis::HOUR)
        };
        let stress = stress_with(None, &Options::default().runs(6), &overstay).unwrap();
        assert!(!stress.passed() && stress.text().contains("violations. The first is in case"));
        let (scenario, guests) = stress.reproduction().unwrap();
        assert!(guests.lines().count() <= 6, "{guests}");
        let scenario = Scenario::from_toml("saved", &scenario).unwrap();
        let again = simulate_guests(
            &scenario,
            &Input::read("saved", guests.as_bytes()).unwrap(),
            &Options::default(),
        )
        .unwrap();
        let mut log = again.first_service().unwrap();
        overstay(&mut log);
        assert!(
            !crate::audit::audit_records(&scenario, log.records.len(), &log.records, false)
                .is_empty()
        );
    }
}
