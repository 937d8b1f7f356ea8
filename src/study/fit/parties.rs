//! The `[[parties]]` rows: share, stay and spend by size.

use super::moments::Moments;
use super::{measured_stay, rounded};
use crate::history::{Status, Visit};
use crate::scenario::{Node, Profile, Scenario, typical_stay};

/// A size with fewer observations than this borrows from its neighbours.
const FEWEST: usize = 20;
/// The sd of a stay as a share of its mean, where too few stays were seen to tell.
const ASSUMED_SPREAD: f64 = 0.35;

pub(super) fn rows(floor: &Scenario, demand: &[Visit]) -> Node {
    let largest = demand
        .iter()
        .map(|visit| usize::from(visit.size))
        .fold(floor.demand.profiles.len() - 1, usize::max);
    let mut counts = vec![0_usize; largest + 1];
    let [mut stays, mut spends] = std::array::from_fn(|_| vec![Moments::default(); largest + 1]);
    for visit in demand {
        let size = usize::from(visit.size);
        counts[size] += 1;
        measured_stay(visit)
            .into_iter()
            .for_each(|stay| stays[size].push(stay));
        visit
            .spend
            .filter(|spend| *spend >= 0.0 && visit.status == Status::Live)
            .into_iter()
            .for_each(|spend| spends[size].push(spend / size as f64));
    }
    // Sizes that never came share a row, so that a booking for one can still be replayed.
    let sizes: Vec<usize> = (1..=largest).collect();
    Node::list(
        sizes
            .chunk_by(|&a, &b| counts[a] + counts[b] == 0)
            .map(|sizes| {
                let (size, today) = (sizes[0], floor.profile(sizes[0] as u16));
                let label = if let [_, .., last] = sizes {
                    Node::text(format!("{size}-{last}"))
                } else {
                    Node::number(size as u32)
                };
                let share = rounded(100.0 * counts[size] as f64 / demand.len() as f64, 3).noted(
                    format!("measured: {} of {} parties", counts[size], demand.len()),
                );
                let mut row = Node::table([
                    ("size", label),
                    ("share", share),
                    ("stay", stay(&stays, size, today)),
                    ("spend", spend(&spends, size, today)),
                ]);
                if let Some(profile) =
                    today.filter(|profile| profile.planned_stay != profile.mean_stay())
                {
                    row.set(
                        "planned_stay",
                        rounded(profile.planned_stay.as_minutes(), 1)
                            .noted("assumed: as in the floor file"),
                    );
                }
                row
            }),
    )
}

/// The observations of `size`, with those of ever further neighbours until there are enough, and a note saying which.
fn borrow(by_size: &[Moments], size: usize, what: &str) -> Option<(Moments, String)> {
    let (mut pooled, mut least, mut most) = (Moments::default(), usize::MAX, 0);
    for distance in 0..by_size.len() {
        if pooled.count >= FEWEST {
            break;
        }
        for neighbour in size
            .checked_sub(distance)
            .into_iter()
            .chain((distance > 0).then_some(size + distance))
        {
            if let Some(&seen) = by_size.get(neighbour).filter(|seen| seen.count > 0) {
                pooled.pool(seen);
                (least, most) = (least.min(neighbour), most.max(neighbour));
            }
        }
    }
    let note = match pooled.count {
        0 => return None,
        count if count == by_size[size].count => format!("measured: {count} {what}"),
        count => {
            format!(
                "assumed: {} measured, so borrowed from sizes {least}-{most} ({count} {what})",
                by_size[size].count
            )
        }
    };
    Some((pooled, note))
}

fn stay(stays: &[Moments], size: usize, today: Option<&Profile>) -> Node {
    let (mean, sd, note) = match (borrow(stays, size, "stays"), today) {
        (Some((seen, note)), _) => (
            seen.mean().unwrap_or_default(),
            seen.sd().filter(|_| seen.count >= 5),
            note,
        ),
        (None, Some(profile)) => (
            profile.mean_stay().as_minutes(),
            None,
            "assumed: the floor file's mean".to_owned(),
        ),
        (None, None) => (
            typical_stay(size as u16),
            None,
            "assumed: a typical stay".to_owned(),
        ),
    };
    let note = if sd.is_some() {
        note
    } else {
        note + "; the sd is assumed"
    };
    Node::table([
        ("mean", rounded(mean, 1)),
        ("sd", rounded(sd.unwrap_or(ASSUMED_SPREAD * mean), 1)),
    ])
    .noted(note)
}

fn spend(spends: &[Moments], size: usize, today: Option<&Profile>) -> Node {
    match borrow(spends, size, "bills") {
        Some((seen, note)) => rounded(seen.mean().unwrap_or_default(), 2).noted(note),
        None => {
            let spend = today.map_or(0.0, |profile| {
                profile.spend as f64 / Profile::SPEND_UNITS / size as f64
            });
            rounded(spend, 2).noted("assumed: the file has no spend")
        }
    }
}
