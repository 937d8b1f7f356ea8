//! Changes to a scenario. Each is made to a copy of its document, which is then checked whole.
//!
//! Only `scenario` changes a document. The rest of maitre gives typed values to an [`Editor`].

mod assemble;
mod closing;
mod combinations;
mod editor;
mod furnish;
mod replace;
mod retime;
mod scaling;
mod settings;
mod spend;
mod values;
mod written;

pub use furnish::FloorEdit;

pub(crate) use editor::Editor;
pub(crate) use replace::NewTables;
pub(crate) use settings::split_setting;
pub(crate) use written::{Written, noted};

use std::sync::Arc;

use super::Scenario;
use super::file::{Furnishing, Node, append};
use super::queueing::CustomPolicy;
use crate::error::{Error, Result, Setting};
use crate::policy::Policy;
use settings::{apply, is_of_a_shift};

impl Scenario {
    /// A copy with settings such as `service.reset=10` or `tables.window.count=8`, applied in order and then
    /// checked together.
    ///
    /// A shift's own values are under its name, as in `shifts.lunch.walk_ins.per_hour=9`. Setting the scenario's
    /// value leaves those alone, with a warning. But if every shift has its own, or the one that was picked has, the
    /// setting replaces it. Settings of one shift are applied last, so that they stand.
    pub fn with<S: AsRef<str>>(&self, settings: impl IntoIterator<Item = S>) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut settings = Vec::from_iter(settings);
        settings.sort_by_key(|setting| is_of_a_shift(setting.as_ref()));
        let mut edited = self.rewritten(|document| {
            for setting in settings {
                warnings.extend(apply(document, setting.as_ref(), self.as_shift())?);
            }
            Ok(())
        })?;
        edited.warn(warnings);
        Ok(edited)
    }

    /// A copy with further tables or sections out of use, each given as in `closed`, such as `patio` or `11-14`.
    /// In a week they are closed for every shift.
    pub fn with_closed<S: AsRef<str>>(&self, ids: impl IntoIterator<Item = S>) -> Result<Self> {
        let mut closed = Vec::new();
        for list in ids {
            for item in list.as_ref().split(',') {
                closed.extend(self.without_gaps(item.trim()).iter().map(Node::text));
            }
        }
        if closed.is_empty() {
            return Ok(self.clone());
        }
        self.need_tables()?;
        let edited = self.rewritten(|document| {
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

    /// A copy in which `policy` decides who sits next, in place of `seating.queue`. Copies made from it keep the
    /// policy. Its file does not: [`to_toml`](Self::to_toml) cannot write code.
    pub fn with_policy(&self, policy: impl Policy + 'static) -> Self {
        let mut scenario = self.clone();
        let policy = CustomPolicy::new(Box::new(policy));
        scenario.govern_by(&policy);
        scenario
    }

    fn govern_by(&mut self, policy: &CustomPolicy) {
        for service in Arc::make_mut(&mut self.all_services) {
            service.rules.queue.custom_policy = Some(policy.clone());
        }
    }

    /// Every edit comes through here. A shift is picked again from its edited week.
    fn rewritten(&self, edit: impl FnOnce(&mut Node) -> Result<()>) -> Result<Self> {
        let mut document = Node::clone(&self.document);
        edit(&mut document)?;
        let furnishing = if self.is_site() {
            Furnishing::Optional
        } else {
            Furnishing::Needed
        };
        let mut edited = Self::build(self.file(), document, self.source.clone(), furnishing)?;
        if let Some(policy) = &self.first_service().rules.queue.custom_policy {
            edited.govern_by(policy);
        }
        edited.warn(self.lasting_warnings());
        match self.as_shift() {
            Some(shift) => edited.shift(&shift.name),
            None => Ok(edited),
        }
    }
}
