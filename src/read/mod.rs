//! Files to the model.

mod answers;
mod container;
mod export;
mod guests;
mod input;
mod list;
mod requests;
mod selectors;
mod values;

pub(crate) use answers::read_answers;
pub use export::Reading;
pub(crate) use export::{inspect, read_days, read_history};
pub(crate) use guests::{GUEST_COLUMNS, read_guests};
pub use input::Input;
pub(crate) use list::{add_requests, read_bookings};
pub(crate) use requests::RequestReader;
pub(crate) use selectors::{read_round, read_squads};
