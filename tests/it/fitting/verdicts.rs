//! The verdict passes sound histories, and names what is wrong with others.

use maitre::{Fit, Illustrated, Reading, Report, Services};

use super::rooms::{as_one_service, assert_within, busy, fit_alone, fit_on};
use super::till::{Mess, Order, Till};
use crate::support::{input, json, prose, rows, runs};

#[track_caller]
fn assert_doubted(fit: &Fit, words: &str) {
    assert_ne!(json(fit)["verdict"], "agrees");
    assert!(
        prose(fit).contains("Do not trust") && prose(fit).contains(words),
        "{}",
        fit.text()
    );
}

#[test]
#[ignore = "slow"]
fn nine_in_ten_sound_histories_agree() {
    let mut doubted = Vec::new();
    for seed in 0..20 {
        let demand = [0.3, 0.6, 1.0, 1.4][seed as usize % 4];
        let weeks = [8, 9, 12, 16, 26][seed as usize % 5];
        let truth = busy()
            .with_demand(demand)
            .unwrap()
            .with(["shifts.0.days=['wed', 'fri', 'sat']"]);
        let mess = Mess {
            slips: seed % 3 == 0,
            ..Mess::NONE
        };
        let fit = fit_alone(&Till::of(&truth.unwrap(), weeks, mess, seed));
        assert_eq!(json(&fit)["held_out_weeks"], weeks / 2);
        if json(&fit)["verdict"] != "agrees" {
            doubted.push(fit.text());
        }
    }
    println!("{} of 20 sound histories are doubted", doubted.len());
    assert!(doubted.len() <= 2, "{}", doubted.concat());
}

#[test]
#[ignore = "slow"]
fn a_wrong_floor_does_not_agree() {
    let till = Till::of(&busy(), 10, Mess::NONE, 1);
    let floor = as_one_service(&busy());
    let on = |settings: &[&str]| fit_on(&floor.with(settings).unwrap(), &till, |_| {});
    assert_eq!(json(&on(&[]))["verdict"], "agrees");

    let smaller = on(&["tables.1.count=3"]);
    assert_doubted(
        &smaller,
        "15 tables in regular use, and the floor file has 11",
    );
    assert_eq!(json(&smaller)["verdict"], "disagrees");
    assert_eq!(smaller.hidden_demand(), 0.0);
    assert_doubted(&on(&["tables.1.count=16"]), "the floor file has 24");
    assert_doubted(
        &on(&["tables.1.join.max=1", "tables.2.seats=4"]),
        "cannot seat some parties of 5 or more",
    );
    assert_doubted(&on(&["tables.1.seats=8"]), "and the floor file has 80");
    assert_doubted(&on(&["service.reset=40"]), "too little room");
}

#[test]
#[ignore = "slow"]
fn pooled_bar_tabs_do_not_agree() {
    let mess = Mess {
        bar_tabs: 40,
        ..Mess::NONE
    };
    let till = Till::of(
        &busy().with(["shifts.0.days=['fri']"]).unwrap(),
        20,
        mess,
        1,
    );
    let floor = as_one_service(&busy());
    let read_as = |choose: fn(&mut Reading)| {
        let mut reading = Reading::default();
        choose(&mut reading);
        let services = Services::default();
        maitre::fit(&floor, &till.inputs(), &reading, &services, &runs(300)).unwrap()
    };
    assert_eq!(json(&read_as(|_| {}))["verdict"], "agrees");
    let both = read_as(|reading| {
        reading.filters = vec![
            "Revenue Center=Bar".into(),
            "Revenue Center=Dining Room".into(),
        ]
    });
    assert_doubted(&both, "The section \"Bar\" is fitted with the rest");
    let no_sections = read_as(|reading| reading.columns = vec!["section=".into()]);
    assert_doubted(&no_sections, "look like a bar");
    let nor_tables = read_as(|reading| reading.columns = vec!["section=".into(), "tables=".into()]);
    assert_doubted(&nor_tables, "look like bar tabs");
}

#[test]
fn weeks_that_the_model_has_not_seen_can_fail_it() {
    let truth = busy()
        .with_demand(0.5)
        .unwrap()
        .with(["shifts.0.days=['fri']", "walk_ins.night_cv=0"]);
    let mut till = Till::of(&truth.unwrap(), 52, Mess::NONE, 1);
    for orders in till.orders.values_mut().skip(1).step_by(2) {
        orders.truncate(orders.len() / 2);
    }
    let fit = fit_alone(&till);
    assert_doubted(&fit, "in the weeks held out");
    assert_doubted(&fit, "some weeks were unlike the rest");
}

#[test]
fn each_form_has_history_beside_the_model_for_each_shift() {
    let mut till = Till::of(
        &busy().with(["shifts.0.days=['fri', 'sat']"]).unwrap(),
        12,
        Mess::NONE,
        1,
    );
    till.orders.values_mut().nth(4).unwrap().truncate(12);
    let fit = fit_alone(&till);
    let shift = &json(&fit)["shifts"][0];
    assert_eq!(shift["far_out"][0]["date"], "2025-01-24");
    assert!(prose(&fit).contains("2025-01-24 fri-dinner (12 against"));
    let first_row = &rows(&fit.csv())[0];
    assert_eq!(first_row["shift"], "fri-dinner");
    assert_eq!(
        first_row["held_out_model"],
        shift["held_out"]["guests_by_time"][0]["model"].to_string()
    );
    let html = fit.html().unwrap();
    assert!(
        html.contains("Errors on the weeks held out")
            && html.contains("Guests at tables, sat-dinner")
    );
    assert_eq!(fit.charts().unwrap().len(), 2);
}

