//! The sales add up to the till's own total, however the orders are sorted.

use maitre::{Illustrated, Input, Period, Reading, Report};
use serde_json::json;

use super::{reviewed, row, rows, sum};
use crate::fitting::rooms::busy;
use crate::fitting::till::{Mess, Till};
use crate::support::{self, assert_says, input, prose};

const HEADER: &str = "Location,Order Id,Opened,Guests,Server,Table,Revenue Center,Dining Options,Amount,Voided,Paid\n";
const ORDERS: &str = "\
Quay,1,2026-03-13 18:00,2,Wren Halloway,1,Hall,Dine In,100.00,false,2026-03-13 19:00
Quay,2,2026-03-13 18:05,0,Wren Halloway,2,Hall,Dine In,20.00,false,2026-03-13 19:00
Quay,3,2026-03-13 18:30,2,Wren Halloway,1,Hall,Dine In,8.00,false,2026-03-13 18:33
Quay,4,2026-03-13 18:40,1,Wren Halloway,,Hall,Dine In,4.00,false,2026-03-13 19:10
Quay,5,2026-03-13 18:50,1,Wren Halloway,,Hall,Take Out,30.00,false,2026-03-13 18:52
Quay,6,2026-03-13 18:55,1,Wren Halloway,,Hall,Take Out,999.00,true,2026-03-13 18:57
Quay,7,2026-03-13 19:00,2,Wren Halloway,2,Hall,Dine In,-15.00,false,2026-03-13 19:01
Quay,8,2026-03-13 19:00,0,Wren Halloway,9,Banquets,Dine In,2000.00,false,2026-03-13 23:00
Quay,9,2026-03-13 19:30,many,Wren Halloway,2,Hall,Dine In,0.50,false,2026-03-13 20:30
Quay,10,2026-03-14 01:00,4,Wren Halloway,2,Hall,Dine In,200.00,false,2026-03-14 02:00
Mill,1,2026-03-16 18:00,3,Wren Halloway,1,Hall,Dine In,60.00,false,2026-03-16 19:00
";

fn orders() -> Input {
    input(format!("{HEADER}{ORDERS}"))
}

#[test]
fn every_order_that_is_not_void_is_accounted_for_once() {
    let figures = support::json(&reviewed(&[orders(), orders()]));
    assert_eq!(figures["sales"], 2407.5);
    let accounted = rows(&figures["accounted"])
        .iter()
        .map(|row| json!([row["what"], row["orders"], row["sales"]]));
    assert_eq!(
        json!(Vec::from_iter(accounted)),
        json!([
            ["parties at tables", 3, 360.0],
            ["functions", 1, 2000.0],
            ["orders with no guest count", 1, 20.0],
            ["orders that were open only briefly", 1, 8.0],
            ["orders with no table", 1, 4.0],
            ["take-out and delivery", 1, 30.0],
            ["refunds", 1, -15.0],
            ["rows that could not be read in full", 1, 0.5],
        ])
    );
    for list in ["by_site", "by_section", "by_week"] {
        assert_eq!(sum(&figures[list], "revenue"), 2407.5, "{list}");
    }
    assert_eq!(row(&figures["by_site"], "name", "Mill")["covers"], 3);
    // The party of one o'clock belongs to Friday.
    assert_eq!(row(&figures["by_week"], "week", "2026-03-09")["covers"], 6);
}

#[test]
fn the_dates_and_the_site_pick_the_other_orders_too() {
    let sales = |choose: fn(&mut Period, &mut Reading)| {
        let (mut period, mut reading) = (Period::default(), Reading::default());
        choose(&mut period, &mut reading);
        maitre::review(&orders(), &reading, None, &period).map(|review| review.sales())
    };
    assert_eq!(
        sales(|period, _| period.since = Some("2026-03-14".into())),
        Ok(Some(60.0))
    );
    assert_eq!(
        sales(|period, _| period.until = Some("2026-03-13".into())),
        Ok(Some(2347.5))
    );
    assert_eq!(
        sales(|_, reading| reading.site = Some("mill".into())),
        Ok(Some(60.0))
    );
    assert_eq!(
        sales(|_, reading| reading.date = Some("2026-03-16".into())),
        Ok(Some(60.0))
    );
    assert_says(
        sales(|period, _| period.since = Some("2027-01-01".into())),
        &["from 2026-03-13 to 2026-03-16"],
    );
}

