//! One case: its guests go through the engine and through the book, and both are audited.
//!
//! The engine plays them as requests and walk-ins, and again with the requests as a given book. Each night is also broken
//! off in its middle, and begun anew from its stand alone.

use crate::audit::{Problem, audit_answers, audit_records, audit_waiting, night_to_audit};
use crate::book::book_as_promised;
use crate::engine::{Engine, Log, Room, Stop};
use crate::error::Result;
use crate::floor::Shut;
use crate::guests::{Guest, Listed, Source};
use crate::read::Answer;
use crate::read::{BookingList, ListForm};
use crate::scenario::Service;
use crate::stand::{Presence, Reservation, Stand};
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
    let night = &night_to_audit(service, shut);
    let service = service.with_shut(shut);
    let (mut log, mut problems) = play_in_every_way(service, guests, &[], stop)?;
    tamper(&mut log);
    problems.extend(audit(night, guests, &log));
    if guests.iter().any(|guest| guest.source == Source::Request) {
        problems.extend(examine_as_a_book(service, night, guests, stop)?);
    }
    let worst_book_wait = examine_book(night, guests, &mut problems)?;
    Ok(Examined {
        log,
        worst_book_wait,
        problems,
    })
}

fn audit(night: &Service, guests: &[Guest], log: &Log) -> Vec<Problem> {
    let events = log.events.as_deref().unwrap_or_default();
    let mut problems = audit_records(night, guests.len(), &log.records, false);
    problems.extend(audit_waiting(night, guests, &log.records, events));
    problems
}

/// The log with its events, and how any other way of playing the night differs from it.
fn play_in_every_way(
    service: &Service,
    guests: &[Guest],
    booked: &[Reservation],
    stop: Stop<'_>,
) -> Result<(Log, Vec<Problem>)> {
    let mut engine = Engine::new(service).stopped_by(stop);
    let mut play = |mut log: Log| -> Result<Log> {
        engine.new_guest_list().extend(guests);
        engine.run(booked, &mut log)?;
        Ok(log.in_guest_order())
    };
    let log = play(Log::with_events())?;
    // Studies ask for no events, and so may take the shortcut. They also use one engine for many runs.
    let unwatched = play(Log::default())?;
    let resumed = play_in_two_halves(service, guests, booked, stop)?;
    let mut problems = Vec::new();
    for (other, how) in [
        (unwatched, "no events are asked for"),
        (resumed, "the night is begun again in its middle"),
    ] {
        let longest = log.records.len().max(other.records.len());
        if let Some(guest) =
            (0..longest).find(|&guest| log.records.get(guest) != other.records.get(guest))
        {
            let message = format!("this party fares differently when {how}");
            problems.push(Problem::of_guest(guest as u32, "two-stories", message));
        }
    }
    Ok((log, problems))
}

/// The second room has only the guests, and the stand as the first left it.
fn play_in_two_halves(
    service: &Service,
    guests: &[Guest],
    booked: &[Reservation],
    stop: Stop<'_>,
) -> Result<Log> {
    let room_at = |stand| {
        let mut room = Room::new(service, stand).stopped_by(stop);
        room.guest_list().extend(guests);
        room
    };
    let mut log = Log::default();
    let mut first = room_at(Stand::of(service));
    first.take_bookings(booked, Millis::ZERO, &mut log)?;
    first.begin(Millis::ZERO, &mut log)?;
    let middle = guests
        .get(guests.len() / 2)
        .map_or(Millis::ZERO, |guest| guest.time);
    first.run_until(middle, &mut log)?;

    let stand = first.stand();
    // The second room tells again of those who are at their tables, or will not show.
    log.records.retain(|record| {
        let presence = stand.entry(record.guest).presence;
        !presence.is_at_a_table() && presence != Presence::Expected
    });
    let mut second = room_at(stand.clone());
    second.begin(stand.time(), &mut log)?;
    second.run_until(Millis::NEVER, &mut log)?;
    Ok(log.in_guest_order())
}

/// As with `simulate --book`, each request has been told just the time that it wanted.
fn examine_as_a_book(
    service: &Service,
    night: &Service,
    guests: &[Guest],
    stop: Stop<'_>,
) -> Result<Vec<Problem>> {
    let mut numbered = Vec::from_iter(guests.iter().copied().zip(1..));
    numbered.sort_by_key(|(guest, _)| guest.source == Source::WalkIn);
    let mut rows = Vec::new();
    for (guest, line) in numbered
        .iter_mut()
        .filter(|(guest, _)| guest.source == Source::Request)
    {
        guest.source = Source::Booked;
        rows.push(Listed::asking(*line, guest.time, guest.party));
    }
    let booked = book_as_promised(&mut service.clone(), &rows);
    let guests = Vec::from_iter(numbered.iter().map(|&(guest, _)| guest));
    let (log, mut problems) = play_in_every_way(service, &guests, &booked, stop)?;
    problems.extend(audit(night, &guests, &log));
    problems.retain(|problem| !matches!(problem.rule, "wrong-slot" | "over-pacing"));
    for problem in &mut problems {
        problem.line = numbered[problem.line - 1].1;
        problem.message = format!("with the requests as a book, {}", problem.message);
    }
    Ok(problems)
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
        &replayed.log(0).records,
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
