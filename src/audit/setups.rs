//! Every setup of a party, straight from the definition.

use rustc_hash::FxHashMap;

use crate::floor::{Choice, Floor, Party, TableIndex};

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

fn list(floor: &Floor, party: Party, booked: bool) -> Vec<Tables> {
    let size = u32::from(party.size);
    let mut found: Vec<(Tables, u32)> = Vec::new();
    let mut joins = vec![false; floor.tables.len()];
    for row in &floor.rows {
        let neighbours: Tables = row.tables.clone().collect();
        let Some(&first) = neighbours.first() else {
            continue;
        };
        let (like, (most, lost)) = (
            floor.table(first),
            row.join.map_or((1, 0), |join| (join.max, join.seats_lost)),
        );
        neighbours
            .iter()
            .for_each(|&table| joins[usize::from(table)] = most > 1 && neighbours.len() > 1);
        let seats = |count: u16| {
            (u32::from(count) * u32::from(like.seats))
                .saturating_sub(u32::from(count - 1) * u32::from(lost))
        };
        let fewest = (1..=most)
            .find(|&count| seats(count) >= size)
            .filter(|&count| count > 1 || party.size >= like.min_party);
        if let Some(count) = fewest {
            found.extend(
                neighbours
                    .windows(count.into())
                    .map(|run| (run.to_vec(), seats(count))),
            );
        }
    }
    for combination in &floor.combinations {
        let tables = floor.members(combination.setup);
        tables
            .iter()
            .for_each(|&table| joins[usize::from(table)] = true);
        if combination.min_party <= party.size && party.size <= combination.seats {
            found.push((tables.to_vec(), combination.seats.into()));
        }
    }
    found.retain(|(tables, _)| {
        tables.iter().map(|&table| floor.table(table)).all(|table| {
            let wish = (
                party.wish.section.unwrap_or(table.section),
                party.wish.kind.unwrap_or(table.kind),
            );
            wish == (table.section, table.kind) && !(booked && table.walk_ins_only)
        })
    });
    found.sort_by_cached_key(|(tables, seats)| {
        let mut ranks: Vec<u32> = tables
            .iter()
            .map(|&table| floor.rank(table).into())
            .collect();
        ranks.sort_unstable();
        ranks.insert(1, tables.len() as u32);
        match floor.choice {
            Choice::LowestNumber => ranks,
            Choice::BestFit => [
                vec![
                    tables.len() as u32,
                    *seats,
                    joins[usize::from(tables[0])].into(),
                ],
                ranks,
            ]
            .concat(),
        }
    });
    found.into_iter().map(|(tables, _)| tables).collect()
}

/// `booth 2`, or `tables 11+12`.
pub(super) fn name(floor: &Floor, tables: &[TableIndex]) -> String {
    let ids = floor.ids(tables).join("+");
    match tables {
        [only] => format!("{} {ids}", floor.kinds.word(Some(floor.table(*only).kind))),
        _ => format!("tables {ids}"),
    }
}
