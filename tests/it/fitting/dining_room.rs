//! What a surveyed floor has: no bar, and only the joins that history needs.

use maitre::{Fit, Reading, Report, Scenario, Services};
use serde_json::json;

use super::rooms::{as_one_service, assert_within, busy, fit_alone, fit_with};
use super::till::{Mess, Till};
use crate::support::{Texts, assert_says, input, json, prose, runs};

fn weekends(settings: &[&str]) -> Scenario {
    let weekends = busy().with(["shifts.0.days=['fri', 'sat']"]).unwrap();
    weekends.with(settings).unwrap()
}

fn with_stools() -> Till {
    let mess = Mess {
        stools: 6,
        ..Mess::NONE
    };
    Till::of(&weekends(&[]), 10, mess, 1)
}

fn read_as(till: &Till, choose: fn(&mut Reading)) -> Fit {
    let mut reading = Reading::default();
    choose(&mut reading);
    maitre::fit(
        None,
        &till.inputs(),
        &reading,
        &Services::default(),
        &runs(20),
    )
    .unwrap()
}

#[test]
#[ignore = "slow"]
fn stools_are_left_out_with_or_without_a_section_and_the_share_is_told() {
    let till = with_stools();
    let orders = || till.orders.values().flatten();
    let sales: u32 = orders().map(|order| order.amounts[0]).sum();
    let diners = orders().filter(|order| order.is_true);
    let share = f64::from(diners.map(|order| order.amounts[0]).sum::<u32>()) / f64::from(sales);
    let readings: [fn(&mut Reading); 3] = [
        |_| {},
        |reading| reading.columns = vec!["section=".into()],
        |reading| reading.filters = vec!["Revenue Center=Dining Room".into()],
    ];
    for reading in readings {
        let fit = read_as(&till, reading);
        assert_eq!(fit.scenario().tables().len(), 15, "{}", fit.text());
        assert!(fit.agrees(), "{}", fit.text());
        assert_within(0.002, json(&fit)["sales_share"].as_f64().unwrap(), share);
        let sentence = format!("covers {:.0}% of the sales", 100.0 * share);
        assert!(prose(&fit).contains(&sentence));
        let doubts = fit.scenario().doubts().texts().concat();
        assert_eq!(doubts.contains(&sentence), share < 0.95);
    }
    let no_amounts = read_as(&till, |reading| reading.columns = vec!["spend=".into()]);
    assert!(
        no_amounts
            .scenario()
            .doubts()
            .texts()
            .concat()
            .contains("% of the covers")
    );
}

#[test]
fn a_bar_that_is_picked_or_is_most_of_the_place_stays() {
    let has_a_counter = |fit: &Fit| fit.scenario().tables().iter().any(|table| table.shared);
    let mut till = with_stools();
    let picked = read_as(&till, |reading| {
        reading.filters = vec!["Revenue Center=Bar".into()]
    });
    assert!(has_a_counter(&picked));
    for orders in till.orders.values_mut() {
        orders.retain(|order| order.centre == "Bar" || order.table == "1");
    }
    assert!(has_a_counter(&fit_alone(&till)));
}

/// Only 12 and 13 join, and only a party of 7 or 8 needs them.
fn one_pair() -> Till {
    let truth = weekends(&[
        "tables=[{ ids = '1-6', seats = 2 }, { ids = '11-17', seats = 4 }, { ids = '21-22', seats = 6 }]",
        "combinations=[{ tables = ['12', '13'], seats = 8, min_party = 7 }]",
    ]);
    let mess = Mess {
        names_one_table: true,
        ..Mess::NONE
    };
    Till::of(&truth.with_demand(0.8).unwrap(), 30, mess, 1)
}

#[test]
fn only_the_neighbour_that_stands_idle_is_assumed_to_join() {
    let fit = fit_alone(&one_pair());
    let joins = json(&fit)["assumed_joins"].take();
    assert_eq!(joins.as_array().unwrap().len(), 1, "{joins}");
    assert_eq!(joins[0]["tables"], json!(["12", "13"]));
    assert!(joins[0]["parties"].as_u64() > Some(10));
    assert!(!fit.scenario().to_toml().contains("join ="));
}

#[test]
fn a_gap_in_the_numbers_or_one_more_guest_makes_no_join() {
    let mut orders = "Opened,Paid,Table,Guests\n".to_owned();
    for day in 1..=28 {
        let at_first = [4, 3, 4, 4, 2, 3, 4, 4, 3, 4, 2, 4, 3, 8][day % 14];
        let at_fifth = if day % 14 == 0 { 3 } else { 2 };
        for (hour, table, guests) in [
            (17, 141, at_first),
            (19, 200, 4),
            (17, 5, at_fifth),
            (19, 6, 2),
            (18, 141, 3),
        ] {
            let date = format!("2026-03-{day:02}");
            orders += &format!("{date} {hour}:05,{date} {hour}:55,{table},{guests}\n");
        }
    }
    let (reading, services) = (Reading::default(), Services::default());
    let fit = maitre::fit(None, [&input(&orders)], &reading, &services, &runs(20)).unwrap();
    assert_eq!(json(&fit)["assumed_joins"], json!([]));
    assert_eq!(json(&fit)["set_aside"].as_array().unwrap().len(), 2);
    assert!(!prose(&fit).contains("cannot seat"));
}

#[test]
#[ignore = "slow"]
fn the_user_may_rule_a_join_in_or_out() {
    let till = one_pair();
    let told = |together: &[&str], apart: &[&str]| {
        fit_with(&till, |services| {
            services.together = together.iter().map(|ids| ids.to_string()).collect();
            services.apart = apart.iter().map(|ids| ids.to_string()).collect();
        })
    };
    let fit = told(&["17+21"], &["13+12"]).unwrap();
    let combinations = fit.scenario().get("combinations").unwrap().to_string();
    assert!(combinations.contains(r#"["17","21"]"#) && !combinations.contains(r#""12","13""#));
    assert_eq!(
        json(&told(&["12+13"], &[]).unwrap())["assumed_joins"],
        json!([])
    );

    assert_says(told(&["12+99"], &[]), &["--together", "no table \"99\""]);
    assert_says(told(&[], &["12"]), &["--apart", "such as 121+122"]);
    assert_says(told(&["12+13"], &["12+13"]), &["also said to stay apart"]);
    let mut services = Services::default();
    services.apart = vec!["12+13".into()];
    let floor = as_one_service(&busy());
    let fit = maitre::fit(
        &floor,
        &till.inputs(),
        &Reading::default(),
        &services,
        &runs(2),
    );
    assert_says(fit, &["--apart", "a floor file has its own joins"]);
}

#[test]
#[ignore = "slow"]
fn a_row_that_joins_is_a_run_of_numbers_and_is_cut_where_the_user_says() {
    let till = Till::of(&weekends(&[]), 20, Mess::NONE, 1);
    let fit = fit_with(&till, |services| services.apart = vec!["13+14".into()]);
    let text = fit.unwrap().scenario().to_toml();
    assert!(
        text.contains("ids = \"11-13\"") && !text.contains("11-17"),
        "{text}"
    );
}
