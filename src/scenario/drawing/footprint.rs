//! The floor space that a table takes in a drawing.

use std::f64::consts::PI;

use serde::Serialize;

use super::spots::TableShape;
use crate::scenario::tables::FloorTable;

/// The metres of edge that a guest takes.
const ELBOW_ROOM: f64 = 0.55;
/// In metres. A table of hundreds would otherwise dwarf the room.
const LONGEST: f64 = 16.0;
const WIDEST_ROUND: f64 = 4.0;

/// A rectangle on the floor, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Footprint {
    /// Its middle, to the right of the origin.
    pub x: f64,
    /// Its middle, down from the origin.
    pub y: f64,
    /// From left to right.
    pub width: f64,
    /// From top to bottom.
    pub depth: f64,
}

impl Footprint {
    /// Of a table's top, at the origin.
    pub(crate) fn of(table: &FloorTable, shape: TableShape) -> Self {
        Self::of_top(table.seats, shape, table.is_a_counter())
    }

    pub(crate) fn of_top(seats: u16, shape: TableShape, is_a_counter: bool) -> Self {
        let seats = f64::from(seats);
        let (width, depth) = if shape == TableShape::Round {
            let diameter = (seats * ELBOW_ROOM / PI + 0.3).clamp(0.8, WIDEST_ROUND);
            (diameter, diameter)
        } else if is_a_counter {
            (seats * ELBOW_ROOM, 0.6)
        } else {
            ((seats / 2.0).ceil() * ELBOW_ROOM + 0.2, 0.8)
        };
        Self {
            width: width.min(LONGEST),
            depth,
            ..Self::default()
        }
    }

    /// The least that holds all of them.
    pub(crate) fn around(all: impl IntoIterator<Item = Self>) -> Option<Self> {
        all.into_iter().reduce(|one, other| {
            let left = one.left().min(other.left());
            let top = one.top().min(other.top());
            let right = one.right().max(other.right());
            let bottom = one.bottom().max(other.bottom());
            Self {
                x: f64::midpoint(left, right),
                y: f64::midpoint(top, bottom),
                width: right - left,
                depth: bottom - top,
            }
        })
    }

    pub(crate) fn left(self) -> f64 {
        self.x - self.width / 2.0
    }

    pub(crate) fn right(self) -> f64 {
        self.x + self.width / 2.0
    }

    pub(crate) fn top(self) -> f64 {
        self.y - self.depth / 2.0
    }

    pub(crate) fn bottom(self) -> f64 {
        self.y + self.depth / 2.0
    }

    /// With so much more on every side.
    pub(crate) fn widened(self, sideways: f64, up_and_down: f64) -> Self {
        Self {
            width: self.width + 2.0 * sideways,
            depth: self.depth + 2.0 * up_and_down,
            ..self
        }
    }

    /// Touching is not overlapping, nor is a rounding error.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        const SLACK: f64 = 0.06;
        2.0 * (self.x - other.x).abs() < self.width + other.width - SLACK
            && 2.0 * (self.y - other.y).abs() < self.depth + other.depth - SLACK
    }
}
