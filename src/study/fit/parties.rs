//! The `[[parties]]` rows: share, stay and spend by size.

use super::moments::Moments;
use super::values::{AS_IN_FLOOR, rounded};
use super::visits::measured_stay;
use crate::history::{Status, Visit};
use crate::scenario::{Node, PartyRow, Scenario};

/// A size with fewer observations than this borrows from its neighbours.
const FEWEST: usize = 20;
/// Fewer stays than this say nothing of their spread.
const FEWEST_FOR_SPREAD: usize = 5;
/// The sd of a stay as a share of its mean, where too few stays were seen to tell.
const ASSUMED_SPREAD: f64 = 0.35;

/// What was seen of each size of party, with the size as the position.
struct BySize {
    parties: Vec<usize>,
    stays: Vec<Moments>,
    /// For each guest.
    spends: Vec<Moments>,
}

impl BySize {
    fn observe(demand: &[Visit], largest: usize) -> Self {
        let mut seen = Self {
            parties: vec![0; largest + 1],
            stays: vec![Moments::default(); largest + 1],
            spends: vec![Moments::default(); largest + 1],
        };
        for visit in demand {
            let size = usize::from(visit.size);
            seen.parties[size] += 1;
            if let Some(stay) = measured_stay(visit) {
                seen.stays[size].push(stay);
            }
            if let Some(spend) = visit.spend
                && spend >= 0.0
                && visit.status == Status::Live
            {
                seen.spends[size].push(spend / size as f64);
            }
        }
        seen
    }
}

/// One size of party, and the row of the floor file that speaks for it.
struct Size<'a> {
    guests: usize,
    /// Its own row, or else that of the nearest size.
    row: &'a PartyRow<'a>,
    is_listed: bool,
    has_come: bool,
}

impl<'a> Size<'a> {
    fn new(guests: u16, rows: &'a [PartyRow<'a>], seen: &BySize) -> Option<Self> {
        let distance = |row: &&PartyRow<'_>| {
            guests.abs_diff(guests.clamp(*row.sizes.start(), *row.sizes.end()))
        };
        let row = rows.iter().min_by_key(distance)?;
        Some(Self {
            guests: guests.into(),
            row,
            is_listed: row.sizes.contains(&guests),
            has_come: seen.parties[usize::from(guests)] > 0,
        })
    }

    /// Sizes that never came share a row, so that a booking for one can still be replayed.
    fn shares_row_with(&self, next: &Self) -> bool {
        let is_alike = self.row.sizes == next.row.sizes && self.is_listed == next.is_listed;
        is_alike && !self.has_come && !next.has_come
    }

    /// The history says nothing of a size that never came, so what the floor file says of it stands.
    fn measured(&self, key: &str, by_size: &[Moments], what: &str) -> Option<Pool> {
        if self.is_listed && !self.has_come && self.row.node.get(key).is_some() {
            return None;
        }
        pool(by_size, self.guests, what)
    }

    /// Copies the floor file's value to `fitted`, if it has one.
    fn keep(&self, key: &str, fitted: &mut Node) {
        let note = if self.is_listed {
            AS_IN_FLOOR
        } else {
            "assumed: as the nearest size in the floor file"
        };
        if let Some(value) = self.row.node.get(key) {
            fitted.set(key, value.clone().noted(note));
        }
    }
}

pub(super) fn rows(floor: &Scenario, demand: &[Visit]) -> Node {
    let written = floor.party_rows();
    let listed = written.iter().map(|row| *row.sizes.end());
    let largest = demand
        .iter()
        .map(|visit| visit.size)
        .chain(listed)
        .max()
        .unwrap_or(0);
    let seen = BySize::observe(demand, largest.into());
    let sizes: Vec<Size<'_>> = (1..=largest)
        .filter_map(|guests| Size::new(guests, &written, &seen))
        .collect();
    let rows = sizes.chunk_by(Size::shares_row_with);
    Node::list(rows.map(|sizes| row(sizes, &seen, demand.len())))
}

fn row(sizes: &[Size<'_>], seen: &BySize, all: usize) -> Node {
    let size = &sizes[0];
    let label = match sizes {
        [first, .., last] => Node::text(format!("{}-{}", first.guests, last.guests)),
        _ => Node::number(size.guests as u32),
    };
    let count = seen.parties[size.guests];
    let share = rounded(100.0 * count as f64 / all as f64, 3);
    let share = share.noted(format!("measured: {count} of {all} parties"));
    let mut row = Node::table([("size", label), ("share", share)]);
    if let Some(stays) = size.measured("stay", &seen.stays, "stays") {
        row.set("stay", stay(stays));
    } else {
        size.keep("stay", &mut row);
        size.keep("stay_per_guest", &mut row);
    }
    if let Some(bills) = size.measured("spend", &seen.spends, "bills") {
        let spend = rounded(bills.seen.mean().unwrap_or_default(), 2);
        row.set("spend", spend.noted(bills.note));
    } else {
        size.keep("spend", &mut row);
    }
    size.keep("planned_stay", &mut row);
    row
}

/// Observations, with a note that says of which sizes they are.
struct Pool {
    seen: Moments,
    note: String,
}

/// The observations of `size`, with those of ever further neighbours until there are enough.
fn pool(by_size: &[Moments], size: usize, what: &str) -> Option<Pool> {
    let own = by_size[size].count;
    let mut seen = Moments::default();
    let mut sizes_used = Vec::new();
    for distance in 0..by_size.len() {
        if seen.count >= FEWEST {
            break;
        }
        let smaller = size.checked_sub(distance);
        let larger = (distance > 0).then_some(size + distance);
        for neighbour in [smaller, larger].into_iter().flatten() {
            if let Some(&more) = by_size.get(neighbour)
                && more.count > 0
            {
                seen.pool(more);
                sizes_used.push(neighbour);
            }
        }
    }
    let least = sizes_used.iter().min()?;
    let most = sizes_used.iter().max()?;
    let count = seen.count;
    let note = if count == own {
        format!("measured: {count} {what}")
    } else {
        format!("assumed: {own} measured, so borrowed from sizes {least}-{most} ({count} {what})")
    };
    Some(Pool { seen, note })
}

fn stay(Pool { seen, note }: Pool) -> Node {
    let mean = seen.mean().unwrap_or_default();
    match seen.sd() {
        Some(sd) if seen.count >= FEWEST_FOR_SPREAD => mean_and_sd(mean, sd).noted(note),
        _ => with_assumed_spread(mean, &note),
    }
}

fn with_assumed_spread(mean: f64, note: &str) -> Node {
    mean_and_sd(mean, ASSUMED_SPREAD * mean).noted(format!("{note}; the sd is assumed"))
}

fn mean_and_sd(mean: f64, sd: f64) -> Node {
    Node::table([("mean", rounded(mean, 1)), ("sd", rounded(sd, 1))])
}
