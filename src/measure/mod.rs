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
mod run_tally;
mod service;
mod shares;
mod slice;
mod summary;
mod sums;
mod tally;
mod target;
mod verdict;
mod weights;

pub(crate) use breakdown::Breakdown;
pub use metric::Metric;
pub(crate) use metric::Unit;
pub use metrics::Metrics;
pub(crate) use periods::Periods;
pub(crate) use queue::GrowingQueue;
pub(crate) use quotes::{QUOTE_GROUPS, Quote};
pub(crate) use recorder::Recorder;
pub(crate) use run_tally::Totals;
pub(crate) use service::ServiceRuns;
pub(crate) use slice::Slice;
pub(crate) use summary::{PeriodFigures, Risk, SourceFigures, Summary};
pub(crate) use tally::{BATCHES, Batches, Tally};
pub(crate) use target::{Allowance, Target};
pub(crate) use verdict::Verdict;
pub(crate) use weights::Weights;
