//! Where a guess could change who counts or when, the reader is right or it asks. All files are invented.

use maitre::{Input, Reading, Report};
use serde_json::json;

use crate::reading::{assert_reads, files, inspect, workbook};
use crate::support::{Texts, assert_says, json, room};

#[test]
fn a_time_with_no_am_or_pm_needs_hours_that_decide() {
    let book = ["Date,Time,Guests\n2026-03-13,7:30,2"];
    assert_says(inspect(&book, ""), &["07:30 or 19:30", "--scenario"]);
    let within = |opens: &str| {
        let hours = [
            &format!("service.opens={opens}"),
            "service.last_arrival=22:00",
        ];
        let floor = room("{ ids = '1', seats = 2 }", &hours);
        maitre::inspect(&files(&book), &Reading::default(), Some(&floor))
    };
    assert_eq!(
        json(&within("17:00").unwrap())["parties"][0]["time"],
        "19:30"
    );
    assert_says(within("07:00"), &["no am or pm"]);
    let lunch = ["Date,Time,Guests\n2026-03-13,10:30,2\n2026-03-13,12:15,2"];
    assert_reads(
        &lunch,
        "",
        json!([{ "time": "10:30" }, { "time": "12:15" }]),
    );
}

#[test]
fn a_like_party_in_two_files_is_asked_about() {
    let on = |table: &str, area: &str| {
        format!("Date,Time,Guests,Table,Area\n2026-03-13,19:00,2,{table},{area}")
    };
    let books = [on("", "Main"), on("4", "Main")];
    assert_says(inspect(&books, ""), &["file1 line 2", "--column id="]);
    assert_reads(&books, "--column id=", json!([{}, {}]));
    assert_reads(&[on("1", "Main"), on("1", "Patio")], "", json!([{}, {}]));
}

#[test]
fn a_large_order_counts_if_its_bill_bears_it_out() {
    let mut till = String::from("Opened,Paid,Guests,Table,Amount\n");
    for table in 1..=6 {
        till += &format!("2026-03-13 18:00,2026-03-13 19:00,2,{table},60\n");
    }
    let parties = |last: &str| {
        let inspection = inspect(&[format!("{till}2026-03-13 22:00,2026-03-13 {last}")], "");
        inspection.unwrap().parties().len()
    };
    assert_eq!(parties("22:03,35,7,2100"), 7);
    assert_eq!(parties("22:03,35,7,12"), 6);
    assert_eq!(parties("22:03,35,7,0"), 6);
    assert_eq!(parties("23:45,35,7,0"), 6);
}

#[test]
fn a_book_and_a_till_of_one_day_are_not_added_up() {
    let book = "Booking ID,Date,Time,Guests\nB1,2026-03-13,19:00,2";
    let till = "Order ID,Opened,Guests\n7,2026-03-13 19:06,2";
    assert_says(inspect(&[book, till], ""), &["count twice"]);
    assert_reads(&[book, &till.replace("-13", "-14")], "", json!([{}, {}]));
}

#[test]
fn the_order_of_the_files_decides_nothing() {
    let export = |rest: &str| format!("Booking ID,Date,Time,Guests,Status\nB1,2026-03-13,{rest}");
    let [booked, cancelled, grown] = [
        "19:00,2,Confirmed",
        "19:00,2,Cancelled",
        "19:00,6,Confirmed",
    ]
    .map(export);
    for books in [[&booked, &cancelled], [&cancelled, &booked]] {
        assert_reads(&books, "", json!([{ "status": "cancelled" }]));
    }
    assert_says(
        inspect(&[&booked, &grown], ""),
        &["which file is the newer"],
    );
}

#[test]
fn a_booking_with_rows_that_disagree_is_asked_about() {
    let book = |rows: [&str; 2]| {
        [format!(
            "Booking ID,Date,Time,Guests,Status\nB1,2026-03-13,{}\nB1,2026-03-13,{}",
            rows[0], rows[1]
        )]
    };
    let newest_first = book(["19:00,2,Cancelled", "19:00,2,Confirmed"]);
    assert_says(inspect(&newest_first, ""), &["calls this booking off"]);
    let flag = "--column 'id=Booking ID'";
    assert_reads(&newest_first, flag, json!([{ "status": "live" }]));
    let two_times = book(["19:00,2,Confirmed", "21:00,2,Confirmed"]);
    assert_says(inspect(&two_times, ""), &["different parties"]);
}

