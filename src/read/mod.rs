//! Reads what a user gives: scenarios, request lists, guest files, other systems' exports and typed times.
//!
//! An [`input`] is bytes. A [`container`] makes sheets of them, whose cells hold [`values`]. A [`list`] of bookings is
//! [`requests`], [`guests`] or an [`export`], and each becomes the types of the [`model`].

mod answers;
mod container;
mod export;
mod guests;
mod input;
mod list;
mod model;
mod quoting;
mod requests;
mod scenario;
mod typed;
mod values;

pub(crate) use answers::{Answer, read_answers, written_tables};
pub use export::{Reading, headers, inspect};
pub(crate) use export::{read_history, read_ledger};
pub(crate) use guests::{GUEST_COLUMNS, read_guests};
pub use input::Input;
pub(crate) use input::content_lines;
pub(crate) use list::{
    need_request_list, read_added, read_book_at, read_bookings, read_requests_beside, read_room,
    service_at, service_for,
};
pub(crate) use model::{
    Account, BookingList, History, LONGEST_STAY, Ledger, ListForm, Neighbour, Origin, OtherOrder,
    Purpose, Reason, Remark, Remarks, RoomFile, SHORTEST_STAY, SetAside, SiteLedger, Spot, Stage,
    Visit, WHOLE_DAY, borrowed_stay, free_among,
};
pub use model::{
    ColumnReading, Field, Group, InspectedParty, Inspection, Overview, SetAsideRow, Status,
};
pub(crate) use quoting::{as_cell, as_field};
pub(crate) use requests::{RequestReader, time_asked};
pub use typed::typed_clock;
pub(crate) use typed::{read_date, read_days, read_now, read_time};
