//! `[service]`, `[[tables]]` and `[[combinations]]`.

use std::collections::BTreeMap;

use super::wording::{of_keys, percent, some_of};
use super::{Basis, Line};
use crate::floor::{Floor, Table, TableRow};
use crate::numerals::counted;
use crate::scenario::follows;
use crate::time::Millis;

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    let mut lines = vec![
        tables(basis),
        sections(basis),
        kinds(basis),
        shared(basis),
        joins(basis),
        combinations(basis),
        minimums(basis),
        maximums(basis),
        closed(basis),
        sometimes_closed(basis),
        blocks(basis),
        kept_for_walk_ins(basis),
        hours(basis),
        last_seating(basis),
    ];
    lines.extend(of_keys(Some(&basis.service.timing)));
    lines
}

/// The tables of a row are alike, so the first speaks for all.
fn first_of<'a>(floor: &'a Floor, row: &TableRow) -> &'a Table {
    floor.table(row.tables.start)
}

fn row_name(floor: &Floor, row: &TableRow) -> String {
    name_of(floor.pieces_in(row).map(|piece| piece.id))
}

/// Such as `table 7`, `tables 11 to 20` or `tables 1, 5 and 9`.
fn name_of<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    let ids: Vec<String> = ids.map(str::to_owned).collect();
    let is_range = ids.windows(2).all(|pair| follows(&pair[0], &pair[1]));
    match &ids[..] {
        [only] => format!("table {only}"),
        [first, _, .., last] if is_range => format!("tables {first} to {last}"),
        _ => format!("tables {}", some_of(ids)),
    }
}

/// `lead`, and then each row of which `remark` has something to say. There is no sentence if none has.
fn of_rows(
    basis: &Basis<'_>,
    lead: &str,
    remark: impl Fn(&TableRow, &Table) -> Option<String>,
) -> Option<String> {
    let floor = &basis.service.floor;
    let mut items = Vec::new();
    for row in floor.rows.iter().filter(|row| !row.tables.is_empty()) {
        if let Some(remark) = remark(row, first_of(floor, row)) {
            items.push(row_name(floor, row) + &remark);
        }
    }
    (!items.is_empty()).then(|| format!("{lead}: {}.", some_of(items)))
}

fn tables(basis: &Basis<'_>) -> Option<String> {
    let floor = &basis.service.floor;
    let mut mix = Vec::new();
    for (seats, count) in floor.mix() {
        mix.push(format!("{} of {seats}", counted(count, "table")));
    }
    Some(format!(
        "The room has {}: {}.",
        counted(floor.seats(), "seat"),
        some_of(mix)
    ))
}

/// Where the tables are, or what they are, unless they are all the same in that.
fn words_of_rows(
    basis: &Basis<'_>,
    lead: &str,
    word: fn(&Floor, &Table) -> String,
) -> Option<String> {
    let floor = &basis.service.floor;
    let mut rows_by_word: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for row in floor.rows.iter().filter(|row| !row.tables.is_empty()) {
        let rows = rows_by_word.entry(word(floor, first_of(floor, row)));
        rows.or_default().push(row_name(floor, row));
    }
    let mut items = Vec::new();
    for (word, rows) in rows_by_word {
        items.push(format!("{word} ({})", some_of(rows)));
    }
    (items.len() > 1).then(|| format!("{lead}: {}.", some_of(items)))
}

fn sections(basis: &Basis<'_>) -> Option<String> {
    words_of_rows(basis, "Sections", |floor, table| {
        floor.sections.word(Some(table.section)).to_owned()
    })
}

fn kinds(basis: &Basis<'_>) -> Option<String> {
    words_of_rows(basis, "Kinds of seating", |floor, table| {
        floor.kinds.word(Some(table.kind)).to_owned()
    })
}

fn joins(basis: &Basis<'_>) -> Option<String> {
    let joining = of_rows(basis, "Neighbours can be joined", |row, _| {
        let join = row
            .join
            .filter(|join| join.max > 1 && row.tables.len() > 1)?;
        Some(match join.seats_lost {
            0 => format!(" (up to {} together)", join.max),
            lost => format!(
                " (up to {} together, losing {} at each joint)",
                join.max,
                counted(lost, "seat")
            ),
        })
    });
    let is_fixed = basis.service.floor.combinations.is_empty();
    joining.or_else(|| is_fixed.then(|| "No tables can be joined.".to_owned()))
}

