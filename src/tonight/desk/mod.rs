//! A live service, as the app's host sees it: a [`Stand`], the guests' names, and what there is to tap.
//!
//! The app keeps only a [`Journal`]. Each [`Choice`] carries its commands, so to take one is to add them to the journal,
//! and to undo it is to take them out again. Quotes and re-seatings go through the [room's file](room), and so are the
//! command line's.

#![expect(
    missing_docs,
    reason = "only the app uses these types, and most fields say what they are"
)]

mod amending;
mod choices;
mod log;
mod opening;
mod rebooking;
mod room;
mod seatings;
mod view;
mod words;

pub use choices::Focus;
pub use opening::{Opened, Opening};
pub use rebooking::Rebooking;
pub use room::Quotes;
pub use view::View;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::floor::{Floor, TableIndex};
use crate::guests::SourceKind;
use crate::policy::PartyId;
use crate::scenario::{Scenario, Service};
use crate::stand::{Command, Entry, OVERDUE, Presence, Stand, Step, grace_at_the_door};
use crate::time::Millis;

/// All that has happened in one service. Users store it, so every later release must read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Journal {
    /// As TOML.
    pub scenario: String,
    pub shift: Option<String>,
    /// The day on which it opens, such as `2026-03-13`.
    pub date: String,
    /// What its book said. These cannot be undone.
    pub opening: Vec<Tap>,
    pub taps: Vec<Tap>,
    /// By the party's number.
    pub guests: BTreeMap<u32, Guest>,
}

/// Commands that are done, and undone, together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tap {
    /// After opening.
    pub minute: f64,
    pub commands: Vec<Command>,
    /// The minutes that a party which walks in with it was told.
    pub quoted: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Guest {
    pub name: String,
    pub note: String,
}

/// A button.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choice {
    pub title: String,
    /// What comes with it, such as the bookings that move.
    pub details: Vec<String>,
    pub commands: Vec<Command>,
}

impl Choice {
    fn new(title: impl Into<String>, commands: impl Into<Vec<Command>>) -> Self {
        Self {
            title: title.into(),
            details: Vec::new(),
            commands: commands.into(),
        }
    }
}

/// A journal at one minute.
pub struct Desk<'j> {
    journal: &'j Journal,
    /// Just as the last tap left it, for trying commands on.
    tapped: Stand,
    /// The one to ask: the same at this minute, with the tables that the house's rules hold for those who have waited long.
    stand: Stand,
    /// By party.
    quoted: BTreeMap<PartyId, f64>,
}

impl Journal {
    fn service(&self) -> Result<Scenario> {
        let scenario = Scenario::from_toml("My restaurant", &self.scenario)?;
        match &self.shift {
            Some(name) => scenario.shift(name),
            None => Ok(scenario),
        }
    }
}

impl<'j> Desk<'j> {
    /// It fails if a tap cannot be carried out. A clock that has been put back stands still at the last tap.
    pub fn at(journal: &'j Journal, minute: f64) -> Result<Self> {
        let mut tapped = Stand::new(&journal.service()?)?;
        let mut quoted = BTreeMap::new();
        for tap in journal.opening.iter().chain(&journal.taps) {
            quoted.extend(
                tap.quoted
                    .map(|minutes| (tapped.entries().len() as PartyId, minutes)),
            );
            for command in &tap.commands {
                tapped.apply(tap.minute, command.clone())?;
            }
        }
        let now = Millis::checked_minutes(minute)
            .ok_or_else(|| Error::new("the clock is too far from this service"))?;
        let mut stand = tapped.later(now.max(tapped.time()));
        if let Some(long) = stand.service().rules.hold_after {
            while let Some((party, tables)) = stand.next_hold(long) {
                stand.take(stand.time(), Step::Hold(party, tables));
            }
        }
        Ok(Self {
            journal,
            tapped,
            stand,
            quoted,
        })
    }

