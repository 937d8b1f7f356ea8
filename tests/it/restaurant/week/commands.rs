//! What the other commands do with a week.

use maitre::{
    Evening, Metric, Options, Reading, Reception, Report, Scenario, Search, Services, Setting,
    compare, optimize, simulate,
};

use super::{assert_close, value, week, with_shifts};
use crate::support::{Texts, input, json, prose, records, replay, runs};

const FRIDAY: &str = "date,time,guests,status\n2026-03-06,12:30,2,booked\n\
                      2026-03-06,19:00,4,booked\n2026-03-06,19:30,2,booked\n";

#[test]
fn compare_matches_shifts_by_name_and_counts_whole_weeks() {
    let dearer = week().with(["shifts.dinner.servers.cost=30"]).unwrap();
    let result = compare(&week(), &[dearer], &runs(8)).unwrap();
    assert!(result.warnings().texts().is_empty());
    let alternative = &result.alternatives()[0];
    let change = |shift: usize| {
        let difference = alternative.case.shifts[shift].difference.as_ref();
        value(difference.unwrap(), Metric::Profit)
    };
    // Three servers for three hours, at 10 more.
    assert_close(change(0), 0.0);
    assert_close(change(1), -90.0);
    assert_close(value(&alternative.difference, Metric::Profit), -54.0);
    let wins = &json(&result)["alternatives"][0]["wins"];
    assert!(wins["profit"]["worse"] == 1.0 && wins["revenue"]["level"] == 1.0);

    for (other, warning) in [
        (
            week().with(["shifts.dinner.name=supper"]),
            "no shift \"dinner\"",
        ),
        (week().with(["shifts.dinner.weight=1"]), "a weight of 0.6"),
        (
            week().with(["shifts.dinner.walk_ins.per_hour=1"]),
            "arrival rates, in the shift \"dinner\"",
        ),
        (week().shift("dinner"), "a single service"),
    ] {
        let result = compare(&week(), &[other.unwrap()], &runs(2)).unwrap();
        assert!(
            result.warnings().texts().concat().contains(warning),
            "{warning}"
        );
    }
}

#[test]
fn optimize_says_what_a_mix_for_each_shift_adds() {
    let unlike = week().with([
        "servers.count=9",
        "shifts.dinner.parties=[{ size = 4, share = 1, stay = 60, spend = 30 }]",
        "shifts.dinner.weight=1",
    ]);
    let mut search = Search::default();
    search.by = Some(Metric::Profit);
    search.budget = Some(900);
    let result = optimize(&unlike.unwrap(), &search, &Options::default()).unwrap();
    let [lunch, dinner] = result.by_shift() else {
        panic!("a mix for each shift");
    };
    assert_eq!([lunch.mix[&4], dinner.mix[&2]], [0, 0]);
    let gain = result.gain_by_shift().unwrap()[Metric::Profit];
    assert!(gain.low > Some(0.0));
    assert_close(
        gain.value.unwrap(),
        2.0 * value(&lunch.difference, Metric::Profit) + value(&dinner.difference, Metric::Profit),
    );
    assert!(json(&result)["runs_used"].as_u64() <= search.budget);
    assert_eq!(result.candidates()[0].shifts.len(), 2);
    let saved = Scenario::from_toml("saved", &result.winner().to_toml()).unwrap();
    assert_eq!(saved.shifts().count(), 2);
}

#[test]
fn whatever_needs_one_service_asks_for_a_shift() {
    let week = week();
    let guests = input("time,size\n0,2");
    let errors = [
        replay(&week, "19:00 2").err(),
        replay(&week, FRIDAY).err(),
        replay(&week, "date,time,guests,status\n2026-03-08,19:00,2,booked").err(),
        maitre::check(&week, &guests, None, &Reading::default()).err(),
        maitre::simulate_guests(&week, &guests, &runs(1)).err(),
        maitre::inspect([&input(FRIDAY)], &Reading::default(), Some(&week)).err(),
        Evening::open(&week, 1, 0).finish().err(),
        Evening::resume(&week, 1, 0, 10.0, &[]).err(),
        Reception::new(&week).err(),
        maitre::generate_guests(&week, 1, 0).err(),
        maitre::generate_requests(&week, 1, 0).err(),
        week.shift("brunch").err(),
    ];
    for error in errors {
        let error = error.unwrap();
        let remedy = &error.faults()[0].remedies[0];
        assert!(remedy.setting == Setting::Shift && remedy.values == ["lunch", "dinner"]);
    }

    assert!(maitre::stress(Some(&week), &runs(6)).unwrap().passed());

    let only = with_shifts("shifts = [{ name = 'only' }]").unwrap();
    let drawn = input(maitre::generate_guests(&only, 1, 0).unwrap());
    let again = maitre::simulate_guests(&only, &drawn, &runs(1)).unwrap();
    assert_eq!(
        records(&again),
        records(&simulate(&only, &runs(1)).unwrap())
    );
}

