//! From entries, which borrow the cells of their files, to visits, which hold no text.

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::placer::Placer;
use super::rows::Entry;
use super::spots::Spots;
use crate::floor::Wish;
use crate::read::model::{Field, Spot, Visit};
use crate::time::Millis;

/// Makes the visits of one site.
pub(super) struct VisitMaker<'a> {
    placer: Option<Placer<'a>>,
    spots: Spots<'a>,
    /// The number of each name, in lower case.
    servers: FxHashMap<String, u32>,
}

impl<'a> VisitMaker<'a> {
    /// With no `placer`, the visits have no tables but those of their spots.
    pub(super) fn new(placer: Option<Placer<'a>>) -> Self {
        Self {
            placer,
            spots: Spots::default(),
            servers: FxHashMap::default(),
        }
    }

    pub(super) fn of(&mut self, party: &Entry<'a>, date: Option<Date>, time: Millis) -> Visit {
        Visit {
            place: party.place,
            date,
            time,
            size: party.size.unwrap_or_default(),
            status: party.status,
            stage: party.stage,
            source: party.source,
            tables: match &mut self.placer {
                Some(placer) => placer.tables(party),
                None => Ok(Vec::new()),
            },
            wish: self
                .placer
                .as_ref()
                .map_or(Wish::default(), |placer| placer.wish(party)),
            spot: self.spots.position_of(party),
            seated: party.seated_after.map(|after| time + after),
            stay: party.stay,
            gave_up_after: party.gave_up_after,
            spend: party.spend,
            orders: party.orders,
            server: self.server(party.text(Field::Server)),
            booked_on: party.booked_on,
            quoted: party.quoted,
        }
    }

    fn server(&mut self, name: &str) -> Option<u32> {
        if name.is_empty() {
            return None;
        }
        let next = self.servers.len() as u32;
        Some(*self.servers.entry(name.to_lowercase()).or_insert(next))
    }

    pub(super) fn into_spots(self) -> Vec<Spot> {
        self.spots.into_list()
    }
}
