//! The few rules of a plan, as instructions.

use super::cards::RuleChange;
use super::rules::instruction;
use crate::planning::tune::alike::{FewRules, ShiftRules};

/// The same rules for some shifts.
pub(crate) struct RuleSet {
    /// There are none unless the scenario is a week.
    pub(crate) shifts: Vec<String>,
    /// With what each does in the shift that was searched.
    pub(crate) changes: Vec<RuleChange>,
}

impl FewRules {
    /// Shift by shift, so a rule of several is there for each.
    pub(crate) fn changes(&self) -> Vec<RuleChange> {
        let shifts = self.sets.iter().flatten();
        shifts.flat_map(|shift| self.changes_of(shift)).collect()
    }

    pub(crate) fn sets(&self) -> Vec<RuleSet> {
        let mut sets = Vec::new();
        for shifts in &self.sets {
            sets.push(RuleSet {
                shifts: Vec::from_iter(shifts.iter().filter_map(|shift| self.name_of(shift))),
                changes: self.changes_of(&shifts[0]),
            });
        }
        sets
    }

    fn name_of(&self, rules: &ShiftRules) -> Option<String> {
        let shift = rules.tuned.as_shift().filter(|_| self.is_of_a_week)?;
        Some(shift.name.clone())
    }

    fn changes_of(&self, rules: &ShiftRules) -> Vec<RuleChange> {
        let mut changes = Vec::new();
        for improvement in &rules.improvements {
            let today = improvement.scenario.first_service();
            changes.push(RuleChange {
                lever: improvement.adjustment.lever(),
                sentence: instruction(improvement.adjustment, today, rules.tuned.first_service()),
                difference: improvement.difference.clone(),
                shift: self.name_of(rules),
            });
        }
        changes
    }
}
