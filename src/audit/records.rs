//! Audits of each record of a run, and of the tables that the records take.

use std::collections::BTreeMap;

use super::Problem;
use super::ledger::Ledger;
use super::setups::{Setups, name};
use crate::engine::{Outcome, Record};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// Checks that each of `parties` has one possible outcome, at tables that suit it and that nobody else has.
/// Replayed parties are exempt from closing time, slots and pacing.
pub(crate) fn audit_records(
    scenario: &Scenario,
    parties: usize,
    records: &[Record],
    replayed: bool,
) -> Vec<Problem> {
    let floor = &scenario.floor;
    let (mut setups, mut ledger, mut problems) =
        (Setups::new(floor), Ledger::new(scenario), Vec::new());
    let (mut outcomes, mut covers) = (vec![0; parties], BTreeMap::new());
    for record in records {
        let line = record.guest as usize + 1;
        let mut report = |rule, message| {
            problems.push(Problem {
                origin: 0,
                line,
                rule,
                message,
            })
        };
        *crate::stats::grown_to(&mut outcomes, line - 1) += 1;
        let (tables, possible) = (
            floor.members(record.setup),
            setups.of(record.party, record.booked_for.is_some()),
        );
        if let Some(message) = wrong_outcome(scenario, record, !possible.is_empty(), replayed) {
            report("wrong-outcome", message.to_owned());
        }
        if let Some(slot) = record
            .booked_for
            .filter(|_| !replayed && record.outcome != Outcome::Declined)
        {
            let (rules, booked) = (&scenario.rules.booking, covers.entry(slot).or_insert(0.0));
            *booked += f64::from(record.party.size);
            if slot.0 % rules.slot.0 != 0 || slot > scenario.service.hours.last_arrival {
                report(
                    "wrong-slot",
                    format!("{} is not a slot", scenario.service.hours.clock(slot)),
                );
            } else if rules
                .pacing
                .as_ref()
                .is_some_and(|pacing| *booked > pacing.at(slot))
            {
                report(
                    "over-pacing",
                    format!(
                        "{booked} covers are booked for {}",
                        scenario.service.hours.clock(slot)
                    ),
                );
            }
        }
        if record.outcome != Outcome::Seated {
            continue;
        }
        if !possible.iter().any(|setup| setup == tables) {
            report(
                "not-a-setup",
                format!(
                    "this party of {} cannot be given {}",
                    record.party.size,
                    name(floor, tables)
                ),
            );
        }
        let taken = Span::new(record.waited.end, record.left + scenario.service.reset);
        let planned = Span::needed(taken.start, scenario.planned_use(record.party.size));
        let in_the_way = [
            (taken, ledger.party_during(tables, taken)),
            (planned, ledger.block_during(tables, planned)),
        ];
        for (rule, message) in in_the_way.into_iter().filter_map(|(span, other)| {
            Some(ledger.describe(span, other?, &|party| format!("party {party}")))
        }) {
            report(rule, message);
        }
        ledger.enter(tables, taken, line);
    }
    let miscounted = outcomes
        .into_iter()
        .zip(1..)
        .filter(|&(count, line)| count != usize::from(line <= parties));
    problems.extend(miscounted.map(|(count, line)| Problem {
        origin: 0,
        line,
        rule: "one-outcome",
        message: format!("this party has {count} outcomes"),
    }));
    problems
}

fn wrong_outcome(
    scenario: &Scenario,
    record: &Record,
    is_seatable: bool,
    replayed: bool,
) -> Option<&'static str> {
    let Record {
        outcome,
        waited,
        arrived,
        booked_for,
        left,
        ..
    } = *record;
    let closes = scenario
        .service
        .last_seating
        .filter(|_| !replayed)
        .unwrap_or(Millis::NEVER);
    let faults = [
        (
            waited.start != arrived.max(booked_for.unwrap_or(arrived)),
            "its wait does not start at the later of arrival and booked time",
        ),
        (
            waited.end < waited.start || left < waited.end,
            "its times run backwards",
        ),
        (
            (outcome == Outcome::Seated) != (record.setup.count() > 0),
            "a party has tables exactly when it is seated",
        ),
        (
            !outcome.arrived() && booked_for.is_none(),
            "only a request can be declined or fail to show",
        ),
        (
            outcome.arrived() && (outcome == Outcome::NoTable) == is_seatable,
            "no-table is for just the parties that nothing could seat",
        ),
        (
            outcome == Outcome::Closed && waited.end != closes.max(waited.start),
            "it was sent away, but not at last seating",
        ),
        (
            outcome == Outcome::Closed && waited.end < closes,
            "it was sent away before last seating",
        ),
        (
            waited.end > closes
                && matches!(
                    outcome,
                    Outcome::Seated | Outcome::GaveUp | Outcome::ListFull
                ),
            "it was there after last seating",
        ),
        (
            outcome == Outcome::ListFull
                && (scenario.demand.walk_ins.max_waiting.is_none()
                    || booked_for.is_some()
                    || waited.start < waited.end),
            "only a walk-in can find a limited list full, and only on arrival",
        ),
    ];
    faults
        .into_iter()
        .find(|(is_fault, _)| *is_fault)
        .map(|(_, message)| message)
}
