//! A scenario as written: a tree of values that remember where they came from.

use std::sync::Arc;

use crate::error::quote;

#[derive(Clone, Debug, Default)]
pub(super) enum Origin {
    Line(usize),
    /// The flag that set it.
    Flag(Arc<str>),
    #[default]
    Made,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(super) value: Value,
    pub(super) origin: Origin,
    /// Written as a comment.
    pub(super) note: Option<String>,
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self {
            value,
            origin: Origin::Made,
            note: None,
        }
    }
}

impl Node {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Value::Text(text.into()).into()
    }

    pub(crate) fn number(number: impl Into<f64>) -> Self {
        Value::Number(number.into()).into()
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Value::List(items.into_iter().collect()).into()
    }

    pub(crate) fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        Value::Table(
            entries
                .into_iter()
                .map(|(key, node)| (key.into(), node))
                .collect(),
        )
        .into()
    }

    pub(crate) fn noted(self, note: impl Into<String>) -> Self {
        Self {
            note: Some(note.into()),
            ..self
        }
    }

    /// A null leaves its key out.
    pub(super) fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::text(""),
            Json::Bool(flag) => Value::Flag(*flag).into(),
            Json::Number(number) => Self::number(number.as_f64().unwrap_or(f64::NAN)),
            Json::String(text) => Self::text(text),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(entries) => Self::table(
                entries
                    .iter()
                    .filter(|(_, json)| !json.is_null())
                    .map(|(key, json)| (key, Self::from_json(json))),
            ),
        }
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Number(number) if f64::from(*number as i32) == *number => {
                (*number as i32).into()
            }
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

    pub(super) fn entries(&self) -> &[(String, Self)] {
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

    /// Keys match in any letter case.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.entries()
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|(_, node)| node)
    }

    pub(super) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Table(entries) = &mut self.value else {
            return None;
        };
        entries
            .iter_mut()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|(_, node)| node)
    }

    /// The value under `key`, an empty table if it is new. A node that is no table becomes one.
    pub(crate) fn entry(&mut self, key: &str) -> &mut Self {
        if !self.is_table() {
            self.value = Value::Table(Vec::new());
        }
        let Value::Table(entries) = &mut self.value else {
            unreachable!("it was just made a table")
        };
        let position = entries
            .iter()
            .position(|(name, _)| name.eq_ignore_ascii_case(key))
            .unwrap_or_else(|| {
                entries.push((key.to_owned(), Value::Table(Vec::new()).into()));
                entries.len() - 1
            });
        &mut entries[position].1
    }

    pub(crate) fn set(&mut self, key: &str, node: Self) {
        *self.entry(key) = node;
    }

    pub(crate) fn remove(&mut self, key: &str) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(|(name, _)| !name.eq_ignore_ascii_case(key));
        }
    }

    /// A text or a number as a word, since an id or a name may be either.
    pub(super) fn as_word(&self) -> Option<String> {
        match &self.value {
            Value::Text(text) => Some(text.trim().to_owned()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// How a message shows the value.
    pub(super) fn describe(&self) -> String {
        match &self.value {
            Value::Text(text) => quote(text),
            Value::Number(number)
                if number.abs() < 1e15 && (number.abs() > 1e-9 || *number == 0.0) =>
            {
                number.to_string()
            }
            Value::Number(number) => format!("{number:e}"),
            Value::Flag(flag) => flag.to_string(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table of keys".to_owned(),
        }
    }
}
