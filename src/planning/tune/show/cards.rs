//! Each change to the house rules, and the cards that hand them to the staff.

use serde::Serialize;

use super::rules::instruction;
use crate::measure::{Metrics, Verdict};
use crate::planning::tune::lever::Lever;
use crate::planning::tune::{Improvement, Tuned, by_shift};
use crate::results::changes::moves;
use crate::results::keep_rules::keep_sentence;
use crate::scenario::Service;
use crate::show::page::{Card, Entry};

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
        self.improvements
            .iter()
            .map(|improvement| self.change(improvement))
            .collect()
    }

    fn change(&self, improvement: &Improvement) -> RuleChange {
        let service = improvement.scenario.first_service();
        let shift = improvement
            .scenario
            .as_shift()
            .filter(|_| self.today().is_week());
        RuleChange {
            lever: improvement.adjustment.lever(),
            sentence: instruction(improvement.adjustment, service, self.once_tuned(service)),
            difference: improvement.difference.clone(),
            shift: shift.map(|shift| shift.name.clone()),
        }
    }

    fn once_tuned(&self, service: &Service) -> &Service {
        let mut services = self.winner().services().iter();
        let same = services.find(|tuned| tuned.shift == service.shift);
        same.unwrap_or(self.winner().first_service())
    }

    /// For each shift, one for the host and one for the booking system.
    pub(super) fn cards(&self) -> Vec<Card> {
        let by = self.goal.by;
        let mut cards = Vec::new();
        for improvements in by_shift(&self.improvements) {
            let changes: Vec<RuleChange> = improvements
                .iter()
                .map(|improvement| self.change(improvement))
                .collect();
            let shift = changes[0]
                .shift
                .as_ref()
                .map_or(String::new(), |shift| format!(", {shift}"));
            let mut host = Card::new(format!("For the host{shift}"), []);
            let mut book = Card::new(format!("For the booking system{shift}"), []);
            for change in changes {
                let card = if change.lever.is_of_the_book() {
                    &mut book
                } else {
                    &mut host
                };
                let detail = match Verdict::of(by, change.difference[by]) {
                    Verdict::Better => format!("With it, {}.", moves(by, &change.difference)),
                    _ => "It brings another figure nearer to its bound.".to_owned(),
                };
                let sentence = change.sentence;
                card.entries.push(Entry { sentence, detail });
            }
            if !host.entries.is_empty() {
                let service = improvements[0].scenario.first_service();
                host.entries.extend(self.rules_that_stay(service));
            }
            cards.extend([host, book]);
        }
        cards.retain(|card| !card.entries.is_empty());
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
}