#[test]
fn untidy_months_in_overlapping_files_add_up_and_name_nobody() {
    let mess = Mess {
        bar_tabs: 20,
        stools: 6,
        side_rooms: &["15-17"],
        ..Mess::ALL
    };
    let till = Till::of(&busy(), 9, mess, 3);
    let review = reviewed(&till.inputs());
    let live = || {
        till.orders
            .values()
            .flatten()
            .filter(|order| !order.is_void)
    };
    let total = f64::from(live().flat_map(|order| &order.amounts).sum::<u32>());
    let figures = support::json(&review);
    assert_eq!(review.sales(), Some(total));
    assert_eq!(sum(&figures["accounted"], "sales"), total);
    assert_eq!(sum(&figures["accounted"], "orders"), live().count() as f64);
    assert_eq!(sum(&figures["by_week"], "revenue"), total);
    assert!((3..=5).contains(&rows(&figures["findings"]).len()));

    let html = review.html().unwrap();
    for output in [&review.text(), &review.json(), &review.csv(), &html] {
        assert!(!output.contains("Staff") && !output.contains("Private"));
    }
    let [findings, charts, notes] = ["What stands out", "<figure", "never closed, so the party"]
        .map(|part| html.find(part).unwrap());
    assert!(findings < charts && html.rfind("<figure").unwrap() < notes);
}

#[test]
fn what_the_files_cannot_show_is_null_and_its_column_is_named() {
    let review = reviewed(&[input(
        "Date,Time,Guests\n2026-03-13,19:00,2\n2026-03-13,19:30,4\n",
    )]);
    let figures = support::json(&review);
    for place in [
        "/sales",
        "/full_share",
        "/change",
        "/by_week/0/revenue",
        "/by_hour/0/guests",
        "/by_size/0/stay_median",
    ] {
        assert!(figures.pointer(place).unwrap().is_null(), "{place}");
    }
    for column in ["(spend)", "(left)", "(tables)", "(created)"] {
        assert!(prose(&review).contains(column), "{column}");
    }
    review.html().unwrap();
    let undated = input("Time,Guests\n19:00,2\n");
    assert_says(
        maitre::review(&undated, &Reading::default(), None, &Period::default()),
        &["no dates", "--date"],
    );
}

#[test]
fn a_total_is_no_order_and_a_garbled_row_of_an_order_is_no_second_one() {
    let sales = |more: &str| reviewed(&[input(format!("{HEADER}{ORDERS}{more}"))]).sales();
    assert_eq!(sales(",,,,,,,,2407.50,,\n"), Some(2407.5));
    let garbled =
        "Quay,1,2026-03-13 18:00,two?,Wren Halloway,1,Hall,Dine In,40.00,false,2026-03-13 19:00
";
    let figures = support::json(&reviewed(&[input(format!("{HEADER}{ORDERS}{garbled}"))]));
    assert_eq!(
        figures["accounted"][0],
        json!({ "what": "parties at tables", "orders": 3, "sales": 400.0 })
    );
}

#[test]
fn rows_that_name_no_site_are_those_of_the_only_one() {
    let text = format!("{HEADER}{ORDERS}").replace("Mill,1,", ",11,");
    let figures = support::json(&reviewed(&[input(text)]));
    assert_eq!(rows(&figures["by_site"]).len(), 1);
    assert_eq!(figures["by_site"][0]["revenue"], 2407.5);
}

#[test]
fn weeks_without_amounts_do_not_count_as_weeks_without_sales() {
    let mut text = "Order Id,Opened,Guests,Table,Amount,Paid\n".to_owned();
    for day in 2..=29 {
        for table in 1..=8 {
            let amount = if day < 16 { "" } else { "50" };
            text += &format!(
                "{day}{table},2026-03-{day:02} 19:00,2,{table},{amount},2026-03-{day:02} 20:00\n"
            );
        }
    }
    let review = reviewed(&[input(text)]);
    assert!(prose(&review).contains("An average week brought 2,800"));
    let figures = support::json(&review);
    assert_eq!(figures["by_week"][0]["revenue"], json!(null));
    assert_eq!(row(&figures["by_hour"], "hour", 19)["revpash"], 25.0);
}
