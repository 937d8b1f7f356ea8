//! Books kept by hand, JSON and workbooks.

use maitre::Reading;
use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;

use super::{assert_reads, files, inspect, workbook};
use crate::support::{assert_says, room, runs};

#[test]
fn a_book_kept_by_hand_may_have_its_dates_as_headings() {
    let book = "Friday 13 March 2026\nTime,Name,Guests\n19:00,A,2\n00:30,B,3\nSaturday 14 March 2026,,\n19:00,C,4";
    assert_reads(
        &[book],
        "",
        json!([{ "date": "2026-03-13" }, { "date": "2026-03-13" }, { "date": "2026-03-14" }]),
    );
}

#[test]
fn json_may_be_nested_paged_or_one_long_line() {
    let object = r#"{"visit": {"date": "2026-03-13", "time": "19:00"}, "party": {"size": 4}, "tables": [{"name": "1"}, {"name": "2"}]}"#;
    let right = json!({ "date": "2026-03-13", "size": 4, "tables": ["1", "2"] });
    let page = format!(
        r#"{{"page": 1, "links": [{{"a": 1}}, {{"a": 2}}, {{"a": 3}}], "data": {{"bookings": [{object}]}}}}"#
    );
    for (text, count) in [
        (object.to_owned(), 1),
        (format!("{object}\n{object}"), 2),
        (format!("{page}\n{page}"), 2),
    ] {
        assert_reads(&[text], "", json!(vec![&right; count]));
    }
    let long = format!("[{}]", vec![object; 10_000].join(","));
    assert_eq!(inspect(&[long], "").unwrap().parties()[9999].line, 10_000);
    assert_says(
        inspect(&["[{\"time\": \"19:00\",\n\"size\" 2}]"], ""),
        &["line 2", "not valid JSON"],
    );
}

#[test]
fn all_sheets_with_one_header_are_read() {
    let book = workbook(&[
        ("Notes", "Nothing here"),
        ("Fri", "Date,Time,Guests\n2026-03-13,19:00,2"),
        ("Sat", "Date,Guests,Time\n2026-03-14,4,19:00"),
        ("Sums", "Date,Covers\n2026-03-13,2"),
    ]);
    let warnings = assert_reads(
        &[&book],
        "",
        json!([{ "sheet": "Fri" }, { "sheet": "Sat", "size": 4 }]),
    );
    assert!(warnings.contains("--sheet Sums"), "{warnings}");
    assert_reads(&[&book], "--sheet sat", json!([{ "size": 4 }]));
    assert_says(inspect(&[&book], "--sheet Sun"), &["unknown sheet"]);
}

#[test]
fn sheets_without_dates_are_not_fitted_as_one_night() {
    let days = |names: [&str; 2]| workbook(&names.map(|name| (name, "Time,Pax\n19:00,2")));
    assert_reads(
        &[days(["2026-03-13", "14 Mar 2026"])],
        "",
        json!([{ "date": "2026-03-13" }, { "date": "2026-03-14" }]),
    );
    let floor = room("{ ids = '1', seats = 2 }", &[]);
    let fit = maitre::fit(
        &floor,
        &files(&[days(["A", "B"])]),
        &Reading::default(),
        &Default::default(),
        &runs(1),
    );
    assert_says(fit, &["no dates", "--sheet A"]);
}

#[test]
fn a_party_merged_over_two_tables_is_one() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write_row(0, 0, ["Time", "Guests", "Table"])
        .unwrap()
        .write_column(1, 2, [11, 12])
        .unwrap();
    sheet
        .merge_range(1, 0, 2, 0, "19:00", &Format::new())
        .unwrap()
        .merge_range(1, 1, 2, 1, "8", &Format::new())
        .unwrap();
    assert_reads(
        &[workbook.save_to_buffer().unwrap()],
        "",
        json!([{ "size": 8, "tables": ["11", "12"] }]),
    );
}
