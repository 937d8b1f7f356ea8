//! The validated model of a restaurant and its demand.
//!
//! [`file`] reads and writes it, [`edit`] makes changed copies of it, and [`drawing`] lays out its floor.

mod arrivals;
mod crew;
mod demand;
mod distribution;
mod doubts;
mod drawing;
mod edit;
mod file;
mod keep;
pub(crate) mod keys;
mod queueing;
mod schedule;
mod shift;
mod site;
mod starter;
mod tables;
mod warnings;
mod week;
mod weighted;

pub use arrivals::Arrivals;
pub(crate) use demand::{Demand, Profile};
pub(crate) use distribution::Distribution;
pub(crate) use drawing::Spots;
pub use drawing::{FloorPlan, Footprint, Link, PlacedTable, SectionArea, TableShape};
pub use edit::FloorEdit;
pub(crate) use edit::split_setting;
pub(crate) use file::{LONGEST_ID, Node, expand_ids, fresh_ids, ids_as_node, setting_as_json};
pub(crate) use keep::Keep;
pub(crate) use keys::{Assign, Kitchen, Servers};
pub(crate) use schedule::Schedule;
pub use shift::Shift;
pub use starter::Starter;
pub use tables::FloorTable;
pub(crate) use tables::PartyRow;
pub(crate) use weighted::Weighted;

use std::sync::Arc;

use crate::error::{Diagnostic, Error, Result, Setting, file_name};
use crate::floor::Floor;
use crate::policy::Policy;
use crate::time::{Hours, Millis, Span};
use edit::{apply, is_of_a_shift, look_up, scale_demand};
use file::{append, parse};
use keys::{Bookings, Money, Rules, ServiceTiming, WalkIns};
use queueing::CustomPolicy;
use week::Role;

/// The limit on the parties expected in one run.
pub(crate) const MOST_PARTIES: f64 = 50e6;

/// A restaurant and its demand, for one service or a week of [shifts](Self::shifts). Every scenario is valid: each way
/// to make or change one checks it whole.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// What messages call the file.
    pub(crate) file: String,
    /// For a shift, the week's with the shift's values in place.
    pub(crate) document: Arc<Node>,
    role: Role,
    /// The TOML that it was read from, before any edit.
    source: Option<Arc<str>>,
    /// The warnings that came of settings. No document shows them, so they are carried from copy to copy.
    notices: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    pub(crate) name: String,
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
    /// Whether it is a new [site](Self::site_from_toml), whose floor only stands in for one.
    pub(crate) is_unfurnished: bool,
}

impl Scenario {
    /// Reads a scenario from TOML. Messages call it `file`.
    pub fn from_toml(file: &str, text: &str) -> Result<Self> {
        Ok(Self::build(file, parse::document(file, text)?)?.read_from(text))
    }

    fn read_from(mut self, text: &str) -> Self {
        let source: Arc<str> = text.into();
        self.change_all(|part| part.source = Some(Arc::clone(&source)));
        self
    }

    /// Reads a scenario from JSON with the keys of the TOML format.
    pub fn from_json(file: &str, text: &str) -> Result<Self> {
        Self::build(file, parse::json_document(file, text)?)
    }

    pub(crate) fn build(file: &str, document: Node) -> Result<Self> {
        if document.get("shifts").is_some() {
            file::week::read(file, document)
        } else {
            file::service::read(file, document)
        }
    }

    /// The 70-table floor of UVa 461, on which `replay` runs by default.
    pub fn classic() -> Self {
        Self::from_toml(
            "the classic floor",
            include_str!("../../scenarios/classic.toml"),
        )
        .expect("the built-in floor is valid")
    }

    /// A copy with settings such as `service.reset=10` or `tables.window.count=8`, applied in order and then
    /// checked together.
    ///
    /// A shift's own values are under its name, as in `shifts.lunch.walk_ins.per_hour=9`. Setting the scenario's
    /// value leaves those alone, with a warning. But if every shift has its own, or the one that was picked has, the
    /// setting replaces it. Settings of one shift are applied last, so that they stand.
    pub fn with<S: AsRef<str>>(&self, settings: impl IntoIterator<Item = S>) -> Result<Self> {
        let mut notices = Vec::new();
        let mut settings = Vec::from_iter(settings);
        settings.sort_by_key(|setting| is_of_a_shift(setting.as_ref()));
        let mut edited = self.edited(|document| {
            for setting in settings {
                notices.extend(apply(document, setting.as_ref(), self.as_shift())?);
            }
            Ok(())
        })?;
        edited.warn_of(&notices);
        Ok(edited)
    }

