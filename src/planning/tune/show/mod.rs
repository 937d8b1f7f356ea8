//! The result of `tune`.

#[cfg(feature = "svg")]
mod report;
mod rules;

use serde::Serialize;
use serde::Serializer;
use serde_json::json;

use super::lever::Lever;
use super::{Finding, Tuned, by_shift};
use crate::error::Diagnostic;
use crate::measure::{Metric, Metrics, Target, Verdict};
use crate::numerals::counted;
use crate::planning::compare::Case;
use crate::results::changes::{all_moves, key_changes, key_figures, moves, unlike_its_file};
use crate::results::keep_rules::keep_sentence;
use crate::results::selection;
use crate::results::shifts::tables as shifts;
use crate::results::sides::Sides;
use crate::scenario::Service;
use crate::show::csv::CsvTable;
use crate::show::page::{Card, Entry, Page};
use crate::show::words::{self, aims, change, interval, listed, per_run, phrase, spelled};
use crate::show::{Report, csv, json};
use rules::instruction;

const CSV_COLUMNS: [&str; 7] = [
    "lever",
    "shift",
    "sentence",
    "by",
    "difference",
    "difference_low",
    "difference_high",
];

/// One change to the house rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleChange {
    /// The kind of rule.
    pub lever: Lever,
    /// The new rule, as an instruction.
    pub sentence: String,
    /// The best rules minus the same without this one: for a service of its shift, if it has one.
    pub difference: Metrics,
    /// The one shift that it is for, if any.
    pub shift: Option<String>,
}

impl Tuned {
    /// What to change, shift by shift. There is nothing if today's rules are as good as any.
    pub fn changes(&self) -> Vec<RuleChange> {
        self.findings
            .iter()
            .map(|finding| self.change(finding))
            .collect()
    }

    /// What to know before the [`winner`](Self::winner) is saved or used in place of today's scenario.
    pub fn winner_warnings(&self) -> Vec<Diagnostic> {
        Vec::from_iter(unlike_its_file(self.today()))
    }

    fn change(&self, finding: &Finding) -> RuleChange {
        let service = finding.scenario.first_service();
        let shift = finding
            .scenario
            .as_shift()
            .filter(|_| self.today().is_week());
        RuleChange {
            lever: finding.adjustment.lever(),
            sentence: instruction(finding.adjustment, service, self.once_tuned(service)),
            difference: finding.difference.clone(),
            shift: shift.map(|shift| shift.name.clone()),
        }
    }

    fn once_tuned(&self, service: &Service) -> &Service {
        let mut services = self.winner().services().iter();
        let same = services.find(|tuned| tuned.shift == service.shift);
        same.unwrap_or(self.winner().first_service())
    }

    /// For each shift, one for the host and one for the booking system.
    pub(crate) fn cards(&self) -> Vec<Card> {
        let by = self.goal.by;
        let mut cards = Vec::new();
        for findings in by_shift(&self.findings) {
            let changes: Vec<RuleChange> = findings
                .iter()
                .map(|finding| self.change(finding))
                .collect();
            let shift = changes[0]
                .shift
                .as_ref()
                .map_or(String::new(), |shift| format!(", {shift}"));
            let mut host = Card::new(format!("For the host{shift}"), []);
            let mut book = Card::new(format!("For the booking system{shift}"), []);
            for RuleChange {
                lever,
                sentence,
                difference,
                ..
            } in changes
            {
                let card = if lever.is_of_the_book() {
                    &mut book
                } else {
                    &mut host
                };
                let detail = match Verdict::of(by, difference[by]) {
                    Verdict::Better => format!("With it, {}.", moves(by, &difference)),
                    _ => "It brings another figure nearer to its bound.".to_owned(),
                };
                card.entries.push(Entry { sentence, detail });
            }
            if !host.entries.is_empty() {
                host.entries
                    .extend(self.rules_that_stay(findings[0].scenario.first_service()));
            }
            cards.extend(
                [host, book]
                    .into_iter()
                    .filter(|card| !card.entries.is_empty()),
            );
        }
        cards
    }

    fn rules_that_stay(&self, service: &Service) -> Vec<Entry> {
        let tuned = self.once_tuned(service);
        let stay = service
            .rules
            .keep
            .iter()
            .filter(|rule| tuned.rules.keep.contains(rule));
        let entry = |&rule| Entry {
            sentence: keep_sentence(rule, service),
            detail: "This rule stays as it is today.".to_owned(),
        };
        stay.map(entry).collect()
    }

    fn missed_by(&self, metrics: &Metrics) -> Vec<Target> {
        let targets = self.goal.targets.iter();
        targets
            .filter(|target| !target.is_met(metrics))
            .copied()
            .collect()
    }

