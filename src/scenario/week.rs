//! The shifts of a scenario's week, and picking one.

use std::sync::{Arc, OnceLock};

use super::{Scenario, Service, Shift};
use crate::error::{Diagnostic, Error, Remedy, Result, Setting, quote};

const ONE_IS_NEEDED: &str = "this is a week of shifts, and one service is needed";

/// Keeps what [`Scenario::one_service`] lends. A copy starts without it, since the copy may be about to change.
#[derive(Debug, Default)]
pub(super) struct OnlyShift(OnceLock<Box<Scenario>>);

impl Clone for OnlyShift {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scenario {
    /// The shifts of its week, in the order written. A single service has none, nor has a shift that was picked.
    pub fn shifts(&self) -> impl Iterator<Item = &Shift> {
        let services = self.services().iter().filter(|_| self.is_week());
        services.filter_map(|service| service.shift.as_ref())
    }

    /// One shift of its week as a single service, which meets the same guests as it does in the week.
    ///
    /// It stays part of its file: [`with`](Self::with) edits the week and picks the shift again, and
    /// [`to_toml`](Self::to_toml) writes the whole week.
    pub fn shift(&self, name: &str) -> Result<Self> {
        if let Some(service) = self.service_called(name) {
            return Ok(self.narrowed_to(service));
        }
        if self.is_week() {
            return Err(self.ask_for_a_shift(format!("there is no shift {}", quote(name))));
        }
        let problem = match self.as_shift() {
            Some(shift) => format!("the shift {} has been picked already", quote(&shift.name)),
            None => format!("{} has no [[shifts]]", self.file()),
        };
        Err(Error::in_setting(Setting::Shift, problem))
    }

    /// The scenario itself if it is one service, or the only shift of its week. A longer week gives an error
    /// that lists its shifts.
    pub fn one_service(&self) -> Result<&Self> {
        match self.services() {
            [_] if !self.is_week() => Ok(self),
            [only] => Ok(self
                .only_shift
                .0
                .get_or_init(|| self.narrowed_to(only).into())),
            _ => Err(self.ask_for_a_shift(ONE_IS_NEEDED)),
        }
    }

    /// Which shift of a week it is, if it was [picked](Self::shift) from one.
    pub fn as_shift(&self) -> Option<&Shift> {
        self.all_services[self.picked?].shift.as_ref()
    }

    pub(crate) fn is_week(&self) -> bool {
        self.first_service().shift.is_some() && self.picked.is_none()
    }

    /// Its one service, for whatever plays or books just one. A longer week and a site are refused.
    pub(crate) fn sole_service(&self) -> Result<&Service> {
        self.need_tables()?;
        match self.services() {
            [only] => Ok(only),
            _ => Err(self.ask_for_a_shift(ONE_IS_NEEDED)),
        }
    }

    /// The shift of that name, in any letter case.
    pub(crate) fn service_called(&self, name: &str) -> Option<&Service> {
        let is_meant = |shift: &Shift| shift.is_called(name);
        let mut services = self.services().iter();
        services.find(|service| service.shift.as_ref().is_some_and(is_meant))
    }

    /// Every service of its file, even if one was picked.
    pub(crate) fn services_of_its_file(&self) -> &[Service] {
        &self.all_services
    }

    /// `service` is one of its own.
    pub(crate) fn narrowed_to(&self, service: &Service) -> Self {
        if !self.is_week() {
            return self.clone();
        }
        Self {
            floor: Arc::new(service.floor.clone()),
            picked: self
                .services()
                .iter()
                .position(|own| own.shift == service.shift),
            added_warnings: self.lasting_warnings(),
            ..self.clone()
        }
    }

    /// A shift as a scenario of its own, whose file has no week. It draws other guests than the shift does.
    pub(crate) fn as_own_scenario(&self) -> Self {
        if self.picked.is_none() {
            return self.clone();
        }
        let service = Service {
            shift: None,
            week: Arc::default(),
            ..self.first_service().clone()
        };
        Self {
            added_warnings: self.added_warnings.clone(),
            ..Self::of_one(service)
        }
    }

    /// A shift whose document has lost the other shifts, so that an edit need not build them. Its guests are the same.
    pub(crate) fn without_other_shifts(&self, service: &Service) -> Self {
        let mut alone = self.narrowed_to(service);
        if let Some(shift) = &service.shift {
            let document = Arc::make_mut(&mut alone.document);
            document
                .entry("shifts")
                .list_mut()
                .retain(|row| shift.is_in(row));
        }
        alone
    }

    pub(crate) fn ask_for_a_shift(&self, problem: impl std::fmt::Display) -> Error {
        self.ask_among(self.services(), problem)
    }

    pub(crate) fn ask_among<'a>(
        &self,
        services: impl IntoIterator<Item = &'a Service>,
        problem: impl std::fmt::Display,
    ) -> Error {
        let mut remedy = Remedy::new("choose one", Setting::Shift);
        for shift in services
            .into_iter()
            .filter_map(|service| service.shift.as_ref())
        {
            remedy = remedy.value(&shift.name);
        }
        Diagnostic::in_scenario(self.file(), problem)
            .remedy(remedy)
            .into()
    }
}
