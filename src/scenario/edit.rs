//! Changes to a document: `--set` and `--demand`.

use rustc_hash::FxHashSet;

use super::document::{Node, Origin, Value};
use super::tables::{ids_of, split_id};
use super::text;
use crate::error::{Error, Result, expected, quote, unknown};
use crate::floor::MOST_TABLES;

/// No value of a scenario lies deeper than `tables.0.blocked.0.1`.
const DEEPEST_KEY: usize = 5;

/// Splits `KEY=VALUE`; `example` shows the form.
pub(crate) fn split_setting<'a>(setting: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    let parts = setting
        .split_once('=')
        .map(|(key, value)| (key.trim(), value.trim()));
    parts
        .filter(|(key, _)| !key.is_empty())
        .ok_or_else(|| Error::new(expected(&format!("a setting such as {example}"), setting)))
}

pub(super) fn apply(document: &mut Node, setting: &str) -> Result<()> {
    let (key, value) = split_setting(setting, "service.reset=10")?;
    let place = format!("the setting {}", quote(setting));
    let origin = Origin::Flag(place.as_str().into());
    let path: Vec<&str> = key
        .split('.')
        .map(|part| part.trim_matches(['"', '\'']))
        .collect();
    match path[..] {
        [tables, row, count]
            if tables.eq_ignore_ascii_case("tables") && count.eq_ignore_ascii_case("count") =>
        {
            resize_row(document, row, value)
        }
        _ if path.len() > DEEPEST_KEY => Err(format!("no scenario has the key {}", quote(key))),
        _ => {
            descend(document, &path, &origin).map(|node| *node = text::parse_value(value, &origin))
        }
    }
    .map_err(|problem| Error::in_file(&place, problem))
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
        if matches!(node.origin, Origin::Made) {
            node.origin = origin.clone();
        }
    }
    Ok(node)
}

fn row_position(rows: &[Node], wanted: &str) -> Result<usize, String> {
    let name = |row: &Node| row.get("name").and_then(Node::as_word);
    let named = || {
        rows.iter().position(|row| {
            name(row).is_some_and(|name| name.to_lowercase() == wanted.to_lowercase())
        })
    };
    let known = rows
        .iter()
        .filter_map(name)
        .chain((0..rows.len()).map(|index| index.to_string()));
    wanted
        .parse()
        .ok()
        .filter(|index| *index < rows.len())
        .or_else(named)
        .ok_or_else(|| unknown("row", wanted, known))
}

/// Shortens a row from its end, or lengthens it with unused ids. Combinations go with their tables.
fn resize_row(document: &mut Node, row: &str, count: &str) -> Result<(), String> {
    let wanted = count.parse().ok().filter(|count| *count <= MOST_TABLES);
    let count: usize =
        wanted.ok_or_else(|| expected("a number of tables from 0 to 4,096", count))?;
    let listed = |node: &Node, key| {
        node.get(key)
            .and_then(|ids| ids_of(ids).ok())
            .unwrap_or_default()
    };
    let used: Vec<String> = document
        .entry("tables")
        .items()
        .iter()
        .flat_map(|row| listed(row, "ids"))
        .collect();
    let row = descend(document, &["tables", row], &Origin::Made)?;
    let mut ids = listed(row, "ids");
    let removed = ids.split_off(count.min(ids.len()));
    let added: Vec<String> = fresh_ids(ids.last().map_or("", String::as_str), &used)
        .take(count - ids.len())
        .collect();
    row.set(
        "ids",
        Node::list(ids.into_iter().chain(added).map(Node::text)),
    );
    if let Some(Node {
        value: Value::List(combinations),
        ..
    }) = document.get_mut("combinations")
    {
        let is_removed = |id: &String| {
            removed
                .iter()
                .any(|removed| removed.to_lowercase() == id.to_lowercase())
        };
        combinations.retain(|combination| !listed(combination, "tables").iter().any(is_removed));
    }
    Ok(())
}

/// The ids that follow `last` in its series and are not `used`.
pub(crate) fn fresh_ids(last: &str, used: &[String]) -> impl Iterator<Item = String> + use<> {
    let used: FxHashSet<String> = used.iter().map(|id| id.to_lowercase()).collect();
    let (prefix, digits) = split_id(last);
    let (prefix, first) = (
        prefix.to_owned(),
        digits
            .parse::<u32>()
            .map_or(1, |number| u64::from(number) + 1),
    );
    (first..)
        .map(move |number| format!("{prefix}{number}"))
        .filter(move |id| !used.contains(&id.to_lowercase()))
}

pub(super) fn scale_demand(document: &mut Node, factor: f64) -> Result<()> {
    fn scale(node: &mut Node, factor: f64) {
        match &mut node.value {
            Value::Number(rate) => *rate *= factor,
            Value::Table(rates) => rates.iter_mut().for_each(|(_, rate)| scale(rate, factor)),
            _ => {}
        }
    }
    if !(factor.is_finite() && factor >= 0.0) {
        return Err(Error::new(expected(
            "a demand of 0 or more, such as 1.2",
            &factor.to_string(),
        )));
    }
    for section in ["walk_ins", "bookings"] {
        if let Some(rates) = document
            .get_mut(section)
            .and_then(|section| section.get_mut("per_hour"))
        {
            scale(rates, factor);
        }
    }
    Ok(())
}
