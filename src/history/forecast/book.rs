//! The bookings in hand, and how many guests usually come beyond those.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::past::{Past, days_between};
use super::pattern::Guess;
use super::told::Told;
use crate::error::{Diagnostic, Result};
use crate::guests::SourceKind;
use crate::history::fit::Groundwork;
use crate::read::{self, Input, Reading, Status, Visit};

/// How far ahead guests book is judged from so many of the latest days, and from no fewer than the next.
const DAYS_TO_JUDGE_BY: i64 = 84;
const FEWEST_DAYS: i64 = 14;

/// What the bookings do for a forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BookUse {
    None,
    /// Nothing says when past bookings were made, so a forecast is only kept from falling below them.
    LowerBound,
    Scaled,
}

#[derive(Clone, Copy)]
struct Booking {
    made: Option<Date>,
    covers: f64,
}

#[derive(Clone, Default)]
pub(super) struct Book {
    /// By date and shift.
    bookings: BTreeMap<(Date, usize), Vec<Booking>>,
    /// The first and the last of the past dates whose bookings say when they were made.
    timed: Option<(Date, Date)>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Book {
    /// With no `file`, the history may itself be a book that runs on into the coming days.
    pub(super) fn read(
        file: Option<&Input>,
        reading: &Reading,
        work: &Groundwork,
        told: &Told,
    ) -> Result<Self> {
        let mut book = Self::default();
        let mut visits = work.to_come.clone();
        let mut account = work.account.clone();
        if let Some(file) = file {
            let history = work.read_beside(file, &reading_for(file, reading)?)?;
            if history.visits.iter().any(|visit| visit.date.is_none()) {
                return Err(history
                    .account
                    .fault("it has no dates, and a book for a forecast needs them")
                    .into());
            }
            book.warnings = history.account.all_warnings();
            (visits, account) = (history.visits, history.account);
        }
        let placed = Vec::from_iter(visits.iter().filter_map(|visit| work.place(visit)));
        let is_past = |visit: &Visit| visit.date <= Some(told.today);
        let (own_past, coming): (Vec<_>, Vec<_>) = placed
            .iter()
            .map(|(shift, visit)| (*shift, visit))
            .partition(|(_, visit)| is_past(visit));
        if file.is_none() && coming.is_empty() {
            return Ok(book);
        }
        book.add(&coming);
        let is_in_hand = |((date, _), bookings): (&(Date, usize), &Vec<Booking>)| {
            told.has(*date) && made_by(told.today, bookings) > 0.0
        };
        if !book.bookings.iter().any(is_in_hand) {
            let problem = format!(
                "it has no booking for {} to {} that was made by {}, so it is not used",
                told.start, told.end, told.today
            );
            book.warnings.extend(file.map(|_| account.fault(problem)));
            book.bookings.clear();
            return Ok(book);
        }
        let mut of_history = Vec::new();
        for (shift, history) in work.shifts.iter().enumerate() {
            of_history.extend(history.visits.iter().map(|visit| (shift, visit)));
        }
        for earlier in [own_past, of_history] {
            if book.timed.is_none()
                && let Some(dates) = timed_dates(&earlier)
            {
                book.timed = Some(dates);
                book.add(&earlier);
            }
        }
        Ok(book)
    }

    /// Nothing tells when a booking was cancelled, so it never counts. A no-show was in hand like any other.
    fn add(&mut self, visits: &[(usize, &Visit)]) {
        for &(shift, visit) in visits.iter().filter(|(_, visit)| is_a_booking(visit)) {
            let booking = Booking {
                made: visit.booked_on,
                covers: visit.size.into(),
            };
            if let Some(date) = visit.date {
                self.bookings
                    .entry((date, shift))
                    .or_default()
                    .push(booking);
            }
        }
    }

    pub(super) fn usage(&self) -> BookUse {
        match self.timed {
            Some(_) => BookUse::Scaled,
            None if self.bookings.is_empty() => BookUse::None,
            None => BookUse::LowerBound,
        }
    }

    fn in_hand(&self, date: Date, shift: usize, days_ahead: i64) -> f64 {
        let then = date.saturating_sub(jiff::Span::new().days(days_ahead));
        self.bookings
            .get(&(date, shift))
            .map_or(0.0, |bookings| made_by(then, bookings))
    }

    /// Those who have booked by `today`, and as much of the `usual` covers as is usually yet to come by then.
    pub(super) fn added_to(
        &self,
        usual: f64,
        date: Date,
        shift: usize,
        today: Date,
        past: &Past,
    ) -> Guess {
        let days_ahead = days_between(today, date);
        let booked = self.in_hand(date, shift, days_ahead);
        let (mut came, mut had_booked) = (0.0, 0.0);
        if let Some((first, last)) = self
            .timed
            .filter(|&(first, _)| days_between(first, today) >= FEWEST_DAYS - 1)
        {
            for service in past.up_to(today.min(last), DAYS_TO_JUDGE_BY) {
                if service.date >= first && past.meals[service.shift] == past.meals[shift] {
                    came += service.covers;
                    had_booked += self.in_hand(service.date, service.shift, days_ahead);
                }
            }
        }
        let likely = if had_booked == 0.0 {
            usual.max(booked)
        } else if had_booked > came {
            booked * came / had_booked
        } else {
            booked + usual * (1.0 - had_booked / came)
        };
        Guess { likely, booked }
    }
}

fn is_a_booking(visit: &Visit) -> bool {
    matches!(visit.status, Status::Live | Status::NoShow)
        && visit.source != Some(SourceKind::WalkIn)
}

/// The covers. A booking that does not say when it was made is taken to be in hand.
fn made_by(date: Date, bookings: &[Booking]) -> f64 {
    let made = bookings.iter().filter(|booking| booking.made <= Some(date));
    made.fold(0.0, |covers, booking| covers + booking.covers)
}

/// The first and last dates of some past bookings, if they are enough to show how far ahead guests book.
fn timed_dates(visits: &[(usize, &Visit)]) -> Option<(Date, Date)> {
    let bookings = || {
        visits
            .iter()
            .map(|(_, visit)| visit)
            .filter(|visit| is_a_booking(visit))
    };
    let timed = || {
        bookings()
            .filter(|visit| visit.booked_on.is_some())
            .filter_map(|visit| visit.date)
    };
    let (first, last) = timed().min().zip(timed().max())?;
    (2 * timed().count() > bookings().count() && days_between(first, last) >= FEWEST_DAYS - 1)
        .then_some((first, last))
}

/// A book may come from another system than the history, so it is read by the settings that name its own columns.
fn reading_for(file: &Input, of_history: &Reading) -> Result<Reading> {
    let headers = read::headers([file], &Reading::default())?;
    let is_there = |name: &str| {
        headers
            .iter()
            .any(|header| header.eq_ignore_ascii_case(name.trim()))
    };
    let mut reading = Reading {
        site: None,
        sheets: Vec::new(),
        ..of_history.clone()
    };
    reading.columns.retain(|column| {
        column
            .split_once('=')
            .is_some_and(|(_, names)| names.split('+').any(is_there))
    });
    reading.filters.retain(|filter| {
        filter
            .split_once('=')
            .is_some_and(|(name, _)| is_there(name))
    });
    if !read::inspect([file], &reading, None)?
        .overview
        .sites
        .is_empty()
    {
        reading.site.clone_from(&of_history.site);
    }
    Ok(reading)
}
