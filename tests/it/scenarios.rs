//! A scenario shows its tables and settings, and is written back in its owner's words.

use maitre::{Input, Reading, Report, Scenario, Search};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Texts, example, room, runs, seeded};

const BISTRO: &str = include_str!("../../scenarios/bistro.toml");

/// One scenario in three layouts. No setting below replaces what a `# keep` speaks of.
const LAYOUTS: [&str; 3] = [
    r#"# keep: heading

version = 1

[service]  # keep: hours
opens = "18:00"  # keep: doors
last_arrival = 22:00:00
reset = 5  # stale

# keep: first row
[[tables]]
name = "twos"
ids = "1-4"
seats = 2
[tables.join]
max = 2

[[parties]]
size = "1-6"
share = 1
stay.mean = 60
stay.sd = 20

[[tables]]
ids = ["A", "B"]
seats = 4

[[combinations]]
tables = "A, B"
seats = 8

[walk_ins.per_hour]
"18:00" = 4
"20:00" = 2
# keep: end
"#,
    r#"# keep: heading
VERSION = 1
Service.Opens = '18:00'  # keep: doors
Service.LAST_ARRIVAL = "22:00"
Walk_Ins.Per_Hour."18:00" = 4
Walk_Ins.Per_Hour."20:00" = 2.0
Service.Reset = 5
# keep: rows
TABLES = [  # keep: opening
    # keep: first row
    { Name = "twos", IDS = "1-4", Seats = 2, Join.Max = 2 },  # keep: beside it
    { IDS = ["A", "B"], Seats = 4 }
    # keep: closing
]
Combinations = [
  { Tables = ["a", "b"], Seats = 8 },
]
Parties = [{ Size = "1-6", Share = 1, Stay = { Mean = 60, SD = 20 } }]"#,
    "version=1\r\nservice={opens='18:00',last_arrival='22:00',reset=5} # keep: hours\r\n\
     tables=[{name='twos',ids='1-4',seats=2,join={max=2}},{ids=['A','B'],seats=4}]\r\n\
     combinations=[{tables='A,B',seats=8}]\r\nwalk_ins={per_hour={'18:00'=4,'20:00'=2}}\r\n\
     parties=[{size='1-6',share=1,stay={mean=60,sd=20}}]\r\n# keep: end\r\n",
];

const SETTINGS: [&str; 26] = [
    "name=Chez \"Nous\" # 2",
    "name=1e20",
    "service.reset=7.25",
    "SERVICE.Last_Seating=22:30",
    "tables.twos.count=6",
    "tables.twos.count=4",
    "tables.1.count=1",
    "tables.1.count=0",
    "tables.0.join.seats_lost=1",
    "tables.0.join={max=3}",
    "tables.0.blocked=[['18:00', '19:00']]",
    "tables.0.blocked.0.1=19:30",
    "tables.1={ids='A,B,C', seats=5, section='côté jardin'}",
    "combinations=[]",
    "combinations=[{tables='1,3', seats=4}, {tables='2,4', seats=5}]",
    "parties.0.stay=45",
    "parties.0.stay.mean=75",
    "parties=[{size='1-2', share=2, stay=50}, {size=3, stay={mean=9, sd=1}}]",
    "walk_ins.per_hour=3",
    "walk_ins.per_hour.19:00=9",
    "walk_ins.per_hour={}",
    "walk_ins={}",
    "walk_ins.patience={mean=20, sd=5}",
    "bookings.per_hour.18:30=2",
    "preferences.section={main=1, Main=2, 'a.b c'=1}",
    "seating.queue=first-come",
];

fn read(text: &str) -> Scenario {
    Scenario::from_toml("in", text).unwrap()
}

/// All that a scenario says, with its ids as tables, since a range and a list of them are the same.
fn meaning(scenario: &Scenario) -> Value {
    let mut document: Value = serde_json::from_str(&scenario.to_json()).unwrap();
    for (key, rows) in document.as_object_mut().unwrap() {
        if key.eq_ignore_ascii_case("tables") {
            *rows = json!(scenario.tables());
        }
    }
    document
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn an_edited_scenario_reads_back_the_same_and_keeps_its_comments(
        layout in prop::sample::select(&LAYOUTS[..]),
        settings in prop::collection::vec(prop::sample::select(&SETTINGS[..]), 0..6),
        demand in prop_oneof![Just(1.0), 0.0..3.0],
    ) {
        let mut scenario = read(layout).with_demand(demand).unwrap();
        for setting in settings {
            // Some settings need others before them.
            scenario = scenario.with([setting]).unwrap_or(scenario);
        }
        let text = scenario.to_toml();
        let copy = read(&text);
        prop_assert_eq!(meaning(&copy), meaning(&scenario), "{}", text);
        prop_assert_eq!(&copy.to_toml(), &text);
        let kept = |text: &str| text.matches("# keep").count();
        prop_assert_eq!(kept(&text), kept(layout), "{}", text);

        let from_json = Scenario::from_json("in", &scenario.to_json()).unwrap();
        prop_assert_eq!(from_json.to_json(), scenario.to_json());
        prop_assert_eq!(meaning(&read(&from_json.to_toml())), meaning(&scenario));
    }
}

#[test]
fn an_unchanged_scenario_is_its_owners_text() {
    assert_eq!(example("bistro").to_toml(), BISTRO);
    for layout in LAYOUTS {
        let same = read(layout).with(["service.reset=5.0", "tables.twos.count=4"]);
        assert_eq!(same.unwrap().to_toml(), layout);
    }
}