/// The busy room's Fridays, as `change` leaves each order of the second half.
fn fit_after(change: fn(&mut Vec<Order>)) -> Fit {
    let truth = busy().with(["shifts.0.days=['fri']"]).unwrap();
    let mut till = Till::of(&truth, 24, Mess::NONE, 1);
    till.orders.values_mut().skip(12).for_each(change);
    fit_alone(&till)
}

#[test]
#[ignore = "slow"]
fn what_changed_in_a_history_is_told() {
    let renumbered = fit_after(|orders| {
        for order in orders {
            order.table = format!("1{}", order.table.replace('+', "+1").replace("11", "31"));
        }
    });
    assert!(prose(&renumbered).contains("The floor changed on 2025-04-04"));
    assert_eq!(json(&renumbered)["services"], 12);
    let quieter = fit_after(|orders| orders.retain(|order| order.guests != 2 && order.guests != 4));
    assert_eq!(json(&quieter)["since"], "2025-04-04", "{}", quieter.text());
    let uncounted = fit_after(|orders| {
        for order in orders {
            order.guests = 1;
        }
    });
    assert_doubted(&uncounted, "guest count was left at 1");
}

#[test]
#[ignore = "slow"]
fn a_split_bill_with_numbers_of_its_own_is_one_party() {
    let split = fit_after(|orders| orders.extend_from_within(..10));
    assert_eq!(json(&split)["covers"], json(&fit_after(|_| {}))["covers"]);
    assert!(split.text().contains("joined to its party"));
}

#[test]
fn a_few_nights_are_too_little_to_agree() {
    assert_doubted(
        &fit_alone(&Till::of(&busy(), 2, Mess::NONE, 1)),
        "too little history",
    );
}

#[test]
fn seven_weeks_that_touch_eight_of_the_calendar_are_not_split() {
    let mut export = String::from("Opened,Paid,Guests,Table\n");
    let friday = jiff::civil::date(2026, 1, 2);
    for day in friday.series(jiff::Span::new().days(1)).take(47) {
        for table in 1..=6 {
            export += &format!("{day} 18:{table}0,{day} 19:{table}0,2,{table}\n");
        }
    }
    let (reading, services) = (Reading::default(), Services::default());
    let fit = maitre::fit(None, &input(export), &reading, &services, &runs(10)).unwrap();
    assert!(!prose(&fit).contains("had not seen"), "{}", fit.text());
    assert!(!prose(&fit).contains("first fitted to"), "{}", fit.text());
}

#[test]
fn a_test_too_loose_to_fail_is_no_agreement() {
    let wild = ["shifts.0.days=['fri']", "walk_ins.night_cv=0.7"];
    let truth = busy().with_demand(0.4).unwrap().with(wild).unwrap();
    let fit = fit_alone(&Till::of(&truth, 8, Mess::NONE, 1));
    assert_doubted(&fit, "a wrong model would match too");
}

#[test]
#[ignore = "slow"]
fn the_verdict_and_its_figures_do_not_change_with_the_runs() {
    let truth = busy().with(["shifts.0.days=['fri', 'sat']"]).unwrap();
    let exports = Till::of(&truth, 10, Mess::NONE, 1).inputs();
    let (reading, services) = (Reading::default(), Services::default());
    let [few, many] = [1, 3000].map(|count| {
        let mut fit =
            json(&maitre::fit(None, &exports, &reading, &services, &runs(count)).unwrap());
        [fit["verdict"].take(), fit["shifts"].take()]
    });
    assert_eq!(few, many);
}

#[test]
#[ignore = "slow"]
fn one_small_shift_does_not_condemn_the_week() {
    let truth = busy().with([
        "shifts.0.days=['thu', 'fri', 'sat', 'sun']",
        "walk_ins.night_cv=0",
    ]);
    let mut till = Till::of(&truth.unwrap(), 30, Mess::NONE, 1);
    // The Thursdays of the weeks that are held out are unlike the others.
    for (week, orders) in till.orders.values_mut().step_by(4).enumerate() {
        orders.truncate([18, 4][week % 2]);
    }
    let fit = fit_alone(&till);
    assert_ne!(json(&fit)["shifts"][0]["verdict"], "agrees");
    assert!(fit.agrees(), "{}", fit.text());
    assert!(prose(&fit).contains("The model is off in thu-dinner"));
}

#[test]
#[ignore = "slow"]
fn the_peak_of_a_short_history_is_not_raised_by_its_luck() {
    let level = ["walk_ins.per_hour=6", "walk_ins.night_cv=0"];
    let truth = busy().with(level).unwrap();
    let (mut peaks, mut highest, mut plateau) = (0.0, 0.0, 0.0);
    for seed in 0..4 {
        let fit = json(&fit_alone(&Till::of(&truth, 6, Mess::NONE, seed)));
        for shift in fit["shifts"].as_array().unwrap() {
            let periods = shift["guests_by_time"].as_array().unwrap().iter();
            let guests = Vec::from_iter(periods.map(|period| period["history"].as_f64().unwrap()));
            peaks += shift["peak_guests"]["history"].as_f64().unwrap();
            highest += guests.iter().copied().fold(0.0, f64::max);
            plateau += guests[8..18].iter().sum::<f64>() / 10.0;
        }
    }
    assert!(highest > 1.1 * plateau);
    assert_within(0.05, peaks, plateau);
}
