//! The lower panel of the timeline: each party that was lost or declined, for as long as it waited.

use super::{HALF, ROW_HEIGHT, labelled, not_served, sliver};
use crate::engine::{Log, Record};
use crate::numerals::counted;
use crate::results::charts::unserved::{DECLINED, DECLINED_COLOUR, LOST, LOST_COLOUR};
use crate::show::chart::{Axis, Mark, Panel, Tile};
use crate::stand::Outcome;
use crate::time::Span;

const MOST_LANES: usize = 20;
/// The shortest bar as a share of the window, which leaves room for the party's size.
const SHORTEST: f64 = 0.026;

/// Each party has the lowest lane that is free when it comes.
#[derive(Default)]
pub(super) struct Lanes {
    /// The minute from which each lane is free.
    ends: Vec<f64>,
    lost: Vec<Tile>,
    declined: Vec<Tile>,
    /// With those that found no lane.
    parties: usize,
}

impl Lanes {
    pub(super) fn new(log: &Log, window: Span) -> Self {
        let mut records: Vec<&Record> = not_served(log).collect();
        records.sort_by_key(|record| record.waited.start);
        let mut lanes = Self {
            parties: records.len(),
            ..Self::default()
        };
        for record in records {
            if (window.start..window.end).contains(&record.waited.start) {
                lanes.add(record, window);
            }
        }
        lanes
    }

    fn add(&mut self, record: &Record, window: Span) {
        let last = window.end.as_minutes();
        let shortest = SHORTEST * window.length().as_minutes();
        let left = record.waited.start.as_minutes().min(last - shortest);
        let right = record
            .waited
            .end
            .as_minutes()
            .max(left + shortest)
            .min(last);
        let lane = match self.ends.iter().position(|end| *end <= left) {
            Some(free) => free,
            None if self.ends.len() == MOST_LANES => return,
            None => {
                self.ends.push(left);
                self.ends.len() - 1
            }
        };
        self.ends[lane] = right + sliver(window);
        let row = lane as f64;
        let bar = labelled(
            Tile::between((left, row - HALF), (right, row + HALF)),
            record,
        );
        if record.outcome == Outcome::Declined {
            self.declined.push(bar);
        } else {
            self.lost.push(bar);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parties == 0
    }

    pub(super) fn panel(self, time: Axis) -> Panel {
        let mut label = format!("Not served: {}", counted(self.parties, "party"));
        let drawn = self.lost.len() + self.declined.len();
        if drawn < self.parties {
            label += &format!(", with room here for {drawn}");
        }
        let lanes = self.ends.len().max(1);
        let y = Axis::names(&label, vec![String::new(); lanes]);
        let marks = vec![
            Mark::tiles(LOST, LOST_COLOUR, self.lost),
            Mark::tiles(DECLINED, DECLINED_COLOUR, self.declined),
        ];
        Panel::new(lanes as u32 * ROW_HEIGHT, time, y, marks)
    }
}