#[test]
fn a_dated_file_finds_its_shift() {
    let times = |scenario: &Scenario, file: &str| -> Vec<_> {
        let result = replay(scenario, file).unwrap();
        let records = result.records().map(Result::unwrap);
        records
            .map(|record| format!("{} {}", record.shift.unwrap(), record.seated.unwrap()))
            .collect()
    };
    let evening = FRIDAY.replace("12:30", "18:15");
    assert_eq!(
        times(&week(), &evening),
        ["dinner 15", "dinner 60", "dinner 90"]
    );
    assert_eq!(times(&week().shift("lunch").unwrap(), FRIDAY), ["lunch 30"]);
    assert_eq!(
        times(&week().shift("dinner").unwrap(), FRIDAY),
        ["dinner 60", "dinner 90"]
    );
}

#[test]
fn fit_writes_one_shift_alone_and_keeps_its_crew() {
    let history = input(
        "date,time,guests,duration (minutes)\n2026-03-06,19:00,4,70\n\
         2026-03-06,19:30,2,50\n2026-03-07,19:30,2,50\n",
    );
    let floor = week().with(["service.stay_factor=1.1"]).unwrap();
    let floor = floor.shift("dinner").unwrap();
    let fit = maitre::fit(
        &floor,
        &history,
        &Reading::default(),
        &Services::default(),
        &runs(2),
    )
    .unwrap();
    assert_eq!(json(&fit)["services"], 1);
    let saved = Scenario::from_toml("saved", &fit.scenario().to_toml()).unwrap();
    assert_eq!(saved.shifts().count(), 0);
    for key in [
        "kitchen.covers_per_hour",
        "servers.count",
        "service.stay_factor",
    ] {
        assert!(saved.get(key).is_some() && saved.get(key) == floor.get(key));
    }
    assert!(fit.warnings().texts().concat().contains("\"dinner\" alone"));
    assert!(prose(&fit).contains("shorter by the delay that the model adds"));
}

#[test]
fn no_mix_loses_what_a_shift_closes() {
    let mut search = Search::default();
    search.sizes = vec![2, 4, 8];
    search.budget = Some(200);
    for (tables, closed) in [
        ("tables.0.count=4", "['4', 'patio']"),
        ("tables.1.count=1", "'patio'"),
    ] {
        let week = week()
            .with([tables, &format!("shifts.lunch.closed={closed}")])
            .unwrap();
        let result = optimize(&week, &search, &Options::default()).unwrap();
        for candidate in result.candidates() {
            for table in candidate.scenario.shift("lunch").unwrap().tables() {
                let is_named = closed.contains(&format!("'{}'", table.id));
                assert_eq!(table.closed, is_named || table.section == "patio");
            }
        }
    }
}

#[test]
fn a_search_of_one_shift_keeps_the_others_valid() {
    let dinner = crate::support::room(
        "{ ids = '1-3', seats = 4 }, { ids = 'P1', seats = 2, section = 'patio' }",
        &[
            "walk_ins.per_hour=2",
            "shifts=[{ name = 'lunch', seating = { fill = ['patio'] } }, { name = 'dinner' }]",
        ],
    );
    let mut search = maitre::Search::default();
    search.sizes = vec![4, 14];
    search.budget = Some(100);
    let found = maitre::optimize(
        &dinner.shift("dinner").unwrap(),
        &search,
        &maitre::Options::default(),
    )
    .unwrap();
    assert_eq!(found.winner().shifts().count(), 0);
}
