//! `optimize` on floors that have too many mixes to list.

use std::collections::BTreeMap;

use maitre::{Metric, Optimization, Options, Scenario, Search, optimize};

use crate::support::{assert_says, example, json};

fn search(scenario: &Scenario, choose: impl FnOnce(&mut Search)) -> maitre::Result<Optimization> {
    let mut search = Search::default();
    search.sizes = vec![2, 4, 6, 8];
    choose(&mut search);
    optimize(scenario, &search, &Options::default())
}

#[test]
fn it_climbs_to_the_known_best_of_simopt() {
    let found = search(&Scenario::load("benches/simopt.toml").unwrap(), |_| {}).unwrap();
    assert_eq!(
        found.candidates()[0].mix,
        BTreeMap::from([(2, 5), (4, 5), (6, 3), (8, 4)])
    );
    assert!(json(&found)["mixes_tried"].as_u64() < Some(100));
}

#[test]
fn three_hundred_seats_of_many_sizes_are_no_bar() {
    let found = search(&example("chain"), |search| {
        search.seats = Some(300);
        search.sizes = vec![2, 3, 4, 5, 6, 8, 10];
        search.budget = Some(8000);
    })
    .unwrap();
    let best = &found.candidates()[0];
    assert_eq!(
        best.mix
            .iter()
            .map(|(&seats, count)| usize::from(seats) * count)
            .sum::<usize>(),
        300
    );
    assert!(best.difference[Metric::Revenue].low > Some(0.0));
}

#[test]
fn no_more_tables_go_than_the_owner_allows() {
    let friday = example("friday");
    for most in [0, 1, 3] {
        let found = search(&friday, |search| {
            (search.max_changes, search.budget) = (Some(most), Some(5000))
        })
        .unwrap();
        for candidate in found.candidates() {
            let tables = candidate.scenario.tables();
            let stays = |old: &&maitre::FloorTable| {
                tables
                    .iter()
                    .any(|new| (&new.id, new.seats) == (&old.id, old.seats))
            };
            let staying = friday.tables().iter().filter(stays).count();
            assert!(friday.tables().len() - staying <= most as usize);
        }
    }
}

#[test]
fn a_new_site_needs_only_its_size() {
    let text = "version = 1\nservice = { opens = '18:00', last_arrival = '22:00' }\nwalk_ins = { per_hour = 20, patience = 0 }\n\
                parties = [{ size = 4, share = 1, stay = 60 }]";
    let site = Scenario::site_from_toml("site", text).unwrap();
    assert_says(search(&site, |_| {}), &["no [[tables]]", "--seats"]);
    let found = search(&site, |search| {
        (search.seats, search.budget) = (Some(24), Some(3000))
    })
    .unwrap();
    assert_eq!(
        found
            .winner()
            .tables()
            .iter()
            .map(|table| table.seats)
            .collect::<Vec<_>>(),
        [4; 6]
    );
    assert_says(Scenario::from_toml("site", text), &["tables"]);
}
