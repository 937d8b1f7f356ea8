//! What of today's floor cannot carry over to a mix.

use super::recut::Recut;
use super::stock::Stock;
use crate::error::{Diagnostic, Remedy, Setting, printable, quote};
use crate::floor::{Floor, Table, TableIndex, TableRow};
use crate::numerals::counted;
use crate::scenario::NewTables;

const MOST_NAMED: usize = 8;

/// A size that today's floor lacks has no rules to take, which may favour it or hold it back.
pub(super) fn of_new_sizes(
    stock: &Stock<'_>,
    sizes: &[u16],
    join: Option<u16>,
) -> Option<Diagnostic> {
    let is_new = |size: &&u16| stock.rows_of_size(**size).next().is_none();
    let new: Vec<String> = sizes.iter().filter(is_new).map(u16::to_string).collect();
    let lacks_minimum = stock.rows.iter().any(|row| row.last.min_party > 1);
    let lacks_join = join.is_none() && stock.rows.iter().any(|row| row.join.is_some());
    let lacks_maximum = stock
        .rows
        .iter()
        .any(|row| row.last.max_party.is_some() && !row.last.is_seat());
    let lacks = [
        (lacks_minimum, "have no min_party"),
        (lacks_maximum, "have no max_party"),
        (lacks_join, "do not join"),
    ];
    let lacks: Vec<&str> = lacks
        .into_iter()
        .filter_map(|(is_so, lack)| is_so.then_some(lack))
        .collect();
    if new.is_empty() || lacks.is_empty() {
        return None;
    }
    let consequence = lacks.join(" and ");
    let warning = Diagnostic::new(format!(
        "today's floor has no table of {} to take rules from, so new ones {consequence}",
        new.join(" or ")
    ));
    if lacks_join {
        return Some(warning.remedy(Remedy::new("say how many may", Setting::Join)));
    }
    Some(warning)
}

pub(super) fn of_recut(
    stock: &Stock<'_>,
    recut: &Recut,
    laid_out: &Floor,
    called: &str,
) -> Vec<Diagnostic> {
    let floor = stock.floor;
    let mut warnings = Vec::new();
    for loss in rules_that_go(floor, recut) {
        let remedy = Remedy::new("name the tables that must stay", Setting::Keep);
        warnings.push(Diagnostic::new(format!("{called} {loss}")).remedy(remedy));
    }
    for newcomers in &recut.newcomers {
        for lack in rules_not_taken(stock, newcomers) {
            let ids = named(newcomers.ids.iter().cloned());
            let tables = if newcomers.ids.len() == 1 {
                "table"
            } else {
                "tables"
            };
            warnings.push(Diagnostic::new(format!(
                "new {tables} {ids} of {called}: {lack}"
            )));
        }
    }
    warnings.extend(seats_moved(floor, laid_out, called));
    warnings
}

/// Each as the rest of a sentence about the mix.
fn rules_that_go(floor: &Floor, recut: &Recut) -> Vec<String> {
    let gone: Vec<TableIndex> = (0..floor.tables.len() as TableIndex)
        .filter(|&table| recut.goes(table))
        .collect();
    let gone = || gone.iter().map(|&table| floor.table(table));
    // A rule lives on if new tables in the same section have it.
    let heirs = |table: &Table| {
        let section = table.section;
        recut
            .newcomers
            .iter()
            .filter(move |new| new.section == section)
    };
    let blocks_of = |row: usize| &floor.table(floor.rows[row].tables.start).blocked;
    let blocked = gone().filter(|table| {
        let has_heir = heirs(table).any(|new| new.blocked.map(blocks_of) == Some(&table.blocked));
        !table.blocked.is_empty() && !has_heir
    });
    let for_walk_ins = floor
        .rows
        .iter()
        .flat_map(|row| lost_to_walk_ins(floor, row, recut));
    let for_walk_ins = for_walk_ins.filter(|table| heirs(table).all(|new| !new.walk_ins_only));

    let setups = floor
        .combinations
        .iter()
        .map(|combination| combination.setup);
    let broken =
        setups.filter(|&setup| floor.members(setup).iter().any(|&table| recut.goes(table)));

    let mut gaps = Vec::new();
    for row in floor.rows.iter().filter(|row| row.join.is_some()) {
        let staying: Vec<TableIndex> = row
            .tables
            .clone()
            .filter(|&table| !recut.goes(table))
            .collect();
        for pair in staying.windows(2).filter(|pair| pair[0] + 1 < pair[1]) {
            gaps.push(floor.table(pair[0]).id.clone());
        }
    }

    let losses = [
        (
            "loses these combinations, with a table of each",
            named(broken.map(|setup| floor.label(setup))),
        ),
        (
            "takes out these blocked tables, and their blocks with them",
            named(blocked.map(|table| table.id.clone())),
        ),
        (
            "takes out these tables that are kept for walk-ins",
            named(for_walk_ins.map(|table| table.id.clone())),
        ),
        (
            "leaves a gap in a row that joins, after each of these tables",
            named(gaps.into_iter()),
        ),
    ];
    let real = losses.into_iter().filter(|(_, names)| !names.is_empty());
    real.map(|(loss, names)| format!("{loss}: {names}"))
        .collect()
}