#[test]
fn equal_payments_are_a_total_or_a_split_as_the_file_or_the_user_says() {
    let paid = |order: u32, amounts: [u32; 2]| {
        let opened = format!("{order},2026-03-{order:02} 19:00,4");
        format!(
            "\n{opened},Visa,{}\n{opened},Amex,{}",
            amounts[0], amounts[1]
        )
    };
    let till = |rows: String| [format!("Order ID,Opened,Guests,Card,Amount{rows}")];
    let one = till(paid(1, [50, 50]));
    assert_says(inspect(&one, ""), &["line 3", "--column check="]);
    assert_reads(&one, "--column check=Card", json!([{ "spend": 100 }]));
    assert_reads(&one, "--column check=", json!([{ "spend": 50 }]));
    let some_uneven = till(paid(1, [50, 50]) + &paid(2, [50, 50]) + &paid(3, [60, 40]));
    assert_reads(&some_uneven, "", json!(vec![json!({ "spend": 100 }); 3]));
    let all_equal = till((1..=12).map(|order| paid(order, [50, 50])).collect());
    assert_reads(&all_equal, "", json!(vec![json!({ "spend": 50 }); 12]));
}

#[test]
fn a_party_that_was_never_seated_is_asked_about_unless_it_is_still_to_come() {
    let log = ["Date,Time,Guests,Seated\n2026-03-13,18:00,2,18:05\n2026-03-13,18:10,4,"];
    assert_says(inspect(&log, ""), &["line 3", "--status \"unseated=live\""]);
    let told = "--status unseated=gave-up";
    assert_reads(
        &log,
        told,
        json!([{ "status": "live" }, { "status": "gave-up" }]),
    );
    let book = |day: &str| {
        [format!(
            "Reservation Date,Time,Guests,Seated\n2026-03-13,18:00,2,18:05\n{day},20:00,4,"
        )]
    };
    assert_reads(&book("2026-03-13"), "", json!([{}, { "status": "live" }]));
    assert_says(inspect(&book("2026-03-12"), ""), &["unseated=no-show"]);
}

#[test]
fn the_checks_of_one_table_are_one_party() {
    let till = |rows: &[&str]| {
        let rows = rows
            .iter()
            .zip(1..)
            .map(|(row, id)| format!("\n{id},2026-03-13,7,20,{row}"));
        [format!(
            "Invoice,Date,Table,Total,Opened,Paid,Guests{}",
            String::from_iter(rows)
        )]
    };
    let later = till(&["18:00,19:20,4", "19:10,19:22,4", "19:15,20:30,2"]);
    assert_reads(
        &later,
        "",
        json!([{ "size": 4, "stay": 82, "spend": 40 }, { "size": 2 }]),
    );
    let each_guest = till(&["18:00,19:20,1"; 3]);
    assert_reads(&each_guest, "", json!([{ "size": 3, "spend": 60 }]));
    let unlike = till(&["18:00,19:20,3", "18:00,19:20,2"]);
    assert_says(
        inspect(&unlike, ""),
        &["a party or one check", "--column id="],
    );
    assert_reads(
        &unlike,
        "--column id=",
        json!([{ "size": 3 }, { "size": 2 }]),
    );
}

#[test]
fn a_party_that_moved_clashes_at_neither_table() {
    let floor = room(
        "{ ids = '1-4', seats = 4 }",
        &["service.opens=17:00", "service.reset=5"],
    );
    let moved = std::fs::read_to_string("tests/files/moved-table.csv").unwrap();
    let before_it = "6,2026-03-06 17:00,2026-03-06 18:12,4,2,50.00";
    for till in [moved.clone(), moved + before_it] {
        let check = maitre::check(&floor, &files(&[till])[0], None, &Reading::default());
        assert_eq!(json(&check.unwrap())["problems"], json!([]));
    }
    let joined = ["Order Id,Opened,Paid,Table,Guests\n7,18:00,19:40,1,8\n7,18:20,19:40,2,8"];
    assert_reads(&joined, "", json!([{ "tables": ["1", "2"] }]));
}

#[test]
fn a_closing_time_is_no_stay_where_orders_are_closed_in_a_batch() {
    let till = std::fs::read_to_string("tests/files/closed-and-duration.csv").unwrap();
    for flags in ["--column stay=", "--column stay= --column tables="] {
        assert_says(
            inspect(&[&till], flags),
            &["closed in a batch", "--column left="],
        );
    }
    let prompt = ["Opened,Closed,Guests,Table\n18:00,19:05,2,1\n19:20,20:30,2,1"];
    assert_reads(&prompt, "", json!([{ "stay": 65 }, { "stay": 70 }]));
}

