//! Records to tallies that merge exactly, and tallies to figures with intervals.

mod metric;
mod periods;
mod recorder;
mod summary;
mod tally;

pub(crate) use metric::Unit;
pub use metric::{Metric, Metrics};
pub(crate) use periods::Periods;
pub(crate) use recorder::Recorder;
pub(crate) use summary::{Breakdown, PeriodFigures, Quote, Risk, SourceFigures, Summary};
pub(crate) use tally::{BATCHES, Batches, QUOTE_GROUPS, Tally};
