//! Kinds of fault that other seating and simulation programs have shipped, each as a small case with its answer.

use maitre::{Illustrated, Metric, Reading, Report, Scenario, generate_guests, simulate};
use serde_json::{Value, json};

use crate::support::{
    example, fates, input, json, number, play, records, replay, room, rows, runs,
};

const T1: &str = "{ ids = ['T1'], seats = 4 }";
const TWO_TOPS: &str = "{ ids = '11-13', seats = 2, join = { max = 3 } }";

fn problems(scenario: &Scenario, export: &str) -> Value {
    json(&maitre::check(scenario, &input(export), None, &Reading::default()).unwrap())["problems"]
        .take()
}

#[test]
fn a_shift_of_one_minute_is_still_a_clash() {
    let found = problems(
        &room(T1, &["service.opens=17:00"]),
        "time,size,table\n19:00,2,T1\n19:01,2,T1\n17:31,2,T1\n",
    );
    for (problem, (line, range)) in found
        .as_array()
        .unwrap()
        .iter()
        .zip([(3, "19:01-20:31"), (4, "17:31-19:01")])
    {
        let message = problem["message"].as_str().unwrap();
        assert!(
            problem["line"] == line
                && problem["rule"] == "double-booked"
                && message.contains(range)
                && message.contains("19:00-20:30"),
            "{problem}"
        );
    }
    assert_eq!(found.as_array().unwrap().len(), 2);
}

#[test]
fn back_to_back_is_no_clash() {
    for (reset, wait) in [("service.reset=0", "T1 0"), ("service.reset=10", "T1 10")] {
        let scenario = room(T1, &["parties.0.stay=120", reset]);
        assert_eq!(
            fates(&scenario, "time,size\n18:00,2\n20:00,2"),
            ["T1 0", wait]
        );
        assert_eq!(
            replay(&scenario, "18:00 2\n20:00 2").unwrap().text(),
            format!("T1 0\n{wait}\n")
        );
    }
}

#[test]
fn an_unknown_table_is_reported_with_its_line() {
    let expected = json!([{
        "line": 2,
        "rule": "unknown-table",
        "message": "the floor has no table \"T9\"",
        "file": null,
        "sheet": null,
    }]);
    assert_eq!(
        problems(&room(T1, &[]), "time,size,table\n19:00,2,T9\n"),
        expected
    );
}

#[test]
fn minimum_and_maximum_hold() {
    let scenario = room("{ ids = ['T1'], seats = 10, min_party = 4 }", &[]);
    assert_eq!(
        fates(&scenario, "time,size\n0,2\n0,4\n90,10\n180,11"),
        ["no-table 0", "T1 0", "T1 0", "no-table 0"]
    );
    assert_eq!(
        replay(&scenario, "0 2\n0 4\n90 10\n180 11").unwrap().text(),
        "Impossible\nT1 0\nT1 0\nImpossible\n"
    );
}

#[test]
fn a_join_occupies_its_members() {
    assert_eq!(
        fates(
            &room(TWO_TOPS, &[]),
            "time,size\n19:00,4\n19:30,4\n19:30,2\n19:30,2"
        ),
        ["11+12 0", "11+12 60", "13 0", "13 90"]
    );
}

#[test]
fn joinable_tables_are_neither_lost_nor_wasted() {
    let scenario = room(
        "{ ids = '7-9', seats = 4 }",
        &["combinations=[{ tables = ['7', '8'], seats = 8 }]"],
    );
    assert_eq!(
        fates(&scenario, "time,size\n19:00,4\n19:00,4\n19:00,4"),
        ["9 0", "7 0", "8 0"]
    );
    assert_eq!(
        fates(&scenario, "time,size\n19:00,4\n19:15,8"),
        ["9 0", "7+8 0"]
    );
}

#[test]
fn after_midnight_is_the_same_service() {
    assert_eq!(
        fates(&room(T1, &[]), "time,size\n23:30,2\n00:30,2"),
        ["T1 0", "T1 30"]
    );
}

