//! Audits of a reservation book: someone's answers to a list, or the tables that an export names.

use rustc_hash::FxHashMap;

use super::Problem;
use super::ledger::{Finding, Ledger};
use super::setups::{Setups, Tables, name};
use crate::error::quote;
use crate::floor::{Floor, Party, TableIndex, Wish};
use crate::guests::Listed;
use crate::read::{Answer, BookingList, ListForm, Neighbour};
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// When and where the book's rules seat a party.
struct Seating {
    start: Millis,
    tables: Tables,
}

/// A search for a time at which one setup is clear for one kind of stay.
#[derive(PartialEq, Eq, Hash)]
struct Search {
    party: Party,
    length: Millis,
    /// The position of the setup among the party's.
    setup: usize,
}

struct Auditor<'a> {
    service: &'a Service,
    setups: Setups<'a>,
    ledger: Ledger<'a>,
    /// The longest stretch of starts that each search has tried in vain. The ledger only fills up,
    /// so they need not be tried again.
    in_vain: FxHashMap<Search, Span>,
}

/// Checks each answer, given with its line, against the book's rules and the answers before it.
pub(crate) fn audit_answers(
    service: &Service,
    form: ListForm,
    requests: &[Listed],
    answers: &[(usize, Answer)],
) -> Vec<Problem> {
    let mut auditor = Auditor::new(service);
    let mut problems = Vec::new();
    for (request, (line, answer)) in requests.iter().zip(answers) {
        let closing = form.latest_start(service, request.time);
        if let Some(finding) = auditor.judge_answer(request, closing, *line, answer) {
            problems.push(finding.at(0, *line));
        }
    }
    problems
}

/// Checks the tables that a list names for clashes and for size, and finds the parties that fit nowhere.
pub(crate) fn audit_bookings(service: &Service, list: &BookingList) -> Vec<Problem> {
    let services: Vec<&Vec<Listed>> = list.services.values().collect();
    let mut auditor = Auditor::new(service);
    let mut problems = Vec::new();
    for (bookings, neighbours) in services.iter().zip(list.neighbours(service)) {
        auditor.ledger = Ledger::new(service);
        // The parties in the ledger, by their numbers there.
        let mut holders: Vec<&Listed> = Vec::new();
        for earlier in neighbours.iter().filter(|other| other.opens < Millis::ZERO) {
            for booking in services[earlier.service] {
                let start = booking.time + earlier.opens;
                let span = Span::new(start, start + booking.planned_use(service));
                auditor
                    .ledger
                    .enter(fixed_tables(service, booking), span, holders.len());
                holders.push(booking);
            }
        }
        for booking in *bookings {
            let tables = fixed_tables(service, booking);
            let length = booking.planned_use(service);
            let holder = |number: usize| list.account.locate(holders[number].place());
            let clash = auditor
                .take(tables, booking.time, length, holders.len(), &holder)
                .or_else(|| auditor.later_block(booking, &neighbours, &holder));
            holders.push(booking);
            for finding in clash.into_iter().chain(auditor.unsuitable_booking(booking)) {
                problems.push(finding.at(booking.origin, booking.line));
            }
        }
    }
    problems
}

/// The tables that a row takes by naming them. One that names only a shared table is left to the book to place.
fn fixed_tables<'r>(service: &Service, row: &'r Listed) -> &'r [TableIndex] {
    match service.floor.anywhere_at(&row.given.tables, row.party.size) {
        Some(_) => &[],
        None => &row.given.tables,
    }
}

/// Finds fault with tables that are closed, or that take no party so large.
fn forbidden(floor: &Floor, size: u16, tables: &[TableIndex]) -> Option<Finding> {
    if let Some(closed) = floor.first_closed(tables) {
        return Some(Finding {
            rule: "closed-table",
            message: format!("table {} is closed", closed.id),
        });
    }
    for &table in tables {
        if let Some(most) = floor.table(table).max_party
            && size > most
        {
            return Some(Finding {
                rule: "max-party",
                message: format!(
                    "table {} takes no party of more than {most}, and this is one of {size}",
                    floor.piece_at(table).id
                ),
            });
        }
    }
    None
}

