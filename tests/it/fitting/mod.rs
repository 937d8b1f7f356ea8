//! `fit` gives back the restaurant whose history it is shown, and says so only when it does.

mod dining_room;
mod doubts;
mod limits;
mod misleading;
mod now;
pub(crate) mod rooms;
mod service;
pub(crate) mod till;
pub(crate) mod truth;
mod verdicts;
mod whole;
mod year;
