//! Audits of how the book answered each request before the service.

use std::collections::BTreeMap;

use super::Problem;
use super::ledger::Ledger;
use super::setups::{Setups, Tables, name};
use crate::engine::{Event, EventKind, Record};
use crate::guests::{Guest, Source};
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::time::{Millis, Span};

#[derive(PartialEq)]
struct Promise {
    slot: Millis,
    /// There are none for an overbooked party.
    tables: Tables,
}

/// Checks that each request got the nearest time and the best tables left by those before it, or else was overbooked
/// within the limit, or else was declined.
pub(super) fn audit_requests(
    service: &Service,
    guests: &[Guest],
    records: &[Record],
    events: &[Event],
) -> Vec<Problem> {
    let mut given_tables = BTreeMap::new();
    for event in events
        .iter()
        .filter(|event| event.kind == EventKind::Booked)
    {
        given_tables.insert(event.guest, service.floor.members(event.setup).to_vec());
    }
    let mut requests: Vec<&Record> = records
        .iter()
        .filter(|record| guests[record.guest as usize].source == Source::Request)
        .collect();
    requests.sort_by_key(|record| (guests[record.guest as usize].order, record.guest));

    let mut book = SlowBook {
        service,
        setups: Setups::new(&service.floor),
        ledger: Ledger::new(service),
        covers: BTreeMap::new(),
        overbooked: 0,
    };
    let mut problems = Vec::new();
    for record in requests {
        let guest = &guests[record.guest as usize];
        let slot = record.booked_for.unwrap_or_default();
        let tables = given_tables.remove(&record.guest);
        let is_accepted = tables.is_some() || record.outcome != Outcome::Declined;
        let given = is_accepted.then(|| Promise {
            slot,
            tables: tables.unwrap_or_default(),
        });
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
            let end = slot + service.planned_use(guest.party.size);
            book.ledger
                .enter(&tables, Span::new(slot, end), record.guest as usize);
            *book.covers.entry(slot).or_default() += u32::from(guest.party.size);
            if tables.is_empty() {
                book.overbooked += u32::from(guest.party.size);
            }
        }
    }
    problems
}

struct SlowBook<'a> {
    service: &'a Service,
    setups: Setups<'a>,
    ledger: Ledger<'a>,
    covers: BTreeMap<Millis, u32>,
    overbooked: u32,
}

impl SlowBook<'_> {
    fn answer(&mut self, guest: &Guest) -> Option<Promise> {
        let rules = &self.service.bookings;
        let party = guest.party;
        let mut times = if rules.times.is_empty() {
            self.slots_near(guest.time)
        } else {
            self.sittings_near(guest.time)
        };
        if let Some(pacing) = &rules.pacing {
            times.retain(|time| {
                let covers = self.covers.get(time).unwrap_or(&0) + u32::from(party.size);
                f64::from(covers) <= pacing.at(*time)
            });
        }
        for &slot in &times {
            let needed = Span::needed(slot, self.service.planned_use(party.size));
            let is_clear = |table| self.ledger.obstacle(&[table], needed).is_none();
            if let Some(tables) = self.setups.open(party, true, is_clear).next() {
                return Some(Promise {
                    slot,
                    tables: tables.clone(),
                });
            }
        }
        let is_within_limit = self.overbooked + u32::from(party.size) <= rules.overbook;
        let is_seatable = !self.setups.of(party, true).is_empty();
        let slot = *times.first()?;
        (is_within_limit && is_seatable).then(|| Promise {
            slot,
            tables: Tables::new(),
        })
    }

    /// From the nearest, and the earlier on a tie.
    fn sittings_near(&self, time: Millis) -> Vec<Millis> {
        let rules = &self.service.bookings;
        let wanted = time.round_down(rules.slot);
        let distance = |time: Millis| (time - wanted).max(wanted - time);
        let closes = self.service.closes();
        let mut sittings = rules.times.clone();
        sittings.retain(|&sitting| sitting <= closes);
        sittings.sort_by_key(|&sitting| distance(sitting));
        if let Some(flexibility) = rules.flexibility {
            sittings.retain(|sitting| distance(sitting.round_down(rules.slot)) <= flexibility);
        } else {
            sittings.truncate(1);
        }
        sittings
    }

    /// From the nearest, and the earlier on a tie.
    fn slots_near(&self, time: Millis) -> Vec<Millis> {
        let rules = &self.service.bookings;
        let wanted = time.round_down(rules.slot);
        let flexibility = rules.flexibility.unwrap_or_default();
        let earliest = (wanted - flexibility).max(Millis::ZERO);
        let last_of_the_night = self.service.hours.last_arrival.min(self.service.closes());
        let latest = (wanted + flexibility).min(last_of_the_night);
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
        let clock = self.service.hours.clock(*slot);
        if tables.is_empty() {
            return format!("overbooked at {clock}");
        }
        format!("given {} at {clock}", name(&self.service.floor, tables))
    }
}
