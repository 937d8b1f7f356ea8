//! Audits of the host's decisions, event by event. No wait is excused: the events say what was booked and held.

use std::collections::BTreeMap;

use super::Problem;
use super::picture::{Booking, GuestId, Offer, Picture, Waiting};
use super::requests::audit_requests;
use super::setups::{Tables, name};
use super::stream::audit_stream;
use crate::engine::{Event, EventKind, Record};
use crate::guests::Guest;
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::time::Millis;

/// Checks that nobody waited while the rules gave them tables, that each booking, seating, move and hold was the rules'
/// choice, and that the waitlist kept its limit. Under a custom policy any choice among a party's options is allowed.
///
/// Each of the `guests` is planned to stay as the scenario says.
pub(crate) fn audit_waiting(
    service: &Service,
    guests: &[Guest],
    records: &[Record],
    events: &[Event],
) -> Vec<Problem> {
    let mut record_of = vec![None; guests.len()];
    for record in records {
        record_of[record.guest as usize] = Some(record);
    }
    let mut judge = Judge {
        service,
        guests,
        record_of,
        room: Picture::new(service),
        moves: BTreeMap::new(),
        problems: audit_stream(service, guests, records, events),
    };
    for instant in events.chunk_by(|event, next| event.at == next.at) {
        while let Some(quiet) = judge
            .next_quiet_instant()
            .filter(|quiet| *quiet < instant[0].at)
        {
            judge.follow_instant(quiet, &[]);
        }
        judge.follow_instant(instant[0].at, instant);
    }
    judge
        .problems
        .extend(audit_requests(service, guests, records, events));
    judge.problems
}

struct Judge<'a> {
    service: &'a Service,
    guests: &'a [Guest],
    /// By guest.
    record_of: Vec<Option<&'a Record>>,
    room: Picture<'a>,
    /// The moves that were announced for the next seating.
    moves: BTreeMap<GuestId, Tables>,
    problems: Vec<Problem>,
}

