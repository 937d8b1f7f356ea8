//! Audits of the host's decisions, instant by instant.
//!
//! Records do not say which tables were promised or held. So while a booking or a hold could explain a wait, the
//! wait is not faulted; at every other moment the check is exact.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Problem;
use super::setups::{Setups, name};
use crate::engine::{Outcome, Record};
use crate::floor::TableIndex;
use crate::scenario::{Assign, Scenario};
use crate::time::{Millis, Span};

/// Checks that nobody waited while the rules gave them a free setup, that each party got the rules' choice of table,
/// and that the waitlist kept its order and its limit.
pub(crate) fn audit_waiting(scenario: &Scenario, records: &[Record]) -> Vec<Problem> {
    let closes = scenario.service.last_seating.unwrap_or(Millis::NEVER);
    let was_listed = |record: &&Record| {
        record.outcome.arrived()
            && record.outcome != Outcome::NoTable
            && record.waited.start <= closes
    };
    let mut to_come: Vec<&Record> = records.iter().filter(was_listed).collect();
    to_come.sort_by_key(|record| std::cmp::Reverse(record.waited.start));
    let mut instants: BTreeSet<Millis> = scenario
        .floor
        .blocks()
        .iter()
        .map(|(_, block)| block.end)
        .collect();
    instants.extend(to_come.iter().flat_map(|record| {
        [
            record.waited.start,
            record.waited.end,
            record.left + scenario.service.reset,
        ]
    }));

    let mut room = Room {
        scenario,
        setups: Setups::new(&scenario.floor),
        bookings: records
            .iter()
            .filter(|record| record.booked_for.is_some() && record.outcome != Outcome::Declined)
            .collect(),
        busy_until: vec![Millis::ZERO; scenario.floor.tables.len()],
        problems: Vec::new(),
    };
    let mut present: Vec<&Record> = Vec::new();
    for now in instants {
        present.extend(std::iter::from_fn(|| {
            to_come.pop_if(|record| record.waited.start <= now)
        }));
        present.sort_by_key(|record| {
            let size = if scenario.rules.queue_word == "largest-first" {
                record.party.size
            } else {
                0
            };
            (
                record.booked_for.is_none(),
                std::cmp::Reverse(size),
                record.waited.start,
                record.guest,
            )
        });
        room.review(&present, now);
        room.count_heads(&present, now);
        present.retain(|record| record.waited.end > now);
    }
    room.problems
}

struct Room<'a> {
    scenario: &'a Scenario,
    setups: Setups<'a>,
    bookings: Vec<&'a Record>,
    busy_until: Vec<Millis>,
    problems: Vec<Problem>,
}

