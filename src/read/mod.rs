//! Files to the model.

mod container;
mod export;
mod guests;
mod input;
mod list;
mod requests;
mod selectors;
mod values;

pub use export::Reading;
pub(crate) use export::{inspect, read_days, read_history};
pub(crate) use guests::{GUEST_COLUMNS, read_guests};
pub use input::Input;
pub(crate) use list::{add_requests, read_bookings};
pub(crate) use requests::{RequestReader, read_answers};
pub(crate) use selectors::{read_olympiad, read_team};
