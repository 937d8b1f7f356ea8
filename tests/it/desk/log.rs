//! Invented weeks, as a host would have logged them.

use jiff::ToSpan;
use maitre::front::{Desk, Journal, Tap};
use maitre::{
    Command, Evening, Input, Metric, Outcome, Reading, Record, Report, Scenario, Services,
    advise_on_fit, fit, review, simulate,
};

use crate::support::{json, runs};

const TRUTH: &str = r#"
version = 1
service = { opens = "19:00", last_arrival = "23:30", reset = 8 }
tables = [{ ids = "1-4", seats = 2 }, { ids = "11-20", seats = 4 }]
parties = [
  { size = "1-2", share = 70, stay = { mean = 65, sd = 18 } },
  { size = "3-4", share = 30, stay = { mean = 80, sd = 20 } },
]
walk_ins = { per_hour = { "19:00" = 10, "20:00" = 18, "22:00" = 8 }, patience = PATIENCE }
"#;

fn journal_of(toml: &str, date: String, records: &[Record]) -> Journal {
    let mut steps = Vec::new();
    for (record, party) in records.iter().zip(1..) {
        let came = record.arrived.unwrap();
        steps.push((came, 1, Command::walk_in(record.size)));
        match record.seated.zip(record.left) {
            Some((sat, left)) => steps.extend([
                (
                    sat,
                    2,
                    Command::Squeeze {
                        party,
                        tables: record.tables.clone(),
                    },
                ),
                (left, 0, Command::Leave { party }),
                (left + 7.99, 0, Command::Clear { party }),
            ]),
            None => steps.push((came + record.wait.unwrap(), 2, Command::GiveUp { party })),
        }
    }
    steps.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
    let taps = steps.into_iter().map(|(time, _, command)| Tap {
        minute: time.floor(),
        commands: vec![command],
        quoted: None,
    });
    Journal {
        scenario: toml.to_owned(),
        date,
        taps: taps.collect(),
        ..Journal::default()
    }
}

/// The log of each night of eight weeks, a till of the same nights, and the share of parties that were lost.
fn eight_weeks(toml: &str, seed: u64) -> (Vec<Input>, Input, f64) {
    let truth = Scenario::from_toml("truth", toml).unwrap();
    let (mut logs, mut till) = (Vec::new(), "Opened,Paid,Guests,Table\n".to_owned());
    let (mut lost, mut all) = (0.0, 0.0);
    for night in 0..56 {
        let mut evening = Evening::open(&truth, seed, night);
        evening.finish().unwrap();
        let opens = jiff::civil::date(2026, 1, 5).at(19, 0, 0, 0) + (night as i64).days();
        let records = evening.records();
        let journal = journal_of(toml, opens.date().to_string(), &records);
        let log = Desk::at(&journal, 600.0).unwrap().log_csv();
        logs.push(Input::read(&format!("log-{night}.csv"), log.as_bytes()).unwrap());
        all += records.len() as f64;
        for record in records {
            lost += f64::from(record.outcome != Outcome::Seated);
            if let Some((sat, left)) = record.seated.zip(record.left) {
                let [sat, left] =
                    [sat, left].map(|time| (opens + (time as i64).minutes()).strftime("%F %R"));
                till += &format!("{sat},{left},{},{}\n", record.size, record.tables.join("+"));
            }
        }
    }
    (
        logs,
        Input::read("till.csv", till.as_bytes()).unwrap(),
        lost / all,
    )
}

fn fitted(files: &[Input]) -> maitre::Fit {
    fit(
        None,
        files,
        &Reading::default(),
        &Services::default(),
        &runs(100),
    )
    .unwrap()
}

#[test]
#[ignore = "slow"]
fn eight_weeks_of_logs_give_the_true_patience_and_the_lost_guests() {
    let patiences = [
        ("{ mean = 20, sd = 8 }", 20.0),
        ("{ dist = 'exponential', mean = 15 }", 15.0),
        ("{ dist = 'uniform', min = 10, max = 50 }", 30.0),
    ];
    for ((patience, mean), seed) in patiences.into_iter().zip(1..) {
        let (logs, _, lost) = eight_weeks(&TRUTH.replace("PATIENCE", patience), seed);
        let fit = fitted(&logs);
        assert_eq!(fit.warnings(), []);
        let model = fit.scenario();
        let shift = model.shift(&model.shifts().next().unwrap().name).unwrap();
        let found = shift
            .get("walk_ins.patience.mean")
            .unwrap()
            .as_f64()
            .unwrap();
        let found_lost = simulate(model, &runs(200)).unwrap().metrics()[Metric::UnservedShare]
            .value
            .unwrap();
        println!("{patience}: {found}, and {found_lost} against {lost}");
        assert!((found / mean - 1.0).abs() < 0.1, "{patience}: {found}");
        assert!(
            (found_lost / lost - 1.0).abs() < 0.1,
            "{patience}: {found_lost} against {lost}"
        );
        assert!(
            review(&logs, &Reading::default(), None, &maitre::Period::default())
                .unwrap()
                .text()
                .contains("of walk-ins left without a table")
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_plan_from_logs_has_a_narrower_range_than_that_from_the_till() {
    let (logs, till, _) = eight_weeks(&TRUTH.replace("PATIENCE", "{ mean = 20, sd = 8 }"), 1);
    let [from_logs, from_till] = [&logs[..], &[till]].map(|files| {
        let plan = json(&advise_on_fit(fitted(files), &maitre::Options::default()).unwrap());
        println!("{}", plan["gain"]);
        plan["gain"]["high"].as_f64().unwrap() - plan["gain"]["low"].as_f64().unwrap()
    });
    assert!(from_logs < from_till, "{from_logs} against {from_till}");
}

#[test]
fn those_who_leave_on_hearing_their_quote_show_their_patience_too() {
    let mut log =
        "date,time,size,source,status,quoted wait,seated,queue end,left,tables\n".to_owned();
    for party in 0..420 {
        let (date, hour, quote) = (
            jiff::civil::date(2026, 1, 5) + (party / 4).days(),
            18 + party % 4,
            5 + 5 * (party % 9),
        );
        let patience = [16, 20, 23, 25, 27, 30, 34][party as usize % 7];
        let rest = if patience < quote {
            format!("gave up,{quote},,{hour}:00,,")
        } else {
            format!(
                "finished,{quote},{hour}:{:02},{hour}:{0:02},{}:30,{}",
                quote / 2,
                hour + 1,
                1 + party % 4
            )
        };
        log += &format!("{date},{hour}:00,2,walk-in,{rest}\n");
    }
    let fit = fitted(&[crate::support::input(log)]);
    let found = fit
        .scenario()
        .get("walk_ins.patience.mean")
        .unwrap()
        .as_f64()
        .unwrap();
    assert!((23.0..=27.5).contains(&found), "{found}");
}
