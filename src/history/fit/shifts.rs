//! A history, shift by shift.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::choice::Choice;
use crate::error::{Remedy, Setting};
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::nights::{open_dates, parties_by_date};
use crate::history::evidence::openings::STRAY;
use crate::history::evidence::visits::{is_seated, settle};
use crate::numerals::counted;
use crate::read::{Account, History, Reason, Visit, WHOLE_DAY};
use crate::scenario::{Scenario, Service, Shift};
use crate::time::{Hours, Millis};

#[derive(Clone, Debug)]
pub(crate) struct ShiftHistory {
    /// `None` where one service is fitted.
    pub(crate) shift: Option<Shift>,
    /// Its tables, hours and rules, as one service.
    pub(crate) floor: Scenario,
    /// Those that show demand, with times from its opening.
    pub(crate) visits: Vec<Visit>,
}

impl ShiftHistory {
    pub(crate) fn service(&self) -> &Service {
        self.floor.first_service()
    }

    pub(crate) fn hours(&self) -> Hours {
        self.service().hours
    }

    pub(crate) fn seated(&self) -> impl Iterator<Item = &Visit> {
        self.visits.iter().filter(|visit| is_seated(visit))
    }

    pub(super) fn has_seated_anyone(&self) -> bool {
        self.seated().next().is_some()
    }

    pub(super) fn services(&self) -> usize {
        parties_by_date(&self.visits).len()
    }

    pub(crate) fn meal(&self) -> DayPart {
        DayPart::of(self.hours())
    }

    /// The seated parties of each service.
    pub(crate) fn nights(&self) -> Vec<Vec<&Visit>> {
        let mut by_date: BTreeMap<Option<Date>, Vec<&Visit>> = BTreeMap::new();
        for visit in self.seated() {
            by_date.entry(visit.date).or_default().push(visit);
        }
        by_date.into_values().collect()
    }

    pub(super) fn with_visits(&self, visits: Vec<Visit>) -> Self {
        Self {
            shift: self.shift.clone(),
            floor: self.floor.clone(),
            visits,
        }
    }

    pub(super) fn on_dates(&self, is_wanted: impl Fn(Option<Date>) -> bool) -> Self {
        let wanted = self.visits.iter().filter(|visit| is_wanted(visit.date));
        self.with_visits(wanted.cloned().collect())
    }

    /// Sets aside the dates on which it was closed, and all who did not sit.
    fn settle(&mut self, account: &mut Account) {
        let open = open_dates(&self.visits);
        let is_stray = |visit: &mut Visit| is_seated(visit) && !open.contains(&visit.date);
        for visit in self.visits.extract_if(.., is_stray) {
            account.put_aside(visit.place, Reason::ClosedDay);
        }
        settle(&mut self.visits, account);
        self.visits.retain(|visit| open.contains(&visit.date));
    }

    /// `visit` as this shift would have it, if it is open on that day.
    pub(super) fn take(&self, visit: &Visit) -> Option<Visit> {
        let hours = self.hours();
        let time = hours.since_opening(WHOLE_DAY.opens + visit.time);
        let moved = time - visit.time;
        let days_on = (WHOLE_DAY.opens - moved).0.div_euclid(Millis::DAY.0);
        let date = visit.date.map(|date| date.saturating_add(days_on.days()));
        let shift = self.shift.as_ref()?;
        let is_open = shift.days.is_empty() || date.is_none_or(|date| shift.is_on(date.weekday()));
        (is_open && hours.distance(time) <= STRAY).then(|| Visit {
            date,
            time,
            seated: visit.seated.map(|seated| seated + moved),
            ..visit.clone()
        })
    }
}

/// The position of the shift that a party belongs to, and the party as that shift has it.
pub(super) fn nearest(visit: &Visit, shifts: &[ShiftHistory]) -> Option<(usize, Visit)> {
    let offers = (0..shifts.len()).filter_map(|shift| Some((shift, shifts[shift].take(visit)?)));
    offers.min_by_key(|(position, taken)| {
        let own = &shifts[*position];
        let names_no_days = own
            .shift
            .as_ref()
            .is_some_and(|shift| shift.days.is_empty());
        (own.hours().distance(taken.time), names_no_days)
    })
}

/// Gives each party to the nearest shift of its day. The history's times count from the start of a whole day.
pub(super) fn share_out(history: &mut History, shifts: &mut [ShiftHistory]) {
    let mut strays = 0;
    for visit in std::mem::take(&mut history.visits) {
        match nearest(&visit, shifts) {
            Some((shift, taken)) => shifts[shift].visits.push(taken),
            None => {
                strays += usize::from(is_seated(&visit));
                history.account.put_aside(visit.place, Reason::NoShift);
            }
        }
    }
    let account = &mut history.account;
    for shift in shifts.iter_mut() {
        shift.settle(account);
    }
    // A few are usual, and the table of rows set aside has them.
    const WORTH_A_WARNING: f64 = 0.02;
    if strays as f64 > WORTH_A_WARNING * account.used() as f64 {
        let problem = format!(
            "{} came outside the hours of every regular shift, and the model has none of them",
            counted(strays, "party")
        );
        account.warn_of_files(problem);
    }
}

/// All of a history whose times count from the opening of `floor`.
pub(super) fn as_one_service(
    history: &mut History,
    floor: &Scenario,
    choice: &Choice,
) -> ShiftHistory {
    let hours = floor.first_service().hours;
    let window = hours.range(hours.arrivals());
    let latest = if choice.to.is_none() && seats_its_waitlist_late(history, hours) {
        hours.last_arrival + STRAY
    } else {
        hours.last_arrival
    };
    let mut outside = 0;
    history.sift(|visit| {
        let is_within = (Millis::ZERO..=latest).contains(&visit.time);
        outside += usize::from(!is_within);
        (!is_within).then(|| Reason::OutsideHours(window.clone()))
    });
    let account = &mut history.account;
    if outside > 0 {
        let warning = account
            .fault(format!(
                "{} came outside {window}",
                counted(outside, "party")
            ))
            .remedy(Remedy::new("start the service earlier", Setting::From))
            .remedy(Remedy::new("or end it later", Setting::To))
            .remedy(Remedy::new("or find all shifts", Setting::Week));
        account.warnings.push(warning);
    }
    let mut service = ShiftHistory {
        shift: None,
        floor: floor.clone(),
        visits: std::mem::take(&mut history.visits),
    };
    service.settle(account);
    service
}

/// A till times a party from when it sat. So orders that go on after the last arrival, and soon stop, are of parties
/// that came in time and waited.
fn seats_its_waitlist_late(history: &History, hours: Hours) -> bool {
    const FEWEST: usize = 10;
    let orders_after = |start: Millis| {
        let is_then = |visit: &&Visit| visit.time > start && visit.time <= start + STRAY;
        history.visits.iter().filter(is_then).count()
    };
    let soon_after = orders_after(hours.last_arrival);
    history.is_till && soon_after >= FEWEST.max(FEWEST * orders_after(hours.last_arrival + STRAY))
}
