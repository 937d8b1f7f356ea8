//! Which visits of a history count, and what they measure.

use jiff::civil::Weekday;

use crate::error::{Remedy, Setting};
use crate::guests::SourceKind;
use crate::history::{Account, LONGEST_STAY, Reason, SHORTEST_STAY, Status, Visit};
use crate::numerals::counted;
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// The parties that show demand in the chosen services. No-shows and walk-ins who left are among them, though they are
/// also set aside as parties that never sat.
pub(super) fn sift(
    floor: &Scenario,
    visits: Vec<Visit>,
    days: &[Weekday],
    account: &mut Account,
) -> Vec<Visit> {
    let hours = floor.service.hours;
    let window = hours.range(Span::new(Millis::ZERO, hours.last_arrival));
    let mut demand = Vec::with_capacity(visits.len());
    let mut outside = 0;
    for visit in visits {
        let is_on_a_chosen_day = days.is_empty()
            || visit
                .date
                .is_some_and(|date| days.contains(&date.weekday()));
        if !is_on_a_chosen_day {
            account.put_aside(visit.place, Reason::OtherWeekday);
        } else if !(Millis::ZERO..=hours.last_arrival).contains(&visit.time) {
            outside += 1;
            account.put_aside(visit.place, Reason::OutsideHours(window.clone()));
        } else if let Some(absence) = visit.absence() {
            account.put_aside(visit.place, absence);
            if visit.status != Status::Cancelled || visit.source == Some(SourceKind::WalkIn) {
                demand.push(visit);
            }
        } else if let Some(stay) = visit.stay.filter(|stay| *stay < SHORTEST_STAY) {
            account.put_aside(visit.place, Reason::SecondOrder(stay));
        } else {
            demand.push(visit);
        }
    }
    if outside > 0 {
        let warning = account
            .fault(format!(
                "{} came outside {window}",
                counted(outside, "party")
            ))
            .remedy(Remedy::new("start the service earlier", Setting::From))
            .remedy(Remedy::new("or end it later", Setting::To));
        account.warnings.push(warning);
    }
    demand
}

/// In minutes.
pub(super) fn measured_stay(visit: &Visit) -> Option<f64> {
    let stay = visit.stay?;
    let is_believable = (SHORTEST_STAY..=LONGEST_STAY).contains(&stay);
    (visit.status == Status::Live && is_believable).then(|| stay.as_minutes())
}

/// The minutes from a party's time until it sat down.
pub(super) fn delay(visit: &Visit) -> Option<f64> {
    let delay = visit.seated? - visit.time;
    let is_believable = delay.0.abs() < LONGEST_STAY.0;
    (visit.status == Status::Live && is_believable).then(|| delay.as_minutes())
}
