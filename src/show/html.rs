//! The report: one page with no scripts and nothing to fetch.

use super::assumptions::{self, Topic, not_modelled};
use super::chart::{Chart, Figure, Width};
use super::page::{Block, KeyFigure, Page, TextTable};
use super::{Report, figures, quotes, summary};
use crate::error::{Result, printable};
use crate::run::VERSION;
use crate::study::{Comparison, Fit, Optimization, Replay, Simulation, Sweep};

/// A longer table is no longer for reading.
const MOST_ROWS: usize = 1000;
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
        let document = Document {
            page: simulation_page(self),
            warnings: self.warnings(),
            figures: figures::simulation(self)?,
            assumptions: assumptions::of_plan(&self.plan),
            not_modelled: not_modelled(self.shifts.iter().chain([self]).map(Simulation::metrics)),
        };
        document.html_with(&each_shift(self)?)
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
            figures: timeline_first(figures::replay(self)?),
            assumptions: assumptions::of_replay(&self.scenario),
            // A replay goes by the book, whatever kitchen and servers there are.
            not_modelled: not_modelled([]),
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
            assumptions: assumptions::of_comparison(self),
            not_modelled: not_modelled(self.all_metrics()),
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
            assumptions: assumptions::of_sweep(self),
            not_modelled: not_modelled(self.metrics()),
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
            assumptions: assumptions::of_optimization(self),
            not_modelled: not_modelled([&self.current.metrics]),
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
            assumptions: assumptions::of_scenario(self.scenario()),
            not_modelled: assumptions::not_modelled_in(self.scenario()),
        };
        document.html()
    }
}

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
    let card = quotes::card(&service.summary, service.plan.scenario.service.hours);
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

/// A chart with nothing to show is still saved as a file, but would only pad a page.
fn drawn(figures: &[Figure]) -> Result<String> {
    figures
        .iter()
        .filter(|chart| !chart.is_blank())
        .map(figure)
        .collect()
}

fn blocks(blocks: &[Block]) -> String {
    let html = blocks.iter().map(|block| match block {
        Block::Sentence(sentence) => format!("<p>{}</p>\n", escape(sentence)),
        Block::Table(content) => table(content),
    });
    html.collect()
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn table(table: &TextTable) -> String {
    let has_quotes = |column: usize| {
        let mut cells = table.rows.iter().filter_map(|row| row.get(column));
        cells.any(|cell| cell == quotes::NO_QUOTE)
    };
    let is_numeric: Vec<bool> = (0..table.header.len())
        .map(|column| table.is_numeric(column) || has_quotes(column))
        .collect();
    let row = |tag: &str, cells: &[String]| {
        let mut html = "<tr>".to_owned();
        for (cell, &is_numeric) in cells.iter().zip(&is_numeric) {
            let class = if is_numeric { " class=\"number\"" } else { "" };
            html += &format!("<{tag}{class}>{}</{tag}>", escape(cell));
        }
        html + "</tr>\n"
    };
    let mut html = format!(
        "<section class=\"table\"><h3>{}</h3>\n",
        escape(&table.caption)
    );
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
    html + "</section>\n"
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

fn tiles(key_figures: &[KeyFigure]) -> String {
    if key_figures.is_empty() {
        return String::new();
    }
    let mut html = "<dl class=\"tiles\">\n".to_owned();
    for KeyFigure { label, value } in key_figures {
        html += &format!(
            "<div><dt>{}</dt><dd>{}</dd></div>\n",
            escape(label),
            escape(value)
        );
    }
    html + "</dl>\n"
}

fn list(items: &[String]) -> String {
    let mut html = "<ul>\n".to_owned();
    for item in items {
        html += &format!("<li>{}</li>\n", escape(item));
    }
    html + "</ul>\n"
}

struct Document {
    page: Page,
    warnings: Vec<String>,
    figures: Vec<Figure>,
    assumptions: Vec<Topic>,
    not_modelled: String,
}

impl Document {
    fn html(&self) -> Result<String> {
        self.html_with("")
    }

    /// `shifts` is HTML, and goes before the small print.
    fn html_with(&self, shifts: &str) -> Result<String> {
        let title = escape(&self.page.title);
        let style = include_str!("report.css");
        let content = self.opening()
            + &drawn(&self.figures)?
            + &self.details()
            + shifts
            + &self.small_print();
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
             <p class=\"title\">{title}</p>\n\
             {content}\
             <footer>{title}. Made with maitre {VERSION}.</footer>\n\
             </main>\n\
             </body>\n\
             </html>\n"
        ))
    }

    /// All that a reader in a hurry needs.
    fn opening(&self) -> String {
        let page = &self.page;
        let mut html = format!("<h1 class=\"finding\">{}</h1>\n", escape(&page.finding));
        html += &tiles(&page.key_figures);
        for warning in &self.warnings {
            html += &format!(
                "<p class=\"warning\"><b>Caution:</b> {}</p>\n",
                escape(warning)
            );
        }
        if !page.worth_knowing.is_empty() {
            html += "<section class=\"worth\"><h2>Worth knowing</h2>\n";
            html += &list(&page.worth_knowing);
            html += "</section>\n";
        }
        html
    }

    fn details(&self) -> String {
        if self.page.blocks.is_empty() {
            return String::new();
        }
        format!("<h2>In detail</h2>\n{}", blocks(&self.page.blocks))
    }

    fn small_print(&self) -> String {
        let mut html = "<h2>Assumptions</h2>\n".to_owned();
        for topic in &self.assumptions {
            let heading = escape(&topic.heading);
            let lines = list(&topic.lines);
            html += &format!("<section class=\"topic\"><h3>{heading}</h3>\n{lines}</section>\n");
        }
        html + &format!(
            "<h2>What is not modelled</h2>\n<p>{}</p>\n",
            self.not_modelled
        )
    }
}