impl<'a> Auditor<'a> {
    fn new(service: &'a Service) -> Self {
        Self {
            service,
            setups: Setups::new(&service.floor),
            ledger: Ledger::new(service),
            in_vain: FxHashMap::default(),
        }
    }

    /// Finds fault with a stay that runs into a block of a later date.
    fn later_block(
        &self,
        booking: &Listed,
        neighbours: &[Neighbour],
        holder: &dyn Fn(usize) -> String,
    ) -> Option<Finding> {
        let length = booking.planned_use(self.service);
        for later in neighbours.iter().filter(|other| other.opens > Millis::ZERO) {
            let needed = Span::needed(booking.time - later.opens, length);
            if let Some(block) = self
                .ledger
                .block_during(fixed_tables(self.service, booking), needed)
            {
                return Some(self.ledger.describe(needed, block, holder));
            }
        }
        None
    }

    /// Finds fault with a booking that nothing could seat, or that names tables which do not suit it.
    fn unsuitable_booking(&mut self, booking: &Listed) -> Option<Finding> {
        let floor = &self.service.floor;
        let party = booking.party;
        let tables = &booking.given.tables;
        if let Some(finding) = forbidden(floor, party.size, tables) {
            return Some(finding);
        }
        if self.setups.of(party, false).is_empty() {
            let wish = if party.wish == Wish::default() {
                ""
            } else {
                " where it asked to sit"
            };
            return Some(Finding {
                rule: "fits-nowhere",
                message: format!(
                    "a party of {} fits nowhere{wish}: no table, join or combination can seat it",
                    party.size
                ),
            });
        }
        if tables.is_empty() {
            return None;
        }
        let is_kept = |table: &&TableIndex| floor.table(**table).walk_ins_only;
        match tables.iter().find(is_kept) {
            Some(&kept) if booking.is_booked() => Some(Finding {
                rule: "walk-ins-only",
                message: format!(
                    "{} is kept for walk-ins, and this party is not marked as one",
                    name(floor, &[kept])
                ),
            }),
            _ => self.misfit(party, booking.is_booked(), tables),
        }
    }

