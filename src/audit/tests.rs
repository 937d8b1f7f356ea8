//! Each kind of fault is planted in a sound run, and must be caught.

use super::*;
use crate::engine::{Engine, Event, EventKind, Log, Record};
use crate::floor::{Party, Setup, Shut};
use crate::guests::{Conduct, Guest, Source};
use crate::scenario::{Scenario, Service};
use crate::stand::Outcome;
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

fn walk_in(minute: i64, size: u16) -> Guest {
    let conduct = Conduct {
        stay: Millis::HOUR,
        patience: Millis::NEVER,
        late: Millis::ZERO,
        no_show: false,
    };
    Guest {
        time: Millis::minutes(minute),
        party: Party::of(size),
        source: Source::WalkIn,
        order: 0,
        conduct,
    }
}

fn request(minute: i64, size: u16) -> Guest {
    Guest {
        source: Source::Request,
        ..walk_in(minute, size)
    }
}

fn floor(settings: &[&str]) -> Service {
    Scenario::from_toml("floor", FLOOR)
        .unwrap()
        .with(settings)
        .unwrap()
        .first_service()
        .clone()
}

fn play(service: &Service, guests: &[Guest]) -> Log {
    let mut engine = Engine::new(service);
    let mut log = Log::with_events();
    engine.new_guest_list().extend(guests);
    engine.run(&[], &mut log).unwrap();
    log.in_guest_order()
}

fn audit(service: &Service, guests: &[Guest], log: &Log) -> Vec<&'static str> {
    let mut problems = audit_records(service, guests.len(), &log.records, false);
    problems.extend(audit_waiting(
        service,
        guests,
        &log.records,
        log.events.as_ref().unwrap(),
    ));
    problems.into_iter().map(|problem| problem.rule).collect()
}

/// Party 1 takes 1+2, party 2 takes 3, parties 3 and 4 wait until minute 60 and take 1 and 2, party 5 takes the booth,
/// and party 6 takes W. The events are made to agree with the planted records, as a faulty host's would.
fn rules_broken(
    settings: &[&str],
    plant: impl FnOnce(&mut Vec<Record>, &mut dyn FnMut(&[u16]) -> Setup),
) -> Vec<&'static str> {
    let mut service = floor(settings);
    let guests = [(0, 4), (5, 2), (10, 2), (15, 2), (20, 5), (90, 1)]
        .map(|(minute, size)| walk_in(minute, size));
    let mut log = play(&service, &guests);
    plant(&mut log.records, &mut |tables| service.floor.adopt(tables));
    let mut events = Vec::new();
    for record in &log.records {
        for step in stream::steps(&service, &guests[record.guest as usize], record) {
            events.push(Event {
                at: step.at,
                guest: record.guest,
                kind: step.kind,
                setup: step.setup,
            });
        }
    }
    events.sort_by_key(|event| {
        (
            event.at,
            matches!(event.kind, EventKind::Seated | EventKind::WentAway(_)),
        )
    });
    log.events = Some(events);
    audit(&service, &guests, &log)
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
        setup: Setup::NONE,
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

/// What the auditor says, under the `rules`, of a host that keeps `other_rules`. A host that keeps the rules passes.
fn judged(guests: &[Guest], rules: &[&str], other_rules: &[&str]) -> Vec<&'static str> {
    let service = floor(rules);
    assert_eq!(audit(&service, guests, &play(&service, guests)), [""; 0]);
    audit(&service, guests, &play(&floor(other_rules), guests))
}

/// Each rule of the scenario is broken by a host that keeps other rules.
macro_rules! misruled {
    ($($name:ident: $guests:expr, $rules:expr, $other_rules:expr => $rule:literal;)*) => {$(
        #[test]
        fn $name() {
            let other_rules = [&$rules[..], &$other_rules[..]].concat();
            let broken = judged(&$guests, &$rules, &other_rules);
            assert!(broken.contains(&$rule), "{broken:?}");
        }
    )*};
}

/// Ten minutes for a pair's order.
const KITCHEN: &str = "kitchen={ covers_per_hour = 12 }";
const PACED_KITCHEN: &str = "kitchen={ covers_per_hour = 12, max_delay = 4 }";
const SERVERS: &str = "servers={ count = 2, parties_each = 2 }";
const ONE_SERVER: &str = "servers={ count = 1, parties_each = 1 }";

fn three_pairs() -> [Guest; 3] {
    [walk_in(0, 2), walk_in(1, 2), walk_in(2, 2)]
}

