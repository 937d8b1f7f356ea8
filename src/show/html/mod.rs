//! What goes into the report of each result.

/// Makes a result [`Illustrated`] by its `document` method and the function that gives its figures.
macro_rules! illustrated {
    ($result:ty, $figures:path) => {
        impl Illustrated for $result {
            fn charts(&self) -> Result<Vec<Chart>> {
                charts(&$figures(self))
            }

            fn html(&self) -> Result<String> {
                self.document()?.html()
            }

            fn outline(&self) -> Result<Outline> {
                self.document()?.outline()
            }
        }
    };
}

mod decisions;
mod document;

use self::document::{Document, blocks, drawn, escape, list, tiles};
use super::assumptions::{self, not_modelled};
use super::chart::{Chart, Figure};
use super::page::Page;
use super::{Outline, Report, figures, quote_card, summary};
use crate::error::Result;
use crate::study::{Comparison, Fit, Optimization, Replay, Simulation, Sweep};

const QUOTE_NOTE: &str = "Quote these to walk-ins: 8 in 10 are seated within the time shown, \
    rounded up to 5 minutes. Parties that gave up count as having needed longer (Kaplan-Meier). \
    \"Over\" means at least that long, since too few stayed to tell how much longer. \
    \"No quote\" means that they left too soon to give a fair figure, so promise no time. \
    A blank means that too few came.";

/// A result that also has charts and a page to hand over.
pub trait Illustrated: Report {
    /// The charts that apply to it.
    fn charts(&self) -> Result<Vec<Chart>>;

    /// One self-contained page: the finding, charts, tables and assumptions.
    fn html(&self) -> Result<String>;

    /// The same as values. That of a week leaves out each shift's [own](Simulation::of_shift).
    fn outline(&self) -> Result<Outline>;
}

impl Simulation {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: simulation_page(self),
            warnings: self.warnings(),
            figures: figures::simulation(self)?,
            assumptions: assumptions::of_plan(&self.plan),
            not_modelled: not_modelled(self.shifts.iter().chain([self]).map(Simulation::metrics)),
        })
    }
}

impl Illustrated for Simulation {
    fn charts(&self) -> Result<Vec<Chart>> {
        let mut all = charts(&figures::simulation(self)?)?;
        let shifts = self.plan.scenario.shifts().zip(&self.shifts);
        for (position, (shift, alone)) in shifts.enumerate() {
            let file_name = figures::week::file_name(position, &shift.name);
            let own = charts(&figures::week::of_shift(alone)?)?;
            all.extend(own.into_iter().map(|chart| chart.of_shift(&file_name)));
        }
        Ok(all)
    }

    fn html(&self) -> Result<String> {
        self.document()?.html_with(&each_shift(self)?)
    }

    fn outline(&self) -> Result<Outline> {
        self.document()?.outline()
    }
}

impl Replay {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.page().table(summary::figures(&self.summary)),
            warnings: self.warnings(),
            figures: timeline_first(figures::replay(self)?),
            assumptions: assumptions::of_replay(&self.scenario),
            // A replay goes by the book, whatever kitchen and servers there are.
            not_modelled: not_modelled([]),
        })
    }
}

impl Illustrated for Replay {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::replay(self)?)
    }

    fn html(&self) -> Result<String> {
        self.document()?.html()
    }

    fn outline(&self) -> Result<Outline> {
        self.document()?.outline()
    }
}

impl Comparison {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::comparison(self),
            assumptions: assumptions::of_comparison(self),
            not_modelled: not_modelled(self.all_metrics()),
        })
    }
}

illustrated!(Comparison, figures::comparison);

impl Sweep {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::sweep(self),
            assumptions: assumptions::of_sweep(self),
            not_modelled: not_modelled(self.metrics()),
        })
    }
}

illustrated!(Sweep, figures::sweep);

impl Optimization {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::optimization(self),
            assumptions: assumptions::of_optimization(self),
            not_modelled: not_modelled([&self.current.metrics]),
        })
    }
}

illustrated!(Optimization, figures::optimization);

impl Fit {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::fit(self),
            assumptions: assumptions::of_scenario(self.scenario()),
            not_modelled: assumptions::not_modelled_in(self.scenario()),
        })
    }
}

illustrated!(Fit, figures::fit);

fn charts(figures: &[Figure]) -> Result<Vec<Chart>> {
    figures.iter().map(Figure::chart).collect()
}

/// Where each party sits is what the reader of a replay has come for.
fn timeline_first(mut figures: Vec<Figure>) -> Vec<Figure> {
    figures.sort_by_key(|figure| figure.name != figures::TIMELINE);
    figures
}

fn simulation_page(simulation: &Simulation) -> Page {
    let mut page = simulation.page(usize::MAX);
    if !simulation.leads_with_sections() {
        page = page.table(summary::by_section(&simulation.summary));
    }
    page = page.table(summary::by_size(&simulation.summary));
    if simulation.shifts.is_empty() {
        page = with_quote_card(page, simulation);
    }
    page
}

fn with_quote_card(page: Page, service: &Simulation) -> Page {
    let card = quote_card::card(&service.summary, service.plan.scenario.service.hours);
    let note = if card.rows.is_empty() {
        "There is no quote card: too few walk-ins came to base quotes on."
    } else {
        QUOTE_NOTE
    };
    page.table(card).say(note)
}

/// Each shift is folded to a line, but for the one that hurts most.
fn each_shift(week: &Simulation) -> Result<String> {
    if week.shifts.is_empty() {
        return Ok(String::new());
    }
    let worst = week.worst_shift().map(|worst| worst.name);
    let mut html = "<h2>Each shift by itself</h2>\n\
        <p>Open a shift for its charts through the service, its tables and its quote card.</p>\n"
        .to_owned();
    for (shift, alone) in week.plan.scenario.shifts().zip(&week.shifts) {
        let page = with_quote_card(alone.lead(shift.name.clone()), alone);
        let is_open = worst == Some(&shift.name) || week.shifts.len() == 1;
        html += &format!(
            "<details class=\"shift\"{}><summary><b>{}</b> <span>{}</span></summary>\n",
            if is_open { " open" } else { "" },
            escape(&page.title),
            escape(&page.finding)
        );
        html += &tiles(&page.key_figures);
        if !page.worth_knowing.is_empty() {
            html += &list(&page.worth_knowing);
        }
        html += &drawn(&figures::week::of_shift(alone)?)?;
        html += &blocks(&page.blocks);
        html += "</details>\n";
    }
    Ok(html)
}
