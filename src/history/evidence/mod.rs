//! What a history shows of its room, its hours and its nights, with no model. `review` reports it, and `fit` builds on it.

pub(super) mod calendar;
pub(super) mod closures;
pub(super) mod dates;
pub(super) mod day_part;
pub(super) mod functions;
pub(super) mod habits;
pub(super) mod nights;
pub(super) mod openings;
pub(super) mod reset;
pub(super) mod seats;
pub(super) mod sections;
pub(super) mod to_come;
pub(super) mod usage;
pub(super) mod visits;
