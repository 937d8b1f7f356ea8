//! Where one party of a file stands at one moment. Nothing later is used, but for the bookings.

use crate::guests::SourceKind;
use crate::read::model::account::Reason;
use crate::read::model::inspection::Status;
use crate::read::model::visits::{Stage, Visit};
use crate::scenario::Service;
use crate::stand::{OVERDUE, grace_at_the_door};
use crate::time::Millis;

/// A booked party that is marked as seated may have come this early.
pub(super) const EARLY: Millis = Millis::minutes(45);
/// A party that has paid so soon has paid in advance.
const SHORTEST_MEAL: Millis = Millis::minutes(20);
/// A party that a log of the door has neither seated nor gone is taken to be there for so long.
const LONGEST_WAIT: Millis = Millis::minutes(90);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Standing {
    Seated,
    /// It sits, has paid, and leaves then.
    Leaving(Millis),
    /// Its time has come and nothing says what became of it, so it is taken to go by the plan.
    AsPlanned,
    Waiting,
    Expected,
    /// With the time, if it is known.
    Gone(Option<Millis>),
    Aside(Reason),
}

impl Standing {
    pub(super) fn of(visit: &Visit, is_till: bool, service: &Service, now: Millis) -> Self {
        let has_come = visit.time <= now;
        let may_still_wait = visit.status == Status::GaveUp && visit.stage == Some(Stage::Waiting);
        let gives_up_later = visit
            .gave_up_after
            .or(may_still_wait.then_some(LONGEST_WAIT))
            .is_some_and(|wait| has_come && now < visit.time + wait);
        if gives_up_later {
            return Self::Waiting;
        }
        let is_at_the_door =
            visit.status == Status::Cancelled && visit.stage == Some(Stage::Waitlisted) && has_come;
        if let Some(absence) = visit.absence().filter(|_| !is_at_the_door) {
            return Self::Aside(absence);
        }
        let has_walked_in = is_till || visit.source == Some(SourceKind::WalkIn);
        let unseated = match (has_walked_in, has_come) {
            (true, true) => Self::Waiting,
            (true, false) => Self::Aside(Reason::YetToCome),
            (false, _) => Self::Expected,
        };
        if visit.seated.is_some_and(|sat| sat > now) {
            return unseated;
        }
        let sat = visit.seated.unwrap_or(visit.time);
        let left = visit.stay.map(|stay| sat + stay);
        let is_stay_trusted = match visit.stage {
            None | Some(Stage::Finished) => true,
            Some(Stage::Seated | Stage::Paid) => false,
            // Beside a status, a length of stay may be only what was planned.
            Some(_) => visit.seated.is_some(),
        };
        if is_stay_trusted && left.is_some_and(|left| left <= now) {
            return Self::Gone(left);
        }
        let has_tables = !visit.tables.as_ref().is_ok_and(Vec::is_empty);
        let grace = grace_at_the_door(service);
        match visit.stage {
            Some(Stage::Finished | Stage::Paid) if sat > now => unseated,
            Some(Stage::Finished) if left.is_none() || visit.seated.is_none() => Self::Gone(None),
            Some(Stage::Paid) => Self::having_paid(visit, is_till, service, now),
            _ if visit.seated.is_some() => Self::Seated,
            Some(Stage::Seated) => Self::Seated,
            // It waits for a booking, and is not at the door.
            Some(Stage::Waiting) if visit.time > now + EARLY && has_tables => unseated,
            Some(Stage::Waiting) if visit.time > now + EARLY => Self::Aside(Reason::YetToCome),
            Some(Stage::Waitlisted | Stage::Waiting | Stage::Arrived) => Self::Waiting,
            None if has_come && (has_tables || is_till || !has_walked_in) => Self::AsPlanned,
            Some(Stage::Expected) if visit.time + grace < now && (has_tables || !has_walked_in) => {
                Self::AsPlanned
            }
            _ => unseated,
        }
    }

    fn having_paid(visit: &Visit, is_till: bool, service: &Service, now: Millis) -> Self {
        let sat = visit.seated.unwrap_or(visit.time);
        let is_clocked = is_till || visit.seated.is_some();
        match visit.stay.filter(|_| is_clocked).map(|stay| sat + stay) {
            Some(paid) if paid > now => Self::Seated,
            Some(paid) if paid + OVERDUE <= now => Self::Gone(Some(paid + OVERDUE)),
            Some(paid) => Self::Leaving(paid + OVERDUE),
            // On a till an order stays paid for good.
            None if is_till && sat + service.planned_use(visit.size) + OVERDUE <= now => {
                Self::Gone(None)
            }
            None if now < sat + SHORTEST_MEAL => Self::Seated,
            None => Self::Leaving(now + OVERDUE),
        }
    }

    pub(super) fn is_at_a_table(&self) -> bool {
        matches!(self, Self::Seated | Self::Leaving(_) | Self::AsPlanned)
    }
}
