//! The doubts of a fit stay with its scenario, and reach every result.

use maitre::{
    Fit, Illustrated, Options, Reading, Report, Reseating, Scenario, Search, Services, Tuning,
};

use super::rooms::{as_one_service, busy, fit_alone, fit_on};
use super::till::{Mess, Till};
use crate::support::{Texts, assert_says, example, input, json, prose, runs};

const DOUBT: &str = "The <patio> is a guess.";

fn doubted(name: &str) -> Scenario {
    example(name).with([format!("doubts=['{DOUBT}']")]).unwrap()
}

fn stored(scenario: &Scenario) -> Scenario {
    Scenario::from_toml("stored", &scenario.to_toml()).unwrap()
}

fn too_short() -> Fit {
    fit_alone(&Till::of(&busy(), 2, Mess::NONE, 1))
}

#[track_caller]
fn assert_repeats(result: &impl Report) {
    assert_eq!(json(result)["doubts"], serde_json::json!([DOUBT]));
    assert_eq!(prose(result).matches(DOUBT).count(), 1, "{}", result.text());
}

#[track_caller]
fn assert_shows(result: &impl Illustrated) {
    assert_repeats(result);
    assert!(
        result
            .html()
            .unwrap()
            .contains("The &lt;patio&gt; is a guess.")
    );
    let outline = serde_json::to_string(&result.outline().unwrap()).unwrap();
    assert!(outline.contains(DOUBT));
}

#[test]
#[ignore = "slow"]
fn a_fit_writes_its_verdict_and_its_causes() {
    let week = stored(too_short().scenario());
    let doubts = week.doubts().texts();
    assert!(doubts[0].starts_with("Do not trust this model yet"));
    assert!(doubts[1].contains("only 2 services"));
    assert!(doubts.last().unwrap().ends_with("are a guess."));

    let first = week.shifts().next().unwrap().name.clone();
    let edited = week
        .shift(&first)
        .unwrap()
        .with(["service.reset=9"])
        .unwrap();
    assert_eq!(edited.doubts().texts(), doubts);
    assert_eq!(stored(&edited).doubts().texts(), doubts);
    assert!(
        stored(&week.with(["doubts=[]"]).unwrap())
            .doubts()
            .texts()
            .is_empty()
    );
}

#[test]
fn a_fit_that_agrees_replaces_earlier_doubts() {
    let floor = as_one_service(&busy()).with([format!("doubts=['{DOUBT}']")]);
    let floor = stored(&floor.unwrap());
    let fit = fit_on(&floor, &Till::of(&busy(), 10, Mess::NONE, 1), |_| {});
    assert!(fit.agrees());
    let doubts = stored(fit.scenario()).doubts().texts();
    assert!(matches!(&doubts[..], [only] if only.ends_with("are a guess.")));
    assert!(json(&fit)["replaced"].to_string().contains("doubts"));
    assert!(
        !fit.scenario()
            .to_toml()
            .contains("layout could not be kept")
    );
}

#[test]
fn a_shift_that_is_kept_keeps_the_earlier_doubts() {
    let friday = "Opened,Guests,Table\n2026-01-09 19:00,2,1\n2026-01-09 19:10,4,2\n";
    let (reading, services) = (Reading::default(), Services::default());
    let fit = maitre::fit(
        &doubted("week"),
        [&input(friday)],
        &reading,
        &services,
        &runs(8),
    );
    assert!(
        fit.unwrap()
            .scenario()
            .doubts()
            .texts()
            .contains(&DOUBT.to_owned())
    );
}

#[test]
fn doubts_must_be_sentences() {
    assert_says(
        example("bistro").with(["doubts=3"]),
        &["a list of sentences"],
    );
    assert_says(example("bistro").with(["doubts=[[]]"]), &["a sentence"]);
}

#[test]
fn every_study_repeats_them_and_every_scenario_it_makes_keeps_them() {
    let (friday, few) = (doubted("friday"), runs(8));
    assert_shows(&maitre::simulate(&doubted("week"), &few).unwrap());
    assert_shows(&maitre::sweep(&friday, &["service.reset=5,10"], &[], &few).unwrap());
    assert_shows(&maitre::compare(&friday, &[doubted("bistro")], &few).unwrap());
    let mixed = maitre::compare(&example("bistro"), std::slice::from_ref(&friday), &few).unwrap();
    assert_eq!(mixed.doubts().texts(), [format!("Friday dinner: {DOUBT}")]);

    let mut tuning = Tuning::default();
    (tuning.only, tuning.budget) = (vec!["queue".to_owned()], Some(2000));
    let tuned = maitre::tune(&friday, &tuning, &Options::default()).unwrap();
    assert_shows(&tuned);
    let mut search = Search::default();
    (search.max_changes, search.budget) = (Some(2), Some(2000));
    let mixes = maitre::optimize(&friday, &search, &Options::default()).unwrap();
    assert_shows(&mixes);
    let quiet = doubted("ramen").with_demand(0.05).unwrap();
    let advice = maitre::advise(&quiet, &Options::default()).unwrap();
    assert_shows(&advice);
    for made in [tuned.winner(), mixes.winner(), advice.scenario()] {
        assert_eq!(stored(made).doubts().texts(), [DOUBT]);
    }
}

#[test]
fn answers_about_a_book_repeat_them() {
    let (bistro, reading, few) = (doubted("bistro"), Reading::default(), runs(8));
    let book = input("date,time,size,tables\n2026-01-09,19:00,2,1\n");
    assert_shows(&maitre::replay(&bistro, &book, &reading, &[]).unwrap());
    assert_shows(&maitre::quote(&bistro, &book, &reading, "18:30", &[], &few).unwrap());
    assert_shows(&maitre::reseat(&bistro, &book, &reading, &Reseating::default(), &few).unwrap());
    assert_repeats(&maitre::check(&bistro, &book, None, &reading).unwrap());
}
