//! The floor as it is drawn: where each table stands, and what shape it has. It changes no result.

mod arrange;
mod footprint;
pub(crate) mod spots;

pub use footprint::Footprint;
pub(crate) use spots::Spots;
pub use spots::TableShape;

use serde::Serialize;

use super::file::Node;
use super::tables::{FloorTable, floor_tables};
use super::{Scenario, Service};
use crate::floor::{Floor, LARGEST_PARTY};
use arrange::{Plot, arrange};

/// The metres beside a table that has no chairs there.
const GAP: f64 = 0.2;
/// The metres for a chair, and for half an aisle behind it.
const CHAIRS: f64 = 0.55;

/// Where each table stands, and which may be pushed together. It changes no result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FloorPlan {
    /// In the order written.
    pub tables: Vec<PlacedTable>,
    /// Each pair of neighbours in a row that joins, and then each combination.
    pub links: Vec<Link>,
    /// In the order of their first tables.
    pub sections: Vec<SectionArea>,
}

/// A table on a [`FloorPlan`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlacedTable {
    /// What it is.
    pub table: FloorTable,
    /// Its top, whose size goes by its seats.
    pub footprint: Footprint,
    /// How it is drawn.
    pub shape: TableShape,
    /// Whether its guests sit along one side.
    pub is_counter: bool,
}

/// Tables that may be pushed together.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Link {
    /// Their ids, in the order written.
    pub tables: Vec<String>,
    /// The guests that they seat together.
    pub seats: u16,
}

/// A part of the room on a [`FloorPlan`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SectionArea {
    /// Such as `patio`.
    pub name: String,
    /// It holds the tables and their chairs.
    pub footprint: Footprint,
}

impl PlacedTable {
    fn with_chairs(&self) -> Footprint {
        match self.shape {
            TableShape::Round => self.footprint.widened(CHAIRS, CHAIRS),
            TableShape::Square => self.footprint.widened(GAP, CHAIRS),
        }
    }
}

impl Scenario {
    /// The tables where their `at` puts them. Those with no position are laid out by section and row.
    ///
    /// ```
    /// let plan = maitre::Scenario::load("scenarios/friday.toml")?.floor_plan();
    /// assert!(plan.tables[0].footprint.x < plan.tables[1].footprint.x);
    /// assert_eq!(plan.links[0].tables, ["1", "2"]);
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn floor_plan(&self) -> FloorPlan {
        FloorPlan::of(&self.floor, &self.document)
    }
}

impl Service {
    pub(crate) fn floor_plan(&self) -> FloorPlan {
        FloorPlan::of(&self.floor, &self.document)
    }
}

impl FloorPlan {
    fn of(floor: &Floor, document: &Node) -> Self {
        let tables = placed(floor_tables(floor, document), &Spots::of(document));
        Self {
            links: links(floor, &tables),
            sections: section_areas(floor, &tables),
            tables,
        }
    }
}

fn links(floor: &Floor, tables: &[PlacedTable]) -> Vec<Link> {
    let mut links = Vec::new();
    for pair in tables.windows(2) {
        let (table, next) = (&pair[0].table, &pair[1].table);
        if table.row == next.row && table.join_max > 1 && table.seats_lost < table.seats {
            links.push(Link {
                tables: vec![table.id.clone(), next.id.clone()],
                seats: (2 * table.seats - table.seats_lost).min(LARGEST_PARTY),
            });
        }
    }
    for combination in &floor.combinations {
        let members = floor.members(combination.setup).iter();
        links.push(Link {
            tables: members
                .map(|&table| floor.table(table).id.clone())
                .collect(),
            seats: combination.seats,
        });
    }
    links
}

fn section_areas(floor: &Floor, tables: &[PlacedTable]) -> Vec<SectionArea> {
    let mut areas = Vec::new();
    for name in floor.sections.words() {
        let own = tables.iter().filter(|placed| placed.table.section == *name);
        if let Some(footprint) = Footprint::around(own.map(PlacedTable::with_chairs)) {
            areas.push(SectionArea {
                name: name.clone(),
                footprint,
            });
        }
    }
    areas
}

fn placed(tables: Vec<FloorTable>, spots: &Spots) -> Vec<PlacedTable> {
    let mut placed = Vec::new();
    for table in tables {
        let spot = spots.get(&table.id);
        let [x, y] = spot.at.unwrap_or_default();
        placed.push(PlacedTable {
            footprint: Footprint {
                x,
                y,
                ..Footprint::of(&table, spot.shape)
            },
            shape: spot.shape,
            is_counter: table.is_a_counter(),
            table,
        });
    }
    let mut plots = Vec::new();
    for placed in &placed {
        plots.push(Plot {
            space: placed.with_chairs(),
            is_placed: spots.get(&placed.table.id).at.is_some(),
            section: &placed.table.section,
            row: placed.table.row,
        });
    }
    arrange(&mut plots);
    let spaces: Vec<Footprint> = plots.iter().map(|plot| plot.space).collect();
    for (placed, space) in placed.iter_mut().zip(spaces) {
        placed.footprint.x = space.x;
        placed.footprint.y = space.y;
    }
    placed
}