#[test]
fn only_what_changed_differs_and_its_comment_goes() {
    let settings = [
        "bookings.pacing=16",
        "tables.round.seats=7",
        "tables.fours.kind=booth",
        "seating.queue=first-come",
    ];
    let wanted = BISTRO
        .replace(
            "pacing = 12                         # the most covers in a 15-minute slot",
            "pacing = 16",
        )
        .replace("seats = 6,", "seats = 7,")
        .replace("{ max = 2 } }", "{ max = 2 }, kind = \"booth\" }");
    assert_eq!(
        example("bistro").with(settings).unwrap().to_toml(),
        wanted + "\n[seating]\nqueue = \"first-come\"\n"
    );
    let doubled = read(LAYOUTS[0]).with_demand(2.0).unwrap();
    assert_eq!(
        doubled.to_toml(),
        LAYOUTS[0].replace("4\n\"20:00\" = 2", "8\n\"20:00\" = 4")
    );
}

#[test]
fn the_best_floor_keeps_the_lines_of_the_tables_that_stay() {
    let mut search = Search::default();
    search.sizes = vec![2, 4];
    search.keep = vec!["20".to_owned(), "C1-C3".to_owned()];
    search.budget = Some(200);
    let result = maitre::optimize(&example("bistro"), &search, &runs(1)).unwrap();
    let text = result.winner().to_toml();
    let gone: Vec<&str> = BISTRO.lines().filter(|line| !text.contains(line)).collect();
    let is_recut = |line: &&str| line.contains("twos") || line.contains("fours");
    assert!(gone.iter().all(is_recut), "{text}");
    assert_eq!(meaning(&read(&text)), meaning(result.winner()));
}

#[test]
fn a_fit_adds_its_notes_once_and_keeps_the_comments_that_still_hold() {
    let history = Input::open("scenarios/history.csv").unwrap();
    let fitted = |floor: &str| {
        let services = maitre::Services::default();
        let fit = maitre::fit(
            &read(floor),
            &history,
            &Reading::default(),
            &services,
            &runs(1),
        );
        let fit = fit.unwrap();
        let text = fit.scenario().to_toml();
        assert_eq!(meaning(&read(&text)), meaning(fit.scenario()), "{text}");
        text
    };
    for floor in LAYOUTS.into_iter().chain([BISTRO]) {
        let text = fitted(floor);
        assert!(text.starts_with("# Fitted from history.csv"), "{text}");
        assert!(text.contains("# measured: "), "{text}");
        assert_eq!(
            text.matches("# keep").count(),
            floor.matches("# keep").count(),
            "{text}"
        );
        assert_eq!(fitted(&text), text);
    }
    let bistro = fitted(BISTRO);
    assert!(bistro.contains("# A 40-seat bistro") && bistro.contains("# the staff's meal"));
    assert!(!bistro.contains("Pairs stay about 90 minutes"), "{bistro}");
}

#[test]
fn tables_and_settings_can_be_read() {
    let bistro = example("bistro");
    let tables = bistro.tables();
    assert_eq!(tables.iter().map(|table| table.seats).sum::<u16>(), 40);
    let round = json!({
        "id": "20", "seats": 6, "min_party": 4, "section": "main", "kind": "table",
        "row": 2, "row_name": "round", "join_max": 1, "seats_lost": 0, "walk_ins_only": false,
        "blocked": [{ "start": 0.0, "end": 90.0 }],
        "max_party": null, "shared": false, "closed": false,
    });
    assert_eq!(json!(tables[10]), round);
    assert_eq!(bistro.get("Tables.TWOS.join"), Some(json!({ "max": 3 })));
    assert_eq!(bistro.get("bookings.per_hour.18:30"), Some(json!(8)));
    assert_eq!(bistro.get("tables.3.count"), Some(json!(3)));
    for absent in ["", "tables.9.seats", "service.reset.mean", "seating.queue"] {
        assert_eq!(bistro.get(absent), None);
    }
}

#[test]
fn faults_and_warnings_name_their_keys() {
    let keys = |result: maitre::Result<Scenario>| -> Vec<String> {
        let error = result.unwrap_err();
        let faults = error.faults().iter();
        faults.map(|fault| fault.key.clone().unwrap()).collect()
    };
    let faulty = BISTRO
        .replace("seats = 6", "Seats = 0")
        .replace("mean = 105, sd = 33", "mean = 105")
        .replace("reset", "rest")
        .replace("\"18:30\" = 8", "\"18:30\" = -8");
    assert_eq!(
        keys(Scenario::from_toml("in", &faulty)),
        [
            "tables.2.seats",
            "parties.1.stay.sd",
            "service.rest",
            "bookings.per_hour.18:30"
        ]
    );
    let bistro = example("bistro");
    assert_eq!(keys(bistro.with(["service.reset=soon"])), ["service.reset"]);
    assert_eq!(keys(bistro.with(["tables.x.seats=2"])), ["tables.x.seats"]);

    let wishful = room(
        "{ ids = '1', seats = 20 }",
        &["preferences.section.patio=1"],
    );
    let warnings = maitre::simulate(&wishful, &runs(1)).unwrap().warnings();
    assert_eq!(
        warnings[0].key.as_deref(),
        Some("preferences.section.patio")
    );
    assert_eq!(wishful.warnings().texts(), [warnings[0].to_string()]);
}