misruled! {
    a_kitchen_that_is_too_quick: three_pairs(), [KITCHEN], ["kitchen.covers_per_hour=13"] => "wrong-delay";
    a_walk_in_seated_past_max_delay: three_pairs(), [PACED_KITCHEN], ["kitchen.max_delay=4.01"] => "kitchen-behind";
    a_wait_after_the_kitchen_has_caught_up: three_pairs(), [PACED_KITCHEN], ["kitchen.max_delay=3.99"] => "needless-wait";
    a_server_with_too_many_parties: three_pairs(), [ONE_SERVER], ["servers.parties_each=2"] => "server-full";
    a_gap_cut_short: three_pairs(), [SERVERS, "servers.gap=5"], ["servers.gap=4.99"] => "server-gap";
    a_wait_after_the_gap: three_pairs(), [SERVERS, "servers.gap=5"], ["servers.gap=5.01"] => "needless-wait";
    a_server_who_has_gone_off_duty: three_pairs(), [SERVERS, "servers.count={ 0 = 2, 1 = 1 }"], ["servers.count=2"] => "server-off-duty";
    a_wait_after_a_server_comes_on_duty: three_pairs(), [ONE_SERVER, "servers.count={ 0 = 1, 9 = 2 }"], ["servers.count={ 0 = 1, 10 = 2 }"] => "needless-wait";
    a_server_who_is_not_the_least_busy: three_pairs(), [SERVERS], ["servers.count=1"] => "wrong-server";
    a_wait_after_the_last_server_has_gone: three_pairs(), [ONE_SERVER, "servers.count={ 0 = 1, 30 = 0 }"], ["servers.count={ 0 = 1, 31 = 0 }"] => "wrong-outcome";
}

planted! {
    orders_taken_out_of_turn: [KITCHEN], |records, _| records[1].kitchen_delay = Millis::ZERO => "wrong-delay";
    a_delay_left_out_of_the_stay: [KITCHEN], |records, _| seat_at(&mut records[1], 5) => "wrong-conduct";
    a_party_without_a_server: [SERVERS], |records, _| records[0].server = None => "no-server";
    the_higher_of_two_equal_servers: [SERVERS], |records, _| records[0].server = Some(1) => "wrong-server";
    a_server_in_a_room_with_none: [], |records, _| records[0].server = Some(0) => "server-off-duty";
    a_server_for_a_party_that_went: [SERVERS], |records, _| lose(&mut records[4], Outcome::GaveUp) => "wrong-outcome";
    a_server_kept_until_the_reset_is_over: [ONE_SERVER, "service.reset=5"], |records, _| seat_at(&mut records[1], 65) => "needless-wait";
}

#[test]
fn a_booked_party_may_not_be_kept_waiting_for_the_kitchen() {
    let guests = [walk_in(10, 4), request(15, 2)];
    let broken = judged(&guests, &[PACED_KITCHEN], &[PACED_KITCHEN, ONE_SERVER]);
    assert!(broken.contains(&"needless-wait"), "{broken:?}");
}

const COUNTER: &str = r#"tables=[{ ids = ["Bar"], seats = 7, shared = true }]"#;
const ONE_TABLE: &str = "tables=[{ ids = [1], seats = 2 }]";
const TWO_SECTIONS: &str =
    r#"tables=[{ ids = [1], seats = 2 }, { ids = [2], seats = 2, section = "patio" }]"#;

/// When the last comes, the seats 1-3 and 6-7 are free.
fn at_the_counter() -> [Guest; 3] {
    [walk_in(0, 3), walk_in(30, 2), walk_in(70, 1)]
}

fn rival_requests() -> [Guest; 3] {
    [request(60, 2), request(60, 2), request(60, 2)]
}

