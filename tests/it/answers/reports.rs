//! Reports and charts show what matters.

use maitre::{Illustrated, Scenario, Sweep, simulate};

use crate::support::{example, json, play, replay, room, runs};

const ONE_TABLE: &str = "{ ids = ['T1'], seats = 4 }";
const WALK_IN: &str = "#0072B2";
const BOOKED: &str = "#009E73";
const LOST: &str = "#D55E00";
const DECLINED: &str = "#CC79A7";

struct Label {
    text: String,
    x: f64,
}

/// A chart as its reader sees it.
struct Picture(String);

impl Picture {
    fn of(result: &impl Illustrated, name: &str) -> Self {
        let charts = result.charts().unwrap();
        let chart = charts.iter().find(|chart| chart.name() == name).unwrap();
        Self(chart.svg().to_owned())
    }

    fn labels(&self) -> Vec<Label> {
        let document = roxmltree::Document::parse(&self.0).unwrap();
        let texts = document
            .descendants()
            .filter(|node| node.has_tag_name("text"));
        let labels = texts.map(|node| Label {
            text: node.text().unwrap_or_default().trim().to_owned(),
            x: node.attribute("x").unwrap().parse().unwrap(),
        });
        labels.collect()
    }

    #[track_caller]
    fn assert_says(&self, wanted: &[&str]) {
        let texts: Vec<String> = self.labels().into_iter().map(|label| label.text).collect();
        assert_has(&texts.join(" "), wanted);
    }

    /// Where the last label with this text stands.
    fn x_of(&self, text: &str) -> f64 {
        let labels = self.labels();
        labels.iter().rfind(|label| label.text == text).unwrap().x
    }

