//! One service, from opening until the last guest leaves: all that the engine plays by.

use std::sync::Arc;

use super::demand::{Demand, Profile};
use super::file::{Node, look_up};
use super::keys::{Bookings, Kitchen, Money, Rules, Servers, ServiceTiming, WalkIns};
use super::nights::ShutVariants;
use super::shift::Shift;
use crate::error::{Diagnostic, Error, Result};
use crate::floor::Floor;
use crate::time::{Hours, Millis, Span};

/// The only service of a scenario, or one shift of its week.
#[derive(Clone, Debug)]
pub(crate) struct Service {
    /// What messages call the file.
    pub(crate) file: String,
    /// The restaurant's.
    pub(crate) name: String,
    /// For a shift, the week's with the shift's values in place.
    pub(super) document: Arc<Node>,
    pub(crate) shift: Option<Shift>,
    /// Every shift of its file, by which a dated row finds its own.
    pub(crate) week: Arc<[ShiftHours]>,
    /// Only that of a new site is empty.
    pub(crate) floor: Floor,
    pub(crate) hours: Hours,
    pub(crate) timing: ServiceTiming,
    pub(crate) demand: Demand,
    pub(crate) walk_ins: WalkIns,
    pub(crate) bookings: Bookings,
    pub(crate) rules: Rules,
    pub(crate) kitchen: Option<Kitchen>,
    pub(crate) servers: Option<Servers>,
    pub(crate) money: Money,
    pub(super) nights: ShutVariants,
}

/// When a shift is open.
#[derive(Clone, Debug)]
pub(crate) struct ShiftHours {
    pub(crate) shift: Shift,
    pub(crate) hours: Hours,
}

impl Service {
    /// Such as `Bistro`, or `Bistro, lunch` for a shift.
    pub(crate) fn full_name(&self) -> String {
        match &self.shift {
            Some(shift) => format!("{}, {}", self.name, shift.name),
            None => self.name.clone(),
        }
    }

    /// The value under a dotted key, as it is written.
    pub(crate) fn get(&self, key: &str) -> Option<serde_json::Value> {
        look_up(&self.document, key)
    }

    /// As a scenario of its own.
    pub(crate) fn to_toml(&self) -> String {
        super::Scenario::of_one(self.clone()).to_toml()
    }

    /// They are part of its file, so that no result and no copy loses them.
    pub(crate) fn doubts(&self) -> Vec<Diagnostic> {
        let sentences = self
            .document
            .rows("doubts")
            .iter()
            .filter_map(Node::as_word);
        let sentences = sentences.filter(|sentence| !sentence.is_empty());
        sentences.map(Diagnostic::doubt).collect()
    }

    pub(crate) fn need_tables(&self) -> Result<()> {
        if self.floor.tables.is_empty() {
            let problem = "it has no [[tables]]; add some, or let optimize find them";
            return Err(Error::in_scenario(&self.file, problem));
        }
        Ok(())
    }

    /// The last seating, or [`Millis::NEVER`] if there is none.
    pub(crate) fn closes(&self) -> Millis {
        self.timing.last_seating.unwrap_or(Millis::NEVER)
    }

    /// The seed from which its guests are drawn in a study with this one.
    pub(crate) fn own_seed(&self, seed: u64) -> u64 {
        self.shift.as_ref().map_or(seed, |shift| shift.seed(seed))
    }

    #[inline]
    pub(crate) fn profile(&self, size: u16) -> Option<&Profile> {
        self.demand.profiles.get(usize::from(size))?.as_ref()
    }

    /// The nearest size that has a profile, and of two the larger.
    #[cold]
    pub(crate) fn nearest_size(&self, size: u16) -> u16 {
        if self.profile(size).is_some() {
            return size;
        }
        let known =
            (1..self.demand.profiles.len() as u16).filter(|&other| self.profile(other).is_some());
        known
            .rev()
            .min_by_key(|other| other.abs_diff(size))
            .unwrap_or(size)
    }

    /// The stay that the host and the book assume. Only a file can name a size with no profile.
    #[inline]
    pub(crate) fn planned_stay(&self, size: u16) -> Millis {
        self.profile(size)
            .or_else(|| self.profile(self.nearest_size(size)))
            .map_or(Millis::ZERO, |profile| profile.planned_stay)
    }

    /// How long a party is planned to keep its tables from the next.
    #[inline]
    pub(crate) fn planned_use(&self, size: u16) -> Millis {
        self.planned_stay(size) + self.timing.reset
    }

    /// The true stay of a party that comes or wants to at `time`, given the stay that was drawn for it.
    pub(crate) fn stay_at(&self, time: Millis, drawn: Millis) -> Millis {
        match &self.timing.stay_factor {
            Some(factor) => Millis::nearest(drawn.0 as f64 * factor.at(time)).min(Millis::LONGEST),
            None => drawn,
        }
    }

    /// What the servers cost during `span`. They are paid from opening to the last arrival.
    pub(crate) fn wages(&self, span: Span) -> f64 {
        let paid = self.hours.arrivals();
        match (&self.servers, span.common(paid)) {
            (Some(servers), Some(span)) => {
                servers.cost * servers.duty_during(span) as f64 / Millis::HOUR.0 as f64
            }
            _ => 0.0,
        }
    }

    /// In an average run.
    pub(crate) fn expected_walk_ins(&self) -> f64 {
        self.walk_ins.per_hour.total(self.hours.last_arrival)
    }

    /// In an average run.
    pub(crate) fn expected_requests(&self) -> f64 {
        self.bookings.per_hour.total(self.hours.last_arrival)
    }

    pub(crate) fn expected_parties(&self) -> f64 {
        self.expected_walk_ins() + self.expected_requests()
    }

    pub(crate) fn takes_bookings(&self) -> bool {
        self.expected_requests() > 0.0
    }
}
