//! The `[[parties]]` rows: share, stay and spend by size.

use super::sizes::Sizes;
use super::{Draft, Guests};
use crate::history::fit::values::{AS_IN_FLOOR, rounded};
use crate::scenario::{Written, noted};
use crate::stats::Moments;

/// A size with fewer observations than this borrows from its neighbours.
const FEWEST: usize = 20;
/// Fewer stays than this say nothing of their spread.
const FEWEST_FOR_SPREAD: usize = 5;
/// The sd of a stay as a share of its mean, where too few stays were seen to tell.
const ASSUMED_SPREAD: f64 = 0.35;

const ADDED: &str = ", with those who found no table";

/// Observations, with a note that says of which sizes they are.
struct Pool {
    seen: Moments,
    note: String,
}

impl Draft<'_> {
    pub(super) fn party_rows(&self, guests: &Guests) -> Written {
        let rows = Vec::from_iter((0..self.rows.count()).map(|row| self.party_row(row, guests)));
        if self.sample.history.shift.is_none() {
            return Written::of(rows);
        }
        let whose = if self.mix.is_borrowed {
            "all shifts"
        } else {
            "this shift"
        };
        let mut note = format!(
            "measured: sizes from {} parties of {whose}",
            self.mix.counts.iter().sum::<f64>()
        );
        if guests.mix != self.mix.shares {
            note += ADDED;
        }
        let count =
            |by_size: &[Moments]| by_size.iter().map(|moments| moments.count).sum::<usize>();
        note += &format!(
            "; {} stays and {} bills from all shifts at this time of day",
            count(&self.stays.by_size),
            count(&self.spends.by_size)
        );
        noted(rows, note)
    }

    fn party_row(&self, position: usize, guests: &Guests) -> Written {
        let sizes = &self.rows.0[position];
        let label = match (sizes.range.start(), sizes.range.end()) {
            (first, last) if first < last => Written::of(format!("{first}-{last}")),
            (&only, _) => Written::of(only),
        };
        let stays = self.measured(position, "stay", &self.stays.by_size, "stays");
        let planned = stays
            .as_ref()
            .and_then(|stays| stays.seen.mean())
            .filter(|_| guests.stay_planned != 1.0);
        let planned = planned.map(|mean| {
            noted(
                rounded(guests.stay_planned * mean, 0),
                "assumed: so that the book takes as many as came",
            )
        });
        let stay = stays.map(|stays| stay(stays, guests.mean_stay_kept(), self.stays.spread_kept));
        let per_guest = kept(sizes, "stay_per_guest").filter(|_| stay.is_none());
        let bills = self.measured(position, "spend", &self.spends.by_size, "bills");
        let spend = bills.map(|bills| {
            let spend = bills.seen.mean().unwrap_or_default() * self.spends.level;
            noted(rounded(spend, 2), bills.note)
        });
        Written::table()
            .with("size", label)
            .with("share", self.share(position, guests))
            .with_some("stay", stay.or_else(|| kept(sizes, "stay")))
            .with_some("stay_per_guest", per_guest)
            .with_some("spend", spend.or_else(|| kept(sizes, "spend")))
            .with_some("planned_stay", kept(sizes, "planned_stay").or(planned))
    }

    fn share(&self, position: usize, guests: &Guests) -> Written {
        let percents: Vec<f64> = guests
            .mix
            .iter()
            .map(|shares| 100.0 * shares[position])
            .collect();
        let is_rare = percents.iter().any(|&percent| percent < 1.0);
        let decimals = match percents.len() {
            1 => 3,
            _ if is_rare => 2,
            _ => 1,
        };
        let all: f64 = self.mix.counts.iter().sum();
        let mut note = format!("measured: {} of {all} parties", self.mix.counts[position]);
        if guests.mix != self.mix.shares {
            note += ADDED;
        }
        let share = self.sample.bands.number_or_schedule(&percents, decimals);
        noted(share, note)
    }

    /// The history says nothing of a size that never came, so what the floor file says of it stands.
    fn measured(
        &self,
        position: usize,
        key: &str,
        by_size: &[Moments],
        what: &str,
    ) -> Option<Pool> {
        let sizes = &self.rows.0[position];
        let is_given = sizes.is_listed && self.has_floor_file && sizes.given.get(key).is_some();
        if is_given && !sizes.has_come {
            return None;
        }
        self.pool(by_size, position, what)
    }

    /// The observations of one row, with those of ever further neighbours until there are enough.
    fn pool(&self, by_size: &[Moments], position: usize, what: &str) -> Option<Pool> {
        let own = by_size[position].count;
        let mut seen = Moments::default();
        let mut rows_used = Vec::new();
        for distance in 0..by_size.len() {
            if seen.count >= FEWEST {
                break;
            }
            let smaller = position.checked_sub(distance);
            let larger = (distance > 0).then_some(position + distance);
            for neighbour in [smaller, larger].into_iter().flatten() {
                if let Some(&more) = by_size.get(neighbour)
                    && more.count > 0
                {
                    seen.pool(more);
                    rows_used.push(neighbour);
                }
            }
        }
        let least = self.rows.0[*rows_used.iter().min()?].range.start();
        let most = self.rows.0[*rows_used.iter().max()?].range.end();
        let count = seen.count;
        let note = if count == own {
            format!("measured: {count} {what}")
        } else {
            format!(
                "assumed: {own} measured, so borrowed from sizes {least}-{most} ({count} {what})"
            )
        };
        Some(Pool { seen, note })
    }
}

/// The floor file's value, if it has one.
fn kept(sizes: &Sizes<'_>, key: &str) -> Option<Written> {
    let note = if sizes.is_listed {
        AS_IN_FLOOR
    } else {
        "assumed: as the nearest size in the floor file"
    };
    Some(sizes.given.get(key)?.noted_if_bare(note))
}

/// `kept` is the share of a stay that is not the kitchen's delay.
fn stay(Pool { seen, mut note }: Pool, kept: f64, spread_kept: f64) -> Written {
    let mean = seen.mean().unwrap_or_default();
    if kept < 1.0 {
        note += ", less the kitchen's delay";
    }
    let sd = match seen.sd() {
        Some(sd) if seen.count >= FEWEST_FOR_SPREAD => spread_kept * sd,
        _ => {
            note += "; the sd is assumed";
            ASSUMED_SPREAD * mean
        }
    };
    let stay = Written::lognormal(rounded(kept * mean, 1), rounded(kept * sd, 1));
    noted(stay, note)
}
