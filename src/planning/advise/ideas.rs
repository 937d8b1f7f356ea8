//! The changes that an owner could make, and how the best of each kind is found.

use crate::error::{Diagnostic, Result};
use crate::floor::Mix;
use crate::measure::{Metric, Metrics, Verdict};
use crate::planning::compare::compare_on;
use crate::planning::optimize::{Candidate, Search, losses_in, search_floors};
use crate::planning::race::runs_worth;
use crate::planning::tune::{Lever, Tuned, Tuning, tune};
use crate::run::Options;
use crate::scenario::Scenario;
use crate::time::Millis;

/// Each search takes about as long as so many walk-in parties.
const PARTIES_FOR_TABLES: f64 = 30e6;
const PARTIES_FOR_RULES: f64 = 35e6;
/// These are always on offer, beside today's.
const USUAL_SIZES: [u16; 3] = [2, 4, 6];
const QUICKER_RESET: Millis = Millis::minutes(5);
/// A reset that is shorter than this is quick enough.
const QUICK_RESET: Millis = Millis::minutes(4);
pub(super) const KITCHEN_STEP: f64 = 0.1;

/// Today's scenario with other tables.
#[derive(Clone, Debug)]
pub(crate) struct NewFloor {
    pub(super) scenario: Scenario,
    /// What of today's floor does not carry over.
    pub(super) warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub(crate) enum Idea {
    Tables(Box<NewFloor>),
    Rules(Box<Tuned>),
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

    /// Tables are left to [`with_all`], since they must be put in before anything else is changed.
    fn applied_to(&self, scenario: &Scenario) -> Result<Scenario> {
        let sign = |is_more: bool| if is_more { 1.0 } else { -1.0 };
        match self {
            Self::Tables(_) => Ok(scenario.clone()),
            Self::Rules(tuned) => tuned.applied_to(scenario),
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

pub(super) fn with_all<'a>(
    today: &Scenario,
    ideas: impl IntoIterator<Item = &'a Idea> + Clone,
) -> Result<Scenario> {
    let mut scenario = today.clone();
    for idea in ideas.clone() {
        if let Idea::Tables(new_floor) = idea {
            scenario.clone_from(&new_floor.scenario);
        }
    }
    for idea in ideas {
        scenario = idea.applied_to(&scenario)?;
    }
    Ok(scenario)
}

/// The tables that `mix` has more of than `other`.
pub(super) fn surplus(mix: &Mix, other: &Mix) -> Mix {
    let mut more = Mix::new();
    for (&seats, &count) in mix {
        let others = other.get(&seats).copied().unwrap_or(0);
        if count > others {
            more.insert(seats, count - others);
        }
    }
    more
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

    pub(super) fn runs_for_rules(&self) -> u64 {
        runs_worth(PARTIES_FOR_RULES, self.today).clamp(2_000, 150_000)
    }

    /// A quarter of the tables may go, but no booth.
    pub(super) fn tables(&self) -> Result<Option<NewFloor>> {
        const SWAPS: std::ops::RangeInclusive<usize> = 3..=12;
        let floor = &self.today.floor;
        let mut search = Search {
            by: Some(self.by),
            budget: Some(self.runs_for_tables()),
            sizes: USUAL_SIZES.to_vec(),
            ..Search::default()
        };
        let mut movable = 0;
        for piece in floor
            .pieces()
            .filter(|piece| !piece.is_shared() && !piece.first.is_closed)
        {
            if floor.is_booth(piece.first.kind) {
                search.keep.push(piece.id.to_owned());
            } else {
                search
                    .sizes
                    .extend((piece.seats > 1).then_some(piece.seats));
                movable += 1;
            }
        }
        if movable == 0 {
            return Ok(None);
        }
        search.max_changes = Some((movable / 4).clamp(*SWAPS.start(), *SWAPS.end()) as u32);
        let found = search_floors(self.today, &search, false, self.options)?;
        let today = floor.mix();
        let taken_out = |mix: &Mix| -> usize { surplus(&today, mix).values().sum() };
        let as_good = found.candidates().iter().filter(|mix| mix.ties_best);
        let least_trouble = as_good.min_by_key(|candidate| taken_out(&candidate.mix));
        let changed = least_trouble.filter(|candidate| taken_out(&candidate.mix) > 0);
        let Some(Candidate { scenario, .. }) = changed else {
            return Ok(None);
        };
        // A plan has none of the settings that the remedies name.
        let losses = losses_in(self.today, &search, scenario, "the new floor")?;
        let without_remedies = losses.into_iter().map(|loss| Diagnostic::new(loss.message));
        Ok(Some(NewFloor {
            warnings: without_remedies.collect(),
            scenario: scenario.clone(),
        }))
    }

    /// For the `floor` that the plan will have. The tables for walk-ins are left alone.
    pub(super) fn rules(&self, floor: &Scenario) -> Result<Option<Idea>> {
        let others = Lever::ALL
            .into_iter()
            .filter(|&lever| lever != Lever::WalkInTables);
        let tuning = Tuning {
            only: others.map(|lever| lever.name().to_owned()).collect(),
            by: Some(self.by),
            budget: Some(self.runs_for_rules()),
            ..Tuning::default()
        };
        let tuned = tune(floor, &tuning, self.options)?;
        Ok((!tuned.improvements.is_empty()).then(|| Idea::Rules(Box::new(tuned))))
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
        for is_more in [true, false] {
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
