//! The `[[parties]]` rows: share, stay and spend by size.

use super::moments::Moments;
use super::values::{AS_IN_FLOOR, rounded};
use super::visits::measured_stay;
use crate::history::{Status, Visit};
use crate::scenario::{Node, Profile, Scenario, typical_stay};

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

pub(super) fn rows(floor: &Scenario, demand: &[Visit]) -> Node {
    let largest_seen = demand
        .iter()
        .map(|visit| usize::from(visit.size))
        .max()
        .unwrap_or(0);
    let largest = largest_seen.max(floor.demand.profiles.len() - 1);
    let seen = BySize::observe(demand, largest);
    let all = demand.len();
    let sizes: Vec<usize> = (1..=largest).collect();
    let mut rows = Vec::new();
    // Sizes that never came share a row, so that a booking for one can still be replayed.
    for sizes in sizes.chunk_by(|&a, &b| seen.parties[a] == 0 && seen.parties[b] == 0) {
        let size = sizes[0];
        let today = floor.profile(size as u16);
        let label = match sizes {
            [first, .., last] => Node::text(format!("{first}-{last}")),
            _ => Node::number(size as u32),
        };
        let count = seen.parties[size];
        let share = rounded(100.0 * count as f64 / all as f64, 3);
        let mut row = Node::table([
            ("size", label),
            (
                "share",
                share.noted(format!("measured: {count} of {all} parties")),
            ),
            ("stay", stay(&seen.stays, size, today)),
            ("spend", spend(&seen.spends, size, today)),
        ]);
        if let Some(profile) = today
            && profile.planned_stay != profile.mean_stay()
        {
            let planned = rounded(profile.planned_stay.as_minutes(), 1);
            row.set("planned_stay", planned.noted(AS_IN_FLOOR));
        }
        rows.push(row);
    }
    Node::list(rows)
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

fn stay(stays: &[Moments], size: usize, today: Option<&Profile>) -> Node {
    let Some(Pool { seen, note }) = pool(stays, size, "stays") else {
        return match today {
            Some(profile) => {
                let mean = profile.mean_stay().as_minutes();
                with_assumed_spread(mean, "assumed: the floor file's mean")
            }
            None => with_assumed_spread(typical_stay(size as u16), "assumed: a typical stay"),
        };
    };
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

fn spend(spends: &[Moments], size: usize, today: Option<&Profile>) -> Node {
    if let Some(Pool { seen, note }) = pool(spends, size, "bills") {
        return rounded(seen.mean().unwrap_or_default(), 2).noted(note);
    }
    let spend = match today {
        Some(profile) => profile.spend as f64 / Profile::SPEND_UNITS / size as f64,
        None => 0.0,
    };
    rounded(spend, 2).noted("assumed: the file has no spend")
}
