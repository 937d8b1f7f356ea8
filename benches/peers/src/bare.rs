//! Loops that each know one workload and keep no statistics: what a general engine is up against.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::{LAST_ARRIVAL, MEAN_GAP, MEAN_STAY, TABLES, Totals, exponential};

/// Positive floats order as their bits do.
type Time = Reverse<u64>;

pub fn mmc20(mut rng: ChaCha8Rng, totals: &mut Totals) {
    let (mut departures, mut waiting) = (BinaryHeap::<Time>::new(), VecDeque::new());
    let mut arrival = exponential(&mut rng, MEAN_GAP);
    while arrival < LAST_ARRIVAL || !waiting.is_empty() {
        let now = match departures.peek().map(|time| f64::from_bits(time.0)) {
            Some(departure) if departure <= arrival || arrival >= LAST_ARRIVAL => {
                departures.pop().map_or(0.0, |_| departure)
            }
            _ => {
                waiting.push_back(arrival);
                let next = arrival + exponential(&mut rng, MEAN_GAP);
                std::mem::replace(&mut arrival, next)
            }
        };
        if departures.len() < TABLES
            && let Some(arrived) = waiting.pop_front()
        {
            totals.parties += 1;
            totals.wait += now - arrived;
            departures.push(Reverse((now + exponential(&mut rng, MEAN_STAY)).to_bits()));
        }
    }
}

/// With like tables and one queue, each party simply takes the table that is free first.
pub fn mmc20_without_calendar(mut rng: ChaCha8Rng, totals: &mut Totals) {
    let mut free_at: BinaryHeap<Time> = vec![Reverse(0); TABLES].into();
    let mut arrival = exponential(&mut rng, MEAN_GAP);
    while arrival < LAST_ARRIVAL {
        let mut first = free_at.peek_mut().unwrap();
        let seated = arrival.max(f64::from_bits(first.0));
        *first = Reverse((seated + exponential(&mut rng, MEAN_STAY)).to_bits());
        totals.parties += 1;
        totals.wait += seated - arrival;
        arrival += exponential(&mut rng, MEAN_GAP);
    }
}

struct Party {
    arrival: f64,
    size: usize,
    stay: f64,
    leaves_at: f64,
}

/// The parties of `room40.toml`.
fn room40_parties(mut rng: ChaCha8Rng) -> impl Iterator<Item = Party> {
    const PERCENT_UP_TO: [u32; 10] = [6, 48, 62, 82, 88, 94, 96, 98, 99, 100];
    const STAYS: [(f64, f64); 10] = [
        (52., 16.),
        (58., 18.),
        (63., 19.),
        (68., 21.),
        (73., 22.),
        (78., 24.),
        (84., 26.),
        (89., 27.),
        (94., 29.),
        (99., 30.),
    ];
    let stays =
        STAYS.map(|(mean, sd)| rand_distr::LogNormal::from_mean_cv(mean, sd / mean).unwrap());
    let mut arrival = 0.0;
    std::iter::from_fn(move || {
        arrival += exponential(&mut rng, 60.0 / 37.5);
        let percent = rng.random_range(0..100);
        let size = PERCENT_UP_TO
            .iter()
            .filter(|up_to| **up_to <= percent)
            .count()
            + 1;
        (arrival < 480.0).then(|| Party {
            arrival,
            size,
            stay: rng.sample(stays[size - 1]),
            leaves_at: arrival + exponential(&mut rng, 25.0),
        })
    })
}

pub fn room40_draws(rng: ChaCha8Rng, totals: &mut Totals) {
    room40_parties(rng)
        .for_each(|party| totals.parties += std::hint::black_box(party).size.min(1) as u64);
}

/// Best fit, written out: for each size, the rows to try and how many tables of each.
fn room40_tables(free: u64, size: usize) -> Option<u64> {
    const ROW: u64 = (1 << 10) - 1;
    let [twos, more_twos, fours, fixed_fours, sixes] =
        [ROW, ROW << 10, ROW << 20, 0x3f << 30, 0xf << 36];
    let choices: &[(u64, u32)] = match size {
        1..=2 => &[
            (twos | more_twos, 1),
            (fixed_fours, 1),
            (fours, 1),
            (sixes, 1),
        ],
        3..=4 => &[
            (fixed_fours, 1),
            (fours, 1),
            (sixes, 1),
            (twos, 2),
            (more_twos, 2),
        ],
        5..=6 => &[(sixes, 1), (fours, 2), (twos, 3), (more_twos, 3)],
        7..=8 => &[(fours, 2), (twos, 4), (more_twos, 4)],
        _ => &[(fours, 3), (twos, 5), (more_twos, 5)],
    };
    choices.iter().find_map(|&(row, count)| {
        let starts = (1..count).fold(free & row, |starts, shift| starts & (free & row) >> shift);
        (starts != 0).then(|| ((1 << count) - 1) << starts.trailing_zeros())
    })
}

pub fn room40(rng: ChaCha8Rng, totals: &mut Totals) {
    let (mut parties, mut waiting) = (room40_parties(rng).peekable(), Vec::<Party>::new());
    let (mut departures, mut free) = (BinaryHeap::<(Time, u64)>::new(), (1 << 40) - 1);
    while parties.peek().is_some() || !waiting.is_empty() {
        let arrival = parties.peek().map_or(f64::MAX, |party| party.arrival);
        let now = departures
            .peek()
            .map_or(arrival, |(time, _)| arrival.min(f64::from_bits(time.0)));
        if now < arrival {
            free |= departures.pop().unwrap().1;
        }
        let mut still_waits = |party: &Party| {
            if party.leaves_at < now {
                totals.lost += 1;
                return false;
            }
            let Some(tables) = (free != 0)
                .then(|| room40_tables(free, party.size))
                .flatten()
            else {
                return true;
            };
            free &= !tables;
            totals.wait += now - party.arrival;
            departures.push((Reverse((now + party.stay).to_bits()), tables));
            false
        };
        if now < arrival {
            waiting.retain(still_waits);
        } else {
            waiting.extend(parties.next().filter(|party| still_waits(party)));
            totals.parties += 1;
        }
    }
}
