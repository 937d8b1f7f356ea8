//! Which rows make a party, and which are set aside.

use maitre::Reading;
use maitre::Report;
use serde_json::json;

use super::{assert_reads, files, inspect};
use crate::support::{Texts, assert_says, json, room};

#[test]
fn a_bill_counts_each_check_once_and_each_line_once() {
    let bill = |header: &str, rows: &[&str], spend: f64| {
        let lines: String = rows
            .iter()
            .map(|row| format!("\n7,2026-03-13 19:00,4,{row}"))
            .collect();
        assert_reads(
            &[format!("Order ID,Opened,Guests,{header}{lines}")],
            "",
            json!([{ "spend": spend }]),
        )
    };
    bill("Amount", &["60", "40"], 100.0);
    bill("Check ID,Amount", &["1,50", "2,50", "2,50"], 100.0);
    bill(
        "Item,Total",
        &["Soup,60", "Fish,60", "Tea,40", "Pie,40"],
        100.0,
    );
    bill("Item,Line Total", &["Soup,10", "Soup,10", "Fish,80"], 100.0);
    bill("Amount,Voided", &["100,no", "30,yes"], 100.0);
    assert!(bill("Item,Amount", &["Soup,10", "Soup,10", "Fish,80"], 100.0).contains("added up"));
}

#[test]
fn an_id_joins_rows_only_within_one_visit() {
    let till = "Order #,Opened,Guests\n1,2026-03-13 12:00,2\n1,2026-03-14 00:30,3\n1,2026-03-14 12:00,4\n0,2026-03-14 13:00,5\n0,2026-03-14 13:00,6";
    assert_reads(
        &[till],
        "",
        json!([{ "size": 2 }, { "size": 3, "date": "2026-03-13" }, { "size": 4 }, { "size": 5 }, { "size": 6 }]),
    );
    let rounded = "Order Id,Opened,Guests\n9E+17,2026-03-13 19:00,2\n9E+17,2026-03-13 19:10,4";
    assert!(assert_reads(&[rounded], "", json!([{}, {}])).contains("rounded"));
    let of_servers: String = (0..8)
        .map(|row| {
            format!("\n{},2026-03-13,19:{row}0,2,{row}", row % 3 + 1)
                .replace(":60", ":55")
                .replace(":70", ":58")
        })
        .collect();
    assert_says(
        inspect(&[format!("ID,Date,Time,Guests,Table{of_servers}")], ""),
        &["different parties", "--column id="],
    );
}

#[test]
fn overlapping_files_count_each_row_once_and_the_newer_is_right() {
    let first =
        "Date,Time,Guests,Name\n2026-03-13,19:00,2,A\n2026-03-13,19:00,2,\n2026-03-13,19:00,2,";
    let second = "Guests;Name;Date;Time\n2.0;;13/03/2026;7:00 PM\n2;a;13/03/2026;7:00 PM\n3;B;14/03/2026;7:00 PM";
    assert_eq!(
        assert_reads(
            &[first, second],
            "",
            json!([{}, {}, {}, { "file": "file2", "size": 3 }])
        ),
        ""
    );
    let march = "Booking ID,Date,Time,Guests,Status\n1,31/03/2026,19:00,2,Confirmed";
    let april = "Booking ID,Date,Time,Guests,Status\n1,31/03/2026,19:00,2,No show\n2,01/04/2026,19:00,4,Done";
    for order in [[march, april], [april, march]] {
        let warnings = assert_reads(
            &order,
            "",
            json!([{ "status": "no-show" }, { "date": "2026-04-01" }]),
        );
        assert!(warnings.contains("the newer was taken"), "{warnings}");
    }
}

#[test]
fn a_count_is_set_aside_only_if_its_table_and_its_bill_both_contradict_it() {
    let usual: String = (10..16)
        .map(|hour| format!("\n2026-03-13 {hour}:00,2,5,60"))
        .collect();
    let till = format!(
        "Opened,Guests,Table,Amount{usual}\n2026-03-13 18:00,109,5,70\n2026-03-13 20:00,12,5,400"
    );
    let inspection = inspect(&[till], "").unwrap();
    assert_eq!(
        inspection.parties().iter().map(|party| party.size).max(),
        Some(12)
    );
    assert_eq!(
        inspection.set_aside()[0].reason,
        "mistyped guest count (109 guests fit neither the table nor the bill)"
    );
    assert!(inspection.warnings().texts().concat().contains("line 8"));
}