    fn service(&self) -> &Service {
        self.stand.service()
    }

    fn floor(&self) -> &Floor {
        self.stand.floor()
    }

    fn now(&self) -> Millis {
        self.stand.time()
    }

    fn parties(&self) -> impl Iterator<Item = (PartyId, &Entry)> {
        (0..).zip(self.stand.entries())
    }

    /// The number that the next party to book or walk in will have.
    fn next_number(&self) -> u32 {
        self.stand.entries().len() as u32 + 1
    }

    fn guest(&self, party: PartyId) -> Guest {
        self.journal
            .guests
            .get(&(party + 1))
            .cloned()
            .unwrap_or_default()
    }

    /// The stand after some commands, if it takes them all.
    fn after(&self, commands: &[Command]) -> Result<Stand> {
        let mut stand = self.tapped.clone();
        for command in commands {
            stand.apply(self.now().as_minutes(), command.clone())?;
        }
        Ok(stand)
    }

    /// Those who have any of the `tables`, or are booked for any.
    fn parties_of(&self, tables: &[TableIndex]) -> impl Iterator<Item = (PartyId, &Entry)> {
        self.parties().filter(move |(_, entry)| {
            let has_them = entry.presence.is_to_sit() || keeps_its_tables(entry);
            let mut own = self.floor().members(entry.tables).iter();
            has_them && own.any(|table| tables.contains(table))
        })
    }

    /// When the tables of a party that [keeps them](keeps_its_tables) should be ready, as a re-seating plans it.
    fn back_at(&self, entry: &Entry) -> Millis {
        let reset = self.service().timing.reset;
        match entry.presence {
            Presence::Left => entry.finished + reset,
            Presence::Paid => entry.finished + OVERDUE + reset,
            _ if entry.sat + entry.length > self.now() + reset => entry.sat + entry.length,
            _ => self.now() + OVERDUE + reset,
        }
    }

    /// Whether a booking that has not come is past the house's grace.
    fn is_overdue(&self, entry: &Entry) -> bool {
        let grace = grace_at_the_door(self.service());
        entry
            .booked_for()
            .is_some_and(|due| due + grace <= self.now())
    }

    fn troubled_count(&self) -> usize {
        self.parties()
            .filter(|(_, entry)| self.trouble_of(entry).is_some())
            .count()
    }

    /// All bookings that move give up their tables before the `deed`, and get their new ones after it, since two may swap.
    fn moving(
        &self,
        title: &str,
        deed: Option<Command>,
        moves: Vec<(PartyId, Vec<String>)>,
    ) -> Choice {
        let releases = moves.iter().map(|&(party, _)| Command::Promise {
            party: party + 1,
            tables: Vec::new(),
        });
        let mut choice = Choice::new(title, Vec::from_iter(releases.chain(deed)));
        for (party, tables) in moves {
            choice.details.push(self.move_in_words(party, &tables));
            choice.commands.push(Command::Promise {
                party: party + 1,
                tables,
            });
        }
        choice
    }

    /// Why a booking that has yet to sit cannot count on its tables.
    fn trouble_of(&self, entry: &Entry) -> Option<String> {
        let due = entry.booked_for().filter(|_| entry.presence.is_to_sit())?;
        if entry.tables.is_none() {
            return Some("no table is kept".to_owned());
        }
        let others = self.parties_of(self.floor().members(entry.tables));
        let back = others
            .filter(|(_, other)| keeps_its_tables(other))
            .map(|(_, other)| self.back_at(other))
            .max()?;
        (back > due.max(self.now()) + OVERDUE)
            .then(|| format!("table in use until {}", self.clock(back)))
    }
}

fn keeps_its_tables(entry: &Entry) -> bool {
    entry.presence.is_at_a_table() || entry.presence == Presence::Left
}

fn source_of(entry: &Entry) -> String {
    let source = SourceKind::of(entry.is_booked());
    source.name().to_owned()
}
