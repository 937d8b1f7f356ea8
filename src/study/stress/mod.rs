//! Awkward arrival streams put through the book and the engine, and audited.

mod floors;
mod streams;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use streams::PATTERNS;

use super::replay::replay;
use crate::audit::{Answer, Problem, audit_answers, audit_records, audit_waiting};
use crate::engine::{Engine, Log, Outcome};
use crate::error::Result;
use crate::guests::{Guest, Listed};
use crate::history::BookingList;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::time::Millis;

/// What the cases of one pattern came to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coverage {
    pub(crate) cases: u64,
    pub(crate) parties: u64,
    pub(crate) worst_wait: Millis,
    pub(crate) worst_book_wait: Millis,
}

/// The first case that broke a rule, cut down to the parties that it takes.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) case: u64,
    pub(crate) scenario: Scenario,
    pub(crate) guests: Vec<Guest>,
    pub(crate) problems: Vec<Problem>,
}

/// The result of [`stress`].
#[derive(Clone, Debug, Default)]
pub struct Stress {
    pub(crate) seed: u64,
    pub(crate) patterns: [Coverage; PATTERNS.len()],
    /// Cases with each of [`FEATURES`].
    pub(crate) features: [u64; FEATURES.len()],
    /// Parties with each of [`Outcome::ALL`].
    pub(crate) outcomes: [u64; 7],
    pub(crate) violations: u64,
    pub(crate) failure: Option<Failure>,
}

