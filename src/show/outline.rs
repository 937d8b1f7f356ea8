//! A report as values, for a front end that lays it out in its own way.

use serde::Serialize;

use super::assumptions::Topic;
use super::chart::Chart;
use super::page::Page;

/// All that a result's [HTML](crate::Illustrated::html) says, but for its [cautions](crate::Report::cautions).
///
/// The texts are plain, and are for reading: their wording and the choice of figures may change.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outline {
    /// The finding, the figures and the tables.
    pub page: Page,
    /// Those that have something to show.
    pub charts: Vec<Chart>,
    /// What the result rests on.
    pub assumptions: Vec<Topic>,
    /// What it leaves out, in sentences. It may be empty.
    pub not_modelled: String,
}
