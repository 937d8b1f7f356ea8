//! The hours, the tables, and when the room was full.

use maitre::{Illustrated, Period, Reading, Scenario};
use serde_json::{Value, json};

use super::{assert_near, reviewed, row, rows};
use crate::fitting::rooms::busy;
use crate::fitting::till::{Mess, Till};
use crate::support::{self, input, room};

/// Two Fridays at a two-top and a four-top. Both are taken at once only on the first.
fn two_fridays() -> Value {
    let orders = input(
        "Order Id,Opened,Guests,Server,Table,Amount,Paid
         1,2026-03-06 18:30,2,Ash,1,90.00,2026-03-06 20:00
         2,2026-03-06 19:00,3,Birch,2,120.00,2026-03-06 20:00
         3,2026-03-13 19:00,2,ash,2,60.00,2026-03-13 19:30
         4,2026-03-13 19:10,2,Ash,2,6.00,2026-03-13 19:12",
    );
    let floor = room("{ ids = '1', seats = 2 }, { ids = '2', seats = 4 }", &[]);
    let review = maitre::review(
        &orders,
        &Reading::default(),
        Some(&floor),
        &Period::default(),
    )
    .unwrap();
    review.html().unwrap();
    support::json(&review)
}

#[test]
fn an_hour_has_the_figures_that_can_be_worked_out_by_hand() {
    let figures = two_fridays();
    let seven = row(&figures["by_hour"], "hour", 19);
    assert_eq!(seven["day"], "fri");
    // Five guests for the whole hour, and then two for half of it.
    assert_near(&seven["guests"], 3.0, 1e-9);
    assert_near(&seven["seat_occupancy"], 3.0 / 6.0, 1e-9);
    assert_near(&seven["table_occupancy"], 2.5 / 4.0, 1e-9);
    assert_near(&seven["revpash"], (60.0 + 120.0 + 60.0 + 6.0) / 12.0, 1e-9);
    assert_near(&seven["servers"], 2.5 / 2.0, 1e-9);
    assert_near(
        &row(&figures["by_hour"], "hour", 18)["revpash"],
        30.0 / 12.0,
        1e-9,
    );
}

#[test]
fn the_tables_and_the_sizes_have_theirs() {
    let figures = two_fridays();
    assert_eq!(figures["full_share"], 0.5);
    let no_table = &figures["full"][0]["no_table"];
    assert_eq!(
        *no_table,
        json!([{ "size": 2, "share": 0.5, "minutes": 60.0 }, { "size": 4, "share": 1.0, "minutes": 45.0 }])
    );
    let four_top = row(&figures["by_table"], "table", "2");
    assert_eq!(
        json!([
            four_top["seats"],
            four_top["parties"],
            four_top["covers"],
            four_top["revenue"]
        ]),
        json!([4, 2, 5.0, 186.0])
    );
    assert_eq!(
        figures["by_size"][0],
        json!({ "size": 2, "parties": 2, "stay_median": 30.0, "stay_p80": 90.0, "spend": 37.5 })
    );
    assert_near(
        &figures["empty_seats"],
        (60.0 + 2.0 * 30.0) / (2.0 * 90.0 + 4.0 * 90.0),
        1e-9,
    );
}

fn with_side_rooms(demand: f64) -> Scenario {
    let tables = "tables=[{ ids = '1-6', seats = 2, join = { max = 2 } }, { ids = '11-17', seats = 4, join = { max = 2 } }, \
                  { ids = '21-22', seats = 6 }, { ids = '31-34', seats = 4 }, { ids = '41-44', seats = 4 }]";
    busy().with([tables]).unwrap().with_demand(demand).unwrap()
}

