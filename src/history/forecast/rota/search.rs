//! How few hours will do, by simulating rotas on the same nights. The winner is then checked on fresh ones.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::need::Need;
use super::{Aim, Rota, program};
use crate::error::Result;
use crate::run::Options;
use crate::scenario::Scenario;

/// Of a rota's neighbours, so many of the likeliest are simulated.
const NEIGHBOURS_TRIED: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Staffed {
    pub(crate) rota: Rota,
    /// The share of parties that waited for a server, on nights that played no part in the choice.
    pub(crate) share: f64,
}

/// `None` if no number of servers meets the `aim`. The `shortest` stint is in slots.
pub(crate) fn search(
    unstaffed: &Scenario,
    parties_each: u32,
    shortest: usize,
    aim: &Aim,
    runs: u64,
    options: &Options,
) -> Result<Option<Staffed>> {
    // A rota that fails its check was chosen by luck, so the next search has the nights of the check too.
    for runs in [runs, 2 * runs, 4 * runs] {
        let mut search = Search::new(unstaffed, parties_each, shortest, aim, 0..runs, options)?;
        let Some(rota) = search.cheapest()? else {
            break;
        };
        let fresh = aim.showing(
            &rota.impose(unstaffed, parties_each)?,
            runs..2 * runs,
            options,
        )?;
        if fresh.is_met {
            return Ok(Some(Staffed {
                rota,
                share: fresh.share,
            }));
        }
    }
    Ok(None)
}

struct Search<'a> {
    unstaffed: &'a Scenario,
    parties_each: u32,
    shortest: usize,
    aim: &'a Aim,
    runs: Range<u64>,
    options: &'a Options,
    need: Need,
    /// The [excess](super::aim::Showing::excess) of each rota that was simulated.
    tried: BTreeMap<Rota, f64>,
}

impl<'a> Search<'a> {
    fn new(
        unstaffed: &'a Scenario,
        parties_each: u32,
        shortest: usize,
        aim: &'a Aim,
        runs: Range<u64>,
        options: &'a Options,
    ) -> Result<Self> {
        let need = Need::of(unstaffed, parties_each, shortest, runs.clone(), options)?;
        Ok(Self {
            unstaffed,
            parties_each,
            shortest,
            aim,
            runs,
            options,
            need,
            tried: BTreeMap::new(),
        })
    }

    fn excess(&mut self, rota: &Rota) -> Result<f64> {
        if let Some(&excess) = self.tried.get(rota) {
            return Ok(excess);
        }
        let staffed = rota.impose(self.unstaffed, self.parties_each)?;
        let excess = self
            .aim
            .showing(&staffed, self.runs.clone(), self.options)?
            .excess;
        self.tried.insert(rota.clone(), excess);
        Ok(excess)
    }

    fn cheapest(&mut self) -> Result<Option<Rota>> {
        let mut best = self.need.ample();
        let mut too_few = best.0.len() - 1;
        while best.slots() > too_few + 1 {
            let slots = too_few.midpoint(best.slots());
            match program::best_within(slots, &self.need, self.shortest) {
                Some(rota) if self.excess(&rota)? <= 0.0 => best = rota,
                _ => too_few = slots,
            }
        }
        if self.excess(&best)? > 0.0 {
            return Ok(None);
        }
        while let Some(shorter) = self.shorter_than(&best)? {
            best = shorter;
        }
        Ok(Some(best))
    }

    /// The program does not know that a wait delays others, or that servers finish their parties after going off duty.
    /// So from the nearest miss with a slot less, slots are moved for as long as that helps.
    fn shorter_than(&mut self, best: &Rota) -> Result<Option<Rota>> {
        let mut rotas = self.likeliest(best.trimmed());
        rotas.extend(program::best_within(
            best.slots() - 1,
            &self.need,
            self.shortest,
        ));
        let mut least = f64::INFINITY;
        loop {
            let mut nearer = None;
            for rota in rotas {
                let excess = self.excess(&rota)?;
                if excess <= 0.0 {
                    return Ok(Some(rota));
                }
                if excess < least {
                    (least, nearer) = (excess, Some(rota));
                }
            }
            let Some(nearer) = nearer else {
                return Ok(None);
            };
            let moved = nearer.trimmed().flat_map(Rota::lengthened);
            rotas = self.likeliest(moved.filter(|rota| !self.tried.contains_key(rota)));
        }
    }

