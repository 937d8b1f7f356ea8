//! A table of words and figures, and its form as terminal text.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::error::printable;

const COLUMN_GAP: &str = "  ";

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

    /// Without the columns in which no row has anything.
    pub(crate) fn without_empty_columns(mut self) -> Self {
        for column in (0..self.header.len()).rev() {
            if self
                .rows
                .iter()
                .all(|row| row.get(column).is_none_or(String::is_empty))
            {
                self.header.remove(column);
                self.is_numeric.remove(column);
                for row in self.rows.iter_mut().filter(|row| column < row.len()) {
                    row.remove(column);
                }
            }
        }
        self
    }

    fn all_rows(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }

    /// In a terminal's columns, of which a character may take none or two.
    fn width_of(&self, column: usize) -> usize {
        let cells = self.all_rows().filter_map(|row| row.get(column));
        cells.map(|cell| printable(cell).width()).max().unwrap_or(0)
    }

    pub(super) fn text(&self) -> String {
        let widths = Vec::from_iter((0..self.header.len()).map(|column| self.width_of(column)));
        let mut text = String::new();
        for row in self.all_rows() {
            let mut cells = Vec::new();
            for ((cell, width), &is_numeric) in row.iter().zip(&widths).zip(&self.is_numeric) {
                let cell = printable(cell);
                let gap = " ".repeat(width - cell.width());
                cells.push(if is_numeric { gap + &cell } else { cell + &gap });
            }
            text += cells.join(COLUMN_GAP).trim_end();
            text.push('\n');
        }
        text
    }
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
}
