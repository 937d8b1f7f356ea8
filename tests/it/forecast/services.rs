//! Waits, side rooms and the rota, from a till with tables.

use std::sync::LazyLock;

use maitre::{Input, Metric, Report, Scenario, simulate};

use super::{ask, day, likely};
use crate::fitting::till::{Mess, Till};
use crate::support::{assert_says, json, runs};

const WEEKS: i64 = 16;

/// It is full on most nights, and a function has the side room on four in ten.
static TILL: LazyLock<Till> = LazyLock::new(|| {
    let truth = r#"
version = 1
tables = [{ ids = "1-10", seats = 4 }, { ids = "31-36", seats = 4 }]
parties = [{ size = "2-4", share = 1, stay = { mean = 70, sd = 15 }, spend = 30 }]
service = { opens = "17:00", last_arrival = "22:00", reset = 5 }
walk_ins = { per_hour = { "17:00" = 6, "18:30" = 16, "20:30" = 5 }, patience = 15 }
shifts = [{ name = "dinner", days = ["thu", "fri", "sat"] }]
"#;
    let mess = Mess {
        side_rooms: &["31-36"],
        slips: true,
        ..Mess::NONE
    };
    Till::of(
        &Scenario::from_toml("truth", truth).unwrap(),
        WEEKS,
        mess,
        3,
    )
});

fn next(weekday: i64) -> String {
    day(7 * WEEKS + weekday).to_string()
}

#[test]
#[ignore = "slow"]
fn nothing_after_until_changes_the_answer() {
    let until = day(7 * 12 - 1).to_string();
    let answer = |inputs: &[Input]| {
        let forecast = ask(inputs, |asking| {
            asking.services.until = Some(until.clone());
            asking.forecasting.parties_each = Some(4);
        })
        .unwrap();
        let json = json(&forecast);
        assert!(json["services"][0]["server_hours"].is_number());
        (
            forecast.text(),
            json["services"].clone(),
            json["backtest"].clone(),
        )
    };
    let mut cut = Till::clone(&TILL);
    cut.orders.retain(|date, _| date.to_string() <= until);
    let mut changed = Till::clone(&TILL);
    for order in changed
        .orders
        .range_mut(day(7 * 12)..)
        .flat_map(|(_, orders)| orders)
    {
        order.guests *= 4;
        order.table += "9";
    }
    let whole = answer(&TILL.inputs());
    assert_eq!(answer(&cut.inputs()), whole);
    assert_eq!(answer(&changed.inputs()), whole);
}

#[test]
#[ignore = "slow"]
fn a_function_costs_covers_and_the_other_nights_need_its_room() {
    let untold = ask(&TILL.inputs(), |_| {}).unwrap();
    let told = ask(&TILL.inputs(), |asking| {
        asking.forecasting.close = vec![format!("{}=30-39", next(4))]
    })
    .unwrap();
    let (usual, known) = (likely(&untold), likely(&told));
    assert!(
        known[1] < 0.93 * usual[1] && known[0] > usual[0],
        "{usual:?} {known:?}"
    );
    let (untold, told) = (json(&untold), json(&told));
    assert!(
        told["backtest"]["error"].as_f64().unwrap() < untold["backtest"]["error"].as_f64().unwrap()
    );
    assert_eq!(told["services"][0]["rooms_to_open"][0][0], "31");
    assert_eq!(told["services"][1]["rooms_to_open"], serde_json::json!([]));
    assert!(!told["services"][1]["full"].as_array().unwrap().is_empty());
}

#[test]
#[ignore = "slow"]
fn a_closing_that_the_history_has_no_like_of_is_simulated() {
    let closing = |tables: &str| {
        ask(&TILL.inputs(), |asking| {
            asking.forecasting.close = vec![format!("{}={tables}", next(4))]
        })
    };
    let [few, most] = ["1", "1-9"].map(|tables| likely(&closing(tables).unwrap())[1]);
    assert!(most < 0.7 * few, "{most} against {few}");
    assert_says(
        ask(&TILL.inputs(), |asking| {
            asking.forecasting.close = vec![format!("{}=1", next(0))]
        }),
        &["--close", "no service like"],
    );
    assert_says(closing("patio"), &["--close", "patio"]);
    assert_says(closing("1-40"), &["--close", "every table is closed"]);
}

#[test]
#[ignore = "slow"]
fn the_rota_is_that_of_the_written_scenario_and_a_stricter_target_costs_hours() {
    let with_target = |target: &[&str]| {
        ask(&TILL.inputs(), |asking| {
            asking.forecasting.parties_each = Some(3);
            asking.forecasting.stint = Some(2.5);
            asking.forecasting.event = vec![format!("{}=0.5", next(4))];
            asking.forecasting.target = target.iter().map(|&target| target.to_owned()).collect();
        })
        .unwrap()
    };
    let forecast = with_target(&[]);
    let written = Scenario::from_toml("written", &forecast.scenario().unwrap().to_toml()).unwrap();
    let again = simulate(&written, &runs(200)).unwrap();
    let hours = |json: &serde_json::Value| json["server_hours"].as_f64().unwrap();
    let [usual, strict] = [&forecast, &with_target(&["0.5%"])].map(json);
    for (position, shift) in again.shifts().iter().enumerate() {
        let service = &usual["services"][position];
        let covers = shift.metrics[Metric::Covers].value.unwrap();
        assert_eq!(service["metrics"]["covers"]["value"], covers);
        assert!((covers / service["covers"]["likely"].as_f64().unwrap() - 1.0).abs() < 0.05);
        let stints = service["servers"].as_array().unwrap().iter();
        let lengths = Vec::from_iter(
            stints.map(|stint| stint["to"].as_f64().unwrap() - stint["from"].as_f64().unwrap()),
        );
        assert!(lengths.iter().all(|&minutes| minutes >= 150.0));
        assert_eq!(lengths.iter().sum::<f64>(), 60.0 * hours(service));
        assert!(service["server_wait_share"].as_f64().unwrap() <= 0.05);
        assert!(hours(&strict["services"][position]) > hours(service));
    }
    assert!(
        with_target(&["covers>=1000"])
            .text()
            .contains("No number of servers")
    );
}

#[test]
fn with_no_load_there_is_no_rota_and_it_asks_for_one() {
    let unnamed = TILL.files().into_iter().map(|(name, text)| {
        Input::read(&name, text.replacen("Server", "Remark", 1).as_bytes()).unwrap()
    });
    let forecast = ask(&Vec::from_iter(unnamed), |_| {}).unwrap();
    assert!(
        forecast
            .warnings()
            .iter()
            .any(|warning| warning.to_string().contains("--parties-each 4"))
    );
    let service = &json(&forecast)["services"][0];
    assert!(service["server_hours"].is_null() && service["metrics"].is_object());
}
