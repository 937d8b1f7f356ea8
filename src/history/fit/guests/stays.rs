//! How long parties stay, by size and by time of day, and what they spend.

use super::sample::{Sample, Timed};
use super::shrinkage::{DataSize, Factors, Ratio};
use super::sizes::SizeRows;
use crate::history::evidence::visits::{measured_stay, spend_a_guest};
use crate::stats::{Moments, at_share};
use crate::time::Millis;

/// With fewer stays than this, a `stay_factor` that the owner wrote is kept.
const FEWEST_TO_REPLACE_A_FACTOR: usize = 200;
/// Stays by size and the factor by time each depend on the other, and settle within so many rounds.
const ROUNDS: usize = 3;

pub(super) struct Stays {
    /// For each row of sizes, over all the shift's kin, at a factor of 1.
    pub(super) by_size: Vec<Moments>,
    /// For each band. `None` leaves the floor file's, if it has one.
    pub(super) factors: Option<Vec<f64>>,
    /// The shift's own, as they were.
    pub(super) own: Moments,
    /// The share of their sd that the middle half of the stays bears out.
    pub(super) spread_kept: f64,
}

impl Stays {
    pub(super) fn of(sample: &Sample<'_>, rows: &SizeRows<'_>) -> Self {
        let own: Moments = sample
            .own
            .iter()
            .filter_map(|party| measured_stay(party.visit))
            .collect();
        let given = sample.history.service().timing.stay_factor.as_ref();
        let by_size = |factor_of: &dyn Fn(&Timed<'_>) -> f64| {
            by_size(sample, rows, |party| {
                Some(measured_stay(party.visit)? / factor_of(party))
            })
        };
        if let Some(given) = given.filter(|_| own.count < FEWEST_TO_REPLACE_A_FACTOR) {
            return Self {
                by_size: by_size(&|party| given.at(party.time.max(Millis::ZERO))),
                factors: None,
                spread_kept: 1.0,
                own,
            };
        }

        let bands = &sample.bands;
        // Each party weighs as much as its guests, so that the room holds as many as it did.
        let beside = |parties: &[Timed<'_>], stays: &[Moments], factors: &[f64], data: DataSize| {
            let mut ratios = vec![Ratio::default(); bands.count()];
            for party in parties {
                let band = bands.index(party.time);
                let usual = stays[rows.index(party.visit.size)].mean();
                if let Some((stay, usual)) = measured_stay(party.visit).zip(usual) {
                    let guests = f64::from(party.visit.size);
                    ratios[band].push(guests * stay, guests * usual * factors[band]);
                }
            }
            Factors::of(&ratios, data)
        };
        let flat = vec![1.0; bands.count()];
        let mut factors = flat.clone();
        let mut stays = by_size(&|_| 1.0);
        for _ in 0..ROUNDS {
            let by_time = beside(&sample.kin, &stays, &flat, DataSize::Thin);
            factors = by_time.shape.unwrap_or_else(|| flat.clone());
            stays = by_size(&|party| factors[bands.index(party.time)]);
        }
        let against_usual = |party: &Timed<'_>| {
            let usual =
                stays[rows.index(party.visit.size)].mean()? * factors[bands.index(party.time)];
            Some(measured_stay(party.visit)? / usual)
        };
        let spread_kept =
            spread_kept(Vec::from_iter(sample.kin.iter().filter_map(against_usual))).unwrap_or(1.0);
        if sample.has_other_kin() {
            let of_its_own = beside(&sample.own, &stays, &factors, sample.data());
            for (band, factor) in factors.iter_mut().enumerate() {
                *factor *= of_its_own.clear_level() * of_its_own.shape_at(band);
            }
        }
        Self {
            by_size: stays,
            spread_kept,
            factors: (given.is_some() || factors != flat).then_some(factors),
            own,
        }
    }
}

/// A few bills that were closed late swell the sd. A lognormal with that sd has too many short stays, and its room
/// is too empty at the peak. `None` unless there are enough `stays` to show a clear swelling.
fn spread_kept(mut stays: Vec<f64>) -> Option<f64> {
    const FEWEST: usize = 500;
    const CLEAR: f64 = 0.95;
    /// The sds between the quartiles of a normal distribution.
    const BETWEEN_QUARTILES: f64 = 1.349;
    let all: Moments = stays.iter().copied().collect();
    let sigma =
        (at_share(&mut stays, 0.75)? / at_share(&mut stays, 0.25)?).ln() / BETWEEN_QUARTILES;
    let kept = all.mean()? * sigma.powi(2).exp_m1().sqrt() / all.sd()?;
    (all.count >= FEWEST && kept < CLEAR).then_some(kept)
}

/// For each guest.
pub(super) struct Spends {
    /// For each row of sizes, over all the shift's kin.
    pub(super) by_size: Vec<Moments>,
    /// What the shift's own guests spend, as a multiple of that.
    pub(super) level: f64,
}

impl Spends {
    pub(super) fn of(sample: &Sample<'_>, rows: &SizeRows<'_>) -> Self {
        let by_size = by_size(sample, rows, |party| spend_a_guest(party.visit));
        let mut bills = Ratio::default();
        for party in &sample.own {
            let usual = by_size[rows.index(party.visit.size)].mean();
            if let Some((spend, usual)) = spend_a_guest(party.visit).zip(usual) {
                let guests = f64::from(party.visit.size);
                bills.push(guests * spend, guests * usual);
            }
        }
        let level = if sample.has_other_kin() {
            Factors::of(&[bills], DataSize::Thin).clear_level()
        } else {
            1.0
        };
        Self { by_size, level }
    }
}

fn by_size(
    sample: &Sample<'_>,
    rows: &SizeRows<'_>,
    figure: impl Fn(&Timed<'_>) -> Option<f64>,
) -> Vec<Moments> {
    let mut by_size = vec![Moments::default(); rows.count()];
    for party in &sample.kin {
        if let Some(figure) = figure(party) {
            by_size[rows.index(party.visit.size)].push(figure);
        }
    }
    by_size
}
