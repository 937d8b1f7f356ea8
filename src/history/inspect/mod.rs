//! `inspect`: how some exports are read.

#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

use crate::error::Result;
use crate::read::{self, Input, Inspection, Reading};
use crate::scenario::Scenario;

/// Shows how exports are read: which column is what, the parties, and the rows that were set aside.
///
/// A `scenario`'s hours settle on which service a time falls. Without one, a service day begins at 04:00.
pub fn inspect<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    scenario: Option<&Scenario>,
) -> Result<Inspection> {
    read::inspect(&Vec::from_iter(exports), reading, scenario)
}

/// The headers of some exports, even if [`inspect`] cannot tell what they mean. One that several have is listed once.
pub fn headers<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
) -> Result<Vec<String>> {
    read::headers(&Vec::from_iter(exports), reading)
}
