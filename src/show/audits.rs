//! The results of `check` and `stress`.

use serde_json::{Map, json};

use super::page::{Page, Table};
use super::parties::guest_file;
use super::words::{amount, counted, listed, number};
use super::{Report, csv, json};
use crate::engine::Outcome;
use crate::error::Fault;
use crate::measure::Unit;
use crate::study::{Check, Stress};

impl Report for Check {
    fn text(&self) -> String {
        let problems = self.problems.iter().map(|problem| {
            format!("{} [{}]\n", Fault::in_file(&self.file, &problem.message).on_line(problem.line), problem.rule)
        });
        let found = if self.passed() { "No problems".to_owned() } else { counted(self.problems.len(), "problem") };
        let skipped = self.account.set_aside.iter().filter(|row| row.fault.is_none());
        let lines: Vec<String> =
            skipped.clone().take(10).map(|row| format!("line {}: {}", row.line, row.reason)).collect();
        let more = if skipped.clone().count() > lines.len() { ", and more that --format json lists" } else { "" };
        let aside = if lines.is_empty() {
            String::new()
        } else {
            format!("{} set aside: {}{more}.\n", counted(skipped.count(), "row"), lines.join(", "))
        };
        problems
            .chain([
                format!("{found} in {} with {}.\n", counted(self.bookings, "booking"), counted(self.covers, "cover")),
                aside,
            ])
            .collect()
    }

    fn json(&self) -> String {
        let Self { bookings, covers, problems, account, .. } = self;
        json::document([
            json!({ "bookings": bookings, "covers": covers, "problems": problems, "rows": account.rows, "set_aside": account.set_aside }),
        ])
    }

    fn csv(&self) -> String {
        let rows = self
            .problems
            .iter()
            .map(|problem| vec![problem.line.to_string(), problem.rule.to_owned(), problem.message.clone()]);
        csv::table(["line", "rule", "message"], rows)
    }

    fn warnings(&self) -> Vec<String> {
        self.account.warnings.clone()
    }
}

impl Stress {
    /// A scenario and a guest file that reproduce the first violation, if there was one.
    pub fn reproduction(&self) -> Option<(String, String)> {
        self.failure
            .as_ref()
            .map(|failure| (failure.scenario.to_toml(), guest_file(&failure.scenario.floor, &failure.guests)))
    }

    /// All cases and all parties.
    fn totals(&self) -> (u64, u64) {
        self.patterns
            .iter()
            .fold((0, 0), |(cases, parties), pattern| (cases + pattern.cases, parties + pattern.parties))
    }
}

impl Report for Stress {
    fn text(&self) -> String {
        let (cases, parties) = self.totals();
        let finding = match &self.failure {
            None => "No violations: the auditor passed every case, in the engine and in the book.".to_owned(),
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
            let waits =
                [seen.worst_wait, seen.worst_book_wait].map(|wait| amount(Unit::Minutes, Some(wait.as_minutes())));
            [&[name.to_owned(), number(seen.cases as f64, 0), number(seen.parties as f64, 0)][..], &waits].concat()
        });
        let counts = |counts: &mut dyn Iterator<Item = (&str, u64)>| {
            listed(&counts.map(|(name, count)| format!("{name} {}", number(count as f64, 0))).collect::<Vec<_>>())
        };
        Page::new(
            format!("Stress: {}, {}, seed {}", counted(cases, "case"), counted(parties, "party"), self.seed),
            finding,
        )
        .table(Table::new("", ["Arrivals", "Cases", "Parties", "Worst wait", "Worst in the book"], rows))
        .say(format!("Cases with: {}.", counts(&mut self.by_feature())))
        .say(format!("Outcomes: {}.", counts(&mut Outcome::ALL.map(Outcome::word).into_iter().zip(self.outcomes))))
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
        csv::table(["pattern", "cases", "parties", "worst_wait", "worst_book_wait"], rows)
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
        let again =
            simulate_guests(&scenario, &Input::read("saved", guests.as_bytes()).unwrap(), &Options::default()).unwrap();
        let mut log = again.first_service().unwrap();
        overstay(&mut log);
        assert!(!crate::audit::audit_records(&scenario, log.records.len(), &log.records, false).is_empty());
    }
}
