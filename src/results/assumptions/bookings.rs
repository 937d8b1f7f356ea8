//! `[bookings]`.

use super::wording::{self, by_time, length, minutes, of_keys, percent, some_of};
use super::{Basis, Line};
use crate::numerals::{counted, number};
use crate::scenario::{Assign, Distribution};
use crate::time::Millis;

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    let mut lines = vec![
        requests(basis),
        slots(basis),
        flexibility(basis),
        pacing(basis),
        overbooking(basis),
        no_shows(basis),
        lateness(basis),
    ];
    lines.extend(of_keys(
        basis.has_bookings().then_some(&basis.service.bookings),
    ));
    lines.extend([patience(basis), assignment(basis)]);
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

fn slots(basis: &Basis<'_>) -> Option<String> {
    let slot = minutes(basis.service.bookings.slot);
    let sittings = sittings(basis);
    basis.has_requests().then(|| {
        if sittings.is_empty() {
            format!("The book has a slot every {slot}.")
        } else {
            format!(
                "Bookings are taken only for sittings at {}.",
                some_of(sittings)
            )
        }
    })
}

fn sittings(basis: &Basis<'_>) -> Vec<String> {
    let hours = basis.service.hours;
    let sittings = basis.service.bookings.times.iter();
    sittings.map(|&time| hours.clock(time)).collect()
}

fn overbooking(basis: &Basis<'_>) -> Option<String> {
    let covers = basis.service.bookings.overbook;
    (basis.has_requests() && covers > 0).then(|| {
        format!("The book is overbooked by up to {} a service. Those parties wait ahead of the walk-ins.", counted(covers, "cover"))
    })
}

fn flexibility(basis: &Basis<'_>) -> Option<String> {
    if !sittings(basis).is_empty() && basis.service.bookings.flexibility.is_none() {
        let sentence = "A party takes the sitting nearest to the time that it wants, and is declined if that is full.";
        return basis.has_requests().then(|| sentence.to_owned());
    }
    basis.has_requests().then(
        || match basis.service.bookings.flexibility.unwrap_or_default() {
            Millis::ZERO => {
                "A party that cannot have the slot that it wants is declined.".to_owned()
            }
            shift => format!(
                "A party will shift by up to {}, and is otherwise declined.",
                minutes(shift)
            ),
        },
    )
}

fn pacing(basis: &Basis<'_>) -> Option<String> {
    let hours = basis.service.hours;
    // The last arrival is a slot too.
    let end = hours.last_arrival + Millis::TICK;
    basis
        .has_requests()
        .then(|| match &basis.service.bookings.pacing {
            Some(pacing) => format!(
                "Pacing limits the covers in a slot to {}.",
                by_time(pacing, hours, end)
            ),
            None => "There is no pacing: only the tables limit a slot.".to_owned(),
        })
}

fn no_shows(basis: &Basis<'_>) -> Option<String> {
    let share = percent(basis.service.bookings.no_show);
    basis
        .has_bookings()
        .then(|| format!("Of booked parties, {share} do not show."))
}

fn lateness(basis: &Basis<'_>) -> Option<String> {
    let late = &basis.service.bookings.late;
    basis.has_bookings().then(|| {
        if *late == Distribution::ZERO {
            return "Booked parties come on time.".to_owned();
        }
        let by = length(basis.service, "bookings.late", late);
        let aside = if late.mean() < 0.0 {
            "; below zero is early"
        } else {
            ""
        };
        format!("Booked parties are late by {by}{aside}.")
    })
}

fn patience(basis: &Basis<'_>) -> Option<String> {
    let patience = basis.service.bookings.patience.as_ref();
    let patience = wording::patience(basis.service, "bookings.patience", patience);
    basis
        .has_bookings()
        .then(|| format!("Booked parties {patience}."))
}

fn assignment(basis: &Basis<'_>) -> Option<String> {
    let sentence = match basis.service.bookings.assign {
        Assign::Pooled => "The host may move a booking to other tables.",
        Assign::Locked => "A booking keeps the tables that it was given.",
    };
    basis.has_bookings().then(|| sentence.to_owned())
}