/// The row's tables for walk-ins that go, unless enough others are left to be kept in their place.
fn lost_to_walk_ins<'a>(floor: &'a Floor, row: &TableRow, recut: &Recut) -> Vec<&'a Table> {
    let kept = || {
        row.tables
            .clone()
            .filter(|&table| floor.table(table).walk_ins_only)
    };
    let staying = row.tables.clone().filter(|&table| !recut.goes(table));
    if staying.count() >= kept().count() {
        return Vec::new();
    }
    let going = kept().filter(|&table| recut.goes(table));
    going.map(|table| floor.table(table)).collect()
}

fn rules_not_taken(stock: &Stock<'_>, newcomers: &NewTables) -> Vec<String> {
    let mut rows = stock.rows.iter();
    let Some(model) = rows.find(|row| Some(row.position) == newcomers.like) else {
        return Vec::new();
    };
    let like = printable(&model.last.id);
    let mut lacks = Vec::new();
    if model.last.section != newcomers.section {
        let limits = match model.last.max_party {
            Some(_) => "min_party, max_party",
            None => "min_party",
        };
        lacks.push(format!(
            "the section {} has no table of {} today, so only {limits} and join follow table {like}",
            quote(stock.floor.sections.word(Some(newcomers.section))),
            newcomers.size
        ));
    } else if newcomers.blocked.is_none() && !model.last.blocked.is_empty() {
        lacks.push(format!("not blocked, as table {like} is"));
    }
    if model.has_combinations {
        lacks.push(format!(
            "in no combination, though some of today's tables of {} are",
            newcomers.size
        ));
    }
    lacks
}

/// Whole tables cannot always leave each section the seats that it had.
fn seats_moved(today: &Floor, laid_out: &Floor, called: &str) -> Option<Diagnostic> {
    if today.seats() != laid_out.seats() {
        return None;
    }
    let mut changes = Vec::new();
    for section in today.sections.words() {
        let before = seats_in(today, section);
        let after = seats_in(laid_out, section);
        if before != after {
            let seats = counted(after, "seat");
            changes.push(format!(
                "{} has {seats} for today's {before}",
                quote(section)
            ));
        }
    }
    let changes = named(changes.into_iter());
    (!changes.is_empty())
        .then(|| Diagnostic::new(format!("{called} moves seats between sections: {changes}")))
}

fn seats_in(floor: &Floor, section: &str) -> u32 {
    let section = floor.sections.find(section);
    let tables = floor.tables.iter();
    let own = tables.filter(|table| Some(table.section) == section);
    own.map(|table| u32::from(table.seats)).sum()
}

/// `1, 2, 3`, with a count of the rest if there are many.
pub(super) fn named(mut names: impl Iterator<Item = String>) -> String {
    let first: Vec<String> = names.by_ref().take(MOST_NAMED).collect();
    let first = printable(&first.join(", "));
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
