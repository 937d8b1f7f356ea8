//! What a change is worth over all the restaurants that could have made a history.

mod questions;

pub(super) use questions::{Answer, OpenQuestion};

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::ideas::{Idea, with_all};
use super::{TestedIdea, WorthwhileIdea};
use crate::error::Result;
use crate::history::fit::{Fit, Guess, Rivals};
use crate::measure::{Metric, Metrics, Slice};
use crate::planning::race::{measure_on, runs_worth};
use crate::run::{LONG, Options};
use crate::scenario::Scenario;
use crate::stats::{Estimate, Moments, at_share, median};

/// Each rival is measured on about so many walk-in parties.
const PARTIES_A_RIVAL: f64 = 80e3;
/// The share of the rivals that lie beyond each end of a range.
const BEYOND: f64 = 0.05;
/// Each end moves out by this share of itself, since all rivals have the same seats, reset and shut rooms.
const UNTRIED: f64 = 0.1;
/// Later than any run of a search or of the judge.
const FIRST_RUN: u64 = 1 << 33;

/// What a change is worth, over the restaurants that could have made a history. It is in the unit of the plan's metric.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// Hardly any of them gains less.
    pub low: f64,
    /// Half of them gain less.
    pub likely: f64,
    /// Hardly any of them gains more.
    pub high: f64,
}

impl Gain {
    pub(super) fn of(range: Estimate) -> Option<Self> {
        Some(Self {
            low: range.low?,
            likely: range.value?,
            high: range.high?,
        })
    }
}

/// A rival or an echo, as it is today.
struct Member {
    scenario: Scenario,
    /// Only the worker that measures changes on it needs this, and works it out.
    today: OnceLock<Slice>,
    runs: Range<u64>,
}

impl Member {
    fn difference(&self, ideas: &[&Idea], options: &Options) -> Result<Difference> {
        let measure = |scenario| -> Result<Slice> {
            Ok(measure_on(vec![scenario], self.runs.clone(), options)?.remove(0))
        };
        let today = match self.today.get() {
            Some(today) => today,
            None => {
                let today = measure(self.scenario.clone())?;
                self.today.get_or_init(|| today)
            }
        };
        let changed = measure(with_all(&self.scenario, ideas.iter().copied())?)?;
        let difference = changed.difference(today);
        Ok(Difference(Vec::from_iter(
            Metric::all().map(|metric| difference[metric].value),
        )))
    }
}

/// What a change does to one member, in the order of [`Metric::all`].
#[derive(Clone, Serialize, Deserialize)]
struct Difference(Vec<Option<f64>>);

impl Difference {
    fn of(&self, metric: Metric) -> Option<f64> {
        self.0[Metric::all().position(|any| any == metric)?]
    }

    fn or_zero(&self, metric: Metric) -> f64 {
        self.of(metric).unwrap_or(0.0)
    }
}

pub(super) struct Panel<'a> {
    /// The rivals, and then the echoes.
    members: Arc<[Member]>,
    /// Those of each rival.
    guesses: Vec<Vec<Guess>>,
    by: Metric,
    options: &'a Options,
}

/// One change in each rival.
#[derive(Clone, Debug)]
pub(super) struct Spread {
    /// For each metric, the middle of the differences and the range that holds 9 in 10.
    pub(super) range: Metrics,
    /// In the plan's metric.
    gains: Vec<f64>,
}

impl TestedIdea {
    /// `None` if it has met no rivals.
    pub(super) fn gain(&self, by: Metric) -> Option<Gain> {
        Gain::of(self.spread.as_ref()?.range[by])
    }

    /// Whether it gains in nearly all rivals, if it has met any.
    pub(super) fn is_sure(&self, by: Metric) -> bool {
        self.spread
            .as_ref()
            .is_none_or(|spread| spread.range[by].low > Some(0.0))
    }
}

impl<'a> Panel<'a> {
    pub(super) fn runs_of_each(today: &Scenario) -> u64 {
        runs_worth(PARTIES_A_RIVAL, today).clamp(60, 1500)
    }

    /// It runs on the caller's threads, as do its methods.
    pub(super) fn of(fit: &Fit, by: Metric, options: &'a Options) -> Result<Self> {
        let runs = Self::runs_of_each(fit.scenario());
        let (members, guesses) = options.once(|| {
            let Rivals { all, echoes } = fit.rivals(runs, options)?;
            let (mut scenarios, guesses): (Vec<_>, Vec<_>) = all
                .into_iter()
                .map(|rival| (rival.scenario, rival.guesses))
                .unzip();
            scenarios.extend(echoes);
            let mut members = Vec::new();
            for (scenario, position) in scenarios.into_iter().zip(0..) {
                // Each has guests of its own, so that their luck cancels.
                let first_run = FIRST_RUN + position * runs;
                members.push(Member {
                    scenario,
                    today: OnceLock::new(),
                    runs: first_run..first_run + runs,
                });
            }
            Ok((Arc::from(members), guesses))
        })?;
        Ok(Self {
            members,
            guesses,
            by,
            options,
        })
    }

