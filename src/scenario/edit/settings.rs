//! Settings such as `service.reset=10`, and which shifts they reach.

use super::closing::replace_closed;
use super::combinations;
use crate::error::Code;
use crate::error::{Diagnostic, Error, Result, expected, printable, quote};
use crate::floor::MOST_TABLES;
use crate::scenario::drawing::Spots;
use crate::scenario::file::{
    Node, Origin, Value, counted_row, find, fresh_ids, ids_under, parse, path_of, row_position,
};
use crate::scenario::keys::{self, InShift};
use crate::scenario::shift::{self, Shift};

/// No value of a scenario lies deeper than `shifts.0.parties.0.stay.quantiles.0.1`.
pub(super) const DEEPEST_KEY: usize = 8;

/// Splits `KEY=VALUE`; `example` shows the form.
pub(crate) fn split_setting<'a>(setting: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    match setting.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim(), value.trim())),
        _ => {
            let wanted = format!("a setting such as {example}");
            Err(Error::bad_value(expected(&wanted, setting)))
        }
    }
}

/// Whether a setting is under `shifts.NAME`.
pub(super) fn is_of_a_shift(setting: &str) -> bool {
    let key = setting.split_once('=').map_or(setting, |(key, _)| key);
    matches!(path_of(key.trim())[..], [shifts, _, ..] if shifts.eq_ignore_ascii_case("shifts"))
}

/// Gives a warning if the setting does not reach some shift that is in play: the `picked` one, or else any.
pub(super) fn apply(
    document: &mut Node,
    setting: &str,
    picked: Option<&Shift>,
) -> Result<Option<Diagnostic>> {
    let (key, value) = split_setting(setting, "service.reset=10")?;
    let place = format!("the setting {}", quote(setting));
    let path = path_of(key);
    let outcome = if let Some(row) = counted_row(&path) {
        resize_row(document, row, value).map(|()| Vec::new())
    } else if path.len() > DEEPEST_KEY {
        Err(format!("no scenario has the key {}", quote(key)))
    } else {
        let origin = Origin::Setting(place.as_str().into());
        set_in_week(document, &path, value, &origin, picked)
    };
    let untouched = outcome.map_err(|problem| {
        Error::from(Diagnostic {
            key: Some(printable(&path.join(".")).to_ascii_lowercase()),
            ..Diagnostic::in_scenario(&place, problem)
        })
    })?;
    if let Some(picked) = picked
        && is_of_a_shift(setting)
        && find(document, &path[..2]).is_some_and(|row| !picked.is_in(row))
    {
        return Ok(Some(
            Diagnostic::new(format!(
                "setting {} has no effect, since only the shift {} is run",
                printable(key),
                quote(&picked.name)
            ))
            .about(Code::Setting),
        ));
    }
    Ok((!untouched.is_empty()).then(|| {
        Diagnostic::new(format!(
            "setting {} leaves {} unchanged, since a shift's own value comes first",
            printable(key),
            shift::named(untouched)
        ))
        .about(Code::Setting)
    }))
}

/// Gives the names of the shifts that the setting does not reach.
fn set_in_week(
    document: &mut Node,
    path: &[&str],
    value: &str,
    origin: &Origin,
    picked: Option<&Shift>,
) -> Result<Vec<String>, String> {
    inherit_for(document, path);
    let is_in_play = |row: &Node| picked.is_none_or(|shift| shift.is_in(row));
    let has_own = |row: &Node| replaced_part(path).is_some_and(|part| find(row, part).is_some());
    let rows = document.rows_mut("shifts");
    let in_play: Vec<&mut Node> = rows.iter_mut().filter(|row| is_in_play(row)).collect();
    if !in_play.is_empty() && in_play.iter().all(|row| has_own(row)) {
        for row in in_play {
            set(row, path, value, origin)?;
        }
        return Ok(Vec::new());
    }
    // A shift's `closed` and `sometimes_closed` add to the scenario's, so what it closes stays closed.
    let adds = matches!(path, [key] if keys::in_shift(key) == Some(InShift::Adds));
    let untouched = in_play
        .iter()
        .filter(|row| has_own(row) || (adds && row.get(path[0]).is_some()));
    let names = untouched.filter_map(|row| row.word_under("name")).collect();
    set(document, path, value, origin)?;
    Ok(names)
}

/// The start of `path` that a shift would replace whole, if it may: a key of a section, or all the parties.
fn replaced_part<'a>(path: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let length = match keys::in_shift(path.first()?)? {
        InShift::ReplacesWhole => 1,
        InShift::ReplacesKeys => 2,
        InShift::Shared | InShift::Unrelated | InShift::Adds => return None,
    };
    Some(&path[..length.min(path.len())])
}

/// Before a piece of a value is set for one shift, that shift gets its own copy of the rest.
pub(super) fn inherit_for(document: &mut Node, path: &[&str]) -> Option<()> {
    let [shifts, name, within @ ..] = path else {
        return None;
    };
    let part = replaced_part(within).filter(|part| part.len() < within.len())?;
    if !shifts.eq_ignore_ascii_case("shifts") {
        return None;
    }
    let inherited = find(document, part)?.clone();
    let rows = document.get_mut("shifts")?.items_mut();
    let row = &mut rows[row_position(rows, name).ok()?];
    if find(row, part).is_none() {
        *descend(row, part, &Origin::Made).ok()? = inherited;
    }
    Some(())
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

/// Shortens a row from its end, or lengthens it with unused ids. Combinations and closings go with their tables.
fn resize_row(document: &mut Node, row: &str, count: &str) -> Result<(), String> {
    let Ok(count @ 0..=MOST_TABLES) = count.parse() else {
        return Err(expected("a number of tables from 0 to 4,096", count));
    };
    let spots = Spots::of(document);
    let rows = document.rows("tables");
    let used: Vec<String> = rows.iter().flat_map(|row| ids_under(row, "ids")).collect();
    let row = descend(document, &["tables", row], &Origin::Made)?;
    let mut ids = ids_under(row, "ids");
    let removed = ids.split_off(count.min(ids.len()));
    let fresh = fresh_ids(ids.last().map_or("", String::as_str), &used);
    ids.extend(fresh.take(count - ids.len()));
    row.set("ids", Node::list(ids.into_iter().map(Node::text)));
    if let Some(kept) = row.get_mut("walk_ins_only")
        && let Value::Number(kept) = &mut kept.value
    {
        *kept = kept.min(count as f64);
    }
    combinations::remove_of(document, &removed);
    replace_closed(document, &removed, None);
    spots.write(document);
    Ok(())
}
