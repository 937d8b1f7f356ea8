//! One case: its guests go through the engine and through the book, and both are audited.

use crate::audit::{Problem, audit_answers, audit_records, audit_waiting, night_to_audit};
use crate::engine::{Engine, Log, Stop};
use crate::error::Result;
use crate::floor::Shut;
use crate::guests::{Guest, Listed};
use crate::read::Answer;
use crate::read::{BookingList, ListForm};
use crate::scenario::Service;
use crate::time::Millis;
use crate::tonight::replay::replay_list;

/// Sees each run's log before the auditor does, so that tests can plant a fault.
pub(crate) type Tamper = dyn Fn(&mut Log) + Sync;

pub(super) struct Examined {
    pub(super) log: Log,
    pub(super) worst_book_wait: Millis,
    pub(super) problems: Vec<Problem>,
}

pub(super) fn examine(
    service: &Service,
    shut: Shut,
    guests: &[Guest],
    tamper: &Tamper,
    stop: Stop<'_>,
) -> Result<Examined> {
    let mut engine = Engine::new(service).stopped_by(stop);
    let engine = engine.with_shut(shut);
    let night = &night_to_audit(service, shut);
    let mut log = play(engine, guests, Log::with_events())?;
    let mut problems = Vec::new();

    // Studies ask for no events, and so may take the shortcut. They also use one engine for many runs.
    let unwatched = play(engine, guests, Log::default())?;
    let mut pairs = log.records.iter().zip(&unwatched.records);
    let differing = pairs
        .find(|(record, other)| record != other)
        .map(|(record, _)| record.guest);
    if differing.is_some() || log.records.len() != unwatched.records.len() {
        let message = "this party fares differently when no events are asked for".to_owned();
        problems.push(Problem::of_guest(
            differing.unwrap_or(0),
            "two-stories",
            message,
        ));
    }

    tamper(&mut log);
    problems.extend(audit_records(night, guests.len(), &log.records, false));
    problems.extend(audit_waiting(
        night,
        guests,
        &log.records,
        log.events.as_deref().unwrap_or_default(),
    ));
    let worst_book_wait = examine_book(night, guests, &mut problems)?;
    Ok(Examined {
        log,
        worst_book_wait,
        problems,
    })
}

fn play(engine: &mut Engine<'_>, guests: &[Guest], mut log: Log) -> Result<Log> {
    engine.new_guest_list().extend(guests);
    engine.run(&[], &mut log)?;
    Ok(log.in_guest_order())
}

/// Replays the guests as a list of requests, and returns the longest wait that the book gave.
fn examine_book(
    service: &Service,
    guests: &[Guest],
    problems: &mut Vec<Problem>,
) -> Result<Millis> {
    let numbered = guests.iter().zip(1..);
    let requests: Vec<Listed> = numbered
        .map(|(guest, line)| Listed::asking(line, guest.time, guest.party))
        .collect();
    let list = BookingList::undated(requests.clone());
    let replayed = replay_list(service, list, Vec::new())?;

    let mut answers = Vec::new();
    let mut worst_wait = Millis::ZERO;
    for (_, placed) in replayed.placed() {
        let answer = match service.floor.members(placed.reservation.setup) {
            [] => Answer::Impossible,
            tables => Answer::Seated(tables.to_vec(), placed.wait()),
        };
        answers.push((placed.request.line, answer));
        worst_wait = worst_wait.max(placed.wait());
    }
    let mut found = audit_answers(service, ListForm::Requests, &requests, &answers);
    found.extend(audit_records(
        service,
        guests.len(),
        &replayed.log(0)?.records,
        true,
    ));
    for problem in found {
        problems.push(Problem {
            message: format!("in replay, {}", problem.message),
            ..problem
        });
    }
    Ok(worst_wait)
}
