//! A new journal, from the book or the room that a service begins with.

use serde::{Deserialize, Serialize};

use super::{Guest, Journal, Tap, keeps_its_tables};
use crate::book::give_tables;
use crate::error::{Diagnostic, Result};
use crate::floor::{Class, Party};
use crate::guests::Listed;
use crate::read::{self, Input, Reading, Reason, RoomFile};
use crate::scenario::Service;
use crate::stand::{Command, Entry, Presence, Stand, Step};
use crate::time::Millis;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Opened {
    pub journal: Journal,
    pub warnings: Vec<Diagnostic>,
}

/// What a service begins with, besides its book.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Opening {
    pub reading: Reading,
    /// Requests such as `19:30 6`.
    pub added: Vec<String>,
    pub closed: Vec<String>,
    /// In a rehearsal, those whose time has come have sat down as planned. Otherwise they are late.
    pub is_rehearsal: bool,
}

impl Journal {
    /// Fills an empty journal at `minute`.
    pub fn open(mut self, book: Option<&Input>, opening: &Opening, minute: f64) -> Result<Opened> {
        let Opening { added, closed, .. } = opening;
        let now = Millis::from_minutes(minute);
        let mut stand = Stand::new(&self.service()?)?;
        let closings = Vec::from_iter(closed.iter().map(|table| Command::Close {
            table: table.clone(),
        }));
        for closing in &closings {
            stand.apply(minute, closing.clone())?;
        }
        let mut warnings = Vec::new();
        let mut promises = Vec::new();
        if let Some(book) = book {
            let mut room = self.read(book, opening, stand.service(), now)?;
            let requests = read::read_requests_beside(&room, added)?;
            for request in requests {
                let party = room.rows.len() as u32;
                room.stand.take(
                    room.stand.time(),
                    request.booking(party, room.stand.service()),
                );
                room.rows.push(request);
            }
            find_tables_of_the_seated(&mut room.stand);
            give_tables(&mut room.stand, &room.rows);
            promises = self.enter(&room);
            warnings = room.account.all_warnings();
            for row in room
                .account
                .set_aside
                .iter()
                .filter(|row| row.reason == Reason::BeforeOpening)
            {
                warnings.insert(
                    0,
                    room.account.fault_at(
                        row.place,
                        "this booking is for before opening, so it is not on the list",
                    ),
                );
            }
            if let Some(date) = room.date.filter(|date| date.to_string() != self.date) {
                warnings.insert(
                    0,
                    room.account.fault(format!(
                        "it is the book of {date}, and this service is on {}",
                        self.date
                    )),
                );
            }
        }
        // Who sits at a closed table may stay.
        self.opening.push(Tap {
            minute,
            commands: [closings, promises].concat(),
            quoted: None,
        });
        Ok(Opened {
            journal: self,
            warnings,
        })
    }

    /// Of a book of several dates, it takes this service's.
    fn read(
        &self,
        book: &Input,
        opening: &Opening,
        service: &Service,
        now: Millis,
    ) -> Result<RoomFile> {
        let mut of_today = opening.reading.clone();
        of_today.date.get_or_insert(self.date.clone());
        let at = |time| {
            read::read_book_at(service, book, &opening.reading, time).or_else(|error| {
                match read::read_book_at(service, book, &of_today, time) {
                    Ok(room) if !room.rows.is_empty() => Ok(room),
                    _ => Err(error),
                }
            })
        };
        let room = at(now)?;
        if opening.is_rehearsal || !room.stages.is_empty() {
            return Ok(room);
        }
        // A day ahead, nobody can be taken to have come.
        at(now.min(Millis::ZERO) - Millis::DAY)
    }

    /// Enters each party as it came, and gives the commands by which the bookings get their tables.
    fn enter(&mut self, room: &RoomFile) -> Vec<Command> {
        let stand = &room.stand;
        let mut parties = Vec::from_iter(room.rows.iter().zip(stand.entries()));
        parties.sort_by_key(|(_, entry)| entry.arrived.min(stand.time()));
        let (mut promises, mut steps) = (Vec::new(), Vec::new());
        for ((row, entry), party) in parties.into_iter().zip(1..) {
            if let Some(remark) = room.remarks.get(&row.place()).filter(|_| !row.is_added()) {
                self.guests.insert(
                    party,
                    Guest {
                        name: remark.name.clone(),
                        note: remark.note.clone(),
                    },
                );
            }
            let came = entry.arrived.min(stand.time());
            steps.push((came, coming_of(stand, row, entry)));
            if row.is_booked() && entry.presence != Presence::Expected {
                steps.push((came, Command::Arrive { party }));
            }
            let tables = stand.ids_of(entry.tables);
            if !keeps_its_tables(entry) {
                promises.extend((!tables.is_empty()).then_some(Command::Promise { party, tables }));
                continue;
            }
            if tables.is_empty() {
                continue;
            }
            steps.push((came, Command::Squeeze { party, tables }));
            match entry.presence {
                Presence::Paid => steps.push((entry.finished, Command::Pay { party })),
                Presence::Left => steps.push((entry.finished, Command::Leave { party })),
                _ => {}
            }
        }
        steps.sort_by_key(|&(time, _)| time);
        let tap = |(time, command): (Millis, Command)| Tap {
            minute: time.as_minutes(),
            commands: vec![command],
            quoted: None,
        };
        self.opening = steps.into_iter().map(tap).collect();
        promises
    }
}

/// A book with no tables does not say where its parties have sat down. Those for which none is free will wait.
fn find_tables_of_the_seated(stand: &mut Stand) {
    for (party, entry) in (0..).zip(stand.entries().to_vec()) {
        if entry.presence.is_at_a_table() && entry.tables.is_none() {
            let free = stand.free_tables();
            if let Some(setup) =
                Class::new(stand.floor(), entry.party, false, &[]).find(stand.floor(), &free)
            {
                stand.take(stand.time(), Step::Move(party, setup));
            }
        }
    }
}

fn coming_of(stand: &Stand, row: &Listed, entry: &Entry) -> Command {
    let Party { size, wish } = entry.party;
    let floor = stand.floor();
    let section = wish
        .section
        .map(|_| floor.sections.word(wish.section).to_owned());
    let kind = wish.kind.map(|_| floor.kinds.word(wish.kind).to_owned());
    if !row.is_booked() {
        return Command::WalkIn {
            size,
            section,
            kind,
        };
    }
    Command::Expect {
        size,
        at: row.due().max(Millis::ZERO).as_minutes(),
        stay: Some(row.planned_stay(stand.service()).as_minutes()),
        section,
        kind,
    }
}
