//! The book and the engine against the naive version, party by party, on random rooms.

use maitre::{Report, Scenario};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::naive::{Case, Guest, LAST_ARRIVAL, TableRow, planned_stay};
use crate::policies::{Rule, first_fit};
use crate::support::{fates, play, records, replay, seeded};

/// Multiples of 5, so that ties are common.
fn minutes(range: std::ops::Range<i64>) -> impl Strategy<Value = i64> + Clone {
    (range.start / 5..range.end / 5).prop_map(|fives| 5 * fives)
}

prop_compose! {
    fn table_row()(
        count in prop_oneof![30 => 1..4_usize, 1 => 62..67_usize], seats in 1..6_i64, min_party in weighted(0.25, 1..4_i64),
        join in weighted(0.6, (2..4_usize, 0..3_i64)), section in 0..2_usize,
        blocked in weighted(0.15, (minutes(0..150), minutes(5..60))), walk_ins_only in prop::bool::weighted(0.1),
    ) -> TableRow {
        let blocked = blocked.map(|(start, length)| (start, start + length));
        TableRow { count, seats, min_party: min_party.unwrap_or(1).min(seats), join, section, blocked, walk_ins_only }
    }
}

prop_compose! {
    fn guest()(
        time in minutes(0..LAST_ARRIVAL), size in prop_oneof![3 => 1..5_i64, 1 => 1..10_i64], stay in minutes(0..100),
        patience in weighted(0.5, minutes(0..50)), section in weighted(0.2, 0..2_usize), booked: bool,
        late in minutes(-10..30), no_show in prop::bool::weighted(0.1), order: u8,
    ) -> Guest {
        Guest { time, size, stay, patience, section, booked, late, no_show, order }
    }
}

prop_compose! {
    fn case()(rows in vec(table_row(), 1..5))(
        ids in Just((1..=rows.iter().map(|row| row.count).sum::<usize>()).collect::<Vec<_>>()).prop_shuffle(), rows in Just(rows),
        (shuffled, combination) in (any::<bool>(), weighted(0.4, (any::<usize>(), any::<usize>(), 5..10_i64, 1..6_i64))),
        (best_fit, blend_after) in (any::<bool>(), minutes(0..40)),
        queue in select(vec!["first-fit", "first-come", "largest-first", "blended"]),
        (reset, last_seating) in (minutes(0..15), weighted(0.3, minutes(120..240))),
        (max_waiting, hold_after) in (weighted(0.3, 0..4_usize), weighted(0.3, minutes(0..30))),
        (flexibility, pacing, grace, pooled) in (minutes(0..50), weighted(0.3, 2..12_i64), minutes(0..20), any::<bool>()),
        (mut guests, has_bookings) in (vec(guest(), 0..30), prop::bool::weighted(0.6)),
    ) -> Case {
        let ids = if shuffled { ids } else { (1..=ids.len()).collect() };
        let combination = combination.map(|(a, b, seats, least)| (vec![a % ids.len(), b % ids.len()], seats, least)).filter(|(tables, ..)| tables[0] != tables[1]);
        guests.iter_mut().for_each(|guest| guest.booked &= has_bookings);
        Case { rows, ids, combination, best_fit, queue, blend_after, reset, last_seating, max_waiting, hold_after, flexibility, pacing, grace, pooled, guests }
    }
}

const SECTIONS: [&str; 2] = ["main", "patio"];

fn scenario(case: &Case) -> Scenario {
    let mut ids = case.ids.iter();
    let row = |row: &TableRow| {
        json!({
            "ids": ids.by_ref().take(row.count).collect::<Vec<_>>(), "seats": row.seats, "min_party": row.min_party, "section": SECTIONS[row.section],
            "join": row.join.map(|(max, lost)| json!({ "max": max, "seats_lost": lost })),
            "blocked": row.blocked.map(|block| [block]), "walk_ins_only": row.walk_ins_only,
        })
    };
    let combination = |(tables, seats, least): &(Vec<usize>, i64, i64)| json!([{ "tables": [case.ids[tables[0]], case.ids[tables[1]]], "seats": seats, "min_party": least }]);
    let scenario = json!({
        "version": 1,
        "service": { "opens": "18:00", "last_arrival": LAST_ARRIVAL, "last_seating": case.last_seating, "reset": case.reset },
        "tables": case.rows.iter().map(row).collect::<Vec<_>>(),
        "combinations": case.combination.as_ref().map(combination),
        "parties": [{ "size": "1-10", "stay": planned_stay(0), "stay_per_guest": planned_stay(1) - planned_stay(0) }],
        "preferences": { "section": { "main": 0, "patio": 0 } },
        "walk_ins": { "max_waiting": case.max_waiting },
        "bookings": { "flexibility": case.flexibility, "pacing": case.pacing, "grace": case.grace, "assign": if case.pooled { "pooled" } else { "locked" } },
        "seating": { "choice": if case.best_fit { "best-fit" } else { "lowest-number" }, "queue": case.queue, "blend_after": case.blend_after, "hold_after": case.hold_after },
    });
    Scenario::from_json("case", &scenario.to_string()).unwrap()
}

fn guest_file(case: &Case) -> String {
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

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn the_book_agrees_with_the_naive_book(case in case()) {
        let list: String = case.guests.iter().map(|guest| format!("{} {} {}\n", guest.time, guest.size, guest.section.map_or("-", |section| SECTIONS[section]))).collect();
        let text = replay(&scenario(&case), list).unwrap().text();
        prop_assert_eq!(text.lines().collect::<Vec<_>>(), case.replay());
    }

    #[test]
    fn the_engine_agrees_with_the_naive_engine(case in case()) {
        prop_assert_eq!(fates(&scenario(&case), &guest_file(&case)), case.simulate());
    }

    /// Walk-ins seated first-fit take the engine's shortcut, and the same rule as a policy takes the plain room.
    #[test]
    fn the_shortcut_agrees_with_the_plain_room(mut case in case(), crowd in vec(guest(), 0..80)) {
        case.guests.extend(crowd);
        case.guests.sort_by_key(|guest| guest.time);
        for guest in &mut case.guests {
            guest.booked = false;
        }
        for row in &mut case.rows {
            row.blocked = None;
        }
        let quick = scenario(&Case { queue: "first-fit", hold_after: None, ..case.clone() });
        let plain = quick.with_policy(Rule(first_fit));
        prop_assert_eq!(records(&play(&quick, &guest_file(&case))), records(&play(&plain, &guest_file(&case))));
    }

    #[test]
    fn with_exact_stays_no_punctual_booked_party_waits(mut case in case(), crowd in vec(guest(), 0..80)) {
        case.guests.extend(crowd.into_iter().map(|guest| Guest { booked: false, ..guest }));
        case.guests.iter_mut().for_each(|guest| (guest.stay, guest.late) = (planned_stay(guest.size), guest.late.min(0)));
        for record in records(&play(&scenario(&case), &guest_file(&case))) {
            if record["source"] == "booked" && !record["arrived"].is_empty() {
                prop_assert_eq!((&*record["outcome"], &*record["wait"]), ("seated", "0"));
            }
        }
    }
}
