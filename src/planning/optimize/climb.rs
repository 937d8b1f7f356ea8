//! Finding the best few mixes. Where there are too many to race, it climbs: each round races the best so far against
//! the mixes that one swap leads to, and when none is better, the next round looks more closely.

use std::collections::BTreeSet;

use super::layout::MixFloors;
use super::mixes::Mixes;
use super::space::Counts;
use crate::error::Result;
use crate::planning::race::{Race, RunBudget};
use crate::scenario::Scenario;

/// So many mixes are always all raced, and more are if the budget has so many runs for each.
pub(super) const FEW_MIXES: usize = 200;
const AMPLE_RUNS_A_MIX: u64 = 300;
/// The first round also has so many mixes from all over, lest the climb begin on the wrong hill.
const SCATTERED: usize = 24;
/// The runs for each mix of a round begin at most at the first, grow by the second, and end above the third.
const FIRST_RUNS_A_MIX: u64 = 40;
const CLOSER: u64 = 3;
const CLOSEST_RUNS_A_MIX: u64 = 300;
const LAST_RUNS_A_MIX: u64 = 2000;
/// The first rounds are cheap enough for the budget to pay for so many.
const CHEAP_ROUNDS: u64 = 30;
/// The last round gets at least one part in this many of the budget.
const LAST_PART: u64 = 3;

pub(super) struct Climb<'a> {
    pub(super) layout: &'a MixFloors<'a>,
    pub(super) mixes: &'a Mixes,
    /// The scenario or the shift whose floor is changed.
    pub(super) base: &'a Scenario,
    pub(super) race: Race<'a>,
}

pub(super) struct Finalists {
    /// Best first.
    pub(super) best: Vec<Counts>,
    pub(super) mixes_tried: usize,
}

impl Climb<'_> {
    pub(super) fn scenario(&self, counts: &Counts) -> Result<Scenario> {
        self.layout
            .applied_to(self.base, &self.mixes.space.sizes, counts)
    }

    /// A climb begins from `start` if one is given, and otherwise from the best of many.
    pub(super) fn run(
        &self,
        start: Option<&Counts>,
        finalists: usize,
        run_budget: &mut RunBudget,
    ) -> Result<Finalists> {
        let listed = &self.mixes.listed;
        let can_race_all =
            listed.len() <= FEW_MIXES || run_budget.left / listed.len() as u64 >= AMPLE_RUNS_A_MIX;
        if self.mixes.is_complete && can_race_all {
            return Ok(Finalists {
                best: self.race(listed, finalists, run_budget.left, run_budget)?,
                mixes_tried: listed.len(),
            });
        }

        let for_the_last = run_budget.left / LAST_PART;
        let mut field = start.map_or_else(|| self.starts(), |start| self.around(start, &[]))?;
        let round_size = field.len().max(self.around(&field[0], &[])?.len()) as u64;
        let mut runs_a_mix =
            (run_budget.left / CHEAP_ROUNDS / round_size).clamp(1, FIRST_RUNS_A_MIX);
        let mut tried = BTreeSet::new();
        let mut leaders: Vec<Counts> = Vec::from_iter(start.cloned());
        while runs_a_mix <= CLOSEST_RUNS_A_MIX {
            let budget = runs_a_mix * field.len() as u64;
            if run_budget.left < budget + for_the_last {
                break;
            }
            let leader = self.race(&field, 1, budget, run_budget)?.remove(0);
            tried.extend(field);
            if leaders.contains(&leader) {
                runs_a_mix *= CLOSER;
            }
            field = self.around(&leader, &leaders)?;
            leaders.push(leader);
        }
        let budget = run_budget.left.min(LAST_RUNS_A_MIX * field.len() as u64);
        let best = self.race(&field, finalists, budget, run_budget)?;
        tried.extend(field);
        Ok(Finalists {
            best,
            mixes_tried: tried.len(),
        })
    }

    fn race(
        &self,
        field: &[Counts],
        finalists: usize,
        budget: u64,
        run_budget: &mut RunBudget,
    ) -> Result<Vec<Counts>> {
        let scenario_of = |mix: &Counts| self.scenario(mix);
        self.race
            .run(field, scenario_of, finalists, budget, run_budget)
    }

    fn starts(&self) -> Result<Vec<Counts>> {
        let Mixes { space, listed, .. } = self.mixes;
        let mut starts = Vec::from_iter(space.in_proportion(self.base));
        starts.extend(Some(space.today.clone()).filter(|today| space.has(today)));
        starts.extend(
            listed
                .iter()
                .step_by(listed.len().div_ceil(SCATTERED))
                .cloned(),
        );
        self.workable(starts)
    }

    /// A mix first, then its neighbours, the last few leaders, and what lies further on from them.
    fn around(&self, mix: &Counts, leaders: &[Counts]) -> Result<Vec<Counts>> {
        const RECENT: usize = 2;
        let space = &self.mixes.space;
        let mut field = vec![mix.clone()];
        field.extend(space.neighbours(mix));
        for earlier in leaders.iter().rev().take(RECENT) {
            field.push(earlier.clone());
            field.extend(space.beyond(earlier, mix));
        }
        self.workable(field)
    }

    /// Each only once.
    fn workable(&self, mut field: Vec<Counts>) -> Result<Vec<Counts>> {
        self.race.options.once(|| {
            let mut seen = BTreeSet::new();
            let is_workable = self.layout.test_of_mixes(&self.mixes.space.sizes);
            field.retain(|mix| seen.insert(mix.clone()) && is_workable(mix));
            Ok(field)
        })
    }
}
