//! A status means the same in every command.

use maitre::{Input, Reading, Report, Status};

use super::{added_tables, quote, reading, wait_of};
use crate::support::{Texts, assert_says, example, input, json, prose, room};

fn statuses(export: &str) -> maitre::Result<Vec<Status>> {
    let inspection = maitre::inspect([&input(export)], &Reading::default(), None)?;
    Ok(inspection
        .parties()
        .iter()
        .map(|party| party.status)
        .collect())
}

#[test]
fn every_command_takes_the_example_room() {
    let (bistro, plain) = (example("bistro"), Reading::default());
    let file = Input::open("scenarios/room.csv").unwrap();
    assert_eq!(
        maitre::inspect([&file], &plain, None)
            .unwrap()
            .parties()
            .len(),
        18
    );
    assert_eq!(
        json(&maitre::check(&bistro, &file, None, &plain).unwrap())["bookings"],
        18
    );
    assert_eq!(
        maitre::replay(&bistro, &file, &plain, &[])
            .unwrap()
            .assignments()
            .count(),
        18
    );
}

#[test]
fn the_statuses_of_the_arrival_and_the_meal_are_read_too() {
    let export = "BookingReference,VisitDateTime,Covers,Status,ArrivalStatus,MealStatus,Tables
        AB1,2026-03-13T17:45:00,4,Confirmed,FullySeated,Dessert,11
        AB2,2026-03-13T19:15:00,4,Confirmed,Unknown,Mains,12
        AB3,2026-03-13T19:15:00,4,Confirmed,PartiallySeated,Unknown,13
        AB4,2026-03-13T18:30:00,4,Confirmed,FullySeated,Paid,14
        AB5,2026-03-13T19:45:00,6,Confirmed,WaitingInBar,Unknown,20
        AB6,2026-03-13T18:00:00,2,Closed,FullySeated,Coffee,1
        AB7,2026-03-13T19:00:00,2,Confirmed,NoShow,Unknown,2
        AB8,2026-03-13T19:00:00,2,Cancelled,NotArrived,Unknown,3
        AB9,2026-03-13T21:00:00,2,Confirmed,NotArrived,Unknown,4\n";
    let quoted = quote(&example("bistro"), export, "19:50", &[]).unwrap();
    assert!(prose(&quoted).contains("4 parties seated, 1 waiting and 1 booked"));
    assert!(
        quoted.warnings().texts().is_empty(),
        "{:?}",
        quoted.warnings().texts()
    );

    let unknown = export.replace("WaitingInBar", "AtTheFire");
    assert_says(
        statuses(&unknown),
        &["line 6", "--status \"AtTheFire=seated\""],
    );
}

#[test]
fn a_course_is_a_seated_party() {
    let floor = room("{ ids = '1', seats = 4 }", &[]);
    for course in ["Starter", "Main course", "Mains", "Course 2", "Coffee"] {
        let book = format!("time,size,status,tables\n18:00,4,{course},1\n");
        let quoted = quote(&floor, &book, "20:00", &[]).unwrap();
        assert_eq!(wait_of(&quoted, 4), Some(10.0), "{course}");
        assert_eq!(added_tables(&floor, &book, "20:00", "20:05 4"), "");
    }
}

#[test]
fn a_word_can_be_given_any_meaning() {
    let floor = room("{ ids = '1', seats = 4 }", &[]);
    let book = "time,size,status,tables\n19:00,4,Blue,1\n";
    assert_says(
        quote(&floor, book, "19:40", &[]),
        &["--status \"Blue=waiting\""],
    );
    for (meaning, wait) in [
        ("seated", 50.0),
        ("waiting", 90.0),
        ("paid", 10.0),
        ("finished", 0.0),
    ] {
        let given = format!("blue={meaning}");
        let quoted = quote(&floor, book, "19:40", &[&given]).unwrap();
        assert_eq!(wait_of(&quoted, 4), Some(wait), "{meaning}");
        let check = maitre::check(&floor, &input(book), None, &reading(&[&given])).unwrap();
        assert_eq!(json(&check)["bookings"], 1);
    }
}

#[test]
fn the_last_row_of_a_booking_says_how_far_it_has_come() {
    let log = "Booking ID,Date,Time,Guests,Status,Table
        A1,2026-03-13,19:00,4,Seated,1\nA1,2026-03-13,19:00,4,Finished,1\n";
    let quoted = quote(&room("{ ids = '1', seats = 4 }", &[]), log, "19:40", &[]).unwrap();
    assert_eq!(wait_of(&quoted, 4), Some(0.0));
}

#[test]
fn a_locked_order_was_paid_and_a_locked_slot_is_no_booking() {
    let orders = "Order ID,Order Date,Guests,Order State,Order Total
        A1B2C3,13-Mar-2026 07:00 PM,4,locked,120.00\nA1B2C5,13-Mar-2026 07:30 PM,2,open,50.00\n";
    assert_eq!(statuses(orders).unwrap(), [Status::Live; 2]);
    let diary = "VisitDateTime,Covers,Status\n2026-03-13T19:00:00,2,Locked\n";
    assert_eq!(statuses(diary).unwrap(), [Status::Cancelled]);
    let other = "Date,Time,Guests,Status\n2026-03-13,19:00,2,Locked\n";
    assert_says(statuses(other), &["--status \"Locked=live\""]);
}

#[test]
fn a_booking_that_was_transferred_counts_once() {
    let booking = |id: u32, is_out: bool| {
        format!(
            r#"{{"id": {id}, "dateTime": "2026-03-13T19:00", "partySize": 4, "transferredOut": {is_out},
                "isCancelled": false, "partyState": "EXPECTED"}}"#
        )
    };
    let export = format!("[{}, {}]", booking(1001, true), booking(1002, false));
    assert_eq!(statuses(&export).unwrap(), [Status::Live]);
}
