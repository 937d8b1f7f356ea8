//! The covers, their ranges and their test, which need no tables.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{ask, day, likely, pairs};
use crate::support::{assert_says, input, json, prose};

/// Mondays are shut, and Saturdays are busy.
fn usual(day: i64) -> u32 {
    [0, 20, 20, 25, 40, 60, 30][day as usize % 7]
}

const USUAL_COVERS: [f64; 6] = [40.0, 40.0, 50.0, 80.0, 120.0, 60.0];

#[test]
fn a_steady_week_comes_again_without_the_day_that_is_always_shut() {
    let forecast = ask(&[input(pairs(70, usual))], |_| {}).unwrap();
    assert_eq!(likely(&forecast), USUAL_COVERS);
    assert_eq!(forecast.days()[0].date(), day(71).to_string());
    let json = json(&forecast);
    assert_eq!(
        (&json["backtest"]["weeks"], &json["backtest"]["error"]),
        (&8.into(), &0.0.into())
    );
    assert!(json["services"][0]["metrics"].is_null() && forecast.scenario().is_none());
    let hours = json["services"][0]["by_hour"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(hours.map(|hour| hour["covers"].as_f64().unwrap())),
        [14.0, 14.0, 12.0]
    );
}

#[test]
fn a_far_out_night_does_not_move_the_level_but_a_lasting_rise_does() {
    let feast = pairs(70, |day| if day == 68 { 200 } else { usual(day) });
    assert_eq!(likely(&ask(&[input(feast)], |_| {}).unwrap()), USUAL_COVERS);
    let doubled = pairs(140, |day| usual(day) * if day < 105 { 1 } else { 2 });
    let saturday = likely(&ask(&[input(doubled)], |_| {}).unwrap())[4];
    assert!((235.0..=245.0).contains(&saturday), "{saturday}");
}

#[test]
#[ignore = "slow"]
fn the_range_holds_eight_days_in_ten_and_the_method_beats_the_rule() {
    let (mut held, mut days, mut errors) = (0, 0, [0.0; 2]);
    for seed in 0..60 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let parties = Vec::from_iter(
            (0..147).map(|day| (f64::from(usual(day)) * rng.random_range(0.7..1.3)) as u32),
        );
        let forecast = ask(&[input(pairs(140, |day| parties[day as usize]))], |_| {}).unwrap();
        for (day, &parties) in forecast.days().iter().zip(&parties[141..]) {
            held += u32::from((day.covers.low..=day.covers.high).contains(&f64::from(2 * parties)));
            days += 1;
        }
        let test = &json(&forecast)["backtest"];
        errors[0] += test["error"].as_f64().unwrap();
        errors[1] += test["four_week_error"].as_f64().unwrap();
    }
    assert!(
        (0.75..=0.88).contains(&(f64::from(held) / f64::from(days))),
        "{held} of {days}"
    );
    assert!(errors[0] < errors[1], "{errors:?}");
}

#[test]
fn an_event_multiplies_its_day_and_can_shut_it() {
    let history = [input(pairs(70, usual))];
    let forecast = ask(&history, |asking| {
        asking.forecasting.event =
            vec![format!("{}=1.5", day(75)), format!("{} dinner=0", day(71))];
    })
    .unwrap();
    assert_eq!(likely(&forecast), [0.0, 40.0, 50.0, 80.0, 180.0, 60.0]);
    assert_eq!(json(&forecast)["services"].as_array().unwrap().len(), 5);
    for (event, cause) in [
        (format!("{}=2", day(70)), "no service like"),
        (format!("{}=2", day(90)), "a date of the forecast"),
        (format!("{}=-1", day(75)), "from 0 to 10"),
        (format!("{} lunch=2", day(75)), "meal"),
        ("1.4".to_owned(), "a date and its value"),
    ] {
        assert_says(
            ask(&history, |asking| asking.forecasting.event = vec![event]),
            &["--event", cause],
        );
    }
}

#[test]
fn a_history_that_is_short_or_old_or_runs_past_the_start_says_so() {
    assert_says(
        ask(&[input(pairs(20, usual))], |_| {}),
        &["too short", "4 weeks"],
    );
    let history = [input(pairs(70, usual))];
    let from = |number: i64| {
        ask(&history, |asking| {
            asking.forecasting.start = Some(day(number).to_string())
        })
    };
    assert_says(from(200), &["too long ago"]);
    assert_says(
        from(60),
        &["already runs to", &format!("--until {}", day(59))],
    );
    assert_eq!(likely(&from(84).unwrap()), USUAL_COVERS);
}