    /// How many bars have this colour, leaving out the legend's swatches.
    fn bars(&self, colour: &str) -> usize {
        let document = roxmltree::Document::parse(&self.0).unwrap();
        let rectangles = document
            .descendants()
            .filter(|node| node.has_tag_name("rect"));
        rectangles
            .filter(|node| node.attribute("fill") == Some(colour))
            .filter(|node| node.attribute("width") != Some("16"))
            .count()
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

fn sweep(scenario: &Scenario, vary: &[&str]) -> Sweep {
    maitre::sweep(scenario, vary, &[], &runs(20)).unwrap()
}

fn assumptions(result: &impl Illustrated) -> String {
    let html = result.html().unwrap();
    html.split_once("<h2>Assumptions").unwrap().1.to_owned()
}

#[test]
fn a_sweep_shows_money_declines_and_booked_parties_kept_waiting() {
    let swept = sweep(&example("bistro"), &["bookings.pacing=4,8,12"]);
    let chart = Picture::of(&swept, "capacity");
    chart.assert_says(&[
        "Covers",
        "Revenue",
        "Parties not served",
        "Booking declined",
        "Booked parties kept over 10 minutes",
        "Pacing (covers a slot)",
    ]);
    assert!(!chart.0.contains("bookings.pacing"));

    let plain = room(ONE_TABLE, &["walk_ins.per_hour=1"]);
    let chart = Picture::of(&sweep(&plain, &["demand=1,2"]), "capacity");
    assert!(!chart.0.contains("Revenue") && !chart.0.contains("Book"));
}

#[test]
fn numbers_and_times_lie_to_scale_in_any_order() {
    let friday = example("friday");
    let cases = [
        ("service.reset=61,11,31,21", ["11", "21", "31", "61"]),
        (
            "service.last_arrival=22:00,19:30,20:30,20:00",
            ["19:30", "20:00", "20:30", "22:00"],
        ),
    ];
    for (vary, rising) in cases {
        let chart = Picture::of(&sweep(&friday, &[vary]), "capacity");
        let xs = rising.map(|text| chart.x_of(text));
        let share = |x: f64| (x - xs[0]) / (xs[3] - xs[0]);
        assert!(xs.is_sorted(), "{xs:?}");
        assert!((share(xs[1]) - 0.2).abs() < 0.01, "{xs:?}");
        assert!((share(xs[2]) - 0.4).abs() < 0.01, "{xs:?}");
    }
}

#[test]
fn words_are_bars_with_their_figures() {
    let swept = sweep(
        &example("friday"),
        &["seating.queue=first-fit,first-come,largest-first"],
    );
    let chart = Picture::of(&swept, "capacity");
    let covers = json(&swept)["points"][1]["metrics"]["covers"]["value"]
        .as_f64()
        .unwrap();
    chart.assert_says(&["Queue rule", "first-come", &format!("{covers:.1}")]);
    assert_eq!(chart.bars(LOST), 3);
}

#[test]
fn a_heat_map_has_covers_in_order_and_its_whole_range_of_colour() {
    let swept = sweep(
        &example("friday"),
        &["demand=1.15,1.05", "service.reset=10,5"],
    );
    let chart = Picture::of(&swept, "heat-map");
    chart.assert_says(&["Covers", "Revenue", "Minutes to clear a table"]);
    assert!(chart.x_of("1.05") < chart.x_of("1.15"));
    let palest_red = "#FCF2EB";
    assert_eq!([chart.bars(palest_red), chart.bars(LOST)], [1, 1]);
}

#[test]
fn declined_bookings_count_wherever_lost_parties_do() {
    let bistro = example("bistro");
    let shut = bistro
        .with(["bookings.pacing=0", "walk_ins.per_hour=0"])
        .unwrap();
    let simulation = simulate(&shut, &runs(20)).unwrap();
    for name in ["wait-by-time", "wait-by-size", "timeline"] {
        let chart = Picture::of(&simulation, name);
        chart.assert_says(&["Booking declined"]);
        assert!(chart.bars(DECLINED) > 0, "{name}");
        assert!(!chart.0.contains("Nobody came"), "{name}");
    }
    let comparison = maitre::compare(&bistro, &[shut], &runs(20)).unwrap();
    Picture::of(&comparison, "differences")
        .assert_says(&["Parties not served", "Bookings declined"]);
    Picture::of(&comparison, "differences-by-size").assert_says(&["not served"]);
    assert_has(
        &assumptions(&comparison),
        &["What differs", "a slot to 0.", "Nobody walks in."],
    );
}

#[test]
fn an_empty_chart_gives_the_true_reason() {
    let one = room(ONE_TABLE, &[]);
    let cases = [
        ("18:00,2,5", "Nobody waited"),
        ("18:00,2,5\n18:10,2,5", "No seated party waited"),
        ("18:00,9,5", "Nobody was seated"),
    ];
    for (guests, reason) in cases {
        let simulation = play(&one, &format!("time,size,patience\n{guests}"));
        Picture::of(&simulation, "wait-by-time").assert_says(&[reason]);
    }
    Picture::of(&sweep(&one, &["service.reset=0,5"]), "capacity").assert_says(&["Nobody came"]);
}

#[test]
fn the_timeline_shows_unused_tables_and_lost_parties() {
    let large = room("{ ids = '1-60', seats = 4 }", &[]);
    let chart = Picture::of(&play(&large, "time,size\n18:00,2\n23:00,9"), "timeline");
    chart.assert_says(&["60 (4)", "Not served: 1 party"]);
    assert_eq!(chart.0.matches("not used").count(), 59);
    assert_eq!(chart.bars(LOST), 1);
}

#[test]
fn a_joined_party_shows_whether_it_booked() {
    let pair = room("{ ids = '1-2', seats = 2, join = { max = 2 } }", &[]);
    let list = "time,size\n18:00,4";
    let walked_in = Picture::of(&play(&pair, list), "timeline");
    let booked = Picture::of(&replay(&pair, list).unwrap(), "timeline");
    assert_eq!([walked_in.bars(WALK_IN), walked_in.bars(BOOKED)], [1, 0]);
    assert_eq!([booked.bars(WALK_IN), booked.bars(BOOKED)], [0, 1]);
    booked.assert_says(&["Joined tables"]);
}

#[test]
fn every_key_that_a_result_rests_on_changes_the_assumptions() {
    let base = Scenario::load("tests/released/every-key.toml").unwrap();
    let base = base.with(["seating.queue=blended"]).unwrap();
    let listed = |scenario: &Scenario| assumptions(&simulate(scenario, &runs(1)).unwrap());
    let before = listed(&base);
    let settings = [
        "service.opens=16:30",
        "service.last_arrival=21:45",
        "service.last_seating=23:00",
        "service.reset=7",
        "tables.0.seats=5",
        "tables.0.kind=booth",
        "tables.0.section=attic",
        "tables.0.min_party=3",
        "tables.0.join.max=2",
        "tables.0.join.seats_lost=1",
        "tables.1.blocked=[['17:00','18:00']]",
        "tables.1.walk_ins_only=false",
        "combinations.0.seats=9",
        "combinations.0.min_party=6",
        "parties.0.size=1-7",
        "parties.0.stay.mean=55",
        "parties.0.stay.sd=11",
        "parties.0.stay.dist=gamma",
        "parties.0.stay_per_guest=3",
        "parties.0.planned_stay=95",
        "parties.0.spend=41",
        "preferences.section.patio=33",
        "preferences.kind.any=1",
        "walk_ins.per_hour=9",
        "walk_ins.patience.mean=31",
        "walk_ins.max_waiting=3",
        "walk_ins.night_cv=0.35",
        "bookings.per_hour=3",
        "bookings.slot=30",
        "bookings.flexibility=5",
        "bookings.pacing=7",
        "bookings.no_show=0.004",
        "bookings.late.mean=-2",
        "bookings.grace=9",
        "bookings.patience=12",
        "bookings.assign=locked",
        "seating.choice=lowest-number",
        "seating.queue=first-come",
        "seating.blend_after=22",
        "seating.hold_after=8",
    ];
    for setting in settings {
        assert_ne!(listed(&base.with([setting]).unwrap()), before, "{setting}");
    }
}

#[test]
fn assumptions_give_the_figures_and_only_those_that_apply() {
    let bistro = example("bistro");
    assert_has(
        &assumptions(&simulate(&bistro, &runs(1)).unwrap()),
        &[
            "covers in a slot to 12.",
            "planned stay of 100 min for parties of 1-2, 115 min for 3-4",
            "each guest is 62 for parties of 1-2",
            "1-2 (52%)",
            "Blocked: table 20 (17:30-19:00).",
            "Kept for walk-ins: tables C1 to C3.",
        ],
    );
    let replayed = assumptions(&replay(&bistro, "time,size\n19:00,2").unwrap());
    assert_has(&replayed, &["planned stay is 100 min"]);
    assert!(!replayed.contains("do not show") && !replayed.contains("at random"));
}

#[test]
fn a_report_gives_its_advice_before_its_charts() {
    let html = simulate(&example("friday"), &runs(50))
        .unwrap()
        .html()
        .unwrap();
    let parts = [
        "<h1",
        "<dt>Covers",
        "Worth knowing",
        "<figure",
        "<table",
        "Assumptions",
    ];
    let places = parts.map(|part| html.find(part).unwrap());
    assert!(places.is_sorted(), "{places:?}");
}

#[test]
fn a_replay_report_leads_with_the_timeline_and_has_no_blank_chart() {
    let replayed = replay(&example("bistro"), "time,size\n19:00,2").unwrap();
    let html = replayed.html().unwrap();
    let first = html.split("<figure").nth(1).unwrap();
    assert_has(first, &["table by table"]);
    assert!(!html.contains("How long parties wait"));
    Picture::of(&replayed, "wait-distribution").assert_says(&["Nobody waited"]);
}

#[test]
fn the_finalists_of_a_booked_room_show_declines() {
    let mut search = maitre::Search::default();
    search.sizes = vec![2, 4];
    search.budget = Some(200);
    let optimization = maitre::optimize(&example("bistro"), &search, &runs(10)).unwrap();
    let wanted = ["Covers", "Parties not served", "Bookings declined"];
    Picture::of(&optimization, "finalists").assert_says(&wanted);
}

#[test]
fn assumptions_name_the_right_tables_and_what_a_sweep_brings_in() {
    let odd = room("{ ids = ['1', '5', '9'], seats = 4, min_party = 2 }", &[]);
    assert_has(
        &assumptions(&sweep(&odd, &["bookings.per_hour=1,2"])),
        &["tables 1, 5 and 9", "a slot every 15 min", "sizes of 1-20"],
    );
}

#[test]
fn no_bound_on_the_quote_card_reads_as_a_shorter_wait() {
    // The one table is taken all night. Sixes give up after an hour, and nines sooner.
    let sixes = "18:05,6,90,62\n".repeat(30);
    let nines = "18:05,9,90,47\n".repeat(30);
    let guests = format!("time,size,stay,patience\n18:00,2,400,5\n{sixes}{nines}");
    let simulation = play(&room("{ ids = ['T1'], seats = 10 }", &[]), &guests);
    let html = simulation.html().unwrap();
    assert_has(&html, &[">over 60<", ">no quote<"]);
    assert!(!html.contains("over 45"));
    let nine = &json(&simulation)["quotes"][0]["by_size"]["9+"];
    assert_eq!(*nine, serde_json::json!({ "minutes": 45, "over": true }));
}
