//! Each kind of fault is planted in a sound run, and must be caught.

use super::*;
use crate::engine::{Engine, Log, Outcome, Record};
use crate::floor::{Party, Wish};
use crate::guests::{Conduct, Guest, Source};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

const FLOOR: &str = r#"
version = 1
service = { opens = "18:00", last_arrival = "22:00", last_seating = "23:00" }
parties = [{ size = "1-12", stay = 60 }]
tables = [
  { ids = "1-3", seats = 2, join = { max = 2 } },
  { ids = ["B"], seats = 6, min_party = 5, kind = "booth", section = "patio" },
  { ids = ["X"], seats = 1, blocked = [[100, 200]] },
  { ids = ["W"], seats = 1, walk_ins_only = true },
]
"#;

/// Party 1 takes 1+2, party 2 takes 3, parties 3 and 4 wait until minute 60 and take 1 and 2, party 5 takes the booth,
/// and party 6 takes W.
fn rules_broken(
    settings: &[&str],
    plant: impl FnOnce(&mut Vec<Record>, &mut dyn FnMut(&[u16]) -> crate::floor::Setup),
) -> Vec<&'static str> {
    let mut scenario = Scenario::from_toml("floor", FLOOR)
        .unwrap()
        .with(settings)
        .unwrap();
    let conduct = Conduct {
        stay: Millis::HOUR,
        patience: Millis::NEVER,
        late: Millis::ZERO,
        no_show: false,
    };
    let guests = [(0, 4), (5, 2), (10, 2), (15, 2), (20, 5), (90, 1)].map(|(minute, size)| Guest {
        time: Millis::minutes(minute),
        party: Party {
            size,
            wish: Wish::default(),
        },
        source: Source::WalkIn,
        order: 0,
        conduct,
    });
    let (mut engine, mut log) = (Engine::new(&scenario), Log::default());
    engine.new_guest_list().extend(&guests);
    engine.run(&[], &mut log).unwrap();
    let mut records = log.in_guest_order().records;
    plant(&mut records, &mut |tables| scenario.floor.adopt(tables));
    let problems = [
        audit_records(&scenario, guests.len(), &records, false),
        audit_waiting(&scenario, &records),
    ]
    .concat();
    problems.into_iter().map(|problem| problem.rule).collect()
}

fn seat_at(record: &mut Record, minute: i64) {
    (record.waited.end, record.left) = (Millis::minutes(minute), Millis::minutes(minute + 60));
}

fn lose(record: &mut Record, outcome: Outcome) {
    let now = record.arrived;
    *record = Record {
        outcome,
        waited: Span::new(now, now),
        left: now,
        setup: crate::floor::Setup::NONE,
        ..*record
    };
}

macro_rules! planted {
    ($($name:ident: $settings:expr, |$records:ident, $setup:pat_param| $plant:expr => $rule:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(rules_broken(&$settings, |_, _| {}), [""; 0]);
            let broken = rules_broken(&$settings, |$records, $setup| { $plant; });
            assert!(broken.contains(&$rule), "{broken:?}");
        }
    )*};
}

planted! {
    a_table_used_twice: [], |records, _| seat_at(&mut records[2], 59) => "double-booked";
    a_reset_cut_short: ["service.reset=5"], |records, _| seat_at(&mut records[2], 62) => "double-booked";
    a_join_of_strangers: [], |records, setup| records[0].setup = setup(&[0, 2]) => "not-a-setup";
    too_few_seats: [], |records, _| records[1].party.size = 3 => "not-a-setup";
    below_the_minimum: [], |records, _| records[4].party.size = 4 => "not-a-setup";
    the_wrong_section: [], |records, _| records[4].party.wish.section = Some(0) => "not-a-setup";
    the_wrong_kind: [], |records, _| records[1].party.wish.kind = Some(1) => "not-a-setup";
    a_party_that_vanishes: [], |records, _| records.remove(3) => "one-outcome";
    a_party_with_two_outcomes: [], |records, _| records.push(records[5]) => "one-outcome";
    a_needless_wait: [], |records, _| seat_at(&mut records[4], 21) => "needless-wait";
    giving_up_beside_a_free_table: [], |records, _| lose(&mut records[4], Outcome::GaveUp) => "needless-wait";
    overtaking: [], |records, _| seat_at(&mut records[2], 65) => "needless-wait";
    a_table_that_is_not_the_choice: [], |records, setup| records[5].setup = setup(&[2]) => "wrong-table";
    sitting_into_a_block: [], |records, setup| records[5].setup = setup(&[4]) => "blocked";
    a_booking_on_a_walk_in_table: [], |records, _| records[5].booked_for = Some(records[5].arrived) => "not-a-setup";
    a_booking_off_the_slots: [], |records, _| records[1].booked_for = Some(records[1].arrived) => "wrong-slot";
    a_slot_over_its_pacing: ["bookings.pacing=3"], |records, _| records[0].booked_for = Some(Millis::ZERO) => "over-pacing";
    sitting_before_the_booked_time: [], |records, _| records[0].booked_for = Some(Millis::HOUR) => "wrong-outcome";
    a_wrong_no_table: [], |records, _| lose(&mut records[3], Outcome::NoTable) => "wrong-outcome";
    closing_early: [], |records, _| lose(&mut records[3], Outcome::Closed) => "wrong-outcome";
    a_list_that_was_not_full: ["walk_ins.max_waiting=2"], |records, _| lose(&mut records[3], Outcome::ListFull) => "list-limit";
    jumping_a_first_come_queue: ["seating.queue=first-come"], |records, _| seat_at(&mut records[2], 65) => "out-of-turn";
}
