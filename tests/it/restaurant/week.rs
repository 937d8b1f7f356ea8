//! A week of shifts.

use std::collections::BTreeSet;

use maitre::{
    Cluster, Evening, Job, JobTally, Metric, Metrics, Options, Outcome, Reading, Reception, Record,
    Report, Scenario, Search, Services, Setting, compare, optimize, simulate, sweep,
};

use crate::support::{Texts, assert_says, input, json, prose, records, replay, runs};

const BASE: &str = r#"version = 1
tables = [{ ids = "1-4", seats = 2 }, { ids = "5-8", seats = 4, section = "patio" }]
parties = [{ size = "1-4", share = 1, stay = { mean = 60, sd = 15 }, spend = 30 }]
service = { opens = "18:00", last_arrival = "21:00", reset = 5 }
walk_ins = { per_hour = 8, patience = 20 }
servers = { count = 3, parties_each = 4, cost = 20 }
"#;
/// They begin on line 7.
const SHIFTS: &str = r#"[[shifts]]
name = "lunch"
days = ["mon", "fri"]
service = { opens = "12:00", last_arrival = "14:00" }
parties = [{ size = "1-2", share = 1, stay = 50, spend = 15 }]
walk_ins = { per_hour = 16 }

[[shifts]]
name = "dinner"
days = ["fri"]
weight = 0.6
kitchen = { covers_per_hour = 30 }
"#;
const FRIDAY: &str = "date,time,guests,status\n2026-03-06,12:30,2,booked\n\
                      2026-03-06,19:00,4,booked\n2026-03-06,19:30,2,booked\n";

fn with_shifts(shifts: &str) -> maitre::Result<Scenario> {
    Scenario::from_toml("week", &format!("{BASE}{shifts}"))
}

fn week() -> Scenario {
    with_shifts(SHIFTS).unwrap()
}

fn value(metrics: &Metrics, metric: Metric) -> f64 {
    metrics[metric].value.unwrap()
}

#[track_caller]
fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() <= 1e-9 * a.abs().max(1.0), "{a} and {b}");
}

#[test]
fn a_week_is_the_weighted_sum_of_its_shifts() {
    let result = simulate(&week(), &runs(60)).unwrap();
    assert_eq!(result.warnings().texts(), Vec::<String>::new());
    let shifts = result.shifts();
    assert_eq!([shifts[0].weight, shifts[1].weight], [2.0, 0.6]);
    let of_week = |metric| value(result.metrics(), metric);
    for metric in [
        Metric::Arrived,
        Metric::Lost,
        Metric::Covers,
        Metric::Revenue,
        Metric::Profit,
    ] {
        let weighted = shifts
            .iter()
            .map(|shift| shift.weight * value(&shift.metrics, metric));
        assert_close(of_week(metric), weighted.sum());
    }

    // In tenths of a service, each record stands for a whole number of parties.
    let all: Vec<Record> = result.records().map(Result::unwrap).collect();
    let mut pooled = Vec::new();
    for record in &all {
        let tenths = if record.shift.as_deref() == Some("lunch") {
            20
        } else {
            6
        };
        pooled.extend(std::iter::repeat_n(record, tenths));
    }
    let seated = pooled
        .iter()
        .filter(|record| record.outcome == Outcome::Seated);
    let mut waits: Vec<f64> = seated.filter_map(|record| record.wait).collect();
    waits.sort_by(f64::total_cmp);
    let spend: f64 = pooled.iter().filter_map(|record| record.spend).sum();
    assert_close(of_week(Metric::Revenue), spend / 10.0 / 60.0);
    assert_close(
        of_week(Metric::LostShare),
        1.0 - waits.len() as f64 / pooled.len() as f64,
    );
    assert_close(
        of_week(Metric::WaitMean),
        waits.iter().sum::<f64>() / waits.len() as f64,
    );
    let p90 = waits[waits.len() * 9 / 10];
    assert!(p90 > 5.0 && (of_week(Metric::WaitP90) - p90).abs() <= 0.01 * p90 + 0.1);
}

#[test]
fn a_shift_alone_has_the_figures_and_records_that_it_has_in_the_week() {
    let whole = simulate(&week(), &runs(20)).unwrap();
    let mut rows = Vec::new();
    for shift in json(&whole)["shifts"].as_array().unwrap() {
        let picked = week().shift(shift["name"].as_str().unwrap()).unwrap();
        let alone = simulate(&picked, &runs(20)).unwrap();
        let document = json(&alone);
        assert_eq!(document["shifts"], serde_json::json!([]));
        for key in [
            "metrics",
            "outcomes",
            "by_size",
            "by_time",
            "by_section",
            "quotes",
        ] {
            assert!(
                !shift[key].is_null() && shift[key] == document[key],
                "{key}"
            );
        }
        rows.extend(records(&alone));
    }
    rows.sort_by_key(|row| row["run"].parse::<u64>().unwrap());
    assert_eq!(rows, records(&whole));
    for row in rows.iter().filter(|row| row["outcome"] == "seated") {
        let is_inside = row["tables"].parse::<u8>().unwrap() <= 4;
        assert_eq!(
            row["seated_section"],
            if is_inside { "main" } else { "patio" }
        );
        assert_eq!(row["kitchen_delay"].is_empty(), row["shift"] == "lunch");
        assert!(["1", "2", "3"].contains(&row["server"].as_str()));
    }
}

