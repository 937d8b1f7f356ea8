//! What an owner can mark on a forecast's days.

use serde::Serialize;

use super::short_date;
use crate::history::forecast::Forecast;

/// The days and the side rooms of a [`Forecast`], for a front end's form.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Markable {
    days: Vec<MarkableDay>,
    pub(super) side_rooms: Vec<SideRoom>,
    has_tables: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct MarkableDay {
    date: String,
    title: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct SideRoom {
    name: String,
    tables: Vec<String>,
}

impl Forecast {
    #[doc(hidden)]
    pub fn markable(&self) -> Markable {
        let mut markable = Markable {
            days: Vec::new(),
            side_rooms: Vec::new(),
            has_tables: !self.table_ids.is_empty(),
        };
        for day in &self.days {
            markable.days.push(MarkableDay {
                date: day.date(),
                title: short_date(day.date),
            });
        }
        for room in &self.side_rooms {
            markable.side_rooms.push(SideRoom {
                name: self.tables_called(room),
                tables: room.clone(),
            });
        }
        markable
    }
}
