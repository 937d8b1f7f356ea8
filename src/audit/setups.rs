//! Every setup of a party, straight from the definition.

use rustc_hash::FxHashMap;

use crate::floor::{Choice, Floor, Party, Table, TableIndex, TableRow};

/// Tables in floor order.
pub(super) type Tables = Vec<TableIndex>;

/// The setups of each party met so far, most preferred first.
pub(super) struct Setups<'a> {
    floor: &'a Floor,
    known: FxHashMap<(Party, bool), Vec<Tables>>,
}

impl<'a> Setups<'a> {
    pub(super) fn new(floor: &'a Floor) -> Self {
        Self {
            floor,
            known: FxHashMap::default(),
        }
    }

    pub(super) fn of(&mut self, party: Party, booked: bool) -> &[Tables] {
        self.known
            .entry((party, booked))
            .or_insert_with(|| list(self.floor, party, booked))
    }

    /// The setups whose tables are all open, most preferred first. At a shared table, that is from the low end of the
    /// shortest open stretch.
    pub(super) fn open(
        &mut self,
        party: Party,
        booked: bool,
        is_open: impl Fn(TableIndex) -> bool,
    ) -> impl Iterator<Item = &Tables> {
        let floor = self.floor;
        let at_one_table =
            move |setup: &Tables, next: &Tables| are_seats_of_one(floor, setup[0], next[0]);
        self.of(party, booked)
            .chunk_by(at_one_table)
            .flat_map(move |places| {
                let mut open: Vec<&Tables> = places
                    .iter()
                    .filter(|tables| tables.iter().all(|&table| is_open(table)))
                    .collect();
                open.sort_by_cached_key(|seats| stretch_length(floor, seats[0], &is_open));
                open
            })
    }
}

fn are_seats_of_one(floor: &Floor, table: TableIndex, other: TableIndex) -> bool {
    let shared = floor.table(table).seat_of;
    shared.is_some() && shared == floor.table(other).seat_of
}

/// How many open seats lie side by side with an open `seat`, itself included.
fn stretch_length(floor: &Floor, seat: TableIndex, is_open: impl Fn(TableIndex) -> bool) -> usize {
    let goes_on = |&other: &TableIndex| are_seats_of_one(floor, seat, other) && is_open(other);
    let below = (0..seat).rev().take_while(goes_on);
    let from_here = (seat..floor.tables.len() as TableIndex).take_while(goes_on);
    below.count() + from_here.count()
}

/// Tables that are the right size for a party.
struct Candidate {
    tables: Tables,
    seats: u32,
}

fn list(floor: &Floor, party: Party, booked: bool) -> Vec<Tables> {
    let mut found = Vec::new();
    for row in &floor.rows {
        found.extend(runs_in(floor, row, party.size));
    }
    for combination in &floor.combinations {
        if combination.min_party <= party.size && party.size <= combination.seats {
            found.push(Candidate {
                tables: floor.members(combination.setup).to_vec(),
                seats: combination.seats.into(),
            });
        }
    }
    let is_allowed = |&table: &TableIndex| may_have(party, booked, floor.table(table));
    found.retain(|candidate| candidate.tables.iter().all(is_allowed));

    let joinable = joinable(floor);
    found.sort_by_cached_key(|candidate| sort_key(floor, candidate, &joinable));
    found
        .into_iter()
        .map(|candidate| candidate.tables)
        .collect()
}

