//! Positions, the automatic layout, and the edits of someone who draws a room or fills in a form.

use maitre::{FloorEdit, Footprint, Illustrated, Scenario, TableShape};
use serde_json::{Value, json};

use crate::support::{Texts, assert_says, example, records, room, runs};

const EXAMPLES: [&str; 6] = ["friday", "bistro", "chain", "late-bar", "week", "ramen"];

fn edit(scenario: &Scenario, edit: Value) -> maitre::Result<Scenario> {
    scenario.with_floor_edit(&serde_json::from_value::<FloorEdit>(edit).unwrap())
}

fn evenings(scenario: &Scenario) -> Vec<crate::support::Row> {
    records(&maitre::simulate(scenario, &runs(5)).unwrap())
}

fn position(scenario: &Scenario, id: &str) -> [f64; 2] {
    let plan = scenario.floor_plan();
    let placed = plan.tables.iter().find(|one| one.table.id == id).unwrap();
    [placed.footprint.x, placed.footprint.y]
}

fn links(scenario: &Scenario) -> Vec<String> {
    let plan = scenario.floor_plan();
    let mut links: Vec<_> = (plan.links.iter())
        .map(|link| format!("{}={}", link.tables.join("+"), link.seats))
        .collect();
    links.sort();
    links
}

fn overlap(one: Footprint, other: Footprint) -> bool {
    2.0 * (one.x - other.x).abs() < one.width + other.width
        && 2.0 * (one.y - other.y).abs() < one.depth + other.depth
}

#[track_caller]
fn assert_apart(scenario: &Scenario) {
    let tables = scenario.floor_plan().tables;
    for (index, one) in tables.iter().enumerate() {
        for other in &tables[..index] {
            let ids = (&one.table.id, &other.table.id);
            assert!(!overlap(one.footprint, other.footprint), "{ids:?}");
        }
    }
}

#[test]
fn tables_stand_where_they_are_written() {
    let rows = "{ ids = '11-13', seats = 4, at = [[1.0, 2.0], [], [4.0, 2.0]], shape = 'round' }";
    let scenario = room(rows, &[]);
    assert_eq!(position(&scenario, "11"), [1.0, 2.0]);
    assert_eq!(position(&scenario, "13"), [4.0, 2.0]);
    assert_eq!(scenario.floor_plan().tables[1].shape, TableShape::Round);
    assert_apart(&scenario);
}

#[test]
fn a_wrong_position_or_shape_is_named() {
    let scenario = room("{ ids = '1-2', seats = 4 }", &[]);
    assert_says(scenario.with(["tables.0.at=[[1,2]]"]), &["2 positions"]);
    assert_says(scenario.with(["tables.0.at=[[1,2],[3]]"]), &["a position"]);
    assert_says(scenario.with(["tables.0.at=[[1,2],[3,1e9]]"]), &["metres"]);
    assert_says(scenario.with(["tables.0.shape=oval"]), &["oval", "round"]);
}

#[test]
fn the_layout_keeps_tables_and_sections_apart() {
    for name in EXAMPLES {
        let scenario = example(name);
        assert_apart(&scenario);
        let sections = scenario.floor_plan().sections;
        for (index, one) in sections.iter().enumerate() {
            let is_clear = |other: &maitre::SectionArea| !overlap(one.footprint, other.footprint);
            assert!(sections[..index].iter().all(is_clear), "{name}");
        }
    }
}

#[test]
fn positions_and_shapes_change_no_result() {
    for name in EXAMPLES {
        let scenario = example(name);
        let id = &scenario.tables()[0].id;
        let moved = edit(&scenario, json!({"edit": "move", "id": id, "at": [40, 9]})).unwrap();
        let round = edit(
            &moved,
            json!({"edit": "reshape", "id": id, "shape": "round"}),
        )
        .unwrap();
        let reread = Scenario::from_toml(name, &round.to_toml()).unwrap();
        assert_eq!(position(&reread, id), [40.0, 9.0]);
        assert_eq!(evenings(&reread), evenings(&scenario), "{name}");
    }
}