misruled! {
    a_party_over_max_party: [walk_in(0, 2)], ["tables.0.max_party=1"], ["tables.0.max_party=2"] => "not-a-setup";
    a_join_over_max_party: [walk_in(0, 4)], ["tables.0.max_party=3"], ["tables.0.max_party=4"] => "not-a-setup";
    a_closed_table_in_use: three_pairs(), ["closed=['1']"], ["closed=['2']"] => "not-a-setup";
    a_join_across_a_closed_table: [walk_in(0, 4)], ["closed=['2']"], ["closed=['3']"] => "not-a-setup";
    a_closed_section_in_use: [walk_in(0, 5)], ["closed=['patio']"], ["closed=['3']"] => "not-a-setup";
    a_booking_on_the_last_tables_of_a_row: rival_requests(), ["tables.0.walk_ins_only=2"], ["tables.0.walk_ins_only=1"] => "not-a-setup";
    a_section_filled_out_of_turn: [walk_in(0, 2)], [TWO_SECTIONS, "seating.fill=['patio']"], ["seating.fill=['main']"] => "wrong-table";
    a_section_booked_out_of_turn: [request(0, 2)], [TWO_SECTIONS, "seating.fill=['patio']"], ["seating.fill=['main']"] => "wrong-booking";
    a_booking_at_no_sitting: [request(60, 2)], ["bookings.times=[0, 100]"], ["bookings.times=[60]"] => "wrong-slot";
    a_sitting_that_is_not_the_nearest: [request(60, 2)], ["bookings.times=[0, 100]"], ["bookings.times=[0]"] => "wrong-booking";
    a_second_sitting_without_flexibility: rival_requests(), [ONE_TABLE, "bookings.times=[0, 100]"], ["bookings.flexibility=60"] => "wrong-booking";
    a_sitting_over_its_pacing: rival_requests(), ["bookings.times=[100]", "bookings.pacing=4"], ["bookings.pacing=6"] => "over-pacing";
    too_many_overbooked_covers: rival_requests(), [ONE_TABLE, "bookings.overbook=3"], ["bookings.overbook=4"] => "wrong-booking";
    a_request_declined_within_overbook: rival_requests(), [ONE_TABLE, "bookings.overbook=4"], ["bookings.overbook=3"] => "wrong-booking";
}

/// What the auditor says if the last party at the counter is put on these seats, counted from 0.
fn reseated(size: u16, seats: &[u16]) -> Vec<&'static str> {
    let mut service = floor(&[COUNTER]);
    let mut guests = at_the_counter();
    guests[2].party.size = size;
    let mut log = play(&service, &guests);
    let setup = service.floor.adopt(seats);
    log.records[2].setup = setup;
    for event in log.events.iter_mut().flatten() {
        if event.guest == 2 && !event.setup.is_none() {
            event.setup = setup;
        }
    }
    audit(&service, &guests, &log)
}

#[test]
fn a_party_at_a_counter_takes_the_low_end_of_the_shortest_stretch() {
    assert_eq!(reseated(1, &[5]), [""; 0]);
    assert_eq!(reseated(1, &[0]), ["wrong-table"]);
    assert_eq!(reseated(1, &[6]), ["wrong-table"]);
}

#[test]
fn a_hold_at_a_counter_takes_the_shortest_stretch_of_equals() {
    // The first pair is due to leave first, so its seats are held first, and part the rest into four and two.
    let mut service = floor(&[
        COUNTER,
        "tables.0.seats=8",
        "seating.hold_after=0",
        "parties=[{ size = 2, stay = 60 }, { size = 4, stay = 61 }]",
    ]);
    let guests =
        [(0, 4), (0, 2), (1, 2), (5, 2), (6, 2)].map(|(minute, size)| walk_in(minute, size));
    let mut log = play(&service, &guests);
    assert_eq!(audit(&service, &guests, &log), [""; 0]);
    let mut events = log.events.iter_mut().flatten();
    let hold = events
        .find(|event| event.guest == 4 && event.kind == EventKind::HoldBegan)
        .unwrap();
    assert_eq!(service.floor.label(hold.setup), "Bar:7-8");
    hold.setup = service.floor.adopt(&[0, 1]);
    assert!(audit(&service, &guests, &log).contains(&"wrong-hold"));
}

#[test]
fn a_party_at_a_counter_needs_a_seat_each_side_by_side() {
    assert_eq!(reseated(2, &[5, 6]), [""; 0]);
    for seats in [&[0, 2][..], &[5], &[0, 1, 2]] {
        assert!(reseated(2, seats).contains(&"not-a-setup"), "{seats:?}");
    }
    assert!(reseated(2, &[4, 5]).contains(&"double-booked"));
}