fn chart(result: &impl Illustrated, name: &str) -> String {
    result
        .charts()
        .unwrap()
        .iter()
        .find(|chart| chart.name() == name)
        .unwrap()
        .svg()
        .to_owned()
}

#[test]
fn the_timeline_hides_no_booking() {
    let list = "time,size,stay,table\n18:00,2,30,T1\n18:30,2,30,T1\n23:30,4,90,11+12";
    let svg = chart(
        &replay(&room(&format!("{T1}, {TWO_TOPS}"), &[]), list).unwrap(),
        "timeline",
    );
    let document = roxmltree::Document::parse(&svg).unwrap();
    let is_bar = |node: &roxmltree::Node<'_, '_>| {
        node.attribute("fill") == Some("#009E73") && node.attribute("width") != Some("16")
    };
    assert_eq!(document.descendants().filter(is_bar).count(), 3);
    assert!(svg.contains("01:00"));
}

#[test]
fn the_repeated_hour_counts() {
    let export = input("seated,left,size\n2026-11-01T00:45-04:00,2026-11-01T01:15-05:00,2");
    let fit = maitre::fit(
        &room(T1, &[]),
        &export,
        &Reading::default(),
        &Default::default(),
        &runs(1),
    )
    .unwrap();
    assert_eq!(json(&fit)["stay_mean"], 90.0);
}

#[test]
fn a_cancelled_booking_blocks_nothing() {
    let (scenario, export) = (
        room(T1, &["bookings.pacing=4"]),
        "time,size,status\n19:00,4,cancelled\n19:00,4,confirmed",
    );
    assert_eq!(
        replay(&scenario, export)
            .unwrap()
            .csv()
            .lines()
            .skip(1)
            .collect::<Vec<_>>(),
        ["3,,60,4,T1,60,0"]
    );
    let tonight =
        maitre::simulate_book(&scenario, &input(export), &Reading::default(), &runs(3)).unwrap();
    assert_eq!(
        (
            tonight.metrics()[Metric::Seated].value,
            tonight.metrics()[Metric::WaitMean].value
        ),
        (Some(1.0), Some(0.0))
    );
}

#[test]
fn a_table_comes_free_before_an_arrival_is_asked() {
    for guests in ["19:00,2,\n20:30,2,0", "20:30,2,0\n19:00,2,"] {
        assert_eq!(
            fates(&room(T1, &[]), &format!("time,size,patience\n{guests}")),
            ["T1 0", "T1 0"]
        );
    }
}

#[test]
fn a_party_is_seated_or_gives_up_but_not_both() {
    let with = |patience| {
        fates(
            &room(T1, &[]),
            &format!("time,size,patience\n19:00,2,\n20:00,2,{patience}\n20:10,2,60"),
        )
    };
    assert_eq!(with(30), ["T1 0", "T1 30", "gave-up 60"]);
    assert_eq!(with(29), ["T1 0", "gave-up 29", "T1 20"]);
}

#[test]
fn overtaking_follows_the_rule_and_an_oversize_party_blocks_nobody() {
    let with = |queue| {
        let scenario = room(
            "{ ids = '11-12', seats = 2, join = { max = 2 } }",
            &["parties.0.stay=60", queue],
        );
        fates(
            &scenario,
            "time,size\n18:30,2\n19:00,2\n19:05,4\n19:10,2\n19:15,9",
        )
        .split_off(2)
    };
    assert_eq!(
        with("seating.queue=first-come"),
        ["11+12 55", "11 110", "no-table 0"]
    );
    assert_eq!(
        with("seating.queue=first-fit"),
        ["11+12 85", "11 20", "no-table 0"]
    );
}

#[test]
fn parties_at_the_edge_of_a_run_are_counted() {
    let scenario = room(T1, &["parties.0.stay=60", "service.last_seating=22:00"]);
    assert_eq!(
        fates(&scenario, "time,size\n21:00,2\n21:30,2\n21:45,2"),
        ["T1 0", "T1 30", "closed 15"]
    );
}

