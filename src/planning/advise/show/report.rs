//! The report of `advise`, and its charts.

use crate::error::Result;
use crate::history::fit::history_and_model;
use crate::planning::advise::Advice;
use crate::results::assumptions::{self, not_modelled};
use crate::results::charts::differences;
use crate::results::selection::{beside, with_also};
use crate::show::chart::Figure;
use crate::show::{Document, Illustrated};

impl Illustrated for Advice {
    fn document(&self) -> Result<Document> {
        let page = self.with_evidence(self.page());
        let mut figures = Vec::from_iter(actions_figure(self));
        figures.extend(self.fit().into_iter().flat_map(history_and_model));
        let assumptions = assumptions::of_plan(&self.today.plan);
        let gaps = not_modelled([self.today.metrics()]);
        Ok(Document::new(page, figures).with_small_print(assumptions, gaps))
    }
}

/// There is none if nothing was tried.
fn actions_figure(advice: &Advice) -> Option<Figure> {
    let mut rows = Vec::new();
    if advice.steps.len() > 1 {
        rows.push(("The whole plan".to_owned(), advice.together()));
    }
    for trial in advice.trials() {
        rows.push((trial.idea.label().to_owned(), &trial.difference));
    }
    let title = "What each change would do";
    let source = "Each against today.";
    let shown = with_also(vec![advice.by], beside(advice.by));
    (!rows.is_empty()).then(|| differences::figure("actions", title, source, &shown, &rows))
}
