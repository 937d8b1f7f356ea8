//! Which setups a party can take, and in what order it prefers them.

use super::{Choice, Floor, Party, Setup, Table, TableRow, TableSet};

/// A setup that is the right size for a party.
struct Candidate {
    setup: Setup,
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

/// Every setup that the party can take, most preferred first.
pub(super) fn setups_by_preference(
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
        // The tables of a row are alike, so the first stands for all.
        let table = floor.table(row.tables.start);
        if suits(table, party, booked)
            && let Some(run) = run_for(table, row, party.size)
        {
            let places = (row.tables.len() + 1).saturating_sub(run.tables);
            candidates.extend(row.tables.clone().take(places).map(|first| Candidate {
                setup: Setup::run(first.into(), run.tables),
                seats: run.seats,
            }));
        }
    }
    for combination in &floor.combinations {
        let is_right_size = (combination.min_party..=combination.seats).contains(&party.size);
        let mut tables = floor.members(combination.setup).iter();
        if is_right_size && tables.all(|&table| suits(floor.table(table), party, booked)) {
            candidates.push(Candidate {
                setup: combination.setup,
                seats: combination.seats.into(),
            });
        }
    }
    candidates
}

/// Whether the party may have the table, whatever its size.
fn suits(table: &Table, party: Party, booked: bool) -> bool {
    let wish = party.wish;
    let is_right_section = wish.section.is_none_or(|section| section == table.section);
    let is_right_kind = wish.kind.is_none_or(|kind| kind == table.kind);
    let is_kept_from_it = booked && table.walk_ins_only;
    is_right_section && is_right_kind && !is_kept_from_it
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
                tables: tables.len(),
                seats: candidate.seats,
                is_joinable: joinable.contains(tables[0]),
            }),
            Choice::LowestNumber => None,
        };
        let mut ranks: Vec<u16> = tables.iter().map(|&table| floor.rank(table)).collect();
        ranks.sort_unstable();
        Preference {
            fit,
            lowest_rank: ranks[0],
            tables: tables.len(),
            ranks,
        }
    });
}

/// The tables that can be joined to a neighbour, or are in a combination.
fn joinable_tables(floor: &Floor) -> TableSet {
    let mut joinable = TableSet::empty(floor.tables.len());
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
