//! A scenario that Python can hold, change and pickle.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::errors::raise;

const NAME_IN_MESSAGES: &str = "the scenario";

#[pyclass(frozen, module = "maitre._native")]
pub(crate) struct Scenario(pub(crate) maitre::Scenario);

#[pymethods]
impl Scenario {
    #[new]
    #[pyo3(signature = (text, shift = None))]
    fn from_toml(text: &str, shift: Option<&str>) -> PyResult<Self> {
        let whole = Self::checked(maitre::Scenario::from_toml(NAME_IN_MESSAGES, text))?;
        match shift {
            Some(name) => whole.shift(name),
            None => Ok(whole),
        }
    }

    /// What pickle hands to [`Self::from_toml`].
    fn __getnewargs__(&self) -> (String, Option<String>) {
        let shift = self.0.as_shift().map(|shift| shift.name.clone());
        (self.0.to_toml(), shift)
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        Self::checked(maitre::Scenario::from_json(NAME_IN_MESSAGES, text))
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        Self::checked(maitre::Scenario::load(path))
    }

    #[staticmethod]
    fn site_from_json(text: &str) -> PyResult<Self> {
        Self::checked(maitre::Scenario::site_from_json(NAME_IN_MESSAGES, text))
    }

    #[staticmethod]
    fn load_site(path: PathBuf) -> PyResult<Self> {
        Self::checked(maitre::Input::open(path).and_then(|file| maitre::Scenario::read_site(&file)))
    }

    #[staticmethod]
    fn classic() -> Self {
        Self(maitre::Scenario::classic())
    }

    fn shift(&self, name: &str) -> PyResult<Self> {
        Self::checked(self.0.shift(name))
    }

    fn changed(&self, settings: Vec<String>, close: Vec<String>, demand: f64) -> PyResult<Self> {
        let changed = self.0.with(settings).map_err(raise)?;
        let changed = changed.with_closed(close).map_err(raise)?;
        Self::checked(changed.with_demand(demand))
    }
}

impl Scenario {
    fn checked(scenario: maitre::Result<maitre::Scenario>) -> PyResult<Self> {
        scenario.map(Self).map_err(raise)
    }
}
