//! The covers of each service of a history.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::error::Result;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::visits::days_between;
use crate::history::fit::Groundwork;
use crate::read::WHOLE_DAY;
use crate::time::Hours;

/// A shift's position, and a day from 0 for Monday. Services are alike if they have the same.
pub(super) type Kind = (usize, i8);

pub(super) fn kind_of(date: Date, shift: usize) -> Kind {
    (shift, date.weekday().to_monday_zero_offset())
}

/// The day that a shift which opens on `date` counts to. One that opens after midnight belongs to the evening before.
pub(super) fn service_day(date: Date, hours: Hours) -> Date {
    if hours.opens < WHOLE_DAY.opens {
        date.yesterday().unwrap_or(date)
    } else {
        date
    }
}

#[derive(Clone, Debug)]
pub(super) struct PastService {
    pub(super) date: Date,
    pub(super) shift: usize,
    pub(super) covers: f64,
    /// For each side room, 1 if a function had it and otherwise 0.
    pub(super) taken: Vec<f64>,
}

impl PastService {
    pub(super) fn kind(&self) -> Kind {
        kind_of(self.date, self.shift)
    }
}

pub(super) struct Past {
    /// In date order. There is at least one.
    pub(super) services: Vec<PastService>,
    /// Of each shift.
    pub(super) meals: Vec<DayPart>,
}

impl Past {
    pub(super) fn of(work: &Groundwork) -> Result<Self> {
        let mut services = Vec::new();
        for (shift, history) in work.shifts.iter().enumerate() {
            for night in history.nights() {
                let Some(date) = night[0].date else {
                    return Err(work
                        .account
                        .fault("it has no dates, and a forecast needs them")
                        .into());
                };
                let rooms = work.side_rooms.iter();
                services.push(PastService {
                    date: service_day(date, history.hours()),
                    shift,
                    covers: night.iter().map(|visit| f64::from(visit.size)).sum(),
                    taken: rooms
                        .map(|room| f64::from(room.taken.contains(&(Some(date), shift))))
                        .collect(),
                });
            }
        }
        services.sort_by_key(|service| service.date);
        let meals = work.shifts.iter().map(|shift| shift.meal()).collect();
        Ok(Self { services, meals })
    }

    pub(super) fn first_date(&self) -> Date {
        self.services[0].date
    }

    pub(super) fn last_date(&self) -> Date {
        self.services[self.services.len() - 1].date
    }

    /// The services of so many `days`, which end on `last`.
    pub(super) fn up_to(&self, last: Date, days: i64) -> &[PastService] {
        let start = self
            .services
            .partition_point(|service| days_between(service.date, last) >= days);
        let end = self
            .services
            .partition_point(|service| service.date <= last);
        &self.services[start..end]
    }

    pub(super) fn covers_by_date(&self) -> BTreeMap<Date, f64> {
        let mut by_date = BTreeMap::new();
        for service in &self.services {
            *by_date.entry(service.date).or_default() += service.covers;
        }
        by_date
    }
}
