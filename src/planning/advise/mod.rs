//! From a model to a plan: the few changes that are worth making, each measured against today on fresh runs.

mod booking;
mod booking_trial;
mod ideas;
mod judge;
mod meal;
mod nights;
mod quiet;
mod range;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;
mod tables;

pub use range::Gain;
pub use show::{Action, Question, Reply};

use super::race::runs_worth;
use super::tune::{FewRules, LikeShifts};
use crate::error::Result;
use crate::history::fit::{Fit, Rivals};
use crate::measure::{Metric, Metrics, Verdict};
use crate::results::selection::yardstick;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::simulation::{Simulation, simulate};
use booking::BookingSettings;
use ideas::{Idea, IdeaSearch, with_all};
use judge::Judge;
use meal::Meal;
use nights::{Nights, takings_metric};
use quiet::Quiet;
use range::{OpenQuestion, Panel, Spread};
use tables::TablesFound;

/// Each scenario is measured on about so many walk-in parties.
const PARTIES_A_MEASURE: f64 = 1.5e6;
/// A fitted model is too rough to deserve as many.
const PARTIES_A_MEASURE_OF_A_FIT: f64 = 0.5e6;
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
const MOST_MEASURES_OF_A_RIVAL: u64 = 7;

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

/// A fitted model is too rough to tell of less than one cover.
fn least_gain(today: &Metrics, by: Metric, is_fitted: bool) -> f64 {
    let a_cover = f64::from(is_fitted) / today.or_zero(Metric::Covers).max(1.0);
    WORTHWHILE.max(a_cover) * today.or_zero(by).abs()
}

/// Of each service.
fn figures_by_service(today: &Simulation) -> Vec<&Metrics> {
    if today.plan.scenario.is_week() {
        today.shifts.iter().map(Simulation::metrics).collect()
    } else {
        vec![today.metrics()]
    }
}

/// The shifts of each meal, led by the one that loses most parties in a week. A meal that loses hardly any needs no rules.
fn shifts_for_rules(today: &Simulation) -> Vec<LikeShifts> {
    let scenario = &today.plan.scenario;
    let figures = figures_by_service(today);
    let weights = today.plan.weights();
    let lost = |at: usize| {
        let parties = weights.of(at) * scenario.services()[at].expected_parties();
        parties * figures[at].or_zero(Metric::UnservedShare)
    };
    let mut groups = Vec::new();
    for (_, mut others) in Meal::all_of(scenario) {
        let pressed = others.iter().copied();
        let pressed = pressed.filter(|&at| Pressure::of(figures[at]) == Pressure::LosesParties);
        if let Some(leader) = pressed.max_by(|&a, &b| lost(a).total_cmp(&lost(b))) {
            others.retain(|&at| at != leader);
            groups.push(LikeShifts { leader, others });
        }
    }
    groups
}

/// One change, measured alone against today.
#[derive(Clone, Debug)]
pub(crate) struct TestedIdea {
    idea: Idea,
    difference: Metrics,
    /// Over the rivals of a fit, if it gains in the fitted model.
    spread: Option<Spread>,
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
    /// Those that gain in the fitted model, and not in nearly all its rivals.
    unsure: Vec<TestedIdea>,
    not_worthwhile: Vec<TestedIdea>,
    questions: Vec<OpenQuestion>,
    pressure: Pressure,
    /// What was searched, and could not be bettered.
    best_already: Vec<&'static str>,
    scenario: Scenario,
    /// Today's figures and that scenario's, on the runs of every difference.
    before: Metrics,
    after: Metrics,
    together: Metrics,
    /// That of the whole plan over the rivals of a fit, if it has any change.
    spread: Option<Spread>,
    /// These two are of that scenario.
    quiet: Quiet,
    booking: BookingSettings,
    /// That scenario with those settings minus without, if anyone books.
    with_settings: Option<Metrics>,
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

    /// What the whole plan is worth, over the restaurants that could have made the history. `None` without a fit.
    pub fn gain(&self) -> Option<Gain> {
        let nothing = || Gain::of(self.before.unchanged()[self.by]).filter(|_| self.fit.is_some());
        self.spread
            .as_ref()
            .map_or_else(nothing, |spread| Gain::of(spread.range[self.by]))
    }

    fn gains(&self, difference: &Metrics) -> bool {
        Verdict::of(self.by, difference[self.by]) == Verdict::Better
    }
}

/// As [`advise`], on the scenario of a fit. The advice then opens with that fit's verdict, and each change is measured on
/// a few dozen restaurants that could have made the same history. Only one that gains in nearly all of them is advised.
pub fn advise_on_fit(fit: Fit, options: &Options) -> Result<Advice> {
    let mut advice = advise_on(fit.scenario(), Some(&fit), options)?;
    advice.fit = Some(Box::new(fit));
    Ok(advice)
}

/// Tries other tables, house rules, a quicker reset and more or less of a crew, and ranks what is worth doing.
/// It chooses its own number of runs.
pub fn advise(scenario: &Scenario, options: &Options) -> Result<Advice> {
    advise_on(scenario, None, options)
}

