//! Watching and cancelling a study, and sending its jobs elsewhere.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender, channel};

use maitre::{
    Cluster, Error, Job, JobTally, Options, Policy, Progress, Report, RoomView, RunCount, Seating,
    compare, simulate, sweep,
};
use serde_json::{Value, json};

use crate::support::{assert_says, example, json, runs};

/// The options with a callback, and all that it is told.
fn listening(options: Options) -> (Options, Receiver<RunCount>) {
    let (sender, reports) = channel();
    let options = options.on_progress(move |count| {
        sender.send(count).unwrap();
        ControlFlow::Continue(())
    });
    (options, reports)
}

#[track_caller]
fn assert_counts_up_to(reports: &Receiver<RunCount>, total: u64) {
    let reports: Vec<RunCount> = reports.try_iter().collect();
    assert!(reports.len() > 1, "{reports:?}");
    assert!(reports.iter().all(|count| count.total == total));
    assert!(reports.is_sorted_by(|earlier, later| earlier.done < later.done));
    assert_eq!(reports.last().unwrap().done, total);
}

/// A cluster that hands over its jobs and does none of them.
struct Intercept(Sender<Job>);

impl Cluster for Intercept {
    fn run(&self, jobs: &[Job]) -> maitre::Result<Vec<JobTally>> {
        for job in jobs {
            self.0.send(job.clone()).unwrap();
        }
        Err(Error::new("intercepted"))
    }
}

fn job_of(count: u64) -> Job {
    let (sender, jobs) = channel();
    let options = runs(count).cluster(Intercept(sender));
    assert_says(simulate(&example("friday"), &options), &["intercepted"]);
    jobs.try_recv().unwrap()
}

/// The bytes of a job or a tally, with the value at `pointer` replaced.
fn altered(bytes: &[u8], pointer: &str, value: Value) -> Vec<u8> {
    let mut written: Value = serde_json::from_slice(bytes).unwrap();
    *written.pointer_mut(pointer).unwrap() = value;
    serde_json::to_vec(&written).unwrap()
}

#[test]
fn a_callback_counts_each_study_from_zero_while_polling_goes_on() {
    let friday = example("friday");
    let progress = Progress::default();
    let (options, reports) = listening(runs(40).threads(Some(3)));
    let options = options.progress(&progress);

    let watched = simulate(&friday, &options).unwrap();
    assert_counts_up_to(&reports, 40);
    assert_eq!(progress.runs(), (40, 40));
    assert_eq!(watched.json(), simulate(&friday, &runs(40)).unwrap().json());

    compare(&friday, std::slice::from_ref(&friday), &options).unwrap();
    assert_counts_up_to(&reports, 80);

    sweep(&friday, &["demand=0.5,1,1.5"], &[], &options).unwrap();
    assert_counts_up_to(&reports, 120);
}

#[test]
fn a_callback_that_breaks_once_stops_every_thread_of_that_study_only() {
    let friday = example("friday");
    let mut is_first_call = true;
    let options = runs(1_000_000_000).threads(Some(4)).on_progress(move |_| {
        if std::mem::take(&mut is_first_call) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_says(simulate(&friday, &options), &["cancelled"]);

    let next = simulate(&friday, &options.runs(5)).unwrap();
    assert_eq!(json(&next)["runs"], 5);
}

#[test]
fn a_job_reports_its_own_runs() {
    let (options, reports) = listening(Options::default());
    for part in job_of(20).split(2) {
        part.run(&options).unwrap();
        assert_counts_up_to(&reports, 10);
    }
}

#[test]
fn a_cluster_is_never_given_a_custom_policy() {
    struct SeatNobody;

    impl Policy for SeatNobody {
        fn choose(&self, _: &RoomView<'_>) -> maitre::Result<Option<Seating>> {
            Ok(None)
        }
    }

    let friday = example("friday");
    let custom = friday.with_policy(SeatNobody);
    let (sender, jobs) = channel();
    let options = runs(2).cluster(Intercept(sender));
    let refusal = ["custom policy", "without a cluster"];
    assert_says(simulate(&custom, &options), &refusal);
    assert_says(sweep(&custom, &["demand=1,2"], &[], &options), &refusal);
    assert_says(compare(&friday, &[custom], &options), &refusal);
    assert_eq!(jobs.try_iter().count(), 0);
}

#[test]
fn a_job_with_nothing_to_run_is_refused() {
    let bytes = job_of(5).to_bytes();
    for (pointer, value) in [("/runs/start", json!(9)), ("/subject/plans", json!([]))] {
        let job = Job::from_bytes(&altered(&bytes, pointer, value));
        assert_says(job, &["nothing to run"]);
    }
}

#[test]
fn a_tally_without_its_sums_is_refused() {
    let bytes = job_of(1).run(&Options::default()).unwrap().to_bytes();
    // The sums are too wide for a `Value`, so the text is cut where they begin.
    let text = String::from_utf8(bytes).unwrap();
    let (head, _) = text.split_once(r#""cases":"#).unwrap();
    let tally = JobTally::from_bytes(format!(r#"{head}"cases":[]}}"#).as_bytes());
    assert_says(tally, &["do not match"]);
}

#[test]
fn only_the_metrics_of_parties_are_given_by_size() {
    let result = json(&simulate(&example("friday"), &runs(2)).unwrap());
    let of_twos = &result["by_size"]["2"];
    let left_out: Vec<&String> = result["metrics"]
        .as_object()
        .unwrap()
        .keys()
        .filter(|name| of_twos.get(name).is_none())
        .collect();
    assert_eq!(
        left_out,
        [
            "seat_occupancy",
            "table_occupancy",
            "held_share",
            "revpash",
            "kitchen_delay_mean",
            "kitchen_delay_p90",
            "kitchen_use",
            "server_use",
            "profit"
        ]
    );
}

#[test]
fn a_callback_cancels_only_its_own_study() {
    let friday = example("friday");
    let shared = Progress::default();
    let stopping = runs(50)
        .progress(&shared)
        .on_progress(|_| ControlFlow::Break(()));
    let error = simulate(&friday, &stopping).unwrap_err();
    assert_eq!(error.faults()[0].code, maitre::Code::Cancelled);
    assert!(simulate(&friday, &runs(50).progress(&shared)).is_ok());
}

#[test]
fn a_diagnostic_says_how_much_it_weighs_and_what_it_is_about() {
    use maitre::{Code, Input, Scenario, Severity};

    let friday = example("friday");
    let refusals = [
        (friday.with_demand(-1.0).err(), Code::Setting),
        (simulate(&friday, &runs(0)).err(), Code::Setting),
        (
            Scenario::from_toml("mine", "version = 1").err(),
            Code::Scenario,
        ),
        (Input::open("nowhere.csv").err(), Code::Input),
    ];
    for (error, code) in refusals {
        let error = error.unwrap();
        let fault = &error.faults()[0];
        assert_eq!(
            (fault.severity, fault.code),
            (Severity::Error, code),
            "{error}"
        );
    }
    let idle = friday
        .with(["seating.blend_after=5", "doubts=['Invented.']"])
        .unwrap();
    assert_eq!(idle.warnings()[0].severity, Severity::Warning);
    assert_eq!(idle.doubts()[0].severity, Severity::Doubt);
}
