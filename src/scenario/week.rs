//! A scenario as a week of shifts, each of which is a whole scenario of one service.

use std::sync::Arc;

use super::Scenario;
use super::file::Node;
use super::shift::Shift;
use crate::error::{Diagnostic, Error, Remedy, Result, Setting, quote};

/// How a scenario stands to a week.
#[derive(Clone, Debug)]
pub(crate) enum Role {
    /// Its file has no shifts.
    Service,
    /// There is at least one shift. The week's own hours, demand and rules only stand in for theirs.
    Week(Arc<Vec<Scenario>>),
    /// One shift of the week with this document.
    Shift { shift: Shift, week: Arc<Node> },
}

impl Scenario {
    /// The shifts of its week, in the order written. A single service has none, nor has a shift that was picked.
    pub fn shifts(&self) -> impl Iterator<Item = &Shift> {
        self.shift_scenarios().iter().filter_map(Self::as_shift)
    }

    /// One shift of its week as a single service, which meets the same guests as it does in the week.
    ///
    /// It stays part of its file: [`with`](Self::with) edits the week and picks the shift again, and
    /// [`to_toml`](Self::to_toml) writes the whole week.
    pub fn shift(&self, name: &str) -> Result<Self> {
        let is_meant = |service: &&Self| service.as_shift().is_some_and(|own| own.is_called(name));
        if let Some(service) = self.services().iter().find(is_meant) {
            return Ok(service.clone());
        }
        let problem = match &self.role {
            Role::Week(_) => {
                return Err(self.ask_for_a_shift(format!("there is no shift {}", quote(name))));
            }
            Role::Service => format!("{} has no [[shifts]]", self.file),
            Role::Shift { shift, .. } => {
                format!("the shift {} has been picked already", quote(&shift.name))
            }
        };
        Err(Error::in_setting(Setting::Shift, problem))
    }

    /// The scenario itself if it is one service, or the only shift of its week. A longer week gives an error
    /// that lists its shifts.
    pub fn one_service(&self) -> Result<&Self> {
        match self.services() {
            [only] => Ok(only),
            _ => Err(self.ask_for_a_shift("this is a week of shifts, and one service is needed")),
        }
    }

    pub(crate) fn ask_for_a_shift(&self, problem: impl std::fmt::Display) -> Error {
        self.ask_among(self.shift_scenarios(), problem)
    }

    pub(crate) fn ask_among<'a>(
        &self,
        services: impl IntoIterator<Item = &'a Self>,
        problem: impl std::fmt::Display,
    ) -> Error {
        let mut remedy = Remedy::new("choose one", Setting::Shift);
        for shift in services.into_iter().filter_map(Self::as_shift) {
            remedy = remedy.value(&shift.name);
        }
        Diagnostic::in_scenario(&self.file, problem)
            .remedy(remedy)
            .into()
    }

    pub(crate) fn is_week(&self) -> bool {
        matches!(self.role, Role::Week(_))
    }

    /// Which shift of a week it is, if it was [picked](Self::shift) from one.
    pub fn as_shift(&self) -> Option<&Shift> {
        match &self.role {
            Role::Shift { shift, .. } => Some(shift),
            _ => None,
        }
    }

    /// Empty unless it is a week.
    pub(crate) fn shift_scenarios(&self) -> &[Self] {
        match &self.role {
            Role::Week(shifts) => shifts,
            _ => &[],
        }
    }

    /// What a run plays: each shift of a week, or else the scenario itself.
    pub(crate) fn services(&self) -> &[Self] {
        match &self.role {
            Role::Week(shifts) => shifts,
            _ => std::slice::from_ref(self),
        }
    }

    /// The seed from which its guests are drawn in a study with this one.
    pub(crate) fn own_seed(&self, seed: u64) -> u64 {
        self.as_shift().map_or(seed, |shift| shift.seed(seed))
    }

    /// The document of its file, which for a shift is that of the week.
    pub(crate) fn written(&self) -> &Node {
        match &self.role {
            Role::Shift { week, .. } => week,
            _ => &self.document,
        }
    }

    /// The week that it was picked from, if it is a shift.
    pub(crate) fn whole_week(&self) -> Result<Option<Self>> {
        let week = |_| self.rebuilt(self.written().clone());
        self.as_shift().map(week).transpose()
    }

    /// Changes the scenario, and each of its shifts alike.
    pub(crate) fn change_all(&mut self, change: impl Fn(&mut Self)) {
        if let Role::Week(shifts) = &mut self.role {
            Arc::make_mut(shifts).iter_mut().for_each(&change);
        }
        change(self);
    }

    /// A shift whose file has lost the other shifts, so that an edit need not build them. Its guests are the same.
    pub(crate) fn without_other_shifts(&self) -> Self {
        let mut alone = self.clone();
        if let Role::Shift { shift, week } = &mut alone.role {
            let rows = Arc::make_mut(week).entry("shifts");
            let own = rows.items().iter().filter(|row| is_row_of(row, shift));
            *rows = Node::list(own.cloned().collect::<Vec<_>>());
        }
        alone
    }

    /// A shift as a scenario of its own, whose file has no week. It draws other guests than the shift does.
    pub(crate) fn apart_from_its_week(&self) -> Self {
        let mut apart = self.clone();
        if self.as_shift().is_some() {
            apart.role = Role::Service;
            apart.source = None;
        }
        apart
    }
}

pub(crate) fn is_row_of(row: &Node, shift: &Shift) -> bool {
    let name = row.get("name").and_then(Node::as_word);
    name.is_some_and(|name| shift.is_called(&name))
}