#[test]
fn utilisation_leaves_blocked_time_out() {
    let shares = |tables: &str| {
        let simulation = play(
            &room(
                tables,
                &["service.last_arrival=22:00", "parties.0.spend=48"],
            ),
            "time,size,stay\n18:00,2,120",
        );
        [
            Metric::TableOccupancy,
            Metric::SeatOccupancy,
            Metric::Revpash,
        ]
        .map(|metric| simulation.metrics()[metric].value)
    };
    assert_eq!(
        shares(&format!(
            "{T1}, {{ ids = ['T2'], seats = 4, blocked = [['16:00', '20:00']] }}"
        )),
        [1.0 / 3.0, 1.0 / 6.0, 4.0].map(Some)
    );
    assert_eq!(
        shares("{ ids = ['T1'], seats = 4, blocked = [['18:00', '22:00']] }"),
        [None; 3]
    );
}

#[test]
fn grace_runs_out_before_an_arrival_of_the_same_instant_is_seated() {
    let scenario = room("{ ids = '1-2', seats = 2 }", &["bookings.assign=locked"]);
    assert_eq!(
        fates(
            &scenario,
            "time,size,source,no_show\n19:00,2,booked,true\n19:15,2,walk-in,"
        ),
        ["no-show", "1 0"]
    );
}

#[test]
fn an_idle_hold_is_reported() {
    let scenario = room(
        "{ ids = '1-2', seats = 2, join = { max = 2 } }",
        &["seating.hold_after=10", "service.last_arrival=200"],
    );
    let guests = "time,size\n0,2\n40,2\n50,4\n95,2";
    assert_eq!(fates(&scenario, guests), ["1 0", "2 0", "1+2 80", "1 125"]);
    assert_eq!(
        play(&scenario, guests).metrics()[Metric::HeldShare].value,
        Some(40.0 / 400.0)
    );
}

#[test]
fn a_seed_means_the_same_in_parallel_in_longer_studies_and_on_other_floors() {
    for scenario in ["friday", "late-bar", "bistro"].map(example) {
        let with =
            |count, threads| simulate(&scenario, &runs(count).threads(Some(threads))).unwrap();
        assert!(
            [2, 7, 8, 20]
                .iter()
                .all(|&threads| with(200, threads).json() == with(200, 1).json())
        );
        assert!(records(&with(400, 8)).starts_with(&records(&with(200, 1))));
        assert_eq!(
            generate_guests(&scenario, 1, 5).unwrap(),
            generate_guests(
                &scenario
                    .with(["tables.0.count=30", "seating.queue=first-come"])
                    .unwrap(),
                1,
                5
            )
            .unwrap()
        );
    }
}

#[test]
fn walk_ins_and_requests_leave_each_other_alone() {
    let of = |source: &str, setting| {
        let guests = generate_guests(&example("bistro").with([setting]).unwrap(), 1, 0).unwrap();
        guests
            .lines()
            .filter(|line| line.contains(source))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        of("walk-in", "bookings.per_hour=1"),
        of("walk-in", "bookings.per_hour=9")
    );
    assert_eq!(
        of("booked", "walk_ins.per_hour=1"),
        of("booked", "walk_ins.per_hour=9")
    );
}

#[test]
fn generated_guests_reproduce_their_run() {
    for scenario in ["classic", "friday", "late-bar", "bistro"].map(example) {
        let mut third = records(&simulate(&scenario, &runs(4)).unwrap());
        third.retain_mut(|record| record.insert("run".to_owned(), "0".to_owned()).unwrap() == "3");
        assert!(third.len() > 10);
        assert_eq!(
            records(&play(&scenario, &generate_guests(&scenario, 1, 3).unwrap())),
            third
        );
    }
}

