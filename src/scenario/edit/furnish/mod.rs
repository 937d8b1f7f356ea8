//! Changes to single tables, as someone who draws a room makes them, written back as rows and combinations.

mod draft;
mod rows;

use serde::Deserialize;

use super::combinations;
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::drawing::{Spots, TableShape};
use draft::FloorDraft;

/// One change to a floor, for [`Scenario::with_floor_edit`]. Tables go by their ids.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "edit", rename_all = "lowercase")]
#[non_exhaustive]
pub enum FloorEdit {
    /// A new table with an unused id, in the nearest gap.
    Add {
        /// Its seats.
        seats: u16,
        /// Such as `table` or `booth`. A `counter` is shared by strangers.
        kind: String,
        /// Its part of the room.
        section: String,
    },
    /// One more table like this one. It goes at the end of the row, and joins as the others do, unless the row ends in
    /// tables that are kept for walk-ins and this one is not.
    Copy {
        /// The model.
        id: String,
    },
    /// Takes a table out, with its joins.
    Remove {
        /// The table.
        id: String,
    },
    /// Puts a table somewhere else. It keeps its joins.
    Move {
        /// The table.
        id: String,
        /// Its middle, in metres.
        at: [f64; 2],
    },
    /// Draws a table in another shape.
    Reshape {
        /// The table.
        id: String,
        /// Its new shape.
        shape: TableShape,
    },
    /// Gives a table another id, wherever the scenario names it.
    Rename {
        /// The table.
        id: String,
        /// Its new id.
        to: String,
    },
    /// Gives some tables a value of `[[tables]]`. Where that splits a row, its joins become combinations.
    Set {
        /// The tables.
        ids: Vec<String>,
        /// `seats`, `kind`, `section`, `min_party`, `max_party`, `blocked`, `walk_ins_only` or `shared`.
        key: String,
        /// Null for the default.
        value: serde_json::Value,
    },
    /// Lets some tables be pushed together. Those that can be already stay as they are.
    Join {
        /// The tables.
        ids: Vec<String>,
        /// The guests that they then seat.
        seats: u16,
    },
    /// Takes away a [`Link`](crate::Link).
    Part {
        /// Its tables.
        ids: Vec<String>,
    },
}

impl Scenario {
    /// A copy with the floor changed. Every table gets its position written, so that none shifts later.
    ///
    /// ```
    /// use maitre::Scenario;
    /// use maitre::FloorEdit;
    ///
    /// let friday = Scenario::load("scenarios/friday.toml")?;
    /// let moved = friday.with_floor_edit(&FloorEdit::Move { id: "21".into(), at: [12.0, 1.5] })?;
    /// assert!(moved.to_toml().contains("at = [[12, 1.5], "));
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn with_floor_edit(&self, edit: &FloorEdit) -> Result<Self> {
        let mut spots = Spots::of(&self.document);
        let mut tables = Vec::new();
        let plan = self.floor_plan();
        for placed in plan.tables {
            spots.entry(&placed.table.id).at = Some([placed.footprint.x, placed.footprint.y]);
            tables.push(placed.table);
        }
        self.rewritten(|document| {
            combinations::respell(document, &tables);
            let mut room = FloorDraft {
                document,
                tables,
                links: plan.links,
                spots,
            };
            room.apply(edit)?;
            if let Some((from, to)) = room.section_renamed_by(edit) {
                self.rename_section(room.document, &from, &to);
            }
            room.spots.write(room.document);
            self.forget_lost_sections(room.document);
            Ok(())
        })
    }
}
