//! The other restaurants that could have made a history.
//!
//! A till never sees who left. So each rival is fitted to other weeks, drawn from the history, with other [guesses](Guess)
//! at what the files do not say. Echoes are fitted to histories that the model itself has made, and show the fit's own bias.

mod as_toml;
mod guesses;
mod resample;

pub(crate) use guesses::Guess;
pub(super) use guesses::{Limits, Unknowns, WhoBooks};

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::estimate::{self, ShiftModel};
use super::floor::AssumedJoin;
use super::frame::Frame;
use super::guests::HistoryTraits;
use super::hidden::{Effort, TOO_FEW};
use super::limits::Ceilings;
use super::shifts::ShiftHistory;
use super::{Fit, echo};
use crate::error::Result;
use crate::run::{LONG, Options};
use crate::scenario::{FloorEdit, Scenario};

const RIVALS: u64 = 32;
const ECHOES: u64 = 8;
/// As shares of the mean stay.
const TURN_TIMES: Range<f64> = 0.9..1.2;
/// The demand, as a multiple of those who came, up to which a book declines requests and does not shorten its turns.
const MOST_REQUESTS: Range<f64> = 1.1..2.0;
/// Keep the luck of these apart from that of any other step.
const RIVAL_SEED: u64 = 0x7269_7661_6c00;
const ECHO_SEED: u64 = 0x6563_686f_0000;

/// What a fit was made from.
#[derive(Clone, Debug)]
pub(super) struct Basis {
    pub(super) frame: Frame,
    /// With no limit but those that were measured or given.
    pub(super) shifts: Vec<ShiftHistory>,
    pub(super) traits: HistoryTraits,
    pub(super) ceilings: Ceilings,
    pub(super) unknowns: Unknowns,
    /// The fitted model of each shift.
    pub(super) models: Vec<Scenario>,
}

pub(crate) struct Rival {
    pub(crate) scenario: Scenario,
    pub(crate) guesses: Vec<Guess>,
}

/// A model that was fitted with less effort.
#[derive(Clone, Serialize, Deserialize)]
struct Refit {
    #[serde(with = "as_toml")]
    scenario: Scenario,
    /// Its guests as a share of the history's.
    reached: f64,
}

pub(crate) struct Rivals {
    pub(crate) all: Vec<Rival>,
    pub(crate) echoes: Vec<Scenario>,
}

impl Rivals {
    pub(crate) const MOST: u64 = RIVALS + ECHOES;
}

impl Fit {
    /// It runs on the caller's threads. Each rival and each echo adds so many `runs` to the progress.
    pub(crate) fn rivals(&self, runs: u64, options: &Options) -> Result<Rivals> {
        let parted = self.basis.without(&self.room.assumed_joins)?;
        let refit = |basis: &Basis,
                     history: &[ShiftHistory],
                     traits,
                     guesses: &[Guess],
                     options: &Options| {
            let mut rival = basis.refit(history, traits, guesses, options)?;
            rival.scenario = self.changes.at_the_latest_level(rival.scenario, history)?;
            options.progress.advance(runs).and(Ok(rival))
        };
        let rival = |number: usize| {
            let options = options
                .clone()
                .seed(options.seed ^ (RIVAL_SEED + number as u64));
            let guesses = self.basis.unknowns.guesses(number);
            let basis = if guesses.contains(&Guess::Joins(false)) {
                &parted
            } else {
                &*self.basis
            };
            let traits = with_another_book(basis.traits, options.seed);
            refit(basis, &basis.shifts, traits, &guesses, &options)
        };
        let echo = |number: usize| {
            let options = options
                .clone()
                .seed(options.seed ^ (ECHO_SEED + number as u64));
            let history = self.basis.echo(&options)?;
            refit(&self.basis, &history, self.basis.traits, &[], &options)
        };
        let refits = options.each(RIVALS as usize, LONG, rival)?;
        let best = refits.iter().map(|refit| refit.reached).fold(0.0, f64::max);
        let mut all = Vec::new();
        for (number, refit) in refits.into_iter().enumerate() {
            if refit.reached >= TOO_FEW * best.min(1.0) {
                all.push(Rival {
                    scenario: refit.scenario,
                    guesses: self.basis.unknowns.guesses(number),
                });
            }
        }
        let echoes = options.each(ECHOES as usize, LONG, echo)?;
        let echoes = echoes.into_iter().map(|echo| echo.scenario).collect();
        Ok(Rivals { all, echoes })
    }

    /// The tables of each join that is only assumed, from the one that most parties need.
    pub(crate) fn assumed_joins(&self) -> Vec<&[String]> {
        let mut joins = Vec::from_iter(&self.room.assumed_joins);
        joins.sort_by_key(|join| std::cmp::Reverse(join.parties));
        joins.into_iter().map(|join| &join.tables[..]).collect()
    }
}

impl Basis {
    fn without(&self, joins: &[AssumedJoin]) -> Result<Self> {
        let mut parted = self.clone();
        for join in joins {
            let edit = FloorEdit::Part {
                ids: join.tables.clone(),
            };
            let of_shifts = parted.shifts.iter_mut().map(|shift| &mut shift.floor);
            for floor in of_shifts.chain([&mut parted.frame.floor]) {
                *floor = floor.with_floor_edit(&edit)?;
            }
        }
        Ok(parted)
    }

    /// A history as long as the real one.
    fn echo(&self, options: &Options) -> Result<Vec<ShiftHistory>> {
        let mut echoes = Vec::new();
        for ((shift, model), position) in self.shifts.iter().zip(&self.models).zip(0_u64..) {
            let options = options.clone().seed(options.seed ^ (position << u32::BITS));
            let echo = echo::of(model, shift, shift.services(), self.traits, &options)?;
            echoes.push(if echo.has_seated_anyone() {
                echo
            } else {
                shift.clone()
            });
        }
        Ok(echoes)
    }

    /// What the `guesses` leave open is as in the `traits`.
    fn refit(
        &self,
        history: &[ShiftHistory],
        mut traits: HistoryTraits,
        guesses: &[Guess],
        options: &Options,
    ) -> Result<Refit> {
        let rng = &mut ChaCha8Rng::seed_from_u64(options.seed);
        let shifts = resample::weeks(history, rng);
        for guess in guesses {
            match *guess {
                Guess::Booked(share) => traits.booked = Some(share),
                Guess::Patience(minutes) => traits.patience = Some(minutes),
                Guess::Limit(limit) => traits.limit = limit,
                Guess::Joins(_) => {}
            }
        }
        let shifts = self.ceilings.impose(traits.limit, &shifts)?;
        let models = estimate::estimate(&shifts, traits, Effort::Light, options)?;
        Ok(Refit {
            scenario: self.frame.assemble(&shifts, &models)?,
            reached: share_reached(&shifts, &models),
        })
    }
}

/// A few minutes gain a book much or nothing, by how its turn times fall among its slots and how many it declines.
fn with_another_book(traits: HistoryTraits, seed: u64) -> HistoryTraits {
    let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
    HistoryTraits {
        stay_planned: rng.random_range(TURN_TIMES),
        most_requests: rng.random_range(MOST_REQUESTS),
        ..traits
    }
}

fn share_reached(shifts: &[ShiftHistory], models: &[ShiftModel]) -> f64 {
    let (mut reached, mut parties) = (0.0, 0.0);
    for (shift, model) in shifts.iter().zip(models) {
        reached += model.reached * shift.visits.len() as f64;
        parties += shift.visits.len() as f64;
    }
    reached / parties
}