/// Every run of the fewest neighbours in `row` that seat a party of `size`.
fn runs_in(floor: &Floor, row: &TableRow, size: u16) -> Vec<Candidate> {
    let neighbours: Tables = row.tables.clone().collect();
    let Some(&first) = neighbours.first() else {
        return Vec::new();
    };
    let each = floor.table(first);
    if each.is_seat() {
        return adjacent_seats(floor, &neighbours, size);
    }
    let most_joined = row.join.map_or(1, |join| join.max);
    let lost_per_joint = row.join.map_or(0, |join| join.seats_lost);
    let seats = |count: u16| {
        let apart = u32::from(count) * u32::from(each.seats);
        let lost = u32::from(count - 1) * u32::from(lost_per_joint);
        apart.saturating_sub(lost)
    };
    let Some(fewest) = (1..=most_joined).find(|&count| seats(count) >= u32::from(size)) else {
        return Vec::new();
    };
    if fewest == 1 && size < each.min_party {
        return Vec::new();
    }
    neighbours
        .windows(fewest.into())
        .map(|run| Candidate {
            tables: run.to_vec(),
            seats: seats(fewest),
        })
        .collect()
}

/// Every place for a party of `size` among the `seats` of a row of shared tables.
fn adjacent_seats(floor: &Floor, seats: &[TableIndex], size: u16) -> Vec<Candidate> {
    let mut found = Vec::new();
    for run in seats.windows(size.into()) {
        if are_seats_of_one(floor, run[0], run[run.len() - 1])
            && size >= floor.table(run[0]).min_party
        {
            found.push(Candidate {
                tables: run.to_vec(),
                seats: size.into(),
            });
        }
    }
    found
}

fn may_have(party: Party, booked: bool, table: &Table) -> bool {
    let section = party.wish.section.unwrap_or(table.section);
    let kind = party.wish.kind.unwrap_or(table.kind);
    let is_too_large = table.max_party.is_some_and(|most| party.size > most);
    let is_barred = table.is_closed || is_too_large || (booked && table.walk_ins_only);
    section == table.section && kind == table.kind && !is_barred
}

/// For each table, whether it can be joined to a neighbour, is in a combination or is a shared seat.
fn joinable(floor: &Floor) -> Vec<bool> {
    let mut joinable = vec![false; floor.tables.len()];
    for row in &floor.rows {
        let row_joins = row.tables.len() > 1 && row.join.is_some_and(|join| join.max > 1);
        for table in row.tables.clone() {
            joinable[usize::from(table)] = row_joins || floor.table(table).is_seat();
        }
    }
    for combination in &floor.combinations {
        for &table in floor.members(combination.setup) {
            joinable[usize::from(table)] = true;
        }
    }
    joinable
}

/// What setups are compared by, weightiest first. Less is preferred.
fn sort_key(floor: &Floor, candidate: &Candidate, joinable: &[bool]) -> Vec<u32> {
    let tables = &candidate.tables;
    let table_count = if floor.table(tables[0]).is_seat() {
        1
    } else {
        tables.len() as u32
    };
    let mut ranks: Vec<u32> = tables
        .iter()
        .map(|&table| floor.rank(table).into())
        .collect();
    ranks.sort_unstable();

    let turn_to_fill = |&table: &TableIndex| {
        let section = floor.table(table).section;
        floor
            .fill
            .iter()
            .take_while(|&&earlier| earlier != section)
            .count() as u32
    };
    let mut key = vec![tables.iter().map(turn_to_fill).max().unwrap_or(0)];
    if floor.choice == Choice::BestFit {
        let is_joinable = joinable[usize::from(tables[0])];
        key.extend([table_count, candidate.seats, is_joinable.into()]);
    }
    key.push(ranks[0]);
    key.push(table_count);
    key.extend(&ranks[1..]);
    key
}

/// `booth 2`, `tables 11+12` or `seats Bar:3-5`.
pub(super) fn name(floor: &Floor, tables: &[TableIndex]) -> String {
    let ids = floor.names(tables).join("+");
    let are_seats = tables.iter().all(|&table| floor.table(table).is_seat());
    match tables {
        [_] if are_seats => format!("seat {ids}"),
        [_, ..] if are_seats => format!("seats {ids}"),
        [only] => format!("{} {ids}", floor.kinds.word(Some(floor.table(*only).kind))),
        _ => format!("tables {ids}"),
    }
}
