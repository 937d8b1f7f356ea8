//! A report: one page with no scripts and nothing to fetch.

use crate::error::{Result, printable};
use crate::run::VERSION;
use crate::show::assumptions::Topic;
use crate::show::chart::{Figure, Width};
use crate::show::page::{Block, Card, KeyFigure, Page, TextTable};
use crate::show::signature::{END_OF_REPORT, MADE_WITH};
use crate::show::{Outline, quote_card};

/// A longer table is no longer for reading.
const MOST_ROWS: usize = 1000;

/// A chart with nothing to show is still saved as a file, but would only pad a page.
pub(super) fn drawn(figures: &[Figure]) -> Result<String> {
    figures
        .iter()
        .filter(|chart| !chart.is_blank())
        .map(figure)
        .collect()
}

pub(super) fn blocks(blocks: &[Block]) -> String {
    let html = blocks.iter().map(|block| match block {
        Block::Sentence(sentence) => format!("<p>{}</p>\n", escape(sentence)),
        Block::Table(content) => table(content),
        Block::Card(content) => card(content),
    });
    html.collect()
}

pub(super) fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn table(table: &TextTable) -> String {
    let has_quotes = |column: usize| {
        let mut cells = table.rows.iter().filter_map(|row| row.get(column));
        cells.any(|cell| cell == quote_card::NO_QUOTE)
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

pub(super) fn tiles(key_figures: &[KeyFigure]) -> String {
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

pub(super) fn list(items: &[String]) -> String {
    let mut html = "<ul>\n".to_owned();
    for item in items {
        html += &format!("<li>{}</li>\n", escape(item));
    }
    html + "</ul>\n"
}

fn card(card: &Card) -> String {
    let tag = if card.is_ranked { "ol" } else { "ul" };
    let mut html = format!(
        "<section class=\"card\"><h2>{}</h2>\n<{tag}>\n",
        escape(&card.heading)
    );
    for entry in &card.entries {
        html += &format!("<li>{}", escape(&entry.sentence));
        if !entry.detail.is_empty() {
            html += &format!(" <small>{}</small>", escape(&entry.detail));
        }
        html += "</li>\n";
    }
    html + &format!("</{tag}></section>\n")
}

pub(super) struct Document {
    pub(super) page: Page,
    pub(super) warnings: Vec<String>,
    pub(super) figures: Vec<Figure>,
    pub(super) assumptions: Vec<Topic>,
    pub(super) not_modelled: String,
}

impl Document {
    pub(super) fn html(&self) -> Result<String> {
        self.html_with("")
    }

    /// `shifts` is HTML, and goes before the small print.
    pub(super) fn html_with(&self, shifts: &str) -> Result<String> {
        let content = self.opening()
            + &drawn(&self.figures)?
            + &self.details()
            + shifts
            + &self.small_print();
        Ok(self.framed("maitre", &content))
    }

    pub(super) fn outline(self) -> Result<Outline> {
        let shown = self.figures.iter().filter(|figure| !figure.is_blank());
        Ok(Outline {
            charts: shown.map(Figure::chart).collect::<Result<_>>()?,
            page: self.page,
            assumptions: self.assumptions,
            not_modelled: self.not_modelled,
        })
    }

    /// For the host's stand: it prints on a page, and has no small print.
    pub(super) fn sheet(&self) -> Result<String> {
        let content = self.opening() + &blocks(&self.page.blocks) + &drawn(&self.figures)?;
        Ok(self.framed("maitre sheet", &content))
    }

    fn framed(&self, class: &str, content: &str) -> String {
        let title = escape(&self.page.title);
        let style = include_str!("report.css");
        format!(
            "<!DOCTYPE html>\n\
             <html lang=\"en\">\n\
             <head>\n\
             <meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n\
             <style>\n{style}</style>\n\
             </head>\n\
             <body>\n\
             <main class=\"{class}\">\n\
             <p class=\"title\">{title}</p>\n\
             {content}\
             <footer>{title}. {MADE_WITH} {VERSION}.{END_OF_REPORT}"
        )
    }

    /// All that a reader in a hurry needs.
    fn opening(&self) -> String {
        let page = &self.page;
        let mut html = format!("<h1 class=\"finding\">{}</h1>\n", escape(&page.finding));
        html += &tiles(&page.key_figures);
        html.extend(page.cards.iter().map(card));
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
