//! Who sits next, and where.
//!
//! [`turn`] goes down the waitlist. For each party, [`options`] goes through the setups that are free and not held or
//! [kept](keeps) for others, and [`moves`] sees whether the bookings in the way of one could go elsewhere. [`holds`] picks
//! tables to keep empty for a party that has waited long.

mod holds;
mod keeps;
mod moves;
mod options;
mod policy;
mod turn;

pub(crate) use moves::Move;
pub(super) use options::is_blocked;
pub(crate) use turn::Next;

use super::Stand;
use super::tables::Tables;
use crate::floor::TableBits;
use crate::time::Millis;

/// One look at the room, which does not change meanwhile.
struct Search<'a, const W: usize> {
    stand: &'a Stand,
    tables: &'a Tables<W>,
    /// Those that the last option found needs.
    moves: &'a mut Vec<Move>,
    /// Tables that have turned out to have a booking which can go nowhere else. Many parties meet the same ones.
    stuck: TableBits<W>,
    /// When the last of those bookings starts.
    stuck_from: Millis,
    /// Whether some refusal might be undone even by having less room.
    is_fickle: bool,
}

impl<'a, const W: usize> Search<'a, W> {
    #[inline]
    fn new(stand: &'a Stand, tables: &'a Tables<W>, moves: &'a mut Vec<Move>) -> Self {
        moves.clear();
        Self {
            stand,
            tables,
            moves,
            stuck: TableBits::EMPTY,
            stuck_from: Millis::ZERO,
            is_fickle: false,
        }
    }
}
