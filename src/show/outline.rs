//! A report as values, for a front end that lays it out in its own way.

use serde::Serialize;

use super::assumptions::Topic;
use super::chart::Chart;
use super::page::Page;

/// All that a result's [HTML](crate::Illustrated::html) says, but for its [cautions](crate::Report::cautions).
///
/// It is there to be serialised for a front end. The texts are plain, and neither its keys nor its wording are promised.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outline {
    /// The finding, the figures and the tables.
    pub(super) page: Page,
    /// Those that have something to show.
    pub(super) charts: Vec<Chart>,
    /// What the result rests on.
    pub(super) assumptions: Vec<Topic>,
    /// What it leaves out, in sentences. It may be empty.
    pub(super) not_modelled: String,
}
