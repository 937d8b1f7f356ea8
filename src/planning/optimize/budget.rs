//! How a search's runs are shared out. A run is a service or a week.

use super::FINALISTS;
use super::by_shift::FLOORS_MEASURED;
use super::climb::FEW_MIXES;
use super::mixes::Mixes;
use super::search::Search;
use crate::error::Code;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::planning::race::{FEWEST_RUNS, runs_worth};
use crate::scenario::Scenario;

const DEFAULT_RUNS_A_MIX: u64 = 500;
const LEAST_DEFAULT: u64 = 20_000;
const MOST_DEFAULT: u64 = 120_000;
/// By default a climb takes at most about as long as so many walk-in parties.
const PARTIES_A_CLIMB: f64 = 100e6;
/// The final gets one part in this many of the budget.
const FINAL_PART: u64 = 4;
/// Of a week, the search for each shift's own mix gets one part in this many, before the rest is shared out.
const SHIFTS_PART: u64 = 3;
/// More runs than this would only narrow an interval that is narrow already.
const MOST_FINAL_RUNS: u64 = 20_000;

pub(super) struct BudgetShares {
    pub(super) all: u64,
    pub(super) heats: u64,
    /// For each floor of the final.
    pub(super) final_runs: u64,
    pub(super) by_shift: u64,
}

impl BudgetShares {
    pub(super) fn new(
        scenario: &Scenario,
        search: &Search,
        mixes: &Mixes,
        is_by_shift: bool,
    ) -> Result<Self> {
        let are_few = mixes.is_complete && mixes.listed.len() <= FEW_MIXES;
        let at_once = if are_few {
            mixes.listed.len()
        } else {
            FEW_MIXES
        };
        let default = if are_few {
            DEFAULT_RUNS_A_MIX * at_once as u64
        } else {
            runs_worth(PARTIES_A_CLIMB, scenario)
        };
        let all = search
            .budget
            .unwrap_or(default.clamp(LEAST_DEFAULT, MOST_DEFAULT));
        // Today's floor may run in both the heats and the final.
        let in_heats = at_once as u64 + 1;
        let in_the_final = at_once.min(FINALISTS) as u64 + 1;
        let mut least = FEWEST_RUNS * (in_heats + in_the_final);
        let mut by_shift = 0;
        if is_by_shift {
            let least_by_shift = FEWEST_RUNS * (in_heats + FLOORS_MEASURED);
            by_shift = (all / SHIFTS_PART).max(least_by_shift);
            least += least_by_shift;
        }
        if all < least {
            let fault = Diagnostic::new(format!(
                "a budget of {all} runs is too small for so many mixes"
            ))
            .about(Code::Setting);
            let remedy = Remedy::new(format!("give at least {least}"), Setting::Budget);
            return Err(fault.remedy(remedy).into());
        }
        let main = all - by_shift;
        let final_runs = (main / FINAL_PART / in_the_final).clamp(FEWEST_RUNS, MOST_FINAL_RUNS);
        Ok(Self {
            all,
            heats: main - final_runs * in_the_final,
            final_runs,
            by_shift,
        })
    }

    /// The most that the progress will count. A shift that is searched alone counts each of its services as a run.
    pub(super) fn steps(&self, scenario: &Scenario) -> u64 {
        let further_shifts = scenario.services().len() as u64 - 1;
        self.all
            .saturating_add(self.by_shift.saturating_mul(further_shifts))
    }
}
