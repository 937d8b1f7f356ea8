//! From a model to a plan: the few changes that are worth making, each measured against today on fresh runs.

mod ideas;
mod judge;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

pub use show::Action;

use super::race::runs_worth;
use crate::error::Result;
use crate::history::fit::Fit;
use crate::measure::{Metric, Metrics, Verdict};
use crate::results::selection::yardstick;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::simulation::{Simulation, simulate};
use ideas::{Idea, IdeaSearch, with_all};
use judge::Judge;

/// Each scenario is measured on about so many walk-in parties.
const PARTIES_A_MEASURE: f64 = 1.5e6;
/// A smaller gain, as a share of today's figure, is not worth an owner's trouble.
const WORTHWHILE: f64 = 0.003;
/// With fewer parties not served than this, no seating could serve more.
const FEW_LOST: f64 = 0.01;
/// If also fewer than this wait, the tables limit nothing.
const FEW_WAIT: f64 = 0.1;
/// A change is tried again with demand this much lower, and with stays this much longer.
const STRAIN: f64 = 0.1;
/// About so many scenarios are measured, for the sake of the progress shown.
const MOST_MEASURES: u64 = 30;

/// How hard demand presses on the tables today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pressure {
    SeldomFull,
    /// Many wait, but the model has hardly any leave.
    AllWaitItOut,
    LosesParties,
}

impl Pressure {
    fn of(today: &Metrics) -> Self {
        if today.or_zero(Metric::UnservedShare) >= FEW_LOST {
            Self::LosesParties
        } else if today.or_zero(Metric::WaitedShare) >= FEW_WAIT {
            Self::AllWaitItOut
        } else {
            Self::SeldomFull
        }
    }
}

/// One change, measured alone against today.
#[derive(Clone, Debug)]
pub(crate) struct TestedIdea {
    idea: Idea,
    difference: Metrics,
}

/// A change that is worth making.
#[derive(Clone, Debug)]
pub(crate) struct WorthwhileIdea {
    trial: TestedIdea,
    /// The same difference under each [strain](STRAIN).
    with_less_demand: Metrics,
    with_longer_stays: Metrics,
    /// Whether it still adds anything once the better ones are made.
    is_in_the_plan: bool,
}

/// The result of [`advise`].
#[derive(Clone, Debug)]
pub struct Advice {
    fit: Option<Box<Fit>>,
    today: Simulation,
    by: Metric,
    /// Best first.
    steps: Vec<WorthwhileIdea>,
    not_worthwhile: Vec<TestedIdea>,
    pressure: Pressure,
    /// What was searched, and could not be bettered.
    best_already: Vec<&'static str>,
    scenario: Scenario,
    /// Today's figures and that scenario's, on the runs of every difference.
    before: Metrics,
    after: Metrics,
    together: Metrics,
}

impl Advice {
    /// The model's fit, if it was made from exports.
    pub fn fit(&self) -> Option<&Fit> {
        self.fit.as_deref()
    }

    /// The scenario with all the changes that go together.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// That scenario minus today's, paired.
    pub fn together(&self) -> &Metrics {
        &self.together
    }

    fn gains(&self, difference: &Metrics) -> bool {
        Verdict::of(self.by, difference[self.by]) == Verdict::Better
    }
}

/// As [`advise`], on the scenario of a fit. The advice then opens with that fit's verdict.
pub fn advise_on_fit(fit: Fit, options: &Options) -> Result<Advice> {
    let mut advice = advise(fit.scenario(), options)?;
    advice.fit = Some(Box::new(fit));
    Ok(advice)
}

/// Tries other tables, house rules, a quicker reset and more or less of a crew, and ranks what is worth doing.
/// It chooses its own number of runs.
pub fn advise(scenario: &Scenario, options: &Options) -> Result<Advice> {
    let runs = runs_worth(PARTIES_A_MEASURE, scenario).clamp(100, 4000);
    let within = &options.within_a_study();
    let mut search = IdeaSearch {
        today: scenario,
        by: Metric::Covers,
        runs,
        options: within,
    };
    let for_rules = search.runs_for_rules() * scenario.services().len() as u64;
    options
        .progress
        .start(search.runs_for_tables() + for_rules + MOST_MEASURES * runs);
    let today = simulate(scenario, &within.clone().runs(runs))?;
    if !scenario.spend_is_assumed() {
        search.by = yardstick([today.metrics()]);
    }
    let judge = Judge {
        today: scenario,
        by: search.by,
        least_gain: WORTHWHILE * today.metrics().or_zero(search.by).abs(),
        runs,
        options: within,
    };
    let before = within.install(|| judge.measure(scenario.clone()))?;

    let pressure = Pressure::of(today.metrics());
    let mut trials = Vec::new();
    let mut ideas = Vec::new();
    let mut best_already = Vec::new();
    if pressure == Pressure::LosesParties {
        // The rules are tuned for the floor that the plan will have, so the tables are judged first.
        let mut floor = scenario.clone();
        if let Some(new_floor) = search.tables()? {
            let trial =
                within.install(|| judge.trial(Idea::Tables(Box::new(new_floor)), &before))?;
            if judge.is_worthwhile(&trial.difference) {
                floor = with_all(scenario, [&trial.idea])?;
            }
            trials.push(trial);
        } else {
            best_already.push("other tables");
        }
        match search.rules(&floor)? {
            Some(rules) => ideas.push(rules),
            None => best_already.push("house rules"),
        }
        ideas.extend(search.reset());
    }
    ideas.extend(search.servers()?);
    ideas.extend(search.kitchen());

    within.install(|| {
        for idea in ideas {
            trials.push(judge.trial(idea, &before)?);
        }
        let gain = |trial: &TestedIdea| trial.difference.or_zero(judge.by);
        trials.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        let not_worthwhile = trials
            .extract_if(.., |trial| !judge.is_worthwhile(&trial.difference))
            .collect();
        let mut steps = judge.strained(trials)?;
        let (scenario, after) = judge.combine(&mut steps, &before)?;
        Ok(Advice {
            fit: None,
            today,
            by: judge.by,
            steps,
            not_worthwhile,
            pressure,
            best_already,
            scenario,
            before: before.metrics(),
            after: after.metrics(),
            together: after.difference(&before),
        })
    })
}
