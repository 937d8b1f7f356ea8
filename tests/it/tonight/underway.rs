//! Which tables are in use once a service has begun.

use maitre::{Report, Scenario};

use super::{added_tables, quote, reseat_at, wait_of};
use crate::support::{Texts, assert_says, example, json, prose, room};

fn late() -> Scenario {
    let text = "version = 1
        tables = [{ ids = '1-2', seats = 2, join = { max = 2 } }, { ids = ['Bar'], seats = 4, shared = true, max_party = 3 }]
        parties = [{ size = '1-4', share = 1, stay = 60 }]
        service = { opens = '20:00', last_arrival = '02:00', reset = 5 }";
    Scenario::from_toml("late", text).unwrap()
}

#[test]
fn a_party_that_has_not_sat_needs_its_tables_from_now() {
    let book = "time,size,tables,status\n23:00,4,,waiting\n";
    let answer = reseat_at(&late(), book, "00:10", &["00:15 4"]).unwrap();
    let parties: Vec<_> = answer.assignments().collect();
    assert_eq!(parties[0].tables, ["1", "2"]);
    assert_eq!((parties[0].time, parties[0].start), (180.0, Some(250.0)));
    assert!(parties[1].tables.is_empty());
    assert_eq!(answer.offers()[0].clock, "01:15");
    assert!(answer.book_csv().contains("23:00,4,1+2,walk-in,2,waiting"));
}

#[test]
fn a_walk_in_who_waits_takes_no_table_from_a_booking() {
    let book = "time,size,tables,status\n21:00,4,,waiting\n21:30,2,1,booked\n";
    let floor = room("{ ids = '1', seats = 4 }", &[]);
    let answer = reseat_at(&floor, book, "21:10", &[]).unwrap();
    let seated = answer.assignments().map(|party| party.tables.len());
    assert_eq!(Vec::from_iter(seated), [0, 1]);
}

#[test]
fn a_table_that_was_just_left_is_ready_after_its_reset() {
    let book = "time,size,tables,status,left\n23:20,4,1+2,finished,00:14\n";
    assert_eq!(added_tables(&late(), book, "00:15", "00:18 4"), "");
    assert_eq!(added_tables(&late(), book, "00:15", "00:19 4"), "1+2");
    let answer = reseat_at(&late(), book, "00:15", &["00:15 4"]).unwrap();
    assert!(prose(&answer).contains("1+2 will be ready at 00:19"));
    let quoted = quote(&late(), book, "00:15", &[]).unwrap();
    assert_eq!(wait_of(&quoted, 4), Some(4.0));
}

#[test]
fn a_party_that_has_paid_still_sits_and_leaves_soon() {
    let floor = room("{ ids = '11', seats = 4 }", &["service.reset=5"]);
    for paid in ["Paid", "Settled", "Bezahlt"] {
        let book = format!("Date,Time,Size,Status,Table\n2026-03-13,19:00,4,{paid},11\n");
        assert_eq!(added_tables(&floor, &book, "20:15", "20:29 4"), "");
        assert_eq!(added_tables(&floor, &book, "20:15", "20:30 4"), "11");
        let quoted = quote(&floor, &book, "20:15", &[]).unwrap();
        assert_eq!(wait_of(&quoted, 4), Some(15.0));
        // So soon it has paid in advance.
        let quoted = quote(&floor, &book, "19:05", &[]).unwrap();
        assert_eq!(wait_of(&quoted, 4), Some(90.0));
    }
}

#[test]
fn a_table_stays_taken_by_a_party_that_the_book_would_not_have_put_there() {
    let bistro = example("bistro").with_closed(["1-6", "11-14"]).unwrap();
    for since in ["17:20", "18:50"] {
        let book = format!("time,size,status,tables\n{since},6,seated,20\n");
        assert_eq!(added_tables(&bistro, &book, "19:05", "19:15 6"), "");
    }
}

#[test]
fn a_booking_that_nobody_marked_keeps_its_table() {
    let floor = room("{ ids = '1', seats = 4 }", &[]);
    let book = "time,size,status,tables\n19:00,4,confirmed,1\n";
    let quoted = quote(&floor, book, "19:40", &[]).unwrap();
    assert_eq!(wait_of(&quoted, 4), Some(50.0));
    assert_eq!(added_tables(&floor, book, "19:40", "20:29 4"), "");
    assert_eq!(added_tables(&floor, book, "19:40", "20:30 4"), "1");
}

#[test]
fn a_quote_does_not_guess_that_a_listed_party_has_left() {
    let floor = room("{ ids = '1', seats = 4 }", &[]);
    let listed = "time,size,tables\n18:00,4,1\n";
    assert_says(
        quote(&floor, listed, "19:40", &[]),
        &["line 2", "seated or finished", "--column status="],
    );
    assert!(
        quote(&floor, listed, "19:00", &[])
            .unwrap()
            .warnings()
            .texts()
            .is_empty()
    );
    assert_eq!(added_tables(&floor, listed, "19:40", "19:45 4"), "1");
}

#[test]
fn parties_at_a_shared_table_have_only_their_own_seats() {
    let bar = late().with_closed(["1-2"]).unwrap();
    let book = "time,size,status,tables\n21:00,2,seated,Bar\n";
    let answer = reseat_at(&bar, book, "21:10", &["21:15 2"]).unwrap();
    assert!(answer.all_fit() && answer.moves().is_empty() && answer.warnings().texts().is_empty());
    assert_eq!(added_tables(&bar, book, "21:10", "21:15 3"), "");
}

#[test]
fn a_party_that_the_door_has_not_seated_yet_is_still_waiting() {
    let log = "Arrived,Seated,Guests,Table\n17:30,,2,\n19:00,19:05,4,11\n19:30,,4,";
    let quoted = json(&quote(&example("bistro"), log, "19:40", &[]).unwrap());
    let waiting = quoted["waiting"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(waiting.iter().map(|party| &party["line"])),
        [4]
    );
}

#[test]
fn a_table_with_any_live_order_is_not_given_away() {
    let floor = room("{ ids = '3', seats = 4 }", &[]);
    for orders in [
        "1,18:00,4,3,20,18:50\n2,18:00,4,3,50,",
        "1,18:00,4,3,20,18:50\n1,18:00,4,3,50,",
        "1,19:10,4,3,20,19:11",
        "1,19:00,0,3,100,",
    ] {
        let till = format!("Order Id,Opened,Guests,Table,Amount,Paid\n{orders}");
        assert_eq!(
            added_tables(&floor, &till, "19:15", "19:15 4"),
            "",
            "{orders}"
        );
        let wait = wait_of(&quote(&floor, &till, "19:15", &[]).unwrap(), 4);
        assert!(wait > Some(0.0), "{orders}");
    }
    let with_a_last_round =
        "Order Id,Opened,Guests,Table,Paid\n1,18:00,4,3,19:00\n2,18:50,4,3,18:51";
    assert_eq!(
        added_tables(&floor, with_a_last_round, "19:15", "19:15 4"),
        "3"
    );
}

#[test]
fn of_two_parties_that_are_due_at_one_table_the_later_gets_another() {
    let book = "Time,Guests,Table,Status\n19:45,2,11,Arrived\n20:00,4,11,Confirmed";
    let answer = reseat_at(&example("bistro"), book, "20:00", &[]).unwrap();
    let tables = Vec::from_iter(answer.assignments().map(|party| party.tables.concat()));
    assert!(
        tables[0] == "11" && !["", "11"].contains(&&*tables[1]),
        "{tables:?}"
    );
}
