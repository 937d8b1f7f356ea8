//! A result as a finding, sentences and tables, which become terminal text here and HTML elsewhere.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::words::wrap;
use crate::error::Diagnostic;
use crate::error::printable;

const TERMINAL_WIDTH: usize = 80;
const COLUMN_GAP: &str = "  ";
const BULLET: &str = "- ";

/// A table of figures that have been put into words.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TextTable {
    /// What it shows.
    pub(crate) caption: String,
    /// The name of each column, which may be empty.
    pub(crate) header: Vec<String>,
    /// A row may have fewer cells than the header.
    pub(crate) rows: Vec<Vec<String>>,
    /// For each column, whether it holds figures, which are set to the right.
    pub(crate) is_numeric: Vec<bool>,
}

impl TextTable {
    /// The first column names the row, and the others hold figures.
    pub(crate) fn new(
        caption: &str,
        header: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header: Vec<String> = header.into_iter().map(|name| name.to_string()).collect();
        Self {
            caption: caption.to_owned(),
            is_numeric: (0..header.len()).map(|column| column > 0).collect(),
            header,
            rows: rows.into_iter().collect(),
        }
    }

    /// The columns with these headings hold words.
    pub(crate) fn with_words_under(mut self, headings: &[&str]) -> Self {
        for (heading, is_numeric) in self.header.iter().zip(&mut self.is_numeric) {
            *is_numeric &= !headings.contains(&heading.as_str());
        }
        self
    }

    fn all_rows(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }

    fn column(&self, position: usize) -> Column {
        let cells = self.all_rows().filter_map(|row| row.get(position));
        Column {
            width: cells.map(|cell| printable(cell).width()).max().unwrap_or(0),
            is_numeric: self.is_numeric[position],
        }
    }

    fn text(&self) -> String {
        let columns: Vec<Column> = (0..self.header.len())
            .map(|position| self.column(position))
            .collect();
        let mut text = String::new();
        for row in self.all_rows() {
            let cells: Vec<String> = row
                .iter()
                .zip(&columns)
                .map(|(cell, column)| column.pad(cell))
                .collect();
            text += cells.join(COLUMN_GAP).trim_end();
            text.push('\n');
        }
        text
    }
}

struct Column {
    /// In a terminal's columns, of which a character may take none or two.
    width: usize,
    is_numeric: bool,
}

impl Column {
    fn pad(&self, cell: &str) -> String {
        let cell = printable(cell);
        let gap = " ".repeat(self.width - cell.width());
        if self.is_numeric {
            gap + &cell
        } else {
            cell + &gap
        }
    }
}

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
        for block in &self.blocks {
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
    fn columns_line_up_whatever_the_width_of_a_character() {
        let rows = [["座敷", "4"], ["cafe\u{301}", "12"]].map(|row| row.map(String::from).to_vec());
        let table = TextTable::new("", ["Room", "Seats"], rows);
        assert_eq!(
            table.text(),
            "Room  Seats\n座敷      4\ncafe\u{301}     12\n"
        );
    }

    #[test]
    fn wide_characters_fill_a_line_sooner() {
        assert_eq!(wrap("座敷 座敷 ab", 8), ["座敷", "座敷 ab"]);
    }
}
