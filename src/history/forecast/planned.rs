//! One coming service on the fitted model: its demand, the side rooms that it needs, when it is full, and its rota.

use serde::{Deserialize, Serialize};

use super::coming::{ComingService, in_order};
use super::nights::{self, mean_covers};
use super::rota::{self, Rota, SLOT, Staffed};
use super::told::Told;
use crate::error::Result;
use crate::run::Options;
use crate::scenario::{Scenario, Written, noted};
use crate::stand::Outcome;
use crate::stats::{Moments, grown_to};
use crate::time::Millis;

/// A figure rests on about so many simulated parties.
const PARTIES_A_TRIAL: f64 = 30_000.0;
/// A range that holds 8 times in 10 is so many standard deviations wide.
const WIDTH_OF_A_RANGE: f64 = 2.563;

/// What was found. It is small, since every worker reads it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Planned {
    /// As a multiple of the model's.
    demand: f64,
    night_cv: f64,
    /// The share of the covers that is left by closings which the history has no like of.
    pub(super) kept_share: f64,
    /// The ids of each side room.
    pub(super) rooms_to_open: Vec<Vec<String>>,
    /// The slots in which one party in four waits for a table or goes without.
    pub(super) full: Vec<usize>,
    /// `None` if a server's load is not known, or no number of them meets the target.
    pub(super) staffed: Option<Staffed>,
}

pub(super) struct Planner<'a> {
    /// Its shift of the fitted model, as a scenario of its own.
    pub(super) model: Scenario,
    pub(super) service: &'a ComingService,
    pub(super) told: &'a Told,
    pub(super) parties_each: Option<u32>,
}