fn advise_on(scenario: &Scenario, fit: Option<&Fit>, options: &Options) -> Result<Advice> {
    let parties = if fit.is_some() {
        PARTIES_A_MEASURE_OF_A_FIT
    } else {
        PARTIES_A_MEASURE
    };
    let runs = runs_worth(parties, scenario).clamp(100, 4000);
    let within = &options.within_a_study();
    let mut search = IdeaSearch {
        today: scenario,
        by: Metric::Covers,
        runs,
        options: within,
    };
    let for_rules = FewRules::most_runs(scenario);
    let for_rivals = fit.map_or(0, |_| {
        Rivals::MOST * MOST_MEASURES_OF_A_RIVAL * Panel::runs_of_each(scenario)
    });
    options
        .progress
        .start(search.runs_for_tables() + for_rules + for_rivals + MOST_MEASURES * runs);
    let today = within.once(|| simulate(scenario, &within.clone().runs(runs)))?;
    if !scenario.spend_is_assumed() {
        search.by = yardstick([today.metrics()]);
    }
    let judge = Judge {
        today: scenario,
        by: search.by,
        least_gain: least_gain(today.metrics(), search.by, fit.is_some()),
        runs,
        options: within,
    };
    let before = within.install(|| judge.measure(scenario.clone()))?;

    // The rivals are fitted only once there is something to measure on them.
    let new_panel = || fit.map(|fit| Panel::of(fit, judge.by, within)).transpose();
    let mut panel = None;
    let in_history = fit.and_then(|fit| fit.takings_by_table(takings_metric(judge.by)));
    let pressure = Pressure::of(today.metrics());
    let mut trials = Vec::new();
    let mut ideas = Vec::new();
    let mut best_already = Vec::new();
    if pressure == Pressure::LosesParties {
        // The rules are tuned for the floor that the plan will have, so the tables are judged first.
        let mut floor = scenario.clone();
        match search.tables(in_history)? {
            TablesFound::Better(new_floor) => {
                let mut trial = within.install(|| judge.trial(Idea::Tables(new_floor), &before))?;
                if judge.is_worthwhile(&trial.difference) {
                    panel = within.install(new_panel)?;
                    if let Some(panel) = &panel {
                        within.install(|| panel.measure(&mut trial))?;
                    }
                    if trial.is_sure(judge.by) {
                        floor = with_all(scenario, [&trial.idea])?;
                    }
                }
                trials.push(trial);
            }
            TablesFound::NoneBetter => best_already.push("other tables in the same floor space"),
            TablesFound::NoneToTry => {}
        }
        match search.rules(&floor, &shifts_for_rules(&today))? {
            Some(rules) => ideas.push(rules),
            None => best_already.push("other rules for the host"),
        }
        ideas.extend(search.reset());
    }
    ideas.extend(within.once(|| search.servers())?);
    ideas.extend(search.kitchen());

    within.install(|| {
        for idea in ideas {
            trials.push(judge.trial(idea, &before)?);
        }
        let gain = |trial: &TestedIdea| trial.difference.or_zero(judge.by);
        trials.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        // What a quicker reset gains a book turns on how its turn times fall among the slots, which a fit has guessed.
        let rests_on_a_guess =
            |trial: &TestedIdea| matches!(trial.idea, Idea::Reset(_)) && scenario.takes_bookings();
        if panel.is_none()
            && trials
                .iter()
                .any(|trial| judge.is_worthwhile(&trial.difference) || rests_on_a_guess(trial))
        {
            panel = new_panel()?;
        }
        if let Some((panel, trial)) = panel
            .as_ref()
            .zip(trials.iter_mut().find(|trial| rests_on_a_guess(trial)))
        {
            panel.measure(trial)?;
        }
        let not_worthwhile = trials
            .extract_if(.., |trial| {
                !judge.is_worthwhile(&trial.difference) && !judge.is_worthwhile_in_rivals(trial)
            })
            .collect();
        let unsure = match &panel {
            Some(panel) => panel.take_unsure(&mut trials)?,
            None => Vec::new(),
        };
        let mut steps = judge.strained(trials)?;
        let (scenario, after) = judge.combine(&mut steps, &before)?;
        let together = after.difference(&before);
        let (mut spread, mut questions) = (None, Vec::new());
        if let Some(panel) = &panel {
            spread = panel.spread_of_plan(&steps, &together)?;
            questions = panel.questions(spread.as_ref(), &unsure, judge.least_gain);
        }
        let (quiet, booking) = within.once(|| {
            let nights = Nights::of(&scenario, within)?;
            let pressures = figures_by_service(&today).into_iter().map(Pressure::of);
            let is_quiet = Vec::from_iter(pressures.map(|own| own == Pressure::SeldomFull));
            let mut quiet = Quiet::of(&scenario, &nights, &is_quiet, judge.by);
            if let Some(takings) = in_history {
                quiet.name_the_least_used(&today.plan.scenario.floor, &scenario.floor, takings);
            }
            Ok((quiet, BookingSettings::of(&scenario, &nights)))
        })?;
        let with_settings = match booking.applied_to(&scenario)? {
            Some(booked_so) => Some(judge.measure(booked_so)?.difference(&after)),
            None => None,
        };
        Ok(Advice {
            quiet,
            booking,
            with_settings,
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
            together,
            spread,
            unsure,
            questions,
        })
    })
}
