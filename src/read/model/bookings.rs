//! Parties to put in the book, from whichever kind of file.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::account::{Account, Reason};
use super::served::{Overlaps, as_it_was_served, set_other_rooms_aside};
use super::visits::{History, Remarks, Stage, Visit};
use crate::error::{Remedy, Result, Setting};
use crate::floor::{Classes, Shut};
use crate::guests::{Listed, Place, Source, SourceKind};
use crate::numerals::counted;
use crate::scenario::Service;
use crate::time::Millis;

/// Parties to put in the book, by service.
#[derive(Clone, Debug, Default)]
pub(crate) struct BookingList {
    pub(crate) account: Account,
    pub(crate) services: BTreeMap<Option<Date>, Vec<Listed>>,
    /// Their bookings are taken to name no table.
    pub(crate) unknown_tables: Vec<UnknownTable>,
    pub(crate) form: ListForm,
    pub(crate) remarks: Remarks,
    /// How far each party has come, where its status says.
    pub(crate) stages: BTreeMap<Place, Stage>,
    /// The side rooms that the file shows to be shut.
    pub(crate) shut: Shut,
    /// Whether it lists orders, whose parties have all sat.
    pub(crate) is_till: bool,
}

/// A table that a party names and the floor lacks.
#[derive(Clone, Debug)]
pub(crate) struct UnknownTable {
    pub(crate) place: Place,
    /// As the file has it.
    pub(crate) name: String,
    size: u16,
}

impl UnknownTable {
    pub(super) fn of(visit: &Visit) -> Option<Self> {
        Some(Self {
            place: visit.place,
            name: visit.tables.clone().err()?,
            size: visit.size,
        })
    }
}

/// The kind of file that a list came from, which settles the rules that it is booked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ListForm {
    /// The classic list, which knows no closing time.
    #[default]
    Requests,
    Guests,
    Export,
}

impl ListForm {
    /// The latest that a party which wants `time` can be seated.
    pub(crate) fn latest_start(self, service: &Service, time: Millis) -> Millis {
        match (self, service.timing.last_seating) {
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
    /// A request list of one service, from no file.
    pub(crate) fn undated(parties: Vec<Listed>) -> Self {
        Self {
            services: [(None, parties)].into(),
            ..Self::default()
        }
    }

    /// The live parties of an export.
    pub(crate) fn from_history(mut history: History, service: &Service, purpose: Purpose) -> Self {
        let mut shut = history.shut;
        match purpose {
            _ if !history.is_till => {}
            Purpose::Replay => shut = as_it_was_served(&mut history, service, Overlaps::Cut),
            Purpose::Check => shut = as_it_was_served(&mut history, service, Overlaps::Kept),
            Purpose::Tonight => set_other_rooms_aside(&mut history),
        }
        let mut list = Self {
            account: history.account,
            form: ListForm::Export,
            remarks: history.remarks,
            shut,
            is_till: history.is_till,
            ..Self::default()
        };
        for visit in history.visits {
            if purpose != Purpose::Tonight {
                list.stages
                    .extend(visit.stage.map(|stage| (visit.place, stage)));
            }
            match booking(&visit, purpose, history.is_till) {
                Ok(booking) => {
                    list.unknown_tables.extend(UnknownTable::of(&visit));
                    list.services.entry(visit.date).or_default().push(booking);
                }
                Err(reason) => list.account.put_aside(visit.place, reason),
            }
        }
        warn_of_unknown_tables(&mut list.account, &list.unknown_tables);
        Self {
            account: list.account.in_line_order(),
            ..list
        }
    }

    /// Whether a row's status says that its party is at its tables.
    pub(crate) fn is_seated(&self, place: Place) -> bool {
        matches!(self.stages.get(&place), Some(Stage::Seated | Stage::Paid))
    }

    /// The parties of the list's one service. `need` says what cannot be done with several.
    pub(crate) fn only_service(&mut self, need: &str) -> Result<&mut Vec<Listed>> {
        let date = one_date(self.services.keys().copied(), &self.account, need)?;
        Ok(self.services.entry(date).or_default())
    }
}

/// Once for each name.
pub(super) fn warn_of_unknown_tables(account: &mut Account, unknown: &[UnknownTable]) {
    let mut by_name: Vec<&UnknownTable> = unknown.iter().collect();
    by_name.sort_by_key(|table| &table.name);
    for rows in by_name.chunk_by(|one, other| one.name == other.name) {
        let UnknownTable { place, name, size } = rows[0];
        let others = match rows.len() - 1 {
            0 => String::new(),
            count => format!(", as in {}", counted(count, "later row")),
        };
        let warning =
            format!("the floor has no table {name}, so this party of {size} needs another{others}");
        account.warn(*place, warning);
    }
}

/// Once for each size that [borrows its stay](borrowed_stay).
pub(crate) fn warn_of_sizes<'a>(
    account: &mut Account,
    service: &Service,
    rows: impl IntoIterator<Item = &'a Listed>,
) {
    let mut classes = Classes::default();
    let mut told = BTreeSet::new();
    for row in rows {
        if let Some(warning) = borrowed_stay(service, &mut classes, row)
            && told.insert(row.party.size)
        {
            account.warn(row.place(), warning);
        }
    }
}

/// Says whose stay is planned for a party that could sit, if the scenario lacks its size and the row gives none.
pub(crate) fn borrowed_stay(
    service: &Service,
    classes: &mut Classes,
    row: &Listed,
) -> Option<String> {
    let size = row.party.size;
    let is_borrowed = service.profile(size).is_none()
        && row.given.planned_stay.is_none()
        && (!row.given.tables.is_empty() || classes.can_seat(&service.floor, row.party));
    is_borrowed.then(|| {
        format!(
            "the scenario has no party of {size}, so one is taken to stay as long as a party of {}",
            service.nearest_size(size)
        )
    })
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
    booking.given.tables = visit.tables.clone().unwrap_or_default();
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
