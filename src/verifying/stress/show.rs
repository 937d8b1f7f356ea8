//! The result of `stress`.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Coverage, Stress};
use crate::measure::Unit;
use crate::numerals::{counted, number};
use crate::show::csv::CsvTable;
use crate::show::page::{Page, TextTable};
use crate::show::words::{amount, listed};
use crate::show::{Report, csv, json};
use crate::stand::Outcome;

const CSV_COLUMNS: [&str; 5] = [
    "pattern",
    "cases",
    "parties",
    "worst_wait",
    "worst_book_wait",
];

/// Waits are in minutes.
fn pattern_json((name, seen): (&str, Coverage)) -> Value {
    json!({
        "name": name,
        "cases": seen.cases,
        "parties": seen.parties,
        "worst_wait": seen.worst_wait.as_minutes(),
        "worst_book_wait": seen.worst_book_wait.as_minutes(),
    })
}

fn all_cases(stress: &Stress) -> u64 {
    stress.by_pattern().map(|(_, seen)| seen.cases).sum()
}

fn all_parties(stress: &Stress) -> u64 {
    stress.by_pattern().map(|(_, seen)| seen.parties).sum()
}

fn finding(stress: &Stress) -> String {
    let Some(failure) = &stress.failure else {
        return "No violations: the auditor passed every case, in the engine and in the book."
            .to_owned();
    };
    let first = &failure.problems[0];
    format!(
        "{}. The first is in case {}, party {}: {} [{}].",
        counted(stress.violations, "violation"),
        failure.case,
        first.line,
        first.message,
        first.rule
    )
}

fn pattern_table(stress: &Stress) -> TextTable {
    let header = [
        "Arrivals",
        "Cases",
        "Parties",
        "Worst wait",
        "Worst in the book",
    ];
    let rows = stress.by_pattern().map(|(name, seen)| {
        vec![
            name.to_owned(),
            number(seen.cases as f64, 0),
            number(seen.parties as f64, 0),
            amount(Unit::Minutes, Some(seen.worst_wait.as_minutes())),
            amount(Unit::Minutes, Some(seen.worst_book_wait.as_minutes())),
        ]
    });
    TextTable::new("", header, rows)
}

/// Such as `seated 1,200 and gave-up 30`.
fn named_counts<'a>(counts: impl Iterator<Item = (&'a str, u64)>) -> String {
    let items: Vec<String> = counts
        .map(|(name, count)| format!("{name} {}", number(count as f64, 0)))
        .collect();
    listed(&items)
}

impl Serialize for Stress {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let features = self.by_feature();
        let keys = json!({
            "seed": self.seed,
            "runs": all_cases(self),
            "cases": all_cases(self),
            "parties": all_parties(self),
            "violations": self.violations,
            "patterns": Vec::from_iter(self.by_pattern().map(pattern_json)),
            "cases_with": json::object(features.map(|(name, count)| (name.replace(' ', "_"), count))),
        });
        keys.serialize(serializer)
    }
}

impl Report for Stress {
    fn text(&self) -> String {
        let title = format!(
            "Stress: {}, {}, seed {}",
            counted(all_cases(self), "case"),
            counted(all_parties(self), "party"),
            self.seed
        );
        let outcomes = Outcome::ALL
            .into_iter()
            .map(Outcome::name)
            .zip(self.outcomes);
        Page::new(title, finding(self))
            .table(pattern_table(self))
            .say(format!("Cases with: {}.", named_counts(self.by_feature())))
            .say(format!("Outcomes: {}.", named_counts(outcomes)))
            .text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let rows = self.by_pattern().map(|(name, seen)| {
            vec![
                name.to_owned(),
                seen.cases.to_string(),
                seen.parties.to_string(),
                csv::minutes(Some(seen.worst_wait.as_minutes())),
                csv::minutes(Some(seen.worst_book_wait.as_minutes())),
            ]
        });
        CsvTable::new(CSV_COLUMNS, rows)
    }
}

#[cfg(test)]
mod tests {
    use crate::audit::audit_waiting;
    use crate::engine::{Engine, Log};
    use crate::time::Millis;
    use crate::verifying::stress::stress_with;
    use crate::{Input, Options, Report, Scenario, simulate_guests};

    const WEEK: &str = r#"
version = 1
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = "1-4", share = 1, stay = 60 }]
tables = [{ ids = "1-2", seats = 4 }, { ids = ["Bar"], seats = 5, shared = true }]

[[shifts]]
name = "busy"
closed = ["2"]
kitchen = { covers_per_hour = 12, max_delay = 5 }
servers = { count = { "18:00" = 2, "22:30" = 0 }, parties_each = 2, gap = 5 }
bookings = { times = ["18:00", "20:10"], overbook = 4 }

[[shifts]]
name = "quiet"
"#;

    #[test]
    fn a_violation_is_saved_small_and_can_be_run_again() {
        save_and_run_again(None);
    }

    #[test]
    fn a_violation_in_a_shift_is_saved_as_one_service() {
        let saved = save_and_run_again(Some(&Scenario::from_toml("week", WEEK).unwrap()));
        let service = saved.first_service();
        assert!(!saved.is_week() && service.kitchen.is_some() && service.servers.is_some());
    }

    #[test]
    fn a_violation_is_saved_with_the_tables_that_were_shut() {
        let week = Scenario::from_toml("week", WEEK).unwrap();
        let week = week
            .with(["sometimes_closed=[{tables='1', share=0.999}, {tables='Bar', share=0.001}]"]);
        let saved = save_and_run_again(Some(&week.unwrap()));
        let shares = saved.floor.closures.iter().map(|closure| closure.share);
        assert_eq!(Vec::from_iter(shares), [1.0, 0.0]);
    }

    #[test]
    fn every_shift_of_a_week_is_stressed() {
        let week = Scenario::from_toml("week", WEEK).unwrap();
        let stress = crate::stress(Some(&week), &Options::default().runs(12)).unwrap();
        assert!(stress.passed(), "{}", stress.text());
        assert!(
            stress
                .by_feature()
                .any(|feature| feature == ("max delay", 6))
        );
    }

    /// Plants a fault, and returns the scenario that is saved for it.
    fn save_and_run_again(given: Option<&Scenario>) -> Scenario {
        let overstay = |log: &mut Log| {
            for record in &mut log.records {
                if !record.setup.is_none() {
                    record.left = record.left + Millis::HOUR;
                }
            }
        };
        let stress = stress_with(given, &Options::default().runs(6), &overstay).unwrap();
        assert!(!stress.passed() && stress.text().contains("violations. The first is in case"));
        let failure = stress.failure.as_ref().unwrap();
        let scenario = failure.scenario.to_toml();
        let guests = crate::simulation::guest_file(&failure.scenario.floor, &failure.guests);
        assert!(guests.lines().count() <= 6, "{guests}");
        let scenario = Scenario::from_toml("saved", &scenario).unwrap();
        let again = simulate_guests(
            &scenario,
            &Input::read("saved", guests.as_bytes()).unwrap(),
            &Options::default(),
        )
        .unwrap();
        let mut guests = Vec::new();
        let (plan, service) = (again.plan.first(), scenario.first_service());
        plan.guests(again.seed, 0, &mut guests);
        let mut log = Log::with_events();
        plan.play(&mut Engine::new(service), again.seed, 0, &mut log)
            .unwrap();
        let events = log.events.take().unwrap();
        let service = plan.night(again.seed, 0);
        assert_eq!(audit_waiting(service, &guests, &log.records, &events), []);
        overstay(&mut log);
        assert_ne!(audit_waiting(service, &guests, &log.records, &events), []);
        scenario
    }
}