    /// A copy with further tables or sections out of use, each given as in `closed`, such as `patio` or `11-14`.
    /// In a week they are closed for every shift.
    pub fn with_closed<S: AsRef<str>>(&self, ids: impl IntoIterator<Item = S>) -> Result<Self> {
        let mut closed = Vec::new();
        for list in ids {
            closed.extend(list.as_ref().split(',').map(|id| Node::text(id.trim())));
        }
        if closed.is_empty() {
            return Ok(self.clone());
        }
        self.need_tables()?;
        let edited = self.edited(|document| {
            let more = Node::list(closed);
            match document.get_mut("closed") {
                Some(already) => append(already, &more),
                None => document.set("closed", more),
            }
            Ok(())
        });
        // The scenario was valid, so whatever is wrong comes of these ids.
        edited.map_err(|error| Error::in_setting(Setting::Close, &error.faults()[0].message))
    }

    /// A copy with every arrival rate multiplied by `factor`, the shifts' own among them.
    pub fn with_demand(&self, factor: f64) -> Result<Self> {
        self.edited(|document| scale_demand(document, factor))
    }

    /// A copy in which `policy` decides who sits next, in place of `seating.queue`. Copies made from it keep the
    /// policy. Its file does not: [`to_toml`](Self::to_toml) cannot write code.
    pub fn with_policy(&self, policy: impl Policy + 'static) -> Self {
        let mut scenario = self.clone();
        scenario.rules.queue.custom_policy = Some(CustomPolicy::new(Box::new(policy)));
        let rules = scenario.rules.clone();
        scenario.change_all(|part| part.keep_policy_of(&rules));
        scenario
    }

    fn keep_policy_of(&mut self, rules: &Rules) {
        self.rules
            .queue
            .custom_policy
            .clone_from(&rules.queue.custom_policy);
        let idle_queues: Vec<Diagnostic> = self
            .services()
            .iter()
            .filter_map(warnings::idle_queue)
            .collect();
        for warning in idle_queues {
            self.warn(warning);
        }
    }

    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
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
        look_up(&self.document, key).or_else(|| look_up(self.written(), key))
    }

    /// Its `name`, or else its file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.warnings.clone()
    }

    pub(crate) fn file_name(&self) -> &str {
        file_name(&self.file)
    }

    /// A shift is picked again from its edited week.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Node) -> Result<()>) -> Result<Self> {
        let mut document = self.written().clone();
        edit(&mut document)?;
        let mut edited = self.rebuilt(document)?;
        if let Some(shift) = self.as_shift() {
            edited = edited.shift(&shift.name)?;
        }
        edited.change_all(|part| {
            part.keep_policy_of(&self.rules);
            part.source.clone_from(&self.source);
        });
        edited.warn_of(&self.notices);
        Ok(edited)
    }

    /// Adds warnings that came of settings.
    pub(crate) fn warn_of(&mut self, notices: &[Diagnostic]) {
        self.change_all(|part| {
            for notice in notices {
                if !part.notices.contains(notice) {
                    part.notices.push(notice.clone());
                    part.warn(notice.clone());
                }
            }
        });
    }

    pub(crate) fn notices(&self) -> &[Diagnostic] {
        &self.notices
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
    pub(crate) fn planned_stay(&self, size: u16) -> Millis {
        self.profile(size)
            .or_else(|| self.profile(self.nearest_size(size)))
            .map_or(Millis::ZERO, |profile| profile.planned_stay)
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
        let paid = Span::new(Millis::ZERO, self.hours.last_arrival);
        match (&self.servers, span.common(paid)) {
            (Some(servers), Some(span)) => {
                servers.cost * servers.duty_during(span) as f64 / Millis::HOUR.0 as f64
            }
            _ => 0.0,
        }
    }

    /// How long a party is planned to keep its tables from the next.
    pub(crate) fn planned_use(&self, size: u16) -> Millis {
        self.planned_stay(size) + self.timing.reset
    }

    /// Whether anyone asks to book, in any of its services.
    pub(crate) fn takes_bookings(&self) -> bool {
        self.services().iter().any(|service| {
            let last_arrival = service.hours.last_arrival;
            service.bookings.per_hour.total(last_arrival) > 0.0
        })
    }

    /// Walk-ins and requests in an average run.
    pub(crate) fn expected_parties(&self) -> f64 {
        if let Role::Week(shifts) = &self.role {
            return shifts.iter().map(Self::expected_parties).sum();
        }
        let end = self.hours.last_arrival;
        self.walk_ins.per_hour.total(end) + self.bookings.per_hour.total(end)
    }
}
