//! Answers that take a re-seating: to a caller, and for bookings that have lost their tables.

use serde::Serialize;

use super::room::Listing;
use super::{Choice, Desk};
use crate::error::{Error, Result};
use crate::numerals::counted;
use crate::policy::PartyId;
use crate::read::Reading;
use crate::run::Options;
use crate::stand::Command;
use crate::time::Millis;
use crate::tonight::reseat::{Proof, Reseat, Reseating, reseat_service};

/// Somebody is on the phone.
const SECONDS_TO_SEARCH: f64 = 2.0;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rebooking {
    pub answer: String,
    /// The number that a caller would have.
    pub party: u32,
    pub buttons: Vec<Choice>,
}

impl Desk<'_> {
    /// Whether so many guests can be booked for the minute `at`: yes, yes with some moves, or the nearest times.
    pub fn call(&self, size: u16, at: f64, options: &Options) -> Result<Rebooking> {
        let (reseat, booking) = self.booking(size, Millis::from_minutes(at), options)?;
        let clock = self.clock(Millis::from_minutes(at));
        let mut buttons = Vec::from_iter(booking);
        let answer = if let Some(booking) = buttons.first() {
            match booking.details.len() {
                0 => "Yes.".to_owned(),
                moves => format!("Yes, with {}.", counted(moves, "move")),
            }
        } else {
            for offer in reseat.offers() {
                buttons.extend(
                    self.booking(size, Millis::from_minutes(offer.time), options)?
                        .1,
                );
            }
            let no = match reseat.status() {
                Proof::BestFound => format!("No room was found at {clock}"),
                _ => format!("Not at {clock}"),
            };
            match (
                reseat
                    .why_not_added()
                    .unwrap_or("another booking would lose its table".to_owned()),
                buttons.len(),
            ) {
                (why, 0) => format!("{no}: {why}. No other time was found."),
                (why, 1) => format!("{no}: {why}. This is the nearest time."),
                (why, _) => format!("{no}: {why}. These are the nearest times."),
            }
        };
        Ok(Rebooking {
            answer,
            party: self.next_number(),
            buttons,
        })
    }

    /// The fewest moves that give the most bookings tables.
    pub fn reseating(&self, options: &Options) -> Result<Rebooking> {
        let listing = self.promises();
        let reseat = self.reseat(&listing, None, false, options)?;
        let choice = self.moves_of("Accept the moves", &reseat, &listing);
        let without = reseat
            .assignments()
            .filter(|assignment| assignment.tables.is_empty())
            .filter_map(|assignment| listing.on_line(assignment.line?))
            .filter(|&party| self.stand.entry(party).presence.is_to_sit())
            .count();
        let troubled = self.troubled_count();
        let choice = choice
            .filter(|_| without == 0 || without < troubled)
            .unwrap_or(Choice::new("", []));
        self.after(&choice.commands)?;
        let answer = match (choice.details.len(), without) {
            (0, 0) => "Every booking has a table, and nobody need move.".to_owned(),
            (0, _) => "No move was found that helps. Those bookings wait for the first table that comes free.".to_owned(),
            (moves, 0) => format!("Every booking has a table after {}.", counted(moves, "move")),
            (moves, _) => format!("With {}, {} will still have to wait for a table.", counted(moves, "move"), counted(without, "booking")),
        };
        let buttons = Vec::from_iter((!choice.commands.is_empty()).then_some(choice));
        Ok(Rebooking {
            answer,
            party: self.next_number(),
            buttons,
        })
    }

    /// The host's sheet, with the names and notes.
    pub fn sheet(&self, options: &Options) -> Result<Reseat> {
        self.reseat(&self.promises(), None, true, options)
    }

    /// The room without its waiting walk-ins, who have been promised no table.
    fn promises(&self) -> Listing {
        let mut listing = self.listing();
        listing.0.retain(|&party| {
            let entry = self.stand.entry(party);
            entry.is_booked() || !entry.presence.is_to_sit()
        });
        listing
    }

    fn booking(
        &self,
        size: u16,
        at: Millis,
        options: &Options,
    ) -> Result<(Reseat, Option<Choice>)> {
        let mut listing = self.promises();
        let found = self.booking_beside(&listing, size, at, options)?;
        let all = listing.0.len();
        // The solver may seat a booking that has no table in the place of one that has.
        listing
            .0
            .retain(|&party| !self.stand.entry(party).tables.is_none());
        if found.1.is_none() && found.0.why_not_added().is_none() && listing.0.len() < all {
            return self.booking_beside(&listing, size, at, options);
        }
        Ok(found)
    }

    fn booking_beside(
        &self,
        listing: &Listing,
        size: u16,
        at: Millis,
        options: &Options,
    ) -> Result<(Reseat, Option<Choice>)> {
        let reseat = self.reseat(
            listing,
            Some(format!("{} {size}", self.with_am_or_pm(at))),
            false,
            options,
        )?;
        let tables = reseat
            .assignments()
            .last()
            .map(|caller| caller.tables)
            .unwrap_or_default();
        if tables.is_empty() {
            return Ok((reseat, None));
        }
        let title = format!(
            "Book {size} at {}, table {}",
            self.clock(at),
            tables.join("+")
        );
        let Some(mut choice) = self.moves_of(&title, &reseat, listing) else {
            return Ok((reseat, None));
        };
        choice.commands.push(Command::Expect {
            size,
            at: at.as_minutes(),
            stay: None,
            section: None,
            kind: None,
        });
        choice.commands.push(Command::Promise {
            party: self.next_number(),
            tables,
        });
        self.after(&choice.commands)?;
        Ok((reseat, Some(choice)))
    }

    fn reseat(
        &self,
        listing: &Listing,
        caller: Option<String>,
        has_names: bool,
        options: &Options,
    ) -> Result<Reseat> {
        if self.is_over() {
            return Err(Error::new("this service is over"));
        }
        let mut reading = Reading::default();
        if has_names {
            reading.columns = vec!["name=name".to_owned(), "note=note".to_owned()];
        }
        let reseating = Reseating {
            add: Vec::from_iter(caller),
            now: Some(self.with_am_or_pm(self.now().max(Millis::ZERO))),
            time_limit: Some(SECONDS_TO_SEARCH),
            ..Reseating::default()
        };
        reseat_service(
            self.service(),
            &self.file_of(listing, has_names)?,
            &reading,
            &reseating,
            options,
        )
    }

    /// Such a time has only one reading.
    fn with_am_or_pm(&self, time: Millis) -> String {
        let minutes = ((self.service().hours.opens + time).as_minutes() as i64).rem_euclid(24 * 60);
        let (hour, half) = (
            (minutes / 60 + 11) % 12 + 1,
            if minutes < 12 * 60 { "am" } else { "pm" },
        );
        format!("{hour}:{:02}{half}", minutes % 60)
    }

    /// `None` if a booking would lose tables that it can count on.
    fn moves_of(&self, title: &str, reseat: &Reseat, listing: &Listing) -> Option<Choice> {
        let mut moves: Vec<(PartyId, Vec<String>)> = Vec::new();
        for assignment in reseat.assignments() {
            if let Some(party) = assignment.line.and_then(|line| listing.on_line(line))
                && let entry = self.stand.entry(party)
                && entry.presence.is_to_sit()
                && assignment.tables != self.stand.ids_of(entry.tables)
            {
                if assignment.tables.is_empty() && self.trouble_of(entry).is_none() {
                    return None;
                }
                moves.push((party, assignment.tables));
            }
        }
        Some(self.moving(title, None, moves))
    }
}
