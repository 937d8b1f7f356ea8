//! The book: a list replayed, and the requests before a service.

use super::floor::{Floor, Tables, shares};
use super::{Case, Guest, LAST_ARRIVAL};

const SLOT: i64 = 15;

/// Tables promised from a start for a length.
pub(super) type Promise = Option<(Tables, i64, i64)>;

/// By guest. An overbooked party is due, and has no promise.
pub(super) struct Book {
    pub(super) due: Vec<Option<i64>>,
    pub(super) promises: Vec<Promise>,
}

impl Floor<'_> {
    pub(super) fn is_clear(
        &self,
        promises: &[Promise],
        tables: &Tables,
        start: i64,
        end: i64,
    ) -> bool {
        let promised = promises
            .iter()
            .flatten()
            .filter(|(theirs, ..)| shares(theirs, tables))
            .map(|(_, from, length)| (*from, from + length));
        let blocks = tables
            .iter()
            .filter_map(|&table| self.places[table].row.blocked);
        promised
            .chain(blocks)
            .all(|(from, to)| to <= start || end <= from)
    }

    fn first_clear(&self, promises: &[Promise], guest: &Guest, start: i64) -> Promise {
        let length = self.case.length(guest);
        let is_clear = |table| self.is_clear(promises, &vec![table], start, start + length);
        let tables = self.open_setups(guest, true, is_clear).into_iter().next()?;
        Some((tables, start, length))
    }

    pub(super) fn take_bookings(&self) -> Book {
        let case = self.case;
        let mut book = Book {
            due: vec![None; case.guests.len()],
            promises: vec![None; case.guests.len()],
        };
        let mut requests: Vec<usize> = (0..case.guests.len())
            .filter(|&guest| case.guests[guest].booked)
            .collect();
        requests.sort_by_key(|&guest| case.guests[guest].order);
        let mut overbooked = 0;
        for request in requests {
            let guest = &case.guests[request];
            let covers = |time| -> i64 {
                let booked = book.due.iter().zip(&case.guests);
                booked
                    .filter(|(due, _)| **due == Some(time))
                    .map(|(_, other)| other.size)
                    .sum()
            };
            let mut times = case.times_for(guest);
            times.retain(|&time| {
                case.pacing
                    .is_none_or(|pacing| covers(time) + guest.size <= pacing)
            });
            let promise = times
                .iter()
                .find_map(|&time| self.first_clear(&book.promises, guest, time));
            if let Some((_, start, _)) = promise {
                book.due[request] = Some(start);
                book.promises[request] = promise;
            } else if let Some(&nearest) = times.first()
                && overbooked + guest.size <= case.overbook
                && !self.setups(guest, true).is_empty()
            {
                book.due[request] = Some(nearest);
                overbooked += guest.size;
            }
        }
        book
    }
}

impl Case {
    /// The times that a request would take, nearest first.
    fn times_for(&self, guest: &Guest) -> Vec<i64> {
        let slot_of = |time: i64| time / SLOT * SLOT;
        let wanted = slot_of(guest.time);
        let mut times = self.sittings.clone();
        if self.sittings.is_empty() {
            times.extend((0..=LAST_ARRIVAL).step_by(SLOT as usize));
        }
        times.retain(|&time| self.closes().is_none_or(|last| time <= last));
        times.sort_by_key(|time| (time - wanted).abs());
        if self.flexibility.is_none() && !self.sittings.is_empty() {
            times.truncate(1);
        } else {
            times.retain(|&time| (slot_of(time) - wanted).abs() <= self.flexibility.unwrap_or(0));
        }
        times
    }

    /// The lines that `replay` should print.
    pub(crate) fn replay(&self) -> Vec<String> {
        // A list is of an actual night, for which nothing is shut by chance.
        let all_open = Self {
            sometimes_closed: Vec::new(),
            ..self.clone()
        };
        let floor = Floor::new(&all_open);
        let mut promises = Vec::new();
        let answer = |guest: &Guest| {
            if floor.setups(guest, true).is_empty() {
                return "Impossible".to_owned();
            }
            let (tables, start, length) = (guest.time..)
                .step_by(5)
                .find_map(|start| floor.first_clear(&promises, guest, start))
                .unwrap();
            promises.push(Some((tables.clone(), start, length)));
            format!("{} {}", floor.label(&tables, " "), start - guest.time)
        };
        self.guests.iter().map(answer).collect()
    }
}