impl Planner<'_> {
    pub(super) fn plan(&self, options: &Options) -> Result<Planned> {
        let runs = (PARTIES_A_TRIAL / self.model.expected_parties()).clamp(50.0, 500.0) as u64;
        let mut planned = self.calibrated(runs, options)?;
        let service = self.service;
        if !service.closed.is_empty() {
            planned.kept_share = self.kept_share(&planned, runs, options)?;
        }
        let scenario = self.with_enough_servers(&planned, &service.closed)?;
        planned.rooms_to_open = self.rooms_to_open(&scenario, runs, options)?;
        planned.full = full_slots(&scenario, runs, options)?;
        if let Some(parties_each) = self.parties_each {
            planned.staffed = rota::search(
                &scenario,
                parties_each,
                self.told.stint,
                &self.told.aim,
                runs,
                options,
            )?;
        }
        Ok(planned)
    }

    /// The history's functions were mostly on quieter nights. Where the tables that are left cannot seat its
    /// figure, the model's counts.
    fn kept_share(&self, planned: &Planned, runs: u64, options: &Options) -> Result<f64> {
        let service = self.service;
        let covers =
            |closed| mean_covers(&self.with_enough_servers(planned, closed)?, runs, options);
        let left = covers(&service.closed)?;
        let by_the_model =
            service.with_all_tables * left / covers(&[])?.max(1.0) / service.guess.likely.max(1.0);
        Ok((left / covers(&service.closed_as_before)?.max(1.0))
            .min(by_the_model)
            .min(1.0))
    }

    /// The service as it was planned.
    pub(super) fn scenario(&self, planned: &Planned) -> Result<Scenario> {
        let scenario = self.with_enough_servers(planned, &self.service.closed)?;
        match planned.staffed.as_ref().zip(self.parties_each) {
            Some((Staffed { rota, .. }, parties_each)) => {
                Rota::impose(rota, &scenario, parties_each)
            }
            None => scenario.edited(|editor| editor.remove("servers")),
        }
    }

    fn with_enough_servers(&self, planned: &Planned, closed: &[String]) -> Result<Scenario> {
        let service = self.model.first_service();
        let mut ids = closed_ids(&self.model);
        ids.retain(|id| !closed.contains(id));
        ids.extend_from_slice(closed);
        let demand = |_: &_, rate: f64| Some((rate * planned.demand * 100.0).round() / 100.0);
        let scenario = self
            .model
            .with_each("walk_ins.per_hour", None, demand)?
            .with_each("bookings.per_hour", None, demand)?;
        scenario.edited(|editor| {
            editor.set(
                "walk_ins.night_cv",
                noted(planned.night_cv, "from the range of the forecast"),
            );
            if !ids.is_empty() {
                editor.set("closed", Written::ids(&ids));
            }
            if self.told.names_functions() {
                editor.remove("sometimes_closed");
            }
            if service.servers.is_some() {
                let count = service.floor.tables.len().min(1000) as u32;
                editor.set("servers.count", count);
                editor.set("servers.parties_each", 1000);
            }
        })
    }

    /// The demand at which the model seats the forecast's covers with no function, and varies as widely as its range.
    fn calibrated(&self, runs: u64, options: &Options) -> Result<Planned> {
        const STEPS: usize = 4;
        /// A room that is nearly always full would otherwise get any demand.
        const MOST_BEYOND_THE_COVERS: f64 = 1.5;
        let service = self.service;
        let likely = service.with_all_tables.max(1.0);
        let mut planned = Planned {
            demand: 1.0,
            kept_share: 1.0,
            ..Planned::default()
        };
        let (mut covers, mut squares) = (Moments::default(), 0.0);
        nights::play(
            &self.with_enough_servers(&planned, &[])?,
            0..runs,
            options,
            |night| {
                covers.push(night.covers());
                squares += night
                    .seated()
                    .map(|record| f64::from(record.party.size).powi(2))
                    .sum::<f64>();
            },
        )?;
        // Parties that come at random give this much of the variance by themselves.
        let by_chance = likely * squares / covers.sum.max(1.0);
        let range = service.range_of_the_guess;
        let variance = ((range.high - range.low) / WIDTH_OF_A_RANGE).powi(2);
        let night_cv = ((variance - by_chance).max(0.0).sqrt() / likely).min(1.0);
        planned.night_cv = (night_cv * 1000.0).round() / 1000.0;

        planned.demand = likely / covers.mean().unwrap_or(1.0).max(1.0);
        let most = MOST_BEYOND_THE_COVERS * planned.demand;
        for _ in 0..STEPS {
            let scenario = self.with_enough_servers(&planned, &[])?;
            let short = likely / mean_covers(&scenario, runs, options)?.max(1.0);
            planned.demand = (planned.demand * short).min(most);
            if (short - 1.0).abs() < 0.01 {
                break;
            }
        }
        Ok(planned)
    }

    /// A side room is needed if shutting it would cost more than 2 covers in 100. The most often shut is tried first.
    fn rooms_to_open(
        &self,
        scenario: &Scenario,
        runs: u64,
        options: &Options,
    ) -> Result<Vec<Vec<String>>> {
        const KEPT_SHARE: f64 = 0.98;
        let mut rooms = self.model.floor.closures.clone();
        if rooms.is_empty() {
            return Ok(Vec::new());
        }
        rooms.sort_by(|one, other| other.share.total_cmp(&one.share));
        let mut open = scenario.edited(|editor| editor.remove("sometimes_closed"))?;
        let least = KEPT_SHARE * mean_covers(&open, runs, options)?;
        let mut needed = Vec::new();
        for room in rooms {
            let own = scenario.floor.pieces().filter(|piece| {
                room.tables.contains(&piece.tables.start) && !piece.first.is_closed
            });
            let ids = Vec::from_iter(own.map(|piece| piece.id.to_owned()));
            match open.with_closed(&ids) {
                Ok(without) if mean_covers(&without, runs, options)? >= least => open = without,
                // It is an error if no other table is open.
                _ => needed.push(in_order(&ids)),
            }
        }
        needed.sort();
        Ok(needed)
    }
}

fn full_slots(scenario: &Scenario, runs: u64, options: &Options) -> Result<Vec<usize>> {
    const FULL_SHARE: f64 = 0.25;
    let last = scenario.first_service().hours.last_arrival - Millis::TICK;
    let mut by_slot: Vec<Moments> = Vec::new();
    nights::play(scenario, 0..runs, options, |night| {
        for record in night
            .records
            .iter()
            .filter(|record| !matches!(record.outcome, Outcome::NoShow | Outcome::NoTable))
        {
            let has_no_table = record.outcome != Outcome::Seated || record.wait() > Millis::ZERO;
            grown_to(
                &mut by_slot,
                (record.waited.start.min(last).0 / SLOT.0) as usize,
            )
            .push(f64::from(has_no_table));
        }
    })?;
    Ok((0..by_slot.len())
        .filter(|&slot| by_slot[slot].mean() >= Some(FULL_SHARE))
        .collect())
}

pub(super) fn closed_ids(scenario: &Scenario) -> Vec<String> {
    let closed = scenario
        .first_service()
        .floor
        .pieces()
        .filter(|piece| piece.first.is_closed);
    closed.map(|piece| piece.id.to_owned()).collect()
}
