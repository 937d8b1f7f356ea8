//! Each change, as an instruction.

use serde::Serialize;

use crate::floor::Mix;
use crate::measure::Metrics;
use crate::planning::advise::ideas::{Idea, KITCHEN_STEP, surplus};
use crate::planning::advise::{Advice, TestedIdea, WorthwhileIdea};
use crate::planning::tune::{RuleChange, Tuned};
use crate::show::words::{in_minutes, listed, percent, spelled, tops};
use crate::time::Millis;

/// More rules than this are left to their cards.
pub(super) const MOST_RULES_SPELLED_OUT: usize = 2;

/// A change that is worth making.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Action {
    /// `tables`, `rules`, `reset`, `servers` or `kitchen`.
    pub lever: &'static str,
    /// What to do.
    pub sentence: String,
    /// This change alone minus today, paired.
    pub difference: Metrics,
    /// Whether it still clearly gains with 10% less demand.
    pub survives_less_demand: bool,
    /// Whether it still clearly gains with 10% longer stays.
    pub survives_longer_stays: bool,
    /// Whether it adds anything once the better changes are made.
    pub in_the_plan: bool,
    /// Of other tables: how many there are then of each size.
    pub mix: Option<Mix>,
    /// Of other rules: each of them.
    pub rules: Vec<RuleChange>,
}

impl Idea {
    /// For a chart or a table.
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Tables(_) => "Other tables",
            Self::Rules(_) => "House rules",
            Self::Reset(_) => "A quicker reset",
            Self::Servers { is_more: true, .. } => "A server more",
            Self::Servers { is_more: false, .. } => "A server fewer",
            Self::Kitchen { is_more: true } => "A faster kitchen",
            Self::Kitchen { is_more: false } => "A slower kitchen",
        }
    }
}

impl Advice {
    /// The changes that are worth making, best first.
    pub fn actions(&self) -> Vec<Action> {
        let action = |step: &WorthwhileIdea| {
            let TestedIdea { idea, difference } = &step.trial;
            Action {
                lever: idea.lever(),
                sentence: self.sentence(idea),
                difference: difference.clone(),
                survives_less_demand: self.gains(&step.with_less_demand),
                survives_longer_stays: self.gains(&step.with_longer_stays),
                in_the_plan: step.is_in_the_plan,
                mix: idea.mix(),
                rules: match idea {
                    Idea::Rules(tuned) => tuned.changes(),
                    _ => Vec::new(),
                },
            }
        };
        self.steps.iter().map(action).collect()
    }

    pub(super) fn sentence(&self, idea: &Idea) -> String {
        match idea {
            Idea::Tables(new_floor) => swap_sentence(
                &self.today.plan.scenario.floor.mix(),
                &new_floor.scenario.floor.mix(),
            ),
            Idea::Rules(tuned) => rules_sentence(tuned),
            Idea::Reset(less) => self.reset_sentence(*less),
            Idea::Servers { is_more, shifts } => servers_sentence(*is_more, shifts),
            Idea::Kitchen { is_more } => {
                let how = if *is_more { "more" } else { "fewer" };
                let step = percent(KITCHEN_STEP);
                format!("Staff the kitchen for {step} {how} covers an hour.")
            }
        }
    }

    fn reset_sentence(&self, less: Millis) -> String {
        let mut sentence = format!("Clear and reset each table {} sooner", in_minutes(less));
        let services = self.today.plan.scenario.services();
        if services.iter().any(|one| one.timing.reset < less + less) {
            sentence += ", or in half the time where that is less";
        }
        sentence + "."
    }
}

fn swap_sentence(today: &Mix, new: &Mix) -> String {
    let taken_out = listed_tables(&surplus(today, new));
    let put_in = listed_tables(&surplus(new, today));
    format!("Swap {taken_out} for {put_in}.")
}

fn listed_tables(mix: &Mix) -> String {
    let mut tables = Vec::new();
    for (&seats, &count) in mix {
        tables.push(tops(count, seats));
    }
    listed(&tables)
}

fn rules_sentence(tuned: &Tuned) -> String {
    let changes = tuned.changes();
    if changes.len() > MOST_RULES_SPELLED_OUT {
        let count = spelled(changes.len());
        return format!("Change {count} house rules, as listed below.");
    }
    let mut sentences = Vec::new();
    for change in changes {
        sentences.push(match change.shift {
            Some(shift) => format!("{shift}: {}", change.sentence),
            None => change.sentence,
        });
    }
    sentences.join(" ")
}

fn servers_sentence(is_more: bool, shifts: &[String]) -> String {
    let what = if is_more {
        "Put on one more server"
    } else {
        "Do with one server fewer"
    };
    if shifts.is_empty() {
        format!("{what}.")
    } else {
        format!("{what} for {}.", listed(shifts))
    }
}