impl Judge<'_> {
    /// The next time at which the host must look at the list though no event need say so.
    fn next_quiet_instant(&self) -> Option<Millis> {
        let mut instants: Vec<Millis> = self
            .service
            .floor
            .blocks()
            .iter()
            .map(|(_, block)| block.end)
            .collect();
        instants.extend(self.room.crew.ready_again(self.room.now));
        if let Some(hold_after) = self.service.rules.hold_after {
            instants.extend(
                self.room
                    .waiting
                    .iter()
                    .map(|waiting| waiting.since + hold_after),
            );
        }
        for rule in &self.service.rules.keep {
            instants.push(rule.until);
            for waiting in &self.room.waiting {
                if !waiting.is_booked && waiting.party.size < rule.smallest {
                    instants.extend(rule.unless_waited.map(|wait| waiting.since + wait));
                }
            }
        }
        instants
            .into_iter()
            .filter(|instant| *instant > self.room.now)
            .min()
    }

    fn follow_instant(&mut self, now: Millis, events: &[Event]) {
        // A party's getting up changes nothing for the host until its tables are reset, unless it frees a server.
        let host_must_look = self.next_quiet_instant() == Some(now)
            || events.iter().any(|event| event.kind != EventKind::Left);
        self.room.now = now;
        let mut has_decided = false;
        for event in events {
            if has_decided && matches!(event.kind, EventKind::Arrived | EventKind::BookingReleased)
            {
                self.report(
                    event.guest,
                    "wrong-event",
                    "the host acted before it knew of this party".to_owned(),
                );
            }
            has_decided |= matches!(event.kind, EventKind::Seated | EventKind::HoldBegan);
            self.follow(event);
        }
        if host_must_look {
            self.check_nothing_is_due();
            self.check_limit_is_kept();
        }
    }

    fn follow(&mut self, event: &Event) {
        let guest = event.guest;
        let party = self.guests[guest as usize].party;
        let booked_for = self.record_of[guest as usize].and_then(|record| record.booked_for);
        let tables = self.service.floor.members(event.setup).to_vec();
        match event.kind {
            // An overbooked party has no tables to keep.
            EventKind::Booked if tables.is_empty() => {}
            EventKind::Booked => {
                let start = booked_for.unwrap_or_default();
                self.room.bookings.insert(
                    guest,
                    Booking {
                        party,
                        start,
                        tables,
                    },
                );
            }
            EventKind::BookingMoved => {
                self.moves.insert(guest, tables);
            }
            EventKind::BookingReleased => {
                self.room.bookings.remove(&guest);
            }
            EventKind::Arrived => {
                let is_booked = booked_for.is_some();
                let is_open = event.at <= self.service.closes();
                if is_open && self.room.is_seatable(party, is_booked) {
                    self.room.waiting.push(Waiting {
                        guest,
                        party,
                        is_booked,
                        since: event.at,
                    });
                }
            }
            EventKind::HoldBegan => self.follow_hold(guest, tables),
            EventKind::Seated => self.follow_seating(guest, tables),
            EventKind::Left => {}
            EventKind::Cleared => {
                for table in tables {
                    self.room.due_back[usize::from(table)] = None;
                }
            }
            EventKind::WentAway(outcome) => self.follow_going(guest, outcome),
        }
    }

    fn follow_hold(&mut self, guest: GuestId, tables: Tables) {
        if !self
            .room
            .next_hold()
            .is_some_and(|right| right.guest == guest && right.tables == tables)
        {
            let held = name(&self.service.floor, &tables);
            self.report(
                guest,
                "wrong-hold",
                format!("the rules did not hold {held} for this party"),
            );
        }
        self.room.holds.insert(guest, tables);
    }

    fn follow_seating(&mut self, guest: GuestId, tables: Tables) {
        self.check_no_hold_is_due();
        let made = Offer {
            guest,
            tables,
            moves: std::mem::take(&mut self.moves),
        };
        self.check_seating(&made);
        if let Some(record) = self.record_of[guest as usize] {
            for finding in self.room.crew.seat(record) {
                self.report(guest, finding.rule, finding.message);
            }
        }
        for (moved, tables) in made.moves {
            self.room
                .bookings
                .entry(moved)
                .and_modify(|booking| booking.tables = tables);
        }
        let planned_use = self
            .service
            .planned_use(self.guests[guest as usize].party.size);
        for table in made.tables {
            self.room.due_back[usize::from(table)] = Some(self.room.now + planned_use);
        }
        self.forget(guest);
    }

    fn check_seating(&mut self, made: &Offer) {
        let floor = &self.service.floor;
        let taken = name(floor, &made.tables);
        let right = if self.service.rules.queue.has_custom_policy() {
            self.allowed_by_a_policy(made)
        } else {
            self.room.next_seating()
        };
        let Some(right) = right else {
            return self.report(
                made.guest,
                "out-of-turn",
                format!("this party took {taken}, which was not open to it"),
            );
        };
        let given = name(floor, &right.tables);
        if right.guest != made.guest {
            let first = right.guest + 1;
            self.report(
                made.guest,
                "out-of-turn",
                format!("this party took {taken} before party {first} was given {given}"),
            );
            self.report_wait(&right);
        } else if right.tables != made.tables {
            self.report(
                made.guest,
                "wrong-table",
                format!("the rules gave this party {given}, not {taken}"),
            );
        } else if right.moves != made.moves {
            self.report(
                made.guest,
                "wrong-move",
                format!("the bookings of {taken} were not moved as the rules say"),
            );
        }
    }

    fn allowed_by_a_policy(&mut self, made: &Offer) -> Option<Offer> {
        let waiting = *self
            .room
            .waiting
            .iter()
            .find(|waiting| waiting.guest == made.guest)?;
        if !waiting.is_booked && self.room.could_a_booked_party_sit() {
            return None;
        }
        self.room.offer_of(waiting, &made.tables)
    }

    fn follow_going(&mut self, guest: GuestId, outcome: Outcome) {
        if self
            .room
            .waiting
            .iter()
            .any(|waiting| waiting.guest == guest)
        {
            self.check_nothing_is_due();
            match outcome {
                Outcome::ListFull => self.check_list_was_full(guest),
                Outcome::Closed => {
                    self.check_limit_is_kept();
                    // All go at once, so one's going opens no table to another.
                    self.room.waiting.clear();
                }
                _ => {}
            }
        }
        self.forget(guest);
    }

    fn forget(&mut self, guest: GuestId) {
        self.room.waiting.retain(|waiting| waiting.guest != guest);
        self.room.bookings.remove(&guest);
        self.room.holds.remove(&guest);
    }

    /// The host's pass must be over: nobody can sit, and nobody is owed a hold.
    fn check_nothing_is_due(&mut self) {
        self.check_no_hold_is_due();
        if !self.service.rules.queue.has_custom_policy()
            && let Some(offer) = self.room.next_seating()
        {
            self.report_wait(&offer);
        }
    }

    fn check_no_hold_is_due(&mut self) {
        if let Some(hold) = self.room.next_hold() {
            let tables = name(&self.service.floor, &hold.tables);
            self.report(
                hold.guest,
                "missed-hold",
                format!("{tables} should have been held for this party"),
            );
        }
    }

    /// The walk-ins who count towards the limit, by arrival. Those whose patience ends now go first, and do not.
    fn counted_walk_ins(&self) -> Vec<GuestId> {
        let mut counted = Vec::new();
        for waiting in &self.room.waiting {
            let patience = self.guests[waiting.guest as usize].conduct.patience;
            if !waiting.is_booked && self.room.now - waiting.since < patience {
                counted.push(waiting.guest);
            }
        }
        counted
    }

    fn check_limit_is_kept(&mut self) {
        let Some(most) = self.service.walk_ins.max_waiting else {
            return;
        };
        let counted = self.counted_walk_ins();
        if let Some(&over) = counted.get(most as usize) {
            self.report(
                over,
                "list-limit",
                format!("{} walk-ins wait, and the limit is {most}", counted.len()),
            );
        }
    }

    fn check_list_was_full(&mut self, guest: GuestId) {
        let counted = self.counted_walk_ins();
        let is_over = self
            .service
            .walk_ins
            .max_waiting
            .is_some_and(|most| counted.len() > most as usize);
        if !is_over || counted.last() != Some(&guest) {
            let message = format!(
                "the list of {} was called full, but this party was not the last over the limit",
                counted.len()
            );
            self.report(guest, "list-limit", message);
        }
    }

    fn report_wait(&mut self, offer: &Offer) {
        let tables = name(&self.service.floor, &offer.tables);
        self.report(
            offer.guest,
            "needless-wait",
            format!("this party was not seated though the rules gave it {tables}"),
        );
    }

    fn report(&mut self, guest: GuestId, rule: &'static str, message: String) {
        let clock = self.service.hours.clock(self.room.now);
        self.problems.push(Problem::of_guest(
            guest,
            rule,
            format!("at {clock}, {message}"),
        ));
    }
}
