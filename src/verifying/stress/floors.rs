//! Random floors and rules, written as a user would write them.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::dice::{pick, sometimes};
use super::tables;
use crate::error::Result;
use crate::policy::QUEUES;
use crate::scenario::Scenario;

const SHIFT: &str = "tested";

/// One service, which may be a shift of a week.
pub(super) fn random(rng: &mut ChaCha8Rng, closure_rng: &mut ChaCha8Rng) -> Result<Scenario> {
    let mut document = random_service(rng);
    let rows = document["tables"].as_array().map_or(&[][..], Vec::as_slice);
    document["sometimes_closed"] =
        sometimes(closure_rng, 0.2, |rng| tables::random_closures(rng, rows));
    if rng.random_bool(0.15) {
        move_into_a_shift(&mut document);
    }
    let scenario = Scenario::from_json("a random floor", &document.to_string())?;
    if scenario.is_week() {
        scenario.shift(SHIFT)
    } else {
        Ok(scenario)
    }
}

/// The shift is left to give some whole sections, and to put right one key of another.
fn move_into_a_shift(document: &mut Value) {
    let reset = std::mem::replace(&mut document["service"]["reset"], json!(20));
    let mut shift = json!({ "name": SHIFT, "service": { "reset": reset } });
    for key in [
        "closed",
        "sometimes_closed",
        "bookings",
        "kitchen",
        "servers",
    ] {
        shift[key] = document[key].take();
    }
    document["shifts"] = json!([{ "name": "other" }, shift]);
}

fn random_service(rng: &mut ChaCha8Rng) -> Value {
    let layout = tables::random(rng);
    let small_share = if rng.random_bool(0.2) {
        json!({ "30": 1, "90": 12, "180": 0 })
    } else {
        json!(6)
    };
    json!({
        "version": 1,
        "closed": layout.closed,
        "name": "A random floor",
        "service": {
            "opens": pick(rng, &["11:00", "17:00", "22:30"]),
            "last_arrival": 240,
            "last_seating": sometimes(rng, 0.3, |rng| json!(pick(rng, &[200, 240, 270]))),
            "reset": pick(rng, &[0, 0, 5, 10]),
            "stay_factor": sometimes(rng, 0.2, |_| json!({ "30": 0.5, "90": 1.5, "180": 0.75 })),
        },
        "tables": layout.rows,
        "combinations": layout.combinations,
        "parties": [
            { "size": "1-3", "share": small_share, "stay": { "mean": 50, "sd": 20 } },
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
            "flexibility": pick(rng, &[None, Some(0), Some(15), Some(45)]),
            "times": sometimes(rng, 0.3, random_sittings),
            "overbook": sometimes(rng, 0.35, |rng| json!(rng.random_range(1..30))),
            "pacing": sometimes(rng, 0.3, |rng| json!(rng.random_range(2..20))),
            "no_show": pick(rng, &[0.0, 0.1]),
            "late": sometimes(rng, 0.7, |_| json!({ "dist": "normal", "mean": 3, "sd": 12 })),
            "grace": pick(rng, &[0, 15]),
            "patience": sometimes(rng, 0.5, |_| json!(30)),
            "assign": pick(rng, &["pooled", "locked"]),
        },
        "seating": {
            "fill": layout.fill,
            "choice": pick(rng, &["best-fit", "lowest-number"]),
            "queue": pick(rng, QUEUES).word,
            "hold_after": sometimes(rng, 0.25, |rng| json!(pick(rng, &[0, 10, 25]))),
            "keep": sometimes(rng, 0.3, random_keep_rules),
        },
        "kitchen": sometimes(rng, 0.3, |rng| random_kitchen(rng, layout.table_count)),
        "servers": sometimes(rng, 0.3, |rng| random_servers(rng, layout.table_count)),
    })
}

fn random_keep_rules(rng: &mut ChaCha8Rng) -> Value {
    let mut rules = Vec::new();
    for _ in 0..rng.random_range(1..4) {
        rules.push(json!({
            "seats": pick(rng, &[2, 4, 4, 6]),
            "last": rng.random_range(1..5),
            "for": rng.random_range(2..7),
            "until": pick(rng, &[None, Some(90), Some(150), Some(300)]),
            "unless_waited": pick(rng, &[None, Some(0), Some(10), Some(25)]),
        }));
    }
    json!(rules)
}

/// Some are off every slot. None is after the earliest last seating.
fn random_sittings(rng: &mut ChaCha8Rng) -> Value {
    let sittings: [&[u32]; 4] = [&[60], &[0, 90, 180], &[30, 50, 55, 150], &[20, 110, 200]];
    json!(pick(rng, &sittings))
}

/// From far too slow for the tables to ample. Round rates make ties.
fn random_kitchen(rng: &mut ChaCha8Rng, tables: usize) -> Value {
    let to_scale = tables as f64 * rng.random_range(1.0..6.0);
    json!({
        "covers_per_hour": pick(rng, &[to_scale, to_scale, 12.0, 60.0]),
        "max_delay": pick(rng, &[None, Some(0), Some(5), Some(15)]),
    })
}

fn random_servers(rng: &mut ChaCha8Rng, tables: usize) -> Value {
    let most = rng.random_range(1..=tables / 3 + 2);
    let fewer = rng.random_range(0..most);
    let counts = [
        json!(most),
        json!({ "0": fewer, "60": most, "150": fewer + 1 }),
        json!({ "15": most, "90": fewer, "120": most, "210": 0 }),
    ];
    json!({
        "count": pick(rng, &counts),
        "parties_each": rng.random_range(1..5),
        "gap": pick(rng, &[0, 0, 5, 15]),
    })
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
