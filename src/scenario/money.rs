//! `[money]`: how amounts are shown, and how much of the spend is kept.

use std::sync::Arc;

use super::file::Cursor;

const LONGEST_CURRENCY: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Money {
    pub(crate) currency: Option<Arc<str>>,
    /// The share of spend that is left after food and drink.
    pub(crate) margin: f64,
}

impl Default for Money {
    fn default() -> Self {
        Self {
            currency: None,
            margin: 1.0,
        }
    }
}

impl Money {
    pub(crate) fn read(field: Cursor<'_>) -> Option<Self> {
        field.table(&["currency", "margin"])?;
        let share = |margin: Cursor<'_>| margin.number_in(0.0..=1.0, "a share from 0 to 1");
        Some(Self {
            currency: field.read("currency", read_currency),
            margin: field.read("margin", share).unwrap_or(1.0),
        })
    }
}

/// A digit in it would read as part of the amount.
fn read_currency(field: Cursor<'_>) -> Option<Arc<str>> {
    let word = field.word()?;
    if word.chars().count() > LONGEST_CURRENCY || word.contains(|c: char| c.is_ascii_digit()) {
        return field.expected("a sign or a code of up to 8 characters, such as \"€\" or \"CHF\",");
    }
    Some(word.into())
}
