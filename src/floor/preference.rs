//! Which setups a party can take, and in what order it prefers them.

use super::{Choice, Floor, Party, Setup, Table, TableRow, TableSet};

/// A setup that is the right size for a party.
struct Candidate {
    /// For a shared table, all its seats.
    setup: Setup,
    /// A shared table counts as one, with just the party's seats.
    tables: usize,
    seats: u32,
}

/// As many neighbours of a row as a party needs.
struct RunSize {
    tables: usize,
    seats: u32,
}

/// The least is preferred. Fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Preference {
    /// The latest place of its sections in the floor's `fill`.
    fill: usize,
    /// `None` for every setup unless the floor chooses by best fit.
    fit: Option<Fit>,
    lowest_rank: u16,
    tables: usize,
    ranks: Vec<u16>,
}

/// The least fits best. Fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    tables: usize,
    seats: u32,
    /// A table that can be joined is kept for a larger party if another will do.
    is_joinable: bool,
}

/// Every setup that the party can take, most preferred first. All the seats of a shared table stand for any place at it.
pub(super) fn candidates_by_preference(
    floor: &Floor,
    party: Party,
    booked: bool,
) -> impl Iterator<Item = Setup> {
    let mut candidates = candidates(floor, party, booked);
    sort_by_preference(floor, &mut candidates);
    candidates.into_iter().map(|candidate| candidate.setup)
}

fn candidates(floor: &Floor, party: Party, booked: bool) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for row in &floor.rows {
        if row.tables.is_empty() {
            continue;
        }
        // The tables of a row are of one size, so the first stands for all.
        let table = floor.table(row.tables.start);
        if table.is_seat() {
            continue;
        }
        let Some(run) = run_for(table, row, party.size) else {
            continue;
        };
        let mut suitable_in_a_row = 0;
        for last in row.tables.clone() {
            if !suits(floor.table(last), party, booked) {
                suitable_in_a_row = 0;
                continue;
            }
            suitable_in_a_row += 1;
            if suitable_in_a_row >= run.tables {
                candidates.push(Candidate {
                    setup: Setup::run(usize::from(last) + 1 - run.tables, run.tables),
                    tables: run.tables,
                    seats: run.seats,
                });
            }
        }
    }
    for shared in &floor.shared {
        let seat = floor.table(shared.seats.start);
        let is_right_size = (seat.min_party..=shared.seats.len() as u16).contains(&party.size);
        if is_right_size && suits(seat, party, booked) {
            candidates.push(Candidate {
                setup: Setup::run(shared.seats.start.into(), shared.seats.len()),
                tables: 1,
                seats: party.size.into(),
            });
        }
    }
    for combination in &floor.combinations {
        let is_right_size = (combination.min_party..=combination.seats).contains(&party.size);
        let mut tables = floor.members(combination.setup).iter();
        if is_right_size && tables.all(|&table| suits(floor.table(table), party, booked)) {
            candidates.push(Candidate {
                setup: combination.setup,
                tables: combination.setup.count().into(),
                seats: combination.seats.into(),
            });
        }
    }
    candidates
}

/// Whether the party may have the table, however many it seats.
fn suits(table: &Table, party: Party, booked: bool) -> bool {
    let wish = party.wish;
    let is_right_section = wish.section.is_none_or(|section| section == table.section);
    let is_right_kind = wish.kind.is_none_or(|kind| kind == table.kind);
    let is_kept_from_it = booked && table.walk_ins_only;
    let is_too_large = table.max_party.is_some_and(|most| party.size > most);
    is_right_section && is_right_kind && !is_kept_from_it && !is_too_large && !table.is_closed
}

/// The shortest run of a row of such tables that seats a party of `size`, if the row allows one.
fn run_for(table: &Table, row: &TableRow, size: u16) -> Option<RunSize> {
    if size <= table.seats {
        let alone = RunSize {
            tables: 1,
            seats: table.seats.into(),
        };
        return (size >= table.min_party).then_some(alone);
    }
    let join = row.join?;
    if join.seats_lost >= table.seats {
        return None;
    }
    let gain_per_joint = table.seats - join.seats_lost;
    let joints = (size - table.seats).div_ceil(gain_per_joint);
    if joints >= join.max {
        return None;
    }
    Some(RunSize {
        tables: usize::from(joints) + 1,
        seats: u32::from(table.seats + joints * gain_per_joint),
    })
}

fn sort_by_preference(floor: &Floor, candidates: &mut [Candidate]) {
    let joinable = joinable_tables(floor);
    candidates.sort_by_cached_key(|candidate| {
        let tables = floor.members(candidate.setup);
        let fit = match floor.choice {
            Choice::BestFit => Some(Fit {
                tables: candidate.tables,
                seats: candidate.seats,
                is_joinable: joinable.contains(tables[0]) || floor.table(tables[0]).is_seat(),
            }),
            Choice::LowestNumber => None,
        };
        let mut ranks: Vec<u16> = tables.iter().map(|&table| floor.rank(table)).collect();
        ranks.sort_unstable();
        let turns = tables
            .iter()
            .map(|&table| turn_to_fill(floor, floor.table(table)));
        Preference {
            fill: turns.max().unwrap_or(0),
            fit,
            lowest_rank: ranks[0],
            tables: candidate.tables,
            ranks,
        }
    });
}

/// Sections that `fill` leaves out come last.
fn turn_to_fill(floor: &Floor, table: &Table) -> usize {
    let turn = floor
        .fill
        .iter()
        .position(|&section| section == table.section);
    turn.unwrap_or(floor.fill.len())
}

/// The tables that can be joined to a neighbour, or are in a combination.
fn joinable_tables(floor: &Floor) -> TableSet {
    let mut joinable = TableSet::EMPTY;
    for row in &floor.rows {
        if row.tables.len() > 1 && row.join.is_some_and(|join| join.max > 1) {
            for table in row.tables.clone() {
                joinable.set(table, true);
            }
        }
    }
    for combination in &floor.combinations {
        joinable.set_all(floor, combination.setup, true);
    }
    joinable
}
