//! The floor space that tables take: a row's `area`, or else what goes with the top that is drawn. It changes no
//! simulation.

use super::Scenario;
use super::drawing::{Footprint, Spots, TableShape};
use super::file::Cursor;

/// In metres: beside a top, and across it for the chairs and an aisle.
const BESIDE: f64 = 0.6;
const CHAIRS_AND_AISLE: f64 = 1.2;

/// The space of one table, or of several together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub(crate) square_metres: f64,
    /// Whether any of it is not from a row's `area`.
    pub(crate) is_assumed: bool,
}

impl Area {
    /// Of an ordinary table with corners.
    pub(crate) fn usual(seats: u16) -> Self {
        Self::around(Footprint::of_top(seats, TableShape::Square, false))
    }

    /// To a tenth, so that the figures shown are those that are added up.
    fn around(top: Footprint) -> Self {
        let exact = (top.width + BESIDE) * (top.depth + CHAIRS_AND_AISLE);
        Self {
            square_metres: (exact * 10.0).round() / 10.0,
            is_assumed: true,
        }
    }

    pub(crate) fn total(areas: impl IntoIterator<Item = Self>) -> Self {
        let mut total = Self::default();
        for area in areas {
            total.square_metres += area.square_metres;
            total.is_assumed |= area.is_assumed;
        }
        // Sums of tenths gather rounding errors, by which a table that just fits would not.
        total.square_metres = (total.square_metres * 1e6).round() / 1e6;
        total
    }
}

/// Notes what is wrong with the `area` of a row.
pub(super) fn check(row: Cursor<'_>) {
    if let Some(area) = row.get("area") {
        area.number_in(0.1..=10_000.0, "square metres, from 0.1 to 10,000,");
    }
}

impl Scenario {
    /// Of each of its [`tables`](Self::tables).
    pub(crate) fn areas(&self) -> Vec<Area> {
        let spots = Spots::of(&self.document);
        let mut areas = Vec::new();
        for table in self.tables() {
            let top = Footprint::of(&table, spots.get(&table.id).shape);
            areas.push(self.area_given(table.row).unwrap_or(Area::around(top)));
        }
        areas
    }

    /// What a row says of each of its tables, if it does.
    pub(crate) fn area_given(&self, row: usize) -> Option<Area> {
        Some(Area {
            square_metres: self.document.rows("tables")[row].number_under("area")?,
            is_assumed: false,
        })
    }

    /// Of any table with so many seats: the most that a row of them gives, or else the usual.
    pub(crate) fn area_of_size(&self, seats: u16) -> Area {
        let tables = self.tables();
        let alike = tables.iter().filter(|table| table.seats == seats);
        let given = alike.filter_map(|table| self.area_given(table.row));
        let most = given.max_by(|a, b| a.square_metres.total_cmp(&b.square_metres));
        most.unwrap_or(Area::usual(seats))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_areas_are_those_of_the_manual() {
        let areas = [2, 4, 6, 8].map(|seats| Area::usual(seats).square_metres);
        assert_eq!(areas, [2.7, 3.8, 4.9, 6.0]);
    }
}