    fn headline(&self) -> String {
        if self.is_idle {
            return "Nothing was tried, since none of these rules could matter here.".to_owned();
        }
        let by = self.goal.by;
        let gain = self.gain();
        let missed = self.missed_by(&self.best().case.metrics);
        let not_found = format!(
            "No rules were found that give {}",
            aims(&missed, gain.currency())
        );
        if self.findings.is_empty() {
            return if missed.is_empty() {
                format!(
                    "Change nothing: no other rules did clearly better by {}.",
                    phrase(by)
                )
            } else {
                format!("{not_found}, or that come nearer than today's.")
            };
        }

        let rules = match self.findings.len() {
            1 => "one house rule".to_owned(),
            count => format!("{} house rules", spelled(count)),
        };
        let effect = if gain[by].is_clear() {
            moves(by, gain)
        } else {
            format!("there is no clear change in {}", phrase(by))
        };
        if !missed.is_empty() {
            format!("{not_found}. The nearest is to change {rules}, and then {effect}.")
        } else if self.missed_by(&self.outcome.baseline.metrics).is_empty() {
            format!("Change {rules}, and {effect}.")
        } else {
            format!("Change {rules} to meet the target, and {effect}.")
        }
    }

    fn worth_knowing(&self) -> Vec<String> {
        let by = self.goal.by;
        let gain = self.gain();
        let mut points = Vec::new();
        if !self.findings.is_empty() {
            points.push(format!(
                "Over {} that the search had not seen, the change in {} is {}{} (95% interval \
                 {}).",
                counted(self.outcome.runs, self.outcome.run()),
                phrase(by),
                change(gain, by),
                per_run(gain, by),
                interval(gain, by),
            ));
            points.extend(self.best().who_gains());
        }
        let guarded: Vec<String> = self
            .goal
            .guards
            .iter()
            .map(|&guard| format!("the {}", phrase(guard)))
            .collect();
        let slipped = selection::worsened(&self.goal.guards, gain);
        if !slipped.is_empty() {
            points.push(format!(
                "With these rules, {}. That was too little for the search to notice, though it \
                 might with a larger budget.",
                all_moves(&slipped, gain)
            ));
        } else if !guarded.is_empty() {
            points.push(format!(
                "No rule was allowed to worsen {}. To choose a different limit, set a target.",
                listed(&guarded)
            ));
        }
        points
    }

    pub(super) fn page(&self) -> Page {
        let outcome = &self.outcome;
        let run = words::effort_unit(&outcome.baseline.metrics);
        let title = format!(
            "{}: house rules raced in {}, seed {}",
            self.today().full_name(),
            counted(self.runs_used, run),
            outcome.seed
        );
        let page = Page::new(title, self.headline())
            .with_doubts(self.doubts())
            .with_cards(self.cards())
            .with_worth_knowing(self.worth_knowing());
        if self.findings.is_empty() {
            return page.with_key_figures(key_figures(&outcome.baseline.metrics));
        }
        let best = self.best();
        let shown = selection::headline_of(outcome.all_metrics());
        let page = page.with_key_figures(key_changes(shown.clone(), self.gain()));
        let shown = selection::with_also(shown, self.goal.constrained().chain([self.goal.by]));
        let sides = Sides {
            before: &outcome.baseline.metrics,
            after: &best.case.metrics,
            difference: self.gain(),
        };
        page.table(sides.table(
            "The new rules against today's",
            ["", "Today", "New"],
            &shown,
        ))
        .table(shifts::changes(
            "Shift by shift",
            self.goal.by,
            self.gain(),
            &best.case.shifts,
        ))
        .say(words::glossary(&selection::with_parts(&shown)))
    }
}

impl Serialize for Tuned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = |case: &Case, difference: &Metrics| {
            json!({
                "metrics": case.metrics,
                "difference": difference,
                "meets_target": self.missed_by(&case.metrics).is_empty(),
                "shifts": case.shifts,
            })
        };
        let today = &self.outcome.baseline;
        let keys = json!({
            "doubts": json::sentences(&self.doubts()),
            "seed": self.outcome.seed,
            "runs": self.outcome.runs,
            "by": self.goal.by.name(),
            "runs_used": self.runs_used,
            "current": rules(today, &today.metrics.unchanged()),
            "best": rules(&self.best().case, self.gain()),
            "changes": self.changes(),
        });
        keys.serialize(serializer)
    }
}

impl Report for Tuned {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let by: Metric = self.goal.by;
        let row = |lever: &str, shift: Option<&String>, sentence: &str, difference: &Metrics| {
            let mut row = vec![
                lever.to_owned(),
                csv::cell(shift),
                sentence.to_owned(),
                by.name().to_owned(),
            ];
            row.extend(csv::estimate(difference[by]));
            row
        };
        let mut rows = Vec::new();
        for change in self.changes() {
            rows.push(row(
                change.lever.name(),
                change.shift.as_ref(),
                &change.sentence,
                &change.difference,
            ));
        }
        rows.push(row("together", None, &self.headline(), self.gain()));
        CsvTable::new(CSV_COLUMNS, rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.today().doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.today().warnings();
        warnings.extend_from_slice(&self.warnings);
        warnings.extend(self.outcome.growing_queues().take(1));
        warnings
    }
}
