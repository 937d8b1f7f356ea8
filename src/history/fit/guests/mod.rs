//! Who comes to one shift, as its history shows, and a scenario of that.

mod arrivals;
mod parties;
mod patience;
mod sample;
mod shrinkage;
mod sizes;
mod slices;
mod stays;

pub(super) use shrinkage::scaled_to;

use serde::{Deserialize, Serialize};

use super::limits::Limit;
use super::shifts::ShiftHistory;
use crate::error::Result;
use crate::guests::SourceKind;
use crate::scenario::{Scenario, Written, noted};
use crate::time::Millis;
use arrivals::Arrivals;
use sample::Sample;
use sizes::{SeenMix, SizeRows};
use stays::{Spends, Stays};

pub(super) const SOURCES: [SourceKind; 2] = [SourceKind::WalkIn, SourceKind::Booked];

/// The figures that a calibration may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Guests {
    /// For each of the [`SOURCES`], the parties of a service in each period.
    pub(super) parties: [Vec<f64>; 2],
    /// The share of each row of sizes in each band, or one list for all bands.
    pub(super) mix: Vec<Vec<f64>>,
    /// `None` if there are too few services to tell.
    pub(super) night_cv: Option<f64>,
    /// In each band, the share of a measured stay that is not the kitchen's delay.
    pub(super) stay_kept: Vec<f64>,
    /// The share of a mean stay that the book allows for, where only the owner says that there is one.
    pub(super) stay_planned: f64,
}

impl Guests {
    pub(super) fn parties_a_service(&self) -> f64 {
        self.parties.iter().flatten().sum()
    }

    fn mean_stay_kept(&self) -> f64 {
        self.stay_kept.iter().sum::<f64>() / self.stay_kept.len() as f64
    }
}

/// What is known or assumed of a history as a whole.
#[derive(Clone, Copy, Debug)]
pub(super) struct HistoryTraits {
    /// Whether a no-show would have been marked as one.
    pub(super) marks_no_shows: bool,
    /// Whether it lists walk-ins who left, and so hides no demand.
    pub(super) lists_leavers: bool,
    pub(super) has_floor_file: bool,
    /// The share of its parties that had booked, where it does not say which.
    pub(super) booked: Option<f64>,
    /// Whether nobody has given that share, and only the times of the orders show that there is one.
    pub(super) shows_a_book: bool,
    /// A walk-in's mean, in minutes, in place of any other.
    pub(super) patience: Option<f64>,
    /// Of such parties: the share of a mean stay that their book allows for, unless it must be tighter.
    pub(super) stay_planned: f64,
    /// Their demand is raised by up to so much before their book is made tighter.
    pub(super) most_requests: f64,
    /// Beside those of the floor file.
    pub(super) limit: Limit,
}

/// All that has been measured of one shift.
pub(super) struct Draft<'a> {
    pub(super) sample: Sample<'a>,
    pub(super) rows: SizeRows<'a>,
    /// The guests just as the history has them.
    pub(super) seen: Guests,
    mix: SeenMix,
    stays: Stays,
    spends: Spends,
    pub(super) arrivals: Arrivals<'a>,
    has_floor_file: bool,
}

impl<'a> Draft<'a> {
    /// `history` is one of `week`, and has a seated party.
    pub(super) fn of(
        history: &'a ShiftHistory,
        week: &'a [ShiftHistory],
        traits: HistoryTraits,
    ) -> Self {
        let sample = Sample::of(history, week);
        let rows = SizeRows::of(history.service(), &sample.kin);
        let mix = SeenMix::of(&sample, &rows);
        let arrivals = Arrivals::of(&sample, traits);
        Self {
            seen: Guests {
                parties: arrivals.by_source(&sample),
                mix: mix.shares.clone(),
                night_cv: arrivals.night_cv(),
                stay_kept: vec![1.0; sample.bands.count()],
                stay_planned: if arrivals.is_shared_out() {
                    traits.stay_planned
                } else {
                    1.0
                },
            },
            stays: Stays::of(&sample, &rows),
            spends: Spends::of(&sample, &rows),
            has_floor_file: traits.has_floor_file,
            sample,
            rows,
            mix,
            arrivals,
        }
    }

    /// Which of a mix's lists holds at `time`.
    pub(super) fn mix_index(&self, time: Millis) -> usize {
        self.sample.bands.index(time).min(self.seen.mix.len() - 1)
    }

    pub(super) fn mean_size(&self, guests: &Guests, period: usize) -> f64 {
        let start = self.sample.periods.span(period).start;
        self.rows.mean_size(&guests.mix[self.mix_index(start)])
    }

    /// In minutes, of those who come in a band. `None` if the history has no stays.
    pub(super) fn mean_stay(&self, band: usize) -> Option<f64> {
        let mean = self.stays.own.mean()?;
        Some(match &self.stays.factors {
            Some(factors) => {
                mean * factors[band] * factors.len() as f64 / factors.iter().sum::<f64>()
            }
            None => mean,
        })
    }

    /// The shift's floor, with these guests.
    pub(super) fn scenario(&self, guests: &Guests) -> Result<Scenario> {
        self.sample.history.floor.edited(|editor| {
            editor.set("parties", self.party_rows(guests));
            self.arrivals
                .write(editor, &self.sample, guests, &self.seen);
            if let Some(factor) = self.stay_factor(guests) {
                editor.set("service.stay_factor", factor);
            }
        })
    }

    fn stay_factor(&self, guests: &Guests) -> Option<Written> {
        const LEAST: f64 = 0.01;
        let is_given = self.sample.history.service().timing.stay_factor.is_some();
        let has_delays = guests.stay_kept != self.seen.stay_kept;
        let mut factors = match &self.stays.factors {
            Some(factors) => factors.clone(),
            None if has_delays && !is_given => vec![1.0; guests.stay_kept.len()],
            None => return None,
        };
        for (factor, kept) in factors.iter_mut().zip(&guests.stay_kept) {
            *factor = (*factor * kept / guests.mean_stay_kept()).clamp(LEAST, 1.0 / LEAST);
        }
        let note = format!("measured: {} stays", self.stays.own.count);
        Some(noted(
            self.sample.bands.number_or_schedule(&factors, 2),
            note,
        ))
    }
}
