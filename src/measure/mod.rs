//! Records to tallies that merge exactly, and tallies to figures with intervals.

mod metric;
mod periods;
mod recorder;
mod summary;
mod tally;

pub use metric::{Metric, Metrics};
pub(crate) use metric::{Slice, Unit};
pub(crate) use periods::Periods;
pub(crate) use recorder::Recorder;
pub(crate) use summary::{Breakdown, Quote, QuoteCard, Risk, SourceKind, Summary};
pub(crate) use tally::{BATCHES, Batches, QUOTE_GROUPS, Tally};