type Feature = (&'static str, fn(&Scenario, &Log) -> bool);

const FEATURES: [Feature; 6] = [
    ("over 64 tables", |scenario, _| {
        scenario.floor.tables.len() > 64
    }),
    ("over 128 tables", |scenario, _| {
        scenario.floor.tables.len() > 128
    }),
    ("joined tables", |_, log| {
        log.records.iter().any(|record| record.setup.count() > 1)
    }),
    ("bookings", |_, log| {
        log.records.iter().any(|record| record.booked_for.is_some())
    }),
    ("blocked tables", |scenario, _| {
        !scenario.floor.blocks().is_empty()
    }),
    ("held tables", |_, log| !log.idles.is_empty()),
];

impl Stress {
    /// Whether no rule was broken.
    pub fn passed(&self) -> bool {
        self.violations == 0
    }

    pub(crate) fn by_pattern(&self) -> impl Iterator<Item = (&'static str, Coverage)> {
        PATTERNS
            .iter()
            .map(|pattern| pattern.name)
            .zip(self.patterns)
    }

    pub(crate) fn by_feature(&self) -> impl Iterator<Item = (&'static str, u64)> {
        FEATURES.iter().map(|feature| feature.0).zip(self.features)
    }

    fn join(mut self, other: Self) -> Self {
        for (ours, theirs) in self.patterns.iter_mut().zip(other.patterns) {
            ours.cases += theirs.cases;
            ours.parties += theirs.parties;
            ours.worst_wait = ours.worst_wait.max(theirs.worst_wait);
            ours.worst_book_wait = ours.worst_book_wait.max(theirs.worst_book_wait);
        }
        let counts = self
            .features
            .iter_mut()
            .chain(&mut self.outcomes)
            .chain([&mut self.violations]);
        counts
            .zip(
                other
                    .features
                    .into_iter()
                    .chain(other.outcomes)
                    .chain([other.violations]),
            )
            .for_each(|(ours, theirs)| *ours += theirs);
        Self {
            failure: self.failure.or(other.failure),
            ..self
        }
    }
}

/// Audits as many random cases as `options` has runs, on `scenario` or else on random floors.
pub fn stress(scenario: Option<&Scenario>, options: &Options) -> Result<Stress> {
    stress_with(scenario, options, &|_| {})
}

/// `tamper` sees each run's records before the auditor does, so that tests can plant a fault.
pub(crate) fn stress_with(
    given: Option<&Scenario>,
    options: &Options,
    tamper: &(dyn Fn(&mut Log) + Sync),
) -> Result<Stress> {
    let run_case = |case: u64| {
        let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
        rng.set_stream(case);
        let scenario =
            given.map_or_else(|| floors::random(&mut rng), |scenario| Ok(scenario.clone()))?;
        let pattern = (case % PATTERNS.len() as u64) as usize;
        let has_bookings = if given.is_some() {
            scenario.document.get("bookings").is_some()
        } else {
            rng.random_bool(0.4)
        };
        let guests = streams::random(&scenario, &PATTERNS[pattern], has_bookings, &mut rng);
        let (log, worst_book_wait, problems) = examine(&scenario, &guests, tamper)?;

        let mut result = Stress {
            features: FEATURES.map(|(_, has)| has(&scenario, &log).into()),
            ..Stress::default()
        };
        let seated = log
            .records
            .iter()
            .filter(|record| record.outcome == Outcome::Seated);
        let worst_wait = seated.map(|record| record.wait()).max().unwrap_or_default();
        result.patterns[pattern] = Coverage {
            cases: 1,
            parties: guests.len() as u64,
            worst_wait,
            worst_book_wait,
        };
        log.records
            .iter()
            .for_each(|record| result.outcomes[record.outcome as usize] += 1);
        result.violations = problems.len() as u64;
        result.failure = (!problems.is_empty()).then_some(Failure {
            case,
            scenario,
            guests,
            problems,
        });
        options.progress.advance(1).map(|()| result)
    };
    let mut result = options.install(|| {
        options.progress.start(options.runs);
        (0..options.runs)
            .into_par_iter()
            .map(run_case)
            .try_reduce(Stress::default, |a, b| Ok(a.join(b)))
    })?;
    if let Some(failure) = &mut result.failure {
        shrink(failure, tamper)?;
    }
    Ok(Stress {
        seed: options.seed,
        ..result
    })
}

/// The engine's log, the book's worst wait, and what the auditor finds in either.
fn examine(
    scenario: &Scenario,
    guests: &[Guest],
    tamper: &dyn Fn(&mut Log),
) -> Result<(Log, Millis, Vec<Problem>)> {
    let (mut engine, mut log) = (Engine::new(scenario), Log::default());
    engine.new_guest_list().extend(guests);
    engine.run(&[], &mut log)?;
    tamper(&mut log);
    let mut problems = [
        audit_records(scenario, guests.len(), &log.records, false),
        audit_waiting(scenario, &log.records),
    ]
    .concat();

    let requests: Vec<Listed> = guests
        .iter()
        .zip(1..)
        .map(|(guest, line)| Listed::asking(line, guest.time, guest.party))
        .collect();
    let replayed = replay(
        scenario,
        BookingList {
            services: [(None, requests.clone())].into(),
            ..BookingList::default()
        },
    )?;
    let answer =
        |(_, placed): (_, &super::Placed)| match scenario.floor.members(placed.reservation.setup) {
            [] => (placed.request.line, Answer::Impossible),
            tables => (
                placed.request.line,
                Answer::Seated(tables.to_vec(), placed.wait()),
            ),
        };
    let answers: Vec<_> = replayed.placed().map(answer).collect();
    let in_book = [
        audit_answers(scenario, &requests, &answers),
        audit_records(scenario, guests.len(), &replayed.log(0)?.records, true),
    ];
    problems.extend(in_book.into_iter().flatten().map(|problem| Problem {
        message: format!("in replay, {}", problem.message),
        ..problem
    }));
    Ok((
        log,
        replayed
            .placed()
            .map(|(_, placed)| placed.wait())
            .max()
            .unwrap_or_default(),
        problems,
    ))
}

/// Drops each party without which the case still fails.
fn shrink(failure: &mut Failure, tamper: &dyn Fn(&mut Log)) -> Result<()> {
    for position in (0..failure.guests.len()).rev() {
        let mut fewer = failure.guests.clone();
        fewer.remove(position);
        let (.., problems) = examine(&failure.scenario, &fewer, tamper)?;
        if !problems.is_empty() {
            (failure.guests, failure.problems) = (fewer, problems);
        }
    }
    Ok(())
}
