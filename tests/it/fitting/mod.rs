//! `fit` gives back the restaurant whose history it is shown, and says so only when it does.

mod doubts;
mod misleading;
pub(crate) mod rooms;
mod service;
pub(crate) mod till;
mod verdicts;
mod whole;
mod year;
