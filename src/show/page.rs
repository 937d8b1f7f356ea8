//! A result as a finding, sentences and tables, which become terminal text here and HTML elsewhere.

use super::words::wrap;
use crate::error::printable;

const TERMINAL_WIDTH: usize = 80;

#[derive(Clone, Debug, Default)]
pub(super) struct TextTable {
    pub(super) caption: String,
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl TextTable {
    pub(super) fn new(
        caption: &str,
        header: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            caption: caption.to_owned(),
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// The first column names the row; any other is set to the right if it holds figures.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &String| {
            cell.is_empty()
                || cell.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c))
                || cell.starts_with("over")
        };
        column > 0
            && self
                .rows
                .iter()
                .all(|row| row.get(column).is_none_or(is_figure))
    }

    fn text(&self) -> String {
        let rows = || [&self.header].into_iter().chain(&self.rows);
        let width = |column: usize| {
            rows()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        };
        let columns: Vec<(usize, bool)> = (0..self.header.len())
            .map(|column| (width(column), self.is_numeric(column)))
            .collect();
        let line = |row: &Vec<String>| {
            let pad = |(cell, &(width, numeric)): (&String, &(usize, bool))| {
                let gap = " ".repeat(width - cell.chars().count());
                if numeric {
                    gap + cell
                } else {
                    cell.clone() + &gap
                }
            };
            printable(
                row.iter()
                    .zip(&columns)
                    .map(pad)
                    .collect::<Vec<_>>()
                    .join("  ")
                    .trim_end(),
            ) + "\n"
        };
        rows().map(line).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) enum Block {
    Sentence(String),
    Table(TextTable),
}

#[derive(Clone, Debug)]
pub(super) struct Page {
    pub(super) title: String,
    pub(super) finding: String,
    pub(super) blocks: Vec<Block>,
}

impl Page {
    pub(super) fn new(title: String, finding: String) -> Self {
        Self {
            title,
            finding,
            blocks: Vec::new(),
        }
    }

    /// An empty sentence adds nothing.
    pub(super) fn say(mut self, sentence: impl Into<String>) -> Self {
        self.blocks.extend(
            Some(sentence.into())
                .filter(|sentence| !sentence.is_empty())
                .map(Block::Sentence),
        );
        self
    }

    /// A table with no rows adds nothing.
    pub(super) fn table(mut self, table: TextTable) -> Self {
        self.blocks.extend(
            Some(table)
                .filter(|table| !table.rows.is_empty())
                .map(Block::Table),
        );
        self
    }

    pub(super) fn text(&self) -> String {
        let paragraph = |text: &str| wrap(&printable(text), TERMINAL_WIDTH).join("\n") + "\n";
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Sentence(sentence) => paragraph(sentence),
            Block::Table(table) => table.text(),
        });
        [printable(&self.title) + "\n" + &paragraph(&self.finding)]
            .into_iter()
            .chain(blocks)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