#[test]
fn guests_go_by_the_name_of_a_shift_and_not_its_place() {
    let figures = |shifts| {
        simulate(&with_shifts(shifts).unwrap(), &runs(5))
            .unwrap()
            .shifts()
    };
    let forward = figures("shifts = [{ name = 'a' }, { name = 'b' }]");
    let backward = figures("shifts = [{ name = 'b' }, { name = 'c' }, { name = 'a' }]");
    assert_ne!(forward[0].metrics, forward[1].metrics);
    assert_eq!([&forward[0], &forward[1]], [&backward[2], &backward[0]]);
}

struct OverTheWire;

impl Cluster for OverTheWire {
    fn run(&self, jobs: &[Job]) -> maitre::Result<Vec<JobTally>> {
        let run = |part: &Job| {
            let tally = Job::from_bytes(&part.to_bytes())?.run(&Options::default())?;
            JobTally::from_bytes(&tally.to_bytes())
        };
        let in_halves = |job: &Job| {
            let halves = job.split(2);
            run(&halves[1])?.merge(run(&halves[0])?)
        };
        jobs.iter().map(in_halves).collect()
    }
}

#[test]
fn threads_and_clusters_change_nothing() {
    for scenario in [week(), week().shift("dinner").unwrap()] {
        let other = scenario.with(["service.reset=0"]).unwrap();
        let studies = |options: Options| {
            [
                simulate(&scenario, &options).unwrap().json(),
                compare(&scenario, std::slice::from_ref(&other), &options)
                    .unwrap()
                    .json(),
                sweep(&scenario, &["demand=1,2"], &[], &options)
                    .unwrap()
                    .json(),
            ]
        };
        let alone = studies(runs(9).threads(Some(1)));
        assert_eq!(alone, studies(runs(9).threads(Some(3))));
        assert_eq!(alone, studies(runs(9).cluster(OverTheWire)));
    }
}

#[test]
fn settings_edit_the_file_and_never_do_nothing_in_silence() {
    let rates = |week: &Scenario| {
        let week = Scenario::from_toml("saved", &week.to_toml()).unwrap();
        ["lunch", "dinner"].map(|name| week.shift(name).unwrap().get("walk_ins.per_hour").unwrap())
    };
    let base = week().with(["walk_ins.per_hour=3"]).unwrap();
    assert_eq!(rates(&base), [16, 3]);
    let doubled = base.with_demand(2.0).unwrap();
    assert_eq!(rates(&doubled), [32, 6]);
    assert!(doubled.warnings().texts()[0].contains("leaves the shift \"lunch\" unchanged"));

    let own = week().with(["shifts.dinner.walk_ins.per_hour=5"]).unwrap();
    assert_eq!(rates(&own), [16, 5]);
    let everywhere = own.with(["walk_ins.per_hour=3"]).unwrap();
    assert_eq!(rates(&everywhere), [3, 3]);
    assert!(everywhere.warnings().texts().is_empty());
    let picked = week().shift("lunch").unwrap();
    assert_eq!(
        rates(&picked.with(["walk_ins.per_hour=3"]).unwrap()),
        [3, 8]
    );

    let piece = week()
        .with(["shifts.dinner.parties.0.stay.mean=99"])
        .unwrap();
    assert_eq!(
        piece.get("shifts.dinner.parties.0.stay.sd"),
        Some(15.into())
    );
    assert_eq!(piece.get("parties.0.stay.mean"), Some(60.into()));

    let swept = sweep(&week(), &["walk_ins.per_hour=2,9"], &[], &runs(4)).unwrap();
    assert!(swept.warnings().texts()[0].contains("\"lunch\""));
    let points: Vec<_> = swept.points().collect();
    assert_eq!(points[0].shifts[0], points[1].shifts[0]);
    assert_ne!(points[0].shifts[1], points[1].shifts[1]);
}

