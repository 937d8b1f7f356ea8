//! Who sits next. A [`Policy`] decides that from a view of the room, and the host carries it out.

mod queue;
mod view;

pub(crate) use queue::{QUEUES, Queue, QueueRule};
pub(crate) use view::{Availability, PartyId, Ticket, Waiter};
pub use view::{RoomView, Seating, TableView, WaitingParty};

use crate::error::Result;

/// A rule for seating, which [`Scenario::with_policy`](crate::Scenario::with_policy) puts in place of the scenario's
/// `queue`. It sees what a host sees: never a true stay, a patience or a no-show.
///
/// ```
/// use maitre::{Policy, Result, RoomView, Seating};
///
/// struct SmallestFirst;
///
/// impl Policy for SmallestFirst {
///     fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
///         let can_sit = room.waiting().filter(|party| !party.options().is_empty());
///         Ok(can_sit.min_by_key(|party| party.size()).map(|party| party.options()[0]))
///     }
/// }
/// ```
pub trait Policy: Send + Sync {
    /// Asked whenever a waiting party could sit, and again after each seating. The answer is one of a party's
    /// [options](WaitingParty::options), or `None` to seat nobody until something changes. Any other answer ends the
    /// study with an error, as does an error returned here.
    ///
    /// Many services call it at once, so results repeat only if the answer depends on `room` alone.
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>>;
}
