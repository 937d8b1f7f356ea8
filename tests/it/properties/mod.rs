//! The book and the engine against the naive version, party by party, on random rooms.

mod cases;
mod files;
mod reach;

use cases::{case, guest};
use files::{fates, guest_file, picked_shift, scenario};
use maitre::{Report, RoomView};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::naive::{CAUSES, Case, Guest, SECTIONS, planned_stay};
use crate::policies::{Rule, first_fit, largest_first};
use crate::support::{json, play, records, replay, seeded};

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn the_book_agrees_with_the_naive_book(case in case()) {
        let list: String = case.guests.iter().map(|guest| format!("{} {} {}\n", guest.time, guest.size, guest.section.map_or("-", |section| SECTIONS[section]))).collect();
        let text = replay(&scenario(&case), list).unwrap().text();
        prop_assert_eq!(text.lines().collect::<Vec<_>>(), case.replay());
    }

    #[test]
    fn the_engine_agrees_with_the_naive_engine(case in case(), is_a_shift in prop::bool::weighted(0.2)) {
        let scenario = if is_a_shift { picked_shift(&case) } else { scenario(&case) };
        let simulation = play(&scenario, &guest_file(&case));
        let night = case.simulate();
        prop_assert_eq!(fates(&simulation), night.fates);
        let shares = &json(&simulation)["wait_causes"];
        let all_waits: i64 = night.waited_for.iter().sum();
        for (cause, minutes) in CAUSES.into_iter().zip(night.waited_for) {
            let found = shares[cause]["value"].as_f64().unwrap_or(0.0) * all_waits as f64;
            prop_assert!((found - minutes as f64).abs() < 1e-6, "{cause}: {found} minutes against {minutes}");
        }
    }

    /// Walk-ins take the engine's shortcut, and the same rule as a policy takes the plain room.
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
        let rules = [("first-fit", first_fit as fn(&RoomView<'_>) -> _, case.max_waiting), ("largest-first", largest_first, None)];
        for (queue, rule, max_waiting) in rules {
            let quick = scenario(&Case { queue, max_waiting, hold_after: None, keep: Vec::new(), kitchen: None, servers: None, ..case.clone() });
            let plain = quick.with_policy(Rule(rule));
            prop_assert_eq!(records(&play(&quick, &guest_file(&case))), records(&play(&plain, &guest_file(&case))));
        }
    }

    #[test]
    fn with_exact_stays_no_punctual_booked_party_waits(mut case in case(), crowd in vec(guest(), 0..80)) {
        (case.kitchen, case.servers, case.overbook) = (None, None, 0);
        case.guests.extend(crowd.into_iter().map(|guest| Guest { booked: false, ..guest }));
        case.guests.iter_mut().for_each(|guest| (guest.stay, guest.late) = (planned_stay(guest.size), guest.late.min(0)));
        for record in records(&play(&scenario(&case), &guest_file(&case))) {
            if record["source"] == "booked" && !record["arrived"].is_empty() {
                prop_assert_eq!((&*record["outcome"], &*record["wait"]), ("seated", "0"));
            }
        }
    }
}
