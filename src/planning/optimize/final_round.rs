//! The finalists and today's floor, measured and ranked on fresh runs.

use super::layout::MixFloors;
use super::search::Search;
use super::space::Space;
use super::{Candidate, FINALISTS};
use crate::error::Result;
use crate::measure::Metrics;
use crate::planning::race::Goal;
use crate::results::shifts::ShiftSlices;
use crate::run::{Job, Options};

/// The position of today's floor in the final's job.
const TODAY: usize = 0;

/// How today's floor stands to the mixes of a search.
#[derive(Clone, Copy)]
pub(super) enum TodaysFloor {
    /// It is one of them, so none that does worse may win, whatever its luck in the race.
    AMix,
    /// It fills the same room in another way, and wins if every finalist serves fewer than it should.
    TheSameRoom,
    /// It has another number of seats, so it is only there to compare with.
    AnotherRoom,
}

impl TodaysFloor {
    pub(super) fn among(layout: &MixFloors<'_>, space: &Space, search: &Search) -> Self {
        let has_other_sizes = layout
            .replaceable()
            .any(|table| !space.sizes.contains(&table.seats));
        let seats = layout.today.floor.seats();
        if !has_other_sizes && space.has(&space.today) {
            Self::AMix
        } else if search.area.is_none() && search.seats.is_none_or(|wanted| wanted == seats) {
            Self::TheSameRoom
        } else {
            Self::AnotherRoom
        }
    }
}

#[derive(Clone)]
pub(super) struct Ranking {
    pub(super) today: Candidate,
    /// Best first.
    pub(super) finalists: Vec<Candidate>,
}

/// The job has today's floor first, and then the finalists.
pub(super) fn run_final(
    job: &Job,
    goal: &Goal,
    space: &Space,
    today_is: TodaysFloor,
    options: &Options,
) -> Result<Ranking> {
    let tally = options.tally_here(job)?;
    let slices: Vec<_> = (0..job.plans.len())
        .map(|position| job.breakdown(&tally, position).overall())
        .collect();
    let metrics: Vec<Metrics> = slices.iter().map(|slice| slice.metrics()).collect();
    let constraints = goal.constraints_by(&metrics[TODAY]);

    let standing = |position: usize| goal.standing(&metrics[position], &constraints);
    let mut order: Vec<usize> = (TODAY + 1..slices.len()).collect();
    order.sort_by(|&a, &b| standing(a).compare(standing(b)));
    let today_wins = match today_is {
        TodaysFloor::AMix => standing(TODAY).compare(standing(order[0])).is_lt(),
        TodaysFloor::TheSameRoom => standing(order[0]).breaks_a_guard(),
        TodaysFloor::AnotherRoom => false,
    };
    if today_wins {
        order.insert(0, TODAY);
        order.truncate(FINALISTS);
    }
    let winner = &slices[order[0]];

    let todays_shifts = ShiftSlices::of(job, &tally, TODAY);
    let candidate = |position: usize| {
        let scenario = job.plans[position].scenario.clone();
        let against_winner = slices[position].difference(winner);
        Candidate {
            mix: space.mix_of(&scenario),
            scenario,
            shifts: ShiftSlices::of(job, &tally, position).against(&todays_shifts),
            metrics: metrics[position].clone(),
            difference: slices[position].difference(&slices[TODAY]),
            meets_target: constraints
                .iter()
                .all(|target| target.is_met(&metrics[position])),
            ties_best: !against_winner[goal.by].is_clear(),
            growing_queue: job.breakdown(&tally, position).growing_queue(),
        }
    };
    Ok(Ranking {
        today: candidate(TODAY),
        finalists: order.into_iter().map(candidate).collect(),
    })
}
