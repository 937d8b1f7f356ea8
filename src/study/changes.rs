//! The options that change a scenario as it is read.

use std::borrow::Cow;

use clap::Args;
use jiff::civil::Date;
use serde::Deserialize;

use super::source::{Context, Source};
use crate::error::Code;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::read::{Input, Reading, need_request_list};
use crate::scenario::Scenario;

#[derive(Args, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct Changes {
    /// Override a scenario value, such as service.reset=10 or tables.window.count=8
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Take one shift of a week alone
    #[arg(long, value_name = "NAME")]
    shift: Option<String>,
    /// Put tables or sections out of use, such as patio,11-14
    #[arg(long, value_name = "IDS")]
    close: Vec<String>,
}

impl Changes {
    pub(crate) fn load(&self, source: &Source, context: &Context) -> Result<Scenario> {
        self.apply(context.scenario(source)?)
    }

    pub(crate) fn load_if_given(
        &self,
        source: Option<&Source>,
        context: &Context,
    ) -> Result<Option<Scenario>> {
        let has_changes = !self.set.is_empty() || self.shift.is_some() || !self.close.is_empty();
        if source.is_none() && has_changes {
            let problem = "settings, a shift and closed tables need a scenario to change";
            let remedy = Remedy::new("name one", Setting::Scenario);
            return Err(Diagnostic::new(problem)
                .about(Code::Setting)
                .remedy(remedy)
                .into());
        }
        source.map(|source| self.load(source, context)).transpose()
    }

    /// Takes out the closings that are for one date, as `2026-03-13=patio` is.
    pub(crate) fn take_dated_closings(&mut self) -> Vec<String> {
        self.close
            .extract_if(.., |closing| {
                closing.contains('=') || closing.parse::<Date>().is_ok()
            })
            .collect()
    }

    /// The classic floor stands in for a missing scenario, if the `lists` are of requests.
    pub(crate) fn load_for(
        &self,
        lists: &[Cow<'_, Input>],
        reading: &Reading,
        source: Option<&Source>,
        context: &Context,
    ) -> Result<Scenario> {
        if let Some(source) = source {
            return self.load(source, context);
        }
        need_request_list(&Vec::from_iter(lists.iter().map(AsRef::as_ref)), reading)?;
        self.apply(Scenario::classic())
    }

    /// The shift comes first, so that a setting replaces its own value too.
    fn apply(&self, mut scenario: Scenario) -> Result<Scenario> {
        if let Some(name) = &self.shift {
            scenario = scenario.shift(name)?;
        }
        scenario.with(&self.set)?.with_closed(&self.close)
    }
}

/// For the studies that draw guests from the scenario.
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct ChangesAndDemand {
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    /// Multiply every arrival rate
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    demand: Option<f64>,
}

impl ChangesAndDemand {
    pub(crate) fn load(&self, source: &Source, context: &Context) -> Result<Scenario> {
        Ok(context.governed(self.apply(context.scenario(source)?)?))
    }

    /// The scenario may have no tables yet.
    pub(crate) fn load_site(&self, source: &Source, context: &Context) -> Result<Scenario> {
        Ok(context.governed(self.apply(context.site(source)?)?))
    }

    fn apply(&self, scenario: Scenario) -> Result<Scenario> {
        let changed = self.changes.apply(scenario)?;
        changed.with_demand(self.demand.unwrap_or(1.0))
    }
}