#[test]
fn a_night_that_was_far_out_a_year_ago_is_named() {
    let parties = |day: i64| match day {
        39 => 150,
        40 => 0,
        _ => usual(day),
    };
    let forecast = ask(&[input(pairs(399, parties))], |_| {}).unwrap();
    let text = prose(&forecast);
    assert!(
        text.contains("on Friday 14 February 2025, dinner had 300 covers, against the usual 80"),
        "{text}"
    );
    assert!(
        text.contains("on Saturday 15 February 2025, there was no trade"),
        "{text}"
    );
    assert_eq!(likely(&forecast), USUAL_COVERS);
}

/// Half of each day's parties book three weeks ahead, and the rest on the day.
fn book(days: i64, parties_on: impl Fn(i64) -> u32) -> String {
    let mut text = "date,time,size,created\n".to_owned();
    for number in 0..days {
        for party in 0..parties_on(number) {
            let made = day(number - 21 * i64::from(party % 2));
            text += &format!("{},19:{:02},2,{made}\n", day(number), party % 60);
        }
    }
    text
}

#[test]
fn bookings_in_hand_are_added_to_those_usually_yet_to_come() {
    let whole = book(77, |day| if day == 75 { 100 } else { 20 });
    let until = |book: Option<&str>| {
        ask(&[input(&whole)], |asking| {
            asking.services.until = Some(day(69).to_string());
            asking.book = book.map(str::to_owned);
        })
        .unwrap()
    };
    assert_eq!(likely(&until(None)), [40.0; 7]);
    // The half that book on the day are not known yet, though the file has them.
    assert_eq!(
        likely(&until(Some(&whole))),
        [40.0, 40.0, 40.0, 40.0, 40.0, 120.0, 40.0]
    );
    assert_eq!(until(Some(&whole)).days()[5].booked, Some(100.0));

    let is_made =
        |line: &&str| line.ends_with("created") || line[line.len() - 10..] <= *day(69).to_string();
    let exported = Vec::from_iter(whole.lines().filter(is_made)).join("\n");
    assert_eq!(
        likely(&ask(&[input(exported)], |_| {}).unwrap()),
        likely(&until(Some(&whole)))
    );
}

#[test]
fn a_book_with_no_past_is_only_a_lower_bound() {
    let coming = format!(
        "Date,Time,Guests\n{}",
        format!("{},19:00,10\n", day(71)).repeat(7)
    ) + &format!("{},19:00,4\n", day(72));
    let forecast = ask(&[input(pairs(70, usual))], |asking| {
        asking.book = Some(coming)
    })
    .unwrap();
    assert_eq!(likely(&forecast)[..2], [70.0, 40.0]);
    assert_eq!(json(&forecast)["book"], "lower_bound");
}

