//! Random floors and rules, written as a user would write them.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::error::Result;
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

pub(super) fn random(rng: &mut ChaCha8Rng) -> Result<Scenario> {
    let tables = pick(
        rng,
        &[
            1..4,
            2..8,
            4..12,
            4..12,
            8..24,
            8..24,
            24..64,
            65..100,
            129..200,
        ],
    );
    let mut ids: Vec<String> = (1..=rng.random_range(tables))
        .map(|number| format!("{}{number}", pick(rng, &["", "", "", "B"])))
        .collect();
    if rng.random_bool(0.5) {
        rand::seq::SliceRandom::shuffle(&mut ids[..], rng);
    }
    let (mut rows, mut rest, has_terms) = (Vec::new(), &ids[..], rng.random_bool(0.3));
    while !rest.is_empty() {
        let (row, later) = rest.split_at(rng.random_range(1..=rest.len().min(ids.len() / 3 + 2)));
        rows.push(random_row(rng, row, has_terms));
        rest = later;
    }
    let combination = |_| {
        let (first, second) = (pick(rng, &ids), pick(rng, &ids));
        (first != second).then(|| json!({ "tables": [first, second], "seats": rng.random_range(6..14), "min_party": rng.random_range(1..7) }))
    };
    let combinations: Vec<Value> = (0..3).filter_map(combination).collect();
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
        "preferences": sometimes(rng, 0.4, |_| json!({ "section": { "main": 2, "patio": 1, "any": 4 }, "kind": { "booth": 1, "any": 5 } })),
        "walk_ins": {
            "patience": sometimes(rng, 0.6, |rng| pick(rng, &[json!(0), json!(20), json!({ "dist": "exponential", "mean": 30 })])),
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
            "queue": pick(rng, &["first-fit", "first-come", "largest-first"]),
            "hold_after": sometimes(rng, 0.25, |rng| json!(pick(rng, &[0, 10, 25]))),
        },
    });
    Scenario::from_json("a random floor", &scenario.to_string())
}

fn random_row(rng: &mut ChaCha8Rng, ids: &[String], has_terms: bool) -> Value {
    let seats = pick(rng, &[1, 2, 2, 4, 4, 6, 8]);
    let block_start = 15 * rng.random_range(0..16);
    json!({
        "ids": ids,
        "seats": seats,
        "kind": pick(rng, &["table", "table", "booth"]),
        "section": pick(rng, &["main", "main", "patio"]),
        "min_party": sometimes(rng, 0.25, |rng| json!(rng.random_range(1..=seats))),
        "join": sometimes(rng, 0.6, |rng| json!({ "max": rng.random_range(2..6), "seats_lost": rng.random_range(0..3) })),
        "blocked": sometimes(rng, if has_terms { 0.4 } else { 0.0 }, |rng| json!([[block_start, block_start + pick(rng, &[10, 60, 120])]])),
        "walk_ins_only": has_terms && rng.random_bool(0.3),
    })
}
