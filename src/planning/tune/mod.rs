//! The best house rules for a room, with its furniture left alone.

mod adjustment;
mod alike;
mod alternatives;
mod ascent;
mod lever;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

pub(crate) use alike::{FewRules, LikeShifts};
pub use lever::Lever;
pub use show::RuleChange;

use super::compare::{Alternative, Comparison, compare_on};
use super::race::{FEWEST_RUNS, Goal, Race, RunBudget, runs_worth};
use crate::error::Code;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::measure::{Metric, Metrics};
use crate::run::Options;
use crate::scenario::Scenario;
use adjustment::{Adjustment, write_all};
use alternatives::why_idle;
use ascent::Ascent;

/// By default a search takes about as long as so many walk-in parties, for one service and for a week.
const PARTIES_A_SERVICE: f64 = 50e6;
const PARTIES_A_WEEK: f64 = 120e6;
const DEFAULT_BUDGETS: std::ops::RangeInclusive<u64> = 4_000..=400_000;
const LEAST_BUDGET: u64 = 1000;
/// With under one part in this many of the default, finding nothing means little.
const MEAGRE_PART: u64 = 20;
/// Today's rules and the best each get one part in this many of the budget for the final measure.
const FINAL_PART: u64 = 24;
const MOST_FINAL_RUNS: u64 = 20_000;
/// Of a week, the tables for walk-ins get one part in this many.
const TABLES_PART: u64 = 4;

/// What [`tune`] may change, and what it aims for.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Tuning {
    /// Try only these: queue, choice, keep, holds, pacing, turn-times, walk-in-tables, overbook
    #[cfg_attr(feature = "front", arg(long, value_name = "RULES"))]
    pub only: Vec<String>,
    /// The metric to make best; by default revenue, or covers where there is no spend
    #[cfg_attr(feature = "front", arg(long, value_name = "METRIC"))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub by: Option<Metric>,
    /// A constraint, such as "wait_p90<=20"
    #[cfg_attr(feature = "front", arg(long = "target", value_name = "RULE"))]
    pub targets: Vec<String>,
    /// The most runs to use in all; by default it goes by the size of the room
    #[cfg_attr(feature = "front", arg(long, value_name = "RUNS"))]
    pub budget: Option<u64>,
}

/// An adjustment to one service, or to a whole week.
#[derive(Clone, Debug)]
pub(crate) struct Improvement {
    /// As it is today.
    scenario: Scenario,
    adjustment: Adjustment,
    /// The best rules minus the same without it.
    difference: Metrics,
}

/// The result of [`tune`].
#[derive(Clone, Debug)]
pub struct Tuned {
    goal: Goal,
    runs_used: u64,
    /// Whether none of the rules asked for could do anything.
    is_idle: bool,
    pub(crate) improvements: Vec<Improvement>,
    /// Today's rules and the best, on fresh runs.
    outcome: Comparison,
    warnings: Vec<Diagnostic>,
}

impl Tuned {
    /// The scenario with the best rules. It is today's if nothing did clearly better.
    pub fn winner(&self) -> &Scenario {
        &self.best().case.scenario
    }

    /// The winner minus today's rules, paired, on fresh runs.
    pub fn gain(&self) -> &Metrics {
        &self.best().difference
    }

    fn best(&self) -> &Alternative {
        &self.outcome.alternatives[0]
    }

    fn today(&self) -> &Scenario {
        &self.outcome.baseline.scenario
    }
}

/// Searches the house rules of each shift on common guests, and measures the gain on fresh runs.
pub fn tune(scenario: &Scenario, tuning: &Tuning, options: &Options) -> Result<Tuned> {
    let goal = Goal::new(scenario, tuning.by, &tuning.targets)?.sparing_guests(scenario);
    let mut levers = Lever::named(&tuning.only)?;
    let mut warnings = Vec::new();
    if !tuning.only.is_empty() {
        warnings.extend(levers.iter().filter_map(|&lever| idle(lever, scenario)));
    }
    if scenario.as_shift().is_some() {
        levers.retain(|&lever| lever != Lever::WalkInTables);
    }
    let budget = budget(scenario, tuning)?;
    let final_runs = (budget / FINAL_PART).clamp(FEWEST_RUNS, MOST_FINAL_RUNS);
    let mut search = Tuner {
        today: scenario,
        goal: &goal,
        options,
        improvements: Vec::new(),
        services_used: 0,
        next_run: 0,
    };
    let services = scenario.services().len() as u64;
    options.install(|| {
        options.progress.start(budget.saturating_mul(services));
        search.run(&levers, budget - 2 * final_runs)
    })?;

    let mut improvements = search.improvements;
    if improvements.is_empty() && budget < default_budget(scenario) / MEAGRE_PART {
        let fault = Diagnostic::new(format!(
            "a budget of {budget} runs may be too small to find a gain"
        ));
        warnings.push(fault.remedy(Remedy::new("allow more runs", Setting::Budget)));
    }
    let winner = with_improvements(scenario, &improvements)?;
    let fresh_runs = search.next_run..search.next_run + final_runs;
    let outcome = compare_on(scenario, &[winner], fresh_runs, &options.within_a_study())?;
    if let [only] = &mut improvements[..]
        && !scenario.is_week()
    {
        only.difference = outcome.alternatives[0].difference.clone();
    }
    Ok(Tuned {
        outcome,
        runs_used: search.services_used.div_ceil(services) + 2 * final_runs,
        is_idle: useful(&levers, scenario).is_empty(),
        improvements,
        goal,
        warnings,
    })
}

