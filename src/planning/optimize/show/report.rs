//! The report of `optimize`, and its charts.

use crate::error::Result;
use crate::measure::Metric;
use crate::planning::optimize::Optimization;
use crate::results::assumptions::{self, not_modelled};
use crate::results::charts::differences;
use crate::results::selection::with_also;
use crate::show::chart::Figure;
use crate::show::words::mix_label;
use crate::show::{Document, Illustrated};

impl Illustrated for Optimization {
    fn document(&self) -> Result<Document> {
        let today = &self.current.scenario;
        let first = &self.best[0];
        let mut topics = assumptions::of_scenario(today);
        let called = "the first mix listed";
        topics.push(assumptions::differences(called, &first.scenario, today));
        let mut figures = vec![finalists_figure(self)];
        if !self.today_wins() {
            let source = format!("{} against {}.", mix_label(&first.mix), self.baseline());
            figures.extend(differences::by_shift(self.by, &first.shifts, &source));
        }
        let gaps = not_modelled([&self.current.metrics]);
        Ok(Document::new(self.page(), figures).with_small_print(topics, gaps))
    }
}

fn finalists_figure(found: &Optimization) -> Figure {
    let mut rows = Vec::new();
    let mut results = vec![&found.current.metrics];
    for floor in &found.best {
        let name = mix_label(&floor.mix) + if floor.meets_target { "" } else { " *" };
        rows.push((name, &floor.difference));
        results.push(&floor.metrics);
    }
    let mut others = differences::shown_of(&results);
    others.retain(|&metric| metric != Metric::WaitP90);
    let shown = with_also(vec![found.by], others);
    let title = format!("The best mixes against {}", found.baseline());
    let source = format!(
        "That is {} (tables x seats). Measured on {}.",
        mix_label(&found.current.mix),
        found.fresh_runs()
    );
    let mut figure = differences::figure("finalists", &title, &source, &shown, &rows);
    if found.best.iter().any(|floor| !floor.meets_target) {
        figure.subtitle += " A mix with a * falls short of what is required.";
    }
    figure
}