#[test]
fn a_shift_that_makes_no_sense_is_refused_with_its_line() {
    for (key, problem) in [
        ("tables = []", "cannot give tables"),
        ("combinations = []", "cannot give combinations"),
        ("version = 1", "cannot give version"),
        ("shifts = []", "cannot give shifts"),
        ("days = ['funday']", "\"funday\""),
        ("days = ['fri', 'Friday']", "twice"),
        ("weight = 0", "above 0"),
        ("weight = 1001", "1,000"),
        ("money = { currency = '$' }", "one currency"),
        ("kitchn = {}", "kitchen"),
        (
            "service = { reset = -1 }",
            "in the shift \"b\", expected minutes",
        ),
    ] {
        let text = format!("[[shifts]]\nname = 'a'\n[[shifts]]\nname = 'b'\n{key}");
        assert_says(with_shifts(&text), &["line 11", problem]);
    }
    let twins = with_shifts("[[shifts]]\nname = 'a'\n[[shifts]]\nname = 'A'");
    assert_says(twins, &["line 10", "two shifts"]);
    assert_says(
        with_shifts("[[shifts]]\nweight = 1"),
        &["line 7", "\"name\""],
    );
    assert_says(with_shifts("shifts = []"), &["line 7"]);

    let text = format!("{BASE}{SHIFTS}");
    let own = Scenario::from_toml("week", &text.replace("per_hour = 16", "per_hour = -1"));
    let key = own.unwrap_err().faults()[0].key.clone();
    assert_eq!(key.unwrap(), "shifts.lunch.walk_ins.per_hour");
    let no_parties = text.replacen("parties = ", "# ", 1);
    assert_says(
        Scenario::from_toml("week", &no_parties),
        &["line 14", "\"dinner\"", "\"parties\""],
    );
    let of_the_base = Scenario::from_toml("week", &text.replace("reset = 5", "reset = -5"));
    let error = of_the_base.unwrap_err();
    assert!(
        matches!(error.faults(), [only] if only.line == Some(4) && !only.message.contains("shift"))
    );
}

#[test]
fn empty_and_overlapping_shifts_are_warned_of() {
    let warnings = |setting: &str| week().with([setting]).unwrap().warnings().texts().concat();
    let inherited = warnings("shifts.lunch.walk_ins.per_hour={ '18:00' = 9 }");
    assert!(inherited.contains("nobody arrives in the shift \"lunch\""));
    assert!(warnings("shifts.lunch.service.last_arrival=19:00").contains("overlap on Friday"));
}

#[test]
fn a_block_outside_a_shift_leaves_it_alone() {
    let before = simulate(&week(), &runs(3)).unwrap().shifts();
    for (block, unchanged) in [
        ("'11:00', '15:00'", 1),
        ("'18:00', '03:00'", 0),
        ("'05:00', '09:00'", 1),
    ] {
        let blocked = week().with([format!("tables.0.blocked=[[{block}]]")]);
        let after = simulate(&blocked.unwrap(), &runs(3)).unwrap().shifts();
        assert_eq!(before[unchanged], after[unchanged], "{block}");
    }
}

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
fn a_shift_closes_tables_beside_those_that_the_week_does() {
    let week = week().with(["shifts.lunch.closed=['patio']"]).unwrap();
    let result = simulate(&week.with_closed(["1-2,8"]).unwrap(), &runs(5)).unwrap();
    let tables_of = |shift: &str| {
        let rows = records(&result).into_iter();
        let own = rows.filter(|row| row["shift"] == shift && row["outcome"] == "seated");
        Vec::from_iter(BTreeSet::from_iter(own.map(|row| row["tables"].clone())))
    };
    assert_eq!(tables_of("lunch"), ["3", "4"]);
    assert_eq!(tables_of("dinner"), ["3", "4", "5", "6", "7"]);
    assert!(week.tables().iter().all(|table| !table.closed));
    assert_says(week.with_closed(["roof"]), &["--close", "roof"]);
    assert_says(week.with_closed(["main"]), &["\"lunch\"", "every table"]);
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
fn no_setting_of_a_picked_shift_is_lost_in_silence() {
    let weekend = Scenario::load("scenarios/week.toml")
        .unwrap()
        .shift("weekend")
        .unwrap();
    let both = weekend
        .with(["shifts.weekend.servers.count=7", "servers.count=2"])
        .unwrap();
    assert_eq!(
        both.get("shifts.weekend.servers.count")
            .or(both.get("servers.count")),
        Some(7.into())
    );
    let elsewhere = weekend.with(["shifts.lunch.servers.count=2"]).unwrap();
    assert!(
        elsewhere.warnings().texts()[0]
            .contains("has no effect, since only the shift \"weekend\" is run")
    );
    let endless = weekend
        .with(["bookings={ per_hour = 9, overbook = 8 }"])
        .unwrap();
    let overbooked = crate::support::room("{ ids = '1', seats = 4 }", &["bookings.overbook=8"]);
    assert!(overbooked.warnings().texts()[0].contains("flatters overbooking"));
    assert!(
        endless.warnings().texts().is_empty(),
        "it inherits a patience"
    );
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
