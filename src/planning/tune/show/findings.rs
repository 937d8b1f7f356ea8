//! The findings of `tune`.

use crate::measure::{Metrics, Target};
use crate::numerals::counted;
use crate::planning::tune::Tuned;
use crate::results::changes::{all_moves, moves};
use crate::results::selection;
use crate::show::words::{aims, change, interval, listed, per_run, phrase, spelled};

impl Tuned {
    pub(super) fn missed_by(&self, metrics: &Metrics) -> Vec<Target> {
        let targets = self.goal.targets.iter();
        targets
            .filter(|target| !target.is_met(metrics))
            .copied()
            .collect()
    }

    pub(super) fn headline(&self) -> String {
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
        if self.improvements.is_empty() {
            return if missed.is_empty() {
                format!(
                    "Change nothing: no other rules did clearly better by {}.",
                    phrase(by)
                )
            } else {
                format!("{not_found}, or that come nearer than today's.")
            };
        }

        let rules = match self.improvements.len() {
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

    pub(super) fn worth_knowing(&self) -> Vec<String> {
        let by = self.goal.by;
        let gain = self.gain();
        let mut points = Vec::new();
        if !self.improvements.is_empty() {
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
}
