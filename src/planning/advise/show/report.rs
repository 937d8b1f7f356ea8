//! The report of `advise`, and its charts.

use crate::error::Result;
use crate::history::fit::history_and_model;
use crate::planning::advise::Advice;
use crate::results::assumptions::{self, not_modelled};
use crate::results::charts::differences::{KEY, NamedDifference, panels_by_name};
use crate::results::selection::beside;
use crate::show::chart::{Arrangement, Figure};
use crate::show::{Document, Illustrated};

impl Illustrated for Advice {
    fn document(&self) -> Result<Document> {
        let page = self.with_evidence(self.page());
        let mut figures = advice(self);
        figures.extend(self.fit().into_iter().flat_map(history_and_model));
        let assumptions = assumptions::of_plan(&self.today.plan);
        let gaps = not_modelled([self.today.metrics()]);
        Ok(Document::new(page, figures).with_small_print(assumptions, gaps))
    }
}

pub(super) fn advice(advice: &Advice) -> Vec<Figure> {
    let mut rows = Vec::new();
    for trial in advice.trials() {
        rows.push(NamedDifference {
            name: trial.idea.label().to_owned(),
            difference: &trial.difference,
        });
    }
    if advice.steps.len() > 1 {
        let name = "The whole plan".to_owned();
        rows.insert(
            0,
            NamedDifference {
                name,
                difference: advice.together(),
            },
        );
    }
    let mut shown = beside(advice.by);
    shown.insert(0, advice.by);
    Vec::from_iter((!rows.is_empty()).then(|| Figure {
        name: "actions",
        title: "What each change would do".to_owned(),
        subtitle: format!("Each against today. {KEY}"),
        arrangement: Arrangement::InPairs,
        panels: panels_by_name(&shown, &rows),
    }))
}
