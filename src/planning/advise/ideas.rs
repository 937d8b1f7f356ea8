//! The changes that an owner could make, and how the best of each kind is found.

use super::tables::{self, NewFloor, TablesFound};
use crate::error::Result;
use crate::floor::Mix;
use crate::measure::{Metric, Metrics, Verdict};
use crate::planning::compare::compare_on;
use crate::planning::race::runs_worth;
use crate::planning::tune::{FewRules, LikeShifts};
use crate::run::Options;
use crate::scenario::Scenario;
use crate::time::Millis;

/// The search for tables takes about as long as so many walk-in parties.
const PARTIES_FOR_TABLES: f64 = 30e6;
const QUICKER_RESET: Millis = Millis::minutes(5);
/// A reset that is shorter than this is quick enough.
const QUICK_RESET: Millis = Millis::minutes(4);
pub(super) const KITCHEN_STEP: f64 = 0.1;

#[derive(Clone, Debug)]
pub(crate) enum Idea {
    Tables(Box<NewFloor>),
    Rules(FewRules),
    /// So much less.
    Reset(Millis),
    /// One more or one fewer, in the shifts that are named, or in the one service.
    Servers {
        is_more: bool,
        shifts: Vec<String>,
    },
    /// By one [step](KITCHEN_STEP).
    Kitchen {
        is_more: bool,
    },
}

impl Idea {
    pub(super) fn lever(&self) -> &'static str {
        match self {
            Self::Tables(_) => "tables",
            Self::Rules(_) => "rules",
            Self::Reset(_) => "reset",
            Self::Servers { .. } => "servers",
            Self::Kitchen { .. } => "kitchen",
        }
    }

    pub(super) fn mix(&self) -> Option<Mix> {
        match self {
            Self::Tables(new_floor) => Some(new_floor.scenario.floor.mix()),
            _ => None,
        }
    }

    /// `scenario` has today's tables and shifts, and may have other guests, joins and limits.
    pub(super) fn applied_to(&self, scenario: &Scenario) -> Result<Scenario> {
        let sign = |is_more: bool| if is_more { 1.0 } else { -1.0 };
        match self {
            Self::Tables(new_floor) => new_floor.swap.applied_to(scenario),
            Self::Rules(rules) => rules.applied_to(scenario),
            Self::Reset(less) => scenario.with_each("service.reset", None, |_, minutes| {
                Some((minutes - less.as_minutes()).max(minutes / 2.0))
            }),
            Self::Servers { is_more, shifts } => {
                scenario.with_each("servers.count", None, |service, count| {
                    let is_meant = service
                        .shift
                        .as_ref()
                        .is_none_or(|shift| shifts.contains(&shift.name));
                    (is_meant && count > 0.0).then(|| (count + sign(*is_more)).max(1.0))
                })
            }
            Self::Kitchen { is_more } => {
                scenario.with_each("kitchen.covers_per_hour", None, |_, covers| {
                    Some((covers * (1.0 + sign(*is_more) * KITCHEN_STEP) * 100.0).round() / 100.0)
                })
            }
        }
    }
}

/// `base` is today's scenario, or any other that [an idea can be applied to](Idea::applied_to).
pub(super) fn with_all<'a>(
    base: &Scenario,
    ideas: impl IntoIterator<Item = &'a Idea>,
) -> Result<Scenario> {
    let mut scenario = base.clone();
    for idea in ideas {
        scenario = idea.applied_to(&scenario)?;
    }
    Ok(scenario)
}

pub(super) fn pays_servers(scenario: &Scenario) -> bool {
    let mut crews = scenario
        .services()
        .iter()
        .flat_map(|service| &service.servers);
    crews.any(|servers| servers.cost > 0.0)
}

pub(super) struct IdeaSearch<'a> {
    pub(super) today: &'a Scenario,
    pub(super) by: Metric,
    /// For one comparison.
    pub(super) runs: u64,
    pub(super) options: &'a Options,
}

impl IdeaSearch<'_> {
    pub(super) fn runs_for_tables(&self) -> u64 {
        runs_worth(PARTIES_FOR_TABLES, self.today).clamp(2_000, 40_000)
    }

    pub(super) fn tables(&self, in_history: Option<&[f64]>) -> Result<TablesFound> {
        let Self {
            today, by, options, ..
        } = *self;
        let search = || tables::search(today, in_history, by, self.runs_for_tables(), options);
        options.once(|| options.install(search))
    }

    /// For the `floor` that the plan will have.
    pub(super) fn rules(&self, floor: &Scenario, groups: &[LikeShifts]) -> Result<Option<Idea>> {
        let search = || FewRules::search(floor, groups, self.by, self.options);
        Ok(self.options.once(search)?.map(Idea::Rules))
    }

    /// No reset is cut by more than half.
    pub(super) fn reset(&self) -> Option<Idea> {
        let longest = self
            .today
            .services()
            .iter()
            .map(|service| service.timing.reset)
            .max()?;
        let half = Millis(longest.0 / 2).round_down(Millis::MINUTE);
        (longest >= QUICK_RESET).then(|| Idea::Reset(half.min(QUICKER_RESET)))
    }

    /// Each goes to the shifts in which it pays, or to all if it pays in none.
    pub(super) fn servers(&self) -> Result<Vec<Idea>> {
        let staffed = self
            .today
            .services()
            .iter()
            .filter(|service| service.servers.is_some());
        if staffed.clone().next().is_none() {
            return Ok(Vec::new());
        }
        let all: Vec<String> = staffed
            .filter_map(|service| Some(service.shift.as_ref()?.name.clone()))
            .collect();
        let mut ideas = Vec::new();
        // One fewer can gain only in wages.
        let has_wages = pays_servers(self.today);
        for is_more in [true].into_iter().chain(has_wages.then_some(false)) {
            let everywhere = Idea::Servers {
                is_more,
                shifts: all.clone(),
            }
            .applied_to(self.today)?;
            let trial = compare_on(self.today, &[everywhere], 0..self.runs, self.options)?;
            let pays =
                |difference: &Metrics| Verdict::of(self.by, difference[self.by]) == Verdict::Better;
            let shifts = trial.alternatives[0].case.shifts.iter();
            let paying = shifts.filter(|shift| shift.difference.as_ref().is_some_and(pays));
            let mut shifts: Vec<String> = paying.map(|shift| shift.name.clone()).collect();
            if shifts.is_empty() {
                shifts.clone_from(&all);
            }
            ideas.push(Idea::Servers { is_more, shifts });
        }
        Ok(ideas)
    }

    pub(super) fn kitchen(&self) -> Vec<Idea> {
        let services = self.today.services();
        if services.iter().all(|service| service.kitchen.is_none()) {
            return Vec::new();
        }
        vec![
            Idea::Kitchen { is_more: true },
            Idea::Kitchen { is_more: false },
        ]
    }
}