#[test]
fn a_courier_is_no_second_order() {
    let till = std::fs::read_to_string("tests/files/courier.csv").unwrap();
    for till in [till.replace("DoorDash", "Bike Boys"), till] {
        let set_aside = inspect(&[till], "").unwrap().set_aside();
        let reasons = Vec::from_iter(set_aside.iter().map(|row| &row.reason));
        assert_eq!(reasons, ["take-out or delivery"; 3]);
    }
}

#[test]
fn a_refund_is_not_its_orders_end() {
    let till = ["Order Id,Opened,Paid,Guests,Total\n7,18:00,19:00,2,80\n7,21:00,21:30,2,-20"];
    assert_reads(&till, "", json!([{ "stay": 60 }]));
    let lines =
        ["Order Id,Opened,Guests,Item,Line Total\n7,18:00,2,Fish,80\n7,18:00,2,Voucher,-20"];
    assert_reads(&lines, "", json!([{ "spend": 60 }]));
}

#[test]
fn no_offer_would_cancel_most_parties() {
    let book = ["Time,Guests,Xyzzy\n19:00,2,yes\n19:10,2,yes\n19:20,2,no"];
    let warnings = assert_reads(&book, "", json!([{}, {}, {}]));
    assert!(warnings.ends_with("--where \"Xyzzy=yes\""), "{warnings}");
}

#[test]
fn a_missing_date_is_filled_in_only_between_two_that_agree() {
    let days = ["13", "13", "", "13", "13", "", "14", "14"];
    let row = |day: &str| match day {
        "" => "\n,19:00,6".to_owned(),
        _ => format!("\n2026-03-{day},19:00,2"),
    };
    let book = [format!("Date,Time,Guests{}", days.map(row).concat())];
    let inspection = inspect(&book, "").unwrap();
    assert_eq!(inspection.parties()[2].date.as_deref(), Some("2026-03-13"));
    assert!(
        inspection
            .warnings()
            .texts()
            .concat()
            .contains("line 7: set aside: expected a date")
    );
}

#[test]
fn a_row_with_two_dates_is_asked_about() {
    let sound = "\n2026-03-13,2026-03-13 19:00,2".repeat(30);
    let book = [format!(
        "Date,Time,Guests\n2026-03-20,2026-03-13 19:00,6{sound}"
    )];
    assert_says(inspect(&book, ""), &["line 2", "--column date=Date"]);
    for (flag, day) in [
        ("--column date=Date", "2026-03-20"),
        ("--column date=", "2026-03-13"),
    ] {
        let inspection = inspect(&book, flag).unwrap();
        assert_eq!(inspection.parties()[0].date.as_deref(), Some(day));
    }
}

#[test]
fn dates_of_two_spellings_are_not_always_swapped() {
    let book = ["Date,Time,Guests\n2025-06-11,19:00,2\n13/06/2025,19:00,2"];
    assert_reads(
        &book,
        "",
        json!([{ "date": "2025-06-11" }, { "date": "2025-06-13" }]),
    );
    let swapped = [book[0].replace("06-11", "11-06")];
    assert_says(
        inspect(&swapped, "--date-order dmy"),
        &["line 2", "swapped"],
    );
}

#[test]
fn only_the_large_amounts_are_never_dropped() {
    let till = ["Time;Guests;Amount\n19:00;2;950\n19:30;4;1.900"];
    assert_says(inspect(&till, ""), &["line 3", "--decimal"]);
    assert_reads(
        &till,
        "--decimal ,",
        json!([{ "spend": 950 }, { "spend": 1900 }]),
    );
}

#[test]
fn parties_on_another_sheet_or_without_dates_are_asked_about() {
    let book = [workbook(&[
        ("Main", "Date,Time,Guests\n2026-03-13,19:00,2"),
        ("Bar", "Time,Covers\n19:00,1"),
    ])];
    assert_says(inspect(&book, ""), &["--sheet Main or --sheet Bar"]);
    let undated: Vec<Input> = files(&["Time,Guests\n19:00,2", "Time,Guests\n20:00,4"]);
    let mut reading = Reading::default();
    assert_says(
        maitre::inspect(&undated, &reading, None),
        &["no dates", "--date"],
    );
    reading.date = Some("2026-03-13".to_owned());
    assert_eq!(
        maitre::inspect(&undated, &reading, None)
            .unwrap()
            .parties()
            .len(),
        2
    );
}

#[test]
fn an_id_that_names_restaurants_is_offered_as_the_site() {
    let rows = (0..40).map(|row| format!("\nr{},2026-03-13,19:{row:02},2", row % 2));
    let book = [format!("ID,Date,Time,Guests{}", String::from_iter(rows))];
    assert_says(inspect(&book, ""), &["--column site=ID"]);
    let one_site = inspect(&book, "--column site=ID --site r1").unwrap();
    assert_eq!(one_site.parties().len(), 20);
}

