//! The book and the engine against the naive version, party by party, on random rooms.

mod cases;
mod files;
mod reach;

use cases::{case, guest};
use files::{fates, guest_file, picked_shift, scenario};
use maitre::{Report, RoomView};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::naive::{CAUSES, Case, Guest, SECTIONS, planned_stay};
use crate::policies::{Rule, first_fit, largest_first};
use crate::support::{json, play, records, replay, seeded};

/// A room, more guests for it, and whether it is picked out of a week.
type Draw = (Case, Vec<Guest>, bool);

fn holds(property: fn(Draw), cases: u32) {
    let draws = (case(), vec(guest(), 0..80), prop::bool::weighted(0.2));
    let outcome = TestRunner::new(seeded(cases)).run(&draws, |draw| {
        property(draw);
        Ok(())
    });
    outcome.unwrap();
}

/// Each property is tried in a few rooms by a plain run, and in thousands by a slow one.
macro_rules! in_few_rooms_and_in_many {
    ($($property:ident),+) => {$(
        mod $property {
            #[test]
            fn in_few_rooms() {
                super::holds(super::$property, 150);
            }

            #[test]
            #[ignore = "slow"]
            fn in_many_rooms() {
                super::holds(super::$property, 2500);
            }
        }
    )+};
}

in_few_rooms_and_in_many!(
    the_book_agrees_with_the_naive_book,
    the_engine_agrees_with_the_naive_engine,
    the_shortcut_agrees_with_the_plain_room,
    with_exact_stays_no_punctual_booked_party_waits
);

fn the_book_agrees_with_the_naive_book((case, ..): Draw) {
    let mut list = String::new();
    for guest in &case.guests {
        let section = guest.section.map_or("-", |section| SECTIONS[section]);
        list += &format!("{} {} {section}\n", guest.time, guest.size);
    }
    let text = replay(&scenario(&case), list).unwrap().text();
    assert_eq!(text.lines().collect::<Vec<_>>(), case.replay());
}

fn the_engine_agrees_with_the_naive_engine((case, _, is_a_shift): Draw) {
    let scenario = if is_a_shift {
        picked_shift(&case)
    } else {
        scenario(&case)
    };
    let simulation = play(&scenario, &guest_file(&case));
    let night = case.simulate();
    assert_eq!(fates(&simulation), night.fates);
    let shares = &json(&simulation)["wait_causes"];
    let all_waits: i64 = night.waited_for.iter().sum();
    for (cause, minutes) in CAUSES.into_iter().zip(night.waited_for) {
        let found = shares[cause]["value"].as_f64().unwrap_or(0.0) * all_waits as f64;
        assert!(
            (found - minutes as f64).abs() < 1e-6,
            "{cause}: {found} minutes against {minutes}"
        );
    }
}

/// Walk-ins take the engine's shortcut, and the same rule as a policy takes the plain room.
fn the_shortcut_agrees_with_the_plain_room((mut case, crowd, _): Draw) {
    case.guests.extend(crowd);
    case.guests.sort_by_key(|guest| guest.time);
    for guest in &mut case.guests {
        guest.booked = false;
    }
    for row in &mut case.rows {
        row.blocked = None;
    }
    let rules = [
        (
            "first-fit",
            first_fit as fn(&RoomView<'_>) -> _,
            case.max_waiting,
        ),
        ("largest-first", largest_first, None),
    ];
    for (queue, rule, max_waiting) in rules {
        let quick = scenario(&Case {
            queue,
            max_waiting,
            hold_after: None,
            keep: Vec::new(),
            kitchen: None,
            servers: None,
            ..case.clone()
        });
        let plain = quick.with_policy(Rule(rule));
        assert_eq!(
            records(&play(&quick, &guest_file(&case))),
            records(&play(&plain, &guest_file(&case)))
        );
    }
}

fn with_exact_stays_no_punctual_booked_party_waits((mut case, crowd, _): Draw) {
    (case.kitchen, case.servers, case.overbook) = (None, None, 0);
    case.guests.extend(crowd.into_iter().map(|guest| Guest {
        booked: false,
        ..guest
    }));
    for guest in &mut case.guests {
        (guest.stay, guest.late) = (planned_stay(guest.size), guest.late.min(0));
    }
    for record in records(&play(&scenario(&case), &guest_file(&case))) {
        if record["source"] == "booked" && !record["arrived"].is_empty() {
            assert_eq!((&*record["outcome"], &*record["wait"]), ("seated", "0"));
        }
    }
}