    pub(super) fn measure(&self, trial: &mut TestedIdea) -> Result<()> {
        trial.spread = Some(self.spread(&[&trial.idea], &trial.difference)?);
        Ok(())
    }

    /// Gives each of the `trials` its spread. It returns those that may not gain, and leaves the rest best first.
    pub(super) fn take_unsure(&self, trials: &mut Vec<TestedIdea>) -> Result<Vec<TestedIdea>> {
        for trial in trials.iter_mut().filter(|trial| trial.spread.is_none()) {
            self.measure(trial)?;
        }
        let range = |trial: &TestedIdea| {
            trial
                .spread
                .as_ref()
                .map(|spread| spread.range[self.by])
                .unwrap_or_default()
        };
        trials.sort_by(|a, b| {
            range(b)
                .value
                .unwrap_or(0.0)
                .total_cmp(&range(a).value.unwrap_or(0.0))
        });
        Ok(trials
            .extract_if(.., |trial| !trial.is_sure(self.by))
            .collect())
    }

    /// `None` if it has no change. Its changes make the difference `together` in the model itself.
    pub(super) fn spread_of_plan(
        &self,
        steps: &[WorthwhileIdea],
        together: &Metrics,
    ) -> Result<Option<Spread>> {
        let made = Vec::from_iter(
            steps
                .iter()
                .filter(|step| step.is_in_the_plan)
                .map(|step| &step.trial),
        );
        match made[..] {
            [] => Ok(None),
            [only] => Ok(only.spread.clone()),
            _ => self
                .spread(
                    &Vec::from_iter(made.iter().map(|trial| &trial.idea)),
                    together,
                )
                .map(Some),
        }
    }

    /// Of all the `ideas` together, which make the difference `in_the_model` itself.
    fn spread(&self, ideas: &[&Idea], in_the_model: &Metrics) -> Result<Spread> {
        let difference = |member: usize| self.members[member].difference(ideas, self.options);
        let differences = self.options.each(self.members.len(), LONG, difference)?;
        let (of_rivals, of_echoes) = differences.split_at(self.guesses.len());
        let echoed: Moments = of_echoes.iter().map(|echo| echo.or_zero(self.by)).collect();
        let factor = correction(in_the_model.or_zero(self.by), echoed.mean().unwrap_or(0.0));
        let corrected = |metric: Metric| {
            // An overshoot makes no loss look larger than it is.
            let of = |rival: &Difference| {
                Some(
                    rival.of(metric)?
                        * if rival.or_zero(self.by) > 0.0 {
                            factor
                        } else {
                            1.0
                        },
                )
            };
            Vec::from_iter(of_rivals.iter().filter_map(of))
        };
        let luck = factor * echoed.sd().unwrap_or(0.0);
        Ok(Spread {
            range: in_the_model.with_each(|metric| match in_the_model[metric].value {
                Some(_) => range_of(
                    corrected(metric),
                    if metric == self.by { luck } else { 0.0 },
                ),
                None => Estimate::default(),
            }),
            gains: corrected(self.by),
        })
    }
}

/// The echoes are fitted to a room in which the gain is `known`. As far as they overshoot it, the rivals overshoot too.
fn correction(known: f64, echoed: f64) -> f64 {
    const LEAST: f64 = 0.5;
    if known > 0.0 && echoed > 0.0 {
        (known / echoed).clamp(LEAST, 1.0)
    } else {
        1.0
    }
}

/// A few weeks that are drawn again vary too little. So the range allows at least for `luck`, the sd of the echoes.
fn range_of(mut figures: Vec<f64>, luck: f64) -> Estimate {
    const DEVIATIONS: f64 = 1.2;
    let Some(likely) = median(&mut figures) else {
        return Estimate::default();
    };
    Estimate {
        value: Some(likely),
        low: at_share(&mut figures, BEYOND)
            .map(|low| (low - UNTRIED * low.abs()).min(likely - DEVIATIONS * luck)),
        high: at_share(&mut figures, 1.0 - BEYOND)
            .map(|high| (high + UNTRIED * high.abs()).max(likely + DEVIATIONS * luck)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_leaves_out_one_in_twenty_at_each_end_and_allows_for_luck() {
        let ends = |luck| {
            let range = range_of(Vec::from_iter((1..=40).map(f64::from)), luck);
            [range.low, range.value, range.high].map(Option::unwrap)
        };
        assert_eq!(ends(1.0), [1.8, 20.0, 41.8]);
        assert_eq!(ends(20.0), [-4.0, 20.0, 44.0]);
    }

    #[test]
    fn an_overshoot_is_taken_out_and_a_loss_tells_of_none() {
        assert_eq!(correction(100.0, 125.0), 0.8);
        assert_eq!(correction(100.0, 80.0), 1.0);
        assert_eq!(correction(100.0, -5.0), 1.0);
    }
}
