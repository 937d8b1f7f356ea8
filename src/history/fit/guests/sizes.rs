//! The sizes of party that get a row each, and their mix through the service.

use std::ops::RangeInclusive;

use super::sample::{Sample, Timed};
use super::shrinkage::{DataSize, Factors, Ratio, beside_kin, scaled_to};
use crate::floor::Classes;
use crate::history::evidence::visits::can_seat;
use crate::scenario::{PartyRow, Service};

/// Where many larger sizes have come, they share rows that end at these.
const ROWS_OF_THE_LARGE: [u16; 7] = [8, 10, 12, 16, 20, 30, 50];
const MOST_LARGE_SIZES_APART: usize = 3;

/// The sizes of one fitted row, and the row of the floor file that speaks for them.
pub(super) struct Sizes<'a> {
    pub(super) range: RangeInclusive<u16>,
    /// Their own row, or else that of the nearest size.
    pub(super) given: PartyRow<'a>,
    pub(super) is_listed: bool,
    pub(super) has_come: bool,
    can_sit: bool,
}

impl Sizes<'_> {
    /// A row spreads its share evenly.
    fn mean(&self) -> f64 {
        f64::midpoint((*self.range.start()).into(), (*self.range.end()).into())
    }

    /// Sizes that never came share a row, so that a booking for one can still be replayed.
    fn takes_in(&self, next: &Self, are_large_grouped: bool) -> bool {
        let row_of = |size: u16| ROWS_OF_THE_LARGE.partition_point(|&end| end < size);
        let is_alike = self.given.sizes == next.given.sizes && self.is_listed == next.is_listed;
        let row = row_of(*next.range.start());
        if are_large_grouped && row > 0 {
            is_alike && self.can_sit == next.can_sit && row_of(*self.range.start()) == row
        } else {
            is_alike && !self.has_come && !next.has_come
        }
    }
}

/// From the smallest. Every size up to the largest that came, or that the floor file has, is in one.
pub(crate) struct SizeRows<'a>(pub(super) Vec<Sizes<'a>>);

impl<'a> SizeRows<'a> {
    pub(super) fn of(floor: &'a Service, parties: &[Timed<'_>]) -> Self {
        let written = floor.party_rows();
        let listed = written.iter().map(|row| *row.sizes.end());
        let seen = || parties.iter().map(|party| party.visit.size);
        let largest = seen().chain(listed).max().unwrap_or(0);
        let mut has_come = vec![false; usize::from(largest) + 1];
        for size in seen() {
            has_come[usize::from(size)] = true;
        }
        let large = has_come.iter().skip(usize::from(ROWS_OF_THE_LARGE[0]) + 1);
        let are_large_grouped =
            large.filter(|&&has_come| has_come).count() > MOST_LARGE_SIZES_APART;

        let mut classes = Classes::default();
        let mut rows: Vec<Sizes<'a>> = Vec::new();
        for size in 1..=largest {
            let distance = |row: &&PartyRow<'_>| {
                size.abs_diff(size.clamp(*row.sizes.start(), *row.sizes.end()))
            };
            let Some(given) = written.iter().min_by_key(distance) else {
                continue;
            };
            let next = Sizes {
                range: size..=size,
                given: given.clone(),
                is_listed: given.sizes.contains(&size),
                has_come: has_come[usize::from(size)],
                can_sit: can_seat(&mut classes, &floor.floor, size),
            };
            match rows.last_mut() {
                Some(row) if row.takes_in(&next, are_large_grouped) => {
                    row.range = *row.range.start()..=size;
                    row.has_come |= next.has_come;
                }
                _ => rows.push(next),
            }
        }
        Self(rows)
    }

    pub(in crate::history::fit) fn count(&self) -> usize {
        self.0.len()
    }

    pub(in crate::history::fit) fn index(&self, size: u16) -> usize {
        self.0.partition_point(|row| *row.range.end() < size)
    }

    pub(in crate::history::fit) fn mean_size(&self, shares: &[f64]) -> f64 {
        self.0
            .iter()
            .zip(shares)
            .map(|(row, share)| row.mean() * share)
            .sum()
    }

    fn counts(&self, parties: &[Timed<'_>]) -> Vec<f64> {
        let mut counts = vec![0.0; self.count()];
        for party in parties {
            counts[self.index(party.visit.size)] += 1.0;
        }
        counts
    }

    /// `shares`, leaning to larger parties or smaller ones until the mean size is `wanted`. One figure for each hour is
    /// all that thin data can tell.
    fn tilted(&self, shares: &[f64], wanted: f64) -> Vec<f64> {
        const HALVINGS: usize = 30;
        let by_power = |power: f64| {
            let rows = self.0.iter().zip(shares);
            let weights: Vec<f64> = rows
                .map(|(row, share)| share * row.mean().powf(power))
                .collect();
            scaled_to(1.0, &weights)
        };
        let mut powers = -3.0..3.0;
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(powers.start, powers.end);
            if self.mean_size(&by_power(middle)) < wanted {
                powers.start = middle;
            } else {
                powers.end = middle;
            }
        }
        by_power(powers.start)
    }
}

/// The sizes that a shift has seen.
pub(super) struct SeenMix {
    /// The share of each row in each band. There is one list for all bands if the mix does not clearly change.
    pub(super) shares: Vec<Vec<f64>>,
    /// The parties of each row that it rests on.
    pub(super) counts: Vec<f64>,
    /// Whether those are of all the shift's kin, since its own are no different.
    pub(super) is_borrowed: bool,
}

impl SeenMix {
    pub(super) fn of(sample: &Sample<'_>, rows: &SizeRows<'_>) -> Self {
        let bands = &sample.bands;
        let of_kin = rows.counts(&sample.kin);
        let kin_mean = rows.mean_size(&scaled_to(1.0, &of_kin));
        let factors = |parties: &[Timed<'_>], data: DataSize, expected: &dyn Fn(usize) -> f64| {
            let mut ratios = vec![Ratio::default(); bands.count()];
            for party in parties {
                let band = bands.index(party.time);
                ratios[band].push(rows.0[rows.index(party.visit.size)].mean(), expected(band));
            }
            Factors::of(&ratios, data)
        };
        let by_time = factors(&sample.kin, DataSize::Thin, &|_| kin_mean);
        let usual = |band: usize| kin_mean * by_time.shape_at(band);
        let own = factors(&sample.own, sample.data(), &usual);
        let own_counts = rows.counts(&sample.own);
        let blended = beside_kin(&own_counts, &of_kin);
        let differs = sample.has_other_kin()
            && (blended.is_some() || own.is_level_clear || own.shape.is_some());

        let shares = scaled_to(1.0, blended.as_ref().unwrap_or(&of_kin));
        let is_by_time = by_time.shape.is_some() || (differs && own.shape.is_some());
        let in_band = |band: usize| {
            if differs {
                rows.tilted(&shares, usual(band) * own.level * own.shape_at(band))
            } else if is_by_time {
                rows.tilted(&shares, usual(band))
            } else {
                shares.clone()
            }
        };
        let lists = if is_by_time { bands.count() } else { 1 };
        Self {
            shares: (0..lists).map(in_band).collect(),
            counts: if differs { own_counts } else { of_kin },
            is_borrowed: sample.has_other_kin() && !differs,
        }
    }
}
