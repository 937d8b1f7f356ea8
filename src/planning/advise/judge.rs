//! What each idea is worth against today: alone, under strain, and with the others.

use super::ideas::{Idea, with_all};
use super::{STRAIN, TestedIdea, WorthwhileIdea};
use crate::error::Result;
use crate::measure::{Metric, Metrics, Slice, Verdict};
use crate::planning::race::measure_on;
use crate::run::Options;
use crate::scenario::{Scenario, Service};

/// Later than any run of a search.
const FIRST_FRESH_RUN: u64 = 1 << 32;

/// All its measures are on the same runs.
pub(super) struct Judge<'a> {
    pub(super) today: &'a Scenario,
    pub(super) by: Metric,
    pub(super) least_gain: f64,
    pub(super) runs: u64,
    pub(super) options: &'a Options,
}

impl Judge<'_> {
    pub(super) fn measure(&self, scenario: Scenario) -> Result<Slice> {
        let runs = FIRST_FRESH_RUN..FIRST_FRESH_RUN + self.runs;
        Ok(measure_on(vec![scenario], runs, self.options)?.remove(0))
    }

    /// Each idea minus today, with both under some `strain`.
    fn differences<'i>(
        &self,
        ideas: impl Iterator<Item = &'i Idea>,
        strain: impl Fn(&Scenario) -> Result<Scenario>,
    ) -> Result<Vec<Metrics>> {
        let today = self.measure(strain(self.today)?)?;
        let mut differences = Vec::new();
        for idea in ideas {
            differences.push(self.options.once(|| {
                let changed = strain(&with_all(self.today, [idea])?)?;
                Ok(self.measure(changed)?.difference(&today))
            })?);
        }
        Ok(differences)
    }

    pub(super) fn trial(&self, idea: Idea, today: &Slice) -> Result<TestedIdea> {
        let changed = self
            .options
            .once(|| self.measure(with_all(self.today, [&idea])?))?;
        Ok(TestedIdea {
            idea,
            difference: changed.difference(today),
            spread: None,
        })
    }

    pub(super) fn is_worthwhile(&self, difference: &Metrics) -> bool {
        difference[self.by].is_clear() && difference.or_zero(self.by) > self.least_gain
    }

    pub(super) fn is_worthwhile_in_rivals(&self, trial: &TestedIdea) -> bool {
        trial
            .gain(self.by)
            .is_some_and(|gain| gain.likely > self.least_gain)
    }

    pub(super) fn strained(&self, trials: Vec<TestedIdea>) -> Result<Vec<WorthwhileIdea>> {
        let ideas = || trials.iter().map(|trial| &trial.idea);
        let quieter = self.differences(ideas(), |scenario| scenario.with_demand(1.0 - STRAIN))?;
        let slower = self.differences(ideas(), |scenario| {
            let longer = |_: &Service, factor: f64| Some((factor * (1.0 + STRAIN)).min(100.0));
            scenario.with_each("service.stay_factor", Some(1.0), longer)
        })?;
        let mut steps = Vec::new();
        for ((trial, with_less_demand), with_longer_stays) in
            trials.into_iter().zip(quieter).zip(slower)
        {
            steps.push(WorthwhileIdea {
                trial,
                with_less_demand,
                with_longer_stays,
                is_in_the_plan: false,
            });
        }
        Ok(steps)
    }

    /// Makes the changes one after another, but for any that no longer adds anything. Returns the scenario and its measure.
    pub(super) fn combine(
        &self,
        steps: &mut [WorthwhileIdea],
        today: &Slice,
    ) -> Result<(Scenario, Slice)> {
        let mut made = Vec::new();
        let mut scenario = self.today.clone();
        let mut so_far = today.clone();
        for step in steps {
            made.push(&step.trial.idea);
            let further = with_all(self.today, made.iter().copied())?;
            let measured = self.measure(further.clone())?;
            let verdict = Verdict::of(self.by, measured.difference(&so_far)[self.by]);
            // One that gains only in the rivals need not gain in the model.
            let gains_only_in_rivals = !self.is_worthwhile(&step.trial.difference);
            step.is_in_the_plan =
                verdict == Verdict::Better || (gains_only_in_rivals && verdict != Verdict::Worse);
            if step.is_in_the_plan {
                scenario = further;
                so_far = measured;
            } else {
                made.pop();
            }
        }
        Ok((scenario, so_far))
    }
}
