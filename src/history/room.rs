//! The room at one moment, from a list of who is there or from an export of tonight.

use super::account::{Account, Reason};
use super::bookings::one_date;
use super::inspection::Status;
use super::visits::{History, Stage, Visit};
use crate::error::{Faults, Result};
use crate::floor::TableIndex;
use crate::guests::{Attendee, OVERDUE, Presence, Source, SourceKind};
use crate::time::{Hours, Millis};

/// A booked party that is marked as seated may have come this early.
const EARLY: Millis = Millis::minutes(45);
const SEATED: Presence = Presence::Seated {
    kitchen_delay: Millis::ZERO,
};

#[derive(Clone, Debug)]
pub(crate) struct RoomNow {
    pub(crate) now: Millis,
    pub(crate) attendees: Vec<Attendee>,
    /// The tables of parties that have gone, and when.
    pub(crate) vacated: Vec<(Vec<TableIndex>, Millis)>,
    /// Dates show a system's export, in which a party that has gone may still be marked as seated.
    pub(crate) is_dated: bool,
    pub(crate) account: Account,
}

/// What a row comes to.
enum Standing {
    Here(Presence, Millis),
    /// With the time, if it is known.
    Gone(Option<Millis>),
    Aside(Reason),
}

/// What is amiss with the time of a party.
enum Oddity {
    Impossible(String),
    Doubtful(String),
}

impl RoomNow {
    /// Nothing that the file knows of later than `now` is used, but for the bookings.
    pub(crate) fn from_history(history: History, hours: Hours, now: Millis) -> Result<Self> {
        let History {
            visits,
            mut account,
            is_till,
            ..
        } = history;
        let date = one_date(visits.iter().map(|visit| visit.date), &account, "a quote")?;
        let mut faults = Faults::new(&account.name());
        let mut attendees = Vec::new();
        let mut vacated = Vec::new();
        for visit in &visits {
            let has_walked_in = is_till || visit.source == Some(SourceKind::WalkIn);
            match (standing(visit, has_walked_in, now), &visit.tables) {
                (Standing::Aside(reason), _) => account.put_aside(visit.place, reason),
                (Standing::Gone(left), tables) => {
                    vacated.extend(tables.clone().ok().zip(left));
                    account.put_aside(visit.place, Reason::Gone);
                }
                (Standing::Here(..), Err(table)) => {
                    faults.push(
                        account.fault_at(visit.place, format!("the floor has no table {table}")),
                    );
                }
                (Standing::Here(presence, time), Ok(tables)) => {
                    let at_its_row = |message| account.fault_at(visit.place, message);
                    match oddity(visit, presence, time, hours, now) {
                        Some(Oddity::Impossible(message)) => faults.push(at_its_row(message)),
                        Some(Oddity::Doubtful(message)) => {
                            let caution = at_its_row(message);
                            account.warnings.push(caution);
                        }
                        None => {}
                    }
                    attendees.push(attendee(visit, presence, time, tables, now));
                }
            }
        }
        faults.finish()?;
        warn_of_guesses(&mut account, &visits, now);
        Ok(Self {
            now,
            attendees,
            vacated,
            is_dated: date.is_some(),
            account: account.in_line_order(),
        })
    }
}

fn oddity(
    visit: &Visit,
    presence: Presence,
    time: Millis,
    hours: Hours,
    now: Millis,
) -> Option<Oddity> {
    if presence == Presence::Expected {
        return (time + OVERDUE < now).then(|| {
            Oddity::Doubtful(format!(
                "the booking of {} has not come, and is likely a no-show; if it is here, mark it seated or arrived",
                hours.clock(time)
            ))
        });
    }
    if time <= now || visit.stage == Some(Stage::Arrived) {
        return None;
    }
    let clocks = format!(
        "from {}, and it is only {}",
        hours.clock(time),
        hours.clock(now)
    );
    Some(if time > now + EARLY {
        Oddity::Impossible(format!("this party is here {clocks}"))
    } else {
        Oddity::Doubtful(format!(
            "this party is listed {clocks}; it is taken to have come early"
        ))
    })
}

