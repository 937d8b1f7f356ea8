//! Intervals and quantiles.

mod histogram;
mod interval;
mod lists;
mod moments;
mod order;
mod survival;

pub(crate) use histogram::Histogram;
pub use interval::Estimate;
pub(crate) use interval::{Sample, student_t};
pub(crate) use lists::{add_each, grown_to};
pub(crate) use moments::{Moments, ratio};
pub(crate) use order::{at_share, median};
pub(crate) use survival::{Quantile, Survival};
