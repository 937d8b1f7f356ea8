//! The ways to fill the room, as far as they can be listed.

use super::layout::MixFloors;
use super::search::Search;
use super::space::{Counts, SizeOnOffer, Space};
use crate::engine::Stop;
use crate::error::{Diagnostic, Error, Remedy, Result, Setting};

const MOST_LISTED: usize = 200_000;
/// Dead ends list nothing, so the walk needs a limit of its own.
const MOST_STEPS: u64 = 20_000_000;

pub(super) struct Mixes {
    pub(super) space: Space,
    /// There is at least one.
    pub(super) listed: Vec<Counts>,
    /// Whether those are all that there are.
    pub(super) is_complete: bool,
}

impl Mixes {
    pub(super) fn list(layout: &MixFloors<'_>, search: &Search, stop: Stop<'_>) -> Result<Self> {
        let space = Space::new(layout, search)?;
        let mut filler = Filler {
            space: &space,
            counts: vec![0; space.sizes.len()],
            mixes: Vec::new(),
            steps: 0,
            stop,
        };
        let changes = space.most_changes.unwrap_or(u64::MAX);
        filler.fill(space.offers.len() - 1, space.room, changes)?;
        let is_complete = !filler.is_exhausted();
        let mut listed = filler.mixes;
        if !is_complete {
            listed.truncate(1);
            listed.extend(Some(space.today.clone()).filter(|today| space.has(today)));
            listed.extend(space.in_proportion(layout.today));
        }
        let listed = workable(layout, &space.sizes, listed, stop)?;
        if listed.is_empty() {
            return Err(why_none(&space, search));
        }
        Ok(Self {
            space,
            listed,
            is_complete,
        })
    }
}

fn workable(
    layout: &MixFloors<'_>,
    sizes: &[u16],
    mixes: Vec<Counts>,
    stop: Stop<'_>,
) -> Result<Vec<Counts>> {
    let is_workable = layout.test_of_mixes(sizes);
    let mut workable = Vec::new();
    for mix in mixes {
        stop.check()?;
        if is_workable(&mix) {
            workable.push(mix);
        }
    }
    Ok(workable)
}

fn why_none(space: &Space, search: &Search) -> Error {
    if search.max_changes.is_some() {
        let fault =
            Diagnostic::new("no mix fills that room with so few of today's tables taken out");
        return fault
            .remedy(Remedy::new("allow more", Setting::MaxChanges))
            .into();
    }
    if search.area.is_some() {
        return Error::new("no table fits in that area");
    }
    let sizes: Vec<String> = space.sizes.iter().map(u16::to_string).collect();
    let fault = Diagnostic::new(format!(
        "no mix of tables of {} has exactly {} seats",
        sizes.join(", "),
        space.room
    ));
    fault
        .remedy(Remedy::new(
            "give a number that they can make",
            Setting::Seats,
        ))
        .into()
}

struct Filler<'a> {
    space: &'a Space,
    counts: Counts,
    mixes: Vec<Counts>,
    steps: u64,
    stop: Stop<'a>,
}

impl Filler<'_> {
    fn is_exhausted(&self) -> bool {
        self.mixes.len() > MOST_LISTED || self.steps > MOST_STEPS
    }

    /// Fills `room` with the offers up to `level`, taking out at most so many more of today's tables.
    fn fill(&mut self, level: usize, room: u64, changes: u64) -> Result<()> {
        self.stop.check()?;
        self.steps += 1;
        let space = self.space;
        if self.is_exhausted()
            || !space.can_fill(level, room)
            || room < self.least_needed(level, changes)
        {
            return Ok(());
        }
        let SizeOnOffer {
            cost,
            position,
            most,
        } = space.offers[level];
        let most = (room / cost).min(most.into());
        if level == 0 {
            self.counts[position] = most as u16;
            if space.has(&self.counts) {
                self.mixes.push(self.counts.clone());
            }
            return Ok(());
        }
        let today = u64::from(space.today[position]);
        for count in today.saturating_sub(changes)..=most {
            self.counts[position] = count as u16;
            self.fill(
                level - 1,
                room - count * cost,
                changes - today.saturating_sub(count),
            )?;
        }
        Ok(())
    }

    /// The room that today's tables up to `level` take, if as many of the largest go as may.
    fn least_needed(&self, level: usize, changes: u64) -> u64 {
        let offers = &self.space.offers[..=level];
        let taken = |offer: &SizeOnOffer| offer.cost * u64::from(self.space.today[offer.position]);
        let all: u64 = offers.iter().map(taken).sum();
        all.saturating_sub(changes.saturating_mul(offers[level].cost))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::engine::cancelled;
    use crate::scenario::Scenario;

    #[test]
    fn a_raised_flag_ends_the_listing() {
        let scenario = Scenario::classic();
        let search = Search::default();
        let layout = MixFloors::new(&scenario, &search).unwrap();
        let flag = AtomicBool::new(true);
        let listing = Mixes::list(&layout, &search, Stop::on([&flag; 2]));
        assert_eq!(listing.err(), Some(cancelled()));
    }
}