#[test]
fn a_row_that_grows_or_shrinks_keeps_its_positions() {
    let scenario = room("{ ids = '1-2', seats = 4, at = [[1, 2], [7, 2]] }", &[]);
    let more = scenario.with(["tables.0.count=5"]).unwrap();
    assert_eq!(position(&more, "2"), [7.0, 2.0]);
    assert_apart(&more);
    let fewer = scenario.with(["tables.0.count=1"]).unwrap();
    assert_eq!(position(&fewer, "1"), [1.0, 2.0]);
}

#[test]
fn a_new_table_shifts_no_other() {
    let friday = example("friday");
    let add = json!({"edit": "add", "seats": 6, "kind": "counter", "section": "bar"});
    let added = edit(&friday, add).unwrap();
    let copied = edit(&added, json!({"edit": "copy", "id": "6"})).unwrap();
    for table in friday.tables() {
        assert_eq!(position(&copied, &table.id), position(&friday, &table.id));
    }
    assert_apart(&copied);
    assert!(copied.tables().last().unwrap().shared);
    assert!(links(&copied).contains(&"6+7=4".to_owned()));
}

#[test]
fn a_table_that_changes_keeps_its_joins() {
    let scenario = room("{ ids = '1-4', seats = 2, join = { max = 2 } }", &[]);
    let set = json!({"edit": "set", "ids": ["2"], "key": "seats", "value": 4});
    let larger = edit(&scenario, set).unwrap();
    assert_eq!(links(&larger), ["1+2=6", "2+3=6", "3+4=4"]);
    let renamed = edit(&larger, json!({"edit": "rename", "id": "2", "to": "Nook"})).unwrap();
    assert_eq!(links(&renamed), ["1+Nook=6", "3+4=4", "Nook+3=6"]);
}

#[test]
fn the_neighbours_of_a_removed_table_do_not_join_across_its_gap() {
    let scenario = room("{ ids = '1-4', seats = 2, join = { max = 3 } }", &[]);
    let closed = scenario.with_closed(["2"]).unwrap();
    let removed = edit(&closed, json!({"edit": "remove", "id": "2"})).unwrap();
    assert_eq!(links(&removed), ["3+4=4"]);
}

#[test]
fn tables_are_joined_and_parted() {
    let scenario = room("{ ids = '1-3', seats = 2, join = { max = 2 } }", &[]);
    let join = json!({"edit": "join", "ids": ["1", "3"], "seats": 3});
    let joined = edit(&scenario, join).unwrap();
    let parted = edit(&joined, json!({"edit": "part", "ids": ["2", "1"]})).unwrap();
    assert_eq!(links(&parted), ["1+3=3", "2+3=4"]);
}

#[test]
fn an_edit_that_would_spoil_the_floor_is_refused() {
    let scenario = room("{ ids = '1-2', seats = 2 }", &[]);
    let rename = json!({"edit": "rename", "id": "1", "to": "2"});
    assert_says(edit(&scenario, rename), &["\"2\""]);
    assert_says(
        edit(&scenario, json!({"edit": "copy", "id": "9"})),
        &["\"9\""],
    );
    let set = json!({"edit": "set", "ids": ["1"], "key": "seats", "value": 0});
    assert!(edit(&scenario, set).is_err());
}

#[test]
fn a_value_of_the_week_leaves_a_shifts_own() {
    let week = example("week");
    let changed = week.with_value(&["servers", "count"], &json!(9)).unwrap();
    let count = |shift: &str| changed.shift(shift).unwrap().get("servers.count");
    assert_eq!(count("lunch"), Some(json!(9)));
    assert_eq!(count("midweek"), Some(json!(3)));
    assert_says(
        week.with_value(&["parties", "9", "stay"], &json!(5)),
        &["no place"],
    );
}

#[test]
fn the_arrival_curve_covers_the_service() {
    let arrivals = example("friday").arrivals();
    let parties: f64 = (arrivals.iter())
        .map(|stretch| stretch.walk_ins * stretch.minutes / 60.0)
        .sum();
    assert_eq!((arrivals.len(), arrivals[4].from.as_str()), (10, "19:00"));
    assert_eq!(parties, 7.0 + 14.0 + 21.0 + 16.0 + 7.0);
}

