//! `fit` gives back the restaurant whose history it is shown, and says so only when it does.

mod dining_room;
mod doubts;
mod misleading;
mod now;
pub(crate) mod rooms;
mod service;
pub(crate) mod till;
mod verdicts;
mod whole;
mod year;
