//! A till's night, whose orders are no requests.

use maitre::{Reading, Report, Scenario};

use super::{quote, reseat_at, wait_of};
use crate::reading::reading;
use crate::support::{Texts, added, input, json, replay, room};

#[test]
fn an_order_in_another_room_takes_no_table_of_this_one() {
    let floor = room("{ ids = '1-2', seats = 2 }", &[]);
    let till = "Opened,Paid,Guests,Table\n19:00,20:00,2,B7\n19:05,20:00,2,1\n19:10,20:00,2,2";
    let replayed = json(&replay(&floor, till).unwrap());
    assert_eq!(replayed["assignments"].as_array().unwrap().len(), 2);
    assert_eq!(
        replayed["set_aside"][0]["reason"],
        "sat at a table that is not on this floor"
    );
}

#[test]
fn a_tills_stools_are_the_counter_of_their_section() {
    let tables = "{ ids = '1', seats = 2 }, { ids = ['Counter'], seats = 4, shared = true, section = 'Bar' }";
    let till = "Opened,Paid,Guests,Table,Area\n19:00,20:00,2,B7,Bar\n19:05,20:00,2,1,";
    let replayed = replay(&room(tables, &[]), till).unwrap();
    let first = replayed.assignments().next().unwrap();
    assert!(first.tables.concat().starts_with("Counter"), "{first:?}");
}

#[test]
fn nobody_waits_in_a_tills_night_who_did_not() {
    let floor = room("{ ids = '1', seats = 2 }", &["service.reset=15"]);
    let till = "Opened,Paid,Guests,Table\n18:00,19:00,2,1\n19:05,23:30,2,1\n20:30,21:30,2,1";
    let replayed = json(&replay(&floor, till).unwrap());
    let waits = replayed["assignments"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(waits.map(|party| party["wait"].as_f64())),
        [Some(0.0); 3]
    );
}

#[test]
fn a_tills_night_is_faulted_only_for_orders_that_overlap() {
    let floor = room("{ ids = '1', seats = 2 }", &["service.reset=15"]);
    let till = input(
        "Opened,Paid,Guests,Table\n18:00,19:00,2,1\n19:05,23:30,2,1\n20:30,21:30,2,1\n19:00,19:30,1,B7",
    );
    let check = maitre::check(&floor, &till, None, &Reading::default()).unwrap();
    let found = check
        .problems()
        .iter()
        .map(|fault| (fault.line, fault.rule));
    assert_eq!(Vec::from_iter(found), [(4, "double-booked")]);
}

#[test]
fn a_tills_large_party_also_has_the_neighbours_that_it_needs() {
    let floor = room("{ ids = '1-2', seats = 4, join = { max = 2 } }", &[]);
    let is_table_2_free = |size: u16| {
        let till = format!("Opened,Paid,Guests,Table\n19:00,21:00,{size},1");
        let quoted = wait_of(&quote(&floor, &till, "19:30", &[]).unwrap(), 2) == Some(0.0);
        let replayed = maitre::replay(&floor, &input(till), &Reading::default(), &["19:30 2"]);
        assert_eq!(added(&replayed.unwrap())[0].starts_with("Yes"), quoted);
        quoted
    };
    assert!(is_table_2_free(5) && !is_table_2_free(8));
}

#[test]
fn no_caller_is_offered_a_room_that_a_function_has() {
    let shut = ["sometimes_closed=[{ tables = '11-12', share = 0.3 }]"];
    let floor = room(
        "{ ids = '1', seats = 2 }, { ids = '11-12', seats = 6 }",
        &shut,
    );
    let answer = |size: u16| {
        let till = format!("Opened,Paid,Guests,Table\n19:00,21:00,2,1\n19:00,22:00,{size},11");
        let replayed = maitre::replay(&floor, &input(till), &Reading::default(), &["19:30 6"]);
        added(&replayed.unwrap()).remove(0)
    };
    assert!(answer(4).starts_with("Yes") && answer(18).starts_with("No"));
}

fn with_a_side_room() -> Scenario {
    let shut = ["sometimes_closed=[{ tables = '5-8', share = 0.3 }]"];
    room("{ ids = '1-8', seats = 4, join = { max = 3 } }", &shut)
}

fn tables_in_replay(orders: &str) -> Vec<String> {
    let till = format!("Opened,Paid,Guests,Table\n{orders}");
    let replayed = replay(&with_a_side_room(), &till).unwrap();
    Vec::from_iter(replayed.assignments().map(|row| row.tables.join("+")))
}

#[test]
fn a_large_party_does_not_spread_into_a_shut_room() {
    let tables = tables_in_replay("18:00,20:00,2,2\n18:00,20:00,3,3\n18:10,20:00,7,4");
    assert_eq!(tables, ["2", "3", "4"]);
}

#[test]
fn a_party_that_a_join_would_seat_is_no_function() {
    let tables = tables_in_replay("18:00,19:00,2,1\n18:00,19:00,3,6\n20:30,22:00,9,8");
    assert_eq!(tables, ["1", "6", "6+7+8"]);
}

#[test]
fn a_function_that_was_rung_up_to_be_paid_does_not_keep_its_room_all_night() {
    let till = "Opened,Paid,Guests,Table,Amount\n18:00,18:03,40,8,1600\n18:05,19:00,2,5,80";
    let is_shut = |now| {
        let quoted = quote(&with_a_side_room(), till, now, &[]).unwrap();
        quoted
            .warnings()
            .texts()
            .concat()
            .contains("taken to be shut")
    };
    assert!(is_shut("18:30") && !is_shut("21:30"));
}

#[test]
fn full_width_ids_match_the_floor_and_a_filter() {
    let floor = room("{ ids = ['１', '２'], seats = 2 }", &[]);
    let till = input("Opened,Paid,Guests,Table\n19:00,20:00,2,１\n19:00,20:00,2,２");
    let replayed =
        maitre::replay(&floor, &till, &reading("--where table=２"), &[] as &[&str]).unwrap();
    assert_eq!(
        Vec::from_iter(replayed.assignments().map(|row| row.tables)),
        [["２"]]
    );
}

#[test]
fn a_saved_night_still_has_its_function_s_room_shut() {
    let floor = with_a_side_room();
    let till = "Opened,Paid,Guests,Table\n19:00,21:00,2,2\n19:00,22:00,40,6";
    let save = |book: &str| reseat_at(&floor, book, "19:10", &[]).unwrap().book_csv();
    let saved = save(&save(till));
    let replayed = maitre::replay(&floor, &input(&saved), &Reading::default(), &["19:30 12"]);
    assert!(added(&replayed.unwrap())[0].starts_with("No"), "{saved}");
    assert!(
        !reseat_at(&floor, &saved, "19:20", &["19:30 12"])
            .unwrap()
            .all_fit()
    );
}

#[test]
fn no_caller_is_told_that_a_till_s_party_could_move() {
    let floor = room("{ ids = '1', seats = 2 }, { ids = '2', seats = 4 }", &[]);
    let till = "Opened,Paid,Guests,Table\n19:00,21:00,2,2";
    let saved = reseat_at(&floor, till, "19:10", &[]).unwrap().book_csv();
    for night in [till, &saved, "time,size,tables,source\n19:00,2,2,walk-in"] {
        let replayed = maitre::replay(&floor, &input(night), &Reading::default(), &["19:30 4"]);
        let answer = added(&replayed.unwrap()).remove(0);
        assert!(
            answer.starts_with("No") && !answer.contains("Re-seat"),
            "{answer}"
        );
    }
}
