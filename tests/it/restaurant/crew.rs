//! The kitchen, the servers, money, and guests who change through the evening.

use maitre::{Metric, Scenario, Simulation};

use crate::support::{Texts, assert_says, fates, json, number, play, records, room, runs};

const TABLES: &str = "{ ids = '1-4', seats = 20 }";

fn value(simulation: &Simulation, metric: Metric) -> f64 {
    simulation.metrics()[metric].value.unwrap()
}

fn column(simulation: &Simulation, name: &str) -> Vec<f64> {
    records(simulation)
        .iter()
        .map(|row| number(row, name))
        .collect()
}

fn causes(simulation: &Simulation) -> [f64; 4] {
    let document = json(simulation);
    ["table", "server", "kitchen", "kept"]
        .map(|cause| document["wait_causes"][cause]["value"].as_f64().unwrap())
}

#[test]
fn an_order_waits_for_those_before_it_and_lengthens_the_stay() {
    let scenario = room(TABLES, &["kitchen.covers_per_hour=12"]);
    let played = play(
        &scenario,
        "time,size,stay\n0,4,30\n5,2,30\n6,1,30\n100,1,30",
    );
    assert_eq!(column(&played, "left"), [30.0, 50.0, 60.0, 130.0]);
    assert_eq!(
        value(&played, Metric::KitchenDelayMean),
        (15.0 + 24.0) / 4.0
    );
    assert_eq!(value(&played, Metric::KitchenUse), 40.0 / 480.0);
}

