//! `compare`, `sweep`, `stress`, and runs done elsewhere.

use std::io;

use maitre::{
    Cluster, Illustrated, Job, JobTally, Options, Progress, Report, Scenario, Search, Setting,
};
use maitre::{compare, optimize, simulate, sweep};
use serde_json::json;

use crate::support::{Texts, assert_says, example, input, json, play, room, runs};

pub(crate) fn search(set: impl FnOnce(&mut Search)) -> Search {
    let mut search = Search::default();
    set(&mut search);
    search
}

#[test]
fn a_scenario_does_not_differ_from_itself() {
    let result = compare(&example("friday"), &[example("friday")], &runs(50)).unwrap();
    assert_eq!(
        json(&result)["alternatives"][0]["difference"]["wait_p90"],
        json!({ "value": 0.0, "low": 0.0, "high": 0.0 })
    );
    assert!(result.text().contains("no clear difference") && result.warnings().texts().is_empty());
}

#[test]
fn pairing_narrows_the_interval_and_wins_are_counted_by_service() {
    let base = example("friday");
    let larger = base.with(["tables.window.count=9"]).unwrap();
    let result = json(&compare(&base, &[larger], &runs(300)).unwrap());
    let width = |estimate: &serde_json::Value| {
        estimate["high"].as_f64().unwrap() - estimate["low"].as_f64().unwrap()
    };
    let other = &result["alternatives"][0];
    assert!(width(&other["difference"]["covers"]) < width(&other["metrics"]["covers"]) / 2.0);
    assert!(
        other["difference"]["wait_mean"]["high"].as_f64() < Some(0.0)
            && other["wins"]["wait_mean"]["better"].as_f64() > Some(0.7)
    );
    assert_eq!(
        result["baseline"]["metrics"],
        json(&simulate(&base, &runs(300)).unwrap())["metrics"]
    );
    assert!(
        compare(&base, &[base.with_demand(1.1).unwrap()], &runs(2))
            .unwrap()
            .warnings()
            .texts()[0]
            .contains("demand differs")
    );
}

#[test]
fn a_sweep_steps_in_decimal_and_says_where_the_target_ends() {
    let result = sweep(
        &example("friday"),
        &["demand=0.7:1.3:0.2"],
        &["wait_p90<=20"],
        &runs(200),
    )
    .unwrap();
    let points: Vec<_> = json(&result)["points"]
        .as_array()
        .unwrap()
        .iter()
        .map(|point| json!([point["set"]["demand"], point["meets_target"]]))
        .collect();
    assert_eq!(
        json!(points),
        json!([[0.7, true], [0.9, true], [1.1, false], [1.3, false]])
    );
    assert!(
        json(&result)["finding"]
            .as_str()
            .unwrap()
            .contains("up to 0.9 times today's demand, and missed at 1.1")
    );
    assert_eq!(
        result.points().nth(2).map(|point| point.metrics).as_ref(),
        Some(
            simulate(&example("friday").with_demand(1.1).unwrap(), &runs(200))
                .unwrap()
                .metrics()
        )
    );
    let grid = sweep(
        &example("friday"),
        &[
            "tables.window.count=0,8",
            "walk_ins.patience={ mean = 9, sd = 2 },5",
        ],
        &[],
        &runs(2),
    )
    .unwrap();
    assert_eq!(
        json(&grid)["points"][2]["set"],
        json!({ "tables.window.count": 8, "walk_ins.patience": { "mean": 9, "sd": 2 } })
    );
    assert_eq!(grid.charts().unwrap()[0].name(), "heat-map");
}

fn studies(options: &Options) -> [String; 4] {
    let bistro = example("bistro");
    let tonight = input("19:00 2\n19:30 4");
    [
        simulate(&bistro, options).unwrap().html().unwrap(),
        maitre::simulate_book(&bistro, &tonight, &Default::default(), options)
            .unwrap()
            .json(),
        compare(
            &bistro,
            &[bistro.with(["bookings.assign=locked"]).unwrap()],
            options,
        )
        .unwrap()
        .json(),
        sweep(&bistro, &["demand=1,1.1"], &[], options)
            .unwrap()
            .json(),
    ]
}

#[test]
#[ignore = "slow"]
fn every_study_gives_the_same_bytes_on_any_number_of_threads() {
    let all = |threads| {
        let options = runs(70).threads(Some(threads));
        let wanted = search(|search| search.budget = Some(1500));
        (
            studies(&options),
            optimize(&example("friday"), &wanted, &options)
                .unwrap()
                .json(),
            maitre::stress(None, &options).unwrap().json(),
        )
    };
    assert_eq!(all(1), all(7));
}

/// Does each job in parts, backwards, through bytes; and then lets a function meddle with the tallies.
struct Elsewhere(fn(&Job, Vec<JobTally>) -> Vec<JobTally>);

impl Cluster for Elsewhere {
    fn run(&self, jobs: &[Job]) -> maitre::Result<Vec<JobTally>> {
        let remote = |part: &Job| {
            let received = Job::from_bytes(&part.to_bytes()).unwrap();
            let tally = received.run(&runs(1)).unwrap();
            JobTally::from_bytes(&tally.to_bytes()).unwrap()
        };
        let whole = |job: &Job| {
            let mut tallies = self.0(job, job.split(3).iter().rev().map(remote).collect());
            let last = tallies.pop().unwrap();
            tallies.into_iter().try_fold(last, JobTally::merge)
        };
        jobs.iter().map(whole).collect()
    }
}

