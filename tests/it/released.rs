//! What a release promised keeps working: its Rust calls, flags, JSON keys and CSV columns, and the files it wrote.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::{fmt, fs};

use maitre::*;
use serde::Deserialize;
use serde_json::Value;

use crate::cli::maitre;
use crate::support::{records, rows};

fn stored(name: &str) -> String {
    fs::read_to_string(format!("tests/released/{name}")).unwrap()
}

fn open(name: &str) -> Input {
    Input::open(format!("tests/released/{name}")).unwrap()
}

#[test]
fn stored_scenarios_and_guests_give_the_stored_records() {
    for name in [
        "every-key",
        "friday",
        "bistro",
        "init",
        "fitted",
        "optimized",
    ] {
        let scenario = Scenario::read(&open(&format!("{name}.toml"))).unwrap();
        let played = simulate_guests(
            &scenario,
            &open(&format!("{name}.guests.csv")),
            &Options::default(),
        )
        .unwrap();
        let (now, then) = (
            records(&played),
            rows(&stored(&format!("{name}.records.csv"))),
        );
        assert!(
            then.len() > 10 && now.len() == then.len() && played.warnings().is_empty(),
            "{name}"
        );
        for (now, then) in now.iter().zip(&then) {
            assert!(
                then.iter().all(|(column, cell)| now[column] == *cell),
                "{name}: {now:?} was {then:?}"
            );
        }
        let mut text = Vec::new();
        played
            .write_records(&mut text, &Options::default())
            .unwrap();
        assert!(
            text.starts_with(
                stored(&format!("{name}.records.csv"))
                    .lines()
                    .next()
                    .unwrap()
                    .as_bytes()
            )
        );
    }
}

#[test]
fn a_stored_request_list_gets_the_stored_answers() {
    let scenario = Scenario::read(&open("every-key.toml")).unwrap();
    let replayed = replay(&scenario, &open("requests.txt"), &Reading::default(), &[]).unwrap();
    assert_eq!(replayed.text(), stored("requests.answers.txt"));
    assert!(
        generate_guests(&scenario, 1, 0)
            .starts_with(stored("every-key.guests.csv").lines().next().unwrap())
    );
}

#[derive(Deserialize)]
struct Interface {
    flags: BTreeMap<String, String>,
    outputs: Vec<Output>,
}

#[derive(Deserialize)]
struct Output {
    command: String,
    csv: String,
    json: String,
}

fn has_path(value: &Value, path: &[&str]) -> bool {
    match (path, value) {
        ([], _) => true,
        (["*", rest @ ..], Value::Array(items)) => items.iter().any(|item| has_path(item, rest)),
        (["*", rest @ ..], Value::Object(keys)) => keys.values().any(|item| has_path(item, rest)),
        ([key, rest @ ..], _) => value.get(key).is_some_and(|inner| has_path(inner, rest)),
    }
}

