//! A study that several workers do together, as in the browser app.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use maitre::front::{Lockstep, Stage};
use maitre::{
    Input, Options, Progress, Reading, Report, Result, Search, Services, Tuning, advise_on_fit,
    fit, optimize, simulate, tune,
};

use crate::support::{assert_says, example};

const WORKERS: usize = 3;

/// Each worker comes to the result and the progress of one that is alone, and each does parts of the work.
#[track_caller]
fn assert_is_shared<T: Report>(study: impl Fn(&Options) -> Result<T>) {
    let watched = || {
        let progress = Progress::default();
        (Options::default().progress(&progress), progress)
    };
    let (options, progress) = watched();
    let alone = (study(&options).unwrap().json(), progress.runs());

    let workers = Vec::from_iter((0..WORKERS).map(|position| Lockstep::new(position, WORKERS)));
    let mut parts_done = [0; WORKERS];
    let mut shares = Vec::new();
    let mut finished = 0;
    while finished == 0 {
        let mut next_shares = Vec::new();
        for (worker, parts_done) in workers.iter().zip(&mut parts_done) {
            let (options, progress) = watched();
            let options = options.lockstep(worker);
            match worker.go_on(shares.clone(), || study(&options)).unwrap() {
                Stage::Shared(share) => {
                    *parts_done += parts_in(&share);
                    next_shares.push(share);
                }
                Stage::Done(result) => {
                    assert_eq!((result.json(), progress.runs()), alone);
                    finished += 1;
                }
            }
        }
        shares = next_shares;
    }
    assert_eq!(finished, WORKERS);
    assert!(!parts_done.contains(&0), "{parts_done:?}");
}

/// A share begins with the number of its parts.
fn parts_in(share: &[u8]) -> usize {
    postcard::from_bytes(share).unwrap()
}

fn long_simulation(options: &Options) -> Result<maitre::Simulation> {
    simulate(&example("friday"), &options.clone().runs(10_001))
}

#[test]
fn a_long_simulation_is_shared() {
    assert_is_shared(long_simulation);
}

#[test]
fn a_search_of_mixes_is_shared() {
    let mut search = Search::default();
    search.budget = Some(3000);
    assert_is_shared(|options| optimize(&example("week"), &search, options));
}

#[test]
#[ignore = "slow"]
fn a_search_of_rules_is_shared() {
    let mut tuning = Tuning::default();
    tuning.budget = Some(20_000);
    assert_is_shared(|options| tune(&example("friday"), &tuning, options));
}

#[test]
#[ignore = "slow"]
fn a_fit_and_its_advice_are_shared() {
    let export = Input::open("scenarios/orders-2025-01.csv").unwrap();
    assert_is_shared(|options| {
        let (reading, services) = (Reading::default(), Services::default());
        let advice = advise_on_fit(fit(None, [&export], &reading, &services, options)?, options)?;
        assert!(!advice.actions().is_empty(), "no rival was measured");
        Ok(advice)
    });
}

#[test]
#[ignore = "slow"]
fn a_forecast_is_shared() {
    let exports = ["02", "03"]
        .map(|month| Input::open(format!("scenarios/orders-2025-{month}.csv")).unwrap());
    let mut forecasting = maitre::Forecasting::default();
    (forecasting.ahead, forecasting.parties_each) = (Some(5), Some(4));
    let (reading, services) = (Reading::default(), Services::default());
    assert_is_shared(|options| {
        maitre::forecast(
            None,
            &exports,
            None,
            &reading,
            &services,
            &forecasting,
            options,
        )
    });
}

#[test]
fn a_short_study_never_stops() {
    let worker = Lockstep::new(0, WORKERS);
    let options = Options::default().lockstep(&worker);
    let stage = worker.go_on(Vec::new(), || simulate(&example("friday"), &options));
    assert!(matches!(stage, Ok(Stage::Done(_))));
}

#[test]
fn a_worker_guesses_the_progress_of_all_and_can_be_cancelled() {
    let worker = Lockstep::new(0, WORKERS);
    let guess = Arc::new(Mutex::new(0));
    let (watched, noted) = (worker.clone(), Arc::clone(&guess));
    let options = Options::default().on_progress(move |count| {
        *noted.lock().unwrap() = watched.done_by_all(count);
        if count.done < 1000 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let options = options.lockstep(&worker);
    let stage = worker.go_on(Vec::new(), || long_simulation(&options));
    assert_says(stage.map(drop), &["cancelled"]);
    assert!((3000..4000).contains(&*guess.lock().unwrap()));
}

#[test]
fn a_missing_share_is_an_error() {
    let worker = Lockstep::new(0, WORKERS);
    let options = Options::default().lockstep(&worker);
    let study = || long_simulation(&options);
    let Ok(Stage::Shared(own)) = worker.go_on(Vec::new(), study) else {
        panic!("it did not stop");
    };
    assert_says(worker.go_on(vec![own], study).map(drop), &["same step"]);
}
