//! The rows of `[[shifts]]`, and the document that each stands for.

use super::closures;
use super::cursor::Cursor;
use super::node::{Node, Value};
use crate::error::quote;
use crate::floor::Names;
use crate::scenario::keys::{self, InShift};
use crate::scenario::shift::Shift;
use crate::time::{day_named, short_day_name};

const MOST_SHIFTS: usize = 1000;

const REQUIRED_SECTIONS: [&str; 2] = ["service", "parties"];

/// A shift for each row, unless a fault has been noted.
pub(super) fn read_rows(root: Cursor<'_>) -> Vec<Shift> {
    let Some(field) = root.get("shifts") else {
        return Vec::new();
    };
    let rows = field.items();
    if rows.is_empty() || rows.len() > MOST_SHIFTS {
        field.expected::<()>("from 1 to 1,000 rows of [[shifts]]");
        return Vec::new();
    }
    let mut names = Names::default();
    let mut shifts = Vec::new();
    for row in &rows {
        let row = row.called("a shift");
        if !row.is_table() {
            row.table(keys::SHIFT_ROW);
            continue;
        }
        check_keys(row);
        let Some(shift) = read_row(row) else {
            continue;
        };
        if names.find(&shift.name).is_some() {
            let problem = format!("two shifts are named {}", quote(&shift.name));
            row.get("name").unwrap_or(row).complain(problem);
        }
        names.intern(&shift.name);
        shifts.push(shift);
    }
    check_required_sections(root, &rows);
    check_currencies(root, &rows);
    // Adding a shift's groups to the week's would make a list of what is none.
    for &part in rows.iter().chain([&root]) {
        closures::rows_of(part);
    }
    shifts
}

fn check_keys(row: Cursor<'_>) {
    let mut known = keys::SHIFT_ROW.to_vec();
    known.extend(
        keys::TOP_LEVEL
            .iter()
            .filter(|key| key.in_shift.may_differ()),
    );
    for key in keys::TOP_LEVEL
        .iter()
        .filter(|key| key.in_shift == InShift::Shared)
    {
        if let Some(shared) = row.get(key.name) {
            shared.complain(format!(
                "a shift cannot give {}, which the whole week shares; \
                 to put tables out of use, list them in its closed",
                key.name
            ));
            known.push(*key);
        }
    }
    row.table(&known);
}

fn read_row(row: Cursor<'_>) -> Option<Shift> {
    let days = row.read("days", read_days).unwrap_or_default();
    let weight = row.read("weight", |weight| {
        weight.number_in(1e-6..=1000.0, "services a week, above 0 and up to 1,000,")
    });
    Some(Shift {
        name: row.need("name")?.word()?,
        weight: weight.unwrap_or(days.len().max(1) as f64),
        days,
    })
}

fn read_days(field: Cursor<'_>) -> Option<Vec<String>> {
    let mut days = Vec::new();
    for item in field.list("a list such as [\"fri\", \"sat\"]") {
        let Some(day) = day_named(&item.word()?.to_lowercase()) else {
            return item.expected("a day from \"mon\" to \"sun\"");
        };
        let day = short_day_name(day).to_owned();
        if days.contains(&day) {
            return item.fault(format!("the day {} is given twice", quote(&day)));
        }
        days.push(day);
    }
    Some(days)
}

/// If no shift has the section either, it is the scenario that lacks it.
fn check_required_sections(root: Cursor<'_>, rows: &[Cursor<'_>]) {
    for section in REQUIRED_SECTIONS {
        let has_it = |row: &Cursor<'_>| row.get(section).is_some();
        if has_it(&root) || !rows.iter().any(has_it) {
            continue;
        }
        for row in rows.iter().filter(|row| row.is_table() && !has_it(row)) {
            let name = row.node.word_under("name");
            row.complain(format!(
                "the shift {} needs the key \"{section}\", since the scenario has none",
                quote(&name.unwrap_or_default())
            ));
        }
    }
}

fn check_currencies<'a>(root: Cursor<'a>, rows: &[Cursor<'a>]) {
    let own = |part: Cursor<'a>| part.get("money")?.get("currency");
    let in_force = |row: Cursor<'a>| own(row).or(own(root))?.node.as_word();
    for &row in rows {
        if let Some(currency) = own(row)
            && rows.iter().any(|&other| in_force(other) != in_force(row))
        {
            currency.complain(
                "the shifts' amounts are added up, so they need one currency; \
                 give it in the scenario's [money]",
            );
        }
    }
}

/// The single service that `row` makes of `week`. Every value keeps its place in the file.
pub(super) fn merged(week: &Node, row: &Node) -> Node {
    let shared = week.entries().iter();
    let shared = shared.filter(|(key, _)| !key.eq_ignore_ascii_case("shifts"));
    let mut service = Node::new(Value::Table(shared.cloned().collect()), week.origin.clone());
    for (key, own) in row.entries() {
        let Some(in_shift) = keys::in_shift(key).filter(|in_shift| in_shift.may_differ()) else {
            continue;
        };
        match service.get_mut(key) {
            Some(list) if in_shift == InShift::Adds => append(list, own),
            Some(section) if section.is_table() && own.is_table() => replace_keys(section, own),
            _ => service.set(key, own.clone()),
        }
    }
    service
}

fn replace_keys(section: &mut Node, own: &Node) {
    let mut entries = section.entries().to_vec();
    entries.retain(|(key, _)| own.get(key).is_none());
    entries.extend_from_slice(own.entries());
    *section = Node::new(Value::Table(entries), own.origin.clone());
}

/// Either may be a list or a single value.
pub(crate) fn append(list: &mut Node, more: &Node) {
    list.value = Value::List([list.one_or_more(), more.one_or_more()].concat());
}
