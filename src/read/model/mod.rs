//! What the reader makes of a restaurant's files, whatever their shape.

mod account;
mod bookings;
mod field;
mod inspection;
mod ledger;
mod neighbours;
mod room;
mod served;
mod visits;

pub(crate) use account::{Account, Origin, Reason, SetAside};
pub(crate) use bookings::{BookingList, ListForm, Purpose, borrowed_stay, warn_of_sizes};
pub use field::Field;
pub use inspection::{
    ColumnReading, Group, InspectedParty, Inspection, Overview, SetAsideRow, Status,
};
pub(crate) use ledger::{Ledger, OtherOrder, SiteLedger};
pub(crate) use neighbours::Neighbour;
pub(crate) use room::{OpenPoints, RoomFile, free_among};
pub(crate) use visits::{
    History, LONGEST_STAY, Remark, Remarks, SHORTEST_STAY, SectionColumn, Spot, Stage, Visit,
    WHOLE_DAY,
};
