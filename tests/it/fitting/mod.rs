//! `fit` gives back the restaurant whose history it is shown, and says so only when it does.

mod rooms;
mod service;
mod till;
mod verdicts;
mod whole;
mod year;
