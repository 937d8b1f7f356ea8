//! The report of `sweep`.

use super::charts;
use super::settings;
use crate::error::Result;
use crate::planning::sweep::Sweep;
use crate::results::assumptions::{Basis, not_modelled};
use crate::show::Topic;
use crate::show::words::listed;
use crate::show::{Document, Illustrated};

impl Illustrated for Sweep {
    fn document(&self) -> Result<Document> {
        let assumptions = of_sweep(self);
        let gaps = not_modelled(self.metrics());
        Ok(Document::new(self.page(), charts::sweep(self)).with_small_print(assumptions, gaps))
    }
}

/// The scenario as given may be none of the points, so the reader is told what the sweep replaces.
pub(super) fn of_sweep(sweep: &Sweep) -> Vec<Topic> {
    let mut basis = Basis::drawn(&sweep.scenario);
    let mut names = Vec::new();
    for axis in &sweep.axes {
        basis.varied.push(&axis.key);
        names.push(format!("“{}”", settings::name(&sweep.scenario, &axis.key)));
    }
    let remark = format!(
        "What follows is the scenario as given, before the sweep varies {}.",
        listed(&names)
    );
    let mut topics = vec![Topic::remark("What is varied", remark)];
    topics.extend(basis.topics());
    topics
}
