//! A report as one page of HTML, with no scripts and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Figure, Width};
use super::document::{Document, ShiftPart};
use super::page::{Block, Card, KeyFigure, Page, TextTable};
use super::signature::MADE_WITH;
use crate::error::{Code, Diagnostic, Result, Severity, is_unprintable};
use crate::run::VERSION;

/// A longer table is no longer for reading.
const MOST_ROWS: usize = 1000;
/// More are folded away.
const MOST_ASSUMPTIONS_ON_VIEW: usize = 25;

pub(super) fn report(document: &Document, warnings: &[Diagnostic]) -> Result<String> {
    let page = &document.page;
    // A host's sheet has no end that anyone reads, so only its notes can wait.
    let can_wait = |warning: &&Diagnostic| {
        warning.severity == Severity::Note
            || (warning.is_of_the_reading() && !document.is_a_sheet())
    };
    let (notes, cautions): (Vec<_>, Vec<_>) = warnings.iter().partition(can_wait);
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (page.title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                main.maitre.sheet[document.is_a_sheet()].broad[document.has_wide_tables] {
                    p.title { (page.title) }
                    (opening(page, &cautions, &notes))
                    @if document.is_a_sheet() {
                        (blocks(&page.blocks))
                        (drawn(&document.figures)?)
                    } @else {
                        (details(document)?)
                        (small_print(document))
                    }
                    (reading(page, &notes))
                    footer { (page.title) ". " (MADE_WITH) " " (VERSION) "." }
                }
            }
        }
    };
    let is_code = |character| character != '\n' && is_unprintable(character);
    Ok(markup.into_string().replace(is_code, " ") + "\n")
}

/// All that a reader in a hurry needs.
fn opening(page: &Page, warnings: &[&Diagnostic], deferred: &[&Diagnostic]) -> Markup {
    let has_lost_rows = deferred.iter().any(|one| one.code == Code::SetAside);
    let has_doubts = deferred.iter().any(|one| one.severity != Severity::Note);
    html! {
        h1.finding { (page.finding) }
        (tiles(&page.key_figures))
        @for content in &page.cards { (card(content)) }
        @for warning in warnings {
            p.warning { b { "Caution:" } " " (warning) }
        }
        @if has_lost_rows {
            p.warning { b { "Caution:" } " Some rows could not be used. The notes at the end list them." }
        } @else if has_doubts {
            p.warning { b { "Caution:" } " Some rows may have been misread. The notes at the end say which." }
        }
        @if !page.worth_knowing.is_empty() {
            section.worth { h2 { "Worth knowing" } (list(&page.worth_knowing)) }
        }
    }
}

fn details(document: &Document) -> Result<Markup> {
    Ok(html! {
        (drawn(&document.figures)?)
        @if !document.page.blocks.is_empty() {
            h2 { "In detail" }
            (blocks(&document.page.blocks))
        }
        @if !document.parts.is_empty() {
            h2 { "Each shift by itself" }
            p { "Open a shift for its charts through the service, its tables and its quote card." }
            @for content in &document.parts { (part(content)?) }
        }
    })
}

fn part(part: &ShiftPart) -> Result<Markup> {
    let page = &part.page;
    Ok(html! {
        details.shift open[part.is_open] {
            summary { b { (page.title) } " " span { (page.finding) } }
            (tiles(&page.key_figures))
            (list(&page.worth_knowing))
            (drawn(&part.figures)?)
            (blocks(&page.blocks))
        }
    })
}

fn small_print(document: &Document) -> Markup {
    let topics = html! {
        @for topic in &document.assumptions {
            section.topic { h3 { (topic.heading) } (list(&topic.lines)) }
        }
    };
    let lines: usize = document
        .assumptions
        .iter()
        .map(|topic| topic.lines.len())
        .sum();
    html! {
        h2 { (document.basis) }
        @if lines > MOST_ASSUMPTIONS_ON_VIEW {
            details.more { summary { "Show all " (lines) } (topics) }
        } @else {
            (topics)
        }
        @if !document.not_modelled.is_empty() {
            h2 { "What is not modelled" }
            p { (document.not_modelled) }
        }
    }
}

fn reading(page: &Page, notes: &[&Diagnostic]) -> Markup {
    html! {
        @if !page.notes.is_empty() || !notes.is_empty() {
            section.notes {
                h2 { "Notes on the reading" }
                (list(&Vec::from_iter(notes.iter().map(ToString::to_string))))
                (blocks(&page.notes))
            }
        }
    }
}

/// Each chart is drawn twice, since one shrunk to a phone's width cannot be read. One with nothing to show is still
/// saved as a file, but would only pad a page.
fn drawn(figures: &[Figure]) -> Result<Markup> {
    Ok(html! {
        @for chart in figures.iter().filter(|chart| !chart.is_blank()) {
            @let (major, minor) = chart.by_weight();
            @if !major.panels.is_empty() { (figure(&major)?) }
            @if !minor.panels.is_empty() {
                details.more {
                    summary { (chart.title) @if !major.panels.is_empty() { ": " (minor.panels.len()) " more" } }
                    (figure(&minor)?)
                }
            }
        }
    })
}

fn figure(chart: &Figure) -> Result<Markup> {
    Ok(html! {
        figure role="img" aria-label=(chart.title) {
            div.wide { (PreEscaped(chart.svg(Width::Wide)?)) }
            div.narrow { (PreEscaped(chart.svg(Width::Narrow)?)) }
        }
    })
}

fn blocks(blocks: &[Block]) -> Markup {
    html! {
        @for block in blocks {
            @match block {
                Block::Sentence(sentence) => p { (sentence) },
                Block::Table(content) => (table(content)),
                Block::Card(content) => (card(content)),
            }
        }
    }
}

fn table(table: &TextTable) -> Markup {
    let class = |column: usize| table.is_numeric[column].then_some("number");
    html! {
        section.table {
            h3 { (table.caption) }
            div.scroll {
                table {
                    thead {
                        tr { @for (column, cell) in table.header.iter().enumerate() { th class=[class(column)] { (cell) } } }
                    }
                    tbody {
                        @for row in table.rows.iter().take(MOST_ROWS) {
                            tr { @for (column, cell) in row.iter().enumerate() { td class=[class(column)] { (cell) } } }
                        }
                    }
                }
            }
            @if table.rows.len() > MOST_ROWS {
                p { "The first " (MOST_ROWS) " of " (table.rows.len()) " rows; the CSV has them all." }
            }
        }
    }
}

fn tiles(key_figures: &[KeyFigure]) -> Markup {
    html! {
        @if !key_figures.is_empty() {
            dl.tiles {
                @for figure in key_figures { div { dt { (figure.label) } dd { (figure.value) } } }
            }
        }
    }
}

fn list(items: &[String]) -> Markup {
    html! {
        @if !items.is_empty() {
            ul { @for item in items { li { (item) } } }
        }
    }
}

fn card(card: &Card) -> Markup {
    let entries = html! {
        @for entry in &card.entries {
            li {
                (entry.sentence)
                @if !entry.detail.is_empty() { " " small { (entry.detail) } }
            }
        }
    };
    html! {
        section.card {
            h2 { (card.heading) }
            @if card.is_ranked { ol { (entries) } } @else { ul { (entries) } }
        }
    }
}
