//! Audits of a reservation book: someone's answers to a list, or the tables that an export names.

use rustc_hash::FxHashMap;

use super::Problem;
use super::ledger::Ledger;
use super::setups::{Setups, Tables, name};
use crate::error::quote;
use crate::floor::{Party, TableIndex};
use crate::guests::{Given, Listed};
use crate::history::Account;
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Impossible,
    /// Tables in floor order, and the wait.
    Seated(Vec<TableIndex>, Millis),
    UnknownTable(String),
}

type Finding = (&'static str, String);

struct Auditor<'a> {
    scenario: &'a Scenario,
    setups: Setups<'a>,
    ledger: Ledger<'a>,
    /// For a party and the position of one of its setups: a stretch already searched in vain.
    searched: FxHashMap<(Party, Millis, usize), Span>,
}

/// Checks each answer, given with its line, against the book's rules and the answers before it.
pub(crate) fn audit_answers(
    scenario: &Scenario,
    requests: &[Listed],
    answers: &[(usize, Answer)],
) -> Vec<Problem> {
    let mut auditor = Auditor::new(scenario);
    let judge = |(request, (line, answer)): (&Listed, &(usize, Answer))| {
        let (rule, message) = auditor.judge_answer(request, *line, answer)?;
        Some(Problem {
            origin: 0,
            line: *line,
            rule,
            message,
        })
    };
    requests.iter().zip(answers).filter_map(judge).collect()
}

/// Checks one service's bookings for clashes, unsuitable tables and parties that fit nowhere.
pub(crate) fn audit_bookings(
    scenario: &Scenario,
    bookings: &[Listed],
    account: &Account,
) -> Vec<Problem> {
    let (mut auditor, mut problems) = (Auditor::new(scenario), Vec::new());
    let holder = |position: usize| account.locate(bookings[position].place());
    for (position, booking) in bookings.iter().enumerate() {
        let Listed {
            origin,
            line,
            party: Party { size, .. },
            given: Given { ref tables, .. },
            ..
        } = *booking;
        // An export may list walk-ins too, so tables kept for them are no fault here.
        let unsuitable = match auditor.setups.of(booking.party, false) {
            [] => Some((
                "fits-nowhere",
                format!(
                    "a party of {size} fits nowhere: no table, join or combination can seat it"
                ),
            )),
            _ if tables.is_empty() => None,
            _ => auditor.misfit(booking.party, false, tables),
        };
        let clash = auditor.take(
            tables,
            booking.time,
            booking.planned_use(scenario),
            position,
            &holder,
        );
        problems.extend(
            clash
                .into_iter()
                .chain(unsuitable)
                .map(|(rule, message)| Problem {
                    origin,
                    line,
                    rule,
                    message,
                }),
        );
    }
    problems
}

impl<'a> Auditor<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        Self {
            scenario,
            setups: Setups::new(&scenario.floor),
            ledger: Ledger::new(scenario),
            searched: FxHashMap::default(),
        }
    }

    fn misfit(&mut self, party: Party, booked: bool, tables: &Tables) -> Option<Finding> {
        let floor = &self.scenario.floor;
        let setups = self.setups.of(party, booked);
        if setups.contains(tables) {
            return None;
        }
        let instead = setups
            .first()
            .map_or("nothing could seat it".to_owned(), |setup| {
                format!("{} would do", name(floor, setup))
            });
        Some((
            "not-a-setup",
            format!(
                "this party of {} cannot be given {}; {instead}",
                party.size,
                name(floor, tables)
            ),
        ))
    }

    /// Enters a party in the ledger under a number that `holder` can name, and reports what was in its way.
    fn take(
        &mut self,
        tables: &[TableIndex],
        start: Millis,
        length: Millis,
        number: usize,
        holder: &dyn Fn(usize) -> String,
    ) -> Option<Finding> {
        let needed = Span::needed(start, length);
        let finding = self
            .ledger
            .obstacle(tables, needed)
            .map(|other| self.ledger.describe(needed, other, holder));
        self.ledger
            .enter(tables, Span::new(start, start + length), number);
        finding
    }

    fn judge_answer(&mut self, request: &Listed, line: usize, answer: &Answer) -> Option<Finding> {
        let floor = &self.scenario.floor;
        let hours = self.scenario.service.hours;
        let (length, size) = (request.planned_use(self.scenario), request.party.size);
        let (tables, start) = match answer {
            Answer::UnknownTable(id) => {
                return Some((
                    "unknown-table",
                    format!("the floor has no table {}", quote(id)),
                ));
            }
            Answer::Impossible => {
                let setup = name(floor, self.setups.of(request.party, true).first()?);
                return Some((
                    "wrong-impossible",
                    format!("the answer is Impossible, but {setup} can seat this party of {size}"),
                ));
            }
            Answer::Seated(tables, wait) => (tables, request.time + *wait),
        };
        let (misfit, best) = (
            self.misfit(request.party, true, tables),
            self.best(request, length, start),
        );
        self.take(tables, start, length, line, &|line| format!("line {line}")).or(misfit).or_else(|| {
            let (earliest, setup) = best?;
            let (right, given) = (name(floor, &setup), name(floor, tables));
            if earliest < start {
                let (wait, least) = (start - request.time, earliest - request.time);
                Some((
                    "needless-wait",
                    format!(
                        "this party waits {wait} minutes, but {right} is free after {least}, at {}",
                        hours.clock(earliest)
                    ),
                ))
            } else {
                (setup != *tables).then(|| {
                    ("wrong-table", format!("the rules give this party {right}, which is free, and not {given}"))
                })
            }
        })
    }

    /// The earliest start up to `latest`, and the preferred setup then.
    fn best(
        &mut self,
        request: &Listed,
        length: Millis,
        latest: Millis,
    ) -> Option<(Millis, Tables)> {
        let mut best: Option<(Millis, &Tables)> = None;
        for (position, setup) in self.setups.of(request.party, true).iter().enumerate() {
            let to_beat = best.map_or(latest + Millis::TICK, |(start, _)| start);
            let searched = self
                .searched
                .entry((request.party, length, position))
                .or_insert(Span::new(Millis::ZERO, Millis::ZERO));
            let (mut from, mut start) = (request.time, request.time);
            while start < to_beat {
                if (searched.start..searched.end).contains(&start) {
                    (from, start) = (from.min(searched.start), searched.end);
                } else if let Some(other) = self.ledger.obstacle(setup, Span::needed(start, length))
                {
                    start = other.span.end;
                } else {
                    best = Some((start, setup));
                    break;
                }
            }
            if start - from > searched.end - searched.start {
                *searched = Span::new(from, start);
            }
        }
        best.map(|(start, setup)| (start, setup.clone()))
    }
}
