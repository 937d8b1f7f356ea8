//! TOML to a document.

use toml_edit::{Document, Item, TableLike, TomlError};

use super::node::{Node, Origin, Value};
use crate::error::{Error, Result, quote};

/// The parser's tree takes some 100 times the text; the largest floor needs about a twentieth of this.
const MOST_BYTES: usize = 4 << 20;

/// Gives the origin of the value that starts at a byte.
type Locate<'a> = &'a dyn Fn(usize) -> Origin;

pub(super) fn json_document(file: &str, text: &str) -> Result<Node> {
    let value = serde_json::from_str(text).map_err(|error| Error::in_scenario(file, error))?;
    Ok(Node::from_json(&value))
}

pub(crate) fn document(file: &str, text: &str) -> Result<Node> {
    if text.len() > MOST_BYTES {
        let problem = "a scenario may be 4 MiB at most; is this another kind of file?";
        return Err(Error::in_scenario(file, problem));
    }
    let breaks: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line_of = |offset: usize| breaks.partition_point(|&line_break| line_break < offset) + 1;
    let parsed = Document::parse(text).map_err(|error| {
        let line = line_of(error.span().map_or(0, |span| span.start));
        Error::at(file, line, syntax_problem(text, line, &error))
    })?;
    let locate = |offset| Origin::File {
        line: line_of(offset),
        offset,
    };
    Ok(from_table(parsed.as_table(), &locate).into())
}

fn syntax_problem(text: &str, line: usize, error: &TomlError) -> String {
    let source = text.lines().nth(line - 1).unwrap_or("").trim();
    let mut problem = format!("not valid TOML in {}: {}", quote(source), error.message());
    if source.contains(['“', '”', '„']) {
        problem += "; use straight quotes";
    }
    problem
}

/// The value of a setting: TOML if it parses, else a string.
pub(crate) fn value(text: &str, origin: &Origin) -> Node {
    let value = match text.parse() {
        Ok(value) => from_value(&value, &|_| origin.clone()),
        Err(_) => Value::Text(text.to_owned()),
    };
    Node::new(value, origin.clone())
}

/// The value of a setting as JSON.
pub(crate) fn setting_as_json(text: &str) -> serde_json::Value {
    let node = value(text, &Origin::Made);
    let is_quoted = text.starts_with(['"', '\'']);
    match node.value {
        // A clock time is TOML too, and should come back as it was typed.
        Value::Text(_) if !is_quoted => text.into(),
        _ => node.to_json(),
    }
}

fn from_table(table: &dyn TableLike, locate: Locate<'_>) -> Value {
    let mut entries = Vec::new();
    for (key, item) in table.iter() {
        // A table that only a dotted key implies has no place but that key's.
        let span = item.span().or_else(|| table.key(key)?.span());
        let node = located(from_item(item, locate), span, locate);
        entries.push((key.to_owned(), node));
    }
    Value::Table(entries)
}

fn from_item(item: &Item, locate: Locate<'_>) -> Value {
    match item {
        Item::None => Value::Table(Vec::new()),
        Item::Value(value) => from_value(value, locate),
        Item::Table(table) => from_table(table, locate),
        Item::ArrayOfTables(rows) => {
            let row = |row: &toml_edit::Table| located(from_table(row, locate), row.span(), locate);
            Value::List(rows.iter().map(row).collect())
        }
    }
}

fn from_value(value: &toml_edit::Value, locate: Locate<'_>) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => Value::Text(text.value().clone()),
        Toml::Integer(whole) => Value::Number(*whole.value() as f64),
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        Toml::Datetime(datetime) => Value::Text(datetime.value().to_string()),
        Toml::InlineTable(table) => from_table(table, locate),
        Toml::Array(items) => {
            let item = |item: &Toml| located(from_value(item, locate), item.span(), locate);
            Value::List(items.iter().map(item).collect())
        }
    }
}

fn located(value: Value, span: Option<std::ops::Range<usize>>, locate: Locate<'_>) -> Node {
    Node::new(value, locate(span.map_or(0, |span| span.start)))
}
