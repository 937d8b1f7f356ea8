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

fn may_have(party: Party, booked: bool, table: &Table) -> bool {
    let section = party.wish.section.unwrap_or(table.section);
    let kind = party.wish.kind.unwrap_or(table.kind);
    section == table.section && kind == table.kind && !(booked && table.walk_ins_only)
}

/// For each table, whether it can be joined to a neighbour or is in a combination.
fn joinable(floor: &Floor) -> Vec<bool> {
    let mut joinable = vec![false; floor.tables.len()];
    for row in &floor.rows {
        let row_joins = row.tables.len() > 1 && row.join.is_some_and(|join| join.max > 1);
        for table in row.tables.clone() {
            joinable[usize::from(table)] = row_joins;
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
    let table_count = tables.len() as u32;
    let mut ranks: Vec<u32> = tables
        .iter()
        .map(|&table| floor.rank(table).into())
        .collect();
    ranks.sort_unstable();

    let mut key = match floor.choice {
        Choice::BestFit => {
            let is_joinable = joinable[usize::from(tables[0])];
            vec![table_count, candidate.seats, is_joinable.into()]
        }
        Choice::LowestNumber => Vec::new(),
    };
    key.push(ranks[0]);
    key.push(table_count);
    key.extend(&ranks[1..]);
    key
}

/// `booth 2`, or `tables 11+12`.
pub(super) fn name(floor: &Floor, tables: &[TableIndex]) -> String {
    let ids = floor.ids(tables).join("+");
    match tables {
        [only] => format!("{} {ids}", floor.kinds.word(Some(floor.table(*only).kind))),
        _ => format!("tables {ids}"),
    }
}
