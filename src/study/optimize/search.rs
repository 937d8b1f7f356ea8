//! What a search may change, and what it aims for.

use crate::measure::Metric;

/// What [`optimize`](crate::optimize) may change and what it aims for. By default it re-cuts today's seats into today's
/// table sizes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Search {
    /// The seats in the room, kept tables included.
    pub seats: Option<u32>,
    /// The floor space to fill, in place of `seats`.
    pub area: Option<f64>,
    /// The space that a table of each size takes.
    pub space: Vec<(u16, f64)>,
    /// The sizes of table on offer.
    pub sizes: Vec<u16>,
    /// The ids of tables that stay as they are, such as `1-4,B1`.
    pub keep: Vec<String>,
    /// How many new tables of a size may be joined. Booths never are.
    pub join: Option<u16>,
    /// The objective: revenue by default, or covers where there is no spend.
    pub by: Option<Metric>,
    /// Constraints such as `wait_p90<=20`.
    pub targets: Vec<String>,
    /// The most runs to use in all: by default from 20,000 to 120,000, by the number of mixes and the size of the room.
    pub budget: Option<u64>,
    /// The most of today's tables that may be taken out. The others stay, even if their size is not on offer.
    pub max_changes: Option<u32>,
}
