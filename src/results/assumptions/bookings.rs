//! `[bookings]`.

use super::wording::{self, by_time, length, minutes, of_keys, percent, some_of};
use super::{Basis, Line};
use crate::numerals::{counted, number};
use crate::scenario::{Assign, Distribution, Service};
use crate::show::words::only_if;
use crate::time::Millis;

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    let service = basis.service;
    let if_requested = |say: fn(&Service) -> String| basis.has_requests().then(|| say(service));
    let if_booked = |say: fn(&Service) -> String| basis.has_bookings().then(|| say(service));
    let mut lines = vec![
        requests(basis),
        if_requested(slots),
        if_requested(flexibility),
        if_requested(pacing),
        if_requested(overbooking).filter(|_| service.bookings.overbook > 0),
        if_booked(no_shows),
        if_booked(lateness),
    ];
    lines.extend(of_keys(basis.has_bookings().then_some(&service.bookings)));
    lines.extend([if_booked(patience), if_booked(assignment)]);
    lines
}

fn requests(basis: &Basis<'_>) -> Option<String> {
    let hours = basis.service.hours;
    let rates = &basis.service.bookings.per_hour;
    if !basis.draws_requests() {
        let goes_unsaid = basis.is_replay() || basis.has_bookings();
        return (!goes_unsaid).then(|| "Nobody books.".to_owned());
    }
    Some(format!(
        "Requests to book come to {} in an average service. By the time wanted, the number an hour is {}.",
        number(basis.service.expected_requests(), 1),
        by_time(rates, hours, hours.last_arrival)
    ))
}

fn slots(service: &Service) -> String {
    let rules = &service.bookings;
    if rules.times.is_empty() {
        return format!("The book has a slot every {}.", minutes(rules.slot));
    }
    let sittings = rules.times.iter().map(|&time| service.hours.clock(time));
    let sittings = some_of(sittings.collect());
    format!("Bookings are taken only for sittings at {sittings}.")
}

fn overbooking(service: &Service) -> String {
    format!(
        "The book is overbooked by up to {} a service. Those parties wait ahead of the walk-ins.",
        counted(service.bookings.overbook, "cover")
    )
}

fn flexibility(service: &Service) -> String {
    match service.bookings.flexibility {
        None if !service.bookings.times.is_empty() => {
            "A party takes the sitting nearest to the time that it wants, and is declined if that is full.".to_owned()
        }
        None | Some(Millis::ZERO) => {
            "A party that cannot have the slot that it wants is declined.".to_owned()
        }
        Some(shift) => format!(
            "A party will shift by up to {}, and is otherwise declined.",
            minutes(shift)
        ),
    }
}

fn pacing(service: &Service) -> String {
    let Some(pacing) = &service.bookings.pacing else {
        return "There is no pacing: only the tables limit a slot.".to_owned();
    };
    // The last arrival is a slot too.
    let end = service.hours.last_arrival + Millis::TICK;
    let covers = by_time(pacing, service.hours, end);
    format!("Pacing limits the covers in a slot to {covers}.")
}

fn no_shows(service: &Service) -> String {
    let share = percent(service.bookings.no_show);
    format!("Of booked parties, {share} do not show.")
}

fn lateness(service: &Service) -> String {
    let late = &service.bookings.late;
    if *late == Distribution::ZERO {
        return "Booked parties come on time.".to_owned();
    }
    let by = length(service, "bookings.late", late);
    let aside = only_if(late.mean() < 0.0, "; below zero is early");
    format!("Booked parties are late by {by}{aside}.")
}

fn patience(service: &Service) -> String {
    let patience = service.bookings.patience.as_ref();
    let patience = wording::patience(service, "bookings.patience", patience);
    format!("Booked parties {patience}.")
}

fn assignment(service: &Service) -> String {
    let sentence = match service.bookings.assign {
        Assign::Pooled => "The host may move a booking to other tables.",
        Assign::Locked => "A booking keeps the tables that it was given.",
    };
    sentence.to_owned()
}
