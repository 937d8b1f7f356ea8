//! The demand that a history hides. A till shows only those who sat, so demand is raised until the model seats as many.

mod draft_runs;
mod steps;

use serde::{Deserialize, Serialize};

use super::guests::{Draft, Guests, HistoryTraits};
use super::limits::Limit;
use crate::error::Result;
use crate::run::{LONG, Options};
use draft_runs::DraftRuns;

/// A room is full at times if some shift, given only the guests who were seen, has this share of its tables in use at
/// its height, or loses this share of its guests.
const FULL: f64 = 0.65;
const LOSS_OF_A_FULL_ROOM: f64 = 0.08;
/// A book turns parties away while many tables stand empty, and what it has taken always fits it well.
const LOSS_OF_A_FULL_BOOK: f64 = 0.02;
/// A model that seats a smaller share of the history's guests cannot have made it.
pub(super) const TOO_FEW: f64 = 0.95;
/// In such a room, a shift that loses less than this is left as it is.
const NEGLIGIBLE_LOSS: f64 = 0.004;

/// One model deserves all its runs. The noise of many light ones cancels.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Full,
    Light,
}

impl Effort {
    /// These rounds come near.
    fn rough(self) -> Rounds {
        match self {
            Self::Full => Rounds {
                count: 12,
                runs: 150,
                most_parties: 20_000.0,
            },
            Self::Light => Rounds {
                count: 8,
                runs: 50,
                most_parties: 1_500.0,
            },
        }
    }

