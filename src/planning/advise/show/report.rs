//! The report of `advise`, and its charts.

use crate::error::Result;
use crate::history::fit::history_and_model;
use crate::planning::advise::Advice;
use crate::results::assumptions::{self, not_modelled};
use crate::results::charts::differences;
use crate::results::selection::{beside, with_also};
use crate::show::chart::Figure;
use crate::show::{Document, Illustrated};

const RANGES: &str = "Each against today. A line holds 9 in 10 of the results under many guesses at what the exports do not show: \
    blue is better in all of those, red is worse, and grey may be either.";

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

/// There is none if nothing was tried. Of a fit, it has the changes that have a range.
fn actions_figure(advice: &Advice) -> Option<Figure> {
    let mut all = Vec::new();
    if advice.steps.len() > 1 {
        all.push(("The whole plan", advice.shown_together()));
    }
    for trial in advice
        .trials()
        .filter(|trial| advice.fit.is_none() || trial.spread.is_some())
    {
        all.push((trial.idea.label(), trial.shown()));
    }
    let rows = Vec::from_iter(all.iter().map(|(name, shown)| ((*name).to_owned(), shown)));
    let title = "What each change would do";
    let shown = with_also(vec![advice.by], beside(advice.by));
    let mut figure = (!rows.is_empty())
        .then(|| differences::figure("actions", title, "Each against today.", &shown, &rows))?;
    if advice.fit.is_some() {
        figure.subtitle = RANGES.to_owned();
    }
    Some(figure)
}