/// Of 80 covers a day, ten each are booked from one to eight days ahead. Each row may be changed, or dropped.
fn steady_book(days: i64, row: impl Fn(i64, i64, i64) -> Option<(String, &'static str)>) -> String {
    let mut text = "date,time,size,created,status\n".to_owned();
    for number in 0..days {
        for party in 0..40 {
            if let Some((made, status)) = row(number, party, number - party % 8 - 1) {
                text += &format!("{},19:{party:02},2,{made},{status}\n", day(number));
            }
        }
    }
    text
}

fn with_book(history: &str, book: &str) -> maitre::Forecast {
    ask(&[input(history)], |asking| {
        asking.book = Some(book.to_owned())
    })
    .unwrap()
}

#[test]
fn a_book_that_is_old_or_stops_early_does_not_lower_the_forecast() {
    let exported_on = |last: i64, days| {
        steady_book(days, |_, _, made| {
            (made <= last).then(|| (day(made).to_string(), "confirmed"))
        })
    };
    let history = exported_on(69, 70);
    for book in [
        exported_on(69, 77),
        exported_on(69, 72),
        exported_on(64, 77),
    ] {
        assert_eq!(likely(&with_book(&history, &book)), [80.0; 7]);
    }
    assert_eq!(likely(&ask(&[input(&history)], |_| {}).unwrap()), [80.0; 7]);
}

#[test]
fn bookings_count_as_often_as_such_bookings_are_kept() {
    for lost in ["cancelled", "no-show"] {
        let book = |days| {
            steady_book(days, |number, party, made| {
                let status = if number < 70 && party < 8 {
                    lost
                } else {
                    "confirmed"
                };
                (made < 70).then(|| (day(made).to_string(), status))
            })
        };
        assert_eq!(
            likely(&with_book(&book(70), &book(77))),
            [64.0; 7],
            "{lost}"
        );
        assert_eq!(
            likely(&ask(&[input(book(77))], |_| {}).unwrap()),
            [64.0; 7],
            "{lost}"
        );
    }
}

#[test]
fn nothing_that_a_book_learns_after_until_changes_the_answer() {
    let answer = |later: Option<&'static str>| {
        let book = steady_book(77, |number, party, made| match (number < 70, party < 8) {
            (true, true) => Some((String::new(), "confirmed")),
            (true, false) => Some((day(made).to_string(), "confirmed")),
            (false, true) => later.map(|status| (String::new(), status)),
            (false, false) if made < 70 => {
                Some((day(made).to_string(), later.unwrap_or("confirmed")))
            }
            (false, false) => later.map(|status| (day(made).to_string(), status)),
        });
        let forecast = ask(&[input(&book)], |asking| {
            asking.services.until = Some(day(69).to_string());
            asking.book = Some(book.clone());
        });
        Vec::from_iter(forecast.unwrap().days().iter().map(|day| day.covers))
    };
    assert_eq!(answer(Some("confirmed")), answer(None));
    assert_eq!(answer(Some("no-show")), answer(None));
}

#[test]
fn no_booking_is_lost_in_silence() {
    let book = format!(
        "Date,Time,Guests\n{},19:00,6\n{},14:00,20\n{},19:00,25\n",
        day(70),
        day(71),
        day(71)
    );
    let forecast = with_book(&pairs(70, usual), &book);
    assert_eq!(forecast.days()[0].booked, Some(45.0));
    let warnings = format!("{:?}", maitre::Report::warnings(&forecast));
    assert!(
        warnings.contains("6 of the guests who are booked for 2025-03-17"),
        "{warnings}"
    );
}

#[test]
fn the_week_begins_after_until_whatever_the_hours_and_after_a_closure() {
    let mut history = pairs(70, |_| 20);
    for number in 1..=70 {
        history.extend((0..10).map(|party| format!("{},02:{party:02},2\n", day(number))));
    }
    for until in [69, 83] {
        let forecast = ask(&[input(&history)], |asking| {
            asking.services.until = Some(day(until).to_string())
        })
        .unwrap();
        assert_eq!(forecast.days()[0].date(), day(until + 1).to_string());
        assert_eq!(likely(&forecast), [60.0; 7]);
    }
}

#[test]
fn a_book_that_is_newer_than_the_history_counts_in_full() {
    let row = |made: i64| (day(made).to_string(), "confirmed");
    let history = steady_book(70, |_, _, made| Some(row(made)));
    let book = steady_book(77, |_, _, made| (made <= 72).then(|| row(made)))
        + &format!("{},19:00,20,{},confirmed\n", day(75), day(72));
    let forecast = ask(&[input(history)], |asking| {
        asking.book = Some(book);
        asking.forecasting.start = Some(day(72).to_string());
        asking.forecasting.ahead = Some(5);
    });
    for coming in forecast.unwrap().days() {
        let has_the_party = coming.date() == day(75).to_string();
        assert_eq!(
            coming.covers.likely,
            if has_the_party { 100.0 } else { 80.0 }
        );
    }
}

#[test]
fn a_book_that_was_exported_after_the_forecast_s_days_does_not_give_them_away() {
    let row = |made: i64| Some((day(made).to_string(), "confirmed"));
    let history = steady_book(70, |_, _, made| row(made));
    let book = steady_book(100, |_, _, made| row(made))
        + &format!("{},19:00,20,{},confirmed\n", day(74), day(73));
    let forecast = with_book(&history, &book);
    assert_eq!(likely(&forecast), [80.0; 7]);
    assert!(format!("{:?}", maitre::Report::warnings(&forecast)).contains("have passed"));
}
