//! The report: one page with no scripts and nothing to fetch.

use super::assumptions::{NOT_MODELLED, room, room_and_demand};
use super::chart::{Chart, Figure, Width};
use super::page::{Block, Page, TextTable};
use super::{Report, figures, summary};
use crate::error::{Result, printable};
use crate::run::VERSION;
use crate::study::{Comparison, Fit, Optimization, Replay, Simulation, Sweep};

/// A longer table is no longer for reading.
const MOST_ROWS: usize = 1000;
const QUOTE_NOTE: &str = "Quote these to walk-ins: 8 in 10 are seated within the time shown, rounded up to 5 minutes. Parties that gave up \
    count as having needed longer (Kaplan-Meier). \"Over\" means that too few stayed to tell, and a blank that too few came.";

/// A result that also has charts and a page to hand over.
pub trait Illustrated: Report {
    /// The charts that apply to it.
    fn charts(&self) -> Result<Vec<Chart>>;

    /// One self-contained page: the finding, charts, tables and assumptions.
    fn html(&self) -> Result<String>;
}

macro_rules! illustrate {
    ($($result:ty: |$it:ident| $figures:expr, $page:expr, $assumptions:expr;)*) => {$(
        impl Illustrated for $result {
            fn charts(&self) -> Result<Vec<Chart>> {
                let $it = self;
                $figures.iter().map(Figure::chart).collect()
            }

            fn html(&self) -> Result<String> {
                let $it = self;
                document(&$page, &self.warnings(), &$figures, &$assumptions)
            }
        }
    )*};
}

illustrate! {
    Simulation: |it| figures::simulation(it)?, simulation_page(it), room_and_demand(&it.plan.scenario);
    Replay: |it| figures::replay(it)?, it.page().table(summary::figures(&it.summary)), room(&it.scenario);
    Comparison: |it| figures::comparison(it), it.page(), comparison_assumptions(it);
    Sweep: |it| figures::sweep(it), it.page(), room_and_demand(&it.scenario);
    Optimization: |it| figures::optimization(it), it.page(), room_and_demand(&it.current.scenario);
    Fit: |it| figures::fit(it), it.page(), room_and_demand(it.scenario());
}

fn simulation_page(simulation: &Simulation) -> Page {
    let card = simulation.quote_card();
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

/// The baseline's, and then whatever an alternative has otherwise.
fn comparison_assumptions(comparison: &Comparison) -> Vec<String> {
    let base = room_and_demand(&comparison.baseline.scenario);
    let others = comparison.alternatives.iter().flat_map(|other| {
        let own = room_and_demand(&other.case.scenario)
            .into_iter()
            .filter(|line| !base.contains(line));
        own.map(|line| {
            format!(
                "In {}: {}",
                other.case.name,
                line.trim_start_matches(&format!("{}: ", other.case.scenario.name))
            )
        })
    });
    base.iter().cloned().chain(others).collect()
}

fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn table(table: &TextTable) -> String {
    let classes: Vec<&str> = (0..table.header.len())
        .map(|column| {
            if table.is_numeric(column) {
                " class=\"number\""
            } else {
                ""
            }
        })
        .collect();
    let row = |tag: &str, cells: &[String]| {
        let cells: String = cells
            .iter()
            .zip(&classes)
            .map(|(cell, class)| format!("<{tag}{class}>{}</{tag}>", escape(cell)))
            .collect();
        format!("<tr>{cells}</tr>\n")
    };
    let body: String = table
        .rows
        .iter()
        .take(MOST_ROWS)
        .map(|cells| row("td", cells))
        .collect();
    let cut = if table.rows.len() > MOST_ROWS {
        format!(
            "<p>The first {MOST_ROWS} of {} rows; --format csv has them all.</p>",
            table.rows.len()
        )
    } else {
        String::new()
    };
    format!(
        "<h2>{}</h2>\n<div class=\"scroll\"><table><thead>{}</thead><tbody>\n{body}</tbody></table></div>{cut}\n",
        escape(&table.caption),
        row("th", &table.header)
    )
}

/// Each chart is drawn twice, since one shrunk to a phone's width cannot be read.
fn figure(figure: &Figure) -> Result<String> {
    let (wide, narrow) = (figure.svg(Width::Wide)?, figure.svg(Width::Narrow)?);
    Ok(format!(
        "<figure role=\"img\" aria-label=\"{}\"><div class=\"wide\">{wide}</div><div class=\"narrow\">{narrow}</div></figure>\n",
        escape(&figure.title)
    ))
}

fn document(
    page: &Page,
    warnings: &[String],
    figures: &[Figure],
    assumptions: &[String],
) -> Result<String> {
    let each = |open: &str, close: &str, texts: &[String]| {
        texts
            .iter()
            .map(|text| format!("<{open}>{}</{close}>\n", escape(text)))
            .collect::<String>()
    };
    let block = |block: &Block| match block {
        Block::Sentence(sentence) => format!("<p>{}</p>\n", escape(sentence)),
        Block::Table(content) => table(content),
    };
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main class=\"maitre\">\n<h1>{title}</h1>\n<p class=\"finding\">{finding}</p>\n\
         {warnings}{figures}{blocks}<h2>Assumptions</h2>\n<ul>\n{assumptions}</ul>\n<h2>What is not modelled</h2>\n<p>{NOT_MODELLED}</p>\n\
         <footer>{title}. Made with maitre {VERSION}.</footer>\n</main>\n</body>\n</html>\n",
        title = escape(&page.title),
        style = include_str!("report.css"),
        finding = escape(&page.finding),
        warnings = each("p class=\"warning\"", "p", warnings),
        figures = figures.iter().map(figure).collect::<Result<String>>()?,
        blocks = page.blocks.iter().map(block).collect::<String>(),
        assumptions = each("li", "li", assumptions),
    ))
}
