//! A plan that is made from exports gives ranges that hold, and asks where the files cannot tell.

use maitre::{Advice, Options, Scenario, Services, advise_on_fit};

use crate::fitting::rooms::{fit_with, of_large_tables};
use crate::fitting::till::{Mess, Till};
use crate::fitting::truth::gain_of;
use crate::support::{json, prose};

fn plan_for(truth: &Scenario, tell: impl FnOnce(&mut Services)) -> Advice {
    let fit = fit_with(&Till::of(truth, 16, Mess::NONE, 1), tell).unwrap();
    advise_on_fit(fit, &Options::default()).unwrap()
}

/// It is advised, and its range holds the truth and ends under two and a half times that.
fn assert_a_sound_swap(plan: &Advice, truth: &Scenario) {
    let actions = plan.actions();
    let swap = actions
        .iter()
        .find(|action| action.lever == "tables")
        .unwrap();
    let (gain, true_gain) = (swap.gain.unwrap(), gain_of(&[swap], plan, truth));
    let is_sound = (gain.low..gain.high).contains(&true_gain) && gain.high < 2.5 * true_gain;
    assert!(is_sound, "{gain:?} against {true_gain}");
}

#[test]
#[ignore = "slow"]
fn a_room_of_too_many_four_tops_gets_a_swap() {
    let tables = "tables=[{ ids = '1-4', seats = 2 }, { ids = '11-20', seats = 4 }, { ids = '21-22', seats = 6 }]";
    let truth = of_large_tables(&[tables]);
    assert_a_sound_swap(&plan_for(&truth, |_| {}), &truth);
}

#[test]
#[ignore = "slow"]
fn a_till_that_gives_its_book_away_gets_a_swap_too() {
    let book = "bookings={ per_hour = 13, flexibility = 45, no_show = 0.05, late = { dist = 'normal', mean = 4, sd = 9 } }";
    let truth = of_large_tables(&["walk_ins.per_hour=2", book]);
    let plan = plan_for(&truth, |_| {});
    assert!(prose(&plan).contains("bunch on the quarter hour"));
    assert_a_sound_swap(&plan, &truth);
}

#[test]
#[ignore = "slow"]
fn each_range_holds_the_true_gain_and_an_answer_narrows_it() {
    let truth = of_large_tables(&[]);
    let plan = plan_for(&truth, |_| {});
    let actions = plan.actions();
    assert!(actions.iter().any(|action| action.lever == "tables"));
    for action in actions.iter().filter(|action| action.in_the_plan) {
        let (gain, true_gain) = (action.gain.unwrap(), gain_of(&[action], &plan, &truth));
        assert!(
            (gain.low..gain.high).contains(&true_gain),
            "{gain:?} against {true_gain}"
        );
        assert!(gain.low > 0.0, "{gain:?}");
    }
    assert!(!prose(&plan).contains("95%"));

    let told = plan_for(&truth, |services| {
        services.booked = Some(0.0);
        services.patience = Some(25.0);
        services.limit = Some("tables".into());
    });
    assert_eq!(told.questions(), []);
    assert_a_sound_swap(&told, &truth);
    let width = |plan: &Advice| plan.gain().map(|gain| gain.high - gain.low);
    assert!(width(&told) < width(&plan));
}

#[test]
#[ignore = "slow"]
fn a_server_more_is_a_question_until_the_owner_names_the_limit() {
    let truth = of_large_tables(&["servers={ count = 3, parties_each = 4 }"]);
    let has_a_server = |plan: &Advice| {
        plan.actions()
            .iter()
            .any(|action| action.lever == "servers")
    };
    let plan = plan_for(&truth, |_| {});
    assert!(!has_a_server(&plan));
    let question = &json(&plan)["questions"][0];
    assert!(
        question["change"]
            .as_str()
            .unwrap()
            .contains("one more server")
    );
    assert!(question["worth"].as_f64() > Some(0.0));
    assert!(prose(&plan).contains("--limit servers"));
    assert!(has_a_server(
        &plan_for(&truth, |services| services.limit = Some("servers".into()))
    ));
}
