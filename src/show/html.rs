//! The report: one page with no scripts and nothing to fetch.

use super::assumptions::{NOT_MODELLED, room, room_and_demand};
use super::chart::{Chart, Figure, Width};
use super::page::{Block, Page, TextTable};
use super::{Report, figures, quotes, summary};
use crate::error::{Result, printable};
use crate::run::VERSION;
use crate::study::{Comparison, Fit, Optimization, Replay, Simulation, Sweep};

/// A longer table is no longer for reading.
const MOST_ROWS: usize = 1000;
const QUOTE_NOTE: &str = "Quote these to walk-ins: 8 in 10 are seated within the time shown, \
    rounded up to 5 minutes. Parties that gave up count as having needed longer (Kaplan-Meier). \
    \"Over\" means that too few stayed to tell, and a blank that too few came.";

/// A result that also has charts and a page to hand over.
pub trait Illustrated: Report {
    /// The charts that apply to it.
    fn charts(&self) -> Result<Vec<Chart>>;

    /// One self-contained page: the finding, charts, tables and assumptions.
    fn html(&self) -> Result<String>;
}

impl Illustrated for Simulation {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::simulation(self)?)
    }

    fn html(&self) -> Result<String> {
        let document = Document {
            page: simulation_page(self),
            warnings: self.warnings(),
            figures: figures::simulation(self)?,
            assumptions: room_and_demand(&self.plan.scenario),
        };
        document.html()
    }
}

impl Illustrated for Replay {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::replay(self)?)
    }

    fn html(&self) -> Result<String> {
        let document = Document {
            page: self.page().table(summary::figures(&self.summary)),
            warnings: self.warnings(),
            figures: figures::replay(self)?,
            assumptions: room(&self.scenario),
        };
        document.html()
    }
}

impl Illustrated for Comparison {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::comparison(self))
    }

    fn html(&self) -> Result<String> {
        let document = Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::comparison(self),
            assumptions: comparison_assumptions(self),
        };
        document.html()
    }
}

impl Illustrated for Sweep {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::sweep(self))
    }

    fn html(&self) -> Result<String> {
        let document = Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::sweep(self),
            assumptions: sweep_assumptions(self),
        };
        document.html()
    }
}

impl Illustrated for Optimization {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::optimization(self))
    }

    fn html(&self) -> Result<String> {
        let document = Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::optimization(self),
            assumptions: room_and_demand(&self.current.scenario),
        };
        document.html()
    }
}

impl Illustrated for Fit {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::fit(self))
    }

    fn html(&self) -> Result<String> {
        let document = Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::fit(self),
            assumptions: room_and_demand(self.scenario()),
        };
        document.html()
    }
}

fn charts(figures: &[Figure]) -> Result<Vec<Chart>> {
    figures.iter().map(Figure::chart).collect()
}

fn simulation_page(simulation: &Simulation) -> Page {
    let card = quotes::card(&simulation.summary, simulation.plan.scenario.service.hours);
    let note = if card.rows.is_empty() {
        "There is no quote card: too few walk-ins came to base quotes on."
    } else {
        QUOTE_NOTE
    };
    simulation
        .page(usize::MAX)
        .table(summary::by_size(&simulation.summary))
        .table(card)
        .say(note)
}

/// The scenario as given may be none of the points, so the reader is told what the sweep replaces.
fn sweep_assumptions(sweep: &Sweep) -> Vec<String> {
    let keys: Vec<&str> = sweep.axes.iter().map(|axis| axis.key.as_str()).collect();
    let mut assumptions = vec![format!(
        "What follows is the scenario as given, before the sweep varies {}.",
        keys.join(" and ")
    )];
    assumptions.extend(room_and_demand(&sweep.scenario));
    assumptions
}

/// The baseline's, and then whatever an alternative has otherwise.
fn comparison_assumptions(comparison: &Comparison) -> Vec<String> {
    let base = room_and_demand(&comparison.baseline.scenario);
    let mut assumptions = base.clone();
    for alternative in &comparison.alternatives {
        let case = &alternative.case;
        let own_name = format!("{}: ", case.scenario.name);
        for line in room_and_demand(&case.scenario) {
            if !base.contains(&line) {
                let line = line.trim_start_matches(&own_name);
                assumptions.push(format!("In {}: {line}", case.name));
            }
        }
    }
    assumptions
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn table(table: &TextTable) -> String {
    let is_numeric: Vec<bool> = (0..table.header.len())
        .map(|column| table.is_numeric(column))
        .collect();
    let row = |tag: &str, cells: &[String]| {
        let mut html = "<tr>".to_owned();
        for (cell, &is_numeric) in cells.iter().zip(&is_numeric) {
            let class = if is_numeric { " class=\"number\"" } else { "" };
            html += &format!("<{tag}{class}>{}</{tag}>", escape(cell));
        }
        html + "</tr>\n"
    };
    let mut html = format!("<h2>{}</h2>\n", escape(&table.caption));
    html += "<div class=\"scroll\"><table><thead>";
    html += &row("th", &table.header);
    html += "</thead><tbody>\n";
    for cells in table.rows.iter().take(MOST_ROWS) {
        html += &row("td", cells);
    }
    html += "</tbody></table></div>";
    let rows = table.rows.len();
    if rows > MOST_ROWS {
        html += &format!("<p>The first {MOST_ROWS} of {rows} rows; the CSV has them all.</p>");
    }
    html + "\n"
}

/// Each chart is drawn twice, since one shrunk to a phone's width cannot be read.
fn figure(figure: &Figure) -> Result<String> {
    let label = escape(&figure.title);
    let wide = figure.svg(Width::Wide)?;
    let narrow = figure.svg(Width::Narrow)?;
    Ok(format!(
        "<figure role=\"img\" aria-label=\"{label}\">\
         <div class=\"wide\">{wide}</div><div class=\"narrow\">{narrow}</div></figure>\n"
    ))
}

struct Document {
    page: Page,
    warnings: Vec<String>,
    figures: Vec<Figure>,
    assumptions: Vec<String>,
}

impl Document {
    fn html(&self) -> Result<String> {
        let title = escape(&self.page.title);
        let style = include_str!("report.css");
        let content = self.content()?;
        Ok(format!(
            "<!DOCTYPE html>\n\
             <html lang=\"en\">\n\
             <head>\n\
             <meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n\
             <style>\n{style}</style>\n\
             </head>\n\
             <body>\n\
             <main class=\"maitre\">\n\
             <h1>{title}</h1>\n\
             {content}\
             <footer>{title}. Made with maitre {VERSION}.</footer>\n\
             </main>\n\
             </body>\n\
             </html>\n"
        ))
    }

    fn content(&self) -> Result<String> {
        let mut html = format!("<p class=\"finding\">{}</p>\n", escape(&self.page.finding));
        for warning in &self.warnings {
            html += &format!("<p class=\"warning\">{}</p>\n", escape(warning));
        }
        for chart in &self.figures {
            html += &figure(chart)?;
        }
        for block in &self.page.blocks {
            html += &match block {
                Block::Sentence(sentence) => format!("<p>{}</p>\n", escape(sentence)),
                Block::Table(content) => table(content),
            };
        }
        html += "<h2>Assumptions</h2>\n<ul>\n";
        for assumption in &self.assumptions {
            html += &format!("<li>{}</li>\n", escape(assumption));
        }
        html += &format!("</ul>\n<h2>What is not modelled</h2>\n<p>{NOT_MODELLED}</p>\n");
        Ok(html)
    }
}