fn warn_of_guesses(account: &mut Account, visits: &[Visit], now: Millis) {
    // A failed export leaves such a file, and it would pass for an empty room.
    if account.rows == 0 {
        let caution = account.fault("it lists nobody, so the room is taken to be empty");
        account.warnings.push(caution);
    }
    let is_guessed = |visit: &&Visit| {
        visit.stage.is_none()
            && visit.seated.is_none()
            && visit.status == Status::Live
            && visit.time <= now
    };
    if let Some(first) = visits.iter().find(is_guessed) {
        let message = "nothing says whether this party is seated, waiting or booked, \
                       so it and any like it are taken to be seated if they have tables";
        account.warn(first.place, message);
    }
}

/// Of a party that is here.
fn is_booking(visit: &Visit) -> bool {
    match visit.source {
        Some(source) => source == SourceKind::Booked,
        None => visit.stage == Some(Stage::Arrived),
    }
}

fn standing(visit: &Visit, has_walked_in: bool, now: Millis) -> Standing {
    let gives_up_later = visit
        .gave_up_after
        .is_some_and(|wait| visit.time <= now && now < visit.time + wait);
    if gives_up_later {
        return Standing::Here(Presence::Waiting, visit.time);
    }
    if let Some(absence) = visit.absence() {
        return Standing::Aside(absence);
    }
    let sat = visit.seated.unwrap_or(visit.time);
    let left = visit.stay.map(|stay| sat + stay);
    let has_tables = !visit.tables.as_ref().is_ok_and(Vec::is_empty);
    let unseated = match (has_walked_in, visit.time <= now) {
        (true, true) => Standing::Here(Presence::Waiting, visit.time),
        (true, false) => Standing::Aside(Reason::YetToCome),
        (false, _) => Standing::Here(Presence::Expected, visit.time),
    };
    if visit.seated.is_some_and(|sat| sat > now) {
        return unseated;
    }
    let is_stay_trusted = match visit.stage {
        None | Some(Stage::Finished) => true,
        Some(Stage::Seated) => false,
        // Beside a status, a length of stay may be only what was planned.
        Some(_) => visit.seated.is_some(),
    };
    if is_stay_trusted && left.is_some_and(|left| left <= now) {
        return Standing::Gone(left);
    }
    match visit.stage {
        Some(Stage::Finished) if sat > now => unseated,
        Some(Stage::Finished) if left.is_none() || visit.seated.is_none() => Standing::Gone(None),
        _ if visit.seated.is_some() => Standing::Here(SEATED, sat),
        Some(Stage::Seated) => Standing::Here(SEATED, sat),
        // It waits for a booking, and is not at the door.
        Some(Stage::Waiting) if visit.time > now + EARLY => Standing::Aside(Reason::YetToCome),
        Some(Stage::Waiting | Stage::Arrived) => Standing::Here(Presence::Waiting, visit.time),
        None if has_tables && sat <= now => Standing::Here(SEATED, sat),
        _ => unseated,
    }
}

fn attendee(
    visit: &Visit,
    presence: Presence,
    time: Millis,
    tables: &[TableIndex],
    now: Millis,
) -> Attendee {
    let is_booked = presence == Presence::Expected || is_booking(visit);
    let mut row = visit.asking(time);
    if !is_booked {
        row.source = Source::WalkIn;
    }
    // Only a booking that has yet to sit has a time still to come.
    if !is_booked || presence == SEATED {
        row.time = row.time.min(now);
    }
    if presence != SEATED {
        row.time = row.time.max(Millis::ZERO);
    }
    row.given.tables = tables.to_vec();
    row.given.planned_stay = visit
        .stay
        .filter(|&stay| visit.seated.is_none() && stay > Millis::ZERO);
    Attendee { row, presence }
}
