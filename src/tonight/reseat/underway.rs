//! A book whose service has begun: who cannot be moved, and until when each table is in use.

use std::collections::{BTreeMap, BTreeSet};

use crate::floor::TableIndex;
use crate::guests::{Attendee, Listed, OVERDUE, Place, Presence};
use crate::read::{Account, BookingList, RoomNow, Stage};
use crate::scenario::Service;
use crate::time::Millis;
use crate::tonight::desk::Placed;
use crate::tonight::solver::{InUse, Rank};

#[derive(Clone, Debug, Default)]
pub(super) struct Underway {
    pub(super) now: Option<Millis>,
    pub(super) in_use: Vec<InUse>,
    /// The lines of those who stay where they are.
    pub(super) staying: BTreeSet<usize>,
    /// The lines of the walk-ins who wait for a table.
    at_the_door: BTreeSet<usize>,
    /// The own times of those who have yet to sit, and whose rows are timed from now.
    overdue: BTreeMap<Place, Millis>,
}

impl Underway {
    /// With no time given, only the statuses tell who is at a table.
    pub(super) fn by_statuses(list: &mut BookingList, service: &Service) -> Self {
        let is_seated = |row: &&mut Listed| {
            matches!(
                list.stages.get(&row.place()),
                Some(Stage::Seated | Stage::Paid)
            )
        };
        let rows = list.services.values_mut().flatten();
        let mut seated: Vec<&mut Listed> = rows.filter(is_seated).collect();
        seated.sort_by_key(|row| row.time);
        let mut underway = Self::default();
        let mut next_at = BTreeMap::new();
        for row in seated.into_iter().rev() {
            underway.staying.insert(row.line);
            for table in row.given.tables.clone() {
                // It has left by the time that the next party sat down there.
                if let Some(next) = next_at.insert(table, row.time)
                    && !service.floor.table(table).is_seat()
                    && next < row.time + row.planned_use(service)
                    && next > row.time + service.timing.reset
                {
                    row.given.planned_stay = Some(next - row.time - service.timing.reset);
                }
            }
        }
        underway
    }

    /// The book of those who are in the room or to come, each timed by when it needs its tables.
    pub(super) fn of_room(room: RoomNow, service: &Service) -> (BookingList, Self) {
        let now = room.now;
        let mut underway = Self {
            now: Some(now),
            ..Self::default()
        };
        for (tables, until) in room.resetting {
            underway.in_use.push(InUse {
                tables,
                until,
                line: None,
            });
        }
        let mut account = room.account;
        let mut attendees = room.attendees;
        for party in attendees.iter_mut().filter(|party| party.is_seated()) {
            plan_leaving(party, now, service, &mut account);
            let row = &party.row;
            underway.staying.insert(row.line);
            underway.in_use.push(InUse {
                tables: row.given.tables.clone(),
                until: row.time + row.planned_use(service),
                line: Some(row.line),
            });
        }
        let in_use = underway.in_use.iter();
        let mut claimed: BTreeSet<TableIndex> =
            in_use.flat_map(|used| used.tables.clone()).collect();
        let mut expected: Vec<&mut Attendee> = attendees.iter_mut().collect();
        expected.retain(|party| !party.is_seated());
        expected.sort_by_key(|party| party.row.time);
        for party in expected {
            underway.expect(party, now, &mut claimed);
        }
        let rows = attendees.into_iter().map(|party| party.row).collect();
        let list = BookingList {
            account,
            services: [(room.date, rows)].into(),
            form: room.form,
            remarks: room.remarks,
            stages: room.stages,
            ..BookingList::default()
        };
        (list, underway)
    }

    /// A party that has not sat needs its tables from now. If it is due, it keeps them unless they are `claimed`.
    fn expect(&mut self, party: &mut Attendee, now: Millis, claimed: &mut BTreeSet<TableIndex>) {
        let row = &mut party.row;
        if party.presence == Presence::Waiting && !row.is_booked() {
            self.at_the_door.insert(row.line);
        }
        let is_clear = |table| !claimed.contains(table);
        let own = &row.given.tables;
        if row.time <= now && row.is_booked() && !own.is_empty() && own.iter().all(is_clear) {
            self.staying.insert(row.line);
            claimed.extend(own);
        }
        if row.time < now {
            self.overdue.insert(row.place(), row.time);
            row.given.due = Some(row.due());
            row.time = now;
        }
    }

    /// Of a row of the book that the user has not pinned.
    pub(super) fn rank(&self, row: &Listed) -> Rank {
        if self.staying.contains(&row.line) {
            Rank::Held
        } else if self.at_the_door.contains(&row.line) {
            Rank::AtTheDoor
        } else {
            Rank::Booked
        }
    }

    /// Gives the overdue their own times again, so that the time since then shows as their wait.
    pub(super) fn restore_times(&self, book: &mut [Placed]) {
        for Placed { request, .. } in book {
            request.time = *self.overdue.get(&request.place()).unwrap_or(&request.time);
        }
    }
}

fn plan_leaving(party: &mut Attendee, now: Millis, service: &Service, account: &mut Account) {
    let row = &mut party.row;
    let planned = row.time + row.planned_stay(service);
    let leaves = match party.presence {
        Presence::Leaving(leaves) => leaves,
        _ if planned <= now => {
            let warning = format!(
                "this party is still seated after its planned stay, and is taken to leave in {OVERDUE} minutes"
            );
            account.warn(row.place(), warning);
            now + OVERDUE
        }
        _ if row.time >= Millis::ZERO => return,
        _ => planned,
    };
    // The book begins at opening.
    row.time = row.time.max(Millis::ZERO);
    row.given.planned_stay = Some((leaves - row.time).max(Millis::ZERO));
}
