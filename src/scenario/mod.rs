//! The validated model of a restaurant and its demand.
//!
//! A [`Scenario`] is a restaurant with one [`Service`] or a week of them, and [`keys`] lists what it may say.
//! [`file`] reads and writes it, [`edit`] makes changed copies of it, and [`drawing`] lays out its floor.

mod area;
mod arrivals;
mod crew;
mod demand;
mod distribution;
mod drawing;
mod edit;
mod file;
mod keep;
pub(crate) mod keys;
mod nights;
mod party_row;
mod queueing;
mod schedule;
mod service;
mod shift;
mod tables;
mod warnings;
mod week;
mod weighted;

pub(crate) use area::Area;
pub use arrivals::Arrivals;
pub(crate) use demand::Profile;
pub(crate) use distribution::Distribution;
pub use drawing::{FloorPlan, Footprint, Link, PlacedTable, SectionArea, TableShape};
pub use edit::FloorEdit;
pub(crate) use edit::{Editor, NewTables, Written, noted, split_setting};
pub(crate) use file::{
    FloorPart, LONGEST_ID, expand_ids, follows, fresh_ids, part_named, setting_as_json,
};
pub(crate) use keep::Keep;
pub(crate) use keys::{Assign, Kitchen, Servers};
pub(crate) use party_row::PartyRow;
pub(crate) use schedule::Schedule;
pub(crate) use service::{Service, ShiftHours};
pub use shift::Shift;
pub use tables::FloorTable;
pub(crate) use weighted::Weighted;

use std::sync::Arc;

use crate::error::{Diagnostic, Result, file_name};
use crate::floor::Floor;
use crate::time::Millis;
use file::Node;

/// The limit on the parties expected in one run.
pub(crate) const MOST_PARTIES: f64 = 50e6;

/// A restaurant and its demand, for one service or a week of [shifts](Self::shifts). Every scenario is valid: each way
/// to make or change one checks it whole.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Of its whole file, even if a shift was picked.
    document: Arc<Node>,
    /// The TOML that it was read from, before any edit.
    source: Option<Arc<str>>,
    /// Every shift of its file, or else its one service.
    all_services: Arc<[Service]>,
    /// The position of the one shift that it is narrowed to.
    picked: Option<usize>,
    only_shift: week::OnlyShift,
    /// Of a week, it is the floor before any shift closes a part of it.
    pub(crate) floor: Arc<Floor>,
    /// What came of the way in which it was made, and no file shows.
    added_warnings: Vec<Diagnostic>,
}

impl Scenario {
    fn new(document: Arc<Node>, services: Vec<Service>, floor: Floor) -> Self {
        Self {
            document,
            source: None,
            all_services: services.into(),
            picked: None,
            only_shift: week::OnlyShift::default(),
            floor: Arc::new(floor),
            added_warnings: Vec::new(),
        }
    }

    fn of_one(service: Service) -> Self {
        let floor = service.floor.clone();
        Self::new(Arc::clone(&service.document), vec![service], floor)
    }

    /// Its `name`, or else its file's.
    pub fn name(&self) -> &str {
        &self.first_service().name
    }

    /// With the name of its shift, if one was picked.
    pub(crate) fn full_name(&self) -> String {
        if self.is_week() {
            self.name().to_owned()
        } else {
            self.first_service().full_name()
        }
    }

    /// What messages call the file.
    pub(crate) fn file(&self) -> &str {
        &self.first_service().file
    }

    pub(crate) fn file_name(&self) -> &str {
        file_name(self.file())
    }

    /// The value under a key of [`with`](Self::with), as the file or a setting gave it. `None` if the scenario has
    /// no such key, as when it leaves the value to its default.
    ///
    /// ```
    /// let bistro = maitre::Scenario::load("scenarios/bistro.toml")?;
    /// assert_eq!(bistro.get("service.reset"), Some(5.into()));
    /// assert_eq!(bistro.get("tables.fours.count"), Some(4.into()));
    /// assert_eq!(bistro.get("seating.hold_after"), None);
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn get(&self, key: &str) -> Option<serde_json::Value> {
        let picked = self.as_shift().map(|_| self.first_service());
        let own = picked.and_then(|shift| shift.get(key));
        own.or_else(|| file::look_up(&self.document, key))
    }

    /// The sentences under its key `doubts`, which [`fit`](crate::fit) writes. Every result repeats them.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        self.first_service().doubts()
    }

    /// The clock time, such as `19:30`, so many minutes after opening. Each [shift](Self::shift) has its own opening.
    pub fn clock(&self, minutes: f64) -> String {
        let time = Millis::checked_minutes(minutes).unwrap_or_default();
        self.first_service().hours.clock(time)
    }

    /// What a run plays: each shift of a week, or else its one service.
    pub(crate) fn services(&self) -> &[Service] {
        let all = &self.all_services;
        self.picked
            .map_or(all, |position| &all[position..=position])
    }

    /// For a scenario that is known to be one service, and for what all shifts have alike.
    pub(crate) fn first_service(&self) -> &Service {
        &self.services()[0]
    }

    /// Whether it is a new [site](Self::site_from_toml), which has no tables yet.
    pub(crate) fn is_site(&self) -> bool {
        self.floor.tables.is_empty()
    }

    pub(crate) fn need_tables(&self) -> Result<()> {
        self.first_service().need_tables()
    }

    pub(crate) fn has_custom_policy(&self) -> bool {
        self.first_service().rules.queue.has_custom_policy()
    }

    /// Whether anyone asks to book, in any of its services.
    pub(crate) fn takes_bookings(&self) -> bool {
        self.services().iter().any(Service::takes_bookings)
    }

    /// Walk-ins and requests in an average run.
    pub(crate) fn expected_parties(&self) -> f64 {
        self.services().iter().map(Service::expected_parties).sum()
    }
}
