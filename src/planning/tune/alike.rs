//! A few rules that a host can remember, the same for like shifts. They are searched for one shift, and each of the
//! others takes them all or none.

use super::adjustment::{Adjustment, adjusted};
use super::alternatives::why_idle;
use super::ascent::{Ascent, Limits};
use super::lever::Lever;
use super::{Improvement, useful, with_improvements};
use crate::error::Result;
use crate::measure::Metric;
use crate::planning::race::{Goal, Race, RunBudget, runs_worth};
use crate::run::Options;
use crate::scenario::{Keep, Scenario, Service};
use crate::time::Millis;

const LIMITS: Limits = Limits {
    rules: 3,
    tables_kept: 3,
};
/// A plan has settings of its own for turn times and pacing.
const LEVERS: [Lever; 5] = [
    Lever::Queue,
    Lever::Choice,
    Lever::Keep,
    Lever::Holds,
    Lever::Overbook,
];
/// A search, and the trial of its rules in another shift, take about as long as so many walk-in parties.
const PARTIES_A_SEARCH: f64 = 8e6;
const PARTIES_A_TRIAL: f64 = 0.6e6;

/// Services that should have the same rules.
pub(crate) struct LikeShifts {
    /// The one that is searched. Each goes by its position among the scenario's services.
    pub(crate) leader: usize,
    pub(crate) others: Vec<usize>,
}

/// The new rules of one service.
#[derive(Clone, Debug)]
pub(super) struct ShiftRules {
    /// There is at least one.
    pub(super) improvements: Vec<Improvement>,
    pub(super) tuned: Scenario,
}

impl ShiftRules {
    /// `None` if there are no `improvements`.
    fn of(improvements: Vec<Improvement>) -> Result<Option<Self>> {
        let Some(first) = improvements.first() else {
            return Ok(None);
        };
        let tuned = adjusted(&first.scenario, &adjustments_of(&improvements))?;
        Ok(Some(Self {
            improvements,
            tuned,
        }))
    }
}

fn adjustments_of(improvements: &[Improvement]) -> Vec<Adjustment> {
    improvements.iter().map(|one| one.adjustment).collect()
}

/// One set of rules for each group of like shifts in which any pay.
#[derive(Clone, Debug)]
pub(crate) struct FewRules {
    /// The first of each is the shift that was searched.
    pub(super) sets: Vec<Vec<ShiftRules>>,
    pub(super) is_of_a_week: bool,
}

impl FewRules {
    /// About the most runs that a [`search`](Self::search) takes, with a lunch and a dinner to lead.
    pub(crate) fn most_runs(scenario: &Scenario) -> u64 {
        const LEADERS: usize = 2;
        let mut runs = 0;
        for (position, service) in scenario.services().iter().enumerate() {
            let shift = scenario.narrowed_to(service);
            runs += if position < LEADERS {
                runs_to_search(&shift)
            } else {
                runs_to_try(&shift)
            };
        }
        runs
    }

    /// `None` if no rule pays.
    pub(crate) fn search(
        scenario: &Scenario,
        groups: &[LikeShifts],
        by: Metric,
        options: &Options,
    ) -> Result<Option<Self>> {
        let goal = Goal::new(scenario, Some(by), &[])?;
        let mut sets = Vec::new();
        for group in groups {
            sets.extend(options.install(|| set_for(group, scenario, &goal, options))?);
        }
        Ok((!sets.is_empty()).then(|| Self {
            sets,
            is_of_a_week: scenario.is_week(),
        }))
    }

    /// Makes the same changes to a scenario with the same shifts, whatever its tables and guests.
    pub(crate) fn applied_to(&self, scenario: &Scenario) -> Result<Scenario> {
        let mut improvements = Vec::new();
        for shift in self.sets.iter().flatten() {
            improvements.extend_from_slice(&shift.improvements);
        }
        with_improvements(scenario, &improvements)
    }
}

fn runs_to_search(shift: &Scenario) -> u64 {
    runs_worth(PARTIES_A_SEARCH, shift).clamp(2_000, 120_000)
}

fn runs_to_try(shift: &Scenario) -> u64 {
    runs_worth(PARTIES_A_TRIAL, shift).clamp(500, 20_000)
}

fn set_for(
    group: &LikeShifts,
    scenario: &Scenario,
    goal: &Goal,
    options: &Options,
) -> Result<Option<Vec<ShiftRules>>> {
    let alone = |position: usize| {
        let shift = scenario.without_other_shifts(&scenario.services()[position]);
        let goal = goal.clone().sparing_guests(&shift);
        (shift, goal)
    };
    let (leader, goal) = alone(group.leader);
    let levers = useful(&LEVERS, &leader);
    let mut run_budget = RunBudget::new(runs_to_search(&leader), 0);
    let found = ascent(&leader, &levers, &goal, options).run(&mut run_budget)?;
    let Some(first) = ShiftRules::of(found)? else {
        return Ok(None);
    };
    let made = adjustments_of(&first.improvements);
    let mut set = vec![first];
    for &other in &group.others {
        let (shift, goal) = alone(other);
        let carry = |&rule| carried_over(rule, leader.first_service(), shift.first_service());
        let Some(same) = made.iter().map(carry).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let mut run_budget = RunBudget::new(runs_to_try(&shift), 0);
        let paying = ascent(&shift, &levers, &goal, options).all_or_none(&same, &mut run_budget)?;
        set.extend(ShiftRules::of(paying)?);
    }
    Ok(Some(set))
}

fn ascent<'a>(
    shift: &'a Scenario,
    levers: &'a [Lever],
    goal: &'a Goal,
    options: &'a Options,
) -> Ascent<'a> {
    Ascent {
        base: shift,
        levers,
        limits: Some(LIMITS),
        race: Race {
            today: shift,
            goal,
            options,
        },
    }
}

/// What the same instruction means in another service, unless it could not be given there.
fn carried_over(adjustment: Adjustment, from: &Service, to: &Service) -> Option<Adjustment> {
    if why_idle(adjustment.lever(), to).is_some() {
        return None;
    }
    let keep_alike =
        from.rules.keep == to.rules.keep && (from.rules.keep.is_empty() || from.hours == to.hours);
    match adjustment {
        Adjustment::Keep(_) | Adjustment::KeepNoMore(_) if !keep_alike => None,
        Adjustment::Keep(rule) => keep_carried_over(rule, from, to).map(Adjustment::Keep),
        _ => Some(adjustment),
    }
}

/// It ends at the same time by the clock.
fn keep_carried_over(rule: Keep, from: &Service, to: &Service) -> Option<Keep> {
    // To keep all the tables of a size is another rule than to keep the last few.
    let reach = |service: &Service| {
        let tables = service.floor.tables.iter();
        let covered = tables.filter(|table| rule.covers(table));
        covered.take(usize::from(rule.last) + 1).count()
    };
    let until = if rule.until == from.hours.last_arrival {
        to.hours.last_arrival
    } else {
        to.hours.since_opening(from.hours.opens + rule.until)
    };
    (until > Millis::ZERO && reach(from) == reach(to)).then_some(Keep { until, ..rule })
}
