//! Awkward arrival streams put through the book and the engine, and audited.

mod case;
#[cfg(test)]
mod commands;
mod dice;
mod features;
mod floors;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;
mod streams;
mod tables;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::audit::Problem;
use crate::engine::Stop;
use crate::error::Result;
use crate::floor::Shut;
use crate::guests::{Guest, draw_shut};
use crate::run::Options;
use crate::scenario::{Scenario, Service};
use crate::stand::Outcome;
use crate::time::Millis;
use case::{Examined, Tamper, examine};
use features::FEATURES;
use streams::PATTERNS;

/// What the cases of one pattern came to.
#[derive(Clone, Copy, Debug, Default)]
struct Coverage {
    cases: u64,
    parties: u64,
    worst_wait: Millis,
    worst_book_wait: Millis,
}

/// The first case that broke a rule, cut down to the parties that it takes.
#[derive(Clone, Debug)]
struct Failure {
    case: u64,
    scenario: Scenario,
    shut: Shut,
    guests: Vec<Guest>,
    problems: Vec<Problem>,
}

/// The result of [`stress`].
#[derive(Clone, Debug, Default)]
pub struct Stress {
    seed: u64,
    patterns: [Coverage; PATTERNS.len()],
    /// Cases with each of [`FEATURES`].
    features: [u64; FEATURES.len()],
    /// Parties with each of [`Outcome::ALL`].
    outcomes: [u64; Outcome::ALL.len()],
    violations: u64,
    failure: Option<Failure>,
}

/// The share of random floors that take bookings.
const SHARE_WITH_BOOKINGS: f64 = 0.4;

impl Stress {
    /// Whether no rule was broken.
    pub fn passed(&self) -> bool {
        self.violations == 0
    }

    fn by_pattern(&self) -> impl Iterator<Item = (&'static str, Coverage)> {
        PATTERNS
            .iter()
            .map(|pattern| pattern.name)
            .zip(self.patterns)
    }

    fn by_feature(&self) -> impl Iterator<Item = (&'static str, u64)> {
        FEATURES
            .iter()
            .map(|feature| feature.name)
            .zip(self.features)
    }

    /// Adds the counts of `later` cases. The earlier failure is kept.
    fn join(mut self, later: Self) -> Self {
        for (ours, theirs) in self.patterns.iter_mut().zip(later.patterns) {
            ours.cases += theirs.cases;
            ours.parties += theirs.parties;
            ours.worst_wait = ours.worst_wait.max(theirs.worst_wait);
            ours.worst_book_wait = ours.worst_book_wait.max(theirs.worst_book_wait);
        }
        for (ours, theirs) in self.features.iter_mut().zip(later.features) {
            *ours += theirs;
        }
        for (ours, theirs) in self.outcomes.iter_mut().zip(later.outcomes) {
            *ours += theirs;
        }
        self.violations += later.violations;
        self.failure = self.failure.or(later.failure);
        self
    }
}

/// Audits as many random cases as `options` has runs, on `scenario` or else on random floors. The shifts of a
/// week take turns.
pub fn stress(scenario: Option<&Scenario>, options: &Options) -> Result<Stress> {
    if let Some(scenario) = scenario {
        scenario.need_tables()?;
    }
    stress_with(scenario, options, &|_| {})
}

fn stress_with(given: Option<&Scenario>, options: &Options, tamper: &Tamper) -> Result<Stress> {
    let mut result = options.install(|| {
        options.progress.start(options.runs);
        let cases = (0..options.runs).into_par_iter().map(|case| {
            let result = run_case(given, case, tamper, options)?;
            options.progress.advance(1)?;
            Ok(result)
        });
        cases.try_reduce(Stress::default, |earlier, later| Ok(earlier.join(later)))
    })?;
    if let Some(failure) = &mut result.failure {
        shrink(failure, tamper, options.progress.stop())?;
    }
    result.seed = options.seed;
    Ok(result)
}

fn run_case(
    given: Option<&Scenario>,
    case: u64,
    tamper: &Tamper,
    options: &Options,
) -> Result<Stress> {
    let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
    rng.set_stream(case);
    // A stream of its own, so that a case has the same tables and guests with closures as without.
    let mut closure_rng = rng.clone();
    closure_rng.set_stream(!case);
    let scenario = match given {
        Some(scenario) => scenario.narrowed_to(service_for(scenario, case)),
        None => floors::random(&mut rng, &mut closure_rng)?,
    };
    let service = scenario.first_service();
    let has_bookings = match given {
        Some(_) => service.get("bookings").is_some(),
        None => rng.random_bool(SHARE_WITH_BOOKINGS),
    };
    let pattern = (case % PATTERNS.len() as u64) as usize;
    let guests = streams::random(service, &PATTERNS[pattern], has_bookings, &mut rng);
    let shut = draw_shut(service, options.seed, case);
    let Examined {
        log,
        worst_book_wait,
        problems,
    } = examine(service, shut, &guests, tamper, options.progress.stop())?;

    let mut result = Stress::default();
    let mut worst_wait = Millis::ZERO;
    for record in &log.records {
        result.outcomes[record.outcome as usize] += 1;
        if record.outcome == Outcome::Seated {
            worst_wait = worst_wait.max(record.wait());
        }
    }
    result.patterns[pattern] = Coverage {
        cases: 1,
        parties: guests.len() as u64,
        worst_wait,
        worst_book_wait,
    };
    result.features = FEATURES.map(|feature| u64::from((feature.is_in)(service, &log)));
    result.violations = problems.len() as u64;
    if !problems.is_empty() {
        result.failure = Some(Failure {
            case,
            scenario: to_save(&scenario, shut),
            shut,
            guests,
            problems,
        });
    }
    Ok(result)
}

/// A file that runs without a shift being picked, and shuts the same tables whatever the seed.
fn to_save(scenario: &Scenario, shut: Shut) -> Scenario {
    let own = scenario.as_own_scenario();
    let settled = own.edited(|editor| {
        for position in 0..own.floor.closures.len() {
            let share = u32::from(shut.has(position));
            editor.set(&format!("sometimes_closed.{position}.share"), share);
        }
    });
    // No file may shut every table for certain.
    settled.unwrap_or(own)
}

/// Each round of the patterns starts a shift later, so that every shift meets every pattern.
fn service_for(scenario: &Scenario, case: u64) -> &Service {
    let services = scenario.services();
    let round = case / PATTERNS.len() as u64;
    let pattern = case % PATTERNS.len() as u64;
    &services[((round + pattern) % services.len() as u64) as usize]
}

/// Drops each party without which the case still fails.
fn shrink(failure: &mut Failure, tamper: &Tamper, stop: Stop<'_>) -> Result<()> {
    for position in (0..failure.guests.len()).rev() {
        let mut fewer = failure.guests.clone();
        fewer.remove(position);
        let service = failure.scenario.first_service();
        let problems = examine(service, failure.shut, &fewer, tamper, stop)?.problems;
        if !problems.is_empty() {
            failure.guests = fewer;
            failure.problems = problems;
        }
    }
    Ok(())
}
