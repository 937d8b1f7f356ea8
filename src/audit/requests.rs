//! Audits of how the book answered each request before the service.

use std::collections::BTreeMap;

use super::Problem;
use super::ledger::Ledger;
use super::setups::{Setups, Tables, name};
use crate::engine::{Event, EventKind, Record};
use crate::guests::{Guest, Source};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

#[derive(PartialEq)]
struct Promise {
    slot: Millis,
    tables: Tables,
}

/// Checks that each request got the nearest slot and the best tables left by those before it, or else was declined.
pub(super) fn audit_requests(
    scenario: &Scenario,
    guests: &[Guest],
    records: &[Record],
    events: &[Event],
) -> Vec<Problem> {
    let mut given_tables = BTreeMap::new();
    for event in events
        .iter()
        .filter(|event| event.kind == EventKind::Booked)
    {
        given_tables.insert(event.guest, scenario.floor.members(event.setup).to_vec());
    }
    let mut requests: Vec<&Record> = records
        .iter()
        .filter(|record| guests[record.guest as usize].source == Source::Request)
        .collect();
    requests.sort_by_key(|record| (guests[record.guest as usize].order, record.guest));

    let mut book = SlowBook {
        scenario,
        setups: Setups::new(&scenario.floor),
        ledger: Ledger::new(scenario),
        covers: BTreeMap::new(),
    };
    let mut problems = Vec::new();
    for record in requests {
        let guest = &guests[record.guest as usize];
        let slot = record.booked_for.unwrap_or_default();
        let given = given_tables
            .remove(&record.guest)
            .map(|tables| Promise { slot, tables });
        let right = book.answer(guest);
        if given != right {
            let message = format!(
                "its request was {}, and should have been {}",
                book.describe(&given),
                book.describe(&right)
            );
            problems.push(Problem::of_guest(record.guest, "wrong-booking", message));
        }
        if let Some(Promise { slot, tables }) = given {
            let end = slot + scenario.planned_use(guest.party.size);
            book.ledger
                .enter(&tables, Span::new(slot, end), record.guest as usize);
            *book.covers.entry(slot).or_default() += u32::from(guest.party.size);
        }
    }
    problems
}

struct SlowBook<'a> {
    scenario: &'a Scenario,
    setups: Setups<'a>,
    ledger: Ledger<'a>,
    covers: BTreeMap<Millis, u32>,
}

impl SlowBook<'_> {
    fn answer(&mut self, guest: &Guest) -> Option<Promise> {
        let pacing = self.scenario.rules.booking.pacing.as_ref();
        for slot in self.slots_near(guest.time) {
            let covers = self.covers.get(&slot).unwrap_or(&0) + u32::from(guest.party.size);
            if pacing.is_some_and(|pacing| f64::from(covers) > pacing.at(slot)) {
                continue;
            }
            let needed = Span::needed(slot, self.scenario.planned_use(guest.party.size));
            let mut setups = self.setups.of(guest.party, true).iter();
            if let Some(tables) =
                setups.find(|tables| self.ledger.obstacle(tables, needed).is_none())
            {
                return Some(Promise {
                    slot,
                    tables: tables.clone(),
                });
            }
        }
        None
    }

    /// From the nearest, and the earlier on a tie.
    fn slots_near(&self, time: Millis) -> Vec<Millis> {
        let rules = &self.scenario.rules.booking;
        let service = self.scenario.service;
        let wanted = time.round_down(rules.slot);
        let earliest = (wanted - rules.flexibility).max(Millis::ZERO);
        let last_of_the_night = service
            .hours
            .last_arrival
            .min(service.last_seating.unwrap_or(Millis::NEVER));
        let latest = (wanted + rules.flexibility).min(last_of_the_night);
        let mut slots = Vec::new();
        let mut slot = earliest.round_up(rules.slot);
        while slot <= latest {
            slots.push(slot);
            slot = slot + rules.slot;
        }
        slots.sort_by_key(|slot| (*slot - wanted).0.abs());
        slots
    }

    fn describe(&self, answer: &Option<Promise>) -> String {
        let Some(Promise { slot, tables }) = answer else {
            return "declined".to_owned();
        };
        format!(
            "given {} at {}",
            name(&self.scenario.floor, tables),
            self.scenario.service.hours.clock(*slot)
        )
    }
}
