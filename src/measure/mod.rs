//! Records to tallies that merge exactly, and tallies to figures with intervals.

mod breakdown;
mod cohort;
mod level;
mod metric;
mod metrics;
mod periods;
mod queue;
mod quotes;
mod recorder;
mod slice;
mod summary;
mod sums;
mod tally;

pub(crate) use breakdown::Breakdown;
pub use metric::Metric;
pub(crate) use metric::Unit;
pub use metrics::Metrics;
pub(crate) use periods::Periods;
pub(crate) use queue::GrowingQueue;
pub(crate) use quotes::{QUOTE_GROUPS, Quote};
pub(crate) use recorder::{Recorder, Totals};
pub(crate) use summary::{PeriodFigures, Risk, SourceFigures, Summary};
pub(crate) use tally::{BATCHES, Batches, Tally};
