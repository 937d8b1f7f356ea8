//! The settings for a booking system: how long to allow each size of party, and how many covers to take at a time.

use std::collections::BTreeMap;

use serde::Serialize;

use super::meal::Meal;
use super::nights::{Nights, QUARTER};
use crate::floor::LARGEST_PARTY;
use crate::scenario::Scenario;
use crate::stats::{at_share, grown_to};
use crate::time::Millis;

/// A turn time is enough for this share of parties, and a limit on covers for this share of services.
const ENOUGH_FOR: f64 = 0.8;
const STEP: Millis = Millis::minutes(5);
/// The sizes of party that share a turn time.
const BANDS: [(u16, u16); 5] = [(1, 2), (3, 4), (5, 6), (7, 8), (9, LARGEST_PARTY)];
/// Fewer stays than this give no turn time.
const FEWEST_STAYS: usize = 30;
/// A limit lets a party book unless under this share of parties are as large.
const RARE: f64 = 0.02;
/// Shifts of a meal share the highest of their limits, if none is under this share of it.
const NEAR: f64 = 0.85;

#[derive(Clone, Debug, Serialize)]
pub(super) struct BookingSettings {
    pub(super) turn_times: Vec<TurnTime>,
    pub(super) pacing: Vec<Pacing>,
}

/// For some sizes of party at one meal, in minutes.
#[derive(Clone, Debug, Serialize)]
pub(super) struct TurnTime {
    pub(super) meal: Meal,
    pub(super) shifts: Vec<String>,
    pub(super) smallest: u16,
    /// `None` for all larger parties.
    pub(super) largest: Option<u16>,
    pub(super) stay: i64,
    /// With the reset.
    pub(super) block: i64,
}

/// In covers a quarter hour, for some shifts of a meal.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Pacing {
    pub(super) meal: Meal,
    pub(super) shifts: Vec<String>,
    /// The most to take. It is more than the steady rate where the room fills in a rush, or for one large party.
    pub(super) covers: u32,
    /// What a full room can take turn after turn.
    pub(super) steady: u32,
}

impl BookingSettings {
    pub(super) fn of(scenario: &Scenario, all: &[Nights<'_>]) -> Self {
        let mut settings = Self {
            turn_times: Vec::new(),
            pacing: Vec::new(),
        };
        for (meal, positions) in Meal::all_of(scenario) {
            let shifts = Vec::from_iter(positions.into_iter().map(|position| &all[position]));
            for band in BANDS {
                settings.turn_times.extend(turn_time(meal, &shifts, band));
            }
            let each = shifts.iter().filter_map(|nights| pacing(meal, nights));
            settings.pacing.extend(merged(each.collect()));
        }
        settings
    }
}

fn turn_time(
    meal: Meal,
    shifts: &[&Nights<'_>],
    (smallest, largest): (u16, u16),
) -> Option<TurnTime> {
    let mut weights: BTreeMap<Millis, f64> = BTreeMap::new();
    let mut stays = 0;
    for nights in shifts {
        for record in nights.parties() {
            if (smallest..=largest).contains(&record.party.size) {
                let stay = record.stay().length();
                *weights.entry(stay.round_up(STEP)).or_default() += nights.weight;
                stays += 1;
            }
        }
    }
    if stays < FEWEST_STAYS {
        return None;
    }
    let mut to_cover = ENOUGH_FOR * weights.values().sum::<f64>();
    let (stay, _) = weights.into_iter().find(|(_, weight)| {
        to_cover -= weight;
        to_cover <= 0.0
    })?;
    let resets = shifts.iter().map(|nights| nights.service.timing.reset);
    let block = (stay + resets.max()?).round_up(STEP);
    Some(TurnTime {
        meal,
        shifts: Vec::from_iter(shifts.iter().filter_map(|nights| nights.shift_name())),
        smallest,
        largest: (largest < LARGEST_PARTY).then_some(largest),
        stay: stay.0 / Millis::MINUTE.0,
        block: block.0 / Millis::MINUTE.0,
    })
}

/// `None` if nobody sits.
fn pacing(meal: Meal, nights: &Nights<'_>) -> Option<Pacing> {
    let mut sizes = Vec::from_iter(nights.parties().map(|record| record.party.size));
    let large_party = at_share(&mut sizes, 1.0 - RARE)?;
    let steady = steady_covers(nights)?.round() as u32;
    let most = steady.max(covers_in_the_rush(nights)?);
    Some(Pacing {
        meal,
        shifts: Vec::from_iter(nights.shift_name()),
        covers: most.max(large_party.into()).next_multiple_of(2),
        steady,
    })
}

/// What a night seats in its own busiest quarter of an hour, on all but the busiest nights.
fn covers_in_the_rush(nights: &Nights<'_>) -> Option<u32> {
    let mut rushes = Vec::new();
    for night in &nights.seated {
        let mut by_quarter: Vec<u32> = Vec::new();
        for record in night {
            *grown_to(&mut by_quarter, nights.quarter_of(record)) += u32::from(record.party.size);
        }
        rushes.push(by_quarter.into_iter().max().unwrap_or(0));
    }
    at_share(&mut rushes, ENOUGH_FOR)
}

/// The least of what the seats, the tables, the servers and the kitchen allow, for the parties that sit here.
/// `None` if they take no time.
fn steady_covers(nights: &Nights<'_>) -> Option<f64> {
    let service = nights.service;
    let floor = &service.floor;
    let in_quarters = |length: Millis| length.as_minutes() / QUARTER.as_minutes();
    let mut covers = 0.0;
    // How long all the parties take up each, in quarters of an hour.
    let mut seat_time = 0.0;
    let mut table_time = 0.0;
    let mut server_time = 0.0;
    for record in nights.parties() {
        let stay = record.stay().length();
        let block = in_quarters(stay + service.timing.reset);
        covers += f64::from(record.party.size);
        server_time += in_quarters(stay);
        for &table in floor.members(record.setup) {
            seat_time += block * f64::from(floor.table(table).seats);
            table_time += block;
        }
    }
    if seat_time == 0.0 {
        return None;
    }
    let open = || floor.tables.iter().filter(|table| !table.is_closed);
    let seats: f64 = open().map(|table| f64::from(table.seats)).sum();
    let mut steady = covers * (seats / seat_time).min(open().count() as f64 / table_time);
    if let Some(servers) = &service.servers {
        let on_duty = servers.count.stretches(service.hours.last_arrival);
        let most = on_duty.map(|(_, count)| count).fold(0.0, f64::max);
        steady = steady.min(covers * most * f64::from(servers.parties_each) / server_time);
    }
    if let Some(kitchen) = service.kitchen {
        steady = steady.min(kitchen.covers_per_hour / in_quarters(Millis::HOUR));
    }
    Some(steady)
}

/// Highest first, with those that are near each other as one.
fn merged(mut each: Vec<Pacing>) -> Vec<Pacing> {
    each.sort_by_key(|pacing| std::cmp::Reverse(pacing.covers));
    let is_near = |a: u32, b: u32| f64::from(a.min(b)) >= NEAR * f64::from(a.max(b));
    let mut merged: Vec<Pacing> = Vec::new();
    for pacing in each {
        let like = merged.iter_mut().find(|higher| {
            is_near(higher.covers, pacing.covers) && is_near(higher.steady, pacing.steady)
        });
        match like {
            Some(higher) => {
                higher.shifts.extend(pacing.shifts);
                higher.steady = higher.steady.min(pacing.steady);
            }
            None => merged.push(pacing),
        }
    }
    merged
}