#[test]
fn a_note_that_calls_a_party_off_is_asked_about() {
    let book = ["Time,Guests,Notes\n19:00,2,May cancel\n19:10,4,No show\n19:20,6,cancelled"];
    assert_says(inspect(&book, ""), &["--column cancelled=Notes"]);
    let right = json!([{ "status": "live" }, { "status": "cancelled" }, { "status": "cancelled" }]);
    assert_reads(&book, "--column cancelled=Notes", right);
}

#[test]
fn a_header_that_is_too_wide_is_refused() {
    let others = String::from_iter((0..1023).map(|column| format!(",x{column}")));
    let book = [format!("Time,Guests{others}\n19:00,2")];
    assert_says(inspect(&book, ""), &["1,024 columns"]);
}

#[test]
fn strangers_at_a_bar_are_not_one_party() {
    let sittings = [
        "18:00,21:00",
        "18:20,19:00",
        "19:10,19:50",
        "20:00,20:45",
        "20:00,20:30",
    ];
    let rows = sittings
        .iter()
        .zip(1..)
        .map(|(times, id)| format!("\n{id},Bar,2,{times}"));
    let till = [format!(
        "Check #,Table,Guests,Opened,Paid{}",
        String::from_iter(rows)
    )];
    assert_reads(&till, "", json!([{}, {}, {}, {}, {}]));
}

#[test]
fn true_closing_times_are_no_batch() {
    let header = "Invoice,Opened,Closed,Guests,Table";
    let split = [format!(
        "{header}\n1,18:01,19:20,4,1\n2,18:01,19:20,4,1\n3,18:12,19:33,2,2"
    )];
    assert_reads(&split, "", json!([{ "stay": 79 }, { "stay": 81 }]));
    let one_late = [format!("{header}\n1,18:01,19:41,4,1\n2,19:20,20:33,2,1")];
    assert_reads(&one_late, "", json!([{ "stay": 100 }, { "stay": 73 }]));
    let clock = |quarter: u32| format!("{}:{:02}", 12 + quarter / 4, quarter % 4 * 15);
    let row = |id: u32| format!("\n{id},{},{},2,{id}", clock(id / 3), clock(id / 3 + 5));
    let rounded = [format!("{header}{}", String::from_iter((1..=90).map(row)))];
    for flags in ["", "--column tables="] {
        assert_eq!(inspect(&rounded, flags).unwrap().parties().len(), 90);
    }
}

#[test]
fn two_rooms_may_have_a_file_each() {
    let book = |first: u32| {
        let rows = format!(
            "2026-03-13,19:00,2,{first}\n2026-03-13,20:00,4,{}",
            first + 1
        );
        format!("Date,Time,Guests,Table\n{rows}")
    };
    assert_reads(&[book(1), book(41)], "", json!([{}, {}, {}, {}]));
}

#[test]
fn a_zone_may_be_named_for_the_whole_year() {
    let book = ["Date,Time,Guests\n2026-03-13,7:30 PM ET,2"];
    assert_reads(
        &book,
        "--time-zone America/New_York",
        json!([{ "time": "19:30" }]),
    );
}

#[test]
fn a_table_that_is_named_after_a_courier_seats_nobody() {
    let till = ["Opened,Guests,Table\n18:00,1,Uber Eats\n18:05,1,To Go 2\n18:10,2,Patio 1"];
    assert_reads(&till, "", json!([{ "size": 2 }]));
}

#[test]
fn a_time_that_is_typed_loosely_is_asked_about() {
    let floor = room("{ ids = '1', seats = 2 }", &["service.last_arrival=22:00"]);
    let read = |book: &str| maitre::inspect(&files(&[book]), &Reading::default(), Some(&floor));
    assert_says(
        read("Time,Pax\n7,2\n8,4"),
        &["line 2", "an hour or minutes"],
    );
    let minutes = read("Time (minutes),Pax\n7,2").unwrap();
    assert_eq!(minutes.parties()[0].time.as_deref(), Some("18:07"));
    assert_says(
        read("Time,Pax\n19:00,2\n7:30,4"),
        &["line 3", "07:30 or 19:30"],
    );
}

#[test]
fn unread_dates_of_eight_digits_are_asked_about() {
    let book = ["Xyzzy,Time,Guests\n20260313,19:00,2\n20260314,19:00,2"];
    assert_says(inspect(&book, ""), &["--column date=Xyzzy"]);
}