#[test]
fn a_kitchen_that_is_behind_holds_up_walk_ins_only() {
    let scenario = room(
        TABLES,
        &["kitchen={ covers_per_hour = 12, max_delay = 10 }"],
    );
    let guests = "time,size,source\n0,6,\n5,2,\n15,1,booked";
    // The booked party's order puts the kitchen five minutes further behind.
    assert_eq!(fates(&scenario, guests), ["1 0", "3 20", "2 0"]);
    assert_eq!(causes(&play(&scenario, guests)), [0.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_party_waits_for_a_server_though_a_table_is_free() {
    let scenario = room(
        TABLES,
        &[
            "servers={ count = 1, parties_each = 2, gap = 5 }",
            "service.reset=10",
        ],
    );
    let played = play(&scenario, "time,size,stay\n0,2,30\n1,2,60\n10,2,60");
    assert_eq!(column(&played, "seated"), [0.0, 5.0, 30.0]);
    assert_eq!(causes(&played), [0.0, 1.0, 0.0, 0.0]);
    assert_eq!(value(&played, Metric::ServerUse), 150.0 / 960.0);
}

#[test]
fn the_last_server_to_go_ends_the_seating() {
    let scenario = room(
        TABLES,
        &["servers={ count = { '18:00' = 1, '19:00' = 0 }, parties_each = 1 }"],
    );
    assert_eq!(
        fates(&scenario, "time,size\n0,2\n10,2\n70,2"),
        ["1 0", "closed 50", "closed 0"]
    );
    assert!(scenario.warnings().texts()[0].contains("no server is on duty 19:00-02:00"));
}

#[test]
fn every_minute_of_waiting_has_one_cause() {
    let scenario = room("{ ids = '1', seats = 4 }", &["bookings.assign=locked"]);
    // The second walk-in waits 20 minutes for the table, and then 30 while it is kept for the booking.
    let guests = "time,size,stay,patience,source\n0,2,30,,\n10,2,30,50,\n90,2,30,,booked";
    assert_eq!(causes(&play(&scenario, guests)), [0.4, 0.0, 0.0, 0.6]);
}

#[test]
fn profit_is_the_margin_less_the_wages_and_may_be_negative() {
    let settings = [
        "servers={ count = { '18:00' = 1, '01:00' = 3 }, parties_each = 4, cost = 20 }",
        "money.margin=0.5",
        "parties.0.spend=30",
    ];
    let played = play(&room(TABLES, &settings), "time,size\n0,4");
    assert_eq!(value(&played, Metric::Profit), 60.0 - 200.0);
}

#[test]
fn stays_and_sizes_go_by_the_time_that_a_party_comes() {
    let settings = [
        "service.stay_factor={ '19:00' = 0.5, '22:00' = 2 }",
        "parties=[{ size = 2, share = { '18:00' = 1, '21:00' = 0 }, stay = 40 }, \
                  { size = 5, share = { '18:00' = 0, '21:00' = 1 }, stay = 40 }]",
        "walk_ins.per_hour=1",
    ];
    let scenario = room("{ ids = '1-30', seats = 6 }", &settings);
    let rows = records(&maitre::simulate(&scenario, &runs(20)).unwrap());
    assert!(rows.len() > 100);
    for row in rows {
        let came = number(&row, "arrived");
        let stay = number(&row, "left") - number(&row, "seated");
        assert_eq!(number(&row, "size"), if came < 180.0 { 2.0 } else { 5.0 });
        assert_eq!(stay.round(), if came < 240.0 { 20.0 } else { 80.0 });
    }
    let listed = play(&scenario, "time,size,stay\n0,2,\n1,2,40");
    assert_eq!(column(&listed, "left"), [20.0, 41.0]);
}

#[test]
fn sections_add_up_to_the_room() {
    let tables = "{ ids = '1-3', seats = 20 }, { ids = 'P1-P2', seats = 20, section = 'patio' }";
    let scenario = room(
        tables,
        &[
            "walk_ins={ per_hour = 3, patience = 10 }",
            "parties.0.spend=10",
        ],
    );
    let document = json(&maitre::simulate(&scenario, &runs(100)).unwrap());
    let of = |section: &str, metric: &str| {
        document["by_section"][section][metric]["value"]
            .as_f64()
            .unwrap()
    };
    let whole = |metric: &str| document["metrics"][metric]["value"].as_f64().unwrap();
    for metric in ["seated", "covers", "revenue"] {
        assert!((of("main", metric) + of("patio", metric) - whole(metric)).abs() < 1e-9);
    }
    let pooled = 0.6 * of("main", "table_occupancy") + 0.4 * of("patio", "table_occupancy");
    assert!((pooled - whole("table_occupancy")).abs() < 1e-9);
    assert!(of("main", "table_occupancy") > of("patio", "table_occupancy"));
}

#[test]
fn a_key_that_makes_no_sense_is_an_error_on_its_line() {
    let cases = [
        (
            "servers = { count = 0, parties_each = 4 }",
            "no server is on duty while guests arrive",
        ),
        (
            "servers = { count = { '23:00' = 2 }, parties_each = 4 }",
            "no server is on duty",
        ),
        (
            "servers = { count = 2.5, parties_each = 4 }",
            "a whole number",
        ),
        (
            "servers = { count = 2, parties_each = 0 }",
            "a whole number from 1",
        ),
        ("servers = { count = 2 }", "needs the key \"parties_each\""),
        ("kitchen = { covers_per_hour = 0 }", "a number above 0"),
        (
            "kitchen = { max_delay = 5 }",
            "needs the key \"covers_per_hour\"",
        ),
        ("money = { margin = 70 }", "a share from 0 to 1"),
        ("money = { currency = '1,000' }", "a sign or a code"),
    ];
    for (line, complaint) in cases {
        let text = format!(
            "version = 1\n{line}\ntables = [{TABLES}]\nparties = [{{ size = 2, stay = 9 }}]\n\
             service = {{ opens = '18:00', last_arrival = '22:00' }}"
        );
        assert_says(Scenario::from_toml("room", &text), &["line 2", complaint]);
    }
    let plain = room(TABLES, &["walk_ins.per_hour=1"]);
    assert_says(
        plain.with(["service.stay_factor=0"]),
        &["a factor from 0.01"],
    );
    let nobody_late = "parties.0.share={ '18:00' = 1, '21:00' = 0 }";
    assert_says(plain.with([nobody_late]), &["parties arrive from 21:00"]);
}

#[test]
fn the_interval_of_a_kitchen_delay_spans_the_step_that_it_may_be_on() {
    // Each run has delays of 0, 5, 10 ... minutes for as many singles as book the one sitting.
    let settings = [
        "parties=[{ size = 1, share = 1, stay = 9 }]",
        "bookings={ per_hour = 0.75, times = ['18:00'] }",
        "kitchen.covers_per_hour=12",
    ];
    let scenario = room("{ ids = '1-40', seats = 1 }", &settings);
    let p90 = |count, seed| {
        maitre::simulate(&scenario, &runs(count).seed(seed))
            .unwrap()
            .metrics()[Metric::KitchenDelayP90]
    };
    let truth = p90(20_000, 99).value.unwrap();
    let estimates: Vec<_> = (0..40).map(|seed| p90(64, seed)).collect();
    let is_on_another_step = |value: f64| (value - truth).abs() > 1.0;
    assert!(
        estimates
            .iter()
            .any(|estimate| is_on_another_step(estimate.value.unwrap()))
    );
    let covering = estimates.iter().filter(|estimate| {
        (estimate.low.unwrap() - 0.1..=estimate.high.unwrap() + 0.1).contains(&truth)
    });
    assert!(covering.count() >= 37);
}

#[test]
fn a_target_on_a_kitchen_that_is_not_there_is_refused() {
    let plain = room(TABLES, &["walk_ins.per_hour=1"]);
    let sweep = |vary| maitre::sweep(&plain, &[vary], &["kitchen_delay_p90<=5"], &runs(2));
    assert_says(sweep("demand=1,2"), &["no [kitchen]"]);
    assert!(sweep("kitchen.covers_per_hour=10,20").is_ok());
    let mut search = maitre::Search::default();
    search.by = Some(Metric::ServerUse);
    assert_says(
        maitre::optimize(&plain, &search, &runs(1)),
        &["no [servers]"],
    );
}
