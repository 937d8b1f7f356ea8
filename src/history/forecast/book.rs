//! The bookings in hand, and how many guests usually come beyond those.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::past::{Past, service_day};
use super::pattern::Guess;
use super::told::Told;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::guests::SourceKind;
use crate::history::evidence::visits::days_between;
use crate::history::fit::Groundwork;
use crate::read::{self, Input, Reading, Status, Visit};

/// How far ahead guests book is judged from so many of the latest days.
const DAYS_TO_JUDGE_BY: i64 = 84;
/// It is not judged from fewer.
const FEWEST_DAYS: i64 = 14;

/// A book is taken to stop where its next booking is more days away than this.
const LONGEST_GAP: i64 = 4;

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
    status: Status,
}

#[derive(Clone, Default)]
pub(super) struct Book {
    /// By service day and shift.
    bookings: BTreeMap<(Date, usize), Vec<Booking>>,
    /// The first and the last of the past dates whose bookings say when they were made.
    timed: Option<(Date, Date)>,
    /// The days from its export to the end of the history, which are below 0 if it is newer. Past weeks are tried with a book that is as old.
    age: i64,
    /// The days after the history that it has bookings for. Beyond those it is only a lower bound.
    reach: i64,
    /// From this date on, a booking that is marked as cancelled is known to be so.
    knows_cancellations_from: Option<Date>,
    /// The guests who have booked for each coming day, whether or not it has a service.
    pub(super) by_day: BTreeMap<Date, f64>,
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
        let (mut visits, mut account) = (work.to_come.clone(), work.account.clone());
        if !visits.is_empty() {
            visits.extend(
                work.cancelled
                    .iter()
                    .filter(|visit| visit.date > Some(told.today))
                    .cloned(),
            );
        }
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
        visits.retain(is_a_booking);
        let (own_past, mut coming): (Vec<_>, Vec<_>) = visits
            .iter()
            .partition(|visit| visit.date <= Some(told.today));
        if file.is_none() && coming.is_empty() {
            return Ok(book);
        }
        book.learn_from_the_past(own_past, work, told);
        let made = visits.iter().chain(
            work.shifts
                .iter()
                .flat_map(|shift| &shift.visits)
                .filter(|_| file.is_none()),
        );
        let known = made.filter_map(|visit| visit.booked_on);
        let newest = known.clone().max().filter(|_| !told.hides_later_days);
        // Bookings that were made after the first day would give its covers away, to the test as well.
        let usable = newest.map_or(told.today, |made| made.min(told.start));
        let exported = known.filter(|&made| made <= usable).max();
        if let Some(newest) = newest.filter(|&made| made > told.start && file.is_some()) {
            let problem = format!(
                "it has bookings that were made on {newest}, but those made after {usable} do not count, since the first days have passed"
            );
            let remedy = Remedy::new("begin later, as", Setting::Start).value(newest.to_string());
            book.warnings.push(account.fault(problem).remedy(remedy));
        }
        book.age = exported.map_or(0, |date| days_between(date, told.today));
        if book.timed.is_none() {
            book.age = book.age.min(0);
        }
        book.knows_cancellations_from =
            (!told.hides_later_days && newest <= Some(told.start)).then_some(told.start);
        coming.retain(|visit| book.made_on(visit) <= exported.max(Some(told.today)));
        book.add_the_coming(coming, work, told);
        let problems = book.problems(told);
        book.warnings.extend(
            problems
                .into_iter()
                .filter(|_| file.is_some())
                .map(|problem| account.fault(problem)),
        );
        if book.by_day.is_empty() {
            return Ok(Self {
                warnings: book.warnings,
                ..Self::default()
            });
        }
        Ok(book)
    }

    /// By the book's `own_past` if that shows when guests book, and otherwise by the history's.
    fn learn_from_the_past(&mut self, own_past: Vec<&Visit>, work: &Groundwork, told: &Told) {
        let own_past = Vec::from_iter(own_past.into_iter().filter_map(|visit| work.place(visit)));
        let mut of_history = Vec::new();
        for (shift, history) in work.shifts.iter().enumerate() {
            of_history.extend(history.visits.iter().map(|visit| (shift, visit)));
        }
        let cancelled = Vec::from_iter(work.cancelled.iter().filter_map(|visit| work.place(visit)));
        let cancelled_before = cancelled
            .iter()
            .filter(|(_, visit)| visit.date <= Some(told.today));
        of_history.extend(cancelled_before.map(|(shift, visit)| (*shift, visit)));
        for earlier in [
            Vec::from_iter(own_past.iter().map(|(shift, visit)| (*shift, visit))),
            of_history,
        ] {
            if self.timed.is_none()
                && let Some(dates) = timed_dates(&earlier)
            {
                self.timed = Some(dates);
                earlier
                    .into_iter()
                    .for_each(|(shift, visit)| self.add(shift, visit, work));
            }
        }
    }

    fn add_the_coming(&mut self, mut coming: Vec<&Visit>, work: &Groundwork, told: &Told) {
        coming.sort_by_key(|visit| visit.date);
        self.reach = days_between(told.today, told.start) - 1;
        for visit in coming {
            let Some(date) = visit.date else { continue };
            let days_ahead = days_between(told.today, date);
            if (1..=LONGEST_GAP).contains(&(days_ahead - self.reach)) {
                self.reach = days_ahead;
            }
            if told.has(date) && visit.status != Status::Cancelled {
                *self.by_day.entry(date).or_default() += f64::from(visit.size);
            }
            if let Some((shift, visit)) = work.place_a_booking(visit) {
                self.add(shift, &visit, work);
            }
        }
    }

    fn problems(&self, told: &Told) -> Vec<String> {
        let Told {
            today, start, end, ..
        } = told;
        if self.by_day.is_empty() {
            return vec![format!(
                "it has no booking that counts for {start} to {end} that was made by {today}, so it is not used"
            )];
        }
        let mut problems = Vec::new();
        if self.timed.is_some() && self.reach < days_between(*today, *end) {
            let last = today.saturating_add(jiff::Span::new().days(self.reach));
            problems.push(format!("it has few or no bookings after {last}, so for the later days they are only a lower bound"));
        }
        if self.age > 2 {
            problems.push(format!("its last booking was made {} days before {today}, so a newer export would give a closer forecast", self.age));
        }
        if self.timed.is_none() && told.hides_later_days {
            problems.push(format!("it does not show when bookings were made, so those made after {today} may be counted"));
        }
        problems
    }

    /// Where most bookings say when they were made, one that does not may be a walk-in, and is not known before its day.
    fn made_on(&self, visit: &Visit) -> Option<Date> {
        visit.booked_on.or(self.timed.and(visit.date))
    }

    fn add(&mut self, shift: usize, visit: &Visit, work: &Groundwork) {
        if let Some(date) = visit.date.filter(|_| is_a_booking(visit)) {
            let booking = Booking {
                made: self.made_on(visit),
                covers: visit.size.into(),
                status: visit.status,
            };
            let day = service_day(date, work.shifts[shift].hours());
            self.bookings.entry((day, shift)).or_default().push(booking);
        }
    }

    pub(super) fn usage(&self) -> BookUse {
        match self.timed {
            Some(_) => BookUse::Scaled,
            None if self.bookings.is_empty() => BookUse::None,
            None => BookUse::LowerBound,
        }
    }

    /// The covers that had been booked so many days ahead, of the bookings whose status `counts`.
    fn made(
        &self,
        date: Date,
        shift: usize,
        days_ahead: i64,
        counts: impl Fn(Status) -> bool,
    ) -> f64 {
        let then = date.saturating_sub(jiff::Span::new().days(days_ahead + self.age));
        let bookings = self.bookings.get(&(date, shift)).into_iter().flatten();
        let made = bookings.filter(|booking| booking.made <= Some(then) && counts(booking.status));
        made.fold(0.0, |covers, booking| covers + booking.covers)
    }

    /// As many of those who have booked by `today` as usually come, and as much of the `usual` covers as usually books
    /// later or walks in. Nothing tells when a past booking was cancelled, so it counts as made and not kept.
    pub(super) fn added_to(
        &self,
        usual: f64,
        date: Date,
        shift: usize,
        today: Date,
        past: &Past,
    ) -> Guess {
        let days_ahead = days_between(today, date);
        let booked = self.made(date, shift, days_ahead, |status| {
            status != Status::Cancelled
        });
        let (mut came, mut made, mut kept) = (0.0, 0.0, 0.0);
        if let Some((first, last)) = self
            .timed
            .filter(|&(first, _)| days_between(first, today) >= FEWEST_DAYS - 1)
        {
            for service in past.up_to(today.min(last), DAYS_TO_JUDGE_BY) {
                if service.date >= first && past.meals[service.shift] == past.meals[shift] {
                    came += service.covers;
                    made += self.made(service.date, service.shift, days_ahead, |_| true);
                    kept += self.made(service.date, service.shift, days_ahead, |status| {
                        status == Status::Live
                    });
                }
            }
        }
        if made == 0.0 || days_ahead > self.reach {
            return Guess::new(usual.max(booked), booked, 0.0);
        }
        // A till may show fewer than the book says came.
        let kept = kept.min(came);
        let mut sure = self.made(date, shift, days_ahead, |_| true) * kept / made;
        if self
            .knows_cancellations_from
            .is_some_and(|first| date >= first)
        {
            sure = sure.min(booked);
        }
        Guess::new(sure + usual * (1.0 - kept / came), booked, sure)
    }
}

fn is_a_booking(visit: &Visit) -> bool {
    visit.status != Status::GaveUp && visit.source != Some(SourceKind::WalkIn)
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
            .is_some_and(|(_, names)| names.is_empty() || names.split('+').any(is_there))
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