    /// The mean of these takes out the noise.
    fn fine(self) -> Rounds {
        match self {
            Self::Full => Rounds {
                count: 6,
                runs: 600,
                most_parties: 60_000.0,
            },
            Self::Light => Rounds {
                count: 4,
                runs: 150,
                most_parties: 3_000.0,
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Rounds {
    count: usize,
    runs: u64,
    /// In one round. A large room needs fewer runs.
    most_parties: f64,
}

/// What was added to a shift's demand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hidden {
    /// The model seats all who were seen.
    SeldomFull,
    /// The history has those who left.
    Listed,
    /// A share of the parties that were seen.
    Added(f64),
    /// The same, in a room so full that more demand would hardly show.
    AtLeast(f64),
    /// No demand lets the owner's floor seat as many as were seen, so none was added.
    BeyondTheFloor,
}

impl Hidden {
    pub(crate) fn share(self) -> f64 {
        match self {
            Self::Added(share) | Self::AtLeast(share) => share,
            Self::SeldomFull | Self::Listed | Self::BeyondTheFloor => 0.0,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Calibrated {
    pub(super) guests: Guests,
    pub(super) hidden: Hidden,
    /// The model's guests as a share of the history's, where demand was raised.
    pub(super) reached: f64,
}

/// The guests of each shift of one room.
pub(super) fn calibrate(
    drafts: &[Draft<'_>],
    traits: HistoryTraits,
    effort: Effort,
    options: &Options,
) -> Result<Vec<Calibrated>> {
    let calibration = |shift: usize| Calibration {
        draft: &drafts[shift],
        effort,
        options,
        next_run: (shift as u64) << u32::BITS,
    };
    if traits.lists_leavers {
        let as_seen = |shift| calibration(shift).unraised(Hidden::Listed);
        return options.each(drafts.len(), LONG, as_seen);
    }
    let trials = options.each(drafts.len(), LONG, |shift| calibration(shift).first_trial())?;
    let is_ever_full = traits.limit != Limit::Tables || trials.iter().any(|trial| trial.is_full);
    options.each(drafts.len(), LONG, |shift| {
        let calibration = Calibration {
            next_run: trials[shift].next_run,
            ..calibration(shift)
        };
        if is_ever_full && trials[shift].loses_guests {
            calibration.raised(traits)
        } else {
            calibration.unraised(Hidden::SeldomFull)
        }
    })
}

/// How a shift does with only the guests who were seen.
#[derive(Clone, Serialize, Deserialize)]
struct FirstTrial {
    is_full: bool,
    loses_guests: bool,
    next_run: u64,
}

struct Calibration<'a> {
    draft: &'a Draft<'a>,
    effort: Effort,
    options: &'a Options,
    /// Each trial has fresh guests.
    next_run: u64,
}

impl Calibration<'_> {
    fn play(&mut self, guests: &Guests, rounds: Rounds) -> Result<DraftRuns> {
        let affordable = rounds.most_parties / guests.parties_a_service();
        let first = self.next_run;
        self.next_run += (affordable as u64).clamp(2, rounds.runs);
        DraftRuns::of(self.draft, guests, first..self.next_run, self.options)
    }

    fn first_trial(mut self) -> Result<FirstTrial> {
        let draft = self.draft;
        let trial = self.play(&draft.seen, self.effort.fine())?;
        let telling_loss = if draft.arrivals.is_shared_out() {
            LOSS_OF_A_FULL_BOOK
        } else {
            LOSS_OF_A_FULL_ROOM
        };
        let fullness = trial.fullness(&draft.sample.history.floor.floor);
        Ok(FirstTrial {
            is_full: fullness >= FULL || trial.loss() >= telling_loss,
            loses_guests: trial.loss() >= NEGLIGIBLE_LOSS,
            next_run: self.next_run,
        })
    }

    /// `step` is taken after each trial, and so is one for the kitchen.
    fn settle(&mut self, step: impl Fn(&mut Guests, &DraftRuns)) -> Result<Guests> {
        let mut guests = self.draft.seen.clone();
        let mut after_each = Vec::new();
        for rounds in [self.effort.rough(), self.effort.fine()] {
            after_each.clear();
            for _ in 0..rounds.count {
                let trial = self.play(&guests, rounds)?;
                step(&mut guests, &trial);
                steps::shorten_stays(self.draft, &mut guests, &trial);
                after_each.push(guests.clone());
            }
        }
        Ok(mean_of(&after_each))
    }

    fn unraised(mut self, hidden: Hidden) -> Result<Calibrated> {
        let mut guests = self.draft.seen.clone();
        if self.draft.sample.history.service().kitchen.is_some() {
            guests.stay_kept = self.settle(|_, _| {})?.stay_kept;
        }
        Ok(Calibrated {
            guests,
            hidden,
            reached: 1.0,
        })
    }

    fn raised(mut self, traits: HistoryTraits) -> Result<Calibrated> {
        const MORE_DEMAND: f64 = 1.25;
        /// Demand can be told if that much more would seat this much more.
        const TELLING: f64 = 1.04;

        let draft = self.draft;
        let guests = self.settle(|guests, trial| {
            steps::tighten_the_book(draft, traits.most_requests, guests, trial);
            steps::raise_demand(draft, guests, trial);
            steps::widen_nights(draft, guests, trial);
        })?;
        let mut busier = guests.clone();
        for parties in busier.parties.iter_mut().flatten() {
            *parties *= MORE_DEMAND;
        }
        let reached =
            steps::share_reached(draft, &guests, &self.play(&guests, self.effort.fine())?);
        let if_busier =
            steps::share_reached(draft, &busier, &self.play(&busier, self.effort.fine())?);
        if reached < TOO_FEW && traits.has_floor_file {
            return Ok(Calibrated {
                reached,
                ..self.unraised(Hidden::BeyondTheFloor)?
            });
        }
        let share = (guests.parties_a_service() / draft.seen.parties_a_service() - 1.0).max(0.0);
        let hidden = if if_busier < TELLING * reached {
            Hidden::AtLeast(share)
        } else {
            Hidden::Added(share)
        };
        Ok(Calibrated {
            guests,
            hidden,
            reached,
        })
    }
}

fn mean_of(all: &[Guests]) -> Guests {
    let mean =
        |figure: &dyn Fn(&Guests) -> f64| all.iter().map(figure).sum::<f64>() / all.len() as f64;
    let mean_list = |list: &dyn Fn(&Guests) -> &Vec<f64>| -> Vec<f64> {
        let positions = 0..list(&all[0]).len();
        positions
            .map(|position| mean(&|guests| list(guests)[position]))
            .collect()
    };
    let first = &all[0];
    Guests {
        parties: [0, 1].map(|source| mean_list(&|guests| &guests.parties[source])),
        mix: (0..first.mix.len())
            .map(|list| mean_list(&|guests| &guests.mix[list]))
            .collect(),
        night_cv: first
            .night_cv
            .map(|_| mean(&|guests| guests.night_cv.unwrap_or(0.0))),
        stay_kept: mean_list(&|guests| &guests.stay_kept),
        stay_planned: mean(&|guests| guests.stay_planned),
    }
}
