//! Typed reading of a document's values. A fault is noted and reading goes on, so that all are reported together.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::node::{Node, Origin, Value};
use crate::error::{Diagnostic, Diagnostics, Result, printable, quote, unknown};
use crate::time::{Hours, Millis, parse_clock};

/// Finding a fault's key walks the document, so it stops after this many. No error lists more.
const MOST_KEYED: usize = 100;

/// Stands in for faulty hours, so that the other times can still be checked.
pub(super) const ALL_DAY: Hours = Hours {
    opens: Millis::ZERO,
    last_arrival: Millis::DAY,
};

/// One reading of a document, which gathers its faults.
pub(crate) struct Checker<'a> {
    file: &'a str,
    document: &'a Node,
    faults: RefCell<Diagnostics>,
    keyed: Cell<usize>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(file: &'a str, document: &'a Node) -> Self {
        Self {
            file,
            document,
            faults: RefCell::new(Diagnostics::new(file)),
            keyed: Cell::new(0),
        }
    }

    pub(crate) fn root(&self) -> Cursor<'_> {
        Cursor {
            key: "the scenario",
            node: self.document,
            hours: ALL_DAY,
            checker: self,
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.faults.into_inner().finish()
    }

    /// Notes a fault in `node`, or in the key that is `missing` from it.
    fn note(&self, node: &Node, missing: Option<&str>, message: impl Display) {
        let mut fault = match &node.origin {
            Origin::File { line, .. } => Diagnostic::in_scenario(self.file, message).on_line(*line),
            Origin::Setting(setting) => Diagnostic::in_scenario(setting, message),
            Origin::Made => Diagnostic::in_scenario(self.file, message),
        };
        if self.keyed.get() < MOST_KEYED {
            self.keyed.set(self.keyed.get() + 1);
            let mut path = self.document.path_to(node).unwrap_or_default();
            path.extend(missing.map(str::to_owned));
            if !path.is_empty() {
                fault.key = Some(printable(&path.join(".")).to_ascii_lowercase());
            }
        }
        self.faults.borrow_mut().push(fault);
    }
}

/// A place in a document. A method that gives `None` for a faulty value has noted the fault.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    /// What messages call the value.
    pub(crate) key: &'a str,
    pub(crate) node: &'a Node,
    /// What its times go by.
    pub(crate) hours: Hours,
    checker: &'a Checker<'a>,
}

impl<'a> Cursor<'a> {
    /// The same place, which messages call `key`.
    pub(crate) fn called(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    pub(super) fn during(self, hours: Hours) -> Self {
        Self { hours, ..self }
    }

    /// A table with no keys, from which a section that is left out gets its defaults.
    pub(super) fn emptied(self) -> Self {
        static EMPTY: Node = Node::new(Value::Table(Vec::new()), Origin::Made);
        Self {
            node: &EMPTY,
            ..self
        }
    }

    pub(crate) fn complain(self, message: impl Display) {
        self.checker.note(self.node, None, message);
    }

    /// Complains, and gives the `None` of a value that could not be read.
    pub(crate) fn fault<T>(self, message: impl Display) -> Option<T> {
        self.complain(message);
        None
    }

    pub(crate) fn expected<T>(self, what: impl Display) -> Option<T> {
        self.fault(format!(
            "expected {what} for {}, found {}",
            self.key,
            self.node.describe()
        ))
    }

    pub(crate) fn is_table(self) -> bool {
        self.node.is_table()
    }

    /// Checks that this is a table with no keys but `known`.
    pub(crate) fn table(self, known: &[impl AsRef<str>]) -> Option<Self> {
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        if !self.is_table() {
            return self.expected(format!("a table with the keys {}", known.join(", ")));
        }
        for entry in self.entries() {
            let is_first = |first: &Node| std::ptr::eq(first, entry.node);
            if !known.iter().any(|key| key.eq_ignore_ascii_case(entry.key)) {
                entry.complain(unknown("key", entry.key, &known));
            } else if !self.node.get(entry.key).is_some_and(is_first) {
                entry.complain(format!("the key {} is given twice", quote(entry.key)));
            }
        }
        Some(self)
    }

    pub(crate) fn entries(self) -> impl Iterator<Item = Self> {
        self.node
            .entries()
            .iter()
            .map(move |(key, node)| Self { key, node, ..self })
    }

    pub(crate) fn get(self, key: &'a str) -> Option<Self> {
        self.node.get(key).map(|node| Self { key, node, ..self })
    }

    pub(crate) fn need(self, key: &'a str) -> Option<Self> {
        let found = self.get(key);
        if found.is_none() {
            let problem = format!("{} needs the key \"{key}\"", self.key);
            self.checker.note(self.node, Some(key), problem);
        }
        found
    }

    /// Reads an optional key.
    pub(crate) fn read<T>(self, key: &'a str, read: impl FnOnce(Self) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub(crate) fn or<T>(self, key: &'a str, default: T, read: impl FnOnce(Self) -> Option<T>) -> T {
        self.read(key, read).unwrap_or(default)
    }

    /// Reads a key that must be there. After a fault, the type's default lets the reading go on.
    pub(crate) fn needed<T: Default>(
        self,
        key: &'a str,
        read: impl FnOnce(Self) -> Option<T>,
    ) -> T {
        self.need(key).and_then(read).unwrap_or_default()
    }

    /// Reads a key whose meaning depends on the others of its section.
    pub(crate) fn with_others<T>(self, key: &'a str, read: impl FnOnce(Self, &'a str) -> T) -> T {
        read(self, key)
    }