    fn likeliest(&self, rotas: impl Iterator<Item = Rota>) -> Vec<Rota> {
        let allowed = rotas.filter(|rota| rota.is_allowed(self.shortest));
        let mut ranked = Vec::from_iter(allowed.map(|rota| (self.need.left_waiting(&rota), rota)));
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        ranked
            .into_iter()
            .take(NEIGHBOURS_TRIED)
            .map(|(_, rota)| rota)
            .collect()
    }
}

impl Rota {
    fn changed(&self, slot: usize, by: i16) -> Self {
        let mut counts = self.0.clone();
        counts[slot] = counts[slot].saturating_add_signed(by);
        Self(counts)
    }

    /// Each way to take a slot from it.
    fn trimmed(&self) -> impl Iterator<Item = Self> {
        (0..self.0.len()).map(|slot| self.changed(slot, -1))
    }

    fn lengthened(self) -> impl Iterator<Item = Self> {
        (0..self.0.len()).map(move |slot| self.changed(slot, 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every rota of up to `most` servers at once.
    fn every_rota(slots: usize, most: u16) -> Vec<Rota> {
        let mut rotas = vec![Vec::new()];
        for _ in 0..slots {
            rotas = rotas
                .iter()
                .flat_map(|start| (1..=most).map(move |count| [&start[..], &[count]].concat()))
                .collect();
        }
        rotas.into_iter().map(Rota).collect()
    }

    fn small_room(rates: &str, stay: u32) -> Scenario {
        let text = format!(
            "version = 1\nservice = {{ opens = \"18:00\", last_arrival = \"21:00\" }}\n\
             tables = [{{ ids = \"1-12\", seats = 4 }}]\nparties = [{{ size = 2, share = 1, stay = {{ mean = {stay}, sd = 12 }} }}]\n\
             walk_ins = {{ per_hour = {rates}, patience = 20 }}"
        );
        Scenario::from_toml("small", &text).unwrap()
    }

    #[test]
    #[ignore = "slow"]
    fn the_rota_has_the_hours_of_the_best_by_brute_force_and_holds_on_fresh_nights() {
        let (aim, options) = (Aim::read(&[]).unwrap(), Options::default());
        let shapes = [
            "5",
            r#"{ "18:00" = 2, "19:00" = 10, "20:00" = 2 }"#,
            r#"{ "18:00" = 9, "19:00" = 3 }"#,
            r#"{ "18:00" = 2, "20:00" = 9 }"#,
            r#"{ "18:00" = 8, "18:30" = 1, "20:00" = 8 }"#,
        ];
        for rates in shapes {
            for (stay, parties_each, shortest) in [(40, 3, 2), (60, 3, 3), (50, 2, 4), (45, 4, 1)] {
                let room = small_room(rates, stay);
                let mut search =
                    Search::new(&room, parties_each, shortest, &aim, 0..200, &options).unwrap();
                let found = search.cheapest().unwrap().unwrap();
                assert!(found.is_allowed(shortest));
                // One more server never makes more parties wait, but a shorter rota may be of any shape.
                for rota in every_rota(6, found.peak() + 1) {
                    let is_just_shorter =
                        (1..=2).contains(&found.slots().saturating_sub(rota.slots()));
                    if is_just_shorter && rota.is_allowed(shortest) {
                        assert!(
                            search.excess(&rota).unwrap() > 0.0,
                            "{rates}: {rota:?} beats {found:?}"
                        );
                    }
                }
                let staffed = found.impose(&room, parties_each).unwrap();
                let fresh = aim.showing(&staffed, 1000..4000, &options).unwrap();
                assert!(
                    fresh.share < 0.055,
                    "{rates}: {found:?} leaves {} waiting",
                    fresh.share
                );
            }
        }
    }
}
