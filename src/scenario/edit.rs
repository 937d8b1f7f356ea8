//! Values by their dotted keys: reading one, setting one, and scaling demand.

use rustc_hash::FxHashSet;

use super::document::{Node, Origin, Value};
use super::ids::{fresh_ids, ids_under};
use super::parse;
use crate::error::{Error, Fault, Result, expected, printable, quote, unknown};
use crate::floor::MOST_TABLES;

/// No value of a scenario lies deeper than `tables.0.blocked.0.1`.
const DEEPEST_KEY: usize = 5;

/// Splits `KEY=VALUE`; `example` shows the form.
pub(crate) fn split_setting<'a>(setting: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    match setting.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim(), value.trim())),
        _ => {
            let wanted = format!("a setting such as {example}");
            Err(Error::new(expected(&wanted, setting)))
        }
    }
}

fn path_of(key: &str) -> Vec<&str> {
    let parts = key.split('.');
    parts.map(|part| part.trim_matches(['"', '\''])).collect()
}

/// The row of `tables.ROW.count`, a key that no file has.
fn counted_row<'a>(path: &[&'a str]) -> Option<&'a str> {
    let [tables, row, count] = path else {
        return None;
    };
    let is_count = tables.eq_ignore_ascii_case("tables") && count.eq_ignore_ascii_case("count");
    is_count.then_some(row)
}

pub(super) fn look_up(document: &Node, key: &str) -> Option<serde_json::Value> {
    let path = path_of(key.trim());
    match counted_row(&path) {
        Some(row) => {
            let row = find(document, &["tables", row])?;
            Some(ids_under(row, "ids").len().into())
        }
        None => find(document, &path).map(Node::to_json),
    }
}

fn find<'a>(mut node: &'a Node, path: &[&str]) -> Option<&'a Node> {
    for part in path {
        node = match &node.value {
            Value::List(rows) => &rows[row_position(rows, part).ok()?],
            _ => node.get(part)?,
        };
    }
    Some(node)
}

pub(super) fn apply(document: &mut Node, setting: &str) -> Result<()> {
    let (key, value) = split_setting(setting, "service.reset=10")?;
    let place = format!("the setting {}", quote(setting));
    let path = path_of(key);
    let outcome = if let Some(row) = counted_row(&path) {
        resize_row(document, row, value)
    } else if path.len() > DEEPEST_KEY {
        Err(format!("no scenario has the key {}", quote(key)))
    } else {
        let origin = Origin::Setting(place.as_str().into());
        set(document, &path, value, &origin)
    };
    outcome.map_err(|problem| {
        Error::from(Fault {
            key: Some(printable(&path.join(".")).to_ascii_lowercase()),
            ..Fault::in_file(&place, problem)
        })
    })
}

fn set(document: &mut Node, path: &[&str], value: &str, origin: &Origin) -> Result<(), String> {
    *descend(document, path, origin)? = parse::value(value, origin);
    Ok(())
}

/// Follows `path`, making the tables that are missing.
fn descend<'a>(
    mut node: &'a mut Node,
    path: &[&str],
    origin: &Origin,
) -> Result<&'a mut Node, String> {
    for part in path {
        node = match node.value {
            Value::List(ref mut rows) => {
                let position = row_position(rows, part)?;
                &mut rows[position]
            }
            Value::Table(_) => node.entry(part),
            _ => {
                return Err(format!(
                    "{} has no part {}; set the whole value",
                    node.describe(),
                    quote(part)
                ));
            }
        };
        if node.origin == Origin::Made {
            node.origin = origin.clone();
        }
    }
    Ok(node)
}

/// A row goes by its position from 0, or else by its name.
fn row_position(rows: &[Node], wanted: &str) -> Result<usize, String> {
    if let Ok(position) = wanted.parse::<usize>()
        && position < rows.len()
    {
        return Ok(position);
    }
    let name = |row: &Node| row.get("name").and_then(Node::as_word);
    let is_wanted = |name: String| name.to_lowercase() == wanted.to_lowercase();
    let named = rows.iter().position(|row| name(row).is_some_and(is_wanted));
    named.ok_or_else(|| {
        let positions = (0..rows.len()).map(|position| position.to_string());
        unknown("row", wanted, rows.iter().filter_map(name).chain(positions))
    })
}

/// Shortens a row from its end, or lengthens it with unused ids. Combinations go with their tables.
fn resize_row(document: &mut Node, row: &str, count: &str) -> Result<(), String> {
    let Ok(count @ 0..=MOST_TABLES) = count.parse() else {
        return Err(expected("a number of tables from 0 to 4,096", count));
    };
    let rows = document.entry("tables").items();
    let used: Vec<String> = rows.iter().flat_map(|row| ids_under(row, "ids")).collect();
    let row = descend(document, &["tables", row], &Origin::Made)?;
    let mut ids = ids_under(row, "ids");
    let removed = ids.split_off(count.min(ids.len()));
    let fresh = fresh_ids(ids.last().map_or("", String::as_str), &used);
    ids.extend(fresh.take(count - ids.len()));
    row.set("ids", Node::list(ids.into_iter().map(Node::text)));
    remove_combinations_of(document, &removed);
    Ok(())
}

fn remove_combinations_of(document: &mut Node, ids: &[String]) {
    let ids: FxHashSet<String> = ids.iter().map(|id| id.to_lowercase()).collect();
    if let Some(combinations) = document.get_mut("combinations")
        && let Value::List(rows) = &mut combinations.value
    {
        rows.retain(|row| {
            let tables = ids_under(row, "tables");
            !tables.iter().any(|id| ids.contains(&id.to_lowercase()))
        });
    }
}

pub(super) fn scale_demand(document: &mut Node, factor: f64) -> Result<()> {
    if !(factor.is_finite() && factor >= 0.0) {
        let wanted = "a demand of 0 or more, such as 1.2";
        return Err(Error::new(expected(wanted, &factor.to_string())));
    }
    for section in ["walk_ins", "bookings"] {
        if let Some(section) = document.get_mut(section)
            && let Some(rates) = section.get_mut("per_hour")
        {
            scale(rates, factor);
        }
    }
    Ok(())
}

fn scale(rates: &mut Node, factor: f64) {
    match &mut rates.value {
        Value::Number(rate) => *rate *= factor,
        Value::Table(steps) => {
            for (_, rate) in steps {
                scale(rate, factor);
            }
        }
        _ => {}
    }
}
