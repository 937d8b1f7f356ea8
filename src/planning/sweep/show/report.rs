//! The report of `sweep`.

use super::{charts, settings};
use crate::error::Result;
use crate::planning::sweep::Sweep;
use crate::results::assumptions::{self, not_modelled};
use crate::show::words::listed;
use crate::show::{Document, Illustrated, Topic};

impl Illustrated for Sweep {
    fn document(&self) -> Result<Document> {
        let assumptions = topics(self);
        let gaps = not_modelled(self.metrics());
        Ok(Document::new(self.page(), charts::figures(self)).with_small_print(assumptions, gaps))
    }
}

/// The scenario as given may be none of the points, so the reader is told what the sweep replaces.
fn topics(sweep: &Sweep) -> Vec<Topic> {
    let mut varied = Vec::new();
    let mut names = Vec::new();
    for axis in &sweep.axes {
        varied.push(axis.key.as_str());
        names.push(format!("“{}”", settings::name(&sweep.scenario, &axis.key)));
    }
    let remark = format!(
        "What follows is the scenario as given, before the sweep varies {}.",
        listed(&names)
    );
    let mut topics = vec![Topic::remark("What is varied", remark)];
    topics.extend(assumptions::of_sweep(&sweep.scenario, &varied));
    topics
}
