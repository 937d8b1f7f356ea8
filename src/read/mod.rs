//! Files to the model.

mod answers;
mod container;
mod export;
mod guests;
mod input;
mod list;
mod quoting;
mod requests;
mod selectors;
mod tonight;
mod values;

pub(crate) use answers::{read_answers, written_tables};
pub use export::Reading;
pub(crate) use export::{headers, inspect, read_date, read_days, read_history};
pub(crate) use guests::{GUEST_COLUMNS, read_guests};
pub use input::Input;
pub(crate) use list::{
    need_request_list, read_added, read_book_at, read_bookings, service_at, service_for,
};
pub(crate) use quoting::{as_cell, as_field};
pub(crate) use requests::{RequestReader, time_asked};
pub(crate) use selectors::{read_round, read_squads};
pub(crate) use tonight::{read_now, read_pins, read_room, read_time, read_try};
