//! A case as the files that a user would write, and the engine's account of it.

use std::collections::BTreeMap;

use maitre::{Scenario, Simulation};
use serde_json::{Value, json};

use crate::naive::{
    Case, Fate, Group, Guest, Keep, Kitchen, LAST_ARRIVAL, SECTIONS, Servers, TableRow,
    planned_stay,
};
use crate::support::{Row, records};

/// An empty list leaves its key out.
fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
    let items: Vec<Value> = items.into_iter().map(Into::into).collect();
    if items.is_empty() {
        Value::Null
    } else {
        items.into()
    }
}

fn document(case: &Case) -> Value {
    let mut ids = case.ids.iter();
    let row = |row: &TableRow| {
        let walk_ins_only = match row.walk_ins_only {
            0 => json!(false),
            all if all == row.count => json!(true),
            some => json!(some),
        };
        json!({
            "ids": ids.by_ref().take(row.count).collect::<Vec<_>>(), "seats": row.seats, "section": SECTIONS[row.section],
            "min_party": row.min_party, "max_party": row.max_party, "shared": row.shared,
            "join": row.join.map(|(max, lost)| json!({ "max": max, "seats_lost": lost })),
            "blocked": row.blocked.map(|block| [block]), "walk_ins_only": walk_ins_only,
        })
    };
    let combination =
        |(ids, seats, least)| json!([{ "tables": ids, "seats": seats, "min_party": least }]);
    let kitchen = |kitchen: &Kitchen| json!({ "covers_per_hour": 60 / kitchen.minutes_a_cover, "max_delay": kitchen.max_delay });
    let servers = |servers: &Servers| {
        let count: BTreeMap<i64, usize> = servers.count.iter().copied().collect();
        json!({ "count": count, "parties_each": servers.parties_each, "gap": servers.gap })
    };
    let keep = |rule: &Keep| json!({ "seats": rule.seats, "last": rule.last, "for": rule.smallest, "until": rule.until, "unless_waited": rule.unless_waited });
    let closed_section = case
        .closed_section
        .map(|section| SECTIONS[section].to_owned());
    let group = |group: &Group| {
        let section = group.section.map(|section| SECTIONS[section].to_owned());
        let tables = Vec::from_iter(group.ids.iter().map(usize::to_string).chain(section));
        json!({ "tables": tables, "share": u8::from(group.is_shut) })
    };
    json!({
        "version": 1,
        "sometimes_closed": list(case.sometimes_closed.iter().map(group)),
        "closed": list(case.closed_ids.iter().map(usize::to_string).chain(closed_section)),
        "service": { "opens": "18:00", "last_arrival": LAST_ARRIVAL, "last_seating": case.last_seating, "reset": case.reset },
        "tables": case.rows.iter().map(row).collect::<Vec<_>>(),
        "combinations": case.combination.map(combination),
        "parties": [{ "size": "1-10", "stay": planned_stay(0), "stay_per_guest": planned_stay(1) - planned_stay(0) }],
        "preferences": { "section": { "main": 0, "patio": 0 } },
        "walk_ins": { "max_waiting": case.max_waiting },
        "bookings": {
            "flexibility": case.flexibility, "pacing": case.pacing, "grace": case.grace, "assign": if case.pooled { "pooled" } else { "locked" },
            "times": list(case.sittings.clone()), "overbook": case.overbook,
        },
        "seating": {
            "choice": if case.best_fit { "best-fit" } else { "lowest-number" }, "queue": case.queue, "blend_after": case.blend_after,
            "hold_after": case.hold_after, "fill": list(case.fill.iter().map(|&section| SECTIONS[section])),
            "keep": list(case.keep.iter().map(keep)),
        },
        "kitchen": case.kitchen.as_ref().map(kitchen),
        "servers": case.servers.as_ref().map(servers),
    })
}

pub(super) fn scenario(case: &Case) -> Scenario {
    Scenario::from_json("case", &document(case).to_string()).unwrap()
}

/// The case as one shift of a week, in which the scenario's own values are others.
pub(super) fn picked_shift(case: &Case) -> Scenario {
    let mut week = document(case);
    let reset = std::mem::replace(&mut week["service"]["reset"], json!(25));
    let parties = std::mem::replace(
        &mut week["parties"],
        json!([{ "size": "1-12", "stay": 200 }]),
    );
    let mut shift = json!({ "name": "picked", "service": { "reset": reset }, "parties": parties });
    for key in ["bookings", "kitchen", "servers"] {
        shift[key] = week[key].take();
    }
    for key in ["closed", "sometimes_closed"] {
        shift[key] = list(week[key].as_array_mut().and_then(Vec::pop));
    }
    week["shifts"] = json!([{ "name": "other", "kitchen": { "covers_per_hour": 1 } }, shift]);
    Scenario::from_json("case", &week.to_string())
        .unwrap()
        .shift("picked")
        .unwrap()
}

pub(super) fn guest_file(case: &Case) -> String {
    let row = |Guest {
                   time,
                   size,
                   stay,
                   patience,
                   section,
                   booked,
                   late,
                   no_show,
                   order,
               }: &Guest| {
        let (patience, section) = (
            patience.map_or(String::new(), |patience| patience.to_string()),
            section.map_or("", |section| SECTIONS[section]),
        );
        format!(
            "{time},{size},{stay},{patience},{section},{},{late},{no_show},{order}\n",
            if *booked { "booked" } else { "walk-in" }
        )
    };
    "time,size,stay,patience,section,source,late,no_show,order\n".to_owned()
        + &case.guests.iter().map(row).collect::<String>()
}

pub(super) fn fates(simulation: &Simulation) -> Vec<Fate> {
    let fate = |row: &Row| {
        let whole =
            |column: &str| (!row[column].is_empty()).then(|| row[column].parse::<i64>().unwrap());
        let end = if row["tables"].is_empty() {
            "outcome"
        } else {
            "tables"
        };
        Fate {
            end: row[end].clone(),
            booked_for: whole("booked_for").filter(|_| row["outcome"] != "declined"),
            wait: whole("wait"),
            kitchen_delay: whole("kitchen_delay").unwrap_or(0),
            server: whole("server").map(|server| server as usize),
        }
    };
    records(simulation).iter().map(fate).collect()
}
