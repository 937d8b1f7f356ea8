//! A scenario as written: a tree of values that remember where they came from.

use std::sync::Arc;

use crate::error::quote;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// The owner's text. The offset of its first byte tells a row from others on its line.
    File { line: usize, offset: usize },
    /// A `KEY=VALUE`, as messages call it.
    Setting(Arc<str>),
    /// JSON, or maitre itself.
    Made,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) value: Value,
    pub(crate) origin: Origin,
    /// Written as a comment.
    pub(crate) note: Option<String>,
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self::new(value, Origin::Made)
    }
}

impl Node {
    pub(crate) const fn new(value: Value, origin: Origin) -> Self {
        Self {
            value,
            origin,
            note: None,
        }
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Value::Text(text.into()).into()
    }

    pub(crate) fn number(number: impl Into<f64>) -> Self {
        Value::Number(number.into()).into()
    }

    pub(crate) fn flag(flag: bool) -> Self {
        Value::Flag(flag).into()
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Value::List(items.into_iter().collect()).into()
    }

    pub(crate) fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        let entries = entries.into_iter().map(|(key, node)| (key.into(), node));
        Value::Table(entries.collect()).into()
    }

    pub(crate) fn noted(self, note: impl Into<String>) -> Self {
        Self {
            note: Some(note.into()),
            ..self
        }
    }

    pub(crate) fn has_inner_notes(&self) -> bool {
        let values = self.entries().iter().map(|(_, value)| value);
        let mut parts = values.chain(self.items());
        parts.any(|part| part.note.is_some() || part.has_inner_notes())
    }

    /// A null leaves its key out.
    pub(crate) fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::text(""),
            Json::Bool(flag) => Value::Flag(*flag).into(),
            Json::Number(number) => Self::number(number.as_f64().unwrap_or(f64::NAN)),
            Json::String(text) => Self::text(text),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(entries) => {
                let given = entries.iter().filter(|(_, json)| !json.is_null());
                Self::table(given.map(|(key, json)| (key, Self::from_json(json))))
            }
        }
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Number(number) if f64::from(*number as i32) == *number => {
                (*number as i32).into()
            }
            // JSON has no such number, and only a word, such as a name, can validly be one.
            Value::Number(number) if !number.is_finite() => number.to_string().into(),
            Value::Number(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(entries) => entries
                .iter()
                .map(|(key, node)| (key.clone(), node.to_json()))
                .collect(),
        }
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Whether it is a list of tables.
    pub(crate) fn is_rows(&self) -> bool {
        self.items().first().is_some_and(Self::is_table)
    }

    pub(crate) fn entries(&self) -> &[(String, Self)] {
        if let Value::Table(entries) = &self.value {
            entries
        } else {
            &[]
        }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value {
            items
        } else {
            &[]
        }
    }

    pub(crate) fn items_mut(&mut self) -> &mut [Self] {
        if let Value::List(items) = &mut self.value {
            items
        } else {
            &mut []
        }
    }

    /// The items of a list, or the one value that stands for a list.
    pub(crate) fn one_or_more(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Its items, to add to or take from. A node that is no list becomes an empty one.
    pub(crate) fn list_mut(&mut self) -> &mut Vec<Self> {
        if !matches!(self.value, Value::List(_)) {
            self.value = Value::List(Vec::new());
        }
        let Value::List(items) = &mut self.value else {
            unreachable!("it was just made a list")
        };
        items
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Keys match in any letter case.
    fn position(&self, key: &str) -> Option<usize> {
        let mut names = self.entries().iter().map(|(name, _)| name);
        names.position(|name| name.eq_ignore_ascii_case(key))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let (_, node) = &self.entries()[self.position(key)?];
        Some(node)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.position(key)?;
        Some(self.entry(key))
    }

    pub(crate) fn word_under(&self, key: &str) -> Option<String> {
        self.get(key)?.as_word()
    }

    pub(crate) fn number_under(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_number()
    }

    /// The value under `key` of a `section`.
    pub(crate) fn get_in(&self, section: &str, key: &str) -> Option<&Self> {
        self.get(section)?.get(key)
    }

    pub(crate) fn get_in_mut(&mut self, section: &str, key: &str) -> Option<&mut Self> {
        self.get_mut(section)?.get_mut(key)
    }

    /// The items under `key`. There are none if it is missing or no list.
    pub(crate) fn rows(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    pub(crate) fn rows_mut(&mut self, key: &str) -> &mut [Self] {
        self.get_mut(key).map_or(&mut [], Self::items_mut)
    }

    /// Changes a scenario's document, and then each row of its `[[shifts]]`, which has the same keys.
    pub(crate) fn change_week_and_shifts(&mut self, change: impl Fn(&mut Self)) {
        change(self);
        for row in self.rows_mut("shifts") {
            change(row);
        }
    }

    /// The value under `key`, an empty table if it is new. A node that is no table becomes one.
    pub(crate) fn entry(&mut self, key: &str) -> &mut Self {
        if !self.is_table() {
            self.value = Value::Table(Vec::new());
        }
        let found = self.position(key);
        let Value::Table(entries) = &mut self.value else {
            unreachable!("it was just made a table")
        };
        let position = found.unwrap_or(entries.len());
        if found.is_none() {
            entries.push((key.to_owned(), Value::Table(Vec::new()).into()));
        }
        let (_, node) = &mut entries[position];
        node
    }

    /// As [`entry`](Self::entry), of a dotted key. A row goes by its position, and must be there.
    pub(crate) fn at(&mut self, key: &str) -> &mut Self {
        key.split('.')
            .fold(self, |node, step| match step.parse::<usize>() {
                Ok(position) => &mut node.items_mut()[position],
                Err(_) => node.entry(step),
            })
    }

    pub(crate) fn set(&mut self, key: &str, value: impl Into<Self>) {
        *self.entry(key) = value.into();
    }

    pub(crate) fn remove(&mut self, key: &str) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(|(name, _)| !name.eq_ignore_ascii_case(key));
        }
    }

    /// The keys and positions that lead from here to `part`, which is found by its address.
    pub(crate) fn path_to(&self, part: &Self) -> Option<Vec<String>> {
        if std::ptr::eq(self, part) {
            return Some(Vec::new());
        }
        let through = |step: &dyn ToString, child: &Self| {
            let mut path = child.path_to(part)?;
            path.insert(0, step.to_string());
            Some(path)
        };
        match &self.value {
            Value::Table(entries) => entries.iter().find_map(|(key, child)| through(key, child)),
            Value::List(items) => {
                let mut items = items.iter().enumerate();
                items.find_map(|(position, child)| through(&position, child))
            }
            _ => None,
        }
    }

    /// A text or a number as a word, since an id or a name may be either.
    pub(crate) fn as_word(&self) -> Option<String> {
        match &self.value {
            Value::Text(text) => Some(text.trim().to_owned()),
            // Minus zero would not keep its sign through being written.
            Value::Number(0.0) => Some("0".to_owned()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// How a message shows the value.
    pub(crate) fn describe(&self) -> String {
        match &self.value {
            Value::Text(text) => quote(text),
            Value::Number(number) if is_short(*number) => number.to_string(),
            Value::Number(number) => format!("{number:e}"),
            Value::Flag(flag) => flag.to_string(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table of keys".to_owned(),
        }
    }
}

/// Whether a number reads well without an exponent.
fn is_short(number: f64) -> bool {
    number == 0.0 || (number.abs() > 1e-9 && number.abs() < 1e15)
}
