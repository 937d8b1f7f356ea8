//! Random floors and rules, written as a user would write them.

use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::error::Result;
use crate::policy::QUEUES;
use crate::scenario::Scenario;

pub(super) fn pick<T: Clone>(rng: &mut ChaCha8Rng, options: &[T]) -> T {
    options[rng.random_range(0..options.len())].clone()
}

/// A null leaves its key out of the scenario.
fn sometimes(
    rng: &mut ChaCha8Rng,
    chance: f64,
    value: impl FnOnce(&mut ChaCha8Rng) -> Value,
) -> Value {
    if rng.random_bool(chance) {
        value(rng)
    } else {
        Value::Null
    }
}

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

pub(super) fn random(rng: &mut ChaCha8Rng) -> Result<Scenario> {
    let ids = random_ids(rng);
    let rows = random_rows(rng, &ids);
    let combinations = random_combinations(rng, &ids);
    let scenario = json!({
        "version": 1,
        "name": "A random floor",
        "service": {
            "opens": pick(rng, &["11:00", "17:00", "22:30"]),
            "last_arrival": 240,
            "last_seating": sometimes(rng, 0.3, |rng| json!(pick(rng, &[200, 240, 270]))),
            "reset": pick(rng, &[0, 0, 5, 10]),
        },
        "tables": rows,
        "combinations": combinations,
        "parties": [
            { "size": "1-3", "share": 6, "stay": { "mean": 50, "sd": 20 } },
            { "size": "4-6", "share": 3, "stay": { "mean": 70, "sd": 25 }, "planned_stay": pick(rng, &[60, 75, 90]) },
            { "size": "7-14", "share": 1, "stay": 40, "stay_per_guest": 5 },
        ],
        "preferences": sometimes(rng, 0.4, |_| json!({
            "section": { "main": 2, "patio": 1, "any": 4 },
            "kind": { "booth": 1, "any": 5 },
        })),
        "walk_ins": {
            "patience": sometimes(rng, 0.6, random_patience),
            "max_waiting": sometimes(rng, 0.25, |rng| json!(rng.random_range(0..8))),
        },
        "bookings": {
            "slot": pick(rng, &[5, 15, 30]),
            "flexibility": pick(rng, &[0, 15, 45]),
            "pacing": sometimes(rng, 0.3, |rng| json!(rng.random_range(2..20))),
            "no_show": pick(rng, &[0.0, 0.1]),
            "late": sometimes(rng, 0.7, |_| json!({ "dist": "normal", "mean": 3, "sd": 12 })),
            "grace": pick(rng, &[0, 15]),
            "patience": sometimes(rng, 0.5, |_| json!(30)),
            "assign": pick(rng, &["pooled", "locked"]),
        },
        "seating": {
            "choice": pick(rng, &["best-fit", "lowest-number"]),
            "queue": pick(rng, QUEUES).word,
            "hold_after": sometimes(rng, 0.25, |rng| json!(pick(rng, &[0, 10, 25]))),
        },
    });
    Scenario::from_json("a random floor", &scenario.to_string())
}

fn random_patience(rng: &mut ChaCha8Rng) -> Value {
    pick(
        rng,
        &[
            json!(0),
            json!(20),
            json!({ "dist": "exponential", "mean": 30 }),
        ],
    )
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
    let block_start = 15 * rng.random_range(0..16);
    let block =
        |rng: &mut ChaCha8Rng| json!([[block_start, block_start + pick(rng, &[10, 60, 120])]]);
    let join = |rng: &mut ChaCha8Rng| json!({ "max": rng.random_range(2..6), "seats_lost": rng.random_range(0..3) });
    json!({
        "ids": ids,
        "seats": seats,
        "kind": pick(rng, &["table", "table", "booth"]),
        "section": pick(rng, &["main", "main", "patio"]),
        "min_party": sometimes(rng, 0.25, |rng| json!(rng.random_range(1..=seats))),
        "join": sometimes(rng, 0.6, join),
        "blocked": sometimes(rng, if has_restrictions { 0.4 } else { 0.0 }, block),
        "walk_ins_only": has_restrictions && rng.random_bool(0.3),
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
