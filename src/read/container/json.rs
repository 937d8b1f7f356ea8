//! JSON and JSON Lines as a grid: a row for each object of a list, and a dotted header for each nested key.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::grid::{CellKind, Grid, MOST_COLUMNS};
use super::sheet::IsKnown;
use crate::error::{Error, Result};
use crate::read::input::tidy;
use crate::read::values::spelled;

/// Stands between the values of a nested list. It is no part of a number, so that two sizes never read as one.
pub(crate) const LIST_SEPARATOR: &str = " | ";
/// The list is looked for under no more keys than this.
const DEEPEST_LIST: usize = 4;
/// So many objects tell what a list holds.
const TRIAL_OBJECTS: usize = 30;

/// Lists of objects by their dotted key. Those of one key in several documents, such as pages, make one list.
type Lists<'a> = BTreeMap<String, Vec<&'a RawValue>>;

pub(super) fn read(file: &str, text: &str, is_known: IsKnown<'_>) -> Result<Grid> {
    let invalid = |error: serde_json::Error| {
        Error::at(file, error.line(), format!("not valid JSON: {error}"))
    };
    let documents = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let documents: Vec<&RawValue> = documents.collect::<Result<_, _>>().map_err(invalid)?;

    let mut top_level = Vec::new();
    for document in documents {
        if is_object(document) {
            top_level.push(document);
        } else {
            top_level.extend(objects_in(document));
        }
    }
    let mut best = top_level;
    let mut best_score = known_keys(&best, is_known);
    // Objects that hold the keys of a party are the rows, whatever lists they have inside.
    if best_score < 2 || best.len() == 1 {
        let mut lists = Lists::new();
        for object in &best {
            gather_lists(object, "", 1, &mut lists);
        }
        for list in lists.into_values() {
            let score = known_keys(&list, is_known);
            if (score, list.len()) > (best_score, best.len()) {
                best = list;
                best_score = score;
            }
        }
    }
    if best.is_empty() {
        return Err(Error::in_file(
            file,
            "expected a list of objects in this JSON, at the top or under a key",
        ));
    }
    best.sort_by_key(|object| object.get().as_ptr());
    grid_of(file, text, &best)
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn objects_in(list: &RawValue) -> Vec<&RawValue> {
    let mut items: Vec<&RawValue> = serde_json::from_str(list.get()).unwrap_or_default();
    items.retain(|item| is_object(item));
    items
}

fn entries(object: &RawValue) -> BTreeMap<String, &RawValue> {
    serde_json::from_str(object.get()).unwrap_or_default()
}

fn dotted(path: &str, key: &str) -> String {
    if path.is_empty() {
        key.to_owned()
    } else {
        format!("{path}.{key}")
    }
}

fn gather_lists<'a>(object: &'a RawValue, path: &str, depth: usize, lists: &mut Lists<'a>) {
    for (key, value) in entries(object) {
        if value.get().starts_with('[') {
            lists
                .entry(dotted(path, &key))
                .or_default()
                .extend(objects_in(value));
        } else if is_object(value) && depth < DEEPEST_LIST {
            gather_lists(value, &dotted(path, &key), depth + 1, lists);
        }
    }
}

/// How many of the keys outside nested lists are known names.
fn known_keys(objects: &[&RawValue], is_known: IsKnown<'_>) -> usize {
    fn gather_keys(object: &RawValue, path: &str, depth: usize, keys: &mut Vec<String>) {
        for (key, value) in entries(object) {
            if is_object(value) && depth < DEEPEST_LIST {
                gather_keys(value, &dotted(path, &key), depth + 1, keys);
            } else if !value.get().starts_with('[') {
                keys.push(dotted(path, &key));
            }
        }
    }
    let mut keys = Vec::new();
    for object in objects.iter().take(TRIAL_OBJECTS) {
        gather_keys(object, "", 1, &mut keys);
    }
    keys.sort_unstable();
    keys.dedup();
    keys.iter().filter(|key| is_known(key)).count()
}

fn grid_of(file: &str, text: &str, objects: &[&RawValue]) -> Result<Grid> {
    let mut grid = Grid::default();
    let mut flattener = Flattener::default();
    for (object, line) in objects.iter().zip(line_numbers(text, objects)) {
        let value: Value = serde_json::from_str(object.get()).map_err(|error| {
            Error::at(file, line, format!("this object cannot be read: {error}"))
        })?;
        flattener.add(&value, "");
        if flattener.headers.len() > MOST_COLUMNS {
            return Err(Error::at(
                file,
                line,
                "the objects have over 1,024 different keys; expected a list of like objects",
            ));
        }
        for (column, cell) in std::mem::take(&mut flattener.cells) {
            grid.push(column, &cell);
        }
        grid.end_row(line, 0);
    }
    for (column, header) in flattener.headers.iter().enumerate() {
        grid.push_as(column, header, CellKind::Text);
    }
    grid.end_row(1, 0);
    grid.lift_last_row();
    Ok(grid)
}

/// The line on which each object starts. Where objects share lines, their positions from 1 tell them apart instead.
fn line_numbers(text: &str, objects: &[&RawValue]) -> Vec<usize> {
    let mut lines = Vec::with_capacity(objects.len());
    let mut line = 1;
    let mut counted_to = 0;
    for object in objects {
        let offset = object.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted_to..offset]
            .bytes()
            .filter(|byte| *byte == b'\n')
            .count();
        counted_to = offset;
        if lines.last() == Some(&line) {
            return (1..=objects.len()).collect();
        }
        lines.push(line);
    }
    lines
}

#[derive(Default)]
struct Flattener {
    headers: Vec<String>,
    columns: FxHashMap<String, usize>,
    /// Of the object in hand, by column.
    cells: BTreeMap<usize, String>,
}

impl Flattener {
    fn add(&mut self, value: &Value, path: &str) {
        let text = match value {
            Value::Object(entries) => {
                for (key, inner) in entries {
                    self.add(inner, &dotted(path, key));
                }
                return;
            }
            Value::Array(items) => {
                for item in items {
                    self.add(item, path);
                }
                return;
            }
            Value::Null => String::new(),
            Value::String(text) => tidy(text),
            Value::Number(number) if number.is_f64() => {
                spelled(number.as_f64().unwrap_or_default())
            }
            Value::Number(number) => number.to_string(),
            Value::Bool(flag) => flag.to_string(),
        };
        let column = self.column(path);
        let cell = self.cells.entry(column).or_default();
        if !cell.is_empty() && !text.is_empty() {
            cell.push_str(LIST_SEPARATOR);
        }
        cell.push_str(&text);
    }

    fn column(&mut self, path: &str) -> usize {
        if let Some(&column) = self.columns.get(path) {
            return column;
        }
        self.columns.insert(path.to_owned(), self.headers.len());
        self.headers.push(tidy(path));
        self.headers.len() - 1
    }
}