#[test]
fn every_flag_key_and_column_is_still_there() {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir("tests/released")
        .unwrap()
        .map(|entry| entry.unwrap())
    {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let print = |arguments: String| {
        String::from_utf8(maitre(&folder, &arguments).output().unwrap().stdout).unwrap()
    };
    let interface: Interface = serde_json::from_str(&stored("interface.json")).unwrap();
    for (command, flags) in interface.flags {
        let help = print(format!("{command} --help"));
        for flag in flags.split(' ') {
            assert!(
                help.split_whitespace().any(|word| word == flag),
                "{command} {flag}"
            );
        }
    }
    for Output { command, csv, json } in interface.outputs {
        assert!(
            print(format!("{command} --format csv")).starts_with(&csv),
            "{command}"
        );
        let document: Value =
            serde_json::from_str(&print(format!("{command} --format json"))).unwrap();
        assert_eq!(document["version"], 1);
        for path in json.split(' ') {
            assert!(
                has_path(&document, &path[1..].split('/').collect::<Vec<_>>()),
                "{command}: {path}"
            );
        }
    }
}

struct Here;

impl Cluster for Here {
    fn run(&self, jobs: &[Job]) -> Result<Vec<JobTally>> {
        let run = |job: &Job| {
            JobTally::from_bytes(
                &Job::from_bytes(&job.to_bytes())?
                    .run(&Options::default())?
                    .to_bytes(),
            )
        };
        jobs.iter()
            .map(|job| {
                job.split(2)
                    .iter()
                    .map(run)
                    .reduce(|total, next| total?.merge(next?))
                    .unwrap()
            })
            .collect()
    }
}

/// Most of this test is that it compiles.
#[test]
#[allow(clippy::type_complexity)]
fn every_rust_call_keeps_its_form() {
    let _: fn(&Scenario, &Options) -> Result<Simulation> = simulate;
    let _: fn(&Scenario, &Input, &Options) -> Result<Simulation> = simulate_guests;
    let _: fn(&Scenario, &Input, &Reading, &Options) -> Result<Simulation> = simulate_book;
    let _: fn(&Scenario, &Input, &Reading, &[&str]) -> Result<Replay> = replay;
    let _: fn(&Scenario, &Input, Option<&Input>, &Reading) -> Result<Check> = check;
    let _: fn(&Scenario, &Input, &Reading, &Services, &Options) -> Result<Fit> = fit;
    let _: fn(&Scenario, &[Scenario], &Options) -> Result<Comparison> = compare;
    let _: fn(&Scenario, &[&str], &[&str], &Options) -> Result<Sweep> = sweep;
    let _: fn(&Scenario, &Search, &Options) -> Result<Optimization> = optimize;
    let _: fn(Option<&Scenario>, &Options) -> Result<Stress> = stress;
    let _: (fn(&Input) -> Result<LineUps>, fn(&Input) -> Result<Teams>) = (team, olympiad);
    let _: [fn(&Scenario, u64, u64) -> String; 2] = [generate_guests, generate_requests];
    let _: [fn(&str, &str) -> Result<Scenario>; 2] = [Scenario::from_toml, Scenario::from_json];
    let _: (fn(&Scenario) -> &str, fn(&Scenario) -> &[String]) =
        (Scenario::name, Scenario::warnings);
    let _: (
        fn(&Scenario) -> String,
        fn(&Scenario, f64) -> Result<Scenario>,
    ) = (Scenario::to_toml, Scenario::with_demand);
    let _: fn(&Simulation, &mut (dyn Write + Send), &Options) -> io::Result<()> =
        Simulation::write_records;
    let _: fn(&Replay, &mut dyn Write) -> io::Result<()> = Replay::write_records;
    let _: (fn(&Replay) -> Vec<String>, fn(&Replay) -> bool) = (Replay::added, Replay::is_export);
    let _: (fn(&Replay) -> &Metrics, fn(&Simulation) -> &Metrics) =
        (Replay::metrics, Simulation::metrics);
    let _: (fn(&Check) -> bool, fn(&Stress) -> bool) = (Check::passed, Stress::passed);
    let _: (
        fn(&Fit) -> &Scenario,
        fn(&Stress) -> Option<(String, String)>,
    ) = (Fit::scenario, Stress::reproduction);
    let _: (
        fn(&Optimization) -> &Scenario,
        fn(&Optimization) -> &Metrics,
    ) = (Optimization::winner, Optimization::gain);
    let _: (
        fn(&Chart) -> &str,
        fn(&Chart) -> &str,
        fn(&Chart) -> Result<Vec<u8>>,
    ) = (Chart::name, Chart::svg, Chart::png);
    let _: (fn(&Starter) -> Result<Scenario>, fn(Metric) -> &'static str) =
        (Starter::scenario, Metric::name);
    let _: fn(&dyn Report) -> (String, String, String, Vec<String>) =
        |of| (of.text(), of.json(), of.csv(), of.warnings());
    let _: fn(&dyn Illustrated) -> (Result<Vec<Chart>>, Result<String>) =
        |of| (of.charts(), of.html());
    let _: fn(Reading) -> (Vec<String>, Vec<String>, [Option<String>; 3]) =
        |of| (of.columns, of.statuses, [of.date_order, of.site, of.date]);
    let _: fn(Services) -> (Vec<String>, [Option<String>; 2]) = |of| (of.days, [of.from, of.to]);
    let _: fn(Starter) -> ([String; 4], Option<f64>, f64) = |of| {
        (
            [of.name, of.tables, of.opens, of.last_arrival],
            of.covers,
            of.booked,
        )
    };
    let _: fn(Search) -> (Option<u32>, Option<f64>, Vec<(u16, f64)>, Vec<u16>) =
        |of| (of.seats, of.area, of.space, of.sizes);
    let _: fn(Search) -> ([Vec<String>; 2], Option<u16>, Option<Metric>, Option<u64>) =
        |of| ([of.keep, of.targets], of.join, of.by, of.budget);
    let _: fn(Estimate) -> [Option<f64>; 3] = |of| [of.value, of.low, of.high];

    fn is_shared<
        T: Clone + fmt::Debug + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe,
    >() {
    }
    is_shared::<(
        Scenario,
        Input,
        Error,
        Simulation,
        Replay,
        Comparison,
        Sweep,
        Optimization,
        Check,
        Fit,
        Stress,
        Job,
    )>();
    is_shared::<(
        JobTally,
        Progress,
        Chart,
        Metrics,
        LineUps,
        Teams,
        Reading,
        Search,
        Services,
        Starter,
    )>();
    fn is_error<T: std::error::Error + Eq>(_: T) {}
    is_error(Error::new("its own"));

    let progress = Progress::default();
    let options = Options::default()
        .runs(8)
        .seed(2)
        .threads(Some(1))
        .progress(&progress);
    let friday = Scenario::load("tests/released/friday.toml")
        .unwrap()
        .with(["service.reset=10"])
        .unwrap();
    let here = simulate(&friday, &options).unwrap();
    assert_eq!((progress.runs(), progress.is_cancelled()), ((8, 8), false));
    assert_eq!(
        simulate(&friday, &options.clone().cluster(Here))
            .unwrap()
            .metrics(),
        here.metrics()
    );
    let swept = sweep(&friday, &["demand=1"], &[], &options).unwrap();
    assert_eq!(
        swept.metrics().next().unwrap()["covers".parse::<Metric>().unwrap()],
        here.metrics()[Metric::Covers]
    );
    let compared = compare(&friday, std::slice::from_ref(&friday), &options).unwrap();
    assert_eq!(
        compared.differences().next().unwrap()[Metric::WaitMean].value,
        Some(0.0)
    );
    assert_eq!(
        serde_json::to_value(here.metrics()).unwrap()["covers"]["value"],
        here.metrics()[Metric::Covers].value.unwrap()
    );
    progress.cancel();
    assert!(simulate(&friday, &options).is_err() && !VERSION.is_empty());
    assert_eq!(
        Reception::new(&Scenario::classic())
            .book("0 2 N B")
            .unwrap()
            .unwrap(),
        "1 0"
    );
    assert!(Input::read("bytes", &b"0 2"[..]).is_ok());
}
