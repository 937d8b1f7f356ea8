//! The house rules of a plan: in its sentence if they are few, and otherwise on cards.

use super::shifts::shifts_in_words;
use crate::measure::Verdict;
use crate::planning::advise::Advice;
use crate::planning::advise::ideas::Idea;
use crate::planning::tune::FewRules;
use crate::results::changes::moves;
use crate::show::page::{Card, Entry};
use crate::show::words::{only_if, spelled};

/// More rules than this are left to their cards.
const MOST_SPELLED_OUT: usize = 2;

fn count(rules: &FewRules) -> usize {
    rules.sets().iter().map(|set| set.changes.len()).sum()
}

impl Advice {
    pub(super) fn rules_sentence(&self, rules: &FewRules) -> String {
        if count(rules) > MOST_SPELLED_OUT {
            return match rules.sets().len() {
                1 => format!(
                    "Change {} house rules, as listed below.",
                    spelled(count(rules))
                ),
                _ => "Change the house rules of some shifts, as listed below.".to_owned(),
            };
        }
        self.rules_spelled_out(rules)
    }

    /// For a change that has no cards.
    pub(super) fn whole_sentence(&self, idea: &Idea) -> String {
        match idea {
            Idea::Rules(rules) => self.rules_spelled_out(rules),
            _ => self.sentence(idea),
        }
    }

    fn rules_spelled_out(&self, rules: &FewRules) -> String {
        let mut sentences = Vec::new();
        for set in rules.sets() {
            let shifts = shifts_in_words(&self.scenario, &set.shifts);
            sentences.extend(shifts.map(|shifts| format!("For {shifts}:")));
            sentences.extend(set.changes.into_iter().map(|change| change.sentence));
        }
        sentences.join(" ")
    }

    /// One for each set of rules, unless the sentence has them all.
    pub(super) fn rule_cards(&self, rules: &FewRules) -> Vec<Card> {
        if count(rules) <= MOST_SPELLED_OUT {
            return Vec::new();
        }
        let mut cards = Vec::new();
        for set in rules.sets() {
            let heading = match shifts_in_words(&self.scenario, &set.shifts) {
                Some(shifts) => format!("The house rules for {shifts}"),
                None => "The house rules".to_owned(),
            };
            let mut card = Card::new(heading, []);
            for change in set.changes {
                let place = match change.shift {
                    Some(shift) if set.shifts.len() > 1 => format!(" at {shift}"),
                    _ => String::new(),
                };
                let detail = match Verdict::of(self.by, change.difference[self.by]) {
                    Verdict::Better => {
                        let model = only_if(self.fit.is_some(), " in the fitted model");
                        format!(
                            "With it, {}{place}{model}.",
                            moves(self.by, &change.difference)
                        )
                    }
                    _ => "It makes up for a harm that the other rules would do.".to_owned(),
                };
                let sentence = change.sentence;
                card.entries.push(Entry { sentence, detail });
            }
            cards.push(card);
        }
        cards
    }
}