    /// The items of a list, and none of anything else.
    pub(crate) fn items(self) -> Vec<Self> {
        let items = self.node.items().iter();
        items.map(|node| Self { node, ..self }).collect()
    }

    /// The items of a list, or the one value that stands for a list.
    pub(super) fn one_or_more(self) -> impl Iterator<Item = Self> {
        let items = self.node.one_or_more().iter();
        items.map(move |node| Self { node, ..self })
    }

    /// The items of what must be a list.
    pub(crate) fn list(self, what: &str) -> Vec<Self> {
        match self.node.value {
            Value::List(_) => self.items(),
            _ => self.expected(what).unwrap_or_default(),
        }
    }

    pub(crate) fn number_in(self, range: RangeInclusive<f64>, what: impl Display) -> Option<f64> {
        match self.node.value {
            Value::Number(number) if range.contains(&number) => Some(number),
            _ => self.expected(what),
        }
    }

    /// A weight, rate or sum of money.
    pub(crate) fn amount(self) -> Option<f64> {
        self.number_in(0.0..=1e12, "a number from 0 to a trillion")
    }

    pub(crate) fn share(self) -> Option<f64> {
        self.number_in(0.0..=1.0, "a share from 0 to 1")
    }

    pub(crate) fn whole<T: TryFrom<u32>>(self, range: RangeInclusive<u32>) -> Option<T> {
        let (least, most) = range.into_inner();
        if let Value::Number(number) = self.node.value
            && number.fract() == 0.0
            && (f64::from(least)..=f64::from(most)).contains(&number)
        {
            return T::try_from(number as u32).ok();
        }
        self.expected(format_args!("a whole number from {least} to {most}"))
    }

    pub(crate) fn minutes(self) -> Option<f64> {
        self.number_in(
            0.0..=Millis::LONGEST.as_minutes(),
            "minutes, from 0 up to 100 years",
        )
    }

    pub(crate) fn signed_minutes(self) -> Option<f64> {
        let limit = Millis::LONGEST.as_minutes();
        self.number_in(-limit..=limit, "minutes, within 100 years")
    }

    pub(crate) fn duration(self) -> Option<Millis> {
        self.minutes().map(Millis::from_minutes)
    }

    pub(crate) fn flag(self) -> Option<bool> {
        if let Value::Flag(flag) = self.node.value {
            Some(flag)
        } else {
            self.expected("true or false")
        }
    }

    pub(crate) fn word(self) -> Option<String> {
        match self.node.as_word() {
            Some(word) if !word.is_empty() && !word.contains(char::is_control) => Some(word),
            _ => self.expected("a word in quotes"),
        }
    }

    pub(crate) fn one_of<T: Copy>(self, options: &[(&str, T)]) -> Option<T> {
        let word = self.word()?;
        let spelled = word.replace(['_', ' '], "-");
        for (name, option) in options {
            if name.eq_ignore_ascii_case(&spelled) {
                return Some(*option);
            }
        }
        let names = options.iter().map(|(name, _)| name);
        self.fault(unknown(self.key, &word, names))
    }

    pub(crate) fn as_clock(self) -> Option<Millis> {
        if let Value::Text(text) = &self.node.value {
            parse_clock(text)
        } else {
            None
        }
    }

    /// A clock time or minutes after opening. It may be before opening.
    pub(crate) fn time(self) -> Option<Millis> {
        self.node
            .as_word()
            .and_then(|word| time_from(&word, self.hours))
            .or_else(|| self.expected(A_TIME))
    }
}

pub(crate) const A_TIME: &str =
    "a clock time such as \"19:30\", or minutes after opening up to 100 years,";

pub(crate) fn time_from(text: &str, hours: Hours) -> Option<Millis> {
    parse_clock(text)
        .map(|clock| hours.since_opening(clock))
        .or_else(|| Millis::checked_minutes(text.trim().parse().ok()?))
}