#[test]
fn the_floor_plan_shades_each_table_by_its_use() {
    let scenario = room("{ ids = ['A', 'B'], seats = 4 }", &[]);
    let replay = crate::support::replay(&scenario, "time,size,stay\n18:00,2,120\n").unwrap();
    let charts = replay.charts().unwrap();
    let plan = charts.iter().find(|chart| chart.name() == "floor-plan");
    let svg = plan.unwrap().svg();
    assert!(svg.contains("\n25%\n") && svg.contains("\n0%\n"), "{svg}");
}

#[test]
fn joining_tables_that_join_already_changes_nothing() {
    let scenario = room("{ ids = '1-4', seats = 2, join = { max = 3 } }", &[]);
    let join = json!({"edit": "join", "ids": ["3", "2"], "seats": 4});
    assert_eq!(edit(&scenario, join).unwrap().tables(), scenario.tables());
}

#[test]
fn a_copy_is_kept_for_walk_ins_only_if_its_model_is() {
    let scenario = room("{ ids = '1-2', seats = 2, walk_ins_only = 1 }", &[]);
    for (model, expected) in [("1", [false, true, false]), ("2", [false, true, true])] {
        let copied = edit(&scenario, json!({"edit": "copy", "id": model})).unwrap();
        let kept: Vec<_> = (copied.tables().iter())
            .map(|table| table.walk_ins_only)
            .collect();
        assert_eq!(kept, expected);
    }
}

#[test]
fn a_renamed_section_is_closed_filled_and_wished_for_as_before() {
    let week = example("week")
        .with(["preferences.section={main=3,patio=1,any=9}"])
        .unwrap();
    let patio = ["P1", "P2", "P3", "P4"];
    let set = json!({"edit": "set", "ids": patio, "key": "section", "value": "terrace"});
    let renamed = edit(&week, set).unwrap();
    let figures = |scenario| {
        maitre::simulate(scenario, &runs(20))
            .unwrap()
            .metrics()
            .clone()
    };
    assert_eq!(
        renamed.get("shifts.midweek.closed"),
        Some(json!(["terrace"]))
    );
    assert_eq!(figures(&renamed), figures(&week));
}

#[test]
fn new_hours_say_what_becomes_of_the_demand() {
    let friday = example("friday");
    let shorter = friday.with_hours_of(None, None, Some("18:00")).unwrap();
    assert!(shorter.warnings().texts()[0].contains("parties now come to a service, where"));
    let earlier = friday.with_hours_of(None, Some("12:00"), None).unwrap();
    assert!(earlier.warnings().texts()[0].ends_with("no more parties come than before"));
}

#[test]
fn a_last_arrival_of_half_past_nine_is_not_silently_the_next_morning() {
    let warnings = |time: &str| {
        let setting = format!("service.last_arrival={time}");
        example("friday")
            .with([setting])
            .unwrap()
            .warnings()
            .texts()
            .join(" ")
    };
    assert!(warnings("9:30").ends_with("if the evening is meant, write 21:30"));
    assert_eq!(
        warnings("09:30") + &warnings("1:30") + &warnings("9:30am"),
        ""
    );

    let mut starter = maitre::Starter::default();
    starter.last_arrival = "9:30".to_owned();
    assert_eq!(
        starter.scenario().unwrap().get("service.last_arrival"),
        Some(json!("21:30"))
    );
}

#[test]
fn a_booking_on_a_table_that_is_gone_can_be_given_another() {
    let scenario = room("{ ids = '1', seats = 6 }", &[]);
    let text = format!("Time,Guests,Table\n{},6,20\n", scenario.clock(0.0));
    let book = maitre::Input::read("book.csv", text.as_bytes()).unwrap();
    let reading = maitre::Reading::default();
    let replay = maitre::replay(&scenario, &book, &reading, &[]).unwrap();
    assert_eq!(replay.assignments().next().unwrap().tables, ["1"]);
    let warnings = maitre::Report::warnings(&replay);
    assert!(
        warnings[0]
            .message
            .ends_with("so this party of 6 needs another")
    );
}
