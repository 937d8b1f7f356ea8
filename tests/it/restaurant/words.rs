//! How money, the crew and a week read in text, reports and charts.

use maitre::{Illustrated, Options, Report, Scenario, Search, compare, optimize, simulate, sweep};

const SERVICE: &str = r#"
version = 1
service = { opens = "18:00", last_arrival = "21:00", stay_factor = 0.9 }
tables = [{ ids = "1-8", seats = 4 }, { ids = "9-10", seats = 4, section = "patio" }]
parties = [{ size = "1-4", share = 1, stay = 60, spend = 30 }]
walk_ins = { per_hour = 10, patience = 20 }
kitchen = { covers_per_hour = 60, max_delay = 15 }
servers = { count = 2, parties_each = 2, gap = 3, cost = 40 }
money = { currency = "€", margin = 0.7 }
"#;
const SHIFTS: &str = r#"
shifts = [
  { name = "../Quiet lunch", weight = 5, walk_ins = { per_hour = 1 } },
  { name = "dinner", days = ["sat"] },
]
"#;

fn service(settings: &[&str]) -> Scenario {
    let scenario = Scenario::from_toml("bistro", SERVICE).unwrap();
    scenario.with(settings).unwrap()
}

fn week() -> Scenario {
    Scenario::from_toml("bistro", &format!("{SERVICE}{SHIFTS}")).unwrap()
}

fn runs() -> Options {
    Options::default().runs(40)
}

/// Wherever the lines break.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let flat = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(flat.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

#[test]
fn a_loss_has_its_sign_before_its_currency() {
    let closed = ["walk_ins.per_hour=0"];
    let text = simulate(&service(&closed), &runs()).unwrap().text();
    assert_says(&text, &["Profit -€240 -€240 to -€240"]);
    let in_francs = service(&closed).with(["money.currency=CHF"]).unwrap();
    assert_says(
        &simulate(&in_francs, &runs()).unwrap().text(),
        &["Profit -CHF 240"],
    );
}

#[test]
fn a_currency_stays_text_in_a_report_and_its_charts() {
    let scenario = service(&["money.currency='<i>&'"]);
    let swept = sweep(&scenario, &["servers.count=1,2"], &["profit>=100"], &runs()).unwrap();
    let html = swept.html().unwrap();
    assert!(html.contains("profit at least &lt;i&gt;&amp;100") && !html.contains("<i>"));
    let charts = swept.charts().unwrap();
    assert!(charts[0].svg().contains("&lt;i&gt;&amp;0"));
    assert!(!swept.csv().contains("<i>"));
}

#[test]
fn a_queue_that_never_settles_is_put_down_to_its_cause() {
    let cases = [
        (
            ["servers.count=1", "kitchen.covers_per_hour=500"],
            "the servers can take them",
        ),
        (
            ["servers.count=20", "kitchen.covers_per_hour=6"],
            "the kitchen can cook for them",
        ),
    ];
    for (settings, cause) in cases {
        let scenario = service(&settings)
            .with(["walk_ins.patience=10000"])
            .unwrap();
        assert_says(
            &simulate(&scenario, &runs()).unwrap().text(),
            &["never settles", cause],
        );
    }
}

#[test]
fn a_sweep_says_what_each_server_buys_and_which_shift_wants_more() {
    let text = sweep(&week(), &["servers.count=1,2,3"], &[], &runs())
        .unwrap()
        .text();
    assert_says(
        &text,
        &[
            "40 weeks at each of 3 points",
            "By profit, the best is 1 server (",
            "From 2 servers to 3, covers rise by",
            "After costs, profit falls by €",
            "for dinner it is 3 servers",
        ],
    );
}

#[test]
fn a_comparison_names_the_shift_that_goes_against_the_week() {
    let more = week().with(["servers.count=3"]).unwrap();
    let text = compare(&week(), &[more], &runs()).unwrap().text();
    assert_says(
        &text,
        &[
            "but profit falls by €",
            "in dinner, profit rises by €",
            "Share of weeks",
        ],
    );
}

#[test]
fn a_search_says_what_a_mix_for_each_shift_would_add() {
    let mut search = Search::default();
    search.sizes = vec![2, 4];
    search.budget = Some(400);
    let text = optimize(&week(), &search, &runs()).unwrap().text();
    assert_says(
        &text,
        &[
            "Changing the mix for each shift would",
            "fresh weeks",
            "Its own best mix",
        ],
    );
}

#[test]
fn a_weeks_report_has_each_shift_and_every_assumption() {
    let simulation = simulate(&week(), &runs()).unwrap();
    assert_says(
        &simulation.text(),
        &[
            "An average week has",
            "hurts most is dinner",
            "is for a server",
            "Section Covers",
        ],
    );
    let html = simulation.html().unwrap();
    assert_says(
        &html,
        &[
            "Profit a week",
            "<details class=\"shift\" open><summary><b>dinner</b>",
            "The shift dinner counts once in a week (Sat).",
            "counts 5 times in a week",
            "multiplied by 0.9",
            "A server costs €40 an hour",
            "The margin is 70%",
        ],
    );
    assert_eq!(html.matches("cooks 60 covers an hour").count(), 1);
    assert!(!html.contains("are not modelled"));

    let charts = simulation.charts().unwrap();
    for name in [
        "shifts",
        "wait-causes",
        "shift-01-quiet-lunch-timeline",
        "shift-02-dinner-wait-by-time",
    ] {
        assert!(charts.iter().any(|chart| chart.name() == name), "{name}");
    }
}

#[test]
fn the_keys_of_the_floor_and_the_book_are_among_the_assumptions() {
    let scenario = service(&[
        "tables.0.walk_ins_only=2",
        "tables.1.shared=true",
        "tables.1.max_party=3",
        "closed=['1']",
        "seating.fill=['patio','main']",
        "bookings={per_hour=2,times=['18:00','20:00'],overbook=8}",
    ]);
    let html = simulate(&scenario, &runs()).unwrap().html().unwrap();
    assert_says(
        &html,
        &[
            "Kept for walk-ins: tables 7 and 8.",
            "side by side: tables 9 and 10.",
            "tables 9 and 10 (at most 3 guests)",
            "left out of occupancy: table 1.",
            "in this order: patio, main.",
            "sittings at 18:00 and 20:00",
            "overbooked by up to 8 covers",
        ],
    );
}