#[test]
fn side_rooms_are_found_with_the_nights_on_which_functions_had_them() {
    let mess = Mess {
        side_rooms: &["31-34", "41-44"],
        stools: 6,
        ..Mess::NONE
    };
    let till = Till::of(&with_side_rooms(1.6), 16, mess, 1);
    let figures = support::json(&reviewed(&till.inputs()));
    assert_eq!(rows(&figures["shut"]).len(), 2, "{}", figures["shut"]);
    for (group, tables) in rows(&figures["shut"])
        .iter()
        .zip([["31", "32", "33", "34"], ["41", "42", "43", "44"]])
    {
        assert_eq!(group["tables"], json!(tables));
        let functions = till
            .orders
            .values()
            .flatten()
            .filter(|order| order.centre == "Banquets" && order.table == tables[0]);
        let share = functions.count() as f64 / till.orders.len() as f64;
        assert_near(&group["share"], share, 0.02);
        assert_near(&group["function_share"], share, 0.02);
    }
    // The room is nearly always full, though all of its tables are open on only a third of the nights.
    assert!(
        figures["full_share"].as_f64() > Some(0.85),
        "{}",
        figures["full_share"]
    );
    assert_eq!(row(&figures["by_table"], "table", "B1")["seats"], 1);
    assert_eq!(figures["servers"][0]["servers_high"], 7);
}

#[test]
fn tables_that_a_quiet_room_does_not_need_are_not_taken_for_shut() {
    for (seed, demand) in [0.35, 0.55, 0.75].into_iter().enumerate() {
        let truth = with_side_rooms(demand);
        let till = Till::of(&truth, 16, Mess::NONE, seed as u64);
        let review = maitre::review(
            &till.inputs(),
            &Reading::default(),
            Some(&truth),
            &Period::default(),
        )
        .unwrap();
        assert_eq!(support::json(&review)["shut"], json!([]), "{demand}");
    }
}

#[test]
fn tables_that_were_renumbered_do_not_count_twice() {
    let mut till = Till::of(&busy(), 12, Mess::NONE, 4);
    let before = support::json(&reviewed(&till.inputs()));
    for order in till.orders.values_mut().skip(42).flatten() {
        order.table =
            Vec::from_iter(order.table.split('+').map(|id| format!("5{id:0>2}"))).join("+");
    }
    let after = support::json(&reviewed(&till.inputs()));
    assert_near(
        &after["full_share"],
        before["full_share"].as_f64().unwrap(),
        0.03,
    );
    assert_eq!(super::sum(&after["mix"], "tables"), 15.0);
}

#[test]
fn the_room_is_judged_from_all_dates_whichever_are_chosen() {
    let mess = Mess {
        side_rooms: &["31-34", "41-44"],
        ..Mess::NONE
    };
    let till = Till::of(&with_side_rooms(1.2), 16, mess, 2);
    let full_services = |since: Option<String>, until: Option<String>| {
        let mut period = Period::default();
        (period.since, period.until) = (since, until);
        let review = maitre::review(&till.inputs(), &Reading::default(), None, &period).unwrap();
        let figures = support::json(&review);
        let of_meal =
            |meal: &Value| meal["share"].as_f64().unwrap() * meal["services"].as_f64().unwrap();
        rows(&figures["full"])
            .iter()
            .map(of_meal)
            .sum::<f64>()
            .round()
    };
    let date = |position| till.orders.keys().nth(position).map(ToString::to_string);
    let parts = full_services(None, date(9))
        + full_services(date(10), date(19))
        + full_services(date(20), None);
    assert_eq!(parts, full_services(None, None));
}

#[test]
fn a_second_check_is_no_table() {
    let mut till = Till::of(&busy(), 12, Mess::NONE, 4);
    let at_one = till
        .orders
        .values_mut()
        .flatten()
        .filter(|order| order.table == "1");
    for order in at_one.step_by(8) {
        order.table = "1B".into();
    }
    let figures = support::json(&reviewed(&till.inputs()));
    assert_eq!(super::sum(&figures["mix"], "tables"), 15.0);
}

#[test]
fn the_scenario_of_another_room_is_refused() {
    let till = Till::of(&busy(), 2, Mess::NONE, 4);
    let other = busy()
        .with(["tables=[{ ids = '101-120', seats = 8 }]"])
        .unwrap();
    support::assert_says(
        maitre::review(
            &till.inputs(),
            &Reading::default(),
            Some(&other),
            &Period::default(),
        ),
        &["tables that the scenario lacks"],
    );
    let early = room(
        "{ ids = '1-22', seats = 8 }",
        &["service.opens=07:00", "service.last_arrival=09:00"],
    );
    support::assert_says(
        maitre::review(
            &till.inputs(),
            &Reading::default(),
            Some(&early),
            &Period::default(),
        ),
        &["outside the scenario's hours"],
    );
}
