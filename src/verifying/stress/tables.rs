//! Random tables, written as a user would write them.

use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::dice::{pick, sometimes};

/// How many tables a floor has. Most are small, where tables are scarce; some need several words of a table set.
const TABLE_COUNTS: [Range<usize>; 9] = [
    1..4,
    2..8,
    4..12,
    4..12,
    8..24,
    8..24,
    24..64,
    65..100,
    129..200,
];

/// The values of the keys that name tables or sections.
pub(super) struct RandomTables {
    pub(super) rows: Vec<Value>,
    pub(super) combinations: Vec<Value>,
    pub(super) closed: Value,
    pub(super) fill: Value,
    pub(super) table_count: usize,
}

pub(super) fn random(rng: &mut ChaCha8Rng) -> RandomTables {
    let ids = random_ids(rng);
    let mut rows = random_rows(rng, &ids);
    if rng.random_bool(0.3) {
        let position = rng.random_range(0..=rows.len());
        rows.insert(position, random_counters(rng));
    }
    RandomTables {
        combinations: random_combinations(rng, &ids),
        closed: sometimes(rng, 0.2, |rng| random_closed(rng, &rows)),
        fill: sometimes(rng, 0.25, |rng| random_fill(rng, &rows)),
        table_count: ids.len(),
        rows,
    }
}

/// Some have a letter, and half the time their order on the floor is not their natural one.
fn random_ids(rng: &mut ChaCha8Rng) -> Vec<String> {
    let counts = pick(rng, &TABLE_COUNTS);
    let mut ids = Vec::new();
    for number in 1..=rng.random_range(counts) {
        ids.push(format!("{}{number}", pick(rng, &["", "", "", "B"])));
    }
    if rng.random_bool(0.5) {
        ids.shuffle(rng);
    }
    ids
}

fn random_rows(rng: &mut ChaCha8Rng, ids: &[String]) -> Vec<Value> {
    let has_restrictions = rng.random_bool(0.3);
    let longest = ids.len() / 3 + 2;
    let mut rows = Vec::new();
    let mut rest = ids;
    while !rest.is_empty() {
        let (row, later) = rest.split_at(rng.random_range(1..=rest.len().min(longest)));
        rows.push(random_row(rng, row, has_restrictions));
        rest = later;
    }
    rows
}

/// With `has_restrictions` it may be blocked for a time, or kept for walk-ins.
fn random_row(rng: &mut ChaCha8Rng, ids: &[String], has_restrictions: bool) -> Value {
    let seats = pick(rng, &[1, 2, 2, 4, 4, 6, 8]);
    let min_party = if rng.random_bool(0.25) {
        rng.random_range(1..=seats)
    } else {
        1
    };
    let block_start = 15 * rng.random_range(0..16);
    let block =
        |rng: &mut ChaCha8Rng| json!([[block_start, block_start + pick(rng, &[10, 60, 120])]]);
    let join = |rng: &mut ChaCha8Rng| json!({ "max": rng.random_range(2..6), "seats_lost": rng.random_range(0..3) });
    json!({
        "ids": ids,
        "seats": seats,
        "kind": pick(rng, &["table", "table", "booth"]),
        "section": pick(rng, &["main", "main", "patio"]),
        "min_party": min_party,
        "join": sometimes(rng, 0.6, join),
        "blocked": sometimes(rng, if has_restrictions { 0.4 } else { 0.0 }, block),
        "walk_ins_only": sometimes(rng, if has_restrictions { 0.4 } else { 0.0 }, |rng| random_walk_ins_only(rng, ids.len())),
        "max_party": sometimes(rng, 0.1, |rng| json!(rng.random_range(min_party..=2 * seats))),
    })
}

fn random_combinations(rng: &mut ChaCha8Rng, ids: &[String]) -> Vec<Value> {
    let mut combinations = Vec::new();
    for _ in 0..3 {
        let first = pick(rng, ids);
        let second = pick(rng, ids);
        if first != second {
            combinations.push(json!({
                "tables": [first, second],
                "seats": rng.random_range(6..14),
                "min_party": rng.random_range(1..7),
            }));
        }
    }
    combinations
}

fn random_walk_ins_only(rng: &mut ChaCha8Rng, tables: usize) -> Value {
    let some = json!(rng.random_range(1..=tables));
    pick(rng, &[json!(true), some])
}

/// A row of shared tables. The longest needs two words of a table set by itself.
fn random_counters(rng: &mut ChaCha8Rng) -> Value {
    let ids = &["Bar", "A1"][..rng.random_range(1..=2)];
    json!({
        "ids": ids,
        "shared": true,
        "seats": pick(rng, &[3, 6, 6, 9, 9, 14, 14, 20, 70]),
        "section": pick(rng, &["main", "bar"]),
        "min_party": pick(rng, &[1, 1, 2]),
        "max_party": sometimes(rng, 0.4, |rng| json!(rng.random_range(2..5))),
        "blocked": sometimes(rng, 0.15, |_| json!([[90, 120]])),
        "walk_ins_only": sometimes(rng, 0.2, |rng| random_walk_ins_only(rng, ids.len())),
    })
}

/// The first table stays open, since a floor needs one.
fn random_closed(rng: &mut ChaCha8Rng, rows: &[Value]) -> Value {
    let mut closed = Vec::new();
    let section = pick(rng, rows)["section"].take();
    if section != rows[0]["section"] && rng.random_bool(0.5) {
        closed.push(section);
    }
    let ids = rows
        .iter()
        .filter_map(|row| row["ids"].as_array())
        .flatten();
    closed.extend(ids.skip(1).filter(|_| rng.random_bool(0.2)).cloned());
    closed.into()
}

/// The groups may overlap. One that has the first table is never sure to be shut, since a floor needs one.
pub(super) fn random_closures(rng: &mut ChaCha8Rng, rows: &[Value]) -> Value {
    let mut groups = Vec::new();
    for _ in 0..rng.random_range(1..4) {
        groups.push(if rng.random_bool(0.3) {
            json!({ "tables": pick(rng, rows)["ids"], "share": 0.5 })
        } else {
            json!({ "tables": random_closed(rng, rows), "share": pick(rng, &[0.0, 0.5, 0.8, 1.0]) })
        });
    }
    groups.into()
}

fn random_fill(rng: &mut ChaCha8Rng, rows: &[Value]) -> Value {
    let mut sections = Vec::new();
    for row in rows {
        if !sections.contains(&row["section"]) {
            sections.push(row["section"].clone());
        }
    }
    sections.shuffle(rng);
    sections.truncate(rng.random_range(1..=sections.len()));
    sections.into()
}
