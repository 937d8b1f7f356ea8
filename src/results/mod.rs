//! The parts that the results of several studies share, each with its words, its tables and its charts.

pub(crate) mod account;
#[cfg(feature = "svg")]
pub(crate) mod assumptions;
pub(crate) mod bookings;
pub(crate) mod changes;
#[cfg(feature = "svg")]
pub(crate) mod charts;
pub(crate) mod keep_rules;
pub(crate) mod records;
pub(crate) mod selection;
pub(crate) mod shifts;
pub(crate) mod sides;
pub(crate) mod summary;
#[cfg(feature = "svg")]
pub(crate) mod table_use;
pub(crate) mod whereabouts;

use crate::measure::Metrics;

/// Some figures, and the name of their row or column in a table or a chart.
pub(crate) type NamedMetrics<'a> = (String, &'a Metrics);
