//! Some tables out and others in, said by ids and sections so that it can be done to any scenario of the restaurant.

use std::cmp::Reverse;

use crate::error::{Error, Result, quote};
use crate::floor::{Floor, Table};
use crate::scenario::{Area, NewTables, Scenario, fresh_ids};

#[derive(Clone, Debug, Default)]
pub(crate) struct Swap {
    /// In the order of the floor.
    pub(crate) takes_out: Vec<String>,
    pub(crate) puts_in: Vec<Newcomers>,
}

/// New tables of one size in one section.
#[derive(Clone, Debug)]
pub(crate) struct Newcomers {
    pub(crate) section: String,
    pub(crate) seats: u16,
    pub(crate) count: usize,
}

impl Swap {
    /// `scenario` has the tables that go, and their sections. Its guests, rows and joins may be any.
    pub(crate) fn applied_to(&self, scenario: &Scenario) -> Result<Scenario> {
        let floor = &scenario.floor;
        let lacks =
            |what: &str, name: &str| Error::new(format!("the floor has no {what} {}", quote(name)));
        let mut goes = vec![false; floor.tables.len()];
        for id in &self.takes_out {
            let table = floor.find(id).ok_or_else(|| lacks("table", id))?;
            goes[usize::from(table)] = true;
        }
        // The id of a table that goes is not used again, lest an old booking name a table of another size.
        let mut used = Vec::from_iter(floor.tables.iter().map(|table| table.id.clone()));
        used.extend(floor.shared.iter().map(|shared| shared.id.clone()));
        let mut new = Vec::new();
        for newcomers in &self.puts_in {
            let section = floor.sections.find(&newcomers.section);
            let tables = section.and_then(|at| new_row(floor, at, newcomers, &goes, &used));
            let tables = tables.ok_or_else(|| lacks("section", &newcomers.section))?;
            used.extend_from_slice(&tables.ids);
            new.push(tables);
        }
        scenario.with_tables_replaced(&goes, &new)
    }
}

/// Whether it stands free on the floor, so that another could stand in its place.
pub(super) fn stands_free(floor: &Floor, table: &Table) -> bool {
    let kind = floor.kinds.word(Some(table.kind));
    !table.is_seat() && !floor.is_booth(table.kind) && !kind.eq_ignore_ascii_case("counter")
}

/// The row that new tables take after: the longest of their size, in their section if it has any.
fn model_row(floor: &Floor, section: u16, seats: u16) -> Option<(usize, &Table)> {
    let mut alike = Vec::new();
    for (position, row) in floor.rows.iter().enumerate() {
        if let Some(first) = floor.pieces_in(row).next()
            && first.seats == seats
            && stands_free(floor, first.first)
        {
            alike.push((position, first.first));
        }
    }
    alike.into_iter().min_by_key(|&(position, table)| {
        let length = floor.rows[position].tables.len();
        (table.section != section, Reverse(length))
    })
}

/// Of one new table.
pub(super) fn area_of_new(scenario: &Scenario, section: u16, seats: u16) -> Area {
    let model = model_row(&scenario.floor, section, seats);
    let given = model.and_then(|(row, _)| scenario.area_given(row));
    given.unwrap_or(Area::usual(seats))
}

/// They stand where others stood, and so are a row of their own that joins no table of today's.
/// `None` if no table of the section goes.
fn new_row(
    floor: &Floor,
    section: u16,
    newcomers: &Newcomers,
    goes: &[bool],
    used: &[String],
) -> Option<NewTables> {
    // A table that may go is blocked, or kept for walk-ins, only as its whole section is.
    let mut tables = 0..floor.tables.len();
    let gone = tables.find(|&table| goes[table] && floor.tables[table].section == section)?;
    let mut rows = floor.rows.iter();
    let row_of_gone = rows.position(|row| row.tables.contains(&(gone as u16)));
    let gone = &floor.tables[gone];

    let model = model_row(floor, section, newcomers.seats);
    let neighbour = model.filter(|(_, table)| table.section == section);
    let join = neighbour.and_then(|(row, _)| floor.rows[row].join);
    let before = match neighbour {
        Some((row, _)) => floor.table(floor.rows[row].tables.end - 1).id.clone(),
        None => highest_number(floor, newcomers.seats).to_string(),
    };
    Some(NewTables {
        ids: fresh_ids(&before, used).take(newcomers.count).collect(),
        size: newcomers.seats,
        section,
        kind: neighbour.map_or(gone.kind, |(_, table)| table.kind),
        join: join.filter(|_| newcomers.count > 1),
        walk_ins_only: gone.walk_ins_only,
        like: model.map(|(row, _)| row),
        blocked: row_of_gone.filter(|_| !gone.blocked.is_empty()),
        lengthens: None,
    })
}

/// Among the tables of up to so many seats, so that `lowest-number` still fills small tables first.
fn highest_number(floor: &Floor, seats: u16) -> u32 {
    let smaller = floor.tables.iter().filter(|table| table.seats <= seats);
    let numbers = smaller.filter_map(|table| table.id.parse().ok());
    numbers.max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swap(takes_out: &[&str], section: &str) -> Swap {
        Swap {
            takes_out: takes_out.iter().map(|&id| id.to_owned()).collect(),
            puts_in: vec![Newcomers {
                section: section.to_owned(),
                seats: 2,
                count: 2,
            }],
        }
    }

    fn new_tables(swap: &Swap, scenario: &Scenario) -> Vec<(String, u16)> {
        let mut tables = swap.applied_to(scenario).unwrap().tables();
        tables.retain(|table| scenario.floor.find_piece(&table.id).is_none());
        let place_and_joins = tables.into_iter().map(|new| (new.section, new.join_max));
        place_and_joins.collect()
    }

    #[test]
    fn new_tables_join_only_as_their_like_in_the_section_do() {
        let week = Scenario::load("scenarios/week.toml").unwrap();
        let inside = new_tables(&swap(&["19", "20"], "main"), &week);
        assert_eq!(inside, vec![("main".to_owned(), 2); 2]);
        let outside = new_tables(&swap(&["P3", "P4"], "patio"), &week);
        assert_eq!(outside, vec![("patio".to_owned(), 1); 2]);
    }

    #[test]
    fn another_scenario_keeps_its_own_guests_and_joins() {
        let friday = Scenario::load("scenarios/friday.toml").unwrap();
        let other = friday.with(["walk_ins.per_hour=3", "tables.window.join.max=3"]);
        let other = other.unwrap();
        let swap = swap(&["17", "18"], "main");
        assert_eq!(new_tables(&swap, &other), vec![("main".to_owned(), 3); 2]);
        let changed = swap.applied_to(&other).unwrap();
        assert_eq!(changed.get("walk_ins.per_hour"), Some(3.into()));
        assert!(changed.floor.find("17").is_none());
        assert!(swap.applied_to(&changed).is_err());
    }
}
