//! Files to the model.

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
mod tonight;
mod values;

pub(crate) use answers::{read_answers, written_tables};
pub use export::Reading;
pub(crate) use export::{headers, inspect, read_date, read_days, read_history};
pub(crate) use guests::{GUEST_COLUMNS, read_guests};
pub use input::Input;
pub(crate) use input::content_lines;
pub(crate) use list::{
    need_request_list, read_added, read_book_at, read_bookings, service_at, service_for,
};
pub(crate) use model::{
    Account, BookingList, Form, History, LONGEST_STAY, Neighbour, Origin, Purpose, Reason, Remark,
    Remarks, RoomNow, SHORTEST_STAY, SetAside, Spot, Stage, Visit, WHOLE_DAY, borrowed_stay,
    free_among,
};
pub use model::{
    ColumnReading, Field, Group, InspectedParty, Inspection, Overview, SetAsideRow, Status,
};
pub(crate) use quoting::{as_cell, as_field};
pub(crate) use requests::{RequestReader, time_asked};
pub use scenario::typed_clock;
pub(crate) use tonight::{read_now, read_room, read_time};