#[test]
fn full_width_figures_read_like_any_others() {
    let book =
        "Date,Time,Guests,Amount,Table\n２０２６－０３－１３,１９：００,４,￥１２，０００．５０,１";
    let party = json!({ "date": "2026-03-13", "time": "19:00", "size": 4, "spend": 12000.5, "tables": ["1"] });
    assert_reads(&[book], "", json!([party]));
}

#[test]
fn a_bad_amount_or_stay_costs_only_itself() {
    let book = "Date,Time,Guests,Duration,Spend\n2026-03-13,19:00,2,ages,free\n2026-03-13,19:00,2,90,20.500";
    let warnings = assert_reads(
        &[book],
        "",
        json!([{ "stay": null, "spend": null }, { "stay": 90, "spend": null }]),
    );
    assert!(
        ["\"ages\"", "\"free\"", "--decimal"]
            .iter()
            .all(|part| warnings.contains(part)),
        "{warnings}"
    );
    assert_reads(&[book], "--decimal ,", json!([{}, { "spend": 20500 }]));
}

#[test]
fn a_zone_moves_times_and_keeps_stays_across_a_change_of_the_clocks() {
    let till = "Opened,Paid,Guests\n2026-03-29T00:30:00Z,2026-03-29T01:30:00Z,2\n2026-07-01T18:00:00Z,2026-07-01T19:00:00Z,2";
    let right = json!([{ "date": "2026-03-28", "time": "01:30", "stay": 60 }, { "time": "20:00", "stay": 60 }]);
    assert_eq!(assert_reads(&[till], "--time-zone Europe/Paris", right), "");
    let mixed = till.replace("18:00:00Z", "13:00:00-05:00");
    assert_says(
        inspect(&[mixed.replace('Z', "+02:00")], ""),
        &["line 3: the time is in another zone", "--time-zone"],
    );
    assert_says(
        inspect(&[till], "--time-zone Paris"),
        &["--time-zone", "Europe/Paris"],
    );
}

#[test]
fn a_clash_between_two_files_names_both() {
    let books = files(&[
        "Date,Time,Guests,Table\n2026-03-13,19:00,2,1",
        "Date,Time,Guests,Table\n2026-03-13,19:30,2,1",
    ]);
    let check = maitre::check(
        &room("{ ids = '1', seats = 2 }", &[]),
        &books,
        None,
        &Reading::default(),
    )
    .unwrap();
    assert!(
        check
            .text()
            .starts_with("file2, line 2: table 1 is double-booked")
            && check.text().contains("file1 line 2 has it")
    );
    assert_eq!(json(&check)["problems"][0]["file"], "file2");
}

#[test]
fn a_booking_that_is_cancelled_later_stays_cancelled() {
    let [booked, cancelled] = ["Confirmed", "Cancelled"]
        .map(|status| format!("\nB1,2026-03-13,19:00,4,Tasting,{status}"));
    let header = "Booking ID,Date,Time,Guests,Menu,Status";
    let right = json!([{ "status": "cancelled" }]);
    assert!(
        assert_reads(&[format!("{header}{booked}{cancelled}")], "", right.clone())
            .contains("different statuses")
    );
    assert_reads(
        &[format!("{header}{booked}"), format!("{header}{cancelled}")],
        "",
        right,
    );
}

#[test]
fn only_a_time_that_could_be_of_either_half_of_the_day_is_moved() {
    let floor = room("{ ids = '1', seats = 2 }", &["service.last_arrival=22:00"]);
    let times = |cells: [&str; 2]| {
        let book = files(&[format!(
            "Date,Time,Guests\n2026-03-13,{},2\n2026-03-13,{},2",
            cells[0], cells[1]
        )]);
        let inspection = maitre::inspect(&book, &Reading::default(), Some(&floor)).unwrap();
        inspection
            .parties()
            .iter()
            .map(|party| party.time.clone().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(times(["7pm", "7.30"]), ["19:00", "19:30"]);
    assert_eq!(times(["08:30", "9:00"]), ["08:30", "09:00"]);
    assert_eq!(times(["12:30", "7:30"]), ["12:30", "19:30"]);
}

#[test]
fn a_function_counts_once_however_it_is_rung_up() {
    let till = |orders: &str| format!("Opened,Paid,Guests,Table,Amount\n{orders}");
    let (whole, brief) = ("18:00,21:00,40,8,1600\n", "20:30,20:33,40,8,1500\n");
    let one = json!([{ "size": 40 }]);
    assert_reads(&[till(brief)], "", one.clone());
    assert_reads(&[till(&[whole, brief].concat())], "", one);
}
