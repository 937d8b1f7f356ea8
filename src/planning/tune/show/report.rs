//! The report of `tune`, and its charts.

use crate::error::Result;
use crate::planning::tune::Tuned;
use crate::results::assumptions::{self, not_modelled};
use crate::show::chart::Figure;
use crate::show::{Document, Illustrated};

impl Illustrated for Tuned {
    fn document(&self) -> Result<Document> {
        let assumptions = assumptions::of_scenario(self.today());
        let gaps = not_modelled(self.outcome.all_metrics());
        Ok(Document::new(self.page(), figures(self)).with_small_print(assumptions, gaps))
    }
}

/// There are none if nothing is to change.
fn figures(tuned: &Tuned) -> Vec<Figure> {
    if tuned.improvements.is_empty() {
        return Vec::new();
    }
    let mut outcome = tuned.outcome.clone();
    "today's rules".clone_into(&mut outcome.baseline.name);
    "New rules".clone_into(&mut outcome.alternatives[0].case.name);
    outcome.figures()
}