fn combinations(basis: &Basis<'_>) -> Option<String> {
    let floor = &basis.service.floor;
    let mut items = Vec::new();
    for combination in &floor.combinations {
        items.push(format!(
            "{} (for {} to {} guests)",
            floor.label(combination.setup),
            combination.min_party,
            combination.seats
        ));
    }
    (!items.is_empty()).then(|| format!("These tables can be pushed together: {}.", some_of(items)))
}

fn minimums(basis: &Basis<'_>) -> Option<String> {
    of_rows(basis, "Not for small parties", |_, table| {
        (table.min_party > 1).then(|| format!(" (at least {} guests)", table.min_party))
    })
}

fn shared(basis: &Basis<'_>) -> Option<String> {
    of_rows(
        basis,
        "Shared by strangers, with each party's seats side by side",
        |_, table| table.is_seat().then(String::new),
    )
}

fn maximums(basis: &Basis<'_>) -> Option<String> {
    of_rows(basis, "Not for large parties", |_, table| {
        Some(format!(" (at most {})", counted(table.max_party?, "guest")))
    })
}

/// `lead`, and then the tables that are `such`, which may be only some of a row.
fn of_tables(basis: &Basis<'_>, lead: &str, such: fn(&Table) -> bool) -> Option<String> {
    let floor = &basis.service.floor;
    let mut items = Vec::new();
    for row in &floor.rows {
        let mut pieces = floor
            .pieces_in(row)
            .filter(|piece| such(piece.first))
            .peekable();
        if pieces.peek().is_some() {
            items.push(name_of(pieces.map(|piece| piece.id)));
        }
    }
    (!items.is_empty()).then(|| format!("{lead}: {}.", some_of(items)))
}

fn closed(basis: &Basis<'_>) -> Option<String> {
    of_tables(basis, "Closed, and left out of occupancy", |table| {
        table.is_closed
    })
}

fn sometimes_closed(basis: &Basis<'_>) -> Option<String> {
    let floor = &basis.service.floor;
    let mut items = Vec::new();
    for closure in &floor.closures {
        if closure.share > 0.0 && !closure.tables.is_empty() {
            let pieces = floor.pieces();
            let own = pieces.filter(|piece| closure.tables.contains(&piece.tables.start));
            let name = name_of(own.map(|piece| piece.id));
            items.push(format!("{name} ({} of services)", percent(closure.share)));
        }
    }
    let lead = if basis.is_of_a_known_night() {
        "Shut on some nights, but taken to be open on this one unless closed"
    } else {
        "Shut for a whole service by chance, and then left out of occupancy"
    };
    (!items.is_empty()).then(|| format!("{lead}: {}.", some_of(items)))
}

fn blocks(basis: &Basis<'_>) -> Option<String> {
    let hours = basis.service.hours;
    of_rows(basis, "Blocked", |_, table| {
        let spans: Vec<String> = table
            .blocked
            .iter()
            .map(|span| hours.range(*span))
            .collect();
        (!spans.is_empty()).then(|| format!(" ({})", some_of(spans)))
    })
}

fn kept_for_walk_ins(basis: &Basis<'_>) -> Option<String> {
    of_tables(basis, "Kept for walk-ins", |table| table.walk_ins_only)
}

fn hours(basis: &Basis<'_>) -> Option<String> {
    let hours = basis.service.hours;
    Some(format!(
        "The doors open at {}, and the last arrival is at {}.",
        hours.clock(Millis::ZERO),
        hours.clock(hours.last_arrival)
    ))
}

fn last_seating(basis: &Basis<'_>) -> Option<String> {
    match basis.service.timing.last_seating {
        Some(time) if basis.is_replay() => Some(format!(
            "The last seating is at {}.",
            basis.service.hours.clock(time)
        )),
        Some(time) => Some(format!(
            "The last seating is at {}; whoever still waits is sent away.",
            basis.service.hours.clock(time)
        )),
        None => Some("There is no last seating: a party may sit however late.".to_owned()),
    }
}
