//! Audits of each record of a run, and of the tables that the records take.

use std::collections::BTreeMap;

use super::Problem;
use super::ledger::{Finding, Ledger};
use super::setups::{Setups, name};
use crate::engine::Record;
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::stats::grown_to;
use crate::time::{Millis, Span};

/// Checks that each of `parties` has one possible outcome, at tables that suit it and that nobody else has.
/// Replayed parties are exempt from closing time, slots and pacing.
pub(crate) fn audit_records(
    service: &Service,
    parties: usize,
    records: &[Record],
    replayed: bool,
) -> Vec<Problem> {
    let mut auditor = Auditor {
        service,
        replayed,
        setups: Setups::new(&service.floor),
        ledger: Ledger::new(service),
        covers: BTreeMap::new(),
        problems: Vec::new(),
    };
    for record in records {
        auditor.check_outcome(record);
        auditor.check_slot(record);
        if record.outcome == Outcome::Seated {
            auditor.check_setup(record);
            auditor.take_tables(record);
        }
    }
    auditor.check_one_outcome_each(parties, records);
    auditor.problems
}

struct Auditor<'a> {
    service: &'a Service,
    replayed: bool,
    setups: Setups<'a>,
    ledger: Ledger<'a>,
    /// The covers booked so far, by slot.
    covers: BTreeMap<Millis, f64>,
    problems: Vec<Problem>,
}

/// A problem counts parties from 1.
fn party_number(record: &Record) -> usize {
    record.guest as usize + 1
}

impl Auditor<'_> {
    fn report(&mut self, record: &Record, finding: Finding) {
        self.problems.push(finding.at(0, party_number(record)));
    }

    fn check_outcome(&mut self, record: &Record) {
        let booked = record.booked_for.is_some();
        let is_seatable = !self.setups.of(record.party, booked).is_empty();
        if let Some(message) = wrong_outcome(self.service, record, is_seatable, self.replayed) {
            let rule = "wrong-outcome";
            let message = message.to_owned();
            self.report(record, Finding { rule, message });
        }
    }

    /// A booking must be on a slot, or at a sitting if there are any, and within that time's pacing.
    fn check_slot(&mut self, record: &Record) {
        let Some(slot) = record.booked_for else {
            return;
        };
        if self.replayed || record.outcome == Outcome::Declined {
            return;
        }
        let rules = &self.service.bookings;
        let hours = self.service.hours;
        let covers = self.covers.entry(slot).or_insert(0.0);
        *covers += f64::from(record.party.size);
        let is_offered = if rules.times.is_empty() {
            slot.0 % rules.slot.0 == 0
        } else {
            rules.times.contains(&slot)
        };
        if !is_offered || slot > hours.last_arrival {
            let rule = "wrong-slot";
            let message = format!("{} is not a time that the book offers", hours.clock(slot));
            self.report(record, Finding { rule, message });
        } else if let Some(pacing) = &rules.pacing
            && *covers > pacing.at(slot)
        {
            let rule = "over-pacing";
            let message = format!("{covers} covers are booked for {}", hours.clock(slot));
            self.report(record, Finding { rule, message });
        }
    }

    fn check_setup(&mut self, record: &Record) {
        let floor = &self.service.floor;
        let tables = floor.members(record.setup);
        let possible = self.setups.of(record.party, record.booked_for.is_some());
        if !possible.iter().any(|setup| setup == tables) {
            let rule = "not-a-setup";
            let size = record.party.size;
            let given = name(floor, tables);
            let message = format!("this party of {size} cannot be given {given}");
            self.report(record, Finding { rule, message });
        }
    }

    /// Enters a seated party in the ledger, and reports what was in its way. The host cannot know
    /// the true stay, so only the planned one must keep clear of a block.
    fn take_tables(&mut self, record: &Record) {
        let service = self.service;
        let tables = service.floor.members(record.setup);
        let taken = Span::new(record.waited.end, record.left + service.timing.reset);
        let planned = Span::needed(taken.start, service.planned_use(record.party.size));
        let holder = |party: usize| format!("party {party}");
        if let Some(other) = self.ledger.party_during(tables, taken) {
            self.report(record, self.ledger.describe(taken, other, &holder));
        }
        if let Some(block) = self.ledger.block_during(tables, planned) {
            self.report(record, self.ledger.describe(planned, block, &holder));
        }
        self.ledger.enter(tables, taken, party_number(record));
    }

    /// Each of the `parties` must have one record, and nobody else any.
    fn check_one_outcome_each(&mut self, parties: usize, records: &[Record]) {
        let mut outcomes: Vec<usize> = vec![0; parties];
        for record in records {
            *grown_to(&mut outcomes, record.guest as usize) += 1;
        }
        for (guest, count) in outcomes.into_iter().enumerate() {
            let expected = if guest < parties { 1 } else { 0 };
            if count != expected {
                self.problems.push(Problem {
                    origin: 0,
                    line: guest + 1,
                    rule: "one-outcome",
                    message: format!("this party has {count} outcomes"),
                });
            }
        }
    }
}

/// The first way in which a record contradicts itself or the scenario.
fn wrong_outcome(
    service: &Service,
    record: &Record,
    is_seatable: bool,
    replayed: bool,
) -> Option<&'static str> {
    let Record {
        outcome,
        waited,
        arrived,
        booked_for,
        left,
        ..
    } = *record;
    if waited.start != arrived.max(booked_for.unwrap_or(arrived)) {
        return Some("its wait does not start at the later of arrival and booked time");
    }
    if waited.end < waited.start || left < waited.end {
        return Some("its times run backwards");
    }

    let is_seated = outcome == Outcome::Seated;
    let has_tables = record.setup.count() > 0;
    if is_seated != has_tables {
        return Some("a party has tables exactly when it is seated");
    }
    if !is_seated && (record.server.is_some() || record.kitchen_delay != Millis::ZERO) {
        return Some("only a seated party has a server or an order");
    }
    if !outcome.arrived() && booked_for.is_none() {
        return Some("only a request can be declined or fail to show");
    }
    let is_said_to_be_seatable = outcome != Outcome::NoTable;
    if outcome.arrived() && is_said_to_be_seatable != is_seatable {
        return Some("no-table is for just the parties that nothing could seat");
    }

    let closes = match service.timing.last_seating {
        Some(last_seating) if !replayed => last_seating,
        _ => Millis::NEVER,
    };
    // With no last seating, those whom a policy never seats go when nothing more can happen.
    let may_be_stranded = service.rules.queue.has_custom_policy() && closes == Millis::NEVER;
    if outcome == Outcome::Closed && waited.end != closes.max(waited.start) && !may_be_stranded {
        return Some("it was sent away, but not at last seating");
    }
    let needs_open_doors = matches!(
        outcome,
        Outcome::Seated | Outcome::GaveUp | Outcome::ListFull
    );
    if needs_open_doors && waited.end > closes {
        return Some("it was there after last seating");
    }

    let list_is_limited = service.walk_ins.max_waiting.is_some();
    let could_find_it_full = list_is_limited && booked_for.is_none() && waited.start == waited.end;
    if outcome == Outcome::ListFull && !could_find_it_full {
        return Some("only a walk-in can find a limited list full, and only on arrival");
    }
    None
}
