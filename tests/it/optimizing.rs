//! `optimize`: its budget, the tables that it keeps, and floor space.

use crate::studies::search;
use crate::support::{Texts, example, json, prose, room, runs};
use maitre::optimize;
use maitre::{Metric, Report, Scenario};
use serde_json::json;

#[test]
fn optimize_finds_the_published_best_mix_within_its_budget() {
    let simopt = Scenario::load("benches/simopt.toml").unwrap();
    let result = json(
        &optimize(
            &simopt,
            &search(|search| search.budget = Some(100_000)),
            &runs(1),
        )
        .unwrap(),
    );
    assert_eq!(
        (&result["candidates"], &result["best"][0]["mix"]),
        (&json!(632), &json!({ "2": 5, "4": 5, "6": 3, "8": 4 }))
    );
    assert!(result["runs_used"].as_u64() <= Some(100_000));
}

#[test]
fn kept_tables_stay_and_sections_keep_their_share() {
    let tables = "{ ids = '1-8', seats = 4 }, { ids = '11-14', seats = 4, section = 'patio' }, { ids = 'B1-B2', seats = 6, kind = 'booth' }";
    let scenario = room(
        tables,
        &[
            "parties.0.size=1-4",
            "walk_ins={ per_hour = 14, patience = 5 }",
        ],
    );
    let wanted = search(|search| {
        search.sizes = vec![2, 4];
        search.keep = vec!["B1-B2".to_owned()];
        search.join = Some(2);
        search.budget = Some(2000);
    });
    let result = optimize(&scenario, &wanted, &runs(1)).unwrap();
    let winner = Scenario::from_toml("winner", &result.winner().to_toml()).unwrap();
    let tables = winner.tables();
    let seats = |section: &str, kind: &str| -> u16 {
        let own = tables
            .iter()
            .filter(|table| table.section == section && table.kind == kind);
        own.map(|table| table.seats).sum()
    };
    assert_eq!(
        [
            seats("main", "table"),
            seats("patio", "table"),
            seats("main", "booth")
        ],
        [32, 16, 12]
    );
    assert!(tables.iter().any(|table| table.join_max == 2));
}

#[test]
fn an_area_is_filled_until_nothing_more_fits() {
    let wanted = search(|search| {
        search.area = Some(10.0);
        search.space = vec![(2, 2.5), (4, 4.0)];
        search.budget = Some(200);
    });
    assert_eq!(
        json(&optimize(&example("friday"), &wanted, &runs(1)).unwrap())["candidates"],
        3
    );
}

#[test]
fn an_area_goes_by_the_rows_or_else_the_usual_sizes() {
    let mixes = |scenario: &Scenario| {
        let wanted = search(|search| {
            search.area = Some(7.6);
            search.sizes = vec![2, 4];
            search.budget = Some(200);
        });
        let found = optimize(scenario, &wanted, &runs(1)).unwrap();
        assert!(json(&found)["space"].is_null());
        let counts = |mix: &maitre::Candidate| [mix.mix[&2], mix.mix[&4]];
        let mut mixes = Vec::from_iter(found.candidates().iter().map(counts));
        mixes.sort_unstable();
        mixes
    };
    let friday = example("friday");
    assert_eq!(mixes(&friday), [[0, 2], [1, 1], [2, 0]]);
    let tight = friday.with(["tables.window.area=1.9"]).unwrap();
    assert_eq!(mixes(&tight), [[0, 2], [2, 1], [4, 0]]);
}

#[test]
fn a_search_by_seats_says_what_space_its_mix_needs() {
    let wanted = search(|search| search.budget = Some(4000));
    let found = optimize(&example("friday"), &wanted, &runs(1)).unwrap();
    let mix = &found.candidates()[0].mix;
    let tenths = 27 * mix[&2] + 38 * mix[&4] + 49 * mix[&6];
    let space = json!({"best": tenths as f64 / 10.0, "current": 71.6, "assumed": true});
    assert_eq!(json(&found)["space"], space);
    assert!(prose(&found).contains("square metres, against 71.6 today"));
}

#[test]
fn a_wait_objective_cannot_win_by_driving_guests_away() {
    let mut wanted = search(|search| {
        search.by = Some(Metric::WaitMean);
        search.sizes = vec![2, 3];
        search.budget = Some(12_000);
    });
    // With small tables only, every mix loses more parties than today's floor, however short its waits.
    assert!(
        optimize(&example("friday"), &wanted, &runs(1))
            .unwrap()
            .text()
            .contains("Keep today's floor: no mix that serves as many")
    );
    wanted.sizes = vec![2, 4, 8];
    wanted.join = Some(2);
    let result = optimize(&example("friday"), &wanted, &runs(1)).unwrap();
    assert!(
        result.gain()[Metric::LostShare].value <= Some(0.0)
            && result.gain()[Metric::WaitMean].value < Some(0.0),
        "{}",
        result.text()
    );
    let patient = room("{ ids = '1-2', seats = 4 }", &["walk_ins.per_hour=1"]);
    assert!(
        optimize(
            &patient,
            &search(|search| search.budget = Some(50)),
            &runs(1)
        )
        .unwrap()
        .warnings()
        .texts()[0]
            .contains("no party can be lost")
    );
}
