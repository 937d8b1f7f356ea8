//! The validated model of a restaurant and its demand.
//!
//! Text becomes a [`Node`] tree, edits change the tree, and [`build`] is the only way from a tree
//! to a [`Scenario`]. The owner's text is kept beside the tree, and [`revise`] brings it up to date on request.

mod build;
mod comments;
mod crew;
mod cursor;
mod demand;
mod distribution;
mod document;
mod edit;
mod ids;
mod money;
mod parse;
mod retime;
mod revise;
mod rules;
mod schedule;
mod starter;
mod tables;
mod view;
mod weighted;
mod write;

use std::sync::Arc;

pub(crate) use crew::{Kitchen, Servers};
pub(crate) use demand::{Demand, Profile};
pub(crate) use distribution::Distribution;
pub(crate) use document::Node;
pub(crate) use edit::split_setting;
pub(crate) use ids::{expand_ids, fresh_ids, ids_as_node};
pub(crate) use money::Money;
pub(crate) use parse::setting_as_json;
pub(crate) use rules::{Assign, Rules};
pub(crate) use schedule::Schedule;
pub use starter::Starter;
pub use view::FloorTable;
pub(crate) use view::PartyRow;

use crate::error::{Error, Fault, Result, file_name};
use crate::floor::Floor;
use crate::policy::Policy;
use crate::time::{Hours, Millis};

/// The limit on the parties expected in one run.
pub(crate) const MOST_PARTIES: f64 = 50e6;

/// When the room is open, and how quickly it turns a table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Service {
    pub(crate) hours: Hours,
    pub(crate) last_seating: Option<Millis>,
    pub(crate) reset: Millis,
}

/// A restaurant and its demand. Every scenario is valid: each way to make or change one checks it whole.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// What messages call the file.
    pub(crate) file: String,
    pub(crate) document: Arc<Node>,
    /// The TOML that it was read from, before any edit.
    source: Option<Arc<str>>,
    cautions: Vec<Fault>,
    /// The cautions in words.
    warnings: Vec<String>,
    pub(crate) name: String,
    pub(crate) floor: Floor,
    pub(crate) service: Service,
    pub(crate) demand: Demand,
    pub(crate) rules: Rules,
    pub(crate) kitchen: Option<Kitchen>,
    pub(crate) servers: Option<Servers>,
    pub(crate) money: Money,
}

impl Scenario {
    /// Reads a scenario from TOML. Messages call it `file`.
    pub fn from_toml(file: &str, text: &str) -> Result<Self> {
        let mut scenario = build::scenario(file, parse::document(file, text)?)?;
        scenario.source = Some(text.into());
        Ok(scenario)
    }

    /// Reads a scenario from JSON with the keys of the TOML format.
    pub fn from_json(file: &str, text: &str) -> Result<Self> {
        let value = serde_json::from_str(text).map_err(|error| Error::in_file(file, error))?;
        build::scenario(file, Node::from_json(&value))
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
    pub fn with<S: AsRef<str>>(&self, settings: impl IntoIterator<Item = S>) -> Result<Self> {
        self.edited(|document| {
            for setting in settings {
                edit::apply(document, setting.as_ref())?;
            }
            Ok(())
        })
    }

    /// A copy with every arrival rate multiplied by `factor`.
    pub fn with_demand(&self, factor: f64) -> Result<Self> {
        self.edited(|document| edit::scale_demand(document, factor))
    }

    /// A copy in which `policy` decides who sits next, in place of `seating.queue`. Copies made from it keep the
    /// policy. Its file does not: [`to_toml`](Self::to_toml) cannot write code.
    pub fn with_policy(&self, policy: impl Policy + 'static) -> Self {
        let mut scenario = self.clone();
        scenario.rules.set_policy(Box::new(policy));
        scenario.warn_of_idle_queue();
        scenario
    }

    /// Someone who compares queues under a policy would otherwise be told that they do not differ.
    fn warn_of_idle_queue(&mut self) {
        let rules = &self.rules;
        if !rules.has_custom_policy() || rules.queue().is_first_fit() || rules.hold_after.is_some()
        {
            return;
        }
        let message = format!(
            "a custom policy seats the parties, so queue = \"{}\" has no effect",
            rules.queue_word
        );
        self.caution(Fault::in_file(&self.file, message));
    }

    pub(crate) fn caution(&mut self, caution: Fault) {
        if !self.cautions.contains(&caution) {
            self.warnings.push(caution.to_string());
            self.cautions.push(caution);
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
        edit::look_up(&self.document, key)
    }

    /// The scenario as a file that reads back the same.
    ///
    /// One that was read from TOML keeps that text, with its comments and layout, but for what has been changed since.
    /// A changed value loses the comment beside it and those directly above it. If the layout cannot be kept,
    /// the text says so, and ends with the lines that had comments.
    pub fn to_toml(&self) -> String {
        let text = match self.source.as_deref() {
            Some(source) => revise::text(source, &self.document)
                .unwrap_or_else(|| write::document_after(source, &self.document)),
            None => write::document(&self.document),
        };
        if self.rules.has_custom_policy() {
            return format!(
                "# This was run under a custom policy, which a file cannot hold.\n{text}"
            );
        }
        text
    }

    /// Whether it was read from TOML and has been changed since.
    pub(crate) fn differs_from_its_file(&self) -> bool {
        let original = self
            .source
            .as_deref()
            .map(|text| parse::document(&self.file, text));
        matches!(original, Some(Ok(original)) if original.to_json() != self.document.to_json())
    }

    /// A warning, if [`to_toml`](Self::to_toml) cannot keep the owner's layout.
    pub(crate) fn loss_of_layout(&self) -> Option<Fault> {
        let source = self.source.as_deref()?;
        let problem =
            "its layout cannot be kept, so a file written from it has its comments at the end";
        let is_lost = revise::text(source, &self.document).is_none();
        is_lost.then(|| Fault::in_file(&self.file, problem))
    }

    /// The scenario as JSON that [`from_json`](Self::from_json) reads back the same. It has no comments.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.document.to_json())
    }

    /// Its `name`, or else its file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn cautions(&self) -> Vec<Fault> {
        self.cautions.clone()
    }

    pub(crate) fn file_name(&self) -> &str {
        file_name(&self.file)
    }

    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Node) -> Result<()>) -> Result<Self> {
        let mut document = Node::clone(&self.document);
        edit(&mut document)?;
        let mut edited = build::scenario(&self.file, document)?;
        edited.rules.keep_policy_of(&self.rules);
        edited.warn_of_idle_queue();
        edited.source = self.source.clone();
        Ok(edited)
    }

    #[inline]
    pub(crate) fn profile(&self, size: u16) -> Option<&Profile> {
        self.demand.profiles.get(usize::from(size))?.as_ref()
    }

    /// The stay that the host and the book assume. A size with no profile is never seated.
    pub(crate) fn planned_stay(&self, size: u16) -> Millis {
        self.profile(size)
            .map_or(Millis::ZERO, |profile| profile.planned_stay)
    }

    /// How long a party is planned to keep its tables from the next.
    pub(crate) fn planned_use(&self, size: u16) -> Millis {
        self.planned_stay(size) + self.service.reset
    }

    /// Walk-ins and requests in an average run.
    pub(crate) fn expected_parties(&self) -> f64 {
        let end = self.service.hours.last_arrival;
        self.demand.walk_ins.per_hour.total(end) + self.demand.requests.per_hour.total(end)
    }
}
