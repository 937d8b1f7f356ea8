//! The service that tonight's book is read for.

use maitre::{Reading, Result, Scenario};
use serde::Deserialize;
use ts_rs::TS;

use crate::restaurant::scenario_of;

/// The service that a question is about, and how its file is read.
#[derive(Deserialize, TS)]
pub(crate) struct Tonight {
    toml: String,
    /// Null leaves it to the file's days and times.
    shift: Option<String>,
    /// The ids of tables that are out of use tonight.
    closed: Vec<String>,
    pub(crate) reading: Reading,
}

impl Tonight {
    pub(crate) fn scenario(&self) -> Result<Scenario> {
        scenario_of(&self.toml, self.shift.as_deref())?.with_closed(&self.closed)
    }
}
