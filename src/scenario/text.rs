//! TOML to a document and back.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{Node, Origin, Value};
use crate::error::{Error, Result, printable, quote};

/// The parser's tree takes some 50 times the text; the largest floor needs about a twentieth of this.
const MOST_BYTES: usize = 4 << 20;

pub(super) fn parse(file: &str, text: &str) -> Result<Node> {
    if text.len() > MOST_BYTES {
        return Err(Error::in_file(
            file,
            "a scenario may be 4 MiB at most; is this another kind of file?",
        ));
    }
    let breaks: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line_of = |offset: usize| breaks.partition_point(|&line_break| line_break < offset) + 1;
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_of(error.span().map_or(0, |span| span.start));
        let source = text.lines().nth(line - 1).unwrap_or("").trim();
        let hint = if source.contains(['“', '”', '„']) {
            "; use straight quotes"
        } else {
            ""
        };
        Error::at(
            file,
            line,
            format!(
                "not valid TOML in {}: {}{hint}",
                quote(source),
                error.message()
            ),
        )
    })?;
    let origin = |offset| Origin::Line(line_of(offset));
    Ok(Node::table(table.get_ref().iter().map(|(key, value)| {
        (key.get_ref().as_ref(), convert(value, &origin))
    })))
}

/// The value of a setting: TOML if it parses, else a string.
pub(super) fn parse_value(text: &str, origin: &Origin) -> Node {
    match DeValue::parse(text) {
        Ok(value) => convert(&value, &|_| origin.clone()),
        Err(_) => Node {
            origin: origin.clone(),
            ..Node::text(text)
        },
    }
}

/// The value of a setting as JSON.
pub(crate) fn setting_as_json(text: &str) -> serde_json::Value {
    match parse_value(text, &Origin::Made) {
        // A clock time is TOML too, and should come back as it was typed.
        Node {
            value: Value::Text(_),
            ..
        } if !text.starts_with(['"', '\'']) => text.into(),
        node => node.to_json(),
    }
}

fn convert(spanned: &Spanned<DeValue<'_>>, origin: &dyn Fn(usize) -> Origin) -> Node {
    let value = match spanned.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(integer) => Value::Number(
            i128::from_str_radix(integer.as_str(), integer.radix())
                .map_or(f64::INFINITY, |whole| whole as f64),
        ),
        DeValue::Float(float) => Value::Number(float.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Datetime(datetime) => Value::Text(datetime.to_string()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| convert(item, origin)).collect())
        }
        DeValue::Table(table) => Value::Table(
            table
                .iter()
                .map(|(key, value)| (key.get_ref().to_string(), convert(value, origin)))
                .collect(),
        ),
    };
    Node {
        value,
        origin: origin(spanned.span().start),
        note: None,
    }
}

pub(super) fn write(document: &Node) -> String {
    let is_table = |node: &Node| node.is_table();
    let is_rows = |node: &Node| node.items().first().is_some_and(is_table);
    let (sections, plain): (Vec<_>, Vec<_>) = document
        .entries()
        .iter()
        .partition(|(_, node)| is_table(node) || is_rows(node));
    let mut text: String = document
        .note
        .iter()
        .flat_map(|note| note.lines())
        .map(|line| format!("# {}\n", printable(line)))
        .collect();
    text.extend(plain.into_iter().map(assignment));
    for (name, section) in sections {
        let (header, tables) = if is_table(section) {
            (format!("[{name}]"), std::slice::from_ref(section))
        } else {
            (format!("[[{name}]]"), section.items())
        };
        for table in tables {
            text += &format!("\n{}", commented(header.clone(), table));
            text.extend(table.entries().iter().map(assignment));
        }
    }
    text
}

fn assignment((key, node): &(String, Node)) -> String {
    commented(pair(key, node), node)
}

fn commented(line: String, node: &Node) -> String {
    match &node.note {
        Some(note) if line.len() > 60 => format!("# {}\n{line}\n", printable(note)),
        Some(note) => format!("{line:<34}  # {}\n", printable(note)),
        None => line + "\n",
    }
}

fn pair(key: &str, node: &Node) -> String {
    let bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    format!(
        "{} = {}",
        if bare { key.to_owned() } else { string(key) },
        inline(node)
    )
}

/// JSON's escapes are TOML's too, except that TOML also forbids a bare DEL.
fn string(text: &str) -> String {
    serde_json::Value::from(text)
        .to_string()
        .replace('\u{7f}', "\\u007F")
}

pub(super) fn inline(node: &Node) -> String {
    match &node.value {
        Value::Text(text) => string(text),
        Value::Number(number) if number.abs() < 1e15 => number.to_string(),
        Value::Number(number) => format!("{number:e}"),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(inline).collect::<Vec<_>>().join(", ")
        ),
        Value::Table(entries) => {
            format!(
                "{{ {} }}",
                entries
                    .iter()
                    .map(|(key, node)| pair(key, node))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
    }
}
