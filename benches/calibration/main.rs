//! Whether a plan's gains come true: `cargo bench --bench calibration`, perhaps with `-- FIRST LAST` for some histories.
//!
//! Each invented restaurant breaks the model's assumptions in ordinary ways. Its till is fitted and advised on, and then
//! the advice is carried out in the restaurant itself.

#![allow(dead_code, reason = "the tests use the rest of their own helpers")]

mod restaurants;
#[path = "../../tests/it/support.rs"]
mod support;
#[path = "../../tests/it/fitting/till.rs"]
mod till;
#[path = "../../tests/it/fitting/truth.rs"]
mod truth;

use std::ops::RangeInclusive;

use maitre::{Gain, Options, Reading, Services, advise_on_fit, fit};
use restaurants::Restaurant;

/// The lower numbers are for trying changes on, so that these stay a fair test.
const HISTORIES: RangeInclusive<u64> = 401..=460;

/// What was claimed of an action or a whole plan, beside what it really gave.
#[derive(Clone, Copy)]
struct Claim {
    gain: Gain,
    truth: f64,
}

impl Claim {
    fn holds(&self) -> bool {
        (self.gain.low..=self.gain.high).contains(&self.truth)
    }
}

struct Outcome {
    plan: Option<Claim>,
    actions: Vec<Claim>,
    swap: Option<Claim>,
    is_limited_by_tables: bool,
    has_questions: bool,
}

fn main() {
    let given = Vec::from_iter(std::env::args().filter_map(|word| word.parse().ok()));
    let numbers = match given[..] {
        [first, last] => first..=last,
        _ => HISTORIES,
    };
    summarise(&Vec::from_iter(numbers.map(try_out)));
}

fn try_out(number: u64) -> Outcome {
    let restaurant = Restaurant::drawn(number);
    let exports = restaurant.till(number).inputs();
    let options = Options::default();
    let model = fit(
        None,
        &exports,
        &Reading::default(),
        &Services::default(),
        &options,
    )
    .unwrap();
    let advice = advise_on_fit(model, &options).unwrap();
    let today = restaurant.as_it_is();
    let actions = advice.actions();
    let made = Vec::from_iter(actions.iter().filter(|action| action.in_the_plan));
    let mut outcome = Outcome {
        plan: None,
        actions: Vec::new(),
        swap: None,
        is_limited_by_tables: restaurant.is_plainly_limited_by_tables(),
        has_questions: !advice.questions().is_empty(),
    };
    println!("{number:>2} {restaurant}");
    let told = |name: &str, gain: Gain, truth: f64| {
        let claim = Claim { gain, truth };
        let Gain {
            low, likely, high, ..
        } = gain;
        let verdict = if claim.holds() { "" } else { "  missed" };
        println!("     {name:<8}{likely:>7.0} ({low:.0} to {high:.0}), truly {truth:.0}{verdict}");
        claim
    };
    for &action in &made {
        let claim = told(
            action.lever,
            action.gain.unwrap(),
            truth::gain_of(&[action], &advice, &today),
        );
        outcome.actions.push(claim);
        if action.lever == "tables" {
            outcome.swap = Some(claim);
        }
    }
    if !made.is_empty() {
        outcome.plan = Some(told(
            "plan",
            advice.gain().unwrap(),
            truth::gain_of(&made, &advice, &today),
        ));
    }
    for question in advice.questions() {
        println!("     {}", question.sentence);
    }
    outcome
}

fn summarise(outcomes: &[Outcome]) {
    let plans = Vec::from_iter(outcomes.iter().filter_map(|outcome| outcome.plan));
    let actions = Vec::from_iter(
        outcomes
            .iter()
            .flat_map(|outcome| outcome.actions.iter().copied()),
    );
    let count = |claims: &[Claim], test: fn(&Claim) -> bool| {
        claims.iter().filter(|claim| test(claim)).count()
    };
    let only_asked = outcomes
        .iter()
        .filter(|outcome| outcome.plan.is_none() && outcome.has_questions);
    println!(
        "\n{} histories: {} got a plan, and {} only questions",
        outcomes.len(),
        plans.len(),
        only_asked.count()
    );
    println!(
        "the range held the truth for {} of {} plans",
        count(&plans, Claim::holds),
        plans.len()
    );
    println!(
        "of {} advised actions, it held for {}, and {} lost",
        actions.len(),
        count(&actions, Claim::holds),
        count(&actions, |claim| claim.truth < 0.0)
    );
    let plain = Vec::from_iter(
        outcomes
            .iter()
            .filter(|outcome| outcome.is_limited_by_tables),
    );
    let swaps = Vec::from_iter(plain.iter().filter_map(|outcome| outcome.swap));
    println!(
        "where tables are plainly the limit, a swap was advised in {} of {}, and its range ended under 2.5 times the truth in {}",
        swaps.len(),
        plain.len(),
        count(&swaps, |claim| claim.gain.high < 2.5 * claim.truth)
    );
}