impl Room<'_> {
    fn report(&mut self, record: &Record, rule: &'static str, now: Millis, message: String) {
        let message = format!("at {}, {message}", self.scenario.service.hours.clock(now));
        self.problems.push(Problem {
            origin: 0,
            line: record.guest as usize + 1,
            rule,
            message,
        });
    }

    fn occupy(&mut self, record: &Record) {
        for &table in self.scenario.floor.members(record.setup) {
            self.busy_until[usize::from(table)] =
                self.busy_until[usize::from(table)].max(record.left + self.scenario.service.reset);
        }
    }

    fn has_own_tables(&self, record: &Record) -> bool {
        record
            .booked_for
            .is_some_and(|due| record.arrived <= due + self.scenario.rules.booking.grace)
    }

    /// Whether another party's booking may have stood in the way of `stay`.
    fn booking_looms(&self, record: &Record, stay: Span) -> bool {
        self.bookings
            .iter()
            .filter(|other| other.guest != record.guest)
            .any(|other| {
                let due = other.booked_for.unwrap_or_default();
                let in_time = other.outcome.arrived() && self.has_own_tables(other);
                due < stay.end
                    && stay.start
                        <= if in_time {
                            other.waited.end
                        } else {
                            due + self.scenario.rules.booking.grace
                        }
            })
    }

    /// Goes down the list as the host should have.
    fn review(&mut self, present: &[&Record], now: Millis) {
        let (scenario, floor) = (self.scenario, &self.scenario.floor);
        let sits = |record: &Record| record.outcome == Outcome::Seated && record.waited.end == now;
        let keeps_order = scenario.rules.queue_word == "first-come";
        let may_hold = scenario.rules.hold_after.is_some_and(|after| {
            present
                .iter()
                .any(|record| record.waited.start + after <= now)
        });
        // Under first-come a leaver frees claims, so this instant had several passes and only its end can be judged.
        let many_passes = keeps_order
            && present
                .iter()
                .any(|record| record.waited.end == now && !sits(record));
        if may_hold || many_passes {
            present
                .iter()
                .filter(|record| sits(record))
                .for_each(|record| self.occupy(record));
        }
        if may_hold {
            return;
        }
        let (mut claimed, mut refused) = (FxHashSet::<TableIndex>::default(), FxHashSet::default());
        for &record in present {
            let (booked, stay) = (
                record.booked_for.is_some(),
                Span::needed(now, scenario.planned_use(record.party.size)),
            );
            if !sits(record) && !booked && !refused.insert(record.party) {
                continue;
            }
            let is_open = |table: &TableIndex| {
                self.busy_until[usize::from(*table)] <= now
                    && !claimed.contains(table)
                    && !floor
                        .table(*table)
                        .blocked
                        .iter()
                        .any(|block| block.overlaps(stay))
            };
            let best = self
                .setups
                .of(record.party, booked)
                .iter()
                .find(|setup| setup.iter().all(is_open))
                .cloned();
            let (taken, has_own) = (floor.members(record.setup), self.has_own_tables(record));
            let is_suspect = if sits(record) {
                !many_passes && !has_own && best.as_deref() != Some(taken)
            } else {
                best.is_some() && !(has_own && scenario.rules.booking.assign == Assign::Locked)
            };
            if is_suspect && !self.booking_looms(record, stay) {
                let (rule, message) = match best.map(|best| name(floor, &best)) {
                    Some(best) if sits(record) => (
                        "wrong-table",
                        format!(
                            "the rules gave this party {best}, not {}",
                            name(floor, taken)
                        ),
                    ),
                    Some(best) => (
                        "needless-wait",
                        format!("this party was not seated though the rules gave it {best}"),
                    ),
                    None => (
                        "out-of-turn",
                        format!(
                            "this party took {}, which was not open to it",
                            name(floor, taken)
                        ),
                    ),
                };
                self.report(record, rule, now, message);
            }
            if sits(record) {
                self.occupy(record);
            }
            if keeps_order && (many_passes || !sits(record)) {
                claimed.extend(self.setups.of(record.party, booked).iter().flatten());
            }
        }
    }

    fn count_heads(&mut self, present: &[&Record], now: Millis) {
        let Some(most) = self.scenario.demand.walk_ins.max_waiting else {
            return;
        };
        let remains = |record: &&&Record| {
            record.booked_for.is_none()
                && (record.waited.end > now || record.outcome == Outcome::Closed)
        };
        let waiting = present.iter().filter(remains).count();
        let turned_away = present
            .iter()
            .find(|record| record.outcome == Outcome::ListFull);
        if let Some(record) = present.last().filter(|_| waiting > most as usize) {
            self.report(
                record,
                "list-limit",
                now,
                format!("{waiting} walk-ins wait, and the limit is {most}"),
            );
        } else if let Some(record) = turned_away.filter(|_| {
            waiting < most as usize
                && present
                    .iter()
                    .all(|record| record.outcome != Outcome::Seated || record.waited.end > now)
        }) {
            self.report(
                record,
                "list-limit",
                now,
                format!("the list was called full with only {waiting} waiting"),
            );
        }
    }
}
