//! A result as a finding, sentences and tables, which become terminal text here and HTML elsewhere.

mod table;

pub(crate) use table::TextTable;

use serde::Serialize;

use super::words::wrap;
use crate::error::{Diagnostic, printable};

const TERMINAL_WIDTH: usize = 80;
const BULLET: &str = "- ";

/// A part of a [`Page`]'s details.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub(crate) enum Block {
    /// A paragraph.
    Sentence(String),
    /// A table.
    Table(TextTable),
    /// A list.
    Card(Card),
}

/// One of the few figures that a report puts under its headline.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct KeyFigure {
    /// Such as `Covers a service`.
    pub(crate) label: String,
    /// Such as `171`.
    pub(crate) value: String,
}

impl KeyFigure {
    pub(crate) fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
        }
    }
}

/// Things to do, set apart so that they can be handed to someone.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Card {
    /// Such as `For the host`.
    pub(crate) heading: String,
    /// There is at least one.
    pub(crate) entries: Vec<Entry>,
    /// Whether the entries are numbered.
    pub(crate) is_ranked: bool,
}

/// One thing on a [`Card`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Entry {
    /// What to do.
    pub(crate) sentence: String,
    /// Smaller print under it, which may be empty.
    pub(crate) detail: String,
}

impl Entry {
    pub(crate) fn plain(sentence: String) -> Self {
        Self {
            sentence,
            detail: String::new(),
        }
    }
}

impl Card {
    pub(crate) fn new(
        heading: impl Into<String>,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Self {
        Self {
            heading: heading.into(),
            entries: entries.into_iter().collect(),
            is_ranked: false,
        }
    }

    pub(crate) fn of_doubts(doubts: Vec<Diagnostic>) -> Self {
        Self::new(
            "Why to doubt the model",
            doubts.into_iter().map(|doubt| Entry::plain(doubt.message)),
        )
    }

    pub(crate) fn ranked(self) -> Self {
        Self {
            is_ranked: true,
            ..self
        }
    }

    pub(crate) fn text(&self) -> String {
        let mut text = paragraph(&format!("{}:", self.heading));
        for (entry, rank) in self.entries.iter().zip(1..) {
            let bullet = if self.is_ranked {
                format!("{rank}. ")
            } else {
                BULLET.to_owned()
            };
            text += &list_item(&bullet, &entry.sentence);
            if !entry.detail.is_empty() {
                text += &list_item(&" ".repeat(bullet.len()), &entry.detail);
            }
        }
        text
    }
}

/// A result in words and tables, to be serialised for a front end. Neither its keys nor its wording are promised.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Page {
    /// What was run, and how often.
    pub(crate) title: String,
    /// The headline: a sentence or two, in a manager's words.
    pub(crate) finding: String,
    /// Text leaves these out, since its first table is in view and has them.
    pub(crate) key_figures: Vec<KeyFigure>,
    /// What the reader is to do.
    pub(crate) cards: Vec<Card>,
    /// The few things to know before the charts and tables, each in whole sentences.
    pub(crate) worth_knowing: Vec<String>,
    /// The details.
    pub(crate) blocks: Vec<Block>,
    /// How its files were read, which comes last.
    pub(crate) notes: Vec<Block>,
}

impl Page {
    pub(crate) fn new(title: String, finding: String) -> Self {
        Self {
            title,
            finding,
            key_figures: Vec::new(),
            cards: Vec::new(),
            worth_knowing: Vec::new(),
            blocks: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn with_key_figures(mut self, figures: impl IntoIterator<Item = KeyFigure>) -> Self {
        self.key_figures.extend(figures);
        self
    }

    /// A card with no entries adds nothing.
    pub(crate) fn with_cards(mut self, cards: impl IntoIterator<Item = Card>) -> Self {
        self.cards
            .extend(cards.into_iter().filter(|card| !card.entries.is_empty()));
        self
    }

    pub(crate) fn with_doubts(self, doubts: Vec<Diagnostic>) -> Self {
        self.with_cards([Card::of_doubts(doubts)])
    }

    pub(crate) fn with_worth_knowing(mut self, points: impl IntoIterator<Item = String>) -> Self {
        self.worth_knowing.extend(points);
        self
    }

    /// An empty sentence adds nothing.
    pub(crate) fn say(mut self, sentence: impl Into<String>) -> Self {
        let sentence = sentence.into();
        if !sentence.is_empty() {
            self.blocks.push(Block::Sentence(sentence));
        }
        self
    }

    /// A table with no rows adds nothing.
    pub(crate) fn table(mut self, table: TextTable) -> Self {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
        self
    }

    /// What `write` adds to the page goes among its notes.
    pub(crate) fn noting(self, write: impl FnOnce(Self) -> Self) -> Self {
        let details = self.blocks.len();
        let mut page = write(self);
        page.notes.extend(page.blocks.drain(details..));
        page
    }

    pub(crate) fn text(&self) -> String {
        let mut text = printable(&self.title) + "\n" + &paragraph(&self.finding);
        for card in &self.cards {
            text.push('\n');
            text += &card.text();
        }
        if !self.worth_knowing.is_empty() {
            text.push('\n');
        }
        for point in &self.worth_knowing {
            text += &list_item(BULLET, point);
        }
        for block in self.blocks.iter().chain(&self.notes) {
            text.push('\n');
            text += &match block {
                Block::Sentence(sentence) => paragraph(sentence),
                Block::Table(table) => table.text(),
                Block::Card(card) => card.text(),
            };
        }
        text
    }
}

fn paragraph(text: &str) -> String {
    wrap(&printable(text), TERMINAL_WIDTH).join("\n") + "\n"
}

fn list_item(bullet: &str, text: &str) -> String {
    let text = printable(text);
    let lines = wrap(&text, TERMINAL_WIDTH - bullet.len());
    let next_line = format!("\n{}", " ".repeat(bullet.len()));
    format!("{bullet}{}\n", lines.join(&next_line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_fill_a_line_sooner() {
        assert_eq!(wrap("座敷 座敷 ab", 8), ["座敷", "座敷 ab"]);
        assert!(wrap(" ", 8).is_empty());
    }
}