#[test]
fn tallies_merge_exactly_or_not_at_all() {
    assert_eq!(
        studies(&runs(70).cluster(Elsewhere(|_, tallies| tallies))),
        studies(&runs(70))
    );
    let with = |meddle| simulate(&example("friday"), &runs(9).cluster(Elsewhere(meddle)));
    assert_says(
        with(|_, tallies| [&tallies[..], &tallies[..1]].concat()),
        &["runs in common"],
    );
    assert_says(with(|_, tallies| tallies[1..].to_vec()), &["other runs"]);
    fn altered(mut tallies: Vec<JobTally>, from: &str, to: &str) -> Vec<JobTally> {
        let text = String::from_utf8(tallies[0].to_bytes()).unwrap();
        tallies[0] = JobTally::from_bytes(text.replace(from, to).as_bytes()).unwrap();
        tallies
    }
    assert_says(
        with(|_, tallies| altered(tallies, "\"seed\":1", "\"seed\":2")),
        &["different seeds"],
    );
    assert_says(
        with(|_, tallies| altered(tallies, "reset = 5", "reset = 6")),
        &["different scenarios"],
    );
    assert_says(
        with(|_, tallies| altered(tallies, maitre::VERSION, "0.0.0")),
        &["different versions"],
    );
}

#[test]
fn progress_counts_runs_and_can_cancel() {
    let progress = Progress::default();
    sweep(
        &example("friday"),
        &["demand=1,2"],
        &[],
        &runs(40).progress(&progress),
    )
    .unwrap();
    assert_eq!(progress.runs(), (80, 80));
    progress.cancel();
    assert_says(
        simulate(&example("friday"), &runs(1_000_000_000).progress(&progress)),
        &["cancelled"],
    );
}

#[test]
#[ignore = "slow"]
fn stress_finds_nothing_and_covers_everything() {
    let result = json(&maitre::stress(None, &runs(600)).unwrap());
    assert!(
        result["violations"] == 0
            && result["cases_with"]
                .as_object()
                .unwrap()
                .values()
                .all(|count| count.as_u64() > Some(20)),
        "{result}"
    );
    for name in ["classic", "bistro", "late-bar"] {
        let stress = maitre::stress(Some(&example(name)), &runs(24)).unwrap();
        assert!(stress.passed(), "{name}");
    }
}

#[test]
fn a_quote_counts_those_who_gave_up() {
    // Everyone waits until 42 minutes past, or leaves after 10.
    let guests = format!(
        "time,size,stay,patience\n0,2,42,\n{}{}",
        "0,2,0,\n".repeat(10),
        "0,2,0,10\n".repeat(40)
    );
    let one_table = room("{ ids = '1', seats = 2 }", &[]);
    let quotes = json(&play(&one_table, &guests))["quotes"].take();
    assert_eq!(
        (
            &quotes[0]["by_size"]["1-2"]["minutes"],
            &quotes[0]["by_size"]["3-4"]
        ),
        (&json!(45), &json!(null))
    );
}

#[test]
fn check_faults_each_departure_from_the_rules() {
    let answers = input("2 0\n1 5\nImpossible\n99 0\n11 13 0\n2 0\n");
    let result = maitre::check(
        &Scenario::classic(),
        &input("0 2 N B\n0 2 N B\n0 2 N B\n0 2 N B\n0 6 N T\n0 2 N B"),
        Some(&answers),
        &Default::default(),
    );
    let check = result.unwrap();
    assert_eq!(json!(check.problems()), json(&check)["problems"]);
    let rules: Vec<_> = check
        .problems()
        .iter()
        .map(|problem| problem.rule)
        .collect();
    assert_eq!(
        rules,
        [
            "wrong-table",
            "needless-wait",
            "wrong-impossible",
            "unknown-table",
            "not-a-setup",
            "double-booked"
        ]
    );
}

#[test]
fn a_typo_at_reception_costs_only_its_line() {
    let classic = Scenario::classic();
    let mut reception = maitre::Reception::new(&classic).unwrap();
    let answers = ["0 2 N B", "0 two N B", "", "0 2 N B"].map(|line| reception.book(line).ok());
    assert_eq!(
        answers,
        [
            Some(Some("1 0".to_owned())),
            None,
            Some(None),
            Some(Some("2 0".to_owned()))
        ]
    );
}

#[test]
fn a_search_names_the_setting_that_would_help() {
    let friday = example("friday");
    let too_small = search(|search| search.budget = Some(1));
    let error = optimize(&friday, &too_small, &runs(1)).unwrap_err();
    assert_eq!(error.faults()[0].remedies[0].setting, Setting::Budget);

    let without_joins = search(|search| {
        search.sizes = vec![4, 8];
        search.budget = Some(400);
    });
    let warnings = optimize(&friday, &without_joins, &runs(1))
        .unwrap()
        .warnings();
    assert_eq!(warnings[0].remedies[0].setting, Setting::Join);
    assert!(!warnings[0].message.contains("--"));
}

struct ClosedPipe;

impl io::Write for ClosedPipe {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_failure_to_write_keeps_its_kind() {
    // The short list fails only when a buffer is flushed, and the long one part-way.
    for requests in [1, 2000] {
        let list = input("0 2\n".repeat(requests));
        let replay = maitre::replay(&Scenario::classic(), &list, &Default::default(), &[]).unwrap();
        for written in [
            replay.write_json(&mut ClosedPipe),
            replay.write_csv(&mut ClosedPipe),
            replay.write_records(&mut ClosedPipe),
        ] {
            assert_eq!(written.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
        }
    }
}
