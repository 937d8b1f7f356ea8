//! The room as a file that `quote` and `reseat` read, and its quotes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Desk, keeps_its_tables, source_of};
use crate::error::{Error, Result};
use crate::policy::PartyId;
use crate::read::{self, Input, Reading};
use crate::run::Options;
use crate::show::csv::{self, CsvTable};
use crate::stand::{Entry, OVERDUE, Presence};
use crate::time::Millis;
use crate::tonight::quote::{quote_room, sizes_that_can_sit};

const COLUMNS: [&str; 12] = [
    "party id",
    "time",
    "size",
    "status",
    "tables",
    "source",
    "seated",
    "stay (minutes)",
    "wished section",
    "wished kind",
    "name",
    "note",
];
const FIRST_LINE: usize = 2;
const LARGEST_QUOTED: u16 = 20;
/// So long after its last arrival, a service that is still open has been forgotten.
const LONGEST_OVERTIME: Millis = Millis::minutes(6 * 60);

/// Minutes from now. Null is no promise.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Quotes {
    /// Of a walk-in, by size.
    pub sizes: BTreeMap<u16, Option<f64>>,
    /// Of those who wait, by number.
    pub parties: BTreeMap<u32, Option<f64>>,
}

/// The parties of a room's file, in the order of its lines.
pub(super) struct Listing(pub(super) Vec<PartyId>);

impl Listing {
    pub(super) fn on_line(&self, line: usize) -> Option<PartyId> {
        self.0.get(line.checked_sub(FIRST_LINE)?).copied()
    }
}

impl Desk<'_> {
    pub(super) fn is_over(&self) -> bool {
        self.now() > self.service().hours.last_arrival + LONGEST_OVERTIME
    }

    pub(super) fn why_shut(&self) -> Option<String> {
        let last_seating = self.service().closes();
        if self.now() < Millis::ZERO {
            Some(format!("Opens at {}", self.clock(Millis::ZERO)))
        } else if self.is_over() {
            Some("The service is over".to_owned())
        } else {
            (self.now() > last_seating)
                .then(|| format!("The last seating was at {}", self.clock(last_seating)))
        }
    }

    pub fn quotes(&self, options: &Options) -> Result<Quotes> {
        if let Some(why) = self.why_shut() {
            return Err(Error::new(why));
        }
        let (service, listing) = (self.service(), self.listing());
        let room = read::read_room(
            service,
            &self.file_of(&listing, false)?,
            &Reading::default(),
            self.now(),
        )?;
        let quote = quote_room(
            service,
            room,
            &sizes_that_can_sit(service, 1..=LARGEST_QUOTED),
            &[],
            options,
        )?;
        let waiting = quote.waiting().iter();
        Ok(Quotes {
            sizes: quote
                .quotes()
                .iter()
                .map(|party| (party.size, party.wait.to_quote()))
                .collect(),
            parties: waiting
                .filter_map(|party| {
                    Some((listing.on_line(party.line?)? + 1, party.wait.to_quote()))
                })
                .collect(),
        })
    }

    /// With the names and notes.
    pub fn room_csv(&self) -> String {
        self.csv_of(&self.listing(), true)
    }

    /// All who are here or to come, or whose tables are being cleared.
    pub(super) fn listing(&self) -> Listing {
        let present = self
            .parties()
            .filter(|(_, entry)| entry.presence.is_to_sit() || keeps_its_tables(entry));
        Listing(present.map(|(party, _)| party).collect())
    }

    pub(super) fn file_of(&self, listing: &Listing, has_names: bool) -> Result<Input> {
        Input::read("the room", self.csv_of(listing, has_names).as_bytes())
    }

    fn csv_of(&self, listing: &Listing, has_names: bool) -> String {
        let width = COLUMNS.len() - if has_names { 0 } else { 2 };
        let rows = listing
            .0
            .iter()
            .map(|&party| self.room_row(party)[..width].to_vec());
        CsvTable::new(COLUMNS[..width].iter().copied(), rows).text()
    }

    fn room_row(&self, party: PartyId) -> [String; COLUMNS.len()] {
        let (entry, service) = (self.stand.entry(party), self.service());
        let (status, time, finished) = self.standing_of(entry);
        let clock = |time| service.hours.exact_clock(time);
        let stay = entry.length - service.timing.reset;
        let is_unusual = stay != service.planned_stay(entry.party.size);
        let wish = entry.party.wish;
        let mut guest = self.guest(party);
        if let Some(due) = entry
            .booked_for()
            .filter(|&due| entry.presence.is_to_sit() && due != time)
        {
            guest.note = format!("(booked for {}) {}", self.clock(due), guest.note)
                .trim_end()
                .to_owned();
        }
        [
            (party + 1).to_string(),
            clock(time),
            entry.party.size.to_string(),
            status.to_owned(),
            self.label(entry.tables),
            source_of(entry),
            csv::cell(finished.map(|_| clock(time))),
            csv::cell(
                finished
                    .map(|end| end - time)
                    .or(is_unusual.then_some(stay)),
            ),
            service.floor.sections.word(wish.section).to_owned(),
            service.floor.kinds.word(wish.kind).to_owned(),
            guest.name,
            guest.note,
        ]
    }

    /// A status, its time, and when the party paid or left. A file's reader takes what is overdue to have happened, but
    /// the host knows that it has not, so such a time is brought forward.
    fn standing_of(&self, entry: &Entry) -> (&'static str, Millis, Option<Millis>) {
        let now = self.now();
        let not_yet_over =
            |length: Millis| Some(entry.finished.max(now + Millis::MINUTE - length).min(now));
        match entry.booked_for() {
            _ if entry.presence == Presence::Seated => ("seated", entry.sat, None),
            _ if entry.presence == Presence::Paid => ("paid", entry.sat, not_yet_over(OVERDUE)),
            _ if entry.presence == Presence::Left => (
                "finished",
                entry.sat,
                not_yet_over(self.service().timing.reset),
            ),
            Some(due) if entry.presence == Presence::Expected => {
                ("booked", due.max(now - OVERDUE), None)
            }
            Some(_) => ("arrived", entry.waits_from(), None),
            None => ("waiting", entry.arrived, None),
        }
    }
}
