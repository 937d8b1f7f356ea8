//! Parties to put in the book, from whichever kind of file.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::account::{Account, Reason};
use super::visits::{History, Remarks, Stage, Visit};
use crate::error::{Remedy, Result, Setting};
use crate::guests::{Listed, Place, Source, SourceKind};
use crate::scenario::Service;
use crate::time::Millis;

/// Parties to put in the book, by service.
#[derive(Clone, Debug, Default)]
pub(crate) struct BookingList {
    pub(crate) account: Account,
    pub(crate) services: BTreeMap<Option<Date>, Vec<Listed>>,
    /// The size of each live party that names a table which the floor lacks.
    pub(crate) unplaced: Vec<u16>,
    pub(crate) form: Form,
    pub(crate) remarks: Remarks,
    /// How far each party has come, where its status says.
    pub(crate) stages: BTreeMap<Place, Stage>,
}

/// The kind of file that a list came from, which settles the rules that it is booked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// The classic list, which knows no closing time.
    #[default]
    Requests,
    Guests,
    Export,
}

impl Form {
    /// The latest that a party which wants `time` can be seated.
    pub(crate) fn latest_start(self, service: Service, time: Millis) -> Millis {
        match (self, service.last_seating) {
            (Self::Requests, _) | (Self::Guests, None) => Millis::NEVER,
            (Self::Guests | Self::Export, Some(last_seating)) => last_seating,
            (Self::Export, None) => service.hours.last_arrival.max(time),
        }
    }
}

/// What a list of bookings is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Replay,
    /// Parties count from when they sat down, where that is known.
    Check,
    /// Walk-ins are left out, since they will be drawn.
    Tonight,
}

impl BookingList {
    /// The live parties of an export.
    pub(crate) fn from_history(history: History, purpose: Purpose) -> Self {
        let mut list = Self {
            account: history.account,
            form: Form::Export,
            remarks: history.remarks,
            ..Self::default()
        };
        for visit in history.visits {
            if purpose == Purpose::Check {
                list.stages
                    .extend(visit.stage.map(|stage| (visit.place, stage)));
            }
            match booking(&visit, purpose, history.is_till) {
                Ok(booking) => list.services.entry(visit.date).or_default().push(booking),
                Err(reason) => {
                    if matches!(reason, Reason::UnknownTable(_)) {
                        list.unplaced.push(visit.size);
                    }
                    list.account.put_aside(visit.place, reason);
                }
            }
        }
        Self {
            account: list.account.in_line_order(),
            ..list
        }
    }

    /// The parties of the list's one service. `need` says what cannot be done with several.
    pub(crate) fn only_service(&mut self, need: &str) -> Result<&mut Vec<Listed>> {
        let date = one_date(self.services.keys().copied(), &self.account, need)?;
        Ok(self.services.entry(date).or_default())
    }
}

/// The date that some parties have in common. `need` says what cannot be done with several.
pub(super) fn one_date(
    dates: impl Iterator<Item = Option<Date>>,
    account: &Account,
    need: &str,
) -> Result<Option<Date>> {
    let dates = Vec::from_iter(BTreeSet::from_iter(dates));
    if let [Some(first), .., Some(last)] = dates[..] {
        let problem = format!(
            "{need} needs one service, and there are {} from {first} to {last}",
            dates.len()
        );
        let remedy =
            Remedy::new("choose one, such as the last,", Setting::Date).value(last.to_string());
        return Err(account.fault(problem).remedy(remedy).into());
    }
    Ok(dates.last().copied().flatten())
}

fn booking(visit: &Visit, purpose: Purpose, is_till: bool) -> Result<Listed, Reason> {
    if let Some(absence) = visit.absence() {
        return Err(absence);
    }
    if purpose == Purpose::Tonight && visit.source == Some(SourceKind::WalkIn) {
        return Err(Reason::WalkIn);
    }
    if visit.time < Millis::ZERO {
        return Err(Reason::BeforeOpening);
    }
    let time = match visit.seated {
        Some(seated) if purpose == Purpose::Check => seated.max(Millis::ZERO),
        _ => visit.time,
    };
    let mut booking = visit.asking(time);
    booking.given.tables = visit.tables.clone().map_err(Reason::UnknownTable)?;
    booking.given.due = (time != visit.time).then_some(visit.time);
    let length = visit.stay.filter(|stay| *stay > Millis::ZERO);
    if purpose == Purpose::Tonight {
        // True stays are drawn, and one that was clocked is nothing that the host could have planned.
        booking.given.planned_stay = length.filter(|_| visit.seated.is_none());
        return Ok(booking);
    }
    booking.given.planned_stay = length;
    // A till cannot tell who booked, so its parties are not held to the rules for bookings.
    let has_walked_in = match visit.source {
        Some(source) => source == SourceKind::WalkIn,
        None => is_till,
    };
    if has_walked_in {
        booking.source = Source::WalkIn;
    }
    Ok(booking)
}