#[test]
fn the_rush_comes_on_time() {
    let scenario = room(
        T1,
        &[
            "service.last_arrival=22:00",
            "walk_ins.per_hour={ '19:00' = 2, '20:00' = 30, '21:00' = 0 }",
        ],
    );
    let periods = json(&simulate(&scenario, &runs(4000)).unwrap())["by_time"].take();
    for (hour, rate) in periods
        .as_array()
        .unwrap()
        .chunks(4)
        .zip([0.0_f64, 2.0, 30.0, 0.0])
    {
        let mean: f64 = hour
            .iter()
            .map(|period| period["metrics"]["arrived"]["value"].as_f64().unwrap())
            .sum();
        assert!(
            (mean - rate).abs() <= 4.0 * (rate / 4000.0).sqrt(),
            "{mean} against {rate}"
        );
    }
}

#[test]
fn draws_have_the_mean_and_sd_that_were_written() {
    let distributions = [
        ("{ mean = 90, sd = 20 }", 20.0),
        ("{ dist = 'gamma', mean = 90, sd = 30 }", 30.0),
        ("{ dist = 'normal', mean = 90, sd = 10 }", 10.0),
        ("{ dist = 'exponential', mean = 90 }", 90.0),
        ("{ dist = 'uniform', min = 60, max = 120 }", 300_f64.sqrt()),
        (
            "{ dist = 'triangular', min = 60, mode = 60, max = 150 }",
            450_f64.sqrt(),
        ),
        ("{ dist = 'empirical', values = [80, 100] }", 10.0),
    ];
    for (stay, sd) in distributions {
        let guests = rows(
            &generate_guests(
                &room(
                    T1,
                    &["walk_ins.per_hour=5000", &format!("parties.0.stay={stay}")],
                ),
                1,
                0,
            )
            .unwrap(),
        );
        let mean_of = |measure: fn(f64) -> f64| {
            guests
                .iter()
                .map(|guest| measure(number(guest, "stay") - 90.0))
                .sum::<f64>()
                / guests.len() as f64
        };
        assert!(
            mean_of(|gap| gap).abs() < 0.02 * sd
                && (mean_of(|gap| gap * gap).sqrt() / sd - 1.0).abs() < 0.03,
            "{stay}"
        );
    }
}

#[test]
fn charts_need_no_fonts_and_keep_text_as_text() {
    let simulation = simulate(
        &example("friday").with(["name=Café <Süd> & Bar"]).unwrap(),
        &runs(20),
    )
    .unwrap();
    let charts = simulation.charts().unwrap();
    for chart in &charts {
        let document = roxmltree::Document::parse(chart.svg()).unwrap();
        assert!(
            document.descendants().any(|node| node
                .text()
                .is_some_and(|text| text.contains("Café <Süd> & Bar"))),
            "{}",
            chart.name()
        );
    }
    // The name is the only difference, so the pictures differ only if text is drawn.
    let unnamed = simulate(&example("friday"), &runs(20))
        .unwrap()
        .charts()
        .unwrap();
    assert_ne!(charts[0].png().unwrap(), unnamed[0].png().unwrap());
    assert!(!simulation.html().unwrap().contains("<Süd>"));
}

#[test]
fn charts_of_equal_data_say_so() {
    for (guests, note) in [
        ("time,size\n19:00,2", "Nobody waited"),
        ("time,size", "Nobody came"),
    ] {
        for name in ["wait-by-time", "wait-distribution", "wait-by-size"] {
            assert!(
                chart(&play(&room(T1, &[]), guests), name).contains(note),
                "{name}"
            );
        }
    }
}

#[test]
fn no_cell_is_a_live_formula() {
    let scenario = room(
        "{ ids = ['=1+1'], seats = 4, section = '@patio' }",
        &[
            "preferences.section={ '@patio' = 1 }",
            "walk_ins.per_hour=1",
        ],
    );
    let record = records(&play(&scenario, &generate_guests(&scenario, 1, 0).unwrap())).remove(0);
    assert_eq!(record["section"], "'@patio");
    assert_eq!(
        records(&play(&scenario, "time,size\n0,2"))[0]["tables"],
        "'=1+1"
    );
}
