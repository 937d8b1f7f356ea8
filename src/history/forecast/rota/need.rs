//! How many servers the parties of each slot find busy, when there are always more.

use std::ops::Range;

use super::{Rota, SLOT};
use crate::engine::Record;
use crate::error::Result;
use crate::history::evidence::visits::at_once;
use crate::history::forecast::nights;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::stats::grown_to;
use crate::time::{Millis, Span};

/// By slot, and then by a number of servers from 0: the parties that would wait with so many, and sit with one more.
pub(super) struct Need(pub(super) Vec<Vec<f64>>);

impl Need {
    /// It has the slots of the arrivals, and at least those of the `shortest` stint.
    pub(super) fn of(
        unstaffed: &Scenario,
        parties_each: u32,
        shortest: usize,
        runs: Range<u64>,
        options: &Options,
    ) -> Result<Self> {
        let service = unstaffed.first_service();
        let gap = service
            .servers
            .as_ref()
            .map_or(Millis::ZERO, |servers| servers.gap);
        let slots = (service.hours.last_arrival.round_up(SLOT).0 / SLOT.0).max(1) as usize;
        let mut need = vec![vec![0.0]; slots.max(shortest)];
        nights::play(unstaffed, runs, options, |night| {
            let mut stays = Vec::from_iter(night.seated().map(Record::stay));
            stays.sort_unstable_by_key(|stay| stay.start);
            let parties = at_once(
                stays
                    .iter()
                    .map(|stay| Span::needed(stay.start, stay.end - stay.start)),
            );
            for (position, stay) in stays.iter().enumerate() {
                let just_seated = position
                    - stays[..position].partition_point(|other| other.start + gap <= stay.start);
                let busy = ((parties[position] - 1) / parties_each as usize).max(just_seated);
                let slot = ((stay.start.0 / SLOT.0) as usize).min(slots - 1);
                *grown_to(&mut need[slot], busy) += 1.0;
            }
        })?;
        Ok(Self(need))
    }

    /// The parties that would wait, if waiting changed nothing for the others.
    pub(super) fn left_waiting(&self, rota: &Rota) -> f64 {
        let of_slot =
            |(need, &count): (&Vec<f64>, &u16)| need.iter().skip(count.into()).sum::<f64>();
        self.0.iter().zip(&rota.0).map(of_slot).sum()
    }

    /// As many throughout as were ever busy, and one to spare.
    pub(super) fn ample(&self) -> Rota {
        let most = self.0.iter().map(Vec::len).max().unwrap_or(0);
        Rota(vec![(most + 1).min(1000) as u16; self.0.len()])
    }
}
