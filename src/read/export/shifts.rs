//! The shift of a week that each party of an export belongs to, by its day and time.

use std::collections::BTreeSet;

use super::Export;
use super::start::{Dating, Start};
use crate::error::Result;
use crate::read::model::Reason;
use crate::scenario::{Scenario, Service, ShiftHours};
use crate::time::{Millis, TypedTime};

/// How well a start suits a shift. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    /// From the hours of arrivals.
    distance: Millis,
    /// A shift that names the party's day goes before one that names no days.
    names_no_days: bool,
}

/// `None` if the shift is not on that day, or the start says nothing of the clock.
fn misfit(start: Start, &ShiftHours { ref shift, hours }: &ShiftHours) -> Option<Misfit> {
    let in_service = start.in_service(hours);
    let names_no_days = shift.days.is_empty();
    let is_open = names_no_days
        || in_service
            .date
            .is_none_or(|date| shift.is_on(date.weekday()));
    (is_open && start.dating != Dating::AfterOpening).then(|| Misfit {
        distance: hours.distance(in_service.time),
        names_no_days: names_no_days && in_service.date.is_some(),
    })
}

/// The positions of the shifts that suit a start best.
fn nearest(start: Start, week: &[ShiftHours]) -> Vec<usize> {
    let misfits: Vec<Option<Misfit>> = week.iter().map(|shift| misfit(start, shift)).collect();
    let Some(&least) = misfits.iter().flatten().min() else {
        return Vec::new();
    };
    let positions = 0..misfits.len();
    positions
        .filter(|&position| misfits[position] == Some(least))
        .collect()
}

fn is_within(start: Start, shift: &ShiftHours) -> bool {
    misfit(start, shift).is_some_and(|misfit| misfit.distance == Millis::ZERO)
}

impl Export<'_> {
    /// The one shift that seats guests at a `clock` time on the parties' day, if there is one.
    pub(super) fn shift_at<'s>(&self, scenario: &'s Scenario, clock: &str) -> Option<&'s Service> {
        let week = &scenario.first_service().week;
        let starts = self.starts_on_the_date(week);
        let time = TypedTime::parse(clock)?;
        let mut meant = Vec::new();
        for (service, shift) in scenario.services().iter().zip(week.iter()) {
            let hours = service.hours;
            let last = service.timing.last_seating.unwrap_or(hours.last_arrival);
            let is_open = (Millis::ZERO..=last).contains(&time.in_service(hours));
            if is_open && starts.iter().all(|&start| misfit(start, shift).is_some()) {
                meant.push(service);
            }
        }
        (meant.len() == 1).then(|| meant[0])
    }

    /// The one shift that suits every party best. Otherwise the user is asked.
    pub(super) fn shift_in<'s>(&self, scenario: &'s Scenario) -> Result<&'s Service> {
        let services = scenario.services();
        let week = &scenario.first_service().week;
        let starts = self.starts_on_the_date(week);
        let suiting: BTreeSet<Vec<usize>> =
            starts.iter().map(|&start| nearest(start, week)).collect();
        let any: BTreeSet<usize> = suiting.iter().flatten().copied().collect();
        let mut for_all = any.clone();
        for_all.retain(|position| suiting.iter().all(|own| own.contains(position)));

        let file = self.account.name();
        let problem = match Vec::from_iter(for_all)[..] {
            [only] if starts.iter().any(|&start| is_within(start, &week[only])) => {
                return Ok(&services[only]);
            }
            [_, _, ..] => format!("the days and times of {file} suit more than one shift"),
            [] if any.len() > 1 => format!("{file} has the parties of more than one shift"),
            _ => {
                let problem = format!("no shift has the days and times of {file}");
                return Err(scenario.ask_for_a_shift(problem));
            }
        };
        Err(scenario.ask_among(any.iter().map(|&position| &services[position]), problem))
    }

    /// Sets aside the parties of the week's other shifts. A file with nobody in this shift stays whole, since it is
    /// then being tried under another shift's rules.
    pub(super) fn keep_to_shift(&mut self, service: &Service) {
        let week = &service.week;
        if week.len() < 2 {
            return;
        }
        let is_own = |start: Start| {
            let mut suiting = nearest(start, week).into_iter();
            suiting.any(|position| Some(&week[position].shift) == service.shift.as_ref())
        };
        let starts = self.starts_on_the_date(week);
        if !starts.iter().copied().any(is_own) {
            if !starts.is_empty() {
                let problem = format!(
                    "its days and times are those of another shift, but it is held to the rules of {}",
                    service.name
                );
                self.account.warn_of_files(problem);
            }
            return;
        }
        for party in self.parties.extract_if(.., |party| !is_own(party.start)) {
            self.account.put_aside(party.place, Reason::OtherShift);
        }
    }

    /// Those of the date that was asked for, if one was.
    fn starts_on_the_date(&self, week: &[ShiftHours]) -> Vec<Start> {
        let mut starts: Vec<Start> = self.parties.iter().map(|party| party.start).collect();
        if let Some(wanted) = self.hints.date {
            starts.retain(|&start| {
                let date = match nearest(start, week).first() {
                    Some(&position) => start.in_service(week[position].hours).date,
                    None => start.service_day(),
                };
                date.is_none_or(|date| date == wanted)
            });
        }
        starts
    }
}
