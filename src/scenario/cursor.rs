//! Typed reading of a document's values. A fault is noted and reading goes on, so that all are reported together.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::document::{Node, Origin, Value};
use crate::error::{Faults, quote, unknown};
use crate::time::{Hours, Millis, parse_clock};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) key: &'a str,
    pub(super) node: &'a Node,
    pub(super) faults: &'a RefCell<Faults>,
}

impl<'a> Cursor<'a> {
    pub(super) fn root(node: &'a Node, faults: &'a RefCell<Faults>) -> Self {
        Self {
            key: "the scenario",
            node,
            faults,
        }
    }

    pub(super) fn fault<T>(self, message: impl Display) -> Option<T> {
        let mut faults = self.faults.borrow_mut();
        match &self.node.origin {
            Origin::Line(line) => faults.at(*line, message),
            Origin::Flag(flag) => faults.elsewhere(Some(flag), message),
            Origin::Made => faults.elsewhere(None, message),
        }
        None
    }

    pub(super) fn expected<T>(self, what: impl Display) -> Option<T> {
        self.fault(format!(
            "expected {what} for {}, found {}",
            self.key,
            self.node.describe()
        ))
    }

    pub(super) fn is_table(self) -> bool {
        self.node.is_table()
    }

    /// Checks that this is a table with no keys but `known`.
    pub(super) fn table(self, known: &[&str]) -> Option<Self> {
        if !self.is_table() {
            return self.expected(format!("a table with the keys {}", known.join(", ")));
        }
        for entry in self.entries() {
            if !known.iter().any(|key| key.eq_ignore_ascii_case(entry.key)) {
                entry.fault::<()>(unknown("key", entry.key, known));
            } else if !self
                .node
                .get(entry.key)
                .is_some_and(|first| std::ptr::eq(first, entry.node))
            {
                entry.fault::<()>(format!("the key {} is given twice", quote(entry.key)));
            }
        }
        Some(self)
    }

    pub(super) fn entries(self) -> impl Iterator<Item = Self> {
        self.node
            .entries()
            .iter()
            .map(move |(key, node)| Self { key, node, ..self })
    }

    pub(super) fn get(self, key: &'a str) -> Option<Self> {
        self.node.get(key).map(|node| Self { key, node, ..self })
    }

    pub(super) fn need(self, key: &'a str) -> Option<Self> {
        self.get(key)
            .or_else(|| self.fault(format!("{} needs the key \"{key}\"", self.key)))
    }

    /// Reads an optional key.
    pub(super) fn read<T>(self, key: &'a str, read: impl FnOnce(Self) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub(super) fn list(self, what: &str) -> Vec<Self> {
        match &self.node.value {
            Value::List(items) => items.iter().map(|node| Self { node, ..self }).collect(),
            _ => self.expected(what).unwrap_or_default(),
        }
    }

    pub(super) fn number_in(self, range: RangeInclusive<f64>, what: impl Display) -> Option<f64> {
        match self.node.value {
            Value::Number(number) if range.contains(&number) => Some(number),
            _ => self.expected(what),
        }
    }

    /// A weight, rate or sum of money.
    pub(super) fn amount(self) -> Option<f64> {
        self.number_in(0.0..=1e12, "a number from 0 to 10^12")
    }

    pub(super) fn whole<T: TryFrom<u32>>(self, range: RangeInclusive<u32>) -> Option<T> {
        match self.node.value {
            Value::Number(number)
                if f64::from(number as u32) == number && range.contains(&(number as u32)) =>
            {
                T::try_from(number as u32).ok()
            }
            _ => self.expected(format_args!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            )),
        }
    }

    pub(super) fn minutes(self) -> Option<f64> {
        self.number_in(
            0.0..=Millis::LONGEST.as_minutes(),
            "minutes, from 0 up to 100 years",
        )
    }

    pub(super) fn signed_minutes(self) -> Option<f64> {
        let limit = Millis::LONGEST.as_minutes();
        self.number_in(-limit..=limit, "minutes, within 100 years")
    }

    pub(super) fn duration(self) -> Option<Millis> {
        self.minutes().map(Millis::from_minutes)
    }

    pub(super) fn flag(self) -> Option<bool> {
        if let Value::Flag(flag) = self.node.value {
            Some(flag)
        } else {
            self.expected("true or false")
        }
    }

    pub(super) fn word(self) -> Option<String> {
        let word = self
            .node
            .as_word()
            .filter(|word| !word.is_empty() && !word.contains(char::is_control));
        word.or_else(|| self.expected("a word in quotes"))
    }

    pub(super) fn one_of<T: Copy>(self, options: &[(&str, T)]) -> Option<T> {
        let word = self.word()?;
        let spelled = word.replace(['_', ' '], "-");
        let found = options
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&spelled));
        found.map(|(_, option)| *option).or_else(|| {
            self.fault(unknown(
                self.key,
                &word,
                options.iter().map(|(name, _)| name),
            ))
        })
    }

    pub(super) fn as_clock(self) -> Option<Millis> {
        if let Value::Text(text) = &self.node.value {
            parse_clock(text)
        } else {
            None
        }
    }

    /// A clock time or minutes after opening. It may be before opening.
    pub(super) fn time(self, hours: Hours) -> Option<Millis> {
        self.node
            .as_word()
            .and_then(|word| time_from(&word, hours))
            .or_else(|| self.expected(A_TIME))
    }
}

pub(super) const A_TIME: &str =
    "a clock time such as \"19:30\", or minutes after opening up to 100 years,";

pub(super) fn time_from(text: &str, hours: Hours) -> Option<Millis> {
    parse_clock(text)
        .map(|clock| hours.since_opening(clock))
        .or_else(|| Millis::checked_minutes(text.trim().parse().ok()?))
}