/// The book gives the pair table 1 from 18:30. The walk-in will sit only there, having asked for the window.
const WINDOW: [&str; 1] =
    [r#"tables=[{ ids = [1], seats = 2, section = "window" }, { ids = [2], seats = 2 }]"#];

fn around_a_booking() -> [Guest; 2] {
    let mut at_the_window = walk_in(0, 2);
    at_the_window.party.wish.section = floor(&WINDOW).floor.sections.find("window");
    [request(30, 2), at_the_window]
}

/// The party of 4 needs tables 1+2, which come free at 19:00 and 19:20, and a pair comes between.
fn behind_pairs() -> [Guest; 5] {
    [
        walk_in(0, 2),
        walk_in(20, 2),
        walk_in(30, 2),
        walk_in(35, 4),
        walk_in(62, 2),
    ]
}

#[test]
fn a_booking_that_could_move_excuses_no_wait() {
    let broken = judged(
        &around_a_booking(),
        &WINDOW,
        &[WINDOW[0], "bookings.assign=locked"],
    );
    assert!(broken.contains(&"needless-wait"), "{broken:?}");
}

#[test]
fn a_locked_booking_may_not_be_moved() {
    let broken = judged(
        &around_a_booking(),
        &[WINDOW[0], "bookings.assign=locked"],
        &WINDOW,
    );
    assert!(broken.contains(&"out-of-turn"), "{broken:?}");
}

#[test]
fn a_booking_must_be_moved_out_of_the_way() {
    let service = floor(&WINDOW);
    let guests = around_a_booking();
    let mut log = play(&service, &guests);
    log.events
        .as_mut()
        .unwrap()
        .retain(|event| event.kind != EventKind::BookingMoved);
    assert!(audit(&service, &guests, &log).contains(&"wrong-move"));
}

#[test]
fn a_no_show_keeps_its_tables_only_for_its_grace() {
    let mut guests = around_a_booking();
    guests[0].conduct.no_show = true;
    let locked = [WINDOW[0], "bookings.assign=locked"];
    let broken = judged(
        &guests,
        &locked,
        &[locked[0], locked[1], "bookings.grace=20"],
    );
    assert!(broken.contains(&"wrong-event"), "{broken:?}");
}

#[test]
fn a_hold_must_begin_when_it_is_due() {
    let broken = judged(
        &behind_pairs(),
        &["seating.hold_after=10"],
        &["seating.hold_after=11"],
    );
    assert!(broken.contains(&"missed-hold"), "{broken:?}");
}

#[test]
fn a_hold_may_not_begin_early() {
    let broken = judged(
        &behind_pairs(),
        &["seating.hold_after=10"],
        &["seating.hold_after=9"],
    );
    assert!(broken.contains(&"wrong-hold"), "{broken:?}");
}

#[test]
fn a_hold_excuses_no_wait_for_other_tables() {
    let mut guests = behind_pairs().to_vec();
    guests.push(walk_in(50, 5));
    let holding = ["seating.hold_after=10"];
    let broken = judged(
        &guests,
        &holding,
        &[holding[0], "tables.1.blocked=[[40, 55]]"],
    );
    assert!(broken.contains(&"needless-wait"), "{broken:?}");
}

#[test]
fn a_table_must_be_given_as_soon_as_its_block_ends() {
    let broken = judged(
        &[walk_in(0, 6)],
        &["tables.0.join.max=1", "tables.1.blocked=[[0, 10]]"],
        &["tables.0.join.max=1", "tables.1.blocked=[[0, 11]]"],
    );
    assert_eq!(broken, ["needless-wait"]);
}

#[test]
fn records_must_agree_with_the_events_and_the_guests() {
    let service = floor(&[]);
    let guests = behind_pairs();
    let mut log = play(&service, &guests);
    log.records[4].left = log.records[4].left - Millis::TICK;
    assert_eq!(
        audit(&service, &guests, &log),
        ["wrong-conduct", "wrong-event"]
    );
}

#[test]
fn a_request_must_get_the_nearest_slot_that_has_room() {
    let guests = [request(60, 6), request(60, 5)];
    let flexible = ["tables.0.join.max=1", "bookings.flexibility=60"];
    let broken = judged(&guests, &flexible, &flexible[..1]);
    assert_eq!(broken, ["wrong-booking"]);
}

#[test]
fn a_run_is_held_to_just_the_groups_that_were_shut() {
    let service =
        floor(&["sometimes_closed=[{tables='1', share=0.5}, {tables='patio', share=0.5}]"]);
    let guests = [walk_in(0, 2), walk_in(0, 5)];
    let patterns = [
        Shut::NONE,
        Shut::NONE.with(0),
        Shut::NONE.with(1),
        Shut::NONE.with(0).with(1),
    ];
    for played in patterns {
        let log = play(service.with_shut(played), &guests);
        for drawn in patterns {
            let broken = audit(&night_to_audit(&service, drawn), &guests, &log);
            assert_eq!(
                broken.is_empty(),
                played == drawn,
                "{played:?}, {drawn:?}: {broken:?}"
            );
        }
    }
}

#[test]
fn at_closing_a_party_that_goes_opens_no_table_to_those_behind() {
    let service = floor(&["seating.queue=first-come"]);
    let guests = [
        walk_in(270, 2),
        walk_in(271, 2),
        walk_in(272, 4),
        walk_in(273, 2),
    ];
    let log = play(&service, &guests);
    assert_eq!(log.records[3].outcome, Outcome::Closed);
    assert_eq!(audit(&service, &guests, &log), [""; 0]);
}
