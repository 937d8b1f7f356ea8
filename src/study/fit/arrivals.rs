//! The `[walk_ins]` and `[bookings]` sections: who comes when, and how reliably.

use std::collections::BTreeMap;

use super::moments::Moments;
use super::rounded;
use crate::guests::SourceKind;
use crate::history::{LONGEST_STAY, Status, Visit};
use crate::numerals::counted;
use crate::scenario::{Node, Scenario};
use crate::time::Millis;

/// Fewer services than this say nothing of how nights vary.
pub(super) const FEWEST_SERVICES: usize = 5;
const FEWEST_LEAVERS: usize = 5;
const PERIOD: Millis = Millis::minutes(30);

pub(super) fn write(
    document: &mut Node,
    floor: &Scenario,
    demand: &[Visit],
    services: usize,
    has_status: bool,
) {
    // Where the file does not say who booked, round times give a book away.
    let on_the_mark = demand
        .iter()
        .filter(|visit| (visit.time + floor.service.hours.opens).0 % Millis::minutes(5).0 == 0)
        .count();
    let says_who = demand.iter().any(|visit| visit.source.is_some());
    let is_book = says_who || (has_status && on_the_mark * 10 >= demand.len() * 9);
    let (walk_ins, booked): (Vec<&Visit>, Vec<&Visit>) = demand.iter().partition(|visit| {
        visit.status != Status::NoShow
            && visit
                .source
                .map_or(!is_book, |source| source == SourceKind::WalkIn)
    });
    let rates = |visits: &[&Visit], who: &str| {
        let guess = if says_who {
            String::new()
        } else {
            format!("; that they were {who} is assumed")
        };
        per_hour(floor, visits, services).noted(format!(
            "measured: {} {who} in {}{guess}",
            visits.len(),
            counted(services, "service")
        ))
    };

    let section = document.entry("walk_ins");
    section.set("per_hour", rates(&walk_ins, "walk-ins"));
    section.set("night_cv", night_cv(demand));
    let typical_patience = Node::table([("mean", Node::number(25)), ("sd", Node::number(10))]);
    set_or_assume(section, "patience", patience(&walk_ins), typical_patience);

    if booked.is_empty() {
        return document.remove("bookings");
    }
    let (section, count) = (document.entry("bookings"), booked.len());
    let share = format!(
        "{:.0}% of parties; those whom the book turned away are not in the file",
        100.0 * count as f64 / demand.len() as f64
    );
    *section = section.clone().noted(share);
    section.set("per_hour", rates(&booked, "bookings"));
    set_or_assume(section, "flexibility", None, Node::number(30));
    let absent = booked
        .iter()
        .filter(|visit| visit.status == Status::NoShow)
        .count();
    let no_show = has_status.then(|| {
        rounded(absent as f64 / count as f64, 3)
            .noted(format!("measured: {absent} of {count} bookings"))
    });
    set_or_assume(section, "no_show", no_show, Node::number(0));
    set_or_assume(section, "late", lateness(&booked), Node::number(0));
}

/// What was measured, or else what the floor file has, or else `typical`.
fn set_or_assume(section: &mut Node, key: &str, measured: Option<Node>, typical: Node) {
    let assumed = || {
        section.get(key).map_or_else(
            || typical.noted("assumed"),
            |given| given.clone().noted("assumed: as in the floor file"),
        )
    };
    let value = measured.unwrap_or_else(assumed);
    section.set(key, value);
}

fn per_hour(floor: &Scenario, visits: &[&Visit], services: usize) -> Node {
    let end = floor.service.hours.last_arrival.min(Millis::DAY);
    let mut counts = vec![0_usize; (end.round_up(PERIOD).0 / PERIOD.0) as usize];
    visits
        .iter()
        .for_each(|visit| counts[(visit.time.min(end - Millis::TICK).0 / PERIOD.0) as usize] += 1);
    let start = |period: usize| Millis(PERIOD.0 * period as i64);
    let rate = |period: usize| {
        counts[period] as f64 / services as f64 * 60.0
            / PERIOD.min(end - start(period)).as_minutes()
    };
    let key = |time: Millis| {
        if floor.service.hours.opens.0 % Millis::MINUTE.0 == 0 {
            floor.service.hours.clock(time)
        } else {
            time.to_string()
        }
    };
    let changes =
        (0..counts.len()).filter(|&period| period == 0 || rate(period) != rate(period - 1));
    Node::table(changes.map(|period| (key(start(period)), rounded(rate(period), 2))))
}

/// The spread of parties a night, less what Poisson arrivals would show anyway.
fn night_cv(demand: &[Visit]) -> Node {
    let mut by_date = BTreeMap::new();
    demand
        .iter()
        .for_each(|visit| *by_date.entry(visit.date).or_insert(0.0) += 1.0);
    let nights: Moments = by_date.into_values().collect();
    match nights
        .mean()
        .zip(nights.sd())
        .filter(|_| nights.count >= FEWEST_SERVICES)
    {
        Some((mean, sd)) => rounded(((sd * sd - mean).max(0.0).sqrt() / mean).min(10.0), 3)
            .noted(format!("measured: {} services", nights.count)),
        None => Node::number(0).noted("assumed: too few services to tell how nights vary"),
    }
}

/// All the time waited over the number who left: the estimate of an exponential patience that most never reach.
fn patience(walk_ins: &[&Visit]) -> Option<Node> {
    let leavers: Moments = walk_ins
        .iter()
        .filter_map(|visit| visit.gave_up_after)
        .map(Millis::as_minutes)
        .collect();
    let stayers: Moments = walk_ins
        .iter()
        .filter_map(|visit| delay(visit))
        .filter(|wait| *wait > 0.0)
        .collect();
    (leavers.count >= FEWEST_LEAVERS).then(|| {
        let mean = rounded((leavers.sum + stayers.sum) / leavers.count as f64, 1);
        let note = format!(
            "measured: {} who left, and {} who waited and sat",
            leavers.count, stayers.count
        );
        Node::table([("dist", Node::text("exponential")), ("mean", mean)]).noted(note)
    })
}

fn lateness(booked: &[&Visit]) -> Option<Node> {
    let delays: Moments = booked.iter().filter_map(|visit| delay(visit)).collect();
    // All zeros means that the file has one time for both.
    let (mean, sd) = delays
        .mean()
        .zip(delays.sd())
        .filter(|&(mean, sd)| mean != 0.0 || sd != 0.0)?;
    let late = Node::table([
        ("dist", Node::text("normal")),
        ("mean", rounded(mean, 1)),
        ("sd", rounded(sd, 1)),
    ]);
    Some(late.noted(format!(
        "measured: {} bookings, from booked to seated, so any wait is in it",
        delays.count
    )))
}

/// The minutes from a party's time until it sat down.
fn delay(visit: &Visit) -> Option<f64> {
    let delay = visit.seated.filter(|_| visit.status == Status::Live)? - visit.time;
    (delay.0.abs() < LONGEST_STAY.0).then(|| delay.as_minutes())
}
