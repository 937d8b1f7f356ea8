//! The house rules: `[seating]`, and how `[bookings]` are taken and kept.

use super::cursor::Cursor;
use super::demand::Schedule;
use crate::time::{Hours, Millis};

/// How the host and the book behave. No rule changes which guests come.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) queue: QueueRule,
    pub(crate) hold_after: Option<Millis>,
    pub(crate) booking: BookingRules,
}

/// Who is offered a free table first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum QueueRule {
    #[default]
    FirstFit,
    FirstCome,
    LargestFirst,
}

impl Rules {
    pub(super) fn read(
        seating: Option<Cursor<'_>>,
        bookings: Option<Cursor<'_>>,
        hours: Hours,
    ) -> Self {
        let words = [
            ("first-fit", QueueRule::FirstFit),
            ("first-come", QueueRule::FirstCome),
            ("largest-first", QueueRule::LargestFirst),
        ];
        Self {
            queue: seating
                .and_then(|seating| seating.get("queue")?.one_of(&words))
                .unwrap_or_default(),
            hold_after: seating.and_then(|seating| seating.get("hold_after")?.duration()),
            booking: bookings
                .map(|bookings| BookingRules::read(bookings, hours))
                .unwrap_or_default(),
        }
    }
}

/// Whether a booking may move to other tables during the service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assign {
    Pooled,
    Locked,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BookingRules {
    pub(crate) slot: Millis,
    pub(crate) flexibility: Millis,
    pub(crate) pacing: Option<Schedule>,
    pub(crate) grace: Millis,
    pub(crate) assign: Assign,
}

impl Default for BookingRules {
    fn default() -> Self {
        Self {
            slot: Millis::minutes(15),
            flexibility: Millis::ZERO,
            pacing: None,
            grace: Millis::minutes(15),
            assign: Assign::Pooled,
        }
    }
}

impl BookingRules {
    fn read(field: Cursor<'_>, hours: Hours) -> Self {
        // A request tries every slot within its flexibility, so both are bounded.
        let within_a_day = |key, least: f64| {
            let minutes = field
                .get(key)?
                .number_in(least..=1440.0, format!("minutes from {least} to 1440"));
            minutes.map(Millis::from_minutes)
        };
        let assignments = [("pooled", Assign::Pooled), ("locked", Assign::Locked)];
        let default = Self::default();
        Self {
            slot: within_a_day("slot", 1.0).unwrap_or(default.slot),
            flexibility: within_a_day("flexibility", 0.0).unwrap_or(default.flexibility),
            pacing: field.read("pacing", |covers| Schedule::read(covers, hours)),
            grace: field
                .read("grace", Cursor::duration)
                .unwrap_or(default.grace),
            assign: field
                .read("assign", |assign| assign.one_of(&assignments))
                .unwrap_or(default.assign),
        }
    }
}
