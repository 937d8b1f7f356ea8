//! Each change, as an instruction.

use serde::Serialize;

use crate::floor::Mix;
use crate::measure::Metrics;
use crate::planning::advise::ideas::{Idea, KITCHEN_STEP};
use crate::planning::advise::{Advice, Gain, TestedIdea, WorthwhileIdea};
use crate::planning::tune::RuleChange;
use crate::show::words::{in_minutes, listed, percent};
use crate::time::Millis;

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
    /// The same over the restaurants that could have made the history. `None` without a fit.
    pub gain: Option<Gain>,
    /// Whether it still clearly gains with 10% less demand.
    pub survives_less_demand: bool,
    /// Whether it still clearly gains with 10% longer stays.
    pub survives_longer_stays: bool,
    /// Whether it adds anything once the better changes are made.
    pub in_the_plan: bool,
    /// Of other tables: how many there are then of each size.
    pub mix: Option<Mix>,
    /// Of other tables: the ids of those that go.
    pub takes_out: Vec<String>,
    /// Of other rules: each of them, for each of its shifts.
    pub rules: Vec<RuleChange>,
}

impl Idea {
    /// For a chart or a table.
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Tables(_) => "Other tables",
            Self::Rules(_) => "House rules",
            Self::Reset(_) => "A quicker reset",
            Self::Servers { is_more: true, .. } => "One more server",
            Self::Servers { is_more: false, .. } => "One server fewer",
            Self::Kitchen { is_more: true } => "A faster kitchen",
            Self::Kitchen { is_more: false } => "A slower kitchen",
        }
    }
}

impl Advice {
    /// The changes that are worth making, best first.
    pub fn actions(&self) -> Vec<Action> {
        let action = |step: &WorthwhileIdea| {
            let TestedIdea {
                idea, difference, ..
            } = &step.trial;
            Action {
                lever: idea.lever(),
                sentence: self.sentence(idea),
                difference: difference.clone(),
                gain: step.trial.gain(self.by),
                survives_less_demand: self.gains(&step.with_less_demand),
                survives_longer_stays: self.gains(&step.with_longer_stays),
                in_the_plan: step.is_in_the_plan,
                mix: idea.mix(),
                takes_out: match idea {
                    Idea::Tables(new_floor) => new_floor.swap.takes_out.clone(),
                    _ => Vec::new(),
                },
                rules: match idea {
                    Idea::Rules(rules) => rules.changes(),
                    _ => Vec::new(),
                },
            }
        };
        self.steps.iter().map(action).collect()
    }

    pub(super) fn sentence(&self, idea: &Idea) -> String {
        match idea {
            Idea::Tables(new_floor) => self.swap_sentence(new_floor),
            Idea::Rules(rules) => self.rules_sentence(rules),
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
        let now = services[0].timing.reset;
        if self.fit.is_some() && services.iter().all(|one| one.timing.reset == now) {
            sentence += &format!(
                ", in {} and not {}",
                in_minutes(now - less),
                now.as_minutes()
            );
        } else if services.iter().any(|one| one.timing.reset < less + less) {
            sentence += ", or in half the time where that is less";
        }
        sentence + "."
    }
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
