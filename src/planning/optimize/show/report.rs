//! The report of `optimize`, and its charts.

use crate::error::Result;
use crate::measure::Metric;
use crate::planning::optimize::Optimization;
use crate::results::assumptions::{differences, not_modelled, of_scenario};
use crate::results::charts::differences::{
    KEY, NamedDifference, by_shift, panels_by_name, shown_of,
};
use crate::show::Topic;
use crate::show::chart::{Arrangement, Figure};
use crate::show::words::mix_label;
use crate::show::{Document, Illustrated};

impl Illustrated for Optimization {
    fn document(&self) -> Result<Document> {
        let assumptions = of_optimization(self);
        let gaps = not_modelled([&self.current.metrics]);
        Ok(Document::new(self.page(), optimization(self)).with_small_print(assumptions, gaps))
    }
}

/// Today's, and then whatever the first of the finalists has otherwise.
pub(super) fn of_optimization(optimization: &Optimization) -> Vec<Topic> {
    let today = &optimization.current.scenario;
    let mut topics = of_scenario(today);
    let first = &optimization.best[0].scenario;
    topics.push(differences("the first mix listed", first, today));
    topics
}

pub(super) fn optimization(optimization: &Optimization) -> Vec<Figure> {
    let Optimization {
        best, current, by, ..
    } = optimization;
    let rows: Vec<_> = best
        .iter()
        .map(|floor| NamedDifference {
            name: mix_label(&floor.mix) + if floor.meets_target { "" } else { " *" },
            difference: &floor.difference,
        })
        .collect();
    let mut results = vec![&current.metrics];
    results.extend(best.iter().map(|floor| &floor.metrics));
    let mut shown = vec![*by];
    for metric in shown_of(&results) {
        if metric != *by && metric != Metric::WaitP90 {
            shown.push(metric);
        }
    }
    let footnote = if best.iter().all(|floor| floor.meets_target) {
        ""
    } else {
        " A mix with a * falls short of what is required."
    };
    let mut figures = vec![Figure {
        name: "finalists",
        title: format!("The best mixes against {}", optimization.baseline()),
        subtitle: format!(
            "That is {} (tables x seats). Measured on {}. {KEY}{footnote}",
            mix_label(&current.mix),
            optimization.fresh_runs()
        ),
        arrangement: Arrangement::InPairs,
        panels: panels_by_name(&shown, &rows),
    }];
    if !optimization.today_wins() {
        let source = format!(
            "{} against {}.",
            mix_label(&best[0].mix),
            optimization.baseline()
        );
        figures.extend(by_shift(*by, &best[0].shifts, &source));
    }
    figures
}
