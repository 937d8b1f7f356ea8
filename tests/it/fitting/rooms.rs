//! Invented restaurants, whose truth a fit should find.

use maitre::{Fit, Metric, Reading, Scenario, Services, simulate};

use super::till::Till;
use crate::support::runs;

/// Open every evening. About 74 parties come, and 57 sit.
pub(crate) fn busy() -> Scenario {
    let text = "
        version = 1
        tables = [
          { ids = '1-6', seats = 2, join = { max = 2 } },
          { ids = '11-17', seats = 4, join = { max = 2 } },
          { ids = '21-22', seats = 6 },
        ]
        parties = [
          { size = 1, share = 7, stay = { mean = 55, sd = 16 }, spend = 38 },
          { size = 2, share = 47, stay = { mean = 68, sd = 20 }, spend = 42 },
          { size = '3-4', share = 33, stay = { mean = 78, sd = 23 }, spend = 40 },
          { size = '5-6', share = 10, stay = { mean = 90, sd = 26 }, spend = 38 },
          { size = '7-8', share = 3, stay = { mean = 100, sd = 30 }, spend = 38 },
        ]
        service = { opens = '17:00', last_arrival = '22:00', reset = 12 }
        shifts = [{ name = 'dinner', days = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] }]

        [walk_ins]
        per_hour = { '17:00' = 10, '18:00' = 16, '19:00' = 21, '20:00' = 17, '21:00' = 10 }
        patience = { mean = 25, sd = 10 }
        night_cv = 0.15";
    Scenario::from_toml("busy", text).unwrap()
}

/// Too many of its 16 tables seat four or six. It is open on Fridays and Saturdays, and has these `settings` too.
pub(crate) fn of_large_tables(settings: &[&str]) -> Scenario {
    let own = [
        "tables=[{ ids = '1-3', seats = 2 }, { ids = '11-19', seats = 4 }, { ids = '21-24', seats = 6 }]",
        "parties=[{ size = '1-2', share = 55, stay = { mean = 68, sd = 20 }, spend = 40 }, \
         { size = '3-4', share = 36, stay = { mean = 80, sd = 22 }, spend = 40 }, \
         { size = '5-6', share = 9, stay = { mean = 95, sd = 25 }, spend = 40 }]",
        "shifts=[{ name = 'fri-dinner', days = ['fri'] }, { name = 'sat-dinner', days = ['sat'] }]",
        "service.reset=6",
    ];
    busy()
        .with(own.iter().chain(settings))
        .unwrap()
        .with_demand(0.85)
        .unwrap()
}

/// 56 tables, half booked. Stays and sizes change through the evening, and Saturdays have nearly twice the covers of
/// Mondays.
pub(crate) fn large() -> Scenario {
    let mut text = "
        version = 1
        tables = [
          { ids = '1-18', seats = 2, join = { max = 6 } },
          { ids = '21-50', seats = 4, join = { max = 6 } },
          { ids = '61-66', seats = 6, min_party = 4 },
          { ids = '71-72', seats = 8, min_party = 5 },
        ]
        parties = [
          { size = 1, share = 5, stay = { mean = 62, sd = 26 }, planned_stay = 90, spend = 60 },
          { size = 2, share = { '17:00' = 36, '19:00' = 48, '21:00' = 68 }, stay = { mean = 86, sd = 27 }, planned_stay = 95, spend = 66 },
          { size = '3-4', share = 33, stay = { mean = 96, sd = 29 }, planned_stay = 110, spend = 62 },
          { size = '5-6', share = 10, stay = { mean = 110, sd = 32 }, planned_stay = 125, spend = 60 },
          { size = '7-10', share = 4, stay = { mean = 125, sd = 35 }, planned_stay = 140, spend = 62 },
          { size = '11-22', share = 0.8, stay = { mean = 150, sd = 40 }, planned_stay = 170, spend = 70 },
        ]
        service = { opens = '17:00', last_arrival = '22:30', reset = 9, stay_factor = { '17:00' = 0.95, '18:00' = 1.05, '19:00' = 1.13, '20:00' = 1.05, '21:00' = 0.92, '22:00' = 0.8 } }
        walk_ins = { patience = { mean = 20, sd = 8 }, night_cv = 0.13 }
        bookings = { flexibility = 60, no_show = 0.06, late = { dist = 'normal', mean = 3, sd = 9 } }\n"
        .to_owned();
    let days = [
        ("mon", 0.62),
        ("tue", 0.72),
        ("wed", 0.8),
        ("thu", 0.9),
        ("fri", 1.15),
        ("sat", 1.3),
        ("sun", 0.7),
    ];
    for (day, demand) in days {
        let rates = |share: f64| {
            let hours = [30.0, 42.0, 44.0, 34.0, 22.0, 10.0].iter().zip(17..);
            let rates: Vec<String> = hours
                .map(|(rate, hour)| format!("'{hour}:00' = {}", rate * demand * share))
                .collect();
            format!("{{ per_hour = {{ {} }} }}", rates.join(", "))
        };
        text += &format!(
            "[[shifts]]\nname = '{day}'\ndays = ['{day}']\nwalk_ins = {}\nbookings = {}\n",
            rates(0.55),
            rates(0.5)
        );
    }
    Scenario::from_toml("large", &text).unwrap()
}

pub(crate) fn fit_alone(till: &Till) -> Fit {
    fit_with(till, |_| {}).unwrap()
}

pub(crate) fn fit_with(till: &Till, choose: impl FnOnce(&mut Services)) -> maitre::Result<Fit> {
    let mut services = Services::default();
    choose(&mut services);
    maitre::fit(
        None,
        &till.inputs(),
        &Reading::default(),
        &services,
        &runs(1000),
    )
}

/// `floor` is kept.
pub(crate) fn fit_on(floor: &Scenario, till: &Till, choose: impl FnOnce(&mut Services)) -> Fit {
    let mut services = Services::default();
    choose(&mut services);
    maitre::fit(
        floor,
        &till.inputs(),
        &Reading::default(),
        &services,
        &runs(1000),
    )
    .unwrap()
}

/// The one shift of a room, as a scenario of one service.
pub(crate) fn as_one_service(room: &Scenario) -> Scenario {
    let mut document: serde_json::Value = serde_json::from_str(&room.to_json()).unwrap();
    document["shifts"] = serde_json::Value::Null;
    Scenario::from_json("floor", &document.to_string()).unwrap()
}

/// Over a week.
pub(crate) fn figure(scenario: &Scenario, metric: Metric) -> f64 {
    simulate(scenario, &runs(2000)).unwrap().metrics()[metric]
        .value
        .unwrap()
}

pub(crate) fn parties(scenario: &Scenario) -> f64 {
    figure(scenario, Metric::Seated) + figure(scenario, Metric::Lost)
}

#[track_caller]
pub(crate) fn assert_within(share: f64, found: f64, truth: f64) {
    println!("{found:.1} against a true {truth:.1}");
    assert!(
        (found / truth - 1.0).abs() <= share,
        "{found} against {truth}"
    );
}
