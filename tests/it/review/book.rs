//! What a booking system's export adds: how far ahead guests book, and what happens at the door.

use maitre::{Field, Illustrated, Period, Reading, Report};
use serde_json::json;

use super::{reviewed, rows};
use crate::support::{self, input};

#[test]
fn bookings_and_walk_ins_have_the_figures_that_can_be_worked_out_by_hand() {
    let review = reviewed(&[input(
        "Visit Date,Visit Time,Size,Status,Source,Created Date,Seated Time,Cancelled Time,Quoted Wait Time
         2026-03-13,18:00,2,Finished,Online,2026-03-13 09:00,18:00,,
         2026-03-13,18:00,2,Finished,Online,2026-03-11 21:00,18:20,,
         2026-03-13,19:00,6,No-show,Phone,2026-03-03 12:00,,,
         2026-03-13,19:00,4,Cancelled,Online,2026-01-13 12:00,,,
         2026-03-13,19:05,2,Finished,Walk-in,2026-03-13 19:05,19:20,,10-15
         2026-03-13,19:10,2,Finished,Walk-in,2026-03-13 19:10,19:40,,20 min
         2026-03-13,19:15,3,Cancelled,Walk-in,2026-03-13 19:15,,19:40,45",
    )]);
    let figures = support::json(&review);
    let bookings = &figures["bookings"];
    assert_eq!(
        json!([
            bookings["count"],
            bookings["cancelled_share"],
            bookings["late_share"]
        ]),
        json!([4, 0.25, 0.5])
    );
    assert_eq!(
        json!([bookings["no_show_share"], bookings["no_show_covers"]]),
        json!([1.0 / 3.0, 6])
    );
    assert_eq!(
        json!([bookings["lead"]["median"], bookings["lead"]["p80"]]),
        json!([2, 59])
    );
    let door = &figures["door"];
    assert_eq!(
        json!([
            door["wait_median"],
            door["wait_p90"],
            door["within_quote_share"]
        ]),
        json!([15.0, 30.0, 0.5])
    );
    assert_eq!(
        json!([door["walked_away_share"], door["walked_away_after"]]),
        json!([1.0 / 3.0, 25.0])
    );
    assert_eq!(
        json!([
            door["by_quote"][0]["parties"],
            door["by_quote"][1]["walked_away_share"]
        ]),
        json!([2, 1.0])
    );
    assert_eq!(review.warnings(), []);
    assert!(
        review
            .charts()
            .unwrap()
            .iter()
            .any(|chart| chart.name() == "lead")
    );
}

/// Five bookings a day at each of two restaurants, made two days ahead, and a few for the days to come.
fn chain(ids: [&str; 2]) -> maitre::Input {
    let mut text = "ID,visit_datetime,reserve_datetime,reserve_visitors\n".to_owned();
    for id in ids {
        for day in 2..=29 {
            let (bookings, made) = if day <= 23 {
                (5, (day - 2).max(1))
            } else {
                (1, 22)
            };
            for hour in 17..17 + bookings {
                text +=
                    &format!("{id},2026-03-{day:02} {hour}:00:00,2026-03-{made:02} 12:00:00,2\n");
            }
        }
    }
    input(text)
}

#[test]
fn a_bare_id_is_the_site_if_its_values_say_so_or_the_user_picks_one() {
    let figures = support::json(&reviewed(&[chain(["Store 1", "Store 2"])]));
    assert_eq!(rows(&figures["by_site"]).len(), 2);
    let coded = chain(["a81f", "c07e"]);
    let (mut by_site, mut by_value) = (Reading::default(), Reading::default());
    by_site.site = Some("c07e".into());
    by_value.filters = vec!["ID=c07e".into()];
    for reading in [by_site, by_value] {
        let review = maitre::review(&coded, &reading, None, &Period::default()).unwrap();
        assert_eq!(support::json(&review)["parties"], 22 * 5 + 6);
    }
    support::assert_says(
        maitre::review(&coded, &Reading::default(), None, &Period::default()),
        &["site=ID"],
    );
}

#[test]
fn a_week_that_is_still_filling_is_not_the_last_whole_one() {
    let figures = support::json(&reviewed(&[chain(["Store 1", "Store 2"])]));
    assert_eq!(figures["last_week"]["week"], "2026-03-16");
    assert_eq!(figures["by_week"][3]["is_whole"], false);
}

#[test]
fn the_new_fields_are_known_by_their_headers_and_not_by_their_neighbours() {
    let field_of = |header: &str, cell: &str| {
        let export = input(format!(
            "Visit Date,Time,Guests,{header}\n2026-03-13,19:00,2,{cell}\n"
        ));
        maitre::inspect(&export, &Reading::default(), None)
            .unwrap()
            .overview()
            .columns[3]
            .field
    };
    for (header, cell, field) in [
        ("Server Name", "Ash", Some(Field::Server)),
        ("waiter_id", "17", Some(Field::Server)),
        ("Server Notes", "Window", None),
        ("Booked On", "2026-03-01", Some(Field::Created)),
        ("Created", "2026-04-01 10:00", None),
        ("Last Updated", "2026-03-12 10:00", None),
        ("Estimated Wait (min)", "15", Some(Field::Quoted)),
        ("Total Wait Time", "15", None),
    ] {
        assert_eq!(field_of(header, cell), field, "{header}");
    }
}

#[test]
fn a_book_that_stopped_marking_who_sat_has_no_days_to_come() {
    let mut text = "Date,Time,Guests,Status\n".to_owned();
    for day in 2..=29 {
        let status = if day < 9 { "Seated" } else { "Confirmed" };
        for hour in 17..22 {
            text += &format!("2026-03-{day:02},{hour}:00,2,{status}\n");
        }
    }
    let figures = support::json(&reviewed(&[input(text)]));
    assert_eq!(figures["last_week"]["week"], "2026-03-23");
}