fn default_budget(scenario: &Scenario) -> u64 {
    let parties = (PARTIES_A_SERVICE * scenario.services().len() as f64).min(PARTIES_A_WEEK);
    runs_worth(parties, scenario).clamp(*DEFAULT_BUDGETS.start(), *DEFAULT_BUDGETS.end())
}

fn budget(scenario: &Scenario, tuning: &Tuning) -> Result<u64> {
    let budget = tuning.budget.unwrap_or_else(|| default_budget(scenario));
    if budget < LEAST_BUDGET {
        let fault =
            Diagnostic::new(format!("a budget of {budget} runs is too small")).about(Code::Setting);
        let remedy = Remedy::new(format!("give at least {LEAST_BUDGET}"), Setting::Budget);
        return Err(fault.remedy(remedy).into());
    }
    Ok(budget)
}

/// Says why a lever that was asked for is not tried, if it is not.
fn idle(lever: Lever, scenario: &Scenario) -> Option<Diagnostic> {
    let why = if lever == Lever::WalkInTables && scenario.as_shift().is_some() {
        "all shifts have the same tables"
    } else {
        let reasons = scenario
            .services()
            .iter()
            .map(|service| why_idle(lever, service));
        reasons.collect::<Option<Vec<_>>>()?[0]
    };
    let problem = format!("{} is not tried, since {why}", lever.name());
    Some(Diagnostic::in_setting(Setting::Only, problem))
}

/// Those of one shift stand together.
fn by_shift(improvements: &[Improvement]) -> impl Iterator<Item = &[Improvement]> {
    improvements.chunk_by(|a, b| a.scenario.as_shift() == b.scenario.as_shift())
}

fn with_improvements(scenario: &Scenario, improvements: &[Improvement]) -> Result<Scenario> {
    scenario.edited(|editor| {
        for own in by_shift(improvements) {
            let adjustments: Vec<Adjustment> = own
                .iter()
                .map(|improvement| improvement.adjustment)
                .collect();
            write_all(own[0].scenario.first_service(), &adjustments, editor);
        }
    })
}

struct Tuner<'a> {
    today: &'a Scenario,
    goal: &'a Goal,
    options: &'a Options,
    improvements: Vec<Improvement>,
    services_used: u64,
    next_run: u64,
}

impl Tuner<'_> {
    fn run(&mut self, levers: &[Lever], budget: u64) -> Result<()> {
        let today = self.today;
        if !today.is_week() {
            return self.ascend(today, today, levers, self.goal, budget);
        }
        // All shifts have the same tables, so those for walk-ins are chosen last, for the week.
        let (of_the_week, of_a_shift): (Vec<Lever>, Vec<Lever>) = levers
            .iter()
            .partition(|&&lever| lever == Lever::WalkInTables);
        let for_tables = match (useful(&of_the_week, today).len(), of_a_shift.len()) {
            (0, _) => 0,
            (_, 0) => budget,
            _ => budget / TABLES_PART,
        };
        let goal = self.goal.of_a_shift();
        for shift in today.services() {
            let shift = today.without_other_shifts(shift);
            let goal = goal.clone().sparing_guests(&shift);
            self.ascend(&shift, &shift, &of_a_shift, &goal, budget - for_tables)?;
        }
        let so_far = with_improvements(today, &self.improvements)?;
        self.ascend(&so_far, today, &of_the_week, self.goal, for_tables)
    }

    fn ascend(
        &mut self,
        base: &Scenario,
        today: &Scenario,
        levers: &[Lever],
        goal: &Goal,
        budget: u64,
    ) -> Result<()> {
        let ascent = Ascent {
            base,
            levers: &useful(levers, base),
            limits: None,
            race: Race {
                today,
                goal,
                options: self.options,
            },
        };
        let mut run_budget = RunBudget::new(budget, self.next_run);
        self.improvements.extend(ascent.run(&mut run_budget)?);
        self.services_used += run_budget.used * base.services().len() as u64;
        self.next_run = run_budget.next_run;
        Ok(())
    }
}

/// Those that could do something for some service.
fn useful(levers: &[Lever], scenario: &Scenario) -> Vec<Lever> {
    let mut levers = levers.to_vec();
    levers.retain(|&lever| {
        let mut services = scenario.services().iter();
        services.any(|service| why_idle(lever, service).is_none())
    });
    levers
}
