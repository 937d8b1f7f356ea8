//! Histories in which a table or a column is there only in part. All are invented.

use jiff::ToSpan;
use jiff::civil::date;
use maitre::{Illustrated, Period, Reading};

use super::{reviewed, rows};
use crate::support::{input, json, prose};

#[test]
fn a_table_that_went_before_the_chosen_dates_is_left_off_the_floor_plan() {
    let mut till = String::from("Opened,Paid,Guests,Table,Amount\n");
    for day in date(2026, 1, 1).series(1.day()).take(90) {
        for table in (1..=12).filter(|&table| table != 3 || day.month() == 1) {
            till += &format!("{day} 19:{table:02},{day} 20:{table:02},2,{table},50\n");
        }
    }
    let mut march = Period::default();
    march.since = Some("2026-03-01".to_owned());
    let review = maitre::review(&input(till), &Reading::default(), None, &march).unwrap();
    assert_eq!(rows(&json(&review)["by_table"]).len(), 11);
    let charts = review.charts().unwrap();
    assert!(charts.iter().any(|chart| chart.name() == "floor-plan"));
}

#[test]
fn sites_are_ranked_by_covers_if_one_has_no_amounts() {
    let mut till = String::from("Location,Opened,Paid,Guests,Table,Amount\n");
    for day in date(2026, 1, 1).series(1.day()).take(14) {
        for (site, parties, bill) in [("Quay", 9, "10"), ("Mill", 6, ""), ("Park", 3, "200")] {
            for table in 1..=parties {
                till += &format!("{site},{day} 19:0{table},{day} 20:0{table},2,{table},{bill}\n");
            }
        }
    }
    let text = prose(&reviewed(&[input(till)]));
    assert!(text.contains("Quay has the most covers"), "{text}");
}