    /// Finds fault with tables that are not one of the party's setups.
    fn misfit(&mut self, party: Party, booked: bool, tables: &Tables) -> Option<Finding> {
        let floor = &self.service.floor;
        let setups = self.setups.of(party, booked);
        let suits = match floor.anywhere_at(tables, party.size) {
            Some(shared) => setups.iter().any(|setup| shared.seats.contains(&setup[0])),
            None => setups.contains(tables),
        };
        if suits {
            return None;
        }
        let instead = match setups.first() {
            Some(setup) => format!("{} would suit it, if free", name(floor, setup)),
            None => "nothing could seat it".to_owned(),
        };
        Some(Finding {
            rule: "not-a-setup",
            message: format!(
                "the scenario seats no party of {} at {}; {instead}",
                party.size,
                name(floor, tables)
            ),
        })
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

    fn judge_answer(
        &mut self,
        request: &Listed,
        closing: Millis,
        line: usize,
        answer: &Answer,
    ) -> Option<Finding> {
        match answer {
            Answer::UnknownTable(id) => Some(Finding {
                rule: "unknown-table",
                message: format!("the floor has no table {}", quote(id)),
            }),
            Answer::Impossible => self.judge_impossible(request, closing),
            Answer::Seated(tables, wait) => self.judge_seated(request, line, tables, *wait),
        }
    }

    fn judge_impossible(&mut self, request: &Listed, closing: Millis) -> Option<Finding> {
        let party = request.party;
        let length = request.planned_use(self.service);
        let setup = &self.best(request, length, closing)?.tables;
        Some(Finding {
            rule: "wrong-impossible",
            message: format!(
                "the answer is Impossible, but {} can seat this party of {}",
                name(&self.service.floor, setup),
                party.size
            ),
        })
    }

    /// Reports only the gravest fault. The party takes its tables whatever is wrong, so that later
    /// answers are judged by the book as it was given.
    fn judge_seated(
        &mut self,
        request: &Listed,
        line: usize,
        tables: &Tables,
        wait: Millis,
    ) -> Option<Finding> {
        let start = request.time + wait;
        let length = request.planned_use(self.service);
        let size = request.party.size;
        let tables = &match self.service.floor.anywhere_at(tables, size) {
            // With no place clear, the first seats show the clash.
            Some(shared) => self
                .ledger
                .place_at(shared, size, Span::needed(start, length))
                .unwrap_or_else(|| tables[..size.into()].to_vec()),
            None => tables.clone(),
        };
        // This comes first, or the party would be in its own way.
        let best = self.best(request, length, start);
        let holder = |line: usize| format!("line {line}");
        if let Some(clash) = self.take(tables, start, length, line, &holder) {
            return Some(clash);
        }
        if let Some(finding) = forbidden(&self.service.floor, size, tables) {
            return Some(finding);
        }
        if let Some(misfit) = self.misfit(request.party, true, tables) {
            return Some(misfit);
        }

        let best = best?;
        let floor = &self.service.floor;
        let right = name(floor, &best.tables);
        if best.start < start {
            let least = best.start - request.time;
            let clock = self.service.hours.clock(best.start);
            Some(Finding {
                rule: "needless-wait",
                message: format!(
                    "this party waits {wait} minutes, but {right} is free after {least}, at {clock}"
                ),
            })
        } else if best.tables != *tables {
            let given = name(floor, tables);
            Some(Finding {
                rule: "wrong-table",
                message: format!(
                    "the rules give this party {right}, which is free, and not {given}"
                ),
            })
        } else {
            None
        }
    }

    /// The earliest start up to `latest`, and the preferred setup then.
    fn best(&mut self, request: &Listed, length: Millis, latest: Millis) -> Option<Seating> {
        let party = request.party;
        let mut best = None;
        let mut to_beat = latest + Millis::TICK;
        for (setup, tables) in self.setups.of(party, true).iter().enumerate() {
            let in_vain = self
                .in_vain
                .entry(Search {
                    party,
                    length,
                    setup,
                })
                .or_insert(Span::new(Millis::ZERO, Millis::ZERO));
            let starts = Span::new(request.time, to_beat);
            if let Some(start) = first_clear(&self.ledger, tables, starts, length, in_vain) {
                best = Some(tables);
                to_beat = start;
            }
        }
        let best = best?;
        let tables = match self.service.floor.shared_at(best[0]) {
            Some(shared) => {
                self.ledger
                    .place_at(shared, party.size, Span::needed(to_beat, length))?
            }
            None => best.clone(),
        };
        Some(Seating {
            start: to_beat,
            tables,
        })
    }
}

/// The first of `starts` from which `tables` are clear for `length`. It skips the starts that were
/// tried `in_vain`, and leaves there the longest stretch of them that it knows.
fn first_clear(
    ledger: &Ledger<'_>,
    tables: &[TableIndex],
    starts: Span,
    length: Millis,
    in_vain: &mut Span,
) -> Option<Millis> {
    let mut failing_since = starts.start;
    let mut start = starts.start;
    while start < starts.end {
        if (in_vain.start..in_vain.end).contains(&start) {
            failing_since = failing_since.min(in_vain.start);
            start = in_vain.end;
        } else if let Some(other) = ledger.obstacle(tables, Span::needed(start, length)) {
            start = other.span.end;
        } else {
            break;
        }
    }
    if start - failing_since > in_vain.end - in_vain.start {
        *in_vain = Span::new(failing_since, start);
    }
    (start < starts.end).then_some(start)
}
