//! What the solver is held to: who cannot be moved, and until when each table is in use.

use std::collections::{BTreeMap, BTreeSet};

use crate::floor::TableIndex;
use crate::guests::{Listed, Place};
use crate::read::{Account, BookingList, RoomFile, Stage};
use crate::scenario::Service;
use crate::stand::{Entry, OVERDUE, Presence};
use crate::time::Millis;
use crate::tonight::placing::Placed;
use crate::tonight::solver::{InUse, Rank};

#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    /// The lines that the user has pinned.
    pub(super) pinned: BTreeSet<usize>,
    pub(super) now: Option<Millis>,
    pub(super) in_use: Vec<InUse>,
    /// The lines of those who stay where they are.
    pub(super) staying: BTreeSet<usize>,
    /// The lines of the walk-ins who wait for a table.
    at_the_door: BTreeSet<usize>,
    /// The own times of those who have yet to sit, and whose rows are timed from now.
    overdue: BTreeMap<Place, Millis>,
}

impl Terms {
    /// With no time given, only the statuses tell who is at a table.
    pub(super) fn by_statuses(list: &mut BookingList, service: &Service) -> Self {
        let mut terms = Self::default();
        for row in list.services.values().flatten() {
            let stage = list.stages.get(&row.place());
            if list.is_seated(row.place()) {
                terms.staying.insert(row.line);
            } else if stage == Some(&Stage::Waiting) && !row.is_booked() {
                terms.at_the_door.insert(row.line);
            }
        }
        let mut seated = Vec::from_iter(list.services.values_mut().flatten());
        seated.retain(|row| terms.staying.contains(&row.line));
        seated.sort_by_key(|row| row.time);
        let mut next_at = BTreeMap::new();
        for row in seated.into_iter().rev() {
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
        terms
    }

    /// With the book of those who are in the room or to come, each timed by when it needs its tables.
    pub(super) fn of_room(room: RoomFile) -> (BookingList, Self) {
        let RoomFile {
            stand, mut account, ..
        } = room;
        let (service, now) = (stand.service(), stand.time());
        let mut terms = Self {
            now: Some(now),
            ..Self::default()
        };
        let mut parties = Vec::from_iter(room.rows.into_iter().zip(stand.entries()));
        for (row, entry) in parties.extract_if(.., |(_, entry)| entry.presence == Presence::Left) {
            terms.in_use.push(InUse {
                tables: row.given.tables,
                until: entry.finished + service.timing.reset,
                line: None,
            });
        }
        for (row, entry) in parties
            .iter_mut()
            .filter(|(_, entry)| entry.presence.is_at_a_table())
        {
            plan_leaving(row, entry, now, service, &mut account);
            terms.staying.insert(row.line);
            terms.in_use.push(InUse {
                tables: row.given.tables.clone(),
                until: row.time + row.planned_use(service),
                line: Some(row.line),
            });
        }
        let mut claimed =
            BTreeSet::from_iter(terms.in_use.iter().flat_map(|used| used.tables.clone()));
        let mut to_sit = Vec::from_iter(
            parties
                .iter_mut()
                .filter(|(_, entry)| entry.presence.is_to_sit()),
        );
        to_sit.sort_by_key(|(row, _)| row.time);
        for (row, entry) in to_sit {
            if entry.presence == Presence::Waiting && !row.is_booked() {
                terms.at_the_door.insert(row.line);
            }
            terms.expect(row, now, &mut claimed);
        }
        let list = BookingList {
            account,
            services: [(room.date, parties.into_iter().map(|(row, _)| row).collect())].into(),
            form: room.form,
            remarks: room.remarks,
            stages: room.stages,
            ..BookingList::default()
        };
        (list, terms)
    }

    /// A party that has not sat needs its tables from now. If it is due, it keeps them unless they are `claimed`.
    fn expect(&mut self, row: &mut Listed, now: Millis, claimed: &mut BTreeSet<TableIndex>) {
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

    pub(super) fn holds(&self, row: &Listed) -> bool {
        let stays = self.pinned.contains(&row.line) || self.staying.contains(&row.line);
        stays && !row.given.tables.is_empty()
    }

    pub(super) fn rank(&self, row: &Listed) -> Rank {
        if self.holds(row) || self.staying.contains(&row.line) {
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

fn plan_leaving(
    row: &mut Listed,
    entry: &Entry,
    now: Millis,
    service: &Service,
    account: &mut Account,
) {
    let planned = row.time + row.planned_stay(service);
    let leaves = match entry.presence {
        Presence::Paid => entry.finished + OVERDUE,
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
